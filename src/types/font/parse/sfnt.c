#include "types/font/parse/sfnt.h"

#include "base/cursor.h"
#include "formats/deflate.h"

#include <stdio.h>

enum { TAG_SIZE = 4, LONGEST_PADDING = 3, UNITS_PER_EM_AT = 18 };

typedef struct Table {
    char tag[TAG_SIZE + 1];
    size_t length_at; /* where the directory states the length */
    uint32_t offset, length;
    LtBytes bytes; /* as much of it as the file has */
} Table;

static uint32_t be32_at(LtBytes bytes, uint64_t offset) {
    LtCursor cursor = lt_cursor(bytes);
    lt_cursor_seek(&cursor, offset);
    return lt_cursor_be32(&cursor);
}

static bool is_among(const Table *table, const char *tags) {
    for (; *tags; tags += TAG_SIZE) {
        if (memcmp(tags, table->tag, TAG_SIZE) == 0) return true;
    }
    return false;
}

static LtStatus fail_cut_short(LtError *error, const char *part) {
    return lt_fail(error, LT_BAD_DATA, "the font is cut short in its %s; copy or download it again", part);
}

static Table take_table(LtCursor *directory) {
    Table table = {0};
    for (int i = 0; i < TAG_SIZE; i++) {
        const uint8_t letter = lt_cursor_u8(directory);
        table.tag[i] = (char)(letter >= ' ' && letter <= '~' ? letter : '?');
    }
    lt_cursor_skip(directory, 4);
    table.offset = lt_cursor_be32(directory);
    table.length_at = directory->position;
    table.length = lt_cursor_be32(directory);
    LtCursor file = lt_cursor(directory->bytes);
    lt_cursor_seek(&file, table.offset);
    table.bytes = lt_cursor_take(&file, LT_MIN(table.length, lt_cursor_left(&file)));
    return table;
}

static void overwrite(LtBytes file, size_t offset, uint32_t value, size_t size, LtBuffer *repaired) {
    if (repaired->size == 0) lt_buffer_append(repaired, file.data, file.size);
    for (size_t i = 0; i < size && !repaired->failed; i++) {
        repaired->data[offset + i] = (unsigned char)(value >> 8 * (size - 1 - i));
    }
}

/* As a download does that was given its full size and then broke off. */
static bool ends_in_zeros(LtBytes table, size_t count) {
    static const unsigned char zeros[256] = {0};
    return table.size >= count && memcmp(table.data + table.size - count, zeros, count) == 0;
}

static LtStatus examine(LtBytes file, const Table *table, LtBuffer *repaired, LtSfnt *font, LtError *error) {
    const bool has_outlines = is_among(table, "glyfCFF CFF2");
    const size_t missing = table->length - table->bytes.size;
    if (missing > 0) {
        const bool is_essential = is_among(table, "cmapheadhheahmtxlocamaxp");
        if (is_essential && missing > LONGEST_PADDING) {
            return lt_fail(error, LT_BAD_DATA,
                           "the font is cut short: its '%s' table lacks %zu bytes; copy or download it again",
                           table->tag, missing);
        }
        if (is_essential || has_outlines) overwrite(file, table->length_at, (uint32_t)table->bytes.size, 4, repaired);
        if (has_outlines || !font->flaw[0]) {
            snprintf(font->flaw, sizeof font->flaw, "the font is cut short: its '%s' table lacks %zu of %lu bytes",
                     table->tag, missing, (unsigned long)table->length);
        }
        font->lacks_outlines |= has_outlines;
        font->lacks_variations |= is_among(table, "fvargvaravarHVARname");
    } else if (has_outlines ? ends_in_zeros(table->bytes, 256)
                            : is_among(table, "loca") && ends_in_zeros(table->bytes, 4)) {
        snprintf(font->flaw, sizeof font->flaw, "the font is damaged: its '%s' table ends in zeros", table->tag);
        font->lacks_outlines = true;
    }

    /* Some pixel fonts count in fewer units than OpenType allows. raylib's sizes do not depend on that number. */
    const uint32_t units = be32_at(table->bytes, UNITS_PER_EM_AT) >> 16;
    if (is_among(table, "head") && table->bytes.size >= 54 && be32_at(table->bytes, 12) == 0x5F0F3CF5 &&
        (units < 16 || units > 16384)) {
        overwrite(file, (size_t)table->offset + UNITS_PER_EM_AT, 1000, 2, repaired);
    }
    return LT_OK;
}

/* FreeType takes the memory that the header asks for, before it inflates anything. */
static LtStatus open_woff(LtBytes file, size_t most_bytes, LtSfnt *font, LtError *error) {
    const uint32_t length = be32_at(file, 8);
    if (file.size < 44 || length > file.size) return fail_cut_short(error, "compressed tables");
    font->bytes.size = length;
    font->expanded_size = be32_at(file, 16);
    if (font->expanded_size / LT_DEFLATE_BEST_RATIO > file.size) {
        return lt_fail(error, LT_BAD_DATA, "the font's WOFF header is damaged; copy or download it again");
    }
    if (font->expanded_size <= most_bytes) return LT_OK;
    return lt_fail(error, LT_TOO_LARGE, "the font inflates to %zu bytes, and the limit is %zu; raise limits.file_bytes",
                   font->expanded_size, most_bytes);
}

LtStatus lt_sfnt_open(LtBytes file, uint32_t face, size_t most_bytes, LtBuffer *repaired, LtSfnt *font,
                      LtError *error) {
    *font = (LtSfnt){.bytes = file, .expanded_size = file.size};
    LtCursor directory = lt_cursor(file);
    const bool is_collection = lt_cursor_accept(&directory, "ttcf", TAG_SIZE);
    const uint32_t face_count = is_collection ? be32_at(file, 8) : 1;
    if (face_count == 0) return fail_cut_short(error, "list of faces");
    if (face >= face_count) {
        return lt_fail(error, LT_BAD_NAME, "there is no face %u; the file's last is face=%u", (unsigned)face,
                       (unsigned)face_count - 1);
    }
    if (lt_cursor_accept(&directory, "wOFF", TAG_SIZE)) return open_woff(file, most_bytes, font, error);

    lt_cursor_seek(&directory, is_collection ? 12 + 4 * (uint64_t)face : 0);
    if (is_collection) lt_cursor_seek(&directory, lt_cursor_be32(&directory));
    lt_cursor_skip(&directory, TAG_SIZE);
    const uint16_t table_count = lt_cursor_be16(&directory);
    lt_cursor_skip(&directory, 6);
    for (uint16_t i = 0; i < table_count && !directory.overrun; i++) {
        const Table table = take_table(&directory);
        if (!directory.overrun) LT_TRY(examine(file, &table, repaired, font, error));
    }
    if (directory.overrun) return fail_cut_short(error, "list of tables");
    if (repaired->size > 0) font->bytes = lt_buffer_bytes(repaired);
    return repaired->failed ? lt_fail_memory(error) : LT_OK;
}
