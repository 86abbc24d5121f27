#include "types/model_files.h"

#include "formats/deflate.h"

const char gltf_text[] =
    "{\"asset\": {\"version\": \"2.0\"},\n"
    " \"nodes\": [{\"mesh\": 0, \"skin\": 0}, {\"name\": \"root\", \"children\": [2]},\n"
    "           {\"name\": \"tip\", \"translation\": [0, 1, 0]}],\n"
    " \"skins\": [{\"joints\": [1, 2], \"inverseBindMatrices\": 4}],\n"
    " \"meshes\": [{\"primitives\": [{\"material\": 0, \"indices\": 7, \"attributes\":\n"
    "   {\"POSITION\": 0, \"TEXCOORD_0\": 1, \"JOINTS_0\": 2, \"WEIGHTS_0\": 3}}]}],\n"
    " \"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}}],\n"
    " \"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"my%20tex.png\"}],\n"
    " \"animations\": [{\"name\": \"rise\", \"samplers\": [{\"input\": 5, \"output\": 6}],\n"
    "   \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 2, \"path\": \"translation\"}}]}],\n"
    " \"buffers\": [{\"uri\": \"tri.bin\", \"byteLength\": 248}],\n"
    " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 248}],\n"
    " \"accessors\": [\n"
    "  {\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},\n"
    "  {\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC2\"},\n"
    "  {\"bufferView\": 0, \"byteOffset\": 60, \"componentType\": 5121, \"count\": 3, \"type\": \"VEC4\"},\n"
    "  {\"bufferView\": 0, \"byteOffset\": 72, \"componentType\": 5121, \"count\": 3, \"type\": \"VEC4\",\n"
    "   \"normalized\": true},\n"
    "  {\"bufferView\": 0, \"byteOffset\": 84, \"componentType\": 5126, \"count\": 2, \"type\": \"MAT4\"},\n"
    "  {\"bufferView\": 0, \"byteOffset\": 212, \"componentType\": 5126, \"count\": 2, \"type\": \"SCALAR\"},\n"
    "  {\"bufferView\": 0, \"byteOffset\": 220, \"componentType\": 5126, \"count\": 2, \"type\": \"VEC3\"},\n"
    "  {\"bufferView\": 0, \"byteOffset\": 244, \"componentType\": 5121, \"count\": 3, \"type\": \"SCALAR\"}]}\n";

const char obj_text[] = "mtllib tri.mtl\n"
                        "v 0 0 0\n"
                        "v 1 0 0\n"
                        "v 0 1 0\n"
                        "vt 0 0\n"
                        "vt 1 0\n"
                        "vt 0 1\n"
                        "vn 0 0 1\n"
                        "usemtl skin\n"
                        "f 1/1/1 2/2/1 3/3/1\n";

const char mtl_text[] = "newmtl skin\n"
                        "Kd 0.8 0.8 0.8\n"
                        "map_Kd -s 1 1 1 -clamp on my tex.png\n";

static void append_floats(LtBuffer *out, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &numbers[i], sizeof bits);
        lt_buffer_append_le(out, bits, 4);
    }
}

static void append_integers(LtBuffer *out, size_t size, const int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) lt_buffer_append_le(out, (uint64_t)numbers[i], size);
}

#define LIST(Type, ...) (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}) / sizeof(Type)
#define FLOATS(out, ...) append_floats(out, LIST(float, __VA_ARGS__))
#define INTEGERS(out, size, ...) append_integers(out, size, LIST(int64_t, __VA_ARGS__))

/* 84 bytes: positions, texture coordinates at 36, joints at 60 and weights at 72. */
static void append_vertices(LtBuffer *out) {
    FLOATS(out, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0);
    INTEGERS(out, 4, 0, 0, 1, 255, 255, 255);
}

LtBytes gltf_buffer(void) {
    LtBuffer out = {0};
    append_vertices(&out);
    for (int joint = 0; joint < 2; joint++) FLOATS(&out, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, (float)-joint, 0, 1);
    FLOATS(&out, 0, 1, 0, 1, 0, 0, 2, 0);
    INTEGERS(&out, 1, 0, 1, 2, 0);
    return keep_bytes(&out);
}

LtBytes make_glb(LtBytes png) {
    const LtBytes buffer = gltf_buffer();
    const int64_t binary_size = (int64_t)(buffer.size + png.size + 3) / 4 * 4;
    const char *json =
        replaced(gltf_text, "\"uri\": \"my%20tex.png\"", "\"bufferView\": 1, \"mimeType\": \"image/png\"");
    json = replaced(json, "\"uri\": \"tri.bin\", \"byteLength\": 248", format("\"byteLength\": %d", (int)binary_size));
    json =
        replaced(json, "248}]", format("248}, {\"buffer\": 0, \"byteOffset\": 248, \"byteLength\": %zu}]", png.size));
    const int64_t json_size = (int64_t)(strlen(json) + 3) / 4 * 4;

    LtBuffer out = {0};
    INTEGERS(&out, 4, 0x46546C67, 2, 28 + json_size + binary_size, json_size, 0x4E4F534A);
    lt_buffer_printf(&out, "%-*s", (int)json_size, json);
    INTEGERS(&out, 4, binary_size, 0x004E4942);
    lt_buffer_append(&out, buffer.data, buffer.size);
    lt_buffer_append(&out, png.data, png.size);
    while (out.size % 4 != 0) INTEGERS(&out, 1, 0);
    return keep_bytes(&out);
}

LtBytes make_iqm(const char *material) {
    enum {
        TEXT = 124,
        MESH = TEXT + 64,
        ARRAYS = MESH + 24,
        VERTICES = ARRAYS + 80,
        TRIANGLE = VERTICES + 84,
        JOINTS = TRIANGLE + 12,
        POSES = JOINTS + 96,
        ACTION = POSES + 176,
        FRAMES = ACTION + 20,
        END = FRAMES + 4
    };
    LtBuffer out = {0};
    lt_buffer_append(&out, "INTERQUAKEMODEL", 16);
    INTEGERS(&out, 4, 2, END, 0, 64, TEXT, 1, MESH, 4, 3, ARRAYS, 1, TRIANGLE, 0, 2, JOINTS, 2, POSES, 1, ACTION);
    INTEGERS(&out, 4, 2, 1, FRAMES, 0, 0, 0, 0, 0);
    char text[64] = "\0root\0tip\0rise";
    snprintf(text + 15, sizeof text - 15, "%s", material);
    lt_buffer_append(&out, text, sizeof text);
    INTEGERS(&out, 4, 0, 15, 0, 3, 0, 1);
    INTEGERS(&out, 4, 0, 0, 7, 3, VERTICES, 1, 0, 7, 2, VERTICES + 36, 4, 0, 1, 4, VERTICES + 60, 5, 0, 1, 4,
             VERTICES + 72);
    append_vertices(&out);
    INTEGERS(&out, 4, 2, 1, 0);
    for (int joint = 0; joint < 2; joint++) {
        INTEGERS(&out, 4, joint ? 6 : 1, joint - 1);
        FLOATS(&out, 0, (float)joint, 0, 0, 0, 0, 1, 1, 1, 1);
    }
    for (int joint = 0; joint < 2; joint++) {
        INTEGERS(&out, 4, joint - 1, joint ? 2 : 0);
        FLOATS(&out, 0, (float)joint, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0.001f, 0, 0, 0, 0, 0, 0, 0, 0);
    }
    INTEGERS(&out, 4, 10, 0, 2, 0, 0);
    INTEGERS(&out, 2, 0, 1000);
    return keep_bytes(&out);
}

/* Frees the body. */
static void append_chunk(LtBuffer *out, const char *name, LtBuffer *body) {
    lt_buffer_append_string(out, name);
    lt_buffer_append_le(out, 8 + body->size, 4);
    lt_buffer_append(out, body->data, body->size);
    lt_buffer_free(body);
}

static void append_m3d_vertices(LtBuffer *out) {
    /* Three corners at half scale, a normal, a rotation, and where the second bone goes. Each ends in colour and skin.
     */
    static const float vertices[][4] = {{0, 0, 0, 1}, {0.5f, 0, 0, 1}, {0, 0.5f, 0, 1},
                                        {0, 0, 1, 1}, {0, 0, 0, 1},    {0, 1, 0, 1}};
    static const int64_t skins[] = {0, 0xFFFF, 1, 0xFFFF, 0xFFFE, 0xFFFF};
    LtBuffer body = {0};
    for (size_t i = 0; i < LT_COUNT(vertices); i++) {
        append_floats(&body, vertices[i], 4);
        INTEGERS(&body, 2, 0xFFFF, 0xFFFF, skins[i]);
    }
    append_chunk(out, "VRTS", &body);
}

/* Floats, colours of 32 bits, two weights, and 16 bits for all else. */
LtBytes make_m3d(LtBytes png, bool deflated) {
    enum { ROOT = 8, TIP = 13, RISE = 17, SKIN = 22, TEX = 27 };
    LtBuffer chunks = {0};
    LtBuffer body = {0};
    FLOATS(&body, 2);
    INTEGERS(&body, 4, 0x3FD5596);
    lt_buffer_append(&body, "a\0b\0c\0d\0root\0tip\0rise\0skin\0tex\0", 32);
    append_chunk(&chunks, "HEAD", &body);
    FLOATS(&body, 0, 0, 1, 0, 0, 1);
    append_chunk(&chunks, "TMAP", &body);
    append_m3d_vertices(&chunks);
    INTEGERS(&body, 2, 2, 2, 0xFFFF, ROOT, 0, 4, 0, TIP, 2, 4, 255, 0, 255, 1);
    append_chunk(&chunks, "BONE", &body);
    INTEGERS(&body, 1, SKIN, 0, 2, 10, 20, 30, 255, 128, TEX, 0);
    append_chunk(&chunks, "MTRL", &body);
    INTEGERS(&body, 1, 0, SKIN, 0, 0x33);
    INTEGERS(&body, 2, 0, 0, 3, 1, 1, 3, 2, 2, 3);
    append_chunk(&chunks, "MESH", &body);
    INTEGERS(&body, 2, RISE, 2, 187, 0, 0, 0, 0, 170, 0, 1, 1, 5, 4);
    append_chunk(&chunks, "ACTN", &body);
    if (png.size > 0) {
        INTEGERS(&body, 2, TEX);
        lt_buffer_append(&body, png.data, png.size);
        append_chunk(&chunks, "ASET", &body);
    }
    lt_buffer_append_string(&chunks, "OMD3");

    LtBuffer file = {0};
    LtError error;
    if (deflated) require(lt_deflate(lt_buffer_bytes(&chunks), LT_DEFLATE_ZLIB, 6, &body, &error) == LT_OK);
    append_chunk(&file, "3DMO", deflated ? &body : &chunks);
    lt_buffer_free(&chunks);
    return keep_bytes(&file);
}

static void append_vox_chunk(LtBuffer *out, const char *name, LtBuffer *content) {
    lt_buffer_append_string(out, name);
    INTEGERS(out, 4, (int64_t)content->size, 0);
    lt_buffer_append(out, content->data, content->size);
    lt_buffer_free(content);
}

static void append_vox_transform(LtBuffer *out, int number, int child, const char *translation) {
    LtBuffer chunk = {0};
    INTEGERS(&chunk, 4, number, 0, child, -1, 0, 1, 1, 2);
    lt_buffer_append_string(&chunk, "_t");
    INTEGERS(&chunk, 4, (int64_t)strlen(translation));
    lt_buffer_append_string(&chunk, translation);
    append_vox_chunk(out, "nTRN", &chunk);
}

static void append_vox_scene(LtBuffer *out) {
    LtBuffer chunk = {0};
    append_vox_transform(out, 0, 1, "0 0 0");
    INTEGERS(&chunk, 4, 1, 0, 2, 2, 4);
    append_vox_chunk(out, "nGRP", &chunk);
    for (int number = 2; number <= 4; number += 2) {
        append_vox_transform(out, number, number + 1, number == 2 ? "0 0 0" : "4 0 2");
        INTEGERS(&chunk, 4, number + 1, 0, 1, 0, 0);
        append_vox_chunk(out, "nSHP", &chunk);
    }
}

LtBytes make_vox(bool is_scene) {
    LtBuffer chunks = {0}, chunk = {0}, file = {0};
    INTEGERS(&chunk, 4, 1, 1, 1);
    append_vox_chunk(&chunks, "SIZE", &chunk);
    INTEGERS(&chunk, 1, 1, 0, 0, 0, 0, 0, 0, 1);
    append_vox_chunk(&chunks, "XYZI", &chunk);
    if (is_scene) append_vox_scene(&chunks);
    for (int i = 0; i < 256; i++) lt_buffer_append(&chunk, &ORANGE, sizeof(Color));
    append_vox_chunk(&chunks, "RGBA", &chunk);
    lt_buffer_append(&file, "VOX \x96\0\0\0MAIN", 12);
    INTEGERS(&file, 4, 0, (int64_t)chunks.size);
    lt_buffer_append(&file, chunks.data, chunks.size);
    lt_buffer_free(&chunks);
    return keep_bytes(&file);
}
