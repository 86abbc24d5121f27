#include "types/tilemap/reader.h"

#include "base/hash.h"
#include "base/text.h"
#include "types/loading.h"

#include <stdio.h>
#include <string.h>

static const char *side_path(const LtMapFile *file) {
    return file->outer ? file->path : NULL;
}

static void pass_on(LtMapReader *reader, LtStatus status, const LtError *error) {
    if (status == LT_OK) return;
    lt_load_blame(reader->load, reader->file->document.text);
    reader->status = lt_pass_on(reader->load, side_path(reader->file), status, error);
}

void lt_reader_fail(LtMapReader *reader, const char *place, LtStatus status, const char *format, ...) {
    if (!lt_reader_is_fine(reader)) return;
    LtError error;
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&error, status, format, arguments);
    va_end(arguments);
    lt_document_locate(&reader->file->document, place, &error);
    pass_on(reader, status, &error);
}

static bool is_first_warning(LtMapReader *reader, const char *format) {
    for (size_t i = 0; i < reader->warning_count; i++) {
        if (reader->warnings[i] == format) return false;
    }
    if (reader->warning_count == LT_MOST_MAP_WARNINGS) return false;
    reader->warnings[reader->warning_count++] = format;
    return true;
}

void lt_reader_warn(LtMapReader *reader, const char *place, const char *format, ...) {
    if (!lt_reader_is_fine(reader) || !is_first_warning(reader, format)) return;
    LtError warning;
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&warning, LT_UNSUPPORTED, format, arguments);
    va_end(arguments);
    lt_document_locate(&reader->file->document, place, &warning);
    const char *path = side_path(reader->file);
    if (path) lt_load_warn(reader->load, "'%s': %d:%d: %s", path, warning.line, warning.column, warning.cause);
    if (!path) lt_load_warn(reader->load, "%d:%d: %s", warning.line, warning.column, warning.cause);
}

bool lt_reader_has(LtMapReader *reader, bool has_memory) {
    if (!has_memory && lt_reader_is_fine(reader)) reader->status = lt_fail_for_memory(reader->load);
    return lt_reader_is_fine(reader);
}

/* ---- Files ---- */

static LtStatus parse(const LtMapReader *reader, LtDocument *document, LtError *error) {
    if (lt_sniff_is_blank(document->text)) return lt_sniff_refuse(LT_FORMAT_EMPTY, LT_MEDIUM_MAP, error);
    const char *text = (const char *)document->text.data;
    if (text[strspn(text, " \t\r\n")] == '<') return lt_document_parse_xml(document, error);
    return lt_document_parse_json(document, lt_limits_of(reader->load)->map_cells + LT_MOST_ELEMENTS, error);
}

bool lt_reader_open(LtMapReader *reader, const char *path, LtMapFile *file) {
    *file = (LtMapFile){path ? path : lt_load_path(reader->load), .outer = reader->file};
    file->document.arena.allocator = lt_allocator_of(reader->load);
    reader->file = file;
    if (!lt_reader_is_fine(reader)) return false;
    reader->status = lt_read_source(reader->load, path, LT_MEDIUM_MAP, &file->document.text);
    LtError error;
    if (lt_reader_is_fine(reader)) pass_on(reader, parse(reader, &file->document, &error), &error);
    return lt_reader_is_fine(reader);
}

void lt_reader_close(LtMapReader *reader, LtMapFile *file) {
    lt_document_free(&file->document);
    reader->file = file->outer;
}

bool lt_reader_find(LtMapReader *reader, const char *place, const char *written, const char *what,
                    char path[LT_NAME_SIZE]) {
    if (!lt_find_side_file(reader->load, reader->file->path, written, path)) {
        lt_reader_fail(reader, place, LT_NOT_FOUND, "the %s '%s' was not found; it must lie among the assets too", what,
                       written);
    }
    return lt_reader_is_fine(reader);
}

const char *lt_reader_mention(LtMapReader *reader, const LtMapFile *from, const char *written) {
    if (!*written || lt_text_equal(written, ".")) return "";
    char path[LT_NAME_SIZE];
    const bool is_there = lt_find_side_file(reader->load, from->path, written, path);
    const char *kept = lt_reader_keep(reader, path);
    if (!is_there && !reader->body->missing_file) reader->body->missing_file = kept;
    return kept;
}

typedef struct Known {
    LtTableEntry entry;
    char kind;
    const char *name;
    void *made;
} Known;

void **lt_reader_recall(LtMapReader *reader, char kind, const char *name) {
    if (!lt_reader_is_fine(reader)) return NULL;
    const uint64_t hash = lt_hash_string(0, name);
    for (LtTableEntry *entry = NULL; (entry = lt_table_find(&reader->known, hash, entry)) != NULL;) {
        Known *known = LT_OWNER(entry, Known, entry);
        if (known->kind == kind && lt_text_equal(known->name, name)) return &known->made;
    }
    Known *known = lt_arena_allocate(&reader->scratch, 1, sizeof *known);
    if (known) *known = (Known){.kind = kind, .name = lt_arena_duplicate_string(&reader->scratch, name)};
    const bool is_added = known && known->name && lt_table_insert(&reader->known, &known->entry, hash);
    return lt_reader_has(reader, is_added) && known ? &known->made : NULL;
}

static const LtMapImage *want_image(LtMapReader *reader, const LtType *type, const char *path, const char *name) {
    void **known = lt_reader_recall(reader, type == &lt_texture_type ? 'p' : 'i', name);
    if (!known) return NULL;
    if (*known) return *known;
    LtMapImage *image = lt_reader_allocate(reader, 1, sizeof *image);
    if (!image || !lt_reader_has(reader, LT_PUSH(lt_allocator_of(reader->load), &reader->body->images, image)))
        return NULL;
    image->path = lt_reader_keep(reader, path);
    image->dependency = lt_load_want(reader->load, type, name);
    image->is_plain = type == &lt_texture_type;
    return *known = image;
}

const LtMapImage *lt_reader_image(LtMapReader *reader, const LtMapFile *from, const char *written, LtTileCut cut,
                                  Color clear) {
    char path[LT_NAME_SIZE], name[LT_TILE_IMAGE_NAME_SIZE];
    lt_find_side_file(reader->load, from->path, written, path);
    lt_tile_image_name(name, path, cut, clear);
    return want_image(reader, &lt_tile_image_type, path, name);
}

const LtMapImage *lt_reader_backdrop(LtMapReader *reader, const LtMapFile *from, const char *written, Color clear) {
    if (clear.a > 0) return lt_reader_image(reader, from, written, (LtTileCut){0}, clear);
    char path[LT_NAME_SIZE];
    lt_find_side_file(reader->load, from->path, written, path);
    return want_image(reader, &lt_texture_type, path, path);
}

/* ---- Memory ---- */

void *lt_reader_allocate(LtMapReader *reader, size_t count, size_t size) {
    enum { WORTH_ASKING_BYTES = 1 << 16 };
    if (!lt_reader_has(reader, count <= SIZE_MAX / 4 / size)) return NULL;
    reader->bytes += LT_ALIGN(count * size);
    if (count * size >= WORTH_ASKING_BYTES) reader->status = lt_load_set_bytes(reader->load, reader->bytes);
    void *memory = lt_reader_is_fine(reader) ? lt_arena_allocate(&reader->body->arena, count, size) : NULL;
    lt_reader_has(reader, memory != NULL);
    return memory;
}

const char *lt_reader_keep(LtMapReader *reader, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = *text ? lt_reader_allocate(reader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

bool lt_reader_count_cells(LtMapReader *reader, const char *place, uint64_t count) {
    const size_t limit = lt_limits_of(reader->load)->map_cells;
    if (count <= limit - reader->cells) {
        reader->cells += (size_t)count;
    } else {
        lt_reader_fail(reader, place, LT_TOO_LARGE,
                       "the map has over %zu cells in all; split it, or raise limits.map_cells", limit);
    }
    return lt_reader_is_fine(reader);
}

bool lt_reader_cells(LtMapReader *reader, const char *place, const char *layer, const LtCellData *data,
                     LtCellBlock *block) {
    const uint64_t count = (uint64_t)block->columns * (uint64_t)block->rows;
    if (!lt_reader_count_cells(reader, place, count)) return false;
    block->cells = lt_reader_allocate(reader, (size_t)count, sizeof *block->cells);
    LtError error;
    if (block->cells && data &&
        lt_cells_decode(*data, block->cells, (size_t)count, lt_allocator_of(reader->load), &error) != LT_OK) {
        lt_reader_fail(reader, place, error.status, "the layer '%s': %s", layer, error.cause);
    }
    return lt_reader_is_fine(reader);
}
