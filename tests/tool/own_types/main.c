/* A game's own tool. A map is a script, with a word and a path on each line:
 *   map, texture, sound, data, stranger   needs an asset of that type     wide   needs a texture at least 8 wide
 *   read, layers                          reads a file                    each   reads all that match a pattern */
#include <lantern/lantern.h>
#include <lantern/tool.h>

#include <stdio.h>
#include <string.h>

static const LtType map_type;
static const LtType stranger_type = {.name = "stranger"};

typedef struct Map {
    size_t wide; /* the number of that dependency, from 1 */
} Map;

static LtStatus read_each(LtLoad *load, const char *pattern) {
    const char *const *paths = NULL;
    size_t count = 0;
    LtStatus status = lt_load_list(load, pattern, &paths, &count);
    for (size_t i = 0; i < count && status == LT_OK; i++) {
        LtBytes file;
        status = lt_load_read(load, paths[i], &file);
        if (status == LT_OK && file.size == 0) status = lt_load_fail(load, LT_BAD_DATA, "'%s' is empty", paths[i]);
    }
    return status;
}

static LtStatus obey(LtLoad *load, const char *word, const char *path) {
    const LtType *const types[] = {&map_type, &lt_texture_type, &lt_sound_type, &lt_data_type, &stranger_type};
    for (size_t i = 0; i < 5; i++) {
        if (strcmp(word, types[i]->name) != 0) continue;
        lt_load_need(load, types[i], path);
        return LT_OK;
    }
    LtBytes file;
    const LtBytes *layers = NULL;
    size_t count = 0;
    if (strcmp(word, "read") == 0) return lt_load_read(load, path, &file);
    if (strcmp(word, "layers") == 0) return lt_load_read_layers(load, path, &layers, &count);
    if (strcmp(word, "each") == 0) return read_each(load, path);
    if (strcmp(word, "wide") != 0) return lt_load_fail(load, LT_BAD_DATA, "'%s' is no word of a map", word);
    ((Map *)lt_load_value(load))->wide = lt_load_need(load, &lt_texture_type, path) + 1;
    return LT_OK;
}

static LtStatus decode(LtLoad *load) {
    LtBytes text;
    LtStatus status = lt_load_read_text(load, NULL, &text);
    char word[64], path[256];
    int length = 0;
    for (size_t at = 0;
         status == LT_OK && sscanf((const char *)text.data + at, "%63s %255s%n", word, path, &length) == 2;
         at += (size_t)length) {
        status = obey(load, word, path);
    }
    return status;
}

static LtStatus finish(LtLoad *load) {
    const Map *map = lt_load_value(load);
    const Texture2D *texture = map->wide ? lt_load_dependency(load, map->wide - 1) : NULL;
    return !texture || texture->width >= 8 ? LT_OK : lt_load_fail(load, LT_BAD_DATA, "its texture is too narrow");
}

static const LtType map_type = {
    .name = "map", .value_size = sizeof(Map), .extensions = "map", .decode = decode, .finish = finish};

int main(int argc, char **argv) {
    return lt_tool_main(argc, argv, (const LtType *const[]){&map_type}, 1);
}
