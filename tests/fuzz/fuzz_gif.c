#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "types/pixels/parse/gif.h"

void fuzz_one(LtBytes input) {
    fuzz_raster(lt_gif_decode, input);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    SetTraceLogLevel(LOG_ERROR);
    const Image image = busy_image(9, 3, true);
    add(encode_image(image, LT_FORMAT_GIF));
    UnloadImage(image);
    static const char interlaced[] = "GIF89a\6\0\6\0\0\0\0!\xF9\4\1\0\0\2\0,\0\0\0\0\6\0\6\0\xC0......"
                                     "\2\5\x84\x8F\xA9\xCB\x5D\0;";
    add((LtBytes){(const unsigned char *)interlaced, sizeof interlaced - 1});
}
