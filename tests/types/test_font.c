#include "types/font_files.h"

#include "types/font/parse/baked_font.h"

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define CANTARELL "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"

static void assert_same_glyphs(Font font, Font expected) {
    assert_int_equal(font.baseSize, expected.baseSize);
    assert_int_equal(font.glyphPadding, expected.glyphPadding);
    assert_int_equal(font.glyphCount, expected.glyphCount);
    for (int i = 0; i < font.glyphCount; i++) {
        const Image image = font.glyphs[i].image;
        assert_memory_equal(&font.glyphs[i], &expected.glyphs[i], offsetof(GlyphInfo, image));
        assert_int_equal(image.width, expected.glyphs[i].image.width);
        assert_int_equal(image.height, expected.glyphs[i].image.height);
        assert_memory_equal(image.data, expected.glyphs[i].image.data,
                            (size_t)GetPixelDataSize(image.width, image.height, image.format));
    }
}

/* raylib draws a glyph with its padding, so that too must be inside, and clear. */
static void assert_glyphs_in_atlas(Font font) {
    Image atlas = LoadImageFromTexture(font.texture);
    const int padding = font.glyphPadding;
    for (int i = 0; i < font.glyphCount; i++) {
        const Image glyph = font.glyphs[i].image;
        const int left = (int)font.recs[i].x;
        const int top = (int)font.recs[i].y;
        require(left >= padding && left + glyph.width + padding <= atlas.width);
        require(top >= padding && top + glyph.height + padding <= atlas.height);
        for (int y = -padding; y < glyph.height + padding; y++) {
            for (int x = -padding; x < glyph.width + padding; x++) {
                const bool is_inside = x >= 0 && y >= 0 && x < glyph.width && y < glyph.height;
                require(GetImageColor(atlas, left + x, top + y).a == (is_inside ? GetImageColor(glyph, x, y).a : 0));
            }
        }
    }
    UnloadImage(atlas);
}

static Color drawn_color(Font font, const char *text, int x, int y) {
    BeginDrawing();
    ClearBackground(BLACK);
    DrawTextEx(font, text, (Vector2){0, 0}, (float)font.baseSize, 0, WHITE);
    const Color color = screen_pixel(x, y);
    EndDrawing();
    return color;
}

static void put_pages(void) {
    write_png(live.folder, "ui/p0.png", 32, 32, GREEN);
    write_png(live.folder, "ui/p 1.png", 32, 32, RED);
}

TEST(a_real_font_is_told_by_its_content_and_gets_a_small_atlas) {
    const char *const paths[] = {DEJAVU, CANTARELL};
    for (size_t i = 0; i < LT_COUNT(paths); i++) {
        if (!file_exists(paths[i])) skip();
        const char *name = i == 0 ? "Mixed.Ttf" : "no-extension";
        put(name, read_file(paths[i]));
        const Font font = lt_load_font(live.scope, format("%s?size=48", name));
        const Font expected = LoadFontEx(paths[i], 48, NULL, 0);
        assert_int_equal(font.glyphPadding, expected.glyphPadding);
        assert_glyphs_in_atlas(font);
        assert_true(font.texture.width * font.texture.height < expected.texture.width * expected.texture.height / 2);
        UnloadFont(expected);
    }
    assert_int_equal(live.reports.count, 0);
}

TEST(one_font_at_16_32_and_16_is_two_assets) {
    put("a.ttf", make_ttf(32, 126));
    const Font small = lt_load_font(live.scope, "a.ttf?size=16");
    const Font large = lt_load_font(live.scope, "a.ttf?size=32");
    assert_int_equal(lt_load_font(live.scope, "a.ttf?size=16").texture.id, small.texture.id);
    assert_int_equal(small.baseSize, 16);
    assert_int_equal(large.baseSize, 32);
    assert_int_equal(lt_store_stats(live.store).loads, 2);
    assert_color(drawn_color(large, "A", 1, 23), WHITE);
}

TEST(every_glyph_lies_inside_a_tight_atlas) {
    put("a.ttf", make_ttf(32, 0x4E00 + 2999));
    for (int last = 33; last < 45; last++) {
        assert_glyphs_in_atlas(lt_load_font(live.scope, format("a.ttf?size=%d&chars=33-%d", 7 * last % 90 + 1, last)));
    }
    const size_t bytes_before = lt_store_stats(live.store).resident_bytes;
    const Font font = lt_load_font(live.scope, "a.ttf?size=24&chars=0x4E00-U+59b7");
    assert_int_equal(font.glyphCount, 3000);
    assert_glyphs_in_atlas(font);

    size_t padded_area = 0;
    size_t glyph_bytes = 0;
    for (int i = 0; i < font.glyphCount; i++) {
        padded_area += (size_t)((font.recs[i].width + 5) * (font.recs[i].height + 5));
        glyph_bytes += sizeof(GlyphInfo) + sizeof(Rectangle) + 2 * (size_t)(font.recs[i].width * font.recs[i].height);
    }
    const size_t area = (size_t)font.texture.width * (size_t)font.texture.height;
    assert_true(area < padded_area * 11 / 10);
    assert_int_equal(lt_store_stats(live.store).resident_bytes - bytes_before, 2 * area + glyph_bytes);
}

TEST(chars_from_adds_the_characters_of_a_text_and_follows_it) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    put("fonts/a.ttf", make_ttf(32, 0x500));
    put_text("text/ru.txt", "\xEF\xBB\xBF\xD0\x94\xD0\xB0,\r\n\t\xD0\xB4\xD0\xB0\n");
    const LtFontId id = lt_font_id(live.store, "fonts/a.ttf?chars_from=text/ru.txt");
    lt_asset_wait(live.scope, id);
    assert_int_equal(lt_font(live.scope, id).glyphCount, 95 + 3);
    assert_int_equal(lt_font(live.scope, id).glyphs[95].value, 0x414);
    assert_int_equal(live.reports.count, 0);

    put_text("text/ru.txt", "\xD0\xAF");
    update_until(live.store, lt_font(live.scope, id).glyphCount == 95 + 1);
}

TEST(glyphs_that_the_font_lacks_are_reported) {
    put("a.ttf", make_ttf(32, 100));
    assert_int_equal(lt_load_font(live.scope, "a.ttf").glyphCount, 69);
    assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], 1);
    assert_contains(live.reports.last, "lacks 26 of the 95 characters that were asked for, starting with U+0065");

    put("icons.ttf", make_ttf(0xF000, 0xF00F));
    expect_refusal(&lt_font_type, "icons.ttf", LT_BAD_DATA, "chars=0xF000-0xF00F");
    assert_int_equal(lt_load_font(live.scope, "icons.ttf?chars=0xF000-0xF00F").glyphCount, 16);
}

TEST(a_collection_gives_any_of_its_faces) {
    const LtBytes second = make_ttf(20, 126);
    put("both.ttc", make_ttc(make_ttf(32, 126), second));
    put("second.ttf", second);
    assert_int_equal(lt_load_font(live.scope, "both.ttc").glyphCount, 95);
    assert_same_glyphs(lt_load_font(live.scope, "both.ttc?face=1"), lt_load_font(live.scope, "second.ttf"));
    assert_int_equal(live.reports.count, 0);
    expect_refusal(&lt_font_type, "both.ttc?face=2", LT_BAD_NAME, "last is face=1");
}

TEST(bmfonts_of_two_pages_draw_each_glyph_from_its_own) {
    put_pages();
    put_text("ui/text.fnt", bmfont_text);
    put_text("ui/xml.FNT", format("\xEF\xBB\xBF%s", bmfont_xml));
    put_utf16("ui/utf16.fnt", bmfont_text);
    const char *const names[] = {"ui/text.fnt", "ui/xml.FNT", "ui/utf16.fnt"};
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        const Font font = lt_load_font(live.scope, names[i]);
        assert_string_equal(live.reports.all, "");
        assert_int_equal(font.baseSize, 16);
        assert_int_equal(font.glyphCount, 3);
        assert_int_equal(font.glyphs[2].offsetX, -1);
        assert_glyphs_in_atlas(font);
        assert_color(drawn_color(font, "ABC", 4, 0), BLACK);
        assert_color(drawn_color(font, "ABC", 4, 6), GREEN);
        assert_color(drawn_color(font, "ABC", 13, 6), RED);
        assert_color(drawn_color(font, "ABC", 22, 6), GREEN);
    }
}

TEST(grey_and_packed_pages_are_coverage) {
    write_png(live.folder, "p0.png", 32, 32, (Color){100, 100, 100, 255});
    write_png(live.folder, "p 1.png", 32, 32, (Color){10, 20, 30, 40});
    put_text("a.fnt", replaced(replaced(bmfont_text, "packed=0", "packed=1"), "page=1 chnl=15", "page=1 chnl=2"));
    const Font font = lt_load_font(live.scope, "a.fnt");
    assert_color(GetImageColor(font.glyphs[0].image, 0, 0), ((Color){255, 255, 255, 100}));
    assert_color(GetImageColor(font.glyphs[1].image, 0, 0), ((Color){255, 255, 255, 20}));
}

TEST(editing_a_page_reloads_the_font_and_the_old_one_stays_valid) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    put_pages();
    put_text("ui/a.fnt", bmfont_text);
    const Font old = lt_load_font(live.scope, "ui/a.fnt");
    const LtFontId id = lt_font_id(live.store, "ui/a.fnt");
    write_png(live.folder, "ui/p 1.png", 40, 40, BLUE);
    update_until(live.store, lt_font(live.scope, id).glyphs != old.glyphs);
    assert_color(drawn_color(lt_font(live.scope, id), "B", 4, 6), BLUE);
    assert_color(drawn_color(old, "B", 4, 6), RED);
}

TEST(an_image_font_is_cut_as_raylib_cuts_it) {
    Image image = GenImageColor(40, 30, MAGENTA);
    for (int i = 0; i < 5; i++) ImageDrawRectangle(&image, 2 + i % 3 * 10, 3 + i / 3 * 13, 8, 10, i == 4 ? RED : BLUE);
    const char *path = format("%s/a.png", live.folder);
    ExportImage(image, path);
    const Font expected = LoadFontFromImage(image, MAGENTA, ' ');
    const Font font = lt_load_font(live.scope, "a.png");
    assert_same_glyphs(font, expected);
    assert_memory_equal(font.recs, expected.recs, 5 * sizeof(Rectangle));
    assert_color(drawn_color(font, "$", 3, 3), RED);
    assert_int_equal(texture_pixel(font.texture, 0, 0).a, 0);
    UnloadFont(expected);
    UnloadImage(image);

    lt_load_font(live.scope, "a.png?size=20");
    assert_contains(live.reports.last, "a bitmap font has one size, here 10");
}

TEST(damaged_and_foreign_files_give_the_default_font_and_a_cause) {
    const LtType *type = &lt_font_type;
    const LtBytes ttf = make_ttf(32, 126);
    expect_accidents_refused(type, "ttf");
    const Font placeholder = lt_load_font(live.scope, "accident1.ttf");
    assert_int_equal(placeholder.texture.id, GetFontDefault().texture.id);
    assert_true(MeasureTextEx(placeholder, "abc", 10, 0).x == MeasureTextEx(GetFontDefault(), "abc", 10, 0).x + 3);

    LtBuffer half_copied = {0};
    lt_buffer_append(&half_copied, ttf.data, ttf.size);
    memset(half_copied.data + ttf.size / 2, 0, ttf.size / 2);
    put("zeros.ttf", keep_bytes(&half_copied));
    expect_refusal(type, "zeros.ttf", LT_BAD_DATA, "damaged");
    put("web.ttf", (LtBytes){(const unsigned char *)"wOF2\0\1\0\0\0\0\0\0", 12});
    expect_refusal(type, "web.ttf", LT_UNSUPPORTED, "WOFF2");
    write_png(live.folder, "photo.ttf", 8, 8, RED);
    expect_refusal(type, "photo.ttf", LT_BAD_DATA, "an image, not a font");

    put_text("lonely.fnt", bmfont_text);
    expect_refusal(type, "lonely.fnt", LT_NOT_FOUND, "p0.png");
    put_text("start.fnt", format("%.*s", (int)(strstr(bmfont_text, "chars count") - bmfont_text), bmfont_text));
    expect_refusal(type, "start.fnt", LT_BAD_DATA, "has no characters");
}

TEST(a_flawed_bmfont_loads_with_one_warning) {
    const struct {
        const char *text;
        int glyph_count;
        const char *warning;
    } cases[] = {
        {replaced(bmfont_text, "count=3", "count=4"), 3, "announces 4 characters and has 3"},
        {replaced(bmfont_text, "count=3", "count=2"), 3, "announces 2 characters and has 3"},
        {replaced(bmfont_xml, "count=\"3\"", "count=\"9\""), 3, "announces 9 characters and has 3"},
        {replaced(bmfont_xml, "</font>", ""), 3, "cut short, after 3 characters"},
        {format("%.*s", (int)strlen(bmfont_text) - 20, bmfont_text), 2, "8:1: a character is left out"},
        {replaced(bmfont_text, "x=20", "x=ten"), 2, "8:1: a character is left out: x is 'ten'"},
        {replaced(bmfont_text, "page=1", "page=5"), 2, "the characters of page 5 are left out"},
        {replaced(replaced(bmfont_text, "x=20", "x=25"), "count=3", "count=4"), 3, "Also, character 67 lies outside"},
    };
    put_pages();
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        put_text(format("ui/%zu.fnt", i), cases[i].text);
        assert_int_equal(lt_load_font(live.scope, format("ui/%zu.fnt", i)).glyphCount, cases[i].glyph_count);
        assert_contains(live.reports.last, cases[i].warning);
        assert_int_equal(live.reports.count, i + 1);
        assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], i + 1);
    }
}

TEST(a_glyph_that_leaves_its_page_is_clipped) {
    static const struct {
        const char *place;
        int width, height, offset_x, offset_y;
    } cases[] = {{"x=25 y=0", 7, 12, -1, 1},
                 {"x=20 y=21", 8, 11, -1, 1},
                 {"x=-2 y=-1", 6, 11, 1, 2},
                 {"x=99 y=0", 0, 12, -1, 1}};
    put_pages();
    const char *one_page = replaced(replaced(bmfont_text, "page id=1 file=\"p 1.png\"\n", ""), "page=1", "page=0");
    for (size_t i = 0; i < 2 * LT_COUNT(cases); i++) {
        put_text(format("ui/%zu.fnt", i), replaced(i % 2 ? one_page : bmfont_text, "x=20 y=0", cases[i / 2].place));
        const Font font = lt_load_font(live.scope, format("ui/%zu.fnt", i));
        assert_contains(live.reports.last, "character 67 lies outside 'ui/p0.png', which is 32 x 32, and is clipped");
        assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], i + 1);
        assert_int_equal(font.recs[2].width, cases[i / 2].width);
        assert_int_equal(font.recs[2].height, cases[i / 2].height);
        assert_int_equal(font.glyphs[2].offsetX, cases[i / 2].offset_x);
        assert_int_equal(font.glyphs[2].offsetY, cases[i / 2].offset_y);
        assert_int_equal(font.glyphs[2].advanceX, 9);
        assert_glyphs_in_atlas(font);
    }
}

TEST(a_mark_in_a_bmfont_leaves_the_pen_where_it_is) {
    put_pages();
    put_text("ui/a.fnt", replaced(bmfont_text, "id=66 x=0  y=0 width=8 height=12 xoffset=0 yoffset=1 xadvance=9",
                                  "id=769 x=0 y=0 width=4 height=2 xoffset=-7 yoffset=0 xadvance=0"));
    const Font font = lt_load_font(live.scope, "ui/a.fnt");
    const char *text = "A\xCC\x81"
                       "A";
    assert_int_equal(MeasureTextEx(font, text, 16, 0).x, 18);
    assert_color(drawn_color(font, text, 2, 0), RED);
    assert_color(drawn_color(font, text, 9, 6), GREEN);
    assert_color(drawn_color(font, text, 17, 6), BLACK);
}

TEST(wrong_options_and_limits_are_named) {
    const LtType *type = &lt_font_type;
    open_live(live.folder, (LtStoreDesc){.limits = {.glyphs = 100, .image_pixels = 100000}});
    put("a.ttf", make_ttf(32, 300));
    put_text("latin1.txt", "one\ncaf\xE9 au lait");
    expect_refusal(type, "a.ttf?size=0", LT_BAD_NAME, "size");
    expect_refusal(type, "a.ttf?chars=32-126,z", LT_BAD_NAME, "'z' in chars");
    expect_refusal(type, "a.ttf?chars=90-65", LT_BAD_NAME, "rising");
    expect_refusal(type, "a.ttf?chars=0x110000", LT_BAD_NAME, "code point");
    expect_refusal(type, "a.ttf?chars_from=gone.txt", LT_NOT_FOUND, "'gone.txt'");
    expect_refusal(type, "a.ttf?chars_from=latin1.txt", LT_BAD_DATA, "line 2");
    expect_refusal(type, "a.ttf?chars=32-300", LT_TOO_LARGE, "limits.glyphs");
    expect_refusal(type, "a.ttf?size=200", LT_TOO_LARGE, "limits.image_pixels");
}

static LtStatus read_baked(LtBytes file, const LtLimits *limits, LtBakedFont *font, LtError *error) {
    LT_TRY(lt_baked_font_open(file, limits, font, error));
    return lt_baked_font_unpack(font, SIZE_MAX, error);
}

TEST(a_baked_font_reads_back_and_is_checked) {
    LtGlyph glyphs[] = {{'A', .width = 2, .height = 3, .offset_x = -1, .advance = 4}, {0x1F600, .offset_y = 7}};
    const LtBakedFont font = {96, {glyphs, 2, 2}, .coverage = {.data = (unsigned char *)"abcdef", .size = 6}};
    const LtLimits *limits = &lt_store_desc(live.store)->limits;
    LtBuffer file = {0};
    LtBakedFont read = {0};
    LtError error;
    assert_int_equal(lt_baked_font_write(&font, &file, &error), LT_OK);
    assert_memory_equal(file.data, "LTFN\1\0\0\0\x60\0\0\0\2\0\0\0A\0\0\0\2\0\3\0\xFF\xFF\0\0\4\0", 30);
    assert_int_equal(read_baked(lt_buffer_bytes(&file), limits, &read, &error), LT_OK);
    assert_memory_equal(read.glyphs.items, glyphs, sizeof glyphs);
    assert_string_equal(lt_buffer_string(&read.coverage), "abcdef");
    for (size_t size = 0; size < file.size; size++) {
        lt_baked_font_free(&read);
        assert_int_equal(read_baked((LtBytes){file.data, size}, limits, &read, &error), LT_BAD_DATA);
    }
    lt_baked_font_free(&read);
    file.data[4] = 2;
    assert_int_equal(read_baked(lt_buffer_bytes(&file), limits, &read, &error), LT_UNSUPPORTED);
    lt_buffer_free(&file);
}

TEST(a_pack_gives_the_same_font_baked_and_any_other_size_too) {
    put("a.ttc", make_ttc(make_ttf(32, 200), make_ttf(33, 200)));
    put_text("story.txt", "\xC2\xA9 \xE2\x82\xAC");
    put_text("lantern.toml", "[[asset]]\nmatch = 'a.ttc'\nsizes = [96]\nchars_from = 'story.txt'\n");
    const char *pack = format("%s/game.pack", scratch_folder());
    assert_int_equal(run("'%s' pack '%s' --out '%s'", TOOL, live.folder, pack).status, 0);
    assert_contains(run("'%s' show '%s' 'a.ttc?size=96'", TOOL, pack).out, "baked");
    assert_int_equal(lt_mount(live.store, live.folder, "loose"), LT_OK);
    assert_int_equal(lt_mount(live.store, pack, "packed"), LT_OK);

    const char *const options[] = {"size=96", "size=20", "size=96&face=1", "size=96&chars=65-70"};
    for (size_t i = 0; i < LT_COUNT(options); i++) {
        const Font loose = lt_load_font(live.scope, format("loose/a.ttc?%s", options[i]));
        const Font packed = lt_load_font(live.scope, format("packed/a.ttc?%s", options[i]));
        assert_contains(live.reports.last, "packed/a.ttc");
        assert_contains(live.reports.last, "the font lacks");
        assert_same_glyphs(packed, loose);
        assert_memory_equal(packed.recs, loose.recs, (size_t)loose.glyphCount * sizeof(Rectangle));
        assert_glyphs_in_atlas(packed);
    }
}

TEST(any_allocation_may_fail) {
    put("a.ttc", make_ttc(make_ttf(32, 40), make_ttf(32, 40)));
    put_pages();
    put_utf16("ui/a.fnt", bmfont_xml);
    fail_each_allocation(&lt_font_type, "a.ttc?chars=32-40");
    fail_each_allocation(&lt_font_type, "ui/a.fnt");
    put("a.woff", make_woff(make_accented_otf()));
    fail_each_allocation(&lt_font_type, "a.woff?chars=0xE9-0xEA");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_font_is_told_by_its_content_and_gets_a_small_atlas),
        cmocka_unit_test(one_font_at_16_32_and_16_is_two_assets),
        cmocka_unit_test(every_glyph_lies_inside_a_tight_atlas),
        cmocka_unit_test(chars_from_adds_the_characters_of_a_text_and_follows_it),
        cmocka_unit_test(glyphs_that_the_font_lacks_are_reported),
        cmocka_unit_test(a_collection_gives_any_of_its_faces),
        cmocka_unit_test(bmfonts_of_two_pages_draw_each_glyph_from_its_own),
        cmocka_unit_test(grey_and_packed_pages_are_coverage),
        cmocka_unit_test(editing_a_page_reloads_the_font_and_the_old_one_stays_valid),
        cmocka_unit_test(an_image_font_is_cut_as_raylib_cuts_it),
        cmocka_unit_test(damaged_and_foreign_files_give_the_default_font_and_a_cause),
        cmocka_unit_test(a_flawed_bmfont_loads_with_one_warning),
        cmocka_unit_test(a_glyph_that_leaves_its_page_is_clipped),
        cmocka_unit_test(a_mark_in_a_bmfont_leaves_the_pen_where_it_is),
        cmocka_unit_test(wrong_options_and_limits_are_named),
        cmocka_unit_test(a_baked_font_reads_back_and_is_checked),
        cmocka_unit_test(a_pack_gives_the_same_font_baked_and_any_other_size_too),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
