#include "types/pixels/parse/png.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "formats/deflate.h"
#include "types/pixels/parse/image_faults.h"

typedef struct Chunk {
    uint32_t name;
    LtBytes data;
    LtBytes checked; /* the name and the data */
    uint32_t crc;
} Chunk;

enum { IHDR = 0x49484452, PLTE = 0x504C5445, TRNS = 0x74524E53, IDAT = 0x49444154, IEND = 0x49454E44 };
enum { CGBI = 0x43674249 };

static LtStatus damaged(const char *how, LtError *error) {
    return lt_image_fail_damaged(LT_FORMAT_PNG, how, error);
}

/* Of a chunk that the file ends in, this gives as much as there is. */
static Chunk read_chunk(LtCursor *cursor) {
    const uint64_t size = lt_cursor_be32(cursor);
    Chunk chunk = {.checked = lt_cursor_take(cursor, LT_MIN(size + 4, lt_cursor_left(cursor)))};
    LtCursor inside = lt_cursor(chunk.checked);
    chunk.name = lt_cursor_be32(&inside);
    chunk.data = lt_cursor_take(&inside, lt_cursor_left(&inside));
    chunk.crc = lt_cursor_be32(cursor);
    return chunk;
}

static LtStatus read_header(const Chunk *chunk, const LtLimits *limits, LtPng *png, LtError *error) {
    /* A bit for each depth that a colour type may have. */
    static const struct {
        unsigned channels, depths;
    } colors[] = {[LT_PNG_GREY] = {1, 1 | 2 | 4 | 8 | 16},
                  [LT_PNG_RGB] = {3, 8 | 16},
                  [LT_PNG_PALETTE] = {1, 1 | 2 | 4 | 8},
                  [LT_PNG_GREY_ALPHA] = {2, 8 | 16},
                  [LT_PNG_RGBA] = {4, 8 | 16}};
    if (chunk->name == CGBI) return lt_image_fail_unsupported(LT_FORMAT_PNG, "Xcode's private CgBI form", error);
    if (chunk->name != IHDR || chunk->data.size != 13) return damaged("it has no header", error);

    LtCursor cursor = lt_cursor(chunk->data);
    const uint32_t width = lt_cursor_be32(&cursor), height = lt_cursor_be32(&cursor);
    const unsigned depth = lt_cursor_u8(&cursor), color = lt_cursor_u8(&cursor);
    const unsigned methods = lt_cursor_be16(&cursor), interlacing = lt_cursor_u8(&cursor);
    if (color >= LT_COUNT(colors) || !(colors[color].depths & depth) || (depth & (depth - 1))) {
        return damaged("its colour type and bit depth do not go together", error);
    }
    if (methods != 0 || interlacing > 1) return damaged("its header names an unknown method", error);
    *png = (LtPng){.width = width,
                   .height = height,
                   .color = (LtPngColor)color,
                   .depth = depth,
                   .channels = colors[color].channels,
                   .interlaced = interlacing == 1};
    return lt_image_check_size(width, height, limits, error);
}

static void take_chunk(const Chunk *chunk, LtPng *png) {
    const bool keyed = png->color == LT_PNG_GREY || png->color == LT_PNG_RGB;
    if (chunk->name == IDAT) {
        if (!png->data_chunks.data) png->data_chunks.data = chunk->checked.data - 4;
        png->data_chunks.size = (size_t)(chunk->checked.data + chunk->checked.size - png->data_chunks.data);
        png->deflated_size += chunk->data.size;
    } else if (chunk->name == PLTE) {
        png->palette = chunk->data;
    } else if (chunk->name == TRNS) {
        if (png->color == LT_PNG_PALETTE || (keyed && chunk->data.size == 2 * png->channels)) {
            png->transparency = chunk->data;
        }
    }
}

/* Tools edit chunks without mending their checksums, and raylib never looks at those, so a wrong one is only a flaw. */
static void verify_chunk(const Chunk *chunk, LtPng *png) {
    const bool matters = chunk->name == IHDR || chunk->name == PLTE || chunk->name == TRNS || chunk->name == IDAT;
    if (!matters || lt_crc32(0, chunk->checked.data, chunk->checked.size) == chunk->crc) return;
    png->data_fails_crc |= chunk->name == IDAT;
    png->flaw = LT_PNG_WRONG_CHECKSUM;
}

LtStatus lt_png_open(LtBytes file, const LtLimits *limits, LtPng *png, LtError *error) {
    *png = (LtPng){0};
    LtCursor cursor = lt_cursor(file);
    if (file.size >= 8 && !lt_cursor_accept(&cursor, "\x89PNG\r\n\x1A\n", 8)) {
        return damaged("its signature is wrong, as when Git or FTP converts line ends", error);
    }
    Chunk chunk = read_chunk(&cursor);
    if (cursor.overrun) return lt_image_fail_cut(LT_FORMAT_PNG, error);
    LT_TRY(read_header(&chunk, limits, png, error));
    while (chunk.name != IEND && !cursor.overrun) {
        verify_chunk(&chunk, png);
        chunk = read_chunk(&cursor);
        take_chunk(&chunk, png);
    }
    png->has_end = !cursor.overrun;
    if (!png->has_end && !png->flaw) png->flaw = LT_IMAGE_LACKS_END("PNG");

    const uint64_t bits = (uint64_t)png->width * png->height * png->depth * png->channels;
    if (png->deflated_size <= 2 || bits / 8 / LT_DEFLATE_BEST_RATIO > png->deflated_size) {
        return png->has_end ? damaged("it has too little pixel data", error) : lt_image_fail_cut(LT_FORMAT_PNG, error);
    }
    return png->color != LT_PNG_PALETTE || png->palette.size ? LT_OK : damaged("it has no palette", error);
}

void lt_png_join_data(const LtPng *png, unsigned char *joined) {
    for (LtCursor cursor = lt_cursor(png->data_chunks); !cursor.overrun;) {
        const Chunk chunk = read_chunk(&cursor);
        if (chunk.name != IDAT) continue;
        memcpy(joined, chunk.data.data, chunk.data.size);
        joined += chunk.data.size;
    }
}
