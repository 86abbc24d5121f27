#include "types/gl/parse/texture_options.h"
#include "types/list.h"

const LtTypeRow lt_cubemap_row = {
    .name = "cubemap",
    .phrase = "a cubemap",
    .id_prefix = "CUBE",
    .folder = "cubemaps",
    .options = lt_texture_option_rows,
};
