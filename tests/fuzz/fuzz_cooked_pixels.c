#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "base/cursor.h"
#include "formats/deflate.h"
#include "types/pixels/tool/cooked_writer.h"

/* Chance never gets past the checksums. */
static void mend_checksums(unsigned char *file, size_t file_size) {
    for (size_t size = LT_COOKED_HEADER_SIZE; size >= 8 && size <= file_size;) {
        const uint32_t crc = lt_crc32(0, file, size - 4);
        for (size_t i = 0; i < 4; i++) file[size - 4 + i] = (unsigned char)(crc >> 8 * i);
        LtCursor trailer = lt_cursor((LtBytes){file + size - 8, 4});
        file += size;
        file_size -= size;
        size = lt_cursor_le32(&trailer);
    }
}

static void read_every_strip(LtBytes file, bool keeps_blocks) {
    LtCookedPixels cooked;
    LtError error;
    if (lt_cooked_pixels_open(file, file.size, &(LtLimits){.image_pixels = 1 << 16}, &cooked, &error) != LT_OK) return;
    cooked.keeps_blocks = keeps_blocks && cooked.coding == LT_STRIPS_BC7;
    unsigned char *pixels = lt_allocate(NULL, lt_cooked_pixels_size(&cooked, 0, cooked.height));
    unsigned char *mipmaps = lt_allocate(NULL, lt_cooked_pixels_mipmaps_size(&cooked));
    while (!lt_cooked_pixels_done(&cooked, true)) {
        require(cooked.offset + cooked.size <= file.size);
        if (lt_cooked_pixels_read_strip(&cooked, file.data + cooked.offset, pixels, mipmaps, &error) != LT_OK) break;
    }
    lt_free(NULL, pixels);
    lt_free(NULL, mipmaps);
}

void fuzz_one(LtBytes input) {
    read_every_strip(input, false);
    unsigned char *mended = lt_allocate(NULL, input.size);
    require(mended);
    if (input.size > 0) memcpy(mended, input.data, input.size);
    mend_checksums(mended, input.size);
    read_every_strip((LtBytes){mended, input.size}, false);
    read_every_strip((LtBytes){mended, input.size}, true);
    lt_free(NULL, mended);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    const Image image = busy_image(13, 9, true);
    const LtPixelCoding codings[] = {{LT_STRIPS_LZ4},
                                     {LT_STRIPS_LZ4, .has_mipmaps = true},
                                     {LT_STRIPS_BC7, .has_mipmaps = true, .space = {true, true}},
                                     {LT_STRIPS_WEBP},
                                     {LT_STRIPS_WEBP, 80}};
    for (size_t i = 0; i < LT_COUNT(codings); i++) {
        LtBuffer file = {0};
        LtError error;
        lt_cooked_pixels_write((LtPicture){image.data, 13, 9}, codings[i], &file, &error);
        add(lt_buffer_bytes(&file));
        lt_buffer_free(&file);
    }
    UnloadImage(image);
}
