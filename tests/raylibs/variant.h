/* The raylib that this program is linked against, and the groups of tests. */
#ifndef TESTING_VARIANT_H
#define TESTING_VARIANT_H

#include "support/window/window.h"

typedef enum Decoders { DECODERS_UNKNOWN, DECODERS_FEW, DECODERS_JPEG_AND_HDR, DECODERS_ALL } Decoders;

typedef struct Variant {
    const char *name;
    int gl;                   /* as rlGetVersion gives it; 0: any */
    const char *gles_version; /* what Mesa is held to */
    Decoders decoders;
    bool has_custom_frame_control;
    bool is_on_wayland;
} Variant;

extern Variant variant;

/* Each returns how many tests failed. */
int run_picture_tests(int scale);
int run_frame_tests(void);
int run_asset_tests(void);

#endif
