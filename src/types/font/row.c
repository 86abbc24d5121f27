#include "types/list.h"

#include <string.h>

static bool looks_like_ranges(const char *text) {
    return text[0] != '-' && text[strspn(text, "0123456789abcdefABCDEFxXuU+-, ")] == '\0' &&
           strpbrk(text, "0123456789");
}

static bool is_name(const char *text) {
    return text[0] != '\0' && !strpbrk(text, "?&=");
}

static const LtOptionRow options[] = {
    {"size", LT_OPTION_INTEGER, .lowest = 1, .highest = 4096, .wanted = "whole numbers of pixels from 1 to 4096"},
    {"chars", LT_OPTION_OTHER, .accepts = looks_like_ranges,
     .wanted = "ranges of code points, such as \"32-126,1024-1279\""},
    {.key = "chars_from", .kind = LT_OPTION_PATH},
    {"face", LT_OPTION_INTEGER, .lowest = 0, .highest = UINT16_MAX, .wanted = "a number from 0 to 65535"},
    {"style", LT_OPTION_OTHER, .accepts = is_name, .wanted = "the name of a style, such as \"Bold\""},
    {"filter", LT_OPTION_CHOICE, .choices = "point bilinear trilinear"},
    {"fallback", LT_OPTION_OTHER, .accepts = is_name, .wanted = "paths of fonts, such as \"fonts/a.ttf,fonts/b.ttf\""},
    {.key = "subset", .kind = LT_OPTION_FLAG},
    {0},
};

const LtTypeRow lt_font_row = {
    .name = "font",
    .phrase = "a font",
    .id_prefix = "FONT",
    .folder = "fonts",
    .options = options,
    .has_sizes = true,
    .extensions = "ttf otf ttc fnt woff woff2",
};
