#include "types/font_files.h"

#include "base/cursor.h"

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

LtBytes make_ttf(uint32_t first, uint32_t last) {
    static const char *const tags[TABLE_COUNT] = {"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"};
    const int count = (int)(last - first) + 2;
    LtBuffer tables[TABLE_COUNT] = {{0}};
    WORDS(&tables[CMAP], 0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1);
    WORDS(&tables[CMAP], (int)(first >> 16), (int)first, (int)(last >> 16), (int)last, 0, 1);
    WORDS(&tables[HEAD], 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 900, 800, 0, 8, 2, 1,
          0);
    WORDS(&tables[HHEA], 1, 0, 800, -200, 0, 1000, 0, 0, 900, 1, 0, 0, 0, 0, 0, 0, 0, count);
    WORDS(&tables[MAXP], 0, 0x5000, count);
    for (uint32_t i = 0; i < (uint32_t)count; i++)
        append_glyph(tables, i, first + i - 1 == ' ' || first + i - 1 == 0x3000);
    lt_buffer_append_be(&tables[LOCA], tables[GLYF].size, 4);

    LtBuffer file = {0};
    WORDS(&file, 1, 0, TABLE_COUNT, 64, 2, 48);
    for (size_t i = 0, offset = 12 + 16 * TABLE_COUNT; i < TABLE_COUNT; offset += tables[i++].size) {
        lt_buffer_append_string(&file, tags[i]);
        lt_buffer_append_be(&file, offset, 8);
        lt_buffer_append_be(&file, tables[i].size, 4);
    }
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        lt_buffer_append(&file, tables[i].data, tables[i].size);
        lt_buffer_free(&tables[i]);
    }
    return keep_bytes(&file);
}

/* In a collection, offsets count from the start of the whole file. */
static void append_face(LtBuffer *file, LtBytes font) {
    const size_t start = file->size;
    LtCursor cursor = lt_cursor(font);
    lt_buffer_append(file, lt_cursor_take(&cursor, 12).data, 12);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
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
