#include "types/font/parse/sfnt.h"

#include "base/cursor.h"

enum { DIRECTORY_HEADER_SIZE = 12, RECORD_SIZE = 16 };

/* The tables that the rasteriser reads, in the order of their tags. */
typedef enum Table { CFF, CMAP, GLYF, HEAD, HHEA, HMTX, LOCA, MAXP, TABLE_COUNT } Table;
static const char *const tags[TABLE_COUNT] = {"CFF ", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"};

typedef struct Face {
    LtBytes version;
    LtBytes tables[TABLE_COUNT];
    bool has_cff2;
} Face;

static uint16_t be16_at(LtBytes table, uint64_t offset) {
    LtCursor cursor = lt_cursor(table);
    lt_cursor_seek(&cursor, offset);
    return lt_cursor_be16(&cursor);
}

static uint32_t be32_at(LtBytes table, uint64_t offset) {
    return (uint32_t)be16_at(table, offset) << 16 | be16_at(table, offset + 2);
}

static LtStatus fail_cut_short(LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "the font is cut short; copy or download it again");
}

static LtStatus fail_damaged(LtError *error, Table table) {
    return lt_fail(error, LT_BAD_DATA, "the font's '%s' table is missing or damaged; copy or export the font again",
                   tags[table]);
}

static LtStatus read_directory(LtBytes file, uint32_t offset, Face *face, LtError *error) {
    LtCursor directory = lt_cursor(file);
    lt_cursor_seek(&directory, offset);
    face->version = lt_cursor_take(&directory, 4);
    const uint16_t count = lt_cursor_be16(&directory);
    lt_cursor_skip(&directory, 6);
    for (uint16_t i = 0; i < count; i++) {
        const LtBytes record = lt_cursor_take(&directory, RECORD_SIZE);
        LtCursor body = lt_cursor(file);
        lt_cursor_seek(&body, be32_at(record, 8));
        const LtBytes table = lt_cursor_take(&body, be32_at(record, 12));
        if (record.size == 0 || body.overrun) return fail_cut_short(error);
        for (Table known = 0; known < TABLE_COUNT; known++) {
            if (memcmp(record.data, tags[known], 4) != 0) continue;
            if (face->tables[known].data) return fail_damaged(error, known);
            face->tables[known] = table;
        }
        face->has_cff2 |= memcmp(record.data, "CFF2", 4) == 0;
    }
    return directory.overrun ? fail_cut_short(error) : LT_OK;
}

static LtStatus check_metrics(const Face *face, LtError *error) {
    const LtBytes *tables = face->tables;
    if (tables[HEAD].size < 54 || be32_at(tables[HEAD], 12) != 0x5F0F3CF5) return fail_damaged(error, HEAD);
    if (be16_at(tables[MAXP], 4) == 0) return fail_damaged(error, MAXP);
    const uint16_t advance_count = be16_at(tables[HHEA], 34);
    const int16_t ascent = (int16_t)be16_at(tables[HHEA], 4);
    const int16_t descent = (int16_t)be16_at(tables[HHEA], 6);
    if (advance_count == 0 || ascent <= descent) return fail_damaged(error, HHEA);
    return tables[HMTX].size < (size_t)advance_count * 4 ? fail_damaged(error, HMTX) : LT_OK;
}

static LtStatus check_glyph_offsets(const Face *face, LtError *error) {
    const LtBytes loca = face->tables[LOCA];
    const size_t glyph_count = be16_at(face->tables[MAXP], 4);
    const uint16_t is_long = be16_at(face->tables[HEAD], 50);
    if (is_long > 1 || loca.size < (glyph_count + 1) * (is_long ? 4 : 2)) return fail_damaged(error, LOCA);
    LtCursor offsets = lt_cursor(loca);
    uint32_t previous = 0;
    for (size_t i = 0; i <= glyph_count; i++) {
        const uint32_t offset = is_long ? lt_cursor_be32(&offsets) : lt_cursor_be16(&offsets) * 2U;
        if (offset < previous || offset > face->tables[GLYF].size) return fail_damaged(error, LOCA);
        previous = offset;
    }
    return previous == 0 ? fail_damaged(error, LOCA) : LT_OK;
}

/* As a download does that was given its full size and then broke off. No real outlines end so. */
static bool ends_in_zeros(LtBytes table) {
    static const unsigned char zeros[256] = {0};
    return table.size >= sizeof zeros && memcmp(table.data + table.size - sizeof zeros, zeros, sizeof zeros) == 0;
}

static LtStatus check_outlines(const Face *face, LtError *error) {
    if (ends_in_zeros(face->tables[CFF])) return fail_damaged(error, CFF);
    if (face->tables[GLYF].data) return check_glyph_offsets(face, error);
    if (face->tables[CFF].size > 0) return face->tables[CFF].data[0] == 1 ? LT_OK : fail_damaged(error, CFF);
    return lt_fail(error, LT_UNSUPPORTED, "%s",
                   face->has_cff2
                       ? "raylib cannot draw a variable font with CFF2 outlines; use a static OTF or TTF of it"
                       : "the font has no outlines, as with bitmap and colour emoji fonts; use one that has");
}

static void widen(LtSfnt *font, uint32_t first, uint32_t last) {
    if (last <= ' ' || first == 0xFFFF) return;
    if (font->first_codepoint == 0) font->first_codepoint = LT_MAX(first, (uint32_t)'!');
    font->last_codepoint = last;
}

/* Format 4: parallel lists of segments, some of which point on into a list of glyphs. */
static bool check_segments(LtBytes map, LtSfnt *font) {
    const size_t list_size = be16_at(map, 6);
    if (list_size == 0 || map.size < 16 + 4 * list_size) return false;
    for (size_t at = 0; at < list_size; at += 2) {
        const size_t pointer_at = 16 + 3 * list_size + at;
        const uint32_t first = be16_at(map, 16 + list_size + at);
        const uint32_t last = be16_at(map, 14 + at);
        const size_t pointer = be16_at(map, pointer_at);
        if (first > last) return false;
        if (pointer != 0 && first != 0xFFFF && pointer_at + pointer + 2 * (size_t)(last - first + 1) > map.size) {
            return false;
        }
        widen(font, first, last);
    }
    return true;
}

/* Formats 12 and 13: one list of groups. */
static bool check_groups(LtBytes map, LtSfnt *font) {
    const uint64_t end = 16 + 12 * (uint64_t)be32_at(map, 12);
    if (end > map.size) return false;
    for (uint64_t at = 16; at < end; at += 12) widen(font, be32_at(map, at), be32_at(map, at + 4));
    return true;
}

static LtStatus check_character_map(LtBytes cmap, LtSfnt *font, LtError *error) {
    const size_t end = 4 + 8 * (size_t)be16_at(cmap, 2);
    if (end == 4 || end > cmap.size) return fail_damaged(error, CMAP);

    /* Of the Unicode maps, the rasteriser takes the last. */
    uint32_t offset = 0;
    for (size_t at = 4; at < end; at += 8) {
        const uint16_t platform = be16_at(cmap, at);
        const uint16_t encoding = be16_at(cmap, at + 2);
        if (platform == 0 || (platform == 3 && (encoding == 1 || encoding == 10))) offset = be32_at(cmap, at + 4);
    }
    if (offset >= cmap.size) return fail_damaged(error, CMAP);
    const LtBytes map = {cmap.data + offset, cmap.size - offset};
    bool is_sound = false;
    switch (offset == 0 ? -1 : be16_at(map, 0)) {
    case 0: is_sound = map.size >= 6 && map.size >= be16_at(map, 2); break;
    case 4: is_sound = check_segments(map, font); break;
    case 6: is_sound = map.size >= 10 + 2 * (size_t)be16_at(map, 8); break;
    case 12:
    case 13: is_sound = check_groups(map, font); break;
    default:
        return lt_fail(error, LT_UNSUPPORTED,
                       "the font has no Unicode character map that raylib can read; export it with Unicode encoding");
    }
    return is_sound ? LT_OK : fail_damaged(error, CMAP);
}

/* raylib reads only a font that starts its file. */
static void extract(const Face *face, LtBuffer *out) {
    size_t count = 0;
    for (Table table = 0; table < TABLE_COUNT; table++) count += face->tables[table].data != NULL;
    lt_buffer_append(out, face->version.data, face->version.size);
    lt_buffer_append_be(out, count, 2);
    lt_buffer_append_be(out, 0, 6);
    size_t offset = DIRECTORY_HEADER_SIZE + count * RECORD_SIZE;
    for (Table table = 0; table < TABLE_COUNT; table++) {
        if (!face->tables[table].data) continue;
        lt_buffer_append(out, tags[table], 4);
        lt_buffer_append_be(out, 0, 4);
        lt_buffer_append_be(out, offset, 4);
        lt_buffer_append_be(out, face->tables[table].size, 4);
        offset += face->tables[table].size;
    }
    for (Table table = 0; table < TABLE_COUNT; table++) {
        if (face->tables[table].data) lt_buffer_append(out, face->tables[table].data, face->tables[table].size);
    }
}

LtStatus lt_sfnt_open(LtBytes file, uint32_t face, LtBuffer *extracted, LtSfnt *font, LtError *error) {
    *font = (LtSfnt){.bytes = file};
    if (file.size < DIRECTORY_HEADER_SIZE) return fail_cut_short(error);
    const bool is_collection = memcmp(file.data, "ttcf", 4) == 0;
    const uint32_t face_count = is_collection ? be32_at(file, 8) : 1;
    if (face_count == 0 || (is_collection && face_count > (file.size - DIRECTORY_HEADER_SIZE) / 4)) {
        return fail_cut_short(error);
    }
    if (face >= face_count) {
        return lt_fail(error, LT_BAD_NAME, "there is no face %u; the file's last is face=%u", (unsigned)face,
                       (unsigned)face_count - 1);
    }

    Face found = {0};
    LT_TRY(read_directory(file, is_collection ? be32_at(file, 12 + 4 * (uint64_t)face) : 0, &found, error));
    LT_TRY(check_metrics(&found, error));
    LT_TRY(check_outlines(&found, error));
    LT_TRY(check_character_map(found.tables[CMAP], font, error));
    if (!is_collection) return LT_OK;
    extract(&found, extracted);
    font->bytes = lt_buffer_bytes(extracted);
    return extracted->failed ? lt_fail_memory(error) : LT_OK;
}
