#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "base/cursor.h"
#include "formats/deflate.h"
#include "types/pixels/parse/png.h"

static void append_rows(LtBuffer *rows, LtCursor *input, size_t width, size_t height, size_t bits) {
    for (size_t y = 0; width > 0 && y < height; y++) {
        lt_buffer_append_le(rows, lt_cursor_u8(input) % 5, 1);
        for (size_t i = 0; i < (width * bits + 7) / 8; i++) lt_buffer_append_le(rows, lt_cursor_u8(input), 1);
    }
}

/* Chance never gets past the checksums, so the input is also taken as the makings of a valid file. */
static void wrap(LtBytes bytes, LtBuffer *file) {
    static const unsigned char kinds[][3] = {{0, 1, 1}, {0, 2, 1},  {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                                             {2, 8, 3}, {2, 16, 3}, {3, 1, 1},  {3, 2, 1}, {3, 4, 1},
                                             {3, 8, 1}, {4, 8, 2},  {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
    static const size_t passes[][4] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                       {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    LtCursor input = lt_cursor(bytes);
    const unsigned char width = lt_cursor_u8(&input) % 24 + 1, height = lt_cursor_u8(&input) % 24 + 1;
    const unsigned char *kind = kinds[lt_cursor_u8(&input) % LT_COUNT(kinds)], choices = lt_cursor_u8(&input);
    const unsigned char header[] = {0, 0, 0, width, 0, 0, 0, height, kind[1], kind[0], 0, 0, choices & 1};
    lt_buffer_append_string(file, "\x89PNG\r\n\x1A\n");
    append_png_chunk(file, "IHDR", (LtBytes){header, sizeof header});
    append_png_chunk(file, "PLTE", (LtBytes){header, 12});
    append_png_chunk(file, "tRNS", lt_cursor_take(&input, choices >> 5));

    LtBuffer rows = {0}, deflated = {0};
    for (size_t i = choices & 1; i < (choices & 1 ? LT_COUNT(passes) : 1); i++) {
        const size_t *pass = passes[i];
        append_rows(&rows, &input, (width + pass[2] - 1 - pass[0]) / pass[2],
                    (height + pass[3] - 1 - pass[1]) / pass[3], kind[1] * kind[2]);
    }
    LtError error;
    require(lt_deflate(lt_buffer_bytes(&rows), LT_DEFLATE_ZLIB, 1, &deflated, &error) == LT_OK);
    const size_t split = choices >> 1 & 3;
    append_png_chunk(file, "IDAT", (LtBytes){deflated.data, split});
    append_png_chunk(file, "IDAT", (LtBytes){deflated.data + split, deflated.size - split});
    append_png_chunk(file, "IEND", (LtBytes){0});
    lt_buffer_free(&rows);
    lt_buffer_free(&deflated);
}

static LtStatus decode(LtBytes file) {
    LtPng png;
    LtError error;
    LT_TRY(lt_png_open(file, &(LtLimits){.image_pixels = 1 << 16}, &png, &error));
    unsigned char *pixels = malloc(lt_png_room(&png));
    require(pixels);
    const LtStatus status = lt_png_decode(&png, pixels, NULL, &error);
    free(pixels);
    return status;
}

void fuzz_one(LtBytes input) {
    decode(input);
    LtBuffer file = {0};
    wrap(input, &file);
    require(decode(lt_buffer_bytes(&file)) == LT_OK);
    lt_buffer_free(&file);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    const Image image = busy_image(13, 9, true);
    add(encode_image(image, LT_FORMAT_PNG));
    add((LtBytes){image.data, 64});
    UnloadImage(image);
}
