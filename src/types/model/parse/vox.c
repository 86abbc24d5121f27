/* MagicaVoxel's .vox: chunks that hold objects, a palette, and a scene graph that places the objects. */
#include "formats/words.h"
#include "types/model/parse/voxels.h"

/* As in raylib, a voxel is a quarter of a unit wide, and a lone object's depth is rounded up to a multiple of this. */
#define VOXEL_WIDTH 0.25F
enum { DEPTH_STEP = 16 };

typedef struct Object {
    uint32_t size[3];
    LtBytes voxels;
    bool has_meshes;
    size_t first_mesh, mesh_count;
} Object;

typedef enum NodeKind { NO_NODE, TRANSFORM, GROUP, SHAPE } NodeKind;

/* What the file has under one number. */
typedef struct Entry {
    NodeKind kind;
    LtBytes node; /* its chunk, after the number */
    bool is_visited;
    bool is_hidden_layer;
} Entry;

/* An entry or an object, and the model's node that it hangs from. */
typedef struct Link {
    uint32_t number;
    int parent;
} Link;

typedef struct Parser {
    LtModelFile *model;
    unsigned char palette[LT_PALETTE_SIZE * 4];
    uint32_t size[3]; /* of the next object */
    LT_ARRAY(Object) objects;
    LT_ARRAY(Entry) entries;
    LT_ARRAY(Link) visits;
    LT_ARRAY(Link) placements;
} Parser;

/* A file without a palette has a cube of 215 colours, and then ten shades each of red, green, blue and grey. */
static void make_default_palette(unsigned char *palette) {
    static const unsigned char shades[] = {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    enum { CUBE_COLORS = 215 };
    for (size_t i = 0; i < LT_PALETTE_SIZE - 1; i++) {
        unsigned char *color = palette + (i + 1) * 4;
        const size_t steps[3] = {i / 36, i / 6 % 6, i % 6};
        for (size_t k = 0; k < 3; k++) {
            if (i < CUBE_COLORS) {
                color[k] = (unsigned char)(0xFF - 0x33 * steps[k]);
            } else {
                const size_t ramp = (i - CUBE_COLORS) / LT_COUNT(shades);
                color[k] = ramp == k || ramp == 3 ? shades[(i - CUBE_COLORS) % LT_COUNT(shades)] : 0;
            }
        }
        color[3] = UINT8_MAX;
    }
}

typedef struct Attributes {
    bool is_hidden;
    LtBytes rotation, translation;
} Attributes;

static Attributes take_attributes(LtCursor *cursor) {
    Attributes attributes = {0};
    for (uint32_t left = lt_cursor_le32(cursor); left > 0 && !cursor->overrun; left--) {
        const LtBytes key = lt_cursor_take(cursor, lt_cursor_le32(cursor));
        const LtBytes value = lt_cursor_take(cursor, lt_cursor_le32(cursor));
        if (lt_word_is(key, "_hidden")) attributes.is_hidden = lt_word_is(value, "1");
        if (lt_word_is(key, "_r")) attributes.rotation = value;
        if (lt_word_is(key, "_t")) attributes.translation = value;
    }
    return attributes;
}

/* ---- Chunks ------------------------------------------------------------------------------------------------------ */

static LtStatus read_entry(Parser *parser, NodeKind kind, LtCursor *content) {
    enum { MOST_ENTRIES = 1000000 };
    const uint32_t number = lt_cursor_le32(content);
    if (number >= MOST_ENTRIES) return LT_OK;
    while (parser->entries.count <= number) LT_TRY(LT_MODEL_ADD(parser->model, &parser->entries, (Entry){0}));
    Entry *entry = &parser->entries.items[number];
    if (kind == NO_NODE) {
        entry->is_hidden_layer = take_attributes(content).is_hidden;
    } else {
        entry->kind = kind;
        entry->node = lt_cursor_take(content, lt_cursor_left(content));
    }
    return LT_OK;
}

static LtStatus read_object(Parser *parser, LtCursor *content) {
    Object object = {.voxels = lt_cursor_take(content, (uint64_t)lt_cursor_le32(content) * LT_VOXEL_SIZE)};
    if (content->overrun) return lt_model_damaged(parser->model, "an object has fewer voxels than it says");
    memcpy(object.size, parser->size, sizeof object.size);
    return LT_MODEL_ADD(parser->model, &parser->objects, object);
}

static LtStatus read_chunk(Parser *parser, LtBytes name, LtCursor content) {
    if (lt_word_is(name, "XYZI")) return read_object(parser, &content);
    if (lt_word_is(name, "nTRN")) return read_entry(parser, TRANSFORM, &content);
    if (lt_word_is(name, "nGRP")) return read_entry(parser, GROUP, &content);
    if (lt_word_is(name, "nSHP")) return read_entry(parser, SHAPE, &content);
    if (lt_word_is(name, "LAYR")) return read_entry(parser, NO_NODE, &content);
    for (size_t i = 0; i < 3 && lt_word_is(name, "SIZE"); i++) parser->size[i] = lt_cursor_le32(&content);
    if (lt_word_is(name, "RGBA") && content.bytes.size > 0) {
        memcpy(parser->palette + 4, content.bytes.data, LT_MIN(content.bytes.size, sizeof parser->palette - 4));
    }
    return LT_OK;
}

/* Only the first chunk has children, and they are all the others. */
static LtStatus read_chunks(Parser *parser, LtBytes file) {
    LtCursor cursor = lt_cursor(file);
    lt_cursor_skip(&cursor, 8);
    bool is_cut = false;
    while (lt_cursor_left(&cursor) > 0) {
        const LtBytes name = lt_cursor_take(&cursor, 4);
        const uint32_t size = lt_cursor_le32(&cursor);
        const uint32_t children_size = lt_cursor_le32(&cursor);
        const LtBytes content = lt_cursor_take(&cursor, size);
        is_cut |= cursor.overrun || children_size > lt_cursor_left(&cursor);
        if (!cursor.overrun) LT_TRY(read_chunk(parser, name, lt_cursor(content)));
    }
    if (parser->objects.count == 0) return lt_model_damaged(parser->model, "it has no voxels");
    if (!is_cut) return LT_OK;
    return lt_model_warn(parser->model,
                         "the file is cut short, so objects or colours may be missing; copy or save it again");
}

/* ---- The scene graph --------------------------------------------------------------------------------------------- */

static LtStatus add_node(LtModelFile *model, int parent, const float matrix[16], int *number) {
    float *copy = lt_model_allocate(model, 16, sizeof *copy);
    if (!copy) return model->error.status;
    LtModelNode node = lt_model_plain_node("");
    node.parent = parent;
    node.matrix = memcpy(copy, matrix, 16 * sizeof *copy);
    *number = (int)model->nodes.count;
    return LT_MODEL_ADD(model, &model->nodes, node);
}

/* A rotation is one byte: two bits each for the column that is set in rows 0 and 1, then a bit for each row's sign. */
static void make_matrix(Attributes frame, float matrix[16]) {
    enum { NO_ROTATION = 1 << 2 };
    double number = 0;
    const bool is_given = lt_word_to_number(frame.rotation, &number) && number >= 0 && number <= UINT8_MAX;
    unsigned bits = is_given ? (unsigned)number : NO_ROTATION;
    if ((bits & 3) == 3 || (bits >> 2 & 3) == 3 || (bits & 3) == (bits >> 2 & 3)) bits = NO_ROTATION;
    const unsigned columns[3] = {bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    LtCursor translation = lt_cursor(frame.translation);
    for (unsigned row = 0; row < 3; row++) {
        matrix[columns[row] * 4 + row] = bits >> (4 + row) & 1 ? -1 : 1;
        matrix[12 + row] = lt_word_to_number(lt_take_word(&translation), &number) ? (float)number : 0;
    }
    matrix[15] = 1;
}

static LtStatus warn_of_frames(LtModelFile *model, const char *which) {
    return lt_model_warn(model,
                         "raylib cannot play an animation of voxels, so only its %s frame was loaded; save each frame "
                         "as a file of its own",
                         which);
}

static LtStatus visit_transform(Parser *parser, LtCursor *node, int parent) {
    Link child = {.number = lt_cursor_le32(node)};
    lt_cursor_skip(node, 4);
    const uint32_t layer = lt_cursor_le32(node);
    if (layer < parser->entries.count && parser->entries.items[layer].is_hidden_layer) return LT_OK;
    if (lt_cursor_le32(node) > 1) LT_TRY(warn_of_frames(parser->model, "first"));
    float matrix[16] = {0};
    make_matrix(take_attributes(node), matrix);
    LT_TRY(add_node(parser->model, parent, matrix, &child.parent));
    return LT_MODEL_ADD(parser->model, &parser->visits, child);
}

static LtStatus visit(Parser *parser, Link link) {
    LtModelFile *model = parser->model;
    Entry *entry = link.number < parser->entries.count ? &parser->entries.items[link.number] : NULL;
    if (!entry || entry->kind == NO_NODE || entry->is_visited)
        return lt_model_damaged(model, "its nodes do not form a tree");
    entry->is_visited = entry->kind != SHAPE;
    LT_TRY(lt_model_spend(model, entry->node.size, 1));
    LtCursor node = lt_cursor(entry->node);
    if (take_attributes(&node).is_hidden) return LT_OK;
    if (entry->kind == TRANSFORM) return visit_transform(parser, &node, link.parent);

    const uint32_t count = lt_cursor_le32(&node);
    for (uint32_t i = 0; i < count; i++) {
        const Link child = {lt_cursor_le32(&node), link.parent};
        if (node.overrun) return lt_model_damaged(model, "a node has fewer children than it says");
        if (entry->kind == GROUP) {
            LT_TRY(LT_MODEL_ADD(model, &parser->visits, child));
            continue;
        }
        if (child.number >= parser->objects.count) return lt_model_damaged(model, "a node shows no such object");
        LT_TRY(LT_MODEL_ADD(model, &parser->placements, child));
        return count > 1 ? warn_of_frames(model, "first") : LT_OK;
    }
    return LT_OK;
}

/* MagicaVoxel's z axis points up, as raylib's y axis does. */
static LtStatus add_root(LtModelFile *model, float depth, int *number) {
    const float w = VOXEL_WIDTH;
    return add_node(model, LT_NONE, (float[16]){w, 0, 0, 0, 0, 0, -w, 0, 0, w, 0, 0, 0, 0, depth * w, 1}, number);
}

static LtStatus walk_scene(Parser *parser) {
    if (parser->entries.count == 0 || parser->entries.items[0].kind == NO_NODE) return LT_OK;
    Link root = {0};
    LT_TRY(add_root(parser->model, 0, &root.parent));
    LT_TRY(LT_MODEL_ADD(parser->model, &parser->visits, root));
    for (size_t i = 0; i < parser->visits.count; i++) {
        const LtStatus status = visit(parser, parser->visits.items[i]);
        LT_TRY(lt_model_excuse(parser->model, status, "a part of", "the scene"));
    }
    return LT_OK;
}

/* ---- Meshes ------------------------------------------------------------------------------------------------------ */

/* An object's meshes are made once, however often it is shown. */
static LtStatus show_object(LtVoxelMesher *mesher, Object *object, int node) {
    LtModelFile *model = mesher->model;
    const size_t first = model->meshes.count;
    if (object->has_meshes) {
        for (size_t i = 0; i < object->mesh_count; i++) {
            const LtModelMesh copy = model->meshes.items[object->first_mesh + i];
            LT_TRY(LT_MODEL_ADD(model, &model->meshes, copy));
        }
    } else {
        LT_TRY(lt_voxels_add_meshes(mesher, object->voxels));
        object->has_meshes = true;
        object->first_mesh = first;
        object->mesh_count = model->meshes.count - first;
    }
    for (size_t i = first; i < model->meshes.count; i++) model->meshes.items[i].node = node;
    return LT_OK;
}

/* One object lies where raylib's loader puts it, which reads no scene graph and keeps a file's last object. */
static LtStatus show_alone(Parser *parser, LtVoxelMesher *mesher) {
    const bool is_placed = parser->placements.count > 0;
    Object *object = &parser->objects.items[is_placed ? parser->placements.items[0].number : parser->objects.count - 1];
    if (parser->visits.count == 0 && parser->objects.count > 1) LT_TRY(warn_of_frames(parser->model, "last"));
    const uint64_t depth = ((uint64_t)object->size[1] + DEPTH_STEP - 1) / DEPTH_STEP * DEPTH_STEP;
    int node = 0;
    LT_TRY(add_root(parser->model, (float)depth, &node));
    return show_object(mesher, object, node);
}

/* The scene graph places an object by the voxel at its middle. */
static LtStatus show_scene(Parser *parser, LtVoxelMesher *mesher) {
    for (size_t i = 0; i < parser->placements.count; i++) {
        const Link placement = parser->placements.items[i];
        Object *object = &parser->objects.items[placement.number];
        LtModelNode node = lt_model_plain_node("");
        node.parent = placement.parent;
        for (size_t axis = 0; axis < 3; axis++) node.pose[LT_TRANSLATION + axis] = -(float)(object->size[axis] >> 1);
        LT_TRY(LT_MODEL_ADD(parser->model, &parser->model->nodes, node));
        LT_TRY(show_object(mesher, object, (int)parser->model->nodes.count - 1));
    }
    return LT_OK;
}

static LtStatus read_model(Parser *parser, LtBytes file) {
    LtModelFile *model = parser->model;
    LtVoxelMesher mesher = {.model = model, .palette = parser->palette};
    make_default_palette(parser->palette);
    LT_TRY(LT_MODEL_ADD(model, &model->materials, lt_model_plain_material("")));
    LT_TRY(read_chunks(parser, file));
    LT_TRY(walk_scene(parser));
    LT_TRY(parser->placements.count > 1 ? show_scene(parser, &mesher) : show_alone(parser, &mesher));
    return lt_model_check(model);
}

LtStatus lt_vox_parse(LtBytes file, LtModelFile *model) {
    Parser parser = {.model = model};
    const LtStatus status = read_model(&parser, file);
    const void *const arrays[] = {parser.objects.items, parser.entries.items, parser.visits.items,
                                  parser.placements.items};
    for (size_t i = 0; i < LT_COUNT(arrays); i++) lt_free(model->arena.allocator, arrays[i]);
    return status;
}
