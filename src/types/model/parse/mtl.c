#include "types/model/parse/mtl.h"

#include "formats/words.h"

typedef enum Property { COLOR, OPACITY, TRANSPARENCY, VALUE, IMAGE, OTHER_IMAGE } Property;

typedef struct Statement {
    const char *keyword;
    Property property;
    LtMapKind map;
} Statement;

/* raylib keeps the shininess in the normal map's value, and has no place for the other images. */
static const Statement statements[] = {
    {"Kd", COLOR, LT_MAP_DIFFUSE},
    {"Ks", COLOR, LT_MAP_SPECULAR},
    {"Ke", COLOR, LT_MAP_EMISSION},
    {"d", OPACITY, LT_MAP_DIFFUSE},
    {"Tr", TRANSPARENCY, LT_MAP_DIFFUSE},
    {"Ns", VALUE, LT_MAP_NORMAL},
    {"map_Kd", IMAGE, LT_MAP_DIFFUSE},
    {"map_Ks", IMAGE, LT_MAP_SPECULAR},
    {"map_Ke", IMAGE, LT_MAP_EMISSION},
    {"map_bump", IMAGE, LT_MAP_NORMAL},
    {"bump", IMAGE, LT_MAP_NORMAL},
    {"norm", IMAGE, LT_MAP_NORMAL},
    {"disp", IMAGE, LT_MAP_HEIGHT},
    {"map_Pr", IMAGE, LT_MAP_ROUGHNESS},
    {"map_d", OTHER_IMAGE, LT_MAP_DIFFUSE},
    {"map_Ka", OTHER_IMAGE, LT_MAP_DIFFUSE},
    {"map_Ns", OTHER_IMAGE, LT_MAP_DIFFUSE},
    {"map_Pm", OTHER_IMAGE, LT_MAP_DIFFUSE},
    {"map_refl", OTHER_IMAGE, LT_MAP_DIFFUSE},
    {"refl", OTHER_IMAGE, LT_MAP_DIFFUSE},
    {"decal", OTHER_IMAGE, LT_MAP_DIFFUSE},
};

/* An image that raylib has no map for. It does no harm if it turns out to be the diffuse one. */
typedef struct OtherImage {
    LtBytes name;
    size_t line;
} OtherImage;

typedef struct Parser {
    LtModelFile *model;
    const char *path;
    size_t line;
    LtModelMaterial material; /* in hand, if it has a name */
    bool has_opacity;         /* from `d`, which goes before `Tr` */
    OtherImage others[LT_COUNT(statements)];
} Parser;

/* A dash and a word, then one argument, and up to two more if they are numbers. */
typedef struct Option {
    LtBytes name, argument;
    double numbers[3];
    size_t number_count;
} Option;

static bool take_option(LtCursor *line, Option *option) {
    lt_skip_spaces(line);
    if (lt_peek(line) != '-') return false;
    LtCursor ahead = *line;
    *option = (Option){.name = lt_take_word(&ahead)};
    option->argument = lt_take_word(&ahead);
    if (option->argument.size == 0) return false;
    *line = ahead;
    for (LtBytes word = option->argument;
         option->number_count < 3 && lt_word_to_number(word, &option->numbers[option->number_count]);
         word = lt_take_word(&ahead)) {
        option->number_count++;
        *line = ahead;
    }
    return true;
}

static double number_or(const Option *option, size_t position, double usual) {
    return position < option->number_count ? option->numbers[position] : usual;
}

/* Exporters often write these options with the values that they have anyway. */
static bool changes_nothing(const Option *option) {
    const LtBytes name = option->name;
    if (lt_word_is(name, "-bm")) return number_or(option, 0, 1) == 1;
    if (lt_word_is(name, "-mm")) return number_or(option, 0, 0) == 0 && number_or(option, 1, 1) == 1;
    if (lt_word_is(name, "-t") || lt_word_is(name, "-boost"))
        return number_or(option, 0, 0) == 0 && number_or(option, 1, 0) == 0;
    if (lt_word_is(name, "-blendu") || lt_word_is(name, "-blendv")) return lt_word_is(option->argument, "on");
    if (lt_word_is(name, "-imfchan")) return lt_word_is(option->argument, "l");
    return lt_word_is(name, "-cc") && lt_word_is(option->argument, "off");
}

/* Leaves the mapping in MTL's terms, where v points up. */
static LtStatus apply_option(const Parser *parser, const Option *option, LtModelMap *map) {
    static const char *const channels[] = {"r", "g", "b"};
    for (size_t i = 0; i < LT_COUNT(channels) && lt_word_is(option->name, "-imfchan"); i++) {
        if (!lt_word_is(option->argument, channels[i])) continue;
        map->channel = (int)i + 1;
        return LT_OK;
    }
    if (lt_word_is(option->name, "-s") && option->number_count > 0) {
        map->mapping.u[0] = (float)option->numbers[0];
        map->mapping.v[1] = (float)number_or(option, 1, 1);
    } else if (lt_word_is(option->name, "-o") && option->number_count > 0) {
        map->mapping.u[2] = (float)option->numbers[0];
        map->mapping.v[2] = (float)number_or(option, 1, 0);
    } else if (lt_word_is(option->name, "-clamp")) {
        map->sampler = lt_word_is(option->argument, "on") ? LT_SAMPLER_CLAMP_U | LT_SAMPLER_CLAMP_V : 0;
    } else if (!changes_nothing(option)) {
        return lt_model_warn(parser->model,
                             "'%s', line %zu: raylib has nothing like the option '%.*s %.*s', so it was left out",
                             parser->path, parser->line, LT_WORD_TEXT(option->name), LT_WORD_TEXT(option->argument));
    }
    return LT_OK;
}

/* Empty if the statement names no file. */
static LtBytes take_file_name(LtCursor *line) {
    const LtBytes name = lt_take_rest(line);
    if (lt_word_is(name, ".")) return (LtBytes){0};
    const bool is_quoted = name.size >= 2 && name.data[0] == '"' && name.data[name.size - 1] == '"';
    return is_quoted ? (LtBytes){name.data + 1, name.size - 2} : name;
}

static LtStatus read_image(Parser *parser, LtCursor *line, LtModelMap *map) {
    LtModelFile *model = parser->model;
    LtModelMap read = lt_model_plain_material("").maps[LT_MAP_DIFFUSE];
    for (Option option; take_option(line, &option);) LT_TRY(apply_option(parser, &option, &read));
    const LtBytes name = take_file_name(line);
    if (name.size == 0) return LT_OK;
    const LtModelImage image = {.path = lt_model_text(model, name), .from = parser->path};
    if (!image.path) return model->error.status;
    map->image = (int)model->images.count;
    map->channel = read.channel;
    map->sampler = read.sampler;
    map->mapping = read.mapping;
    map->mapping.v[2] = 1 - read.mapping.v[1] - read.mapping.v[2];
    return LT_MODEL_ADD(model, &model->images, image);
}

/* One number stands for all three of a colour. False if there is none. */
static bool read_numbers(Parser *parser, LtCursor *line, Property property, LtModelMap *map) {
    double number = 0;
    if (!lt_word_to_number(lt_take_word(line), &number)) return false;
    if (property == VALUE) map->value = (float)number;
    /* Exporters disagree on which way these two run, so a material that would be invisible is meant to be opaque. */
    if (property == OPACITY) map->color[3] = number > 0 ? (float)number : 1;
    if (property == TRANSPARENCY && !parser->has_opacity) map->color[3] = number < 1 ? (float)(1 - number) : 1;
    parser->has_opacity |= property == OPACITY;
    for (int i = 0; property == COLOR && i < 3; i++) {
        map->color[i] = (float)number;
        const LtBytes next = lt_take_word(line);
        if (i < 2 && next.size > 0 && !lt_word_to_number(next, &number)) return false;
    }
    return true;
}

static LtStatus read_statement(Parser *parser, size_t kind, LtCursor *line) {
    const Statement *statement = &statements[kind];
    LtModelMap *map = &parser->material.maps[statement->map];
    if (statement->property == IMAGE) return read_image(parser, line, map);
    if (statement->property == OTHER_IMAGE) {
        for (Option option; take_option(line, &option);) continue;
        parser->others[kind] = (OtherImage){take_file_name(line), parser->line};
        return LT_OK;
    }
    if (read_numbers(parser, line, statement->property, map)) return LT_OK;
    return lt_model_warn(parser->model, "'%s', line %zu: %s was left out; it must be plain numbers, such as 0.5",
                         parser->path, parser->line, statement->keyword);
}

static LtStatus end_material(Parser *parser) {
    LtModelFile *model = parser->model;
    if (!parser->material.name) return LT_OK;
    LtModelMap *diffuse = &parser->material.maps[LT_MAP_DIFFUSE];
    const char *diffuse_path = diffuse->image == LT_NONE ? "" : model->images.items[diffuse->image].path;
    for (size_t kind = 0; kind < LT_COUNT(statements); kind++) {
        const OtherImage other = parser->others[kind];
        if (other.name.size == 0 || lt_word_is(other.name, diffuse_path)) continue;
        LT_TRY(lt_model_warn(model, "'%s', line %zu: raylib's materials have no %s, so '%.*s' was left out",
                             parser->path, other.line, statements[kind].keyword, LT_WORD_TEXT(other.name)));
    }
    /* As in raylib, a texture stands in for the colour, where exporters write a grey that would darken it. */
    if (diffuse->image != LT_NONE) diffuse->color[0] = diffuse->color[1] = diffuse->color[2] = 1;
    return LT_MODEL_ADD(model, &model->materials, parser->material);
}

static LtStatus start_material(Parser *parser, LtCursor *line) {
    LT_TRY(end_material(parser));
    LtModelMaterial material = lt_model_plain_material(lt_model_text(parser->model, lt_take_rest(line)));
    if (!material.name) return parser->model->error.status;
    material.maps[LT_MAP_EMISSION].color[3] = 1;
    material.maps[LT_MAP_SPECULAR] = material.maps[LT_MAP_EMISSION];
    material.maps[LT_MAP_NORMAL] = material.maps[LT_MAP_DIFFUSE];
    *parser = (Parser){.model = parser->model, .path = parser->path, .line = parser->line, .material = material};
    return LT_OK;
}

LtStatus lt_mtl_parse(LtBytes text, const char *path, LtModelFile *model) {
    Parser parser = {.model = model, .path = path};
    for (LtCursor lines = lt_cursor(text); lt_cursor_left(&lines) > 0;) {
        LtCursor line = lt_cursor(lt_take_line(&lines));
        const LtBytes keyword = lt_take_word(&line);
        parser.line++;
        if (lt_word_is(keyword, "newmtl")) LT_TRY(start_material(&parser, &line));
        for (size_t kind = 0; kind < LT_COUNT(statements) && parser.material.name; kind++) {
            if (lt_word_is(keyword, statements[kind].keyword)) LT_TRY(read_statement(&parser, kind, &line));
        }
    }
    return end_material(&parser);
}
