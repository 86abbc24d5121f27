#include "types/pixels/parse/png.h"

#include "base/cursor.h"
#include "formats/deflate.h"
#include "types/pixels/parse/image_faults.h"

typedef struct Chunk {
    char name[5];
    LtBytes data, whole;
} Chunk;

static LtStatus damaged(const char *how, LtError *error) {
    return lt_image_fail_damaged(LT_FORMAT_PNG, how, error);
}

static bool is(const Chunk *chunk, const char *name) {
    return memcmp(chunk->name, name, 4) == 0;
}

static bool is_critical(const Chunk *chunk) {
    return !(chunk->name[0] & 0x20);
}

static LtStatus read_chunk(LtCursor *cursor, Chunk *chunk, LtError *error) {
    const size_t start = cursor->position;
    const uint32_t size = lt_cursor_be32(cursor);
    const LtBytes checked = lt_cursor_take(cursor, (uint64_t)size + 4);
    const uint32_t crc = lt_cursor_be32(cursor);
    if (cursor->overrun || !checked.data) return lt_image_fail_cut(LT_FORMAT_PNG, error);
    *chunk = (Chunk){.data = {checked.data + 4, size}, .whole = {cursor->bytes.data + start, (size_t)size + 12}};
    memcpy(chunk->name, checked.data, 4);
    /* Some tools edit comments and profiles without mending their checksums, which does the pixels no harm. */
    const bool matters = is_critical(chunk) || is(chunk, "tRNS");
    if (matters && lt_crc32(0, checked.data, checked.size) != crc) return damaged("a checksum is wrong", error);
    return LT_OK;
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
    if (is(chunk, "CgBI")) return lt_image_fail_unsupported(LT_FORMAT_PNG, "Xcode's private CgBI form", error);
    if (!is(chunk, "IHDR") || chunk->data.size != 13) return damaged("it has no header", error);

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

static LtStatus take_chunk(const Chunk *chunk, LtPng *png, LtError *error) {
    if (is(chunk, "IDAT")) {
        if (!png->data_chunks.data) png->data_chunks.data = chunk->whole.data;
        if (png->data_chunks.data + png->data_chunks.size != chunk->whole.data) {
            return damaged("its pixel data is not in one run", error);
        }
        png->data_chunks.size += chunk->whole.size;
        png->deflated_size += chunk->data.size;
    } else if (is(chunk, "PLTE")) {
        if (chunk->data.size % 3 || chunk->data.size > 3 * 256) return damaged("its palette has a wrong size", error);
        png->palette = chunk->data;
    } else if (is(chunk, "tRNS")) {
        const bool keyed = png->color == LT_PNG_GREY || png->color == LT_PNG_RGB;
        if (png->color == LT_PNG_PALETTE || (keyed && chunk->data.size == 2 * png->channels)) {
            png->transparency = chunk->data;
        }
    } else if (is_critical(chunk)) {
        return damaged("it has an unknown or repeated chunk", error);
    }
    return LT_OK;
}

LtStatus lt_png_open(LtBytes file, const LtLimits *limits, LtPng *png, LtError *error) {
    *png = (LtPng){0};
    LtCursor cursor = lt_cursor(file);
    if (file.size < 8) return lt_image_fail_cut(LT_FORMAT_PNG, error);
    if (!lt_cursor_accept(&cursor, "\x89PNG\r\n\x1A\n", 8)) {
        return damaged("its signature is wrong, as when Git or FTP converts line ends", error);
    }
    Chunk chunk = {0};
    LT_TRY(read_chunk(&cursor, &chunk, error));
    LT_TRY(read_header(&chunk, limits, png, error));
    for (;;) {
        LT_TRY(read_chunk(&cursor, &chunk, error));
        if (is(&chunk, "IEND")) break;
        LT_TRY(take_chunk(&chunk, png, error));
    }
    if (png->deflated_size == 0) return damaged("it has no pixel data", error);
    if (png->color == LT_PNG_PALETTE && png->palette.size == 0) return damaged("it has no palette", error);
    const uint64_t bits = (uint64_t)png->width * png->height * png->depth * png->channels;
    if (bits / 8 / LT_DEFLATE_BEST_RATIO > png->deflated_size) return damaged("it has too little pixel data", error);
    return LT_OK;
}
