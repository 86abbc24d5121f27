#include "types/pixels/parse/png.h"

#include "formats/deflate.h"
#include "types/pixels/parse/png_unfilter.h"

#include <string.h>

/* Returns where the chunk starts, for end_chunk. */
static size_t begin_chunk(LtBuffer *file, const char *name) {
    const size_t start = file->size;
    lt_buffer_append_be(file, 0, 4);
    lt_buffer_append_string(file, name);
    return start;
}

static void end_chunk(LtBuffer *file, size_t start) {
    if (file->failed) return;
    const size_t size = file->size - start - 8;
    for (size_t i = 0; i < 4; i++) file->data[start + i] = (unsigned char)(size >> (24 - 8 * i));
    lt_buffer_append_be(file, lt_crc32(0, file->data + start + 4, size + 4), 4);
}

static uint32_t adler32(uint32_t adler, const unsigned char *bytes, size_t size) {
    enum { MODULUS = 65521, LONGEST_RUN = 5552 };
    uint32_t low = adler & 0xFFFF, high = adler >> 16;
    for (size_t i = 0; i < size; low %= MODULUS, high %= MODULUS) {
        for (const size_t end = LT_MIN(size, i + LONGEST_RUN); i < end; i++) high += low += bytes[i];
    }
    return high << 16 | low;
}

static void store_block(LtBuffer *file, const unsigned char *bytes, size_t size, bool last, uint32_t *adler) {
    lt_buffer_append_le(file, last, 1);
    lt_buffer_append_le(file, size, 2);
    lt_buffer_append_le(file, ~size, 2);
    lt_buffer_append(file, bytes, size);
    *adler = adler32(*adler, bytes, size);
}

static void store_rows(const unsigned char *pixels, size_t row_size, size_t height, LtBuffer *file) {
    enum { LARGEST_BLOCK = 65535 };
    const unsigned char filter = LT_PNG_NONE;
    uint32_t adler = 1;
    lt_buffer_append_string(file, "\x78\x01");
    for (size_t y = 0; y < height; y++) {
        store_block(file, &filter, 1, false, &adler);
        for (size_t done = 0; done < row_size; done += LARGEST_BLOCK) {
            const size_t size = LT_MIN(row_size - done, (size_t)LARGEST_BLOCK);
            store_block(file, pixels + y * row_size + done, size, y + 1 == height && done + size == row_size, &adler);
        }
    }
    lt_buffer_append_be(file, adler, 4);
}

static LtStatus deflate_rows(const unsigned char *pixels, size_t row_size, size_t height, LtBuffer *file,
                             LtError *error) {
    const size_t size = height * (1 + row_size);
    unsigned char *rows = lt_allocate(file->allocator, size);
    if (!rows) return lt_fail_memory(error);
    for (size_t y = 0; y < height; y++, pixels += row_size) {
        unsigned char *row = rows + y * (1 + row_size);
        row[0] = LT_PNG_SUB;
        for (size_t i = 0; i < row_size; i++) row[1 + i] = (unsigned char)(pixels[i] - (i < 4 ? 0 : pixels[i - 4]));
    }
    const LtStatus status = lt_deflate((LtBytes){rows, size}, LT_DEFLATE_ZLIB, 6, file, error);
    lt_free(file->allocator, rows);
    return status;
}

LtStatus lt_png_write(const unsigned char *pixels, size_t width, size_t height, bool compress, LtBuffer *file,
                      LtError *error) {
    lt_buffer_append_string(file, "\x89PNG\r\n\x1A\n");
    size_t chunk = begin_chunk(file, "IHDR");
    lt_buffer_append_be(file, width, 4);
    lt_buffer_append_be(file, height, 4);
    lt_buffer_append(file, (const unsigned char[]){8, LT_PNG_RGBA, 0, 0, 0}, 5);
    end_chunk(file, chunk);

    chunk = begin_chunk(file, "IDAT");
    if (compress) {
        LT_TRY(deflate_rows(pixels, 4 * width, height, file, error));
    } else {
        store_rows(pixels, 4 * width, height, file);
    }
    end_chunk(file, chunk);
    end_chunk(file, begin_chunk(file, "IEND"));
    return file->failed ? lt_fail_memory(error) : LT_OK;
}
