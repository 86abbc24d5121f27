#include "gen/emit.h"

#include "base/text.h"
#include "gen/spelling.h"
#include "types/list.h"

#include <inttypes.h>
#include <string.h>

#define BANNER GENERATED_MARK " Edits will be lost. */\n"

enum { LONGEST_HEADER_STEM = 72 };

typedef struct Header {
    const char *stem; /* "assets_ui" */
    Numbers ids;
} Header;

typedef struct Emitter {
    const Ids *ids;
    EmitOptions options;
    Output *output;
    LT_ARRAY(Header) headers; /* the first is assets.h */
    Map stems;
} Emitter;

static LtBuffer *begin_file(const Emitter *emitter, const char *stem, const char *extension) {
    Output *output = emitter->output;
    if (!LT_PUSH(output->allocator, &output->files, (OutputFile){.text.allocator = output->allocator})) return NULL;
    OutputFile *file = &output->files.items[output->files.count - 1];
    snprintf(file->name, sizeof file->name, "%s.%s", stem, extension);
    lt_buffer_append_string(&file->text, BANNER);
    return &file->text;
}

static Header *header_named(Emitter *emitter, const char *stem) {
    const MapEntry *entry = lt_map_add(&emitter->stems, stem, emitter->headers.count);
    if (!entry) return NULL;
    if (entry->count == 1 && !LT_PUSH(emitter->ids->allocator, &emitter->headers, (Header){.stem = entry->key}))
        return NULL;
    return &emitter->headers.items[entry->first];
}

void lt_spell_header_stem(LtBuffer *stem, const Id *id) {
    const char *path = id->item ? id->item->path : "";
    const char *slash = strchr(path, '/');
    lt_buffer_truncate(stem, 0);
    lt_buffer_append_string(stem, "assets");
    if (slash) lt_spell_path_small(stem, path, (size_t)(slash - path));
    lt_buffer_truncate(stem, LONGEST_HEADER_STEM);
}

/* Folders whose names are spelled alike share a header. */
static bool sort_into_headers(Emitter *emitter) {
    const Ids *ids = emitter->ids;
    LtBuffer stem = {.allocator = ids->allocator};
    bool fine = header_named(emitter, "assets") != NULL;
    for (size_t i = 0; fine && i < ids->count; i++) {
        lt_spell_header_stem(&stem, &ids->items[i]);
        Header *header = stem.failed ? NULL : header_named(emitter, lt_buffer_string(&stem));
        fine = header && LT_PUSH(ids->allocator, &header->ids, i);
    }
    lt_buffer_free(&stem);
    return fine;
}

static void emit_declarator(LtBuffer *out, const Id *id) {
    lt_buffer_append_string(out, "const Lt");
    lt_spell_noun(out, id->type);
    lt_buffer_printf(out, "%s %s[1]", id->group ? "" : "Asset", id->symbol);
}

static void emit_guard(LtBuffer *out, const char *start, const char *word) {
    lt_buffer_printf(out, "#ifndef %s", start);
    lt_spell_path(out, word, strlen(word));
    lt_buffer_printf(out, "\n#define %s", start);
    lt_spell_path(out, word, strlen(word));
    lt_buffer_append_string(out, "\n");
}

/* Declares a type's id, unless <lantern/id.h> does. Several headers may need a game's own type, so each is guarded. */
static void emit_id_type(LtBuffer *out, const char *type, bool with_raylib, Map *declared) {
    const LtTypeRow *built_in = lt_type_row_named(&lt_built_in_rows, type);
    if (built_in && !built_in->header) return;
    const MapEntry *entry = lt_map_add(declared, type, 0);
    if (!entry) out->failed = true;
    if (!entry || entry->count > 1) return;
    if (built_in && with_raylib) {
        lt_buffer_printf(out, "\n#include <lantern/%s>\n", built_in->header);
        return;
    }
    lt_buffer_append_string(out, "\n");
    emit_guard(out, "LT_DECLARED", type);
    lt_buffer_append_string(out, "LT_DECLARE_ID(");
    lt_spell_noun(out, type);
    lt_buffer_append_string(out, ");\n#endif\n");
}

/* Any header may have a macro with an id's name, and the compiler would then say only "expected identifier". This is
 * not an #error, because a macro that takes arguments does no harm. */
static void emit_macro_checks(LtBuffer *out, const Emitter *emitter, const Header *header) {
    enum { IDS_PER_CHECK = 32 }; /* compilers limit the length of a directive */
    for (size_t i = 0; i < header->ids.count; i++) {
        const Id *id = &emitter->ids->items[header->ids.items[i]];
        lt_buffer_printf(out, "%s defined(%s)", i % IDS_PER_CHECK == 0 ? "\n#if" : " ||", id->symbol);
        if (emitter->options.namespaces && id->alias) {
            lt_buffer_printf(out, " || (defined(__cplusplus) && defined(%s))", strrchr(id->alias, ':') + 1);
        }
        if (i + 1 < header->ids.count && (i + 1) % IDS_PER_CHECK != 0) continue;
        lt_buffer_append_string(out,
                                "\n#pragma message(\"lantern: an id in this file is also a macro, as from windows.h; "
                                "give its asset another id in " LT_CONFIG_FILE "\")\n#endif\n");
    }
}

static void emit_declarations(LtBuffer *out, const Emitter *emitter, const Header *header, bool with_catalog) {
    const Ids *ids = emitter->ids;
    Map declared = lt_map_make(ids->allocator);
    for (size_t i = 0; i < header->ids.count; i++) {
        const Id *id = &ids->items[header->ids.items[i]];
        if (id->item) emit_id_type(out, id->type, !emitter->options.core, &declared);
    }
    lt_map_free(&declared);

    lt_buffer_append_string(out, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    if (with_catalog) lt_buffer_append_string(out, "extern const LtCatalog assets_catalog;\n");
    for (size_t i = 0; i < header->ids.count; i++) {
        const Id *id = &ids->items[header->ids.items[i]];
        lt_buffer_append_string(out, "extern ");
        emit_declarator(out, id);
        lt_buffer_append_string(out, "; /* ");
        lt_spell_string(out, id->name);
        lt_buffer_append_string(out, " */\n");
    }
    lt_buffer_append_string(out, "\n#ifdef __cplusplus\n}\n#endif\n");
}

static void emit_aliases(LtBuffer *out, const Ids *ids, const Header *header) {
    const char *open = NULL;
    size_t open_length = 0;
    for (size_t i = 0; i < header->ids.count; i++) {
        const Id *id = &ids->items[header->ids.items[i]];
        if (!id->alias) continue;
        const char *constant = strrchr(id->alias, ':') + 1;
        const size_t length = (size_t)(constant - id->alias) - strlen("::");
        if (!open || length != open_length || memcmp(open, id->alias, length) != 0) {
            lt_buffer_printf(out, "%snamespace %.*s {\n", open ? "}\n" : "\n#ifdef __cplusplus\n", (int)length,
                             id->alias);
            open = id->alias;
            open_length = length;
        }
        lt_buffer_append_string(out, "inline constexpr ::Lt");
        lt_spell_noun(out, id->type);
        lt_buffer_printf(out, "Id %s = ::%s;\n", constant, id->symbol);
    }
    if (open) lt_buffer_append_string(out, "}\n#endif\n");
}

static bool emit_header(const Emitter *emitter, const Header *header) {
    LtBuffer *out = begin_file(emitter, header->stem, "h");
    if (!out) return false;
    emit_guard(out, "LT_GENERATED", header->stem);
    lt_buffer_printf(out, "\n#include <lantern/%s.h>\n", emitter->options.core ? "core" : "lantern");
    const bool is_top = header == emitter->headers.items;
    for (size_t i = 1; is_top && i < emitter->headers.count; i++) {
        lt_buffer_printf(out, "%s#include \"%s.h\"\n", i == 1 ? "\n" : "", emitter->headers.items[i].stem);
    }
    emit_macro_checks(out, emitter, header);
    emit_declarations(out, emitter, header, is_top);
    if (emitter->options.namespaces) emit_aliases(out, emitter->ids, header);
    lt_buffer_append_string(out, "\n#endif\n");
    return true;
}

/* C has no empty arrays, so an empty list is not written, and emit_list_fields gives NULL for it. */
static void emit_list(LtBuffer *out, const Ids *ids, const char *name, size_t number, const Numbers *members) {
    if (members->count == 0) return;
    lt_buffer_printf(out, "\nstatic const LtAsset *const assets_%s_%zu[] = {\n", name, number);
    for (size_t i = 0; i < members->count; i++) {
        lt_buffer_printf(out, "    &%s[0].asset,\n", ids->items[members->items[i]].symbol);
    }
    lt_buffer_append_string(out, "};\n");
}

static void emit_list_fields(LtBuffer *out, const char *name, size_t number, size_t count) {
    if (count == 0) {
        lt_buffer_append_string(out, "NULL, 0");
    } else {
        lt_buffer_printf(out, "assets_%s_%zu, %zu", name, number, count);
    }
}

/* A type with a header of its own is linked because its ids refer to it. */
static bool is_linked_by_id(const Emitter *emitter, const char *type) {
    const LtTypeRow *built_in = lt_type_row_named(&lt_built_in_rows, type);
    return built_in && built_in->header && !emitter->options.core;
}

/* These are functions because the address of a constant in a DLL cannot initialize an id. */
static void emit_type_adders(LtBuffer *out, const Emitter *emitter) {
    const Ids *ids = emitter->ids;
    for (size_t row = 0; row < lt_built_in_rows.count; row++) {
        const char *type = lt_built_in_rows.rows[row]->name;
        if (!is_linked_by_id(emitter, type)) continue;
        size_t at = 0;
        while (at < ids->asset_count && !lt_text_equal(ids->items[at].type, type)) at++;
        if (at == ids->asset_count) continue;
        lt_buffer_printf(out, "static LtStatus assets_add_%s(LtStore *store) {\n", type);
        lt_buffer_printf(out, "    return lt_store_add_type(store, &lt_%s_type);\n}\n\n", type);
    }
}

static void emit_record(LtBuffer *out, const Emitter *emitter, size_t number) {
    const Ids *ids = emitter->ids;
    const Id *id = &ids->items[number];
    const char *flags = id->group ? "LT_ASSET_GROUP" : id->item->lazy ? "LT_ASSET_LAZY" : "0";
    emit_list(out, ids, "of_group", number, &id->members);
    emit_declarator(out, id);
    lt_buffer_printf(out, " = {{{%zu, %s, UINT64_C(0x%016" PRIx64 "), \"%s\", ", number, flags, id->hash, id->type);
    lt_spell_string(out, id->name);
    lt_buffer_printf(out, ", \"%s\", ", id->symbol);
    if (is_linked_by_id(emitter, id->type)) {
        lt_buffer_printf(out, "assets_add_%s}", id->type);
    } else {
        lt_buffer_append_string(out, "NULL}");
    }
    if (id->group) {
        lt_buffer_append_string(out, ", ");
        emit_list_fields(out, "of_group", number, id->members.count);
    }
    lt_buffer_append_string(out, "}};\n");
}

static void emit_scene_lists(LtBuffer *out, const Ids *ids, const Catalog *catalog, size_t number) {
    const CatalogScene *scene = &catalog->scenes.items[number];
    if (scene->assets.count == 0 && scene->next.count == 0) return;
    lt_buffer_append_string(out, "\n/* The scene ");
    lt_spell_string(out, scene->name);
    lt_buffer_append_string(out, " */");
    emit_list(out, ids, "of_scene", number, &scene->assets);
    if (scene->next.count == 0) return;
    lt_buffer_printf(out, "%sstatic const char *const assets_after_scene_%zu[] = {", scene->assets.count ? "" : "\n",
                     number);
    for (size_t i = 0; i < scene->next.count; i++) {
        if (i > 0) lt_buffer_append_string(out, ", ");
        lt_spell_string(out, catalog->scenes.items[scene->next.items[i]].name);
    }
    lt_buffer_append_string(out, "};\n");
}

static void emit_scenes(LtBuffer *out, const Ids *ids, const Catalog *catalog) {
    if (catalog->scenes.count == 0) return;
    for (size_t i = 0; i < catalog->scenes.count; i++) emit_scene_lists(out, ids, catalog, i);
    lt_buffer_append_string(out, "\nstatic const LtCatalogScene assets_scenes_0[] = {\n");
    for (size_t i = 0; i < catalog->scenes.count; i++) {
        const CatalogScene *scene = &catalog->scenes.items[i];
        lt_buffer_append_string(out, "    {");
        lt_spell_string(out, scene->name);
        lt_buffer_append_string(out, scene->parent ? ", " : ", NULL");
        if (scene->parent) lt_spell_string(out, scene->parent->name);
        lt_buffer_append_string(out, ", ");
        emit_list_fields(out, "of_scene", i, scene->assets.count);
        lt_buffer_append_string(out, ", ");
        emit_list_fields(out, "after_scene", i, scene->next.count);
        lt_buffer_append_string(out, "},\n");
    }
    lt_buffer_append_string(out, "};\n");
}

static void emit_text_preparer(LtBuffer *out) {
    lt_buffer_append_string(out, "\n#include <lantern/text.h>\n\n"
                                 "static LtStatus assets_prepare(LtStore *store) {\n"
                                 "    return lt_text_prepare(store);\n}\n");
}

static bool emit_source(const Emitter *emitter, const Catalog *catalog) {
    const Ids *ids = emitter->ids;
    Numbers all = {0};
    LtBuffer *out = begin_file(emitter, "assets", "c");
    if (!out || !LT_RESERVE(ids->allocator, &all, ids->asset_count)) return false;
    for (; all.count < ids->asset_count; all.count++) all.items[all.count] = all.count;

    lt_buffer_append_string(out, "#include \"assets.h\"\n\n");
    emit_type_adders(out, emitter);
    for (size_t i = 0; i < ids->count; i++) emit_record(out, emitter, i);
    emit_list(out, ids, "all", 0, &all);
    emit_list(out, ids, "of_game", 0, &catalog->game.assets);
    emit_scenes(out, ids, catalog);
    if (emitter->options.draws_text) emit_text_preparer(out);
    lt_buffer_append_string(out, "\nconst LtCatalog assets_catalog = {");
    emit_list_fields(out, "all", 0, all.count);
    lt_buffer_append_string(out, ", ");
    emit_list_fields(out, "scenes", 0, catalog->scenes.count);
    lt_buffer_append_string(out, ", ");
    emit_list_fields(out, "of_game", 0, catalog->game.assets.count);
    lt_buffer_append_string(out, emitter->options.root ? ", " : ", NULL");
    if (emitter->options.root) lt_spell_string(out, emitter->options.root);
    lt_buffer_append_string(out, emitter->options.draws_text ? ", assets_prepare};\n" : ", NULL};\n");
    lt_free(ids->allocator, all.items);
    return true;
}

bool lt_emit_files(const Ids *ids, const Catalog *catalog, EmitOptions options, Output *output) {
    Emitter emitter = {ids, options, output, .stems = lt_map_make(ids->allocator)};
    bool fine = sort_into_headers(&emitter);
    /* Backwards, so that assets.h reaches the disk after the headers that it includes. */
    for (size_t i = emitter.headers.count; fine && i-- > 0;) fine = emit_header(&emitter, &emitter.headers.items[i]);
    fine = fine && emit_source(&emitter, catalog);

    for (size_t i = 0; i < emitter.headers.count; i++) lt_free(ids->allocator, emitter.headers.items[i].ids.items);
    lt_free(ids->allocator, emitter.headers.items);
    lt_map_free(&emitter.stems);
    return fine;
}
