#include "types/gl/parse/texture_options.h"

#include "types/gl/parse/sampler.h"

static bool is_sampler(const char *text) {
    unsigned flags = 0;
    return lt_sampler_read(text, &flags);
}

const LtOptionRow lt_texture_option_rows[] = {
    {.key = "mipmaps", .kind = LT_OPTION_FLAG},
    LT_FILTER_OPTION_ROW,
    LT_WRAP_OPTION_ROW,
    {.key = "srgb", .kind = LT_OPTION_FLAG},
    {.key = "premultiply", .kind = LT_OPTION_FLAG},
    {.key = "opaque", .kind = LT_OPTION_FLAG},
    {.key = "cutoff", .kind = LT_OPTION_INTEGER, .lowest = 0, .highest = UINT8_MAX, .wanted = "a number from 0 to 255"},
    {.key = "sampler", .kind = LT_OPTION_OTHER, .accepts = is_sampler, .wanted = "words such as \"linear,mipmaps\""},
    {0},
};
