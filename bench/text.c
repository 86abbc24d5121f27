/* lt_text_draw against DrawTextEx. */
#include "bench.h"

#include "base/text.h"
#include "base/unicode.h"

#include <lantern/text.h>

enum { PAGE_CHARACTERS = 2000, IN_A_LINE = 80, HAN_GLYPHS = 20000, SIZE = 16, FRAMES = 60 };

static void copy_fonts(void) {
    shell("mkdir -p text && cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf text/latin.ttf && "
          "cp /usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf text/han.ttf");
}

static bool is_han(const char *file) {
    return lt_text_equal(file, "han.ttf");
}

/* No Han character comes twice, and they are spread over the whole font. */
static const char *page_for(const char *file) {
    static const char prose[] = "The little flame hops from stone to stone, and lights every candle on its way. ";
    LtBuffer page = {0};
    for (uint32_t i = 0; i < PAGE_CHARACTERS; i++) {
        lt_utf8_append(&page, is_han(file) ? 0x4E00 + i * 7919 % HAN_GLYPHS : (uint32_t)prose[i % (sizeof prose - 1)]);
        if (i % IN_A_LINE == IN_A_LINE - 1) lt_buffer_append_string(&page, "\n");
    }
    const char *lasting = text("%s", lt_buffer_string(&page));
    lt_buffer_free(&page);
    return lasting;
}

typedef struct Page {
    const char *text;
    float size;
    Font font;      /* for raylib */
    LtScope *scope; /* or else for Lantern */
    LtFontId id;
} Page;

/* It times the call alone. Drawing its batch is the GPU's work, which here is done in software. */
static double draw_frame(const Page *page) {
    if (page->scope) lt_store_update(lt_scope_store(page->scope));
    BeginDrawing();
    ClearBackground(BLACK);
    const double start = thread_cpu_ms();
    if (page->scope) {
        lt_text_draw(page->scope, page->id, page->text, (Vector2){0}, &(LtTextStyle){.size = page->size}, WHITE);
    } else {
        DrawTextEx(page->font, page->text, (Vector2){0}, page->size, 0, WHITE);
    }
    const double spent = thread_cpu_ms() - start;
    EndDrawing();
    return spent;
}

static Figures draw_frames(const Page *page) {
    for (int i = 0; i < FRAMES / 2; i++) draw_frame(page);
    double total = 0;
    for (int i = 0; i < FRAMES; i++) total += draw_frame(page);
    return (Figures){{total / FRAMES}};
}

/* Lantern leaves out what lies outside the window, so the window holds the whole page. */
static void open_large_window(int size) {
    SetConfigFlags(FLAG_WINDOW_HIDDEN);
    InitWindow(IN_A_LINE * size, (PAGE_CHARACTERS / IN_A_LINE + 4) * size, "text");
}

static Figures raylib_draws(const char *file) {
    static int characters[HAN_GLYPHS];
    for (int i = 0; i < HAN_GLYPHS; i++) characters[i] = 0x4E00 + i;
    open_large_window(SIZE);
    const Font font =
        LoadFontEx(text("text/%s", file), SIZE, is_han(file) ? characters : NULL, is_han(file) ? HAN_GLYPHS : 0);
    return draw_frames(&(Page){page_for(file), SIZE, .font = font});
}

static Page lantern_page(const char *file, int size) {
    open_large_window(size);
    LtScope *scope = open_scope("text", (LtStoreDesc){0});
    lt_text_prepare(lt_scope_store(scope));
    const LtFontId id = lt_font_id(lt_scope_store(scope), file);
    lt_asset_wait(scope, id);
    return (Page){page_for(file), (float)size, .scope = scope, .id = id};
}

static Figures lantern_draws(const char *file) {
    const Page page = lantern_page(file, SIZE);
    return draw_frames(&page);
}

static void report(const Figures *medians) {
    print_comparison((Comparison){"2,000 CJK characters from 20,000 glyphs", "`DrawTextEx`", "ms", medians[0].of[0],
                                  medians[1].of[0], .must = 10, .goal = 10});
    print_comparison((Comparison){"A page of 2,000 Latin characters", "`DrawTextEx`", "ms", medians[2].of[0],
                                  medians[3].of[0], .must = 1.2, .goal = 1.2, .goal_text = "at most 1.2",
                                  .is_size = true});
}

const Benchmark text_benchmark = {
    .name = "text",
    .rounds = 5,
    .prepare = copy_fonts,
    .trials = {{raylib_draws, "han.ttf"},
               {lantern_draws, "han.ttf"},
               {raylib_draws, "latin.ttf"},
               {lantern_draws, "latin.ttf"}},
    .report = report,
};

/* ---- The first frames of a page ---- */

/* The second figure is how many frames made glyphs. */
static Figures draw_new_page(const char *file) {
    const Page page = lantern_page(file, 2 * SIZE);
    Figures figures = {0};
    for (int i = 0; i < FRAMES / 2; i++) {
        const double spent = draw_frame(&page);
        figures.of[0] = LT_MAX(figures.of[0], spent);
        figures.of[1] += spent > 2;
    }
    return figures;
}

static void report_new_glyphs(const Figures *medians) {
    print_long_frame(
        (LongFrame){.work = text("Drawing 2,000 new CJK glyphs at 32 px, over %.0f frames", medians[0].of[1]),
                    .longest_ms = medians[0].of[0]});
}

const Benchmark new_glyphs_benchmark = {
    .name = "new-glyphs",
    .table = LONG_FRAMES,
    .rounds = 5,
    .prepare = copy_fonts,
    .trials = {{draw_new_page, "han.ttf"}},
    .report = report_new_glyphs,
};
