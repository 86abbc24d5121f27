/* Shaped text, against the pictures that HarfBuzz's own hb-view makes. */
#include "text/ink.h"
#include "types/font_files.h"

#include <limits.h>
#include <math.h>

enum { EM = 36 };

static int signed_at(LtBytes table, size_t offset) {
    return (int16_t)(table.data[offset] << 8 | table.data[offset + 1]);
}

/* Lantern's size is the height of a line, and hb-view's is the em. */
static float size_for(const char *path) {
    const LtBytes font = read_file(path), hhea = table_of(font, "hhea");
    return (float)(EM * (signed_at(hhea, 4) - signed_at(hhea, 6))) / (float)signed_at(table_of(font, "head"), 18);
}

static Ink reference(const char *path, const char *options, const char *text) {
    if (run("command -v hb-view").status != 0) skip();
    const char *folder = scratch_folder();
    must(run("hb-view --font-size=%d --margin=%d --background=000000 --foreground=FFFFFF %s -o '%s/right.png' '%s' "
             "--text-file '%s'",
             EM, MARGIN, options, folder, path, write_text(folder, "text", text)));
    return ink_of_image(LoadImage(format("%s/right.png", folder)));
}

static int brightest_near(Ink ink, int x, int y) {
    int most = 0;
    for (int i = 0; i < 9; i++) most = LT_MAX(most, ink_at(ink, x + i % 3 - 1, y + i / 3 - 1));
    return most;
}

/* How many strong pixels of either picture have nothing like them within one pixel in the other. The two round the
 * place of the baseline differently. */
static int count_strays(Ink ours, Ink right) {
    int least = INT_MAX;
    for (int down = -1; down <= 1; down++) {
        int strays = 0;
        for (int y = 0; y < right.height; y++) {
            for (int x = 0; x < ours.width; x++) {
                strays += ink_at(ours, x, y + down) > 160 && brightest_near(right, x, y) < 64;
                strays += ink_at(right, x, y) > 160 && brightest_near(ours, x, y + down) < 64;
            }
        }
        least = LT_MIN(least, strays);
    }
    return least;
}

static const struct {
    const char *font, *text, *wrong_options;
} samples[] = {
    {NOTO("Arabic"), "السَّلَامُ عَلَيْكُمْ يا أصدقاء اللعبة", "--features=-init,-medi"},
    {NOTO("Hebrew"), "בְּרֵאשִׁית בָּרָא שלום עולם", "--direction=ltr"},
    {NOTO("Devanagari"), "क्षत्रिय हिन्दी किताब र्कि श्री", "--script=Latn"},
    {NOTO("Thai"), "น้ำที่นี่ป่าญู่กำปั้น", "--features=-mark,-mkmk,-ccmp"},
    {DEJAVU, "AVATAR To office Wąż", "--features=-kern"},
};

TEST(each_script_comes_out_as_hb_view_draws_it) {
    for (size_t i = 0; i < LT_COUNT(samples); i++) {
        const char *name = format("%zu.ttf", i);
        put_font(name, samples[i].font);
        const Ink ours = ink_of(font_named(name), samples[i].text, (LtTextStyle){.size = size_for(samples[i].font)});
        const Ink right = reference(samples[i].font, "", samples[i].text);
        assert_int_equal(count_strays(ours, right), 0);
        assert_true(fabs((double)ink_total(ours) / (double)ink_total(right) - 1) < 0.05);
        /* The comparison is keen enough to see bad shaping. */
        assert_true(count_strays(ours, reference(samples[i].font, samples[i].wrong_options, samples[i].text)) > 10);
    }
    assert_string_equal(live.reports.all, "");
}

TEST(a_subset_in_a_pack_draws_the_same_pixels) {
    LtBuffer po = {0};
    for (size_t i = 0; i < LT_COUNT(samples); i++) {
        put_font(format("%zu.ttf", i), samples[i].font);
        lt_buffer_printf(&po, "msgid \"%zu\"\nmsgstr \"%s\"\n", i, samples[i].text);
    }
    put("languages/xx.po", keep_bytes(&po));
    put_text("lantern.toml", "[[asset]]\nmatch = '*.ttf'\nsubset = true\n");
    Ink whole[LT_COUNT(samples)];
    for (size_t i = 0; i < LT_COUNT(samples); i++) {
        whole[i] = ink_of(font_named(format("%zu.ttf", i)), samples[i].text, (LtTextStyle){0});
    }

    const char *pack = format("%s/assets.pack", scratch_folder());
    assert_string_equal(must(run(TOOL " pack '%s' --out '%s'", live.folder, pack)).err, "");
    open_live(pack, (LtStoreDesc){0});
    for (size_t i = 0; i < LT_COUNT(samples); i++) {
        const char *name = format("%zu.ttf", i);
        assert_true(is_same_ink(ink_of(font_named(name), samples[i].text, (LtTextStyle){0}), whole[i]));
        assert_true(lt_load_data(live.scope, name).size < read_file(samples[i].font).size / 2);
    }
    assert_string_equal(live.reports.all, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_script_comes_out_as_hb_view_draws_it),
        cmocka_unit_test(a_subset_in_a_pack_draws_the_same_pixels),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
