/* Fonts that a pack has baked, against baking them at run time. */
#include "bench.h"

#include "base/text.h"

#include <string.h>

enum { MOST_GLYPHS = 3000 };

typedef struct Face {
    const char *file, *source;
    int size, first_character, count;
} Face;

static const Face latin = {"latin.ttf", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 96, ' ', 95};
static const Face cjk = {"cjk.ttf", "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf", 32, 0x4E00,
                         MOST_GLYPHS};

static const Face *face_of(const char *file) {
    return lt_text_equal(file, latin.file) ? &latin : &cjk;
}

static const char *rule_for(const Face *face) {
    return text("[[asset]]\nmatch = \"%s\"\nsizes = [%d]\nchars = \"%d-%d\"\n", face->file, face->size,
                face->first_character, face->first_character + face->count - 1);
}

static void pack_fonts(void) {
    const char *config = text("%s%s", rule_for(&latin), rule_for(&cjk));
    save("fonts/" LT_CONFIG_FILE, (LtBytes){(const unsigned char *)config, strlen(config)});
    shell("cp %s fonts/%s && cp %s fonts/%s", latin.source, latin.file, cjk.source, cjk.file);
    shell("rm -f fonts.pack && '%s' pack fonts --out fonts.pack", TOOL);
}

static Figures finish(double start, const Face *face, Font font) {
    const Figures figures = {{clock_after_gl_ms() - start}};
    if (font.baseSize != face->size || font.glyphCount < face->count) give_up("%s lacks glyphs", face->file);
    return figures;
}

static Figures raylib_loads(const char *file) {
    const Face *face = face_of(file);
    int characters[MOST_GLYPHS];
    for (int i = 0; i < face->count; i++) characters[i] = face->first_character + i;
    open_window();
    const double start = clock_after_gl_ms();
    return finish(start, face, LoadFontEx(text("fonts/%s", file), face->size, characters, face->count));
}

static Figures lantern_loads(const char *file) {
    const Face *face = face_of(file);
    open_window();
    const double start = clock_after_gl_ms();
    LtScope *scope = open_scope("fonts.pack", (LtStoreDesc){0});
    return finish(start, face, lt_load_font(scope, text("%s?size=%d", file, face->size)));
}

static void report(const Figures *medians) {
    print_comparison((Comparison){"Cooked font, 96 px Latin", "`LoadFontEx`", "ms", medians[0].of[0], medians[1].of[0],
                                  .must = 2, .goal = 3});
    print_comparison((Comparison){"Cooked font, 3,000 CJK glyphs", "`LoadFontEx`", "ms", medians[2].of[0],
                                  medians[3].of[0], .must = 3, .goal = 4});
}

const Benchmark fonts_benchmark = {
    .name = "fonts",
    .prepare = pack_fonts,
    .trials = {{raylib_loads, "latin.ttf"},
               {lantern_loads, "latin.ttf"},
               {raylib_loads, "cjk.ttf"},
               {lantern_loads, "cjk.ttf"}},
    .report = report,
};
