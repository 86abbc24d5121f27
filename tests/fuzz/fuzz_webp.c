#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "types/pixels/parse/webp.h"
#include "types/pixels/tool/webp_encode.h"

void fuzz_one(LtBytes input) {
    fuzz_raster(lt_webp_decode, input);
}

/* One frame of 13 x 9, at 2, 2 on a canvas of 16 x 12. */
static void add_animation(void (*add)(LtBytes seed), LtBytes still) {
    enum { RIFF_HEADER_SIZE = 12, FRAME_HEADER_SIZE = 16 };
    static const char start[] = "WEBPVP8X\12\0\0\0\22\0\0\0\17\0\0\13\0\0ANIM\6\0\0\0\0\0\0\0\0\0ANMF";
    const size_t frame_size = FRAME_HEADER_SIZE + still.size - RIFF_HEADER_SIZE;
    LtBuffer file = {0};
    lt_buffer_append_string(&file, "RIFF");
    lt_buffer_append_le(&file, sizeof start - 1 + 4 + frame_size, 4);
    lt_buffer_append(&file, start, sizeof start - 1);
    lt_buffer_append_le(&file, frame_size, 4);
    lt_buffer_append(&file, "\1\0\0\1\0\0\14\0\0\10\0\0\144\0\0\0", FRAME_HEADER_SIZE);
    lt_buffer_append(&file, still.data + RIFF_HEADER_SIZE, still.size - RIFF_HEADER_SIZE);
    add(keep_bytes(&file));
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    const Image image = busy_image(13, 9, true);
    LtBuffer lossy = {0};
    LtError error;
    lt_webp_encode((LtPicture){image.data, 13, 9}, 75, &lossy, &error);
    add(keep_bytes(&lossy));
    add(encode_image(image, LT_FORMAT_WEBP));
    add_animation(add, encode_image(image, LT_FORMAT_WEBP));
    UnloadImage(image);
}
