/* Inter-Quake Model, version 2. */
#include "base/cursor.h"
#include "types/model/parse/model_file.h"

/* The header's fields, each of 32 bits, after the signature. */
typedef enum Field {
    VERSION,
    FILE_SIZE,
    FLAGS,
    TEXT_SIZE,
    TEXT_AT,
    MESH_COUNT,
    MESHES_AT,
    ARRAY_COUNT,
    VERTEX_COUNT,
    ARRAYS_AT,
    TRIANGLE_COUNT,
    TRIANGLES_AT,
    ADJACENCY_AT,
    JOINT_COUNT,
    JOINTS_AT,
    POSE_COUNT,
    POSES_AT,
    ACTION_COUNT,
    ACTIONS_AT,
    FRAME_COUNT,
    FRAME_CHANNELS,
    FRAMES_AT,
    FIELD_COUNT
} Field;

enum {
    SIGNATURE_SIZE = 16,
    ARRAY_SIZE = 20,
    MESH_SIZE = 24,
    TRIANGLE_SIZE = 12,
    JOINT_SIZE = 48,
    POSE_SIZE = 88,
    ACTION_SIZE = 20
};

typedef struct Parser {
    LtModelFile *model;
    LtBytes file;
    uint32_t header[FIELD_COUNT];
    const char *text;
    const float *attributes[LT_ATTRIBUTE_COUNT];
} Parser;

static LtStatus open_section(const Parser *parser, uint64_t offset, uint64_t count, size_t size, LtCursor *section) {
    LtCursor whole = lt_cursor(parser->file);
    lt_cursor_seek(&whole, offset);
    *section = lt_cursor(lt_cursor_take(&whole, LT_MIN(count, UINT32_MAX) * size));
    if (!whole.overrun || count == 0) return LT_OK;
    return lt_model_damaged(parser->model, "a section runs past the end of the file");
}

static float take_float(LtCursor *cursor) {
    const LtBytes bytes = lt_cursor_take(cursor, 4);
    return bytes.size ? (float)lt_number_read(bytes.data, LT_FLOAT32, false) : 0;
}

static const char *take_name(const Parser *parser, LtCursor *cursor) {
    const uint32_t offset = lt_cursor_le32(cursor);
    return offset < parser->header[TEXT_SIZE] ? parser->text + offset : "";
}

static int take_parent(LtCursor *cursor) {
    const int32_t parent = (int32_t)lt_cursor_le32(cursor);
    return parent < 0 ? LT_NONE : parent;
}

static LtStatus read_array(Parser *parser, LtCursor *record) {
    static const LtAttribute attributes[] = {LT_POSITIONS, LT_TEXCOORDS, LT_NORMALS, LT_TANGENTS,
                                             LT_JOINTS,    LT_WEIGHTS,   LT_COLORS};
    static const int types[] = {LT_INT8,   LT_UINT8, LT_INT16,   LT_UINT16, LT_UINT32,
                                LT_UINT32, LT_NONE,  LT_FLOAT32, LT_FLOAT64};
    const uint32_t use = lt_cursor_le32(record);
    lt_cursor_skip(record, 4);
    const uint32_t format = lt_cursor_le32(record);
    const uint32_t width = lt_cursor_le32(record);
    const uint32_t offset = lt_cursor_le32(record);
    if (use >= LT_COUNT(attributes)) return LT_OK;
    if (format >= LT_COUNT(types) || types[format] == LT_NONE || width == 0 || width > 4) {
        return lt_fail(
            &parser->model->error, LT_UNSUPPORTED,
            "a vertex array holds half floats, or is of an unknown kind; export the model with plain floats");
    }

    const LtAttribute attribute = attributes[use];
    const LtNumberType type = (LtNumberType)types[format];
    const size_t size = lt_attribute_sizes[attribute];
    const size_t count = parser->header[VERTEX_COUNT];
    LtCursor numbers;
    LT_TRY(open_section(parser, offset, count, width * lt_number_size(type), &numbers));
    float *out = lt_model_allocate(parser->model, count, size * sizeof *out);
    if (!out) return parser->model->error.status;
    parser->attributes[attribute] = out;
    for (size_t i = 0; i < count; i++, out += size) {
        if (attribute == LT_COLORS) out[3] = 1;
        for (size_t k = 0; k < width; k++) {
            const LtBytes number = lt_cursor_take(&numbers, lt_number_size(type));
            if (k < size) out[k] = (float)lt_number_read(number.data, type, attribute != LT_JOINTS);
        }
    }
    return LT_OK;
}

/* IQM winds its triangles clockwise. */
static LtStatus read_triangles(const Parser *parser, uint32_t first, uint32_t first_vertex, LtModelMesh *mesh) {
    LtCursor triangles;
    LT_TRY(open_section(parser, parser->header[TRIANGLES_AT] + (uint64_t)first * TRIANGLE_SIZE, mesh->triangle_count,
                        TRIANGLE_SIZE, &triangles));
    uint32_t *corners = lt_model_allocate(parser->model, mesh->triangle_count, TRIANGLE_SIZE);
    if (!corners) return parser->model->error.status;
    for (size_t i = 0; i < mesh->triangle_count * 3; i++) {
        corners[i - i % 3 + 2 - i % 3] = lt_cursor_le32(&triangles) - first_vertex;
    }
    mesh->corners.wide = corners;
    return LT_OK;
}

/* Each mesh has a material of its own, whose name may be that of its texture. */
static LtStatus read_mesh(Parser *parser, LtCursor *record) {
    LtModelFile *model = parser->model;
    take_name(parser, record);
    LtModelMaterial material = lt_model_plain_material(take_name(parser, record));
    LtModelMesh mesh = {
        .material = (int)model->materials.count, .node = LT_NONE, .skin = model->skins.count ? 0 : LT_NONE};
    const uint32_t first_vertex = lt_cursor_le32(record);
    mesh.vertex_count = lt_cursor_le32(record);
    const uint32_t first_triangle = lt_cursor_le32(record);
    mesh.triangle_count = lt_cursor_le32(record);
    if (!parser->attributes[LT_POSITIONS] ||
        (uint64_t)first_vertex + mesh.vertex_count > parser->header[VERTEX_COUNT]) {
        return lt_model_damaged(model, "a mesh's vertices are not there");
    }
    for (LtAttribute attribute = 0; attribute < LT_ATTRIBUTE_COUNT; attribute++) {
        const float *all = parser->attributes[attribute];
        mesh.attributes[attribute] = all ? all + first_vertex * lt_attribute_sizes[attribute] : NULL;
    }
    LT_TRY(read_triangles(parser, first_triangle, first_vertex, &mesh));
    if (material.name[0]) {
        material.maps[LT_MAP_DIFFUSE].image = (int)model->images.count;
        LT_TRY(LT_MODEL_ADD(model, &model->images, (LtModelImage){.path = material.name, .is_guess = true}));
    }
    LT_TRY(LT_MODEL_ADD(model, &model->materials, material));
    return mesh.triangle_count > 0 ? LT_MODEL_ADD(model, &model->meshes, mesh) : LT_OK;
}

static LtStatus read_joint(Parser *parser, LtCursor *record) {
    LtModelNode node = lt_model_plain_node(take_name(parser, record));
    node.parent = take_parent(record);
    for (size_t i = 0; i < LT_POSE_SIZE; i++) node.pose[i] = take_float(record);
    return LT_MODEL_ADD(parser->model, &parser->model->nodes, node);
}

/* A file of animations alone may have no joints, and then its poses give the skeleton. */
static LtStatus read_pose_as_joint(Parser *parser, LtCursor *record) {
    LtModelNode node = lt_model_plain_node("");
    node.parent = take_parent(record);
    return LT_MODEL_ADD(parser->model, &parser->model->nodes, node);
}

/* Each of a pose's ten numbers is an offset, plus a scaled 16 bits from the frame if its bit in the mask is set. */
static void read_frame(LtCursor poses, LtCursor *frames, float *values) {
    while (lt_cursor_left(&poses) > 0) {
        lt_cursor_skip(&poses, 4);
        const uint32_t mask = lt_cursor_le32(&poses);
        for (size_t i = 0; i < LT_POSE_SIZE; i++) values[i] = take_float(&poses);
        for (size_t i = 0; i < LT_POSE_SIZE; i++, values++) {
            const float scale = take_float(&poses);
            if (mask >> i & 1) *values += scale * (float)lt_cursor_le16(frames);
        }
    }
}

static LtStatus read_action(Parser *parser, LtCursor *record) {
    static const LtPosePart parts[] = {LT_TRANSLATION, LT_ROTATION, LT_SCALE};
    LtModelFile *model = parser->model;
    const uint32_t *header = parser->header;
    LtModelAction action = {.name = take_name(parser, record), .frame_time = 1};
    const uint32_t first = lt_cursor_le32(record);
    action.frame_count = lt_cursor_le32(record);
    if (action.frame_count == 0) return LT_OK;
    if (header[POSE_COUNT] != model->nodes.count || (uint64_t)first + action.frame_count > header[FRAME_COUNT]) {
        return lt_model_damaged(model, "the animation '%s' does not fit its skeleton or frames", action.name);
    }
    LtCursor poses;
    LtCursor frames;
    LT_TRY(open_section(parser, header[POSES_AT], header[POSE_COUNT], POSE_SIZE, &poses));
    LT_TRY(open_section(parser, header[FRAMES_AT], (uint64_t)header[FRAME_COUNT] * header[FRAME_CHANNELS], 2, &frames));
    lt_cursor_skip(&frames, (uint64_t)first * header[FRAME_CHANNELS] * 2);

    const size_t stride = model->nodes.count * LT_POSE_SIZE;
    action.channel_count = model->nodes.count * 3;
    LtModelChannel *channels = lt_model_allocate(model, action.channel_count, sizeof *channels);
    float *times = channels ? lt_model_allocate(model, action.frame_count, (1 + stride) * sizeof *times) : NULL;
    if (!times) return model->error.status;
    float *values = times + action.frame_count;
    for (size_t i = 0; i < action.frame_count; i++) {
        times[i] = (float)i;
        read_frame(poses, &frames, values + i * stride);
    }
    if (frames.overrun) return lt_model_damaged(model, "the animation '%s' runs past its frames", action.name);
    for (size_t i = 0; i < action.channel_count; i++) {
        const float *first_value = values + i / 3 * LT_POSE_SIZE + parts[i % 3];
        channels[i] =
            (LtModelChannel){(int)(i / 3), parts[i % 3], LT_STEP, action.frame_count, times, first_value, stride};
    }
    action.channels = channels;
    return LT_MODEL_ADD(model, &model->actions, action);
}

static LtStatus read_records(Parser *parser, Field at, Field count, size_t size,
                             LtStatus (*read)(Parser *, LtCursor *)) {
    LtCursor records;
    LT_TRY(open_section(parser, parser->header[at], parser->header[count], size, &records));
    while (lt_cursor_left(&records) > 0) {
        LtCursor record = lt_cursor(lt_cursor_take(&records, size));
        LT_TRY(read(parser, &record));
    }
    return LT_OK;
}

LtStatus lt_iqm_parse(LtBytes file, LtModelFile *model) {
    Parser parser = {.model = model, .file = file};
    LtCursor cursor = lt_cursor(file);
    lt_cursor_skip(&cursor, SIGNATURE_SIZE);
    for (Field field = 0; field < FIELD_COUNT; field++) parser.header[field] = lt_cursor_le32(&cursor);
    if (cursor.overrun || parser.header[FILE_SIZE] > file.size) {
        return lt_model_damaged(model, "the file ends after %zu bytes", file.size);
    }
    if (parser.header[VERSION] != 2) {
        return lt_fail(&model->error, LT_UNSUPPORTED, "this is IQM version %u; export it as version 2",
                       (unsigned)parser.header[VERSION]);
    }
    LT_TRY(open_section(&parser, parser.header[TEXT_AT], parser.header[TEXT_SIZE], 1, &cursor));
    parser.text = lt_model_text(model, cursor.bytes);
    if (!parser.text) return model->error.status;

    LT_TRY(read_records(&parser, JOINTS_AT, JOINT_COUNT, JOINT_SIZE, read_joint));
    if (model->nodes.count == 0) LT_TRY(read_records(&parser, POSES_AT, POSE_COUNT, POSE_SIZE, read_pose_as_joint));
    if (model->nodes.count > 0) LT_TRY(lt_model_add_skin_of_all_nodes(model));
    LT_TRY(read_records(&parser, ARRAYS_AT, ARRAY_COUNT, ARRAY_SIZE, read_array));
    LT_TRY(read_records(&parser, MESHES_AT, MESH_COUNT, MESH_SIZE, read_mesh));
    LT_TRY(read_records(&parser, ACTIONS_AT, ACTION_COUNT, ACTION_SIZE, read_action));
    return lt_model_check(model);
}
