#include "types/gl/parse/texture_options.h"
#include "types/sprite/parse/sprite_options.h"

static bool is_name(const char *text) {
    return *text != '\0';
}

static bool is_pivot(const char *text) {
    float pivot[2];
    return lt_pivot_read(text, pivot);
}

static bool is_nine_patch(const char *text) {
    float borders[4];
    return lt_nine_patch_read(text, borders);
}

static const LtOptionRow options[] = {
    {.key = "atlas", .kind = LT_OPTION_OTHER, .accepts = is_name, .wanted = "a name in quotes"},
    {.key = "page_size",
     .kind = LT_OPTION_INTEGER,
     .lowest = LT_SMALLEST_PAGE_SIDE,
     .highest = LT_LARGEST_PAGE_SIDE,
     .wanted = "a number of pixels from 64 to 16384"},
    {.key = "pivot", .kind = LT_OPTION_OTHER, .accepts = is_pivot, .wanted = LT_PIVOT_WANTED},
    {.key = "nine_patch", .kind = LT_OPTION_OTHER, .accepts = is_nine_patch, .wanted = LT_NINE_PATCH_WANTED},
    LT_FILTER_OPTION_ROW,
    LT_WRAP_OPTION_ROW,
    {.key = "mipmaps", .kind = LT_OPTION_FLAG},
    {.key = "srgb", .kind = LT_OPTION_FLAG},
    {.key = "premultiply", .kind = LT_OPTION_FLAG},
    {0},
};

/* It has no extensions: only a rule makes a file a sprite. */
const LtTypeRow lt_sprite_row = {
    .name = "sprite",
    .phrase = "a sprite",
    .id_prefix = "SPRITE",
    .folder = "sprites",
    .header = "sprite.h",
    .options = options,
};
