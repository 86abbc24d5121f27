/* Wavefront OBJ. One pass reads the vertices and material libraries, and a second makes a mesh of each run of faces
 * that share an object, a group and a material. */
#include "formats/words.h"
#include "types/model/parse/mtl.h"
#include "types/model/parse/polygon.h"
#include "types/model/parse/texcoords.h"

#include <math.h>
#include <stdlib.h>

/* A face's corner names one item of each list, in this order. */
typedef enum List { POSITIONS, TEXCOORDS, NORMALS, LIST_COUNT } List;
static const char *const list_keywords[LIST_COUNT] = {"v", "vt", "vn"};

/* A position may have a colour after it. */
enum { ITEM_SIZE = 6, MOST_STEPS = 100000000 };

typedef struct Item {
    float numbers[ITEM_SIZE];
} Item;

typedef struct Corner {
    uint32_t items[LIST_COUNT]; /* counted from 1; 0 for none */
} Corner;

typedef struct MaterialName {
    LtBytes name;
    int number;
} MaterialName;

typedef struct Parser {
    LtModelFile *model;
    LtCursor text;
    int line;
    LT_ARRAY(Item) lists[LIST_COUNT];
    size_t passed[LIST_COUNT]; /* in the second pass: the items above this line */
    bool has_colors;
    bool lacks_library; /* a warning has named it, and so need not name its materials */
    LT_ARRAY(LtPolygonCorner) polygon;
    LT_ARRAY(size_t) triangles;
    LT_ARRAY(Corner) corners;  /* of the mesh in hand */
    const MaterialName *names; /* of the libraries' materials, in order */
    size_t name_count;
    int material, plain_material;
    size_t steps_left;
} Parser;

/* A line that ends in a backslash goes on in the next. */
static LtCursor take_statement(Parser *parser) {
    LtCursor start = parser->text;
    LtBytes line;
    do {
        line = lt_take_line(&parser->text);
        parser->line++;
    } while (line.size > 0 && line.data[line.size - 1] == '\\' && line.data[0] != '#');
    return lt_cursor(lt_cursor_take(&start, parser->text.position - start.position));
}

/* Empty at the end of the statement, or at a comment. */
static LtBytes take_argument(LtCursor *statement) {
    LtBytes word = lt_take_word(statement);
    while (word.size == 1 && word.data[0] == '\\') word = lt_take_word(statement);
    return word.size > 0 && word.data[0] == '#' ? (LtBytes){0} : word;
}

static List list_of(LtBytes keyword) {
    List list = 0;
    while (list < LIST_COUNT && !lt_word_is(keyword, list_keywords[list])) list++;
    return list;
}

/* What exporters print for the normal of a face without area. */
static bool is_not_a_number(LtBytes word) {
    return lt_word_is(word, "nan") || lt_word_is(word, "-nan") || lt_word_is(word, "-nan(ind)") ||
           memchr(word.data, '#', word.size);
}

static LtStatus read_item(Parser *parser, List list, LtCursor *statement) {
    LtModelFile *model = parser->model;
    Item item = {{0, 0, 0, 1, 1, 1}};
    size_t count = 0;
    for (LtBytes word; count < ITEM_SIZE && (word = take_argument(statement)).size > 0; count++) {
        double number = 0;
        if (lt_word_to_number(word, &number)) {
            item.numbers[count] = (float)number;
        } else if (list == POSITIONS && count < 3 && !is_not_a_number(word)) {
            return lt_fail_at(&model->error, parser->line, 1,
                              "'%.*s' is not a number such as -0.5; export the model again", LT_WORD_TEXT(word));
        } else if (list == POSITIONS || !is_not_a_number(word)) {
            LT_TRY(lt_model_warn(model,
                                 "line %d: '%.*s' is not a number such as -0.5, so it was left out; export the "
                                 "model again",
                                 parser->line, LT_WORD_TEXT(word)));
        }
    }
    if (count < (list == TEXCOORDS ? 1U : 3U)) {
        LT_TRY(lt_model_warn(model, "line %d has too few numbers, so the rest are 0; copy or export the model again",
                             parser->line));
    }
    if (count < ITEM_SIZE) item.numbers[3] = item.numbers[4] = 1;
    parser->has_colors |= list == POSITIONS && count == ITEM_SIZE;
    return LT_MODEL_ADD(model, &parser->lists[list], item);
}

static LtStatus read_library(Parser *parser, LtBytes name, const char **path) {
    LtModelFile *model = parser->model;
    const char *written = lt_model_text(model, name);
    if (!written) return model->error.status;
    LtBytes text;
    const LtStatus status = model->read_side_file(model->context, written, true, &text, path, &model->error);
    parser->lacks_library |= status == LT_BAD_DATA;
    if (status != LT_OK) return lt_model_excuse(model, status, "the material library", lt_model_label(written, 0).text);
    LT_TRY(lt_model_spend(model, text.size + LT_KIB, 4));
    return lt_mtl_parse(text, *path, model);
}

/* The statement is one file name with spaces in it, or several without. */
static LtStatus read_libraries(Parser *parser, LtCursor *statement) {
    LtModelFile *model = parser->model;
    const LtBytes whole = lt_take_rest(statement);
    const char *missing = NULL;
    LtStatus status = whole.size > 0 ? read_library(parser, whole, &missing) : LT_OK;
    if (status != LT_NOT_FOUND) return status;
    bool found_one = false;
    for (LtCursor names = lt_cursor(whole); lt_cursor_left(&names) > 0;) {
        const char *path = NULL;
        status = read_library(parser, lt_take_word(&names), &path);
        if (status != LT_OK && status != LT_NOT_FOUND) return status;
        found_one |= status == LT_OK;
    }
    if (found_one) return LT_OK;
    parser->lacks_library = true;
    return lt_model_warn(
        model, "its materials, '%s', were not found, so it is plain white; keep that file with the OBJ", missing);
}

static LtStatus read_first_pass(Parser *parser) {
    while (lt_cursor_left(&parser->text) > 0) {
        LtCursor statement = take_statement(parser);
        const LtBytes keyword = lt_take_word(&statement);
        const List list = list_of(keyword);
        if (list < LIST_COUNT) LT_TRY(read_item(parser, list, &statement));
        if (lt_word_is(keyword, "mtllib")) LT_TRY(read_libraries(parser, &statement));
    }
    if (parser->lists[POSITIONS].count > 0) return LT_OK;
    return lt_fail(&parser->model->error, LT_BAD_DATA,
                   "this is text with no vertices, not an OBJ or glTF model; export it as glTF or GLB");
}

/* An item that the file does not have becomes none. */
static LtStatus read_corner(const Parser *parser, LtBytes word, LtPolygonCorner *corner) {
    LtCursor parts = lt_cursor(word);
    for (List list = 0; list < LIST_COUNT; list++) {
        const LtBytes part = lt_take_until(&parts, "/");
        lt_cursor_accept(&parts, "/", 1);
        /* Some exporters write indices for a list that they have left out. */
        if (list != POSITIONS && (part.size == 0 || parser->lists[list].count == 0)) continue;
        double index = 0;
        const bool is_whole = lt_word_to_number(part, &index) && floor(index) == index;
        if (index < 0) index += (double)parser->passed[list] + 1;
        if (is_whole && index >= 1 && index <= (double)parser->lists[list].count) {
            corner->label[list] = (uint32_t)index;
            continue;
        }
        LT_TRY(lt_model_warn(parser->model,
                             "line %d: the corner '%.*s' names a '%s' that the file does not have, so %s was left out; "
                             "copy or export the model again",
                             parser->line, LT_WORD_TEXT(word), list_keywords[list],
                             list == POSITIONS ? "the face" : "that"));
    }
    const uint32_t vertex = corner->label[POSITIONS];
    corner->position = vertex > 0 ? parser->lists[POSITIONS].items[vertex - 1].numbers : NULL;
    return LT_OK;
}

static LtStatus read_face(Parser *parser, LtCursor *statement) {
    LtModelFile *model = parser->model;
    parser->polygon.count = 0;
    for (LtBytes word; (word = take_argument(statement)).size > 0;) {
        LtPolygonCorner corner = {0};
        LT_TRY(read_corner(parser, word, &corner));
        if (!corner.position) return LT_OK;
        if (parser->polygon.count == parser->polygon.capacity) {
            LT_TRY(lt_model_spend(model, parser->polygon.count, 2 * sizeof corner));
        }
        if (!LT_PUSH(model->arena.allocator, &parser->polygon, corner)) return lt_fail_memory(&model->error);
    }
    if (parser->polygon.count < 3) {
        return lt_model_warn(model, "line %d: the face has fewer than three corners, so it was left out", parser->line);
    }

    const size_t count = (parser->polygon.count - 2) * 3;
    LT_TRY(lt_model_spend(model, count, sizeof(Corner)));
    if (!LT_RESERVE(model->arena.allocator, &parser->triangles, count) ||
        !LT_RESERVE(model->arena.allocator, &parser->corners, parser->corners.count + count)) {
        return lt_fail_memory(&model->error);
    }
    lt_polygon_triangulate(parser->polygon.items, parser->polygon.count, &parser->steps_left, parser->triangles.items);
    for (size_t i = 0; i < count; i++) {
        const LtPolygonCorner *corner = &parser->polygon.items[parser->triangles.items[i]];
        memcpy(&parser->corners.items[parser->corners.count++], corner->label, sizeof corner->label);
    }
    if (parser->steps_left > 0) return LT_OK;
    return lt_model_warn(model, "its concave faces have too many corners to cut exactly; export it triangulated");
}

static const float *item_of(const Parser *parser, Corner corner, List list) {
    static const Item none = {{0}};
    return corner.items[list] > 0 ? parser->lists[list].items[corner.items[list] - 1].numbers : none.numbers;
}

static LtStatus choose_plain_material(Parser *parser) {
    LtModelFile *model = parser->model;
    if (parser->plain_material == LT_NONE) {
        parser->plain_material = (int)model->materials.count;
        LT_TRY(LT_MODEL_ADD(model, &model->materials, lt_model_plain_material("")));
    }
    parser->material = parser->plain_material;
    return LT_OK;
}

static LtStatus end_mesh(Parser *parser) {
    LtModelFile *model = parser->model;
    const size_t count = parser->corners.count;
    if (count == 0) return LT_OK;
    if (parser->material == LT_NONE) LT_TRY(choose_plain_material(parser));
    float *positions = lt_model_allocate(model, count, (parser->has_colors ? 12 : 8) * sizeof(float));
    if (!positions) return model->error.status;
    float *normals = positions + count * 3;
    float *texcoords = normals + count * 3;
    float *colors = parser->has_colors ? texcoords + count * 2 : NULL;
    for (size_t i = 0; i < count; i++) {
        const Corner corner = parser->corners.items[i];
        memcpy(positions + i * 3, item_of(parser, corner, POSITIONS), 3 * sizeof(float));
        memcpy(normals + i * 3, item_of(parser, corner, NORMALS), 3 * sizeof(float));
        texcoords[i * 2] = item_of(parser, corner, TEXCOORDS)[0];
        texcoords[i * 2 + 1] = 1 - item_of(parser, corner, TEXCOORDS)[1];
        if (!colors) continue;
        memcpy(colors + i * 4, item_of(parser, corner, POSITIONS) + 3, 3 * sizeof(float));
        colors[i * 4 + 3] = 1;
    }
    parser->corners.count = 0;
    LtModelMesh mesh = {
        .attributes = {[LT_POSITIONS] = positions, [LT_NORMALS] = normals, [LT_COLORS] = colors},
        .vertex_count = count,
        .triangle_count = count / 3,
        .material = parser->material,
        .node = LT_NONE,
        .skin = LT_NONE,
    };
    LT_TRY(lt_model_map_texcoords(model, (const float *const[LT_MOST_UV_SETS]){texcoords}, &mesh));
    return LT_MODEL_ADD(model, &model->meshes, mesh);
}

static int compare_names(const void *left, const void *right) {
    const LtBytes a = ((const MaterialName *)left)->name, b = ((const MaterialName *)right)->name;
    if (a.size != b.size) return a.size < b.size ? -1 : 1;
    return a.size > 0 ? memcmp(a.data, b.data, a.size) : 0;
}

/* Of several materials with one name, the first counts. */
static LtStatus sort_material_names(Parser *parser) {
    LtModelFile *model = parser->model;
    MaterialName *names = lt_model_allocate(model, model->materials.count, sizeof *names);
    if (!names) return model->error.status;
    for (size_t i = 0; i < model->materials.count; i++) {
        const char *name = model->materials.items[i].name;
        names[i] = (MaterialName){{(const unsigned char *)name, strlen(name)}, (int)i};
    }
    qsort(names, model->materials.count, sizeof *names, compare_names);
    size_t count = 0;
    for (size_t i = 0; i < model->materials.count; i++) {
        if (count == 0 || compare_names(&names[count - 1], &names[i]) != 0) names[count++] = names[i];
        names[count - 1].number = LT_MIN(names[count - 1].number, names[i].number);
    }
    parser->names = names;
    parser->name_count = count;
    return LT_OK;
}

static LtStatus use_material(Parser *parser, LtBytes name) {
    LtModelFile *model = parser->model;
    const MaterialName wanted = {.name = name};
    const MaterialName *match = bsearch(&wanted, parser->names, parser->name_count, sizeof wanted, compare_names);
    const int found = match ? match->number : LT_NONE;
    if (found != parser->material) LT_TRY(end_mesh(parser));
    parser->material = found;
    /* Blender writes these for a face that has none. */
    if (found != LT_NONE || parser->lacks_library || name.size == 0 || lt_word_is(name, "(null)") ||
        lt_word_is(name, "None"))
        return LT_OK;
    return lt_model_warn(model,
                         "no MTL file defines the material '%.*s', so it is plain white; export both files again",
                         LT_WORD_TEXT(name));
}

static LtStatus warn_of_other_shapes(const Parser *parser, LtBytes keyword) {
    if (!lt_word_is(keyword, "l") && !lt_word_is(keyword, "p") && !lt_word_is(keyword, "curv") &&
        !lt_word_is(keyword, "surf"))
        return LT_OK;
    return lt_model_warn(
        parser->model, "line %d: raylib draws only triangles, so points, lines and curves were left out", parser->line);
}

static LtStatus read_second_pass(Parser *parser) {
    LT_TRY(sort_material_names(parser));
    lt_cursor_seek(&parser->text, 0);
    parser->line = 0;
    while (lt_cursor_left(&parser->text) > 0) {
        LtCursor statement = take_statement(parser);
        const LtBytes keyword = lt_take_word(&statement);
        const List list = list_of(keyword);
        if (list < LIST_COUNT) {
            parser->passed[list]++;
        } else if (lt_word_is(keyword, "f")) {
            LT_TRY(read_face(parser, &statement));
        } else if (lt_word_is(keyword, "o") || lt_word_is(keyword, "g")) {
            LT_TRY(end_mesh(parser));
        } else if (lt_word_is(keyword, "usemtl")) {
            LT_TRY(use_material(parser, lt_take_rest(&statement)));
        } else {
            LT_TRY(warn_of_other_shapes(parser, keyword));
        }
    }
    return end_mesh(parser);
}

LtStatus lt_obj_parse(LtBytes text, LtModelFile *model) {
    Parser parser = {.model = model,
                     .text = lt_cursor(text),
                     .material = LT_NONE,
                     .plain_material = LT_NONE,
                     .steps_left = MOST_STEPS};
    LtStatus status = read_first_pass(&parser);
    if (status == LT_OK) status = read_second_pass(&parser);
    for (List list = 0; list < LIST_COUNT; list++) lt_free(model->arena.allocator, parser.lists[list].items);
    lt_free(model->arena.allocator, parser.polygon.items);
    lt_free(model->arena.allocator, parser.triangles.items);
    lt_free(model->arena.allocator, parser.corners.items);
    return status == LT_OK ? lt_model_check(model) : status;
}
