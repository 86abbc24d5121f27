#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "types/pixels/parse/bmp.h"

void fuzz_one(LtBytes input) {
    fuzz_raster(lt_bmp_decode, input);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    SetTraceLogLevel(LOG_ERROR);
    const Image image = busy_image(9, 3, true);
    add(encode_image(image, LT_FORMAT_BMP));
    UnloadImage(image);
    static const char runs[] = "BM\0\0\0\0\0\0\0\0>\0\0\0(\0\0\0\5\0\0\0\3\0\0\0\1\0\4\0\2\0\0\0"
                               "....................\0\0\xFF\0\xFF\0\0\0\0\3\x11\0\0\0\0\2\1\1\3\1\0\1";
    add((LtBytes){(const unsigned char *)runs, sizeof runs - 1});
}
