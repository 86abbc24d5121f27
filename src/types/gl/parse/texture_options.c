#include "types/gl/parse/texture_options.h"

const LtOptionRow lt_texture_option_rows[] = {
    {.key = "mipmaps", .kind = LT_OPTION_FLAG},
    {.key = "filter", .kind = LT_OPTION_CHOICE, .choices = "point bilinear trilinear"},
    {.key = "wrap", .kind = LT_OPTION_CHOICE, .choices = "repeat clamp mirror"},
    {.key = "srgb", .kind = LT_OPTION_FLAG},
    {.key = "premultiply", .kind = LT_OPTION_FLAG},
    {.key = "opaque", .kind = LT_OPTION_FLAG},
    {0},
};
