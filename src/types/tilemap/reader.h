/* What reading any map needs: its files, its memory, its images, and values that are checked as they are read.
 *
 * The first fault fails the load and stays in `status`. Later calls then give their fallbacks or NULL, so a reader
 * checks only before it uses memory, and in its loops. */
#ifndef LT_TYPES_TILEMAP_READER_H
#define LT_TYPES_TILEMAP_READER_H

#include "base/table.h"
#include "formats/name.h"
#include "types/tilemap/map.h"
#include "types/tilemap/parse/cells.h"
#include "types/tilemap/parse/document.h"

typedef struct LtMapFile {
    const char *path;
    LtDocument document;
    struct LtMapFile *outer; /* that names it; NULL for the map's own */
} LtMapFile;

enum { LT_MOST_MAP_WARNINGS = 16 };

/* Set the first two and the allocators, and zero the rest. */
typedef struct LtMapReader {
    LtLoad *load;
    LtMapBody *body;
    LtStatus status;
    LtMapFile *file; /* that is being read */
    size_t cells, bytes;
    LtArena scratch;
    LtTable known; /* see lt_reader_recall */
    const char *warnings[LT_MOST_MAP_WARNINGS];
    size_t warning_count;
} LtMapReader;

static inline bool lt_reader_is_fine(const LtMapReader *reader) {
    return reader->status == LT_OK;
}

/* `place` is in the current file. Of the warnings with one format, only the first is given. */
void lt_reader_fail(LtMapReader *reader, const char *place, LtStatus status, const char *format, ...) LT_PRINTF(4, 5);
void lt_reader_warn(LtMapReader *reader, const char *place, const char *format, ...) LT_PRINTF(3, 4);

/* Fails for lack of memory unless `has_memory`, and returns whether the reader is fine. */
bool lt_reader_has(LtMapReader *reader, bool has_memory);

/* ---- Files ---- */

/* Parses a file and makes it the current one. `path` is NULL for the map's own. Close it even if this is false. */
bool lt_reader_open(LtMapReader *reader, const char *path, LtMapFile *file);
void lt_reader_close(LtMapReader *reader, LtMapFile *file);

/* The path of a file that the current one names. If it is not there, this fails and says what it was needed as. */
bool lt_reader_find(LtMapReader *reader, const char *place, const char *written, const char *what,
                    char path[LT_NAME_SIZE]);

/* In the next three, the path is as the file `from` has written it. */

/* A lasting path for a property. The file then counts as used by the map. */
const char *lt_reader_mention(LtMapReader *reader, const LtMapFile *from, const char *written);

/* Makes an image a dependency, once. */
const LtMapImage *lt_reader_image(LtMapReader *reader, const LtMapFile *from, const char *written, LtTileCut cut,
                                  Color clear);
const LtMapImage *lt_reader_backdrop(LtMapReader *reader, const LtMapFile *from, const char *written, Color clear);

/* The place that remembers what was made for a name, so that it is made once. It holds NULL at first. `kind` keeps
 * different things apart. */
void **lt_reader_recall(LtMapReader *reader, char kind, const char *name);

/* ---- Memory ---- */

/* Zeroed memory that lasts as long as the map. */
void *lt_reader_allocate(LtMapReader *reader, size_t count, size_t size);
const char *lt_reader_keep(LtMapReader *reader, const char *text); /* "" after a fault */

/* Counts toward limits.map_cells. Call it before taking any memory that a short file could multiply. */
bool lt_reader_count_cells(LtMapReader *reader, const char *place, uint64_t count);

/* Gives a block its cells, which are all 0 if `data` is NULL. */
bool lt_reader_cells(LtMapReader *reader, const char *place, const char *layer, const LtCellData *data,
                     LtCellBlock *block);

/* ---- Values ---- */

/* An attribute of an element, or a member of a JSON object. It may be absent. */
typedef struct LtField {
    LtAttribute value;
    const char *place;
} LtField;

LtField lt_attribute(const LtElement *element, const char *key);
LtField lt_member(LtNode object, const char *key);

/* One value of a member that is an array, and a value by itself that belongs to the member `owner`. */
LtField lt_item(LtNode object, const char *key, size_t position);
LtField lt_field_of(LtNode value, LtNode owner);

static inline bool lt_field_is_given(LtField field) {
    return field.value.kind != LT_NODE_ABSENT;
}

double lt_read_number(LtMapReader *reader, LtField field, double lowest, double highest, double fallback);
float lt_read_float(LtMapReader *reader, LtField field, float fallback);
float lt_read_opacity(LtMapReader *reader, LtField field, float fallback);
int64_t lt_read_whole(LtMapReader *reader, LtField field, int64_t lowest, int64_t highest, int64_t fallback);
int lt_read_int(LtMapReader *reader, LtField field, int lowest, int highest, int fallback);
int lt_require_int(LtMapReader *reader, LtField field, int lowest, int highest); /* `lowest` after a fault */
bool lt_read_flag(LtMapReader *reader, LtField field, bool fallback);
Color lt_read_color(LtMapReader *reader, LtField field, Color fallback);
const char *lt_read_text(LtMapReader *reader, LtField field, const char *fallback); /* a lasting copy */

/* The position of the value among the words. Any other value is a warning, and counts as the first. */
int lt_read_choice(LtMapReader *reader, LtField field, const char *words);

#endif
