#include "types/model/parse/mtl.h"

#include "formats/words.h"

typedef enum Property { COLOR, OPACITY, VALUE, IMAGE } Property;

typedef struct Statement {
    const char *keyword;
    Property property;
    LtMapKind map;
} Statement;

/* raylib keeps the shininess in the normal map's value. */
static const Statement statements[] = {
    {"Kd", COLOR, LT_MAP_DIFFUSE},       {"Ks", COLOR, LT_MAP_SPECULAR},     {"Ke", COLOR, LT_MAP_EMISSION},
    {"d", OPACITY, LT_MAP_DIFFUSE},      {"Ns", VALUE, LT_MAP_NORMAL},       {"map_Kd", IMAGE, LT_MAP_DIFFUSE},
    {"map_Ks", IMAGE, LT_MAP_SPECULAR},  {"map_Ke", IMAGE, LT_MAP_EMISSION}, {"map_bump", IMAGE, LT_MAP_NORMAL},
    {"bump", IMAGE, LT_MAP_NORMAL},      {"norm", IMAGE, LT_MAP_NORMAL},     {"disp", IMAGE, LT_MAP_HEIGHT},
    {"map_Pr", IMAGE, LT_MAP_ROUGHNESS},
};

/* An option is a dash and a word, then one argument, and up to two more if they are numbers. */
static LtBytes take_file_name(LtCursor *line) {
    for (lt_skip_spaces(line); lt_peek(line) == '-'; lt_skip_spaces(line)) {
        LtCursor ahead = *line;
        lt_take_word(&ahead);
        if (lt_take_word(&ahead).size == 0) break;
        *line = ahead;
        double number = 0;
        for (int i = 0; i < 2 && lt_word_to_number(lt_take_word(&ahead), &number); i++) *line = ahead;
    }
    const LtBytes name = lt_take_rest(line);
    const bool is_quoted = name.size >= 2 && name.data[0] == '"' && name.data[name.size - 1] == '"';
    return is_quoted ? (LtBytes){name.data + 1, name.size - 2} : name;
}

static LtStatus read_image(LtCursor *line, const char *path, LtModelFile *model, LtModelMap *map) {
    const LtBytes name = take_file_name(line);
    if (name.size == 0 || lt_word_is(name, ".")) return LT_OK;
    const LtModelImage image = {.path = lt_model_text(model, name), .from = path};
    if (!image.path) return model->error.status;
    map->image = (int)model->images.count;
    return LT_MODEL_ADD(model, &model->images, image);
}

/* One number stands for all three of a colour. False if there is none. */
static bool read_numbers(LtCursor *line, Property property, LtModelMap *map) {
    double number = 0;
    if (!lt_word_to_number(lt_take_word(line), &number)) return false;
    if (property == VALUE) map->value = (float)number;
    /* Some exporters write 0 for a material that is opaque. */
    if (property == OPACITY && number > 0) map->color[3] = (float)number;
    for (int i = 0; property == COLOR && i < 3; i++) {
        map->color[i] = (float)number;
        const LtBytes next = lt_take_word(line);
        if (i < 2 && next.size > 0 && !lt_word_to_number(next, &number)) return false;
    }
    return true;
}

static LtStatus start_material(LtCursor *line, LtModelFile *model) {
    LtModelMaterial material = lt_model_plain_material(lt_model_text(model, lt_take_rest(line)));
    if (!material.name) return model->error.status;
    material.maps[LT_MAP_SPECULAR] = (LtModelMap){.image = LT_NONE, .color = {0, 0, 0, 1}};
    material.maps[LT_MAP_EMISSION] = material.maps[LT_MAP_SPECULAR];
    material.maps[LT_MAP_NORMAL] = material.maps[LT_MAP_DIFFUSE];
    return LT_MODEL_ADD(model, &model->materials, material);
}

LtStatus lt_mtl_parse(LtBytes text, const char *path, LtModelFile *model) {
    const size_t first = model->materials.count;
    LtCursor lines = lt_cursor(text);
    for (size_t number = 1; lt_cursor_left(&lines) > 0; number++) {
        LtCursor line = lt_cursor(lt_take_line(&lines));
        const LtBytes keyword = lt_take_word(&line);
        if (lt_word_is(keyword, "newmtl")) LT_TRY(start_material(&line, model));
        for (size_t i = 0; i < LT_COUNT(statements) && model->materials.count > first; i++) {
            if (!lt_word_is(keyword, statements[i].keyword)) continue;
            LtModelMap *map = &model->materials.items[model->materials.count - 1].maps[statements[i].map];
            if (statements[i].property == IMAGE) {
                LT_TRY(read_image(&line, path, model, map));
            } else if (!read_numbers(&line, statements[i].property, map)) {
                LT_TRY(lt_model_warn(model, "'%s', line %zu: %s was left out; it must be plain numbers, such as 0.5",
                                     path, number, statements[i].keyword));
            }
        }
    }
    /* As in raylib, a texture stands in for the colour, where exporters write a grey that would darken it. */
    for (size_t i = first; i < model->materials.count; i++) {
        LtModelMap *diffuse = &model->materials.items[i].maps[LT_MAP_DIFFUSE];
        if (diffuse->image != LT_NONE) diffuse->color[0] = diffuse->color[1] = diffuse->color[2] = 1;
    }
    return LT_OK;
}
