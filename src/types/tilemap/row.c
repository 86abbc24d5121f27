#include "base/text.h"
#include "base/unicode.h"
#include "types/linked.h"
#include "types/tilemap/parse/levels.h"
#include "vfs/vfs.h"

#include <string.h>

/* A JSON file that is only looked at. If it cannot be read or parsed, its root is absent. */
typedef struct Glance {
    LtBuffer file, converted;
    LtBytes text;
    LtArena arena;
    LtJsonDocument json;
    LtError error;
} Glance;

static bool read_json_text(LtVfs *vfs, const char *path, Glance *glance) {
    *glance = (Glance){0};
    glance->file.allocator = glance->converted.allocator = glance->arena.allocator = vfs->allocator;
    return lt_vfs_read_whole(vfs, path, &glance->file, &glance->error) == LT_OK &&
           lt_utf8_from_file(lt_buffer_bytes(&glance->file), &glance->converted, &glance->text, &glance->error) ==
               LT_OK &&
           glance->text.size > 0;
}

static bool parse(const LtVfs *vfs, Glance *glance) {
    return lt_json_read(glance->text, vfs->limits.map_cells, &glance->arena, &glance->json, &glance->error) == LT_OK;
}

static void end_glance(Glance *glance) {
    lt_json_document_free(&glance->json);
    lt_arena_free(&glance->arena);
    lt_buffer_free(&glance->converted);
    lt_buffer_free(&glance->file);
}

static bool is_tiled_map(LtNode root) {
    return lt_node_get(root, "layers").kind == LT_NODE_ARRAY && lt_node_get(root, "tilesets").kind == LT_NODE_ARRAY &&
           lt_node_get(root, "orientation").kind == LT_NODE_STRING;
}

static bool has_words_of_map(const char *text) {
    if (strstr(text, "\"jsonVersion\"")) return true;
    if (!strstr(text, "\"layers\"")) return false;
    return strstr(text, "\"tilelayer\"") || (strstr(text, "\"orientation\"") && strstr(text, "\"tilesets\""));
}

/* The words decide for a file that is not valid JSON, so that a damaged map is still reported as one. */
static bool looks_like_map(LtVfs *vfs, const char *path, const char *extension) {
    if (!lt_text_equal_caseless(extension, "json")) return true;
    Glance glance;
    const bool is_map =
        read_json_text(vfs, path, &glance) && has_words_of_map((const char *)glance.text.data) &&
        (!parse(vfs, &glance) || is_tiled_map(glance.json.root) || lt_is_ldtk_project(glance.json.root));
    end_glance(&glance);
    return is_map;
}

static bool list_levels(LtVfs *vfs, const char *path, LtPartVisitor *visit, void *context) {
    if (lt_word_index_caseless("tmx tmj", lt_path_extension(path)) >= 0) return true;
    Glance glance;
    const bool is_project = read_json_text(vfs, path, &glance) &&
                            strstr((const char *)glance.text.data, "\"jsonVersion\"") && parse(vfs, &glance);
    bool fine = glance.error.status != LT_OUT_OF_MEMORY;
    for (LtLevels each = lt_levels(glance.json.root); is_project && fine && lt_levels_next(&each);) {
        LtLevelName name;
        if (lt_level_name(&each, &name)) fine = visit(name.options, name.label, context);
    }
    end_glance(&glance);
    return fine;
}

static bool is_identifier(const char *text) {
    return *text != '\0';
}

static const LtOptionRow options[] = {
    {.key = "level", .kind = LT_OPTION_OTHER, .accepts = is_identifier, .wanted = "the name of an LDtk level"},
    {.key = "world", .kind = LT_OPTION_OTHER, .accepts = is_identifier, .wanted = "the name of an LDtk world"},
    {0},
};

const LtTypeRow lt_tilemap_row = {
    .name = "tilemap",
    .phrase = "a tilemap",
    .id_prefix = "TILEMAP",
    .folder = "tilemaps",
    .header = "tilemap.h",
    .options = options,
    .extensions = "tmx tmj ldtk json",
    .probe = looks_like_map,
    .list_parts = list_levels,
};
