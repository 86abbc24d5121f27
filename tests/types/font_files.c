#include "types/font_files.h"

#include "base/cursor.h"
#include "formats/deflate.h"

enum { CMAP, GLYF, HEAD, HHEA, HMTX, LOCA, MAXP, TABLE_COUNT };

const char bmfont_text[] =
    "info face=\"My Font\" size=16 padding=0,0,0,0\n"
    "common lineHeight=16 base=12 scaleW=32 scaleH=32 pages=2 packed=0\n"
    "page id=0 file=\"p0.png\"\n"
    "page id=1 file=\"p 1.png\"\n"
    "chars count=3\n"
    "char id=65 x=0  y=0 width=8 height=12 xoffset=0 yoffset=1 xadvance=9 page=0 chnl=15\n"
    "char id=66 x=0  y=0 width=8 height=12 xoffset=0 yoffset=1 xadvance=9 page=1 chnl=15\n"
    "char letter=\"\"\" id=67 x=20 y=0 width=8 height=12 xoffset=-1 yoffset=1 xadvance=9 page=0\n";

const char bmfont_xml[] =
    "<?xml version=\"1.0\"?>\n<!-- <char id=\"1\"/> -->\n<font>\n<info face=\"a>b\"/>\n"
    "<common lineHeight=\"16\" pages=\"2\"/>\n"
    "<pages><page id=\"0\" file=\"C:\\art\\p0.png\"/><page id='1' file='p 1.png' /></pages>\n<chars count=\"3\">\n"
    "<char id=\"65\" x=\"0\" y=\"0\" width=\"8\" height=\"12\" xoffset=\"0\" yoffset=\"1\" xadvance=\"9\" "
    "page=\"0\"/>\n"
    "<char id=\"66\" x=\"0\" y=\"0\" width=\"8\" height=\"12\"\n xoffset=\"0\" yoffset=\"1\" xadvance=\"9\" "
    "page=\"1\"/>\n"
    "<char id=\"67\" x=\"20\" y=\"0\" width=\"8\" height=\"12\" xoffset=\"-1\" yoffset=\"1\" xadvance=\"9\"/>\n"
    "</chars>\n</font>\n";

static void append_words(LtBuffer *out, const int *words, size_t count) {
    for (size_t i = 0; i < count; i++) lt_buffer_append_be(out, (uint16_t)words[i], 2);
}
#define WORDS(out, ...) append_words(out, (const int[]){__VA_ARGS__}, LT_COUNT(((const int[]){__VA_ARGS__})))

static void append_glyph(LtBuffer *tables, uint32_t number, bool is_space) {
    const int width = 200 + (int)(number * 37 % 700);
    const int height = 200 + (int)(number * 101 % 600);
    lt_buffer_append_be(&tables[LOCA], tables[GLYF].size, 4);
    WORDS(&tables[HMTX], width + 100, 0);
    if (is_space) return;
    WORDS(&tables[GLYF], 1, 0, 0, width, height, 2, 0);
    lt_buffer_append(&tables[GLYF], "\1\1\1", 3);
    WORDS(&tables[GLYF], 0, 0, width, 0, height, -height);
}

typedef struct Table {
    const char *tag;
    LtBytes bytes;
} Table;

enum { MOST_TABLES = 32 };

static LtBytes join_tables(const char *version, const Table *tables, size_t count) {
    LtBuffer file = {0};
    lt_buffer_append(&file, version, 4);
    WORDS(&file, (int)count, 64, 2, 48);
    for (size_t i = 0, offset = 12 + 16 * count; i < count; offset += tables[i++].bytes.size) {
        lt_buffer_append(&file, tables[i].tag, 4);
        lt_buffer_append_be(&file, offset, 8);
        lt_buffer_append_be(&file, tables[i].bytes.size, 4);
    }
    for (size_t i = 0; i < count; i++) lt_buffer_append(&file, tables[i].bytes.data, tables[i].bytes.size);
    return keep_bytes(&file);
}

static size_t split_tables(LtBytes font, Table tables[MOST_TABLES]) {
    LtCursor directory = lt_cursor(font);
    lt_cursor_skip(&directory, 4);
    const size_t count = lt_cursor_be16(&directory);
    require(count < MOST_TABLES);
    lt_cursor_skip(&directory, 6);
    for (size_t i = 0; i < count; i++) {
        tables[i].tag = (const char *)lt_cursor_take(&directory, 8).data;
        tables[i].bytes.data = font.data + lt_cursor_be32(&directory);
        tables[i].bytes.size = lt_cursor_be32(&directory);
    }
    return count;
}

/* Adds the tables that only count the glyphs, and frees the buffers. */
static LtBytes finish_ttf(LtBuffer buffers[TABLE_COUNT], int count) {
    static const char *const tags[TABLE_COUNT] = {"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"};
    WORDS(&buffers[HEAD], 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 900, 800, 0, 8, 2, 1,
          0);
    WORDS(&buffers[HHEA], 1, 0, 800, -200, 0, 1000, 0, 0, 900, 1, 0, 0, 0, 0, 0, 0, 0, count);
    WORDS(&buffers[MAXP], 0, 0x5000, count);
    lt_buffer_append_be(&buffers[LOCA], buffers[GLYF].size, 4);
    Table tables[TABLE_COUNT];
    for (size_t i = 0; i < TABLE_COUNT; i++) tables[i] = (Table){tags[i], keep_bytes(&buffers[i])};
    return join_tables("\0\1\0\0", tables, TABLE_COUNT);
}

LtBytes make_ttf(uint32_t first, uint32_t last) {
    const int count = (int)(last - first) + 2;
    LtBuffer tables[TABLE_COUNT] = {{0}};
    WORDS(&tables[CMAP], 0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1);
    WORDS(&tables[CMAP], (int)(first >> 16), (int)first, (int)(last >> 16), (int)last, 0, 1);
    for (uint32_t i = 0; i < (uint32_t)count; i++)
        append_glyph(tables, i, first + i - 1 == ' ' || first + i - 1 == 0x3000);
    return finish_ttf(tables, count);
}

static void append_box(LtBuffer *tables, BoxGlyph box) {
    enum { WORD_OFFSETS_AND_A_SCALE = 0x0B, HALF = 0x2000 };
    lt_buffer_append_be(&tables[LOCA], tables[GLYF].size, 4);
    WORDS(&tables[HMTX], box.advance, box.left);
    if (box.left == box.right) return;
    WORDS(&tables[GLYF], box.halved ? -1 : 1, box.left, box.bottom, box.right, box.top);
    if (box.halved) {
        WORDS(&tables[GLYF], WORD_OFFSETS_AND_A_SCALE, box.halved, box.left, box.bottom, HALF);
        return;
    }
    WORDS(&tables[GLYF], 3, 0, 0x0101, 0x0101);
    WORDS(&tables[GLYF], box.left, 0, box.right - box.left, 0);
    WORDS(&tables[GLYF], box.bottom, box.top - box.bottom, 0, box.bottom - box.top);
}

LtBytes make_box_font(const BoxGlyph *glyphs, size_t count) {
    LtBuffer tables[TABLE_COUNT] = {{0}};
    WORDS(&tables[CMAP], 0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * (int)count, 0, 0, 0, (int)count);
    append_box(tables, (BoxGlyph){0});
    for (size_t i = 0; i < count; i++) {
        WORDS(&tables[CMAP], 0, glyphs[i].codepoint, 0, glyphs[i].codepoint, 0, (int)i + 1);
        append_box(tables, glyphs[i]);
    }
    return finish_ttf(tables, (int)count + 1);
}

/* A number in a charstring, and the operators. */
#define NUMBER(n) 28, (n) / 256, (n) % 256
enum { HLINETO = 6, ENDCHAR = 14, RMOVETO = 21, MINUS_125 = 0x10000 - 125, MINUS_375 = 0x10000 - 375 };

LtBytes make_accented_otf(void) {
    /* clang-format off */
    static const unsigned char cff[] = {
        1, 0, 4, 1,                         /* header */
        0, 1, 1, 1, 2, 'A',                 /* names */
        0, 1, 1, 1, 5, 139 + 23, 15, 139 + 30, 17, /* top dictionary: where the charset and the charstrings are */
        0, 0, 0, 0,                         /* no strings, and no subroutines */
        0, 0, 70, 0, 125, 0, 207,           /* charset: e, acute, eacute */
        0, 4, 1, 1, 2, 20, 38, 51,          /* charstrings */
        ENDCHAR,
        NUMBER(0), NUMBER(0), RMOVETO, NUMBER(375), NUMBER(500), NUMBER(MINUS_375), HLINETO, ENDCHAR,
        NUMBER(0), NUMBER(625), RMOVETO, NUMBER(125), NUMBER(125), NUMBER(MINUS_125), HLINETO, ENDCHAR,
        NUMBER(125), NUMBER(0), NUMBER(101), NUMBER(194), ENDCHAR,
    };
    /* clang-format on */
    const BoxGlyph glyphs[] = {{'e', .advance = 500}, {0xB4, .advance = 500}, {0xE9, .advance = 500}};
    const LtBytes base = with_table(make_box_font(glyphs, LT_COUNT(glyphs)), "glyf", (LtBytes){0});
    Table tables[MOST_TABLES];
    const size_t count = split_tables(with_table(base, "loca", (LtBytes){0}), tables);
    tables[count] = (Table){"CFF ", {cff, sizeof cff}};
    return join_tables("OTTO", tables, count + 1);
}

LtBytes make_cmap(int platform, int encoding, int code) {
    LtBuffer cmap = {0};
    WORDS(&cmap, 0, 1, platform, encoding, 0, 12, 6, 12, 0, code, 1, 1);
    return keep_bytes(&cmap);
}

LtBytes table_of(LtBytes font, const char *tag) {
    Table tables[MOST_TABLES];
    for (size_t i = split_tables(font, tables); i-- > 0;) {
        if (memcmp(tables[i].tag, tag, 4) == 0) return tables[i].bytes;
    }
    return (LtBytes){0};
}

LtBytes with_table(LtBytes font, const char *tag, LtBytes table) {
    Table tables[MOST_TABLES];
    const size_t count = split_tables(font, tables);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (memcmp(tables[i].tag, tag, 4) != 0) tables[kept++] = tables[i];
    }
    if (table.size > 0) tables[kept++] = (Table){tag, table};
    return join_tables((const char *)font.data, tables, kept);
}

static int compare_tags(const void *a, const void *b) {
    return memcmp(((const Table *)a)->tag, ((const Table *)b)->tag, 4);
}

LtBytes make_woff(LtBytes font) {
    Table tables[MOST_TABLES];
    const size_t count = split_tables(font, tables);
    qsort(tables, count, sizeof *tables, compare_tags);
    const size_t start = 44 + 20 * count;
    size_t expanded = 12 + 16 * count;
    LtBuffer directory = {0};
    LtBuffer body = {0};
    for (size_t i = 0; i < count; i++) {
        const LtBytes table = tables[i].bytes;
        const size_t offset = body.size;
        LtError error;
        require(lt_deflate(table, LT_DEFLATE_ZLIB, 1, &body, &error) == LT_OK);
        if (body.size - offset >= table.size) {
            lt_buffer_truncate(&body, offset);
            lt_buffer_append(&body, table.data, table.size);
        }
        lt_buffer_append(&directory, tables[i].tag, 4);
        const size_t fields[] = {start + offset, body.size - offset, table.size, 0};
        for (size_t f = 0; f < LT_COUNT(fields); f++) lt_buffer_append_be(&directory, fields[f], 4);
        lt_buffer_append_be(&body, 0, (4 - body.size % 4) % 4);
        expanded += (table.size + 3) / 4 * 4;
    }
    LtBuffer file = {0};
    lt_buffer_append_string(&file, "wOFF");
    lt_buffer_append(&file, font.data, 4);
    lt_buffer_append_be(&file, start + body.size, 4);
    WORDS(&file, (int)count, 0, (int)(expanded >> 16), (int)expanded, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    lt_buffer_append(&file, directory.data, directory.size);
    lt_buffer_append(&file, body.data, body.size);
    lt_buffer_free(&directory);
    lt_buffer_free(&body);
    return keep_bytes(&file);
}

/* In a collection, offsets count from the start of the whole file. */
static void append_face(LtBuffer *file, LtBytes font) {
    const size_t start = file->size;
    LtCursor cursor = lt_cursor(font);
    lt_buffer_append(file, lt_cursor_take(&cursor, 12).data, 12);
    for (size_t left = (size_t)(font.data[4] << 8 | font.data[5]); left > 0; left--) {
        lt_buffer_append_be(file, lt_cursor_be32(&cursor), 4);
        lt_buffer_append_be(file, lt_cursor_be32(&cursor), 4);
        lt_buffer_append_be(file, lt_cursor_be32(&cursor) + start, 4);
        lt_buffer_append_be(file, lt_cursor_be32(&cursor), 4);
    }
    lt_buffer_append(file, font.data + cursor.position, lt_cursor_left(&cursor));
}

LtBytes make_ttc(LtBytes first, LtBytes second) {
    LtBuffer file = {0};
    lt_buffer_append_string(&file, "ttcf");
    WORDS(&file, 1, 0, 0, 2, 0, 20);
    lt_buffer_append_be(&file, 20 + first.size, 4);
    append_face(&file, first);
    append_face(&file, second);
    return keep_bytes(&file);
}
