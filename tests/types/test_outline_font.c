/* TrueType, CFF and WOFF fonts: their glyphs, their styles, and what is made of damaged ones. */
#include "types/font_files.h"

#include <math.h>

#define FONTS "/usr/share/fonts/"
#define DEJAVU FONTS "truetype/dejavu/DejaVuSans.ttf"
#define CANTARELL FONTS "opentype/cantarell/Cantarell-Regular.otf"
#define INTER FONTS "truetype/inter-vf/Inter.var.ttf"

/* Made by the first release from `boxes`, with sizes = [32] and BOX_CHARS. It is never made again. */
#define FIRST_RELEASE_PACK SOURCE_DIR "/tests/types/fixtures/version-1-glyphs.pack"
#define BOX_CHARS "chars=32,65,66,0xA0,0x301,0x2003,0x200B,0xE000"

#define NO_BREAK_SPACE "\302\240"
#define ACUTE "\314\201"

/* At 32 pixels, 125 of the font's units are 4 pixels. */
static const BoxGlyph boxes[] = {
    {' ', .advance = 250},  {'A', 500, 0, 0, 375, 500, 0},       {'B', 625, 250, 500, 438, 750, .halved = 2},
    {0xA0, .advance = 250}, {0x301, 0, -500, 625, -125, 750, 0}, {0x2003, .advance = 1000},
    {0x200B, .advance = 0}, {0xE000, 0, 0, 0, 375, 500, 0},
};

static Font load_boxes(const char *options) {
    put("boxes.ttf", make_box_font(boxes, LT_COUNT(boxes)));
    return lt_load_font(live.scope, format("boxes.ttf?" BOX_CHARS "%s", options));
}

static LtBytes copy_of(LtBytes bytes) {
    LtBuffer copy = {0};
    lt_buffer_append(&copy, bytes.data, bytes.size);
    return keep_bytes(&copy);
}

static void set_word(LtBytes table, size_t offset, int value) {
    unsigned char *bytes = (unsigned char *)table.data;
    bytes[offset] = (unsigned char)(value / 256);
    bytes[offset + 1] = (unsigned char)(value % 256);
}

/* The coverage of a glyph at a place measured from the pen. raylib's own images have no alpha, and Lantern's do. */
static int coverage_at(GlyphInfo glyph, int x, int y) {
    x -= glyph.offsetX;
    y -= glyph.offsetY;
    if (x < 0 || y < 0 || x >= glyph.image.width || y >= glyph.image.height) return 0;
    const int pixel_size = glyph.image.format == PIXELFORMAT_UNCOMPRESSED_GRAYSCALE ? 1 : 2;
    return ((const unsigned char *)glyph.image.data)[(y * glyph.image.width + x + 1) * pixel_size - 1];
}

typedef struct Ink {
    double pixels, different_pixels;
} Ink;

static void add_ink(GlyphInfo glyph, GlyphInfo other, Ink *ink) {
    for (int y = glyph.offsetY; y < glyph.offsetY + glyph.image.height; y++) {
        for (int x = glyph.offsetX; x < glyph.offsetX + glyph.image.width; x++) {
            ink->pixels += coverage_at(glyph, x, y) / 255.0;
            ink->different_pixels += abs(coverage_at(glyph, x, y) - coverage_at(other, x, y)) / 255.0;
        }
    }
}

static int inked_pixels(Font font, int codepoint) {
    Ink ink = {0};
    add_ink(GetGlyphInfo(font, codepoint), (GlyphInfo){0}, &ink);
    return (int)lround(ink.pixels);
}

/* The columns that have ink when the text is drawn, such as "0-12 16-28", between these two rows. */
static const char *inked_columns(Font font, const char *text, int top, int bottom) {
    BeginDrawing();
    ClearBackground(BLACK);
    DrawTextEx(font, text, (Vector2){0, 0}, (float)font.baseSize, 0, WHITE);
    screen_pixel(0, 0);
    const Image screen = LoadImageFromScreen();
    EndDrawing();
    const char *runs = "";
    bool was_inked = false;
    for (int x = 0; x < screen.width; x++) {
        bool is_inked = false;
        for (int y = top; y < bottom; y++) is_inked |= GetImageColor(screen, x, y).r > 127;
        if (is_inked != was_inked) runs = format("%s%s%d", runs, !is_inked ? "-" : runs[0] ? " " : "", x);
        was_inked = is_inked;
    }
    UnloadImage(screen);
    return runs;
}

static void assert_as_raylib(const char *name, LtBytes file, int size) {
    const Font font = lt_load_font(live.scope, format("%s?size=%d", name, size));
    int count = 0;
    GlyphInfo *expected = LoadFontData(file.data, (int)file.size, size, NULL, 0, FONT_DEFAULT, &count);
    assert_int_equal(font.baseSize, size);
    assert_int_equal(font.glyphCount, count);
    Ink ink = {0};
    for (int i = 0; i < count; i++) {
        const GlyphInfo got = font.glyphs[i];
        const GlyphInfo want = expected[i];
        if (memcmp(&got, &want, offsetof(GlyphInfo, image)) != 0 ||
            got.image.width * got.image.height != want.image.width * want.image.height) {
            fail_msg("%s at %d: '%c' is %dx%d at %d,%d and advances %d; raylib has %dx%d at %d,%d and %d", name, size,
                     got.value, got.image.width, got.image.height, got.offsetX, got.offsetY, got.advanceX,
                     want.image.width, want.image.height, want.offsetX, want.offsetY, want.advanceX);
        }
        if (want.image.data) add_ink(want, got, &ink);
    }
    /* The two cut curves into lines at different places. */
    assert_in_range(100 * ink.different_pixels / ink.pixels, 0, size < 32 ? 12 : 5);
    UnloadFontData(expected, count);
}

TEST(real_fonts_have_raylibs_advances_offsets_and_shapes) {
    static const char *const paths[] = {DEJAVU,
                                        FONTS "truetype/dejavu/DejaVuSerif-Bold.ttf",
                                        FONTS "truetype/dejavu/DejaVuSansMono.ttf",
                                        FONTS "truetype/liberation/LiberationSerif-Italic.ttf",
                                        FONTS "truetype/liberation/LiberationSans-Regular.ttf",
                                        CANTARELL,
                                        INTER};
    static const int sizes[] = {10, 16, 23, 32, 64};
    for (size_t i = 0; i < LT_COUNT(paths); i++) {
        if (!file_exists(paths[i])) skip();
        const LtBytes file = read_file(paths[i]);
        const char *name = strrchr(paths[i], '/') + 1;
        put(name, file);
        for (size_t s = 0; s < LT_COUNT(sizes); s++) assert_as_raylib(name, file, sizes[s]);
    }
    assert_string_equal(live.reports.all, "");
}

TEST(a_glyph_of_the_largest_size_is_whole) {
    if (!file_exists(DEJAVU)) skip();
    put("a.ttf", read_file(DEJAVU));
    const Font font = lt_load_font(live.scope, "a.ttf?size=4096&chars=126");
    assert_string_equal(live.reports.all, "");
    const int small = inked_pixels(lt_load_font(live.scope, "a.ttf?size=512&chars=126"), '~');
    assert_in_range(inked_pixels(font, '~'), 63 * small, 65 * small);
}

TEST(blank_glyphs_advance) {
    const Font font = load_boxes("");
    assert_int_equal(MeasureTextEx(font, "A" NO_BREAK_SPACE "A", 32, 0).x, 40);
    assert_string_equal(inked_columns(font, "A" NO_BREAK_SPACE "A", 0, 32), "0-12 24-36");
    assert_int_equal(MeasureTextEx(font, "A\342\200\203A", 32, 0).x, 64);
    assert_int_equal(MeasureTextEx(font, "A\342\200\213A", 32, 0).x, 32);
    assert_string_equal(live.reports.all, "");
}

TEST(a_combining_mark_is_drawn_over_its_letter_and_leaves_the_pen) {
    const Font font = load_boxes("");
    assert_string_equal(inked_columns(font, "A" ACUTE "A", 8, 32), "0-12 16-28");
    assert_string_equal(inked_columns(font, "A" ACUTE "A", 0, 8), "0-12");
    assert_int_equal(MeasureTextEx(font, "A" ACUTE "A", 32, 0).x, 32);

    /* An icon without an advance still moves the pen by its width, as in raylib. */
    assert_int_equal(MeasureTextEx(font, "\356\200\200", 32, 0).x, GetGlyphAtlasRec(font, 'A').width);

    const Image image = ImageTextEx(font, "A" ACUTE "A", 32, 0, WHITE);
    assert_int_equal(image.width, 32);
    assert_int_equal(GetImageColor(image, 27, 20).a, 255);
    UnloadImage(image);
}

TEST(a_mark_moves_the_pen_by_one_pixel_where_the_atlas_has_no_room_for_it) {
    open_live(live.folder, (LtStoreDesc){.limits.image_pixels = 4000});
    const Font font = load_boxes("");
    assert_string_equal(inked_columns(font, "A" ACUTE "A", 8, 32), "0-12 17-29");
    assert_string_equal(inked_columns(font, "A" ACUTE "A", 0, 8), "0-12");
    assert_int_equal(font.glyphPadding, 4);
}

TEST(glyphs_that_are_made_of_others_are_drawn) {
    assert_int_equal(inked_pixels(load_boxes(""), 'B'), 6 * 8);
    put("a.otf", make_accented_otf());
    const Font font = lt_load_font(live.scope, "a.otf?chars=0xE9");
    assert_string_equal(live.reports.all, "");
    assert_int_equal(font.glyphs[0].advanceX, 16);
    assert_int_equal(inked_pixels(font, 0xE9), 208);
}

TEST(a_font_without_a_unicode_map_gives_its_glyphs) {
    const LtBytes font = make_box_font(&boxes[1], 1);
    put("symbol.ttf", with_table(font, "cmap", make_cmap(3, 0, 0xF041)));
    put("mac.ttf", with_table(font, "cmap", make_cmap(1, 0, 0x8E)));
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "symbol.ttf?chars=0xF041"), 0xF041), 192);
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "symbol.ttf?chars=65"), 'A'), 192);
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "mac.ttf?chars=0xE9"), 0xE9), 192);
    assert_string_equal(live.reports.all, "");
    put("none.ttf", with_table(font, "cmap", (LtBytes){0}));
    expect_refusal(&lt_font_type, "none.ttf", LT_BAD_DATA, "'cmap' table");
}

TEST(odd_units_and_a_missing_height_do_not_stop_a_font) {
    const LtBytes tiny = make_box_font(&boxes[1], 1);
    set_word(table_of(tiny, "head"), 18, 8);
    const LtBytes flat = make_box_font(&boxes[1], 1);
    set_word(table_of(flat, "hhea"), 4, 0);
    set_word(table_of(flat, "hhea"), 6, 0);
    put("tiny.ttf", tiny);
    put("flat.ttf", flat);
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "tiny.ttf?chars=65"), 'A'), 192);
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "flat.ttf?chars=65"), 'A'), 192);
    assert_string_equal(live.reports.all, "");
}

static int raylib_warnings;

static void count_raylib_warnings(int level, const char *text, va_list arguments) {
    (void)arguments;
    raylib_warnings += level >= LOG_WARNING && strncmp(text, "FONT", 4) == 0;
}

TEST(a_font_that_lacks_one_character_gets_one_warning) {
    put("a.ttf", make_ttf(32, 125));
    SetTraceLogCallback(count_raylib_warnings);
    lt_load_font(live.scope, "a.ttf");
    SetTraceLogCallback(NULL);
    assert_int_equal(raylib_warnings, 0);
    assert_int_equal(live.reports.count, 1);
    assert_contains(live.reports.last, "lacks 1 of the 95 characters that were asked for, starting with U+007E");
}

TEST(a_woff_gives_the_glyphs_of_the_font_within) {
    const LtBytes ttf = make_ttf(32, 126);
    const LtBytes woff = make_woff(ttf);
    put("a.woff", woff);
    assert_as_raylib("a.woff", ttf, 40);
    assert_string_equal(live.reports.all, "");
    expect_cuts_refused(&lt_font_type, woff, woff.size - 1);

    const LtBytes boastful = copy_of(woff);
    set_word(boastful, 16, 0x3000);
    put("boastful.woff", boastful);
    expect_refusal(&lt_font_type, "boastful.woff", LT_BAD_DATA, "WOFF header is damaged");
    open_live(live.folder, (LtStoreDesc){.limits.file_bytes = woff.size});
    expect_refusal(&lt_font_type, "a.woff", LT_TOO_LARGE, "limits.file_bytes");
}

TEST(a_variable_font_gives_each_named_style_from_a_folder_and_a_pack) {
    if (!file_exists(INTER)) skip();
    put("a.ttf", read_file(INTER));
    const Font regular = lt_load_font(live.scope, "a.ttf?chars=77");
    const Font semi_bold = lt_load_font(live.scope, "a.ttf?chars=77&style=semibold");
    const Font bold = lt_load_font(live.scope, "a.ttf?chars=77&style=Bold");
    assert_string_equal(live.reports.all, "");
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "a.ttf?chars=77&style=Regular"), 'M'),
                     inked_pixels(regular, 'M'));
    assert_in_range(inked_pixels(semi_bold, 'M'), inked_pixels(regular, 'M') + 10, inked_pixels(bold, 'M') - 10);
    assert_true(bold.glyphs[0].advanceX > regular.glyphs[0].advanceX);
    assert_true(lt_load_font(live.scope, "a.ttf?chars=77&style=bold-italic").recs[0].width > bold.recs[0].width + 1);
    expect_refusal(&lt_font_type, "a.ttf?style=Fat", LT_BAD_NAME, "no style 'Fat'; the font has Thin, ");

    put_text("lantern.toml", "[[asset]]\nmatch = 'a.ttf'\nstyle = 'Bold'\nchars = '77'\n");
    const char *pack = format("%s/game.pack", scratch_folder());
    must(run("'%s' pack '%s' --out '%s'", TOOL, live.folder, pack));
    assert_contains(run("'%s' show '%s' a.ttf", TOOL, pack).out, "baked");
    const int bold_pixels = inked_pixels(bold, 'M');
    open_live(pack, (LtStoreDesc){0});
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "a.ttf"), 'M'), bold_pixels);
    assert_true(inked_pixels(lt_load_font(live.scope, "a.ttf?style=Thin"), 'M') < bold_pixels / 2);
}

TEST(a_static_font_has_only_its_own_style) {
    if (!file_exists(CANTARELL)) skip();
    put("a.otf", read_file(CANTARELL));
    assert_int_equal(lt_load_font(live.scope, "a.otf?style=Regular").glyphCount, 95);
    expect_refusal(&lt_font_type, "a.otf?style=Bold", LT_BAD_NAME, "has only one, Regular");
}

TEST(a_cut_font_loads_if_the_wanted_glyphs_are_there_and_otherwise_names_what_is_lost) {
    const LtBytes whole = make_ttf(32, 300);
    const LtBytes signed_font = with_table(whole, "DSIG", bytes_of("a signature"));
    const LtBytes outlines_last = with_table(whole, "glyf", table_of(whole, "glyf"));
    put("signed.ttf", (LtBytes){signed_font.data, signed_font.size - 5});
    put("cut.ttf", (LtBytes){outlines_last.data, outlines_last.size - 1000});
    assert_as_raylib("signed.ttf", whole, 32);
    assert_contains(live.reports.last, "cut short: its 'DSIG' table lacks 5 of 11 bytes");
    assert_as_raylib("cut.ttf", whole, 32);
    assert_contains(live.reports.last, "cut short: its 'glyf' table lacks 1000 of");
    assert_int_equal(live.reports.count, 2);
    assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], 2);

    expect_refusal(&lt_font_type, "cut.ttf?chars=32-300", LT_BAD_DATA, "are lost, starting with U+010A");
    put("half.ttf", (LtBytes){whole.data, whole.size / 2});
    expect_refusal(&lt_font_type, "half.ttf", LT_BAD_DATA, "cut short: its 'head' table lacks 54 bytes");
    expect_cuts_refused(&lt_font_type, whole, whole.size - 4);
}

TEST(a_download_that_ends_in_zeros_is_named) {
    const LtBytes whole = make_ttf(32, 126);
    const LtBytes font = with_table(whole, "glyf", table_of(whole, "glyf"));
    memset((unsigned char *)font.data + font.size - 500, 0, 500);
    put("a.ttf", font);
    expect_refusal(&lt_font_type, "a.ttf", LT_BAD_DATA, "'glyf' table ends in zeros");

    if (!file_exists(CANTARELL)) skip();
    const LtBytes file = read_file(CANTARELL);
    const LtBytes outlines = table_of(file, "CFF ");
    memset((unsigned char *)outlines.data + outlines.size / 2, 0, outlines.size - outlines.size / 2);
    put("a.otf", file);
    expect_refusal(&lt_font_type, "a.otf", LT_BAD_DATA, "'CFF ' table ends in zeros");
}

TEST(one_damaged_glyph_is_left_out_with_a_warning) {
    const BoxGlyph glyphs[] = {boxes[1], {'B', 500, 0, 0, 100, 100, .halved = 2}};
    put("a.ttf", make_box_font(glyphs, LT_COUNT(glyphs)));
    assert_int_equal(lt_load_font(live.scope, "a.ttf?chars=65-66").glyphCount, 1);
    assert_int_equal(live.reports.count, 1);
    assert_contains(live.reports.last, "1 of them with damaged outlines, starting with U+0042");
}

/* Each glyph is made of two copies of the one before, so the last has 2 to the power of 60 blank parts. */
TEST(glyphs_that_are_nested_without_end_are_stopped) {
    enum { COUNT = 60, MORE_PARTS = 0x22, LAST_PART = 0x02 };
    BoxGlyph glyphs[COUNT];
    LtBuffer outlines = {0};
    LtBuffer offsets = {0};
    lt_buffer_append_be(&offsets, 0, 8);
    for (int i = 0; i < COUNT; i++) {
        glyphs[i] = (BoxGlyph){'A' + i, .advance = 500};
        const int words[] = {0xFFFF, 0, 0, 0, 0, MORE_PARTS, i, 0, LAST_PART, i, 0};
        for (size_t w = 0; w < LT_COUNT(words); w++) lt_buffer_append_be(&outlines, (uint64_t)words[w], 2);
        lt_buffer_append_be(&offsets, outlines.size, 4);
    }
    const LtBytes font = with_table(make_box_font(glyphs, COUNT), "glyf", keep_bytes(&outlines));
    put("a.ttf", with_table(font, "loca", keep_bytes(&offsets)));
    expect_refusal(&lt_font_type, format("a.ttf?chars=%d", 'A' + COUNT - 1), LT_TOO_LARGE, "far more memory");
}

TEST(a_pack_keeps_marks_and_the_glyphs_that_the_first_release_baked) {
    load_boxes("");
    put_text("lantern.toml", format("[[asset]]\nmatch = 'boxes.ttf'\nchars = '%s'\n", &BOX_CHARS[strlen("chars=")]));
    const char *pack = format("%s/game.pack", scratch_folder());
    must(run("'%s' pack '%s' --out '%s'", TOOL, live.folder, pack));
    open_live(pack, (LtStoreDesc){0});
    assert_string_equal(inked_columns(lt_load_font(live.scope, "boxes.ttf"), "A" ACUTE "A", 0, 32), "0-12 16-28");

    /* The first release had raylib rasterise, so its faults show which glyphs were loaded. */
    open_live(FIRST_RELEASE_PACK, (LtStoreDesc){0});
    const Font font = lt_load_font(live.scope, "boxes.ttf?size=32");
    const LtBytes file = make_box_font(boxes, LT_COUNT(boxes));
    assert_int_equal(font.glyphCount, LT_COUNT(boxes));
    for (int i = 0; i < font.glyphCount; i++) {
        int count = 0;
        GlyphInfo *expected = LoadFontData(file.data, (int)file.size, 32, &boxes[i].codepoint, 1, FONT_DEFAULT, &count);
        Ink ink = {0};
        add_ink(font.glyphs[i], *expected, &ink);
        assert_memory_equal(&font.glyphs[i], expected, offsetof(GlyphInfo, image));
        assert_int_equal(font.recs[i].width, expected->image.width);
        assert_true(ink.different_pixels == 0);
        UnloadFontData(expected, count);
    }
    assert_int_equal(GetGlyphInfo(font, 0xA0).advanceX, 0);
    assert_int_equal(GetGlyphInfo(lt_load_font(live.scope, "boxes.ttf?size=64"), 0xA0).advanceX, 16);
    assert_string_equal(live.reports.all, "");
}

TEST(the_public_samples_of_faults_have_their_right_values) {
    const char *folder = test_data("faults");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    assert_true(inked_pixels(lt_load_font(live.scope, "ttf-symbol-cmap/a.ttf?chars=0xF041"), 0xF041) > 350);
    const Font spaces = lt_load_font(live.scope, "ttf-no-break-space/nbsp.ttf?chars=65,160");
    assert_int_equal(MeasureTextEx(spaces, "A" NO_BREAK_SPACE "A", 32, 0).x, 40);
    const Font marks = lt_load_font(live.scope, "ttf-zero-advance/mark.ttf?chars=65,0x301");
    assert_string_equal(inked_columns(marks, "A" ACUTE "A", 0, 32), "0-12 16-28");
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "otf-seac/seac.otf?chars=0xE9"), 0xE9), 208);
    assert_int_equal(inked_pixels(lt_load_font(live.scope, "ttf-scaled-component/scaled.ttf?chars=66"), 'B'), 64);
    assert_string_equal(live.reports.all, "");
    assert_int_equal(lt_load_font(live.scope, "fnt-count/count.fnt").glyphCount, 2);
    assert_int_equal(lt_load_font(live.scope, "fnt-outside/font.fnt").recs[1].height, 7);
    assert_int_equal(live.reports.count, 2);
    assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_fonts_have_raylibs_advances_offsets_and_shapes),
        cmocka_unit_test(a_glyph_of_the_largest_size_is_whole),
        cmocka_unit_test(blank_glyphs_advance),
        cmocka_unit_test(a_combining_mark_is_drawn_over_its_letter_and_leaves_the_pen),
        cmocka_unit_test(a_mark_moves_the_pen_by_one_pixel_where_the_atlas_has_no_room_for_it),
        cmocka_unit_test(glyphs_that_are_made_of_others_are_drawn),
        cmocka_unit_test(a_font_without_a_unicode_map_gives_its_glyphs),
        cmocka_unit_test(odd_units_and_a_missing_height_do_not_stop_a_font),
        cmocka_unit_test(a_font_that_lacks_one_character_gets_one_warning),
        cmocka_unit_test(a_woff_gives_the_glyphs_of_the_font_within),
        cmocka_unit_test(a_variable_font_gives_each_named_style_from_a_folder_and_a_pack),
        cmocka_unit_test(a_static_font_has_only_its_own_style),
        cmocka_unit_test(a_cut_font_loads_if_the_wanted_glyphs_are_there_and_otherwise_names_what_is_lost),
        cmocka_unit_test(a_download_that_ends_in_zeros_is_named),
        cmocka_unit_test(one_damaged_glyph_is_left_out_with_a_warning),
        cmocka_unit_test(glyphs_that_are_nested_without_end_are_stopped),
        cmocka_unit_test(a_pack_keeps_marks_and_the_glyphs_that_the_first_release_baked),
        cmocka_unit_test(the_public_samples_of_faults_have_their_right_values),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
