/* Model 3D, in its binary form. A header says how wide each kind of number is in the chunks that follow. */
#include "base/cursor.h"
#include "base/text.h"
#include "formats/deflate.h"
#include "formats/name.h"
#include "types/model/parse/model_file.h"

#include <stdio.h>

/* In the order of the header's pairs of bits. */
typedef enum Kind { COORDINATE, VERTEX, STRING, COLOR, TEXCOORD, BONE, WEIGHTS, SKIN, TRANSFORM, KIND_COUNT } Kind;

enum { CHUNK_HEADER_SIZE = 8, FRAME_MS = 17, MOST_CORNERS = 15 };
#define NO_INDEX UINT32_MAX

typedef struct Skin {
    float joints[4], weights[4];
} Skin;

typedef struct Corner {
    uint32_t vertex, texcoord, normal;
} Corner;

typedef struct Parser {
    LtModelFile *model;
    size_t widths[KIND_COUNT]; /* in bytes; 0 for a kind that the file leaves out */
    float scale;
    const char *strings;
    size_t strings_size;
    LtBytes chunks, palette, texcoords, vertices;
    const Skin *skins;
    size_t skin_count;
    LT_ARRAY(Corner) corners; /* of the mesh in hand */
    bool is_damaged;          /* an index was out of range */
} Parser;

static uint32_t take_number(const Parser *parser, LtCursor *cursor, Kind kind) {
    const size_t width = parser->widths[kind];
    if (width == 0) return 0;
    return width == 1 ? lt_cursor_u8(cursor) : width == 2 ? lt_cursor_le16(cursor) : lt_cursor_le32(cursor);
}

/* The two highest values of each width stand for none. */
static uint32_t take_index(const Parser *parser, LtCursor *cursor, Kind kind) {
    const uint64_t index = take_number(parser, cursor, kind);
    return index + 2 >= UINT64_C(1) << 8 * parser->widths[kind] ? NO_INDEX : (uint32_t)index;
}

static const char *take_string(Parser *parser, LtCursor *cursor) {
    const uint32_t offset = take_number(parser, cursor, STRING);
    parser->is_damaged |= offset > parser->strings_size;
    return offset == 0 || offset > parser->strings_size ? "" : parser->strings + offset;
}

static void take_numbers(LtCursor *cursor, LtNumberType type, size_t count, float *numbers) {
    for (size_t i = 0; i < count; i++) {
        const LtBytes bytes = lt_cursor_take(cursor, lt_number_size(type));
        numbers[i] = bytes.size ? (float)lt_number_read(bytes.data, type, true) : 0;
    }
}

static void take_coordinates(const Parser *parser, LtCursor *cursor, bool is_signed, size_t count, float *numbers) {
    const size_t width = parser->widths[COORDINATE];
    const LtNumberType whole = width == 1 ? (is_signed ? LT_INT8 : LT_UINT8) : (is_signed ? LT_INT16 : LT_UINT16);
    take_numbers(cursor, width <= 2 ? whole : width == 4 ? LT_FLOAT32 : LT_FLOAT64, count, numbers);
}

static LtCursor record_at(Parser *parser, LtBytes list, uint32_t index, size_t size) {
    LtCursor cursor = lt_cursor(list);
    lt_cursor_seek(&cursor, (uint64_t)index * size);
    const LtBytes record = lt_cursor_take(&cursor, size);
    parser->is_damaged |= cursor.overrun;
    return lt_cursor(record);
}

static void take_color(Parser *parser, LtCursor *cursor, float color[4]) {
    if (parser->widths[COLOR] == 4) {
        take_numbers(cursor, LT_UINT8, 4, color);
    } else if (parser->widths[COLOR] != 0) {
        const uint32_t index = take_number(parser, cursor, COLOR);
        LtCursor entry = parser->palette.size ? record_at(parser, parser->palette, index, 4) : (LtCursor){0};
        take_numbers(&entry, LT_UINT8, 4, color);
    }
}

/* One list holds positions, normals and rotations. The result is at the vertex's colour and skin. */
static LtCursor read_vertex(Parser *parser, uint32_t index, size_t count, float scale, float *numbers) {
    const size_t *widths = parser->widths;
    LtCursor record = record_at(parser, parser->vertices, index, 4 * widths[COORDINATE] + widths[COLOR] + widths[SKIN]);
    float all[4];
    take_coordinates(parser, &record, true, 4, all);
    for (size_t i = 0; i < count; i++) numbers[i] = all[i] * scale;
    return record;
}

static void take_pose(Parser *parser, LtCursor *cursor, float *pose) {
    read_vertex(parser, take_index(parser, cursor, VERTEX), 3, parser->scale, pose + LT_TRANSLATION);
    read_vertex(parser, take_index(parser, cursor, VERTEX), 4, 1, pose + LT_ROTATION);
}

/* The body of the next chunk with this name, or false. */
static bool next_chunk(LtCursor *chunks, const char *name, LtCursor *body) {
    while (lt_cursor_left(chunks) > 0) {
        const LtBytes found = lt_cursor_take(chunks, 4);
        const uint64_t size = lt_cursor_le32(chunks);
        *body = lt_cursor(lt_cursor_take(chunks, size - CHUNK_HEADER_SIZE));
        if (found.data && !chunks->overrun && memcmp(found.data, name, 4) == 0) return true;
    }
    return false;
}

static LtBytes find_chunk(const Parser *parser, const char *name) {
    LtCursor chunks = lt_cursor(parser->chunks);
    LtCursor body;
    return next_chunk(&chunks, name, &body) ? body.bytes : (LtBytes){0};
}

static void take_skin(Parser *parser, LtCursor *cursor, Skin *skin) {
    const size_t count = parser->widths[WEIGHTS];
    float weights[8] = {1};
    if (count > 1) take_numbers(cursor, LT_UINT8, count, weights);
    for (size_t i = 0; i < count; i++) {
        const uint32_t bone = weights[i] > 0 ? take_index(parser, cursor, BONE) : NO_INDEX;
        if (i >= 4 || bone == NO_INDEX) continue;
        skin->joints[i] = (float)bone;
        skin->weights[i] = weights[i];
    }
}

/* As in raylib, one more bone that never moves holds the vertices that have no skin. */
static LtStatus read_skeleton(Parser *parser, LtCursor *cursor) {
    LtModelFile *model = parser->model;
    const uint32_t bone_count = take_number(parser, cursor, BONE);
    const uint32_t skin_count = take_number(parser, cursor, SKIN);
    parser->is_damaged |= model->nodes.count > 0 || skin_count > lt_cursor_left(cursor);
    if (parser->is_damaged || bone_count == 0) return LT_OK;
    for (uint32_t i = 0; i < bone_count && !cursor->overrun; i++) {
        const uint32_t parent = take_index(parser, cursor, BONE);
        LtModelNode node = lt_model_plain_node(take_string(parser, cursor));
        node.parent = parent == NO_INDEX ? LT_NONE : (int)parent;
        take_pose(parser, cursor, node.pose);
        LT_TRY(LT_MODEL_ADD(model, &model->nodes, node));
    }
    Skin *skins = lt_model_allocate(model, skin_count, sizeof *skins);
    if (!skins) return model->error.status;
    for (uint32_t i = 0; i < skin_count; i++) take_skin(parser, cursor, &skins[i]);
    parser->skins = skins;
    parser->skin_count = skin_count;
    LT_TRY(LT_MODEL_ADD(model, &model->nodes, lt_model_plain_node("NO BONE")));
    return lt_model_add_skin_of_all_nodes(model);
}

/* An image is a chunk of that name, or else a PNG file. */
static LtStatus add_image(Parser *parser, const char *name, LtModelMap *map) {
    LtModelFile *model = parser->model;
    map->image = (int)model->images.count;
    LtCursor chunks = lt_cursor(parser->chunks);
    for (LtCursor asset; next_chunk(&chunks, "ASET", &asset);) {
        if (strcmp(take_string(parser, &asset), name) != 0) continue;
        return LT_MODEL_ADD(model, &model->images,
                            (LtModelImage){.bytes = lt_cursor_take(&asset, lt_cursor_left(&asset))});
    }
    const size_t size = strlen(name) + sizeof ".png";
    char *path = lt_model_allocate(model, size, 1);
    if (!path) return model->error.status;
    snprintf(path, size, "%s%s", name, lt_text_equal_caseless(lt_path_extension(name), "png") ? "" : ".png");
    return LT_MODEL_ADD(model, &model->images, (LtModelImage){.path = path});
}

/* Which of raylib's maps takes a property, as its own loader has it. */
static LtMapKind map_of(uint8_t property) {
    enum {
        KD,
        KS = 2,
        NS,
        KE,
        PR = 64,
        PM,
        PS,
        MAP_KD = 128,
        MAP_KA,
        MAP_KS,
        MAP_KE = 132,
        MAP_KM = 134,
        MAP_N = 136,
        MAP_PR = 192,
        MAP_PM
    };
    switch (property) {
    case KD:
    case MAP_KD: return LT_MAP_DIFFUSE;
    case KS:
    case NS:
    case PM:
    case MAP_KS: return LT_MAP_SPECULAR;
    case PS:
    case MAP_KM:
    case MAP_N: return LT_MAP_NORMAL;
    case PR:
    case MAP_PR:
    case MAP_PM: return LT_MAP_ROUGHNESS;
    case MAP_KA: return LT_MAP_OCCLUSION;
    case KE:
    case MAP_KE: return LT_MAP_EMISSION;
    default: return LT_MAP_COUNT;
    }
}

static LtStatus read_material(Parser *parser, LtCursor *cursor) {
    enum { SHININESS = 3, LAST_COLOR = 5, ILLUMINATION = 8, FIRST_IMAGE = 128 };
    LtModelMaterial material = lt_model_plain_material(take_string(parser, cursor));
    while (lt_cursor_left(cursor) > 0) {
        const uint8_t property = lt_cursor_u8(cursor);
        const LtMapKind kind = map_of(property);
        LtModelMap unused = {0};
        LtModelMap *map = kind < LT_MAP_COUNT ? &material.maps[kind] : &unused;
        if (property >= FIRST_IMAGE) {
            const char *name = take_string(parser, cursor);
            if (kind < LT_MAP_COUNT && name[0]) LT_TRY(add_image(parser, name, map));
        } else if (property <= LAST_COLOR && property != SHININESS) {
            take_color(parser, cursor, map->color);
        } else {
            take_numbers(cursor, property == ILLUMINATION ? LT_UINT8 : LT_FLOAT32, 1, &map->value);
        }
    }
    return LT_MODEL_ADD(parser->model, &parser->model->materials, material);
}

static void read_corner(Parser *parser, Corner corner, float *const out[LT_ATTRIBUTE_COUNT], size_t at) {
    LtCursor rest = read_vertex(parser, corner.vertex, 3, parser->scale, out[LT_POSITIONS] + at * 3);
    float color[4] = {0};
    take_color(parser, &rest, color);
    for (size_t i = 0; out[LT_COLORS] && i < 4; i++) out[LT_COLORS][at * 4 + i] = color[3] > 0 ? color[i] : 1;
    if (out[LT_JOINTS]) {
        const uint32_t index = take_index(parser, &rest, SKIN);
        const Skin still = {{(float)(parser->model->nodes.count - 1)}, {1}};
        const Skin *skin = index < parser->skin_count ? &parser->skins[index] : &still;
        memcpy(out[LT_JOINTS] + at * 4, skin->joints, sizeof skin->joints);
        memcpy(out[LT_WEIGHTS] + at * 4, skin->weights, sizeof skin->weights);
    }
    if (corner.normal != NO_INDEX) read_vertex(parser, corner.normal, 3, 1, out[LT_NORMALS] + at * 3);
    if (corner.texcoord == NO_INDEX) return;
    LtCursor record = record_at(parser, parser->texcoords, corner.texcoord, 2 * parser->widths[COORDINATE]);
    take_coordinates(parser, &record, false, 2, out[LT_TEXCOORDS] + at * 2);
    out[LT_TEXCOORDS][at * 2 + 1] = 1 - out[LT_TEXCOORDS][at * 2 + 1];
}

/* Material 0 is the plain one, and only its meshes take the vertices' colours. */
static LtStatus end_mesh(Parser *parser, int material) {
    LtModelFile *model = parser->model;
    const size_t count = parser->corners.count;
    if (count == 0) return LT_OK;
    const bool has_skin = parser->skin_count > 0;
    const bool is_wanted[LT_ATTRIBUTE_COUNT] = {
        [LT_POSITIONS] = true,       [LT_NORMALS] = true,    [LT_TEXCOORDS] = true,
        [LT_COLORS] = material == 0, [LT_JOINTS] = has_skin, [LT_WEIGHTS] = has_skin};
    LtModelMesh mesh = {.vertex_count = count, .triangle_count = count / 3, .material = material, .node = LT_NONE};
    float *out[LT_ATTRIBUTE_COUNT] = {0};
    for (LtAttribute attribute = 0; attribute < LT_ATTRIBUTE_COUNT; attribute++) {
        if (!is_wanted[attribute]) continue;
        out[attribute] = lt_model_allocate(model, count, lt_attribute_sizes[attribute] * sizeof(float));
        if (!out[attribute]) return model->error.status;
        mesh.attributes[attribute] = out[attribute];
    }
    for (size_t i = 0; i < count; i++) read_corner(parser, parser->corners.items[i], out, i);
    parser->corners.count = 0;
    return LT_MODEL_ADD(model, &model->meshes, mesh);
}

static LtStatus read_face(Parser *parser, LtCursor *cursor, size_t count, int has) {
    enum { HAS_TEXCOORD = 1, HAS_NORMAL = 2, HAS_MAXIMUM = 4 };
    Corner corners[MOST_CORNERS];
    for (size_t i = 0; i < count; i++) {
        corners[i].vertex = take_index(parser, cursor, VERTEX);
        corners[i].texcoord = has & HAS_TEXCOORD ? take_index(parser, cursor, TEXCOORD) : NO_INDEX;
        corners[i].normal = has & HAS_NORMAL ? take_index(parser, cursor, VERTEX) : NO_INDEX;
        if (has & HAS_MAXIMUM) take_index(parser, cursor, VERTEX);
    }
    for (size_t i = 2; i < count; i++) {
        const size_t fan[] = {0, i - 1, i};
        for (size_t k = 0; k < 3; k++) LT_TRY(LT_MODEL_ADD(parser->model, &parser->corners, corners[fan[k]]));
    }
    return LT_OK;
}

/* A record starts with its count of corners, above four flags. One with no corners names a material or a parameter. */
static LtStatus read_faces(Parser *parser, LtCursor *cursor) {
    LtModelFile *model = parser->model;
    int material = 0;
    while (lt_cursor_left(cursor) > 0) {
        const uint8_t kind = lt_cursor_u8(cursor);
        if (kind >> 4 != 0) {
            LT_TRY(read_face(parser, cursor, kind >> 4, kind & 15));
            continue;
        }
        const char *name = take_string(parser, cursor);
        if (kind != 0) continue;
        LT_TRY(end_mesh(parser, material));
        LT_TRY(lt_model_spend(model, model->materials.count, 1));
        material = (int)model->materials.count - 1;
        while (material > 0 && strcmp(model->materials.items[material].name, name) != 0) material--;
    }
    return end_mesh(parser, material);
}

/* Key 0 is the rest pose, and each frame changes some bones of the key before it. */
static LtStatus read_action(Parser *parser, LtCursor *cursor) {
    LtModelFile *model = parser->model;
    LtModelAction action = {.name = take_string(parser, cursor), .frame_time = FRAME_MS};
    const size_t key_count = (size_t)lt_cursor_le16(cursor) + 1;
    const size_t bone_count = model->nodes.count;
    if (key_count == 1 || bone_count == 0) return LT_OK;
    const uint32_t duration_ms = lt_cursor_le32(cursor);
    action.frame_count = LT_MAX(duration_ms / FRAME_MS, 1);
    action.channel_count = bone_count * 2;

    const size_t stride = bone_count * LT_POSE_SIZE;
    LtModelChannel *channels = lt_model_allocate(model, action.channel_count, sizeof *channels);
    float *times = channels ? lt_model_allocate(model, key_count, (1 + stride) * sizeof *times) : NULL;
    if (!times) return model->error.status;
    float *values = times + key_count;
    for (size_t i = 0; i < bone_count; i++) {
        float *first = memcpy(values + i * LT_POSE_SIZE, model->nodes.items[i].pose, sizeof(float[LT_POSE_SIZE]));
        channels[i * 2] = (LtModelChannel){(int)i, LT_TRANSLATION, LT_LINEAR, key_count, times, first, stride};
        channels[i * 2 + 1] =
            (LtModelChannel){(int)i, LT_ROTATION, LT_LINEAR, key_count, times, first + LT_ROTATION, stride};
    }
    for (size_t key = 1; key < key_count; key++) {
        float *poses = memcpy(values + key * stride, values + (key - 1) * stride, stride * sizeof *values);
        times[key] = (float)lt_cursor_le32(cursor);
        for (uint32_t left = take_number(parser, cursor, TRANSFORM); left > 0 && !cursor->overrun; left--) {
            const uint32_t bone = take_index(parser, cursor, BONE);
            parser->is_damaged |= bone >= bone_count;
            take_pose(parser, cursor, poses + (bone < bone_count ? bone : 0) * (size_t)LT_POSE_SIZE);
        }
    }
    action.channels = channels;
    return LT_MODEL_ADD(model, &model->actions, action);
}

static LtStatus read_each(Parser *parser, const char *name, LtStatus (*read)(Parser *, LtCursor *)) {
    LtCursor chunks = lt_cursor(parser->chunks);
    for (LtCursor body; next_chunk(&chunks, name, &body);) {
        LT_TRY(read(parser, &body));
        if (body.overrun || parser->is_damaged) return lt_model_damaged(parser->model, "a %s chunk is wrong", name);
    }
    return chunks.overrun ? lt_model_damaged(parser->model, "a chunk runs past the end") : LT_OK;
}

/* The file does not say how large its body is, so this tries more and more room. */
static LtStatus inflate_body(LtModelFile *model, LtBytes *body) {
    LtStatus status = LT_TOO_LARGE;
    for (uint64_t room = (uint64_t)body->size * 4 + LT_KIB; status == LT_TOO_LARGE; room *= 4) {
        unsigned char *out = lt_model_allocate(model, room, 1);
        if (!out) return model->error.status;
        size_t size = 0;
        status = lt_inflate_within(*body, LT_DEFLATE_ZLIB, out, (size_t)room, &size, &model->error);
        if (status == LT_OK) *body = (LtBytes){out, size};
    }
    return status == LT_BAD_DATA ? lt_model_damaged(model, "it does not inflate") : status;
}

static LtStatus read_header(Parser *parser, LtBytes file) {
    LtModelFile *model = parser->model;
    LtCursor cursor = lt_cursor(file);
    lt_cursor_skip(&cursor, 4);
    if (lt_cursor_le32(&cursor) > file.size) return lt_model_damaged(model, "the file ends after %zu bytes", file.size);
    if (lt_cursor_accept(&cursor, "PRVW", 4))
        lt_cursor_skip(&cursor, (uint64_t)lt_cursor_le32(&cursor) - CHUNK_HEADER_SIZE);
    LtBytes body = lt_cursor_take(&cursor, lt_cursor_left(&cursor));
    if (body.size < 4 || memcmp(body.data, "HEAD", 4) != 0) LT_TRY(inflate_body(model, &body));
    if (body.size < 4 || memcmp(body.data + body.size - 4, "OMD3", 4) != 0)
        return lt_model_damaged(model, "it has no end");

    LtCursor chunks = lt_cursor((LtBytes){body.data, body.size - 4});
    LtCursor head;
    if (!next_chunk(&chunks, "HEAD", &head)) return lt_model_damaged(model, "it has no header");
    parser->chunks = lt_cursor_take(&chunks, lt_cursor_left(&chunks));
    take_numbers(&head, LT_FLOAT32, 1, &parser->scale);
    if (parser->scale <= 0) parser->scale = 1;
    const uint32_t widths = lt_cursor_le32(&head);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const size_t width = (size_t)1 << (widths >> 2 * kind & 3);
        parser->widths[kind] = width == 8 && kind != COORDINATE && kind != WEIGHTS ? 0 : width;
    }
    if (parser->widths[VERTEX] == 0 || parser->widths[STRING] == 0)
        return lt_model_damaged(model, "its header is wrong");
    parser->strings_size = lt_cursor_left(&head);
    parser->strings = lt_model_text(model, lt_cursor_take(&head, parser->strings_size));
    return parser->strings ? LT_OK : model->error.status;
}

static LtStatus read_chunks(Parser *parser) {
    LtModelFile *model = parser->model;
    parser->palette = find_chunk(parser, "CMAP");
    parser->texcoords = find_chunk(parser, "TMAP");
    parser->vertices = find_chunk(parser, "VRTS");
    LT_TRY(LT_MODEL_ADD(model, &model->materials, lt_model_plain_material("")));
    LT_TRY(read_each(parser, "BONE", read_skeleton));
    LT_TRY(read_each(parser, "MTRL", read_material));
    LT_TRY(read_each(parser, "MESH", read_faces));
    LT_TRY(read_each(parser, "ACTN", read_action));
    if (find_chunk(parser, "VOXD").size > 0 || find_chunk(parser, "SHPE").size > 0) {
        return lt_fail(&model->error, LT_UNSUPPORTED, "the model has voxels or curved shapes; export it as triangles");
    }
    return lt_model_check(model);
}

LtStatus lt_m3d_parse(LtBytes file, LtModelFile *model) {
    Parser parser = {.model = model};
    LT_TRY(read_header(&parser, file));
    const LtStatus status = read_chunks(&parser);
    lt_free(model->arena.allocator, parser.corners.items);
    return status;
}
