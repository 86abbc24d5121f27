#include "types/list.h"

const LtTypeRow lt_image_row = {
    .name = "image",
    .phrase = "an image",
    .id_prefix = "IMG",
    .folder = "images",
};
