#include "types/list.h"

static const LtOptionRow options[] = {
    {.key = "floats", .kind = LT_OPTION_FLAG},
    {.key = "opaque", .kind = LT_OPTION_FLAG},
    {0},
};

const LtTypeRow lt_image_row = {
    .name = "image",
    .phrase = "an image",
    .id_prefix = "IMG",
    .folder = "images",
    .options = options,
};
