/* The longest call on the main thread, for work that touches many assets or one large one. */
#include "bench.h"

#include <rlgl.h>

/* ---- Freeing ---- */

enum { MANY_TEXTURES = 30000, FILLER_SIDE = 1440 };

static void prepare_freeing(void) {
    make_many_files();
    save_png("filler/filler.png", GenImageColor(FILLER_SIDE, FILLER_SIDE, RED));
}

static double longest_until_freed(LtStore *store) {
    double longest_ms = 0;
    while (lt_store_stats(store).unloads < MANY_TEXTURES) {
        const double start = thread_cpu_ms();
        lt_store_update(store);
        time_call(&longest_ms, start);
    }
    return longest_ms;
}

/* In a cache of just the filler's size, the textures stay until that is released too. */
static Figures free_textures(const char *way) {
    const bool evicts = way[0] == 'e';
    open_window();
    LtScope *scope = open_scope(
        "30000", (LtStoreDesc){.warm_bytes = evicts ? (size_t)FILLER_SIDE * FILLER_SIDE * 4 : LT_NO_WARM_CACHE});
    LtStore *store = lt_scope_store(scope);
    LtScope *other = lt_scope_create(store, NULL, "filler");
    expect(lt_mount(store, "filler", NULL), NULL);
    if (evicts) lt_load_texture(other, "filler.png");
    acquire_files(scope, "texture", find_files("30000", "**"));
    expect(lt_scope_wait(scope), NULL);

    double longest_ms = 0;
    const double start = thread_cpu_ms();
    lt_scope_destroy(scope);
    lt_scope_destroy(other);
    time_call(&longest_ms, start);
    return (Figures){{longest_ms, longest_until_freed(store)}};
}

static void report_freeing(const Figures *medians) {
    static const char *const works[] = {"30,000 small textures freed at once", "The same, evicted from the warm cache"};
    for (size_t i = 0; i < LT_COUNT(works); i++) {
        print_long_frame((LongFrame){.work = works[i], .longest_ms = LT_MAX(medians[i].of[0], medians[i].of[1])});
    }
}

const Benchmark freeing_benchmark = {
    .name = "freeing",
    .table = LONG_FRAMES,
    .rounds = 3,
    .prepare = prepare_freeing,
    .trials = {{free_textures, "free"}, {free_textures, "evict"}},
    .report = report_freeing,
};

/* ---- Globs ---- */

static void prepare_globs(void) {
    make_many_files();
    if (!DirectoryExists("120000")) {
        shell("cp -al 100000 unfinished && mkdir unfinished/more && cp -al $(ls -d 100000/images/* | head -n 40) "
              "unfinished/more");
        shell("cp 100000/images/set-000/sprite-00000.png unfinished/top.png && mv unfinished 120000");
    }
    LtBuffer json = {0};
    lt_buffer_append_string(&json, "{\"frames\": 60, \"tiles\": [0");
    for (unsigned i = 0; json.size < 1000000; i++) lt_buffer_printf(&json, ", %u", i * 2654435761U >> 22);
    lt_buffer_append_string(&json, "]}");
    for (int i = 0; i < 20; i++) save(text("levels/%d.json", i), lt_buffer_bytes(&json));
    lt_buffer_free(&json);
    shell("rm -f levels.zip && cd levels && zip -q ../levels.zip *.json");
}

static Figures acquire_glob(const char *root, const char *pattern) {
    open_window();
    LtScope *scope = open_scope(root, (LtStoreDesc){0});
    double longest_ms = 0;
    const double start = thread_cpu_ms();
    lt_acquire_glob(scope, pattern);
    time_call(&longest_ms, start);
    const double update_ms = run_frames(scope, 0).longest_cpu_ms;
    return (Figures){{LT_MAX(longest_ms, update_ms)}};
}

static Figures glob_top(const char *root) {
    return acquire_glob(root, "*.png");
}

static Figures glob_all(const char *root) {
    return acquire_glob(root, "**");
}

static void report_globs(const Figures *medians) {
    static const char *const works[] = {"`lt_acquire_glob` of `*.png`, above 120,000 files in subfolders",
                                        "The same, with 30,000 matches",
                                        "The same, of twenty 1 MB JSON files in a zip"};
    for (size_t i = 0; i < LT_COUNT(works); i++)
        print_long_frame((LongFrame){.work = works[i], .longest_ms = medians[i].of[0]});
}

const Benchmark glob_benchmark = {
    .name = "glob",
    .table = LONG_FRAMES,
    .rounds = 3,
    .prepare = prepare_globs,
    .trials = {{glob_top, "120000"}, {glob_all, "30000"}, {glob_all, "levels.zip"}},
    .report = report_globs,
};

/* ---- Models ---- */

enum { IMAGE_SIDE = 4096, MANY_VERTICES = 250002 };

/* The same numbers serve as positions, normals and texture coordinates. */
static void save_mesh(const char *path, size_t vertex_count, int image_side) {
    LtBuffer data = {0}, json = {0};
    for (size_t i = 0; i < vertex_count * 3; i++) lt_buffer_append(&data, &(float){(float)(i * 7 % 11)}, sizeof(float));
    const size_t vertex_bytes = data.size;
    int png_size = 0;
    const Image image = GenImageChecked(image_side, image_side, 64, 64, RED, BLUE);
    unsigned char *png = ExportImageToMemory(image, ".png", &png_size);
    lt_buffer_append(&data, png, (size_t)png_size);
    lt_buffer_printf(
        &json,
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"material\":0,"
        "\"attributes\":{\"POSITION\":0,\"NORMAL\":0,\"TEXCOORD_0\":1}}]}],\"materials\":[{"
        "\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],\"textures\":[{\"source\":0}],"
        "\"images\":[{\"bufferView\":1,\"mimeType\":\"image/"
        "png\"}],\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[{\"buffer\":0,"
        "\"byteLength\":%zu},{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%d}],\"accessors\":[{"
        "\"bufferView\":0,\"componentType\":5126,\"count\":%zu,\"type\":\"VEC3\"},{\"bufferView\":0,"
        "\"componentType\":5126,\"count\":%zu,\"type\":\"VEC2\"}]}",
        data.size, vertex_bytes, vertex_bytes, png_size, vertex_count, vertex_count);
    save_glb(path, &json, &data);
    MemFree(png);
    UnloadImage(image);
}

static void prepare_models(void) {
    save_mesh("models/image.glb", 3, IMAGE_SIDE);
    save_mesh("models/mesh.glb", MANY_VERTICES, 64);
}

/* The second figure is what the driver takes to reserve another texture like the model's, without its pixels. */
static Figures load_model(const char *name) {
    open_window();
    LtScope *scope = open_scope("models", (LtStoreDesc){0});
    const LtModelId id = lt_model_id(lt_scope_store(scope), name);
    lt_acquire(scope, id);
    Figures figures = {{run_frames(scope, 0).longest_cpu_ms}};
    const Texture2D texture = lt_model(scope, id).materials[1].maps[MATERIAL_MAP_DIFFUSE].texture;
    const double start = thread_cpu_ms();
    rlLoadTexture(NULL, texture.width, texture.height, texture.format, 1);
    time_call(&figures.of[1], start);
    return figures;
}

static void report_models(const Figures *medians) {
    print_long_frame((LongFrame){"A 4096 x 4096 image inside a GLB", medians[0].of[0], "reserving the texture",
                                 .driver_ms = medians[0].of[1]});
    print_long_frame((LongFrame){.work = "A mesh of 250,000 vertices", .longest_ms = medians[1].of[0]});
}

const Benchmark large_model_benchmark = {
    .name = "large-model",
    .table = LONG_FRAMES,
    .rounds = 3,
    .prepare = prepare_models,
    .trials = {{load_model, "image.glb"}, {load_model, "mesh.glb"}},
    .report = report_models,
};

/* ---- An edit of lantern.toml ---- */

static void prepare_edit(void) {
    make_many_files();
    if (!DirectoryExists("edited")) shell("cp -al 30000 unfinished && mv unfinished edited");
}

/* The edit changes the options of 500 of the assets. */
static Figures edit_config(const char *root) {
    const char *path = text("%s/" LT_CONFIG_FILE, root);
    save_text(path, "# no rules\n");
    open_window();
    LtScope *scope = open_scope(root, (LtStoreDesc){.hot_reload = true});
    acquire_files(scope, "texture", (Files){find_files(root, "**").paths, 20000});
    expect(lt_scope_wait(scope), NULL);
    save_text(path, "[[asset]]\nmatch = 'images/set-000/*'\nwrap = 'clamp'\n");
    double longest_ms = 0;
    while (lt_store_stats(lt_scope_store(scope)).reloads < 500) {
        const double update_ms = run_frames(scope, 1).longest_cpu_ms;
        longest_ms = LT_MAX(longest_ms, update_ms);
    }
    return (Figures){{longest_ms}};
}

static void report_edit(const Figures *medians) {
    print_long_frame(
        (LongFrame){.work = "An edit of `lantern.toml` with 20,000 assets loaded", .longest_ms = medians[0].of[0]});
}

const Benchmark config_edit_benchmark = {
    .name = "config-edit",
    .table = LONG_FRAMES,
    .rounds = 3,
    .prepare = prepare_edit,
    .trials = {{edit_config, "edited"}},
    .report = report_edit,
};
