/* Which atlas a sprite belongs to. */
#include "types/sprite/tool/atlas.h"

#include "base/text.h"
#include "types/pixels/parse/layout.h"
#include "types/pixels/tool/coding.h"
#include "vfs/vfs.h"

#include <math.h>
#include <stdlib.h>

static const char *option(const LtSettings *settings, const char *key, const char *usual) {
    for (size_t i = 0; i < settings->option_count; i++) {
        if (lt_text_equal(settings->options[i].key, key)) return settings->options[i].value;
    }
    return usual;
}

/* Settings point into the rule that they came from. Its first pattern names it, since that outlasts other rules. */
static const char *rule_that_gave_type(const LtVfs *vfs, const char *path, const LtSettings *settings) {
    LT_EACH (const LtMount, mount, &vfs->mounts, link) {
        const char *inside = lt_path_within(path, mount->at);
        if (!inside) continue;
        LtPatternSearch search;
        lt_pattern_search_start(&search, &mount->config.rule_patterns, inside);
        for (size_t number; lt_pattern_search_next(&search, &number);) {
            const LtRule *rule = mount->config.rule_of_pattern[number];
            if (rule->settings.type == settings->type) return rule->match.items[0].text;
        }
    }
    return "";
}

static size_t page_side(const LtVfs *vfs, const LtSettings *settings) {
    const char *given = option(settings, "page_size", NULL);
    const size_t side = given ? strtoul(given, NULL, 10) : LT_USUAL_PAGE_SIDE;
    const size_t largest_square = (size_t)sqrt((double)vfs->limits.image_pixels);
    return LT_MIN(side, LT_MIN(vfs->limits.image_side, largest_square));
}

bool lt_atlas_find(LtVfs *vfs, const char *path, LtBuffer *name) {
    const LtSettings settings = lt_vfs_settings(vfs, path);
    if (lt_text_equal(option(&settings, "mipmaps", "0"), "1")) return false;
    if (!lt_text_equal(option(&settings, "wrap", "clamp"), "clamp")) return false;
    const char *given = option(&settings, "atlas", NULL);
    /* Each language has pages of its own, so that a player loads only one's. */
    LtTag language;
    if (lt_tag_of_file(path, &language)) lt_buffer_printf(name, "%s ", language.text);
    lt_buffer_printf(name, "%zu %s %s %s %s %s", page_side(vfs, &settings), option(&settings, "filter", "default"),
                     option(&settings, "srgb", "0"), option(&settings, "premultiply", "0"), given ? "atlas" : "rule",
                     given ? given : rule_that_gave_type(vfs, path, &settings));
    return true;
}

LtAtlasOptions lt_atlas_options(const LtVfs *vfs, const char *path) {
    const LtSettings settings = lt_vfs_settings(vfs, path);
    LtAtlasOptions options = {.side = page_side(vfs, &settings)};
    if (lt_text_equal(option(&settings, "srgb", "0"), "1")) options.needs |= LT_NEEDS_SRGB;
    if (lt_text_equal(option(&settings, "premultiply", "0"), "1")) options.needs |= LT_NEEDS_PREMULTIPLYING;
    return options;
}
