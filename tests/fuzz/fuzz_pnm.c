#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "types/pixels/parse/pnm.h"

void fuzz_one(LtBytes input) {
    fuzz_raster(lt_pnm_decode, input);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    SetTraceLogLevel(LOG_ERROR);
    const Image image = busy_image(9, 3, true);
    add(encode_image(image, LT_FORMAT_PNM));
    UnloadImage(image);
    add(bytes_of("P1 3 2 101 0 1 0"));
    add(bytes_of("P3 1 2 # note\n1000 1 20 300 4 50 600"));
    add(bytes_of("P4 9 2 abcd"));
    add(bytes_of("P5 2 1 65535 abcd"));
}
