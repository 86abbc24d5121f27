/* Fonts that a pack has baked, against baking them at run time. */
#include "bench.h"

#include "base/text.h"

#include <rlgl.h>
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

/* ---- The longest update while a large font loads ---- */

static const Face large = {"cjk.ttf", "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf", 32, 0x4E00, 20900};

static void pack_large_font(void) {
    const char *config = rule_for(&large);
    save("large-font/" LT_CONFIG_FILE, (LtBytes){(const unsigned char *)config, strlen(config)});
    shell("cp %s large-font/%s", large.source, large.file);
    shell("rm -f large-font.pack && '%s' pack large-font --out large-font.pack", TOOL);
}

/* The second figure is what the driver takes to reserve another texture like the atlas, without its pixels. */
static Figures load_large_font(const char *root, LtStoreDesc desc) {
    open_window();
    LtScope *scope = open_scope(root, desc);
    const LtFontId id = lt_font_id(lt_scope_store(scope), text("%s?size=%d", large.file, large.size));
    lt_acquire(scope, id);
    Figures figures = {{run_frames(scope, 0).longest_cpu_ms}};
    const Font font = lt_font(scope, id);
    if (font.glyphCount < large.count) give_up("%s lacks glyphs", large.file);

    const double start = thread_cpu_ms();
    rlLoadTexture(NULL, font.texture.width, font.texture.height, font.texture.format, 1);
    time_call(&figures.of[1], start);
    return figures;
}

static Figures load_with_workers(const char *root) {
    return load_large_font(root, (LtStoreDesc){0});
}

static Figures load_without_workers(const char *root) {
    return load_large_font(root, (LtStoreDesc){.workers = LT_NO_WORKERS});
}

static void report_large_font(const Figures *medians) {
    static const char *const works[] = {"A font of 20,900 glyphs", "The same, cooked, with no workers"};
    for (size_t i = 0; i < LT_COUNT(works); i++) {
        print_long_frame((LongFrame){works[i], medians[i].of[0], "reserving the atlas", .driver_ms = medians[i].of[1]});
    }
}

const Benchmark large_font_benchmark = {
    .name = "large-font",
    .table = LONG_FRAMES,
    .rounds = 3,
    .prepare = pack_large_font,
    .trials = {{load_with_workers, "large-font"}, {load_without_workers, "large-font.pack"}},
    .report = report_large_font,
};
