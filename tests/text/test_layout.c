/* Where text goes: wrapping, alignment, directions, fallbacks and revealing. */
#include "support/random.h"
#include "text/ink.h"
#include "types/font_files.h"

#include <math.h>

#define assert_near(actual, expected) assert_float_equal(actual, expected, 0.01)

static LtFontId sans;

static void use_sans(void) {
    put_font("sans.ttf", DEJAVU);
    put_font("han.ttf", DROID);
    sans = font_named("sans.ttf?size=20&fallback=han.ttf");
}

static Vector2 measure(const char *text, LtTextStyle style) {
    return lt_text_measure(live.scope, sans, text, &style);
}

static float width_of(const char *text) {
    return measure(text, (LtTextStyle){0}).x;
}

/* `lines` has a line end wherever the text should break. */
static void assert_wraps(const char *text, float width, const char *lines) {
    const LtTextStyle style = {.wrap_width = width};
    const bool is_as_tall = measure(text, style).y == measure(lines, (LtTextStyle){0}).y;
    if (!is_as_tall || !is_same_ink(ink_of(sans, text, style), ink_of(sans, lines, style))) fail_msg("%s", lines);
}

TEST(a_size_is_the_height_of_a_line_as_in_raylib) {
    use_sans();
    assert_near(measure("Hi", (LtTextStyle){0}).y, 20);
    assert_near(measure("Hi\r\nHi\n", (LtTextStyle){.size = 30, .line_spacing = 5}).y, 100);
    assert_near(measure("Hi", (LtTextStyle){.size = 50}).x, 2.5F * width_of("Hi"));
    assert_near(measure("Hi", (LtTextStyle){.letter_spacing = 3}).x, width_of("Hi") + 3);
    assert_near(width_of("a\tb"), width_of("a    b"));
    assert_true(width_of("AV") < width_of("A") + width_of("V") - 0.5F);
    assert_true(lt_text_measure(live.scope, sans, "", NULL).y == 0);

    begin_paper();
    DrawTextEx(lt_font(live.scope, sans), "H", (Vector2){MARGIN, MARGIN}, 20, 0, WHITE);
    const Rectangle raylibs = ink_box(end_paper()), ours = ink_box(ink_of(sans, "H", (LtTextStyle){0}));
    assert_true(raylibs.x == ours.x && raylibs.height == ours.height && fabsf(raylibs.y - ours.y) <= 1);
}

TEST(lines_break_by_unicodes_rules) {
    use_sans();
    assert_wraps("one two   three", width_of("one two"), "one two\nthree");
    assert_wraps("a well-known", width_of("a well-kno"), "a well-\nknown");
    assert_wraps("go 10\u00A0km", width_of("go 10 k"), "go\n10\u00A0km");
    assert_wraps("a Feuer\u00ADwerk", width_of("a Feuerwe"), "a Feuer-\nwerk");
    assert_wraps("mmmmm", width_of("mm") + 1, "mm\nmm\nm");
    assert_wraps("mm", 1, "m\nm");
    assert_wraps("点亮蜡烛。再见", width_of("点亮蜡烛"), "点亮蜡\n烛。再见");
    assert_wraps("あいうっと「火」", width_of("あいう"), "あい\nうっと\n「火」");
}

TEST(lines_are_aligned_within_the_wrap_width_or_the_widest_line) {
    use_sans();
    const float room = 300 - width_of("HH"), left = ink_box(ink_of(sans, "HH", (LtTextStyle){0})).x;
    static const float shares[] = {[LT_TEXT_CENTER] = 0.5F, [LT_TEXT_END] = 1, [LT_TEXT_RIGHT] = 1};
    for (size_t i = 0; i < LT_COUNT(shares); i++) {
        const LtTextStyle style = {.wrap_width = 300, .alignment = (LtTextAlignment)i};
        assert_true(fabsf(ink_box(ink_of(sans, "HH", style)).x - left - shares[i] * room) <= 1);
        assert_near(measure("HH", style).x, shares[i] > 0 ? 300 : width_of("HH"));
    }
    assert_true(ink_box(ink_of(sans, "שלום", (LtTextStyle){.wrap_width = 300})).x > 280);
    assert_true(ink_box(ink_of(sans, "\nH\n          ", (LtTextStyle){.alignment = LT_TEXT_RIGHT})).x > left + 30);
}

/* U+202D has the rest drawn from left to right, just as it is written. */
static void assert_order(const char *text, const char *from_left) {
    const LtTextStyle style = {.alignment = LT_TEXT_LEFT};
    assert_true(is_same_ink(ink_of(sans, text, style), ink_of(sans, format("\xE2\x80\xAD%s", from_left), style)));
}

#define ALEF "\u05D0"
#define BET "\u05D1"

TEST(directions_mix) {
    use_sans();
    assert_order("in " ALEF BET " 12 " BET " go", "in " BET " 12 " BET ALEF " go");
    assert_order(ALEF BET " (hi) 12!", "!12 (hi) " BET ALEF);
    assert_wraps(ALEF ALEF " " BET BET, width_of(ALEF ALEF) + 1, ALEF ALEF "\n" BET BET);
}

TEST(revealed_letters_are_where_they_will_stay) {
    use_sans();
    const char *text = "Ünï 点亮 wonderful " ALEF BET;
    LtTextStyle style = {.wrap_width = width_of("Ünï 点亮 wonder")};
    const Ink whole = ink_of(sans, text, style);
    long before = 0;
    for (style.byte_count = 1; style.byte_count <= strlen(text); style.byte_count++) {
        const Ink part = ink_of(sans, text, style);
        for (int i = 0; i < PAPER_WIDTH * PAPER_HEIGHT; i++) require(part.pixels[i] <= whole.pixels[i]);
        const bool ends_letter = text[style.byte_count - 1] != ' ' && (text[style.byte_count] & 0xC0) != 0x80;
        assert_int_equal(ink_total(part) > before, ends_letter);
        before = ink_total(part);
    }
    assert_int_equal(before, ink_total(whole));
    assert_near(measure("one two", (LtTextStyle){.byte_count = 3}).x, width_of("one"));
}

TEST(what_is_measured_is_what_is_drawn) {
    use_sans();
    static const char *const pieces[] = {"word", "AV",    " ",  " ", "  ", "-",       "\u00AD", "点", "亮。",
                                         "שלום", "مرحبا", "12", "(", ")",  "e\u0301", "\xFF",   "\t"};
    uint64_t seed = 18;
    for (int round = 0; round < 40; round++) {
        const char *text = "x";
        for (int i = random_below(&seed, 14); i > 0; i--)
            text = format("%s%s", text, pieces[random_below(&seed, LT_COUNT(pieces))]);
        const LtTextStyle style = {.size = (float)(10 + random_below(&seed, 8)),
                                   .wrap_width = (float)(60 + random_below(&seed, 200)),
                                   .byte_count = (size_t)random_below(&seed, 60),
                                   .alignment = (LtTextAlignment)random_below(&seed, 5)};
        const Vector2 extent = measure(text, style);
        const Rectangle box = ink_box(ink_of(sans, text, style));
        assert_true(extent.x <= style.wrap_width + 0.1F);
        assert_true(box.x >= MARGIN - 2 && box.x + box.width <= MARGIN + extent.x + 2);
        assert_true(box.y >= MARGIN - 1 && box.y + box.height <= MARGIN + extent.y + 2);

        const Vector2 unwrapped = measure(text, (LtTextStyle){.size = style.size});
        assert_near(measure(text, (LtTextStyle){.size = style.size, .wrap_width = unwrapped.x}).y, style.size);
    }
}

TEST(a_missing_character_is_shown_and_reported_once) {
    use_sans();
    assert_true(ink_total(ink_of(sans, "点", (LtTextStyle){0})) > 0);
    assert_string_equal(live.reports.all, "");
    assert_true(ink_total(ink_of(sans, "\u1780", (LtTextStyle){0})) > 0);
    ink_of(sans, "a\u1780\u1780 \u200B\u2066\uFE0F\a\u2003", (LtTextStyle){.size = 9});
    assert_int_equal(live.reports.count, 1);
    assert_contains(live.reports.last, "no font has the character U+1780");
}

TEST(bytes_that_are_not_utf8_are_replacement_marks) {
    use_sans();
    const Ink marks = ink_of(sans, "a\uFFFDz\uFFFD", (LtTextStyle){0});
    static const char *const texts[] = {"a\xE9z\xFF", "a\xED\xA0\x80z\xE7\x82", "a\x80z\xF4\x90\x80\x80"};
    for (size_t i = 0; i < LT_COUNT(texts); i++)
        assert_true(is_same_ink(ink_of(sans, texts[i], (LtTextStyle){0}), marks));
    assert_string_equal(live.reports.all, "");
}

TEST(a_bmfont_is_drawn_as_by_raylib_but_kerned_and_with_fallbacks) {
    use_sans();
    write_png(live.folder, "p0.png", 32, 32, PURE_RED);
    write_png(live.folder, "p 1.png", 32, 32, PURE_RED);
    put_text("a.fnt", format("%skerning first=66 second=65 amount=-3\n", bmfont_text));
    sans = font_named("a.fnt?fallback=sans.ttf");
    begin_paper();
    DrawTextEx(lt_font(live.scope, sans), "ABC", (Vector2){MARGIN, MARGIN}, 32, 0, WHITE);
    const Ink raylibs = end_paper();
    assert_true(is_same_ink(ink_of(sans, "ABC", (LtTextStyle){.size = 32}), raylibs));
    assert_near(width_of("BA"), 15);
    assert_wraps("AB CA", 30, "AB\nCA");
    const Rectangle fallback = ink_box(ink_of(sans, "H", (LtTextStyle){0}));
    assert_near(fallback.y + fallback.height, MARGIN + 12);

    sans = font_named("han.ttf?size=16&fallback=a.fnt");
    assert_near(width_of("AB"), 18);
    assert_string_equal(live.reports.all, "");
}

TEST(a_headless_store_measures_the_same) {
    use_sans();
    const float width = width_of("AV 点");
    open_live(live.folder, (LtStoreDesc){.headless = true});
    sans = font_named("sans.ttf?size=20&fallback=han.ttf");
    assert_near(width_of("AV 点"), width);
}

TEST(odd_styles_and_vast_texts_do_no_harm) {
    use_sans();
    static const float odd[] = {NAN, INFINITY, -1, LT_ZERO, 1e-6F, 1e30F};
    for (size_t i = 0; i < LT_COUNT(odd); i++) {
        ink_of(sans, "a b", (LtTextStyle){.size = odd[i]});
        ink_of(sans, "a b", (LtTextStyle){.wrap_width = odd[i], .letter_spacing = odd[i], .line_spacing = odd[i]});
    }
    assert_string_equal(live.reports.all, "");
    LtBuffer text = {0};
    memset(lt_buffer_extend(&text, LT_MIB + 1), '\n', LT_MIB + 1);
    assert_true(measure(lt_buffer_string(&text), (LtTextStyle){.size = 1}).y == LT_MIB + 1);
    assert_contains(live.reports.last, "longer than 1 MiB");
    lt_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_size_is_the_height_of_a_line_as_in_raylib),
        cmocka_unit_test(lines_break_by_unicodes_rules),
        cmocka_unit_test(lines_are_aligned_within_the_wrap_width_or_the_widest_line),
        cmocka_unit_test(directions_mix),
        cmocka_unit_test(revealed_letters_are_where_they_will_stay),
        cmocka_unit_test(what_is_measured_is_what_is_drawn),
        cmocka_unit_test(a_missing_character_is_shown_and_reported_once),
        cmocka_unit_test(bytes_that_are_not_utf8_are_replacement_marks),
        cmocka_unit_test(a_bmfont_is_drawn_as_by_raylib_but_kerned_and_with_fallbacks),
        cmocka_unit_test(a_headless_store_measures_the_same),
        cmocka_unit_test(odd_styles_and_vast_texts_do_no_harm),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
