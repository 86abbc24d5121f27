/* Large models, beside raylib's loader. */
#include "bench.h"

#include <math.h>
#include <string.h>

/* raylib takes at most 65,535 vertices in a mesh. */
enum { SIDE = 251, GLB_SQUARES = 16, OBJ_SQUARES = 3 };

static void append_chunk(LtBuffer *glb, const char *type, LtBytes content, const char *padding) {
    lt_buffer_append_le(glb, content.size + -content.size % 4, 4);
    lt_buffer_append(glb, type, 4);
    lt_buffer_append(glb, content.data, content.size);
    lt_buffer_append(glb, padding, -content.size % 4);
}

void save_glb(const char *path, LtBuffer *json, LtBuffer *data) {
    LtBuffer chunks = {0}, glb = {0};
    append_chunk(&chunks, "JSON", lt_buffer_bytes(json), "   ");
    append_chunk(&chunks, "BIN", lt_buffer_bytes(data), "\0\0\0");
    lt_buffer_append(&glb, "glTF\2\0\0\0", 8);
    lt_buffer_append_le(&glb, 12 + chunks.size, 4);
    lt_buffer_append(&glb, chunks.data, chunks.size);
    save(path, lt_buffer_bytes(&glb));
    LtBuffer *const buffers[] = {data, json, &chunks, &glb};
    for (size_t i = 0; i < LT_COUNT(buffers); i++) lt_buffer_free(buffers[i]);
}

/* ---- A square of hills ---- */

enum { VERTICES = SIDE * SIDE, CORNERS = 6 * (SIDE - 1) * (SIDE - 1) };

/* Its position, its normal and its texture coordinates. */
static void make_vertex(int number, float numbers[8]) {
    const int column = number % SIDE, row = number / SIDE;
    const float x = (float)column / 20, z = (float)row / 20;
    memcpy(numbers, (const float[]){x, sinf(x) * cosf(z), z, 0.6F * cosf(x), 0.8F, 0.6F * sinf(x), x / 20, z / 20},
           8 * sizeof *numbers);
}

static int vertex_at(int corner) {
    static const int steps[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
    const int square = corner / 6;
    return square / (SIDE - 1) * SIDE + square % (SIDE - 1) + steps[corner % 6];
}

/* Each attribute has an array to itself, as Blender writes them. */
static void append_arrays(LtBuffer *data, LtBuffer *views, LtBuffer *accessors, int first_view) {
    static const char *const types[] = {"VEC3", "VEC3", "VEC2", "SCALAR"};
    for (size_t kind = 0; kind < LT_COUNT(types); kind++) {
        const size_t start = data->size;
        const bool is_indices = kind == 3;
        for (int i = 0; is_indices && i < CORNERS; i++) lt_buffer_append_le(data, (uint64_t)vertex_at(i), 2);
        for (int i = 0; !is_indices && i < VERTICES; i++) {
            float numbers[8];
            make_vertex(i, numbers);
            lt_buffer_append(data, numbers + 3 * kind, (kind == 2 ? 2 : 3) * sizeof *numbers);
        }
        const char *comma = views->size > 0 ? "," : "";
        lt_buffer_printf(views, "%s{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}", comma, start,
                         data->size - start);
        lt_buffer_printf(accessors, "%s{\"bufferView\":%d,\"componentType\":%d,\"count\":%d,\"type\":\"%s\"}", comma,
                         first_view + (int)kind, is_indices ? 5123 : 5126, is_indices ? CORNERS : VERTICES,
                         types[kind]);
    }
}

static void save_hills_as_glb(const char *path) {
    LtBuffer data = {0}, views = {0}, accessors = {0}, json = {0};
    lt_buffer_append_string(&json,
                            "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[");
    for (int view = 0; view < 4 * GLB_SQUARES; view += 4) {
        append_arrays(&data, &views, &accessors, view);
        lt_buffer_printf(&json, "%s{\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"TEXCOORD_0\":%d},\"indices\":%d}",
                         view > 0 ? "," : "", view, view + 1, view + 2, view + 3);
    }
    lt_buffer_printf(&json, "]}],\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[%s],\"accessors\":[%s]}",
                     data.size, lt_buffer_string(&views), lt_buffer_string(&accessors));
    save_glb(path, &json, &data);
    lt_buffer_free(&views);
    lt_buffer_free(&accessors);
}

static void save_hills_as_obj(const char *path) {
    LtBuffer obj = {0};
    for (int square = 0; square < OBJ_SQUARES; square++) {
        lt_buffer_printf(&obj, "o hills%d\n", square);
        for (int i = 0; i < VERTICES; i++) {
            float n[8];
            make_vertex(i, n);
            lt_buffer_printf(&obj, "v %f %f %f\nvn %.4f %.4f %.4f\nvt %f %f\n", (double)n[0], (double)n[1],
                             (double)n[2], (double)n[3], (double)n[4], (double)n[5], (double)n[6], (double)n[7]);
        }
        for (int i = 0; i < CORNERS; i++) {
            const int number = square * VERTICES + vertex_at(i) + 1;
            lt_buffer_printf(&obj, "%s %d/%d/%d%s", i % 3 == 0 ? "f" : "", number, number, number,
                             i % 3 == 2 ? "\n" : "");
        }
    }
    save(path, lt_buffer_bytes(&obj));
    lt_buffer_free(&obj);
}

/* ---- The trials ---- */

static void prepare(void) {
    save_hills_as_glb("models/large.glb");
    save_hills_as_obj("models/large.obj");
}

static Figures raylib_loads(const char *name) {
    open_window();
    const double start = clock_after_gl_ms();
    if (LoadModel(text("models/%s", name)).meshCount == 0) give_up("raylib cannot load %s", name);
    return (Figures){{clock_after_gl_ms() - start}};
}

static Figures lantern_loads(const char *name) {
    open_window();
    const double start = clock_after_gl_ms();
    lt_load_model(open_scope("models", (LtStoreDesc){0}), name);
    return (Figures){{clock_after_gl_ms() - start}};
}

static void report(const Figures *medians) {
    const char *const works[] = {"A GLB of 2,000,000 triangles", "An OBJ of 375,000 triangles"};
    for (size_t i = 0; i < LT_COUNT(works); i++)
        print_comparison((Comparison){works[i], "`LoadModel`", "ms", medians[2 * i].of[0], medians[2 * i + 1].of[0],
                                      .must = 1, .goal = 1});
}

const Benchmark models_benchmark = {
    .name = "models",
    .prepare = prepare,
    .trials = {{raylib_loads, "large.glb"},
               {lantern_loads, "large.glb"},
               {raylib_loads, "large.obj"},
               {lantern_loads, "large.obj"}},
    .report = report,
};
