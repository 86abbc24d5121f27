#include "support/scarce_memory.h"
#include "support/testing.h"
#include "types/list.h"
#include "vfs/config.h"

static const char sample[] =
    "[[asset]]\nmatch = ['./ui//*.png', 'sky\\**']\nmipmaps = true\nfilter = 'point'\nlazy = true\n"
    "[[asset]]\nmatch = 'ui/a.png'\nmipmaps = false\nid = 'TEX_OTHER'\n"
    "[[asset]]\nmatch = '*.ttf'\nsizes = [32, 96]\n"
    "[[asset]]\nmatch = '*.lvl'\nwrap = 0x10\ngravity = 9.5\ntype = 'level'\n"
    "[groups]\nskins = ['skins/*']\n[scenes]\nlevel = 'levels/*'\n";

static const char *options_of(const LtConfig *config, const char *path, LtSettings *settings) {
    *settings = (LtSettings){0};
    lt_config_apply(config, path, NULL, settings);
    const char *text = "";
    for (size_t i = 0; i < settings->option_count; i++) {
        text = format("%s&%s=%s", text, settings->options[i].key, settings->options[i].value);
    }
    return text;
}

static void check_sample(LtBytes file) {
    LtConfig config;
    LtError error;
    LtSettings settings;
    assert_int_equal(lt_config_parse(file, &lt_built_in_rows, NULL, &config, &error), LT_OK);
    assert_string_equal(options_of(&config, "sky/x/y.png", &settings), "&mipmaps=1&filter=point");
    assert_string_equal(options_of(&config, "ui/a.png", &settings), "&mipmaps=0&filter=point");
    assert_string_equal(settings.id, "TEX_OTHER");
    assert_int_equal(settings.lazy, LT_ON);
    assert_string_equal(options_of(&config, "a.ttf", &settings), "");
    assert_true(settings.size_count == 2 && settings.sizes[1] == 96 && settings.lazy == LT_UNSET);
    assert_string_equal(options_of(&config, "a.lvl", &settings), "&wrap=16&gravity=9.5");
    assert_string_equal(config.groups[0].name, "skins");
    assert_string_equal(config.scenes[0].patterns.items[0].text, "levels/*");
    assert_int_equal(config.scenes[0].patterns.items[0].line, 21);
    lt_config_free(&config);
}

TEST(later_rules_win_key_by_key) {
    check_sample(bytes_of(sample));
}

TEST(byte_order_marks_and_utf16_are_converted) {
    check_sample(bytes_of(format("\xEF\xBB\xBF%s", sample)));
    LtBuffer wide = {0};
    lt_buffer_append_be(&wide, 0xFEFF, 2);
    for (const char *c = sample; *c; c++) lt_buffer_append_be(&wide, (unsigned char)*c, 2);
    check_sample(lt_buffer_bytes(&wide));
    lt_buffer_free(&wide);
}

#define RULE "[[asset]]\nmatch = 'a'\n"

TEST(faults_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {RULE "mipmap = true", "3:1: unknown key 'mipmap'; did you mean 'mipmaps'?"},
        {RULE "gravity = 1", "3:1: unknown key 'gravity'; for an option of the game's own type"},
        {"[[assets]]", "1:3: unknown key 'assets'; did you mean 'asset'?"},
        {"[asset]\nmatch = 'a'", "1:2: start each rule with [[asset]]"},
        {"[[asset]]\nlazy = true", "1:3: this [[asset]] needs a 'match'"},
        {RULE "filter = 'linear'", "3:10: 'filter' takes one of: point bilinear trilinear, not \"linear\""},
        {RULE "mipmaps = 'yes'", "'mipmaps' takes true or false, not \"yes\""},
        {RULE "lazy = 1", "'lazy' takes true or false, not 1"},
        {RULE "sizes = [16, 0]", "3:14: 'sizes' takes whole numbers of pixels from 1 to 4096, not 0"},
        {RULE "sizes = [16, 16]", "the size 16 is given twice"},
        {RULE "sizes = []", "'sizes' takes from 1 to 256 sizes"},
        {RULE "chars = 'latin'", "'chars' takes ranges of code points"},
        {RULE "id = 'my-id'", "'id' takes a C identifier"},
        {RULE "type = 'sound'\nwrap = 'clamp'", "4:1: the type 'sound' has no option 'wrap'"},
        {RULE "type = 'Texture'", "3:8: unknown type 'Texture'; did you mean 'texture'?"},
        {RULE "type = 'cubemaps'", "did you mean 'cubemap'?"},
        {"[[asset]]\nmatch = ['a', '../b']", "2:15: the path leaves its mount"},
        {"[groups]\nskins = [1]", "2:10: 'skins' takes a pattern in quotes, or an array of them, not 1"},
        {"[limits]\nimage_pixel = 1", "2:1: unknown key 'image_pixel'; did you mean 'image_pixels'?"},
        {"[limits]\nfile_bytes = '2 GB'",
         "2:14: 'file_bytes' takes a whole number, or 0 for the default, not \"2 GB\""},
        {"[limits]\nglyphs = -1", "'glyphs' takes a whole number"},
        {"scenes = ['a']", "'scenes' takes a table of names and patterns, not an array"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        LtConfig config;
        LtError error;
        assert_int_equal(lt_config_parse(bytes_of(cases[i][0]), &lt_built_in_rows, NULL, &config, &error), LT_BAD_DATA);
        assert_contains(format("%d:%d: %s", error.line, error.column, error.cause), cases[i][1]);
        assert_int_equal(config.rule_count, 0);
    }
}

TEST(each_failed_allocation_is_reported) {
    for (ScarceMemory memory = {0}; next_shortage(&memory);) {
        LtConfig config;
        LtError error;
        const LtStatus status =
            lt_config_parse(bytes_of(sample), &lt_built_in_rows, &memory.allocator, &config, &error);
        assert_int_equal(status, has_run_short(&memory) ? LT_OUT_OF_MEMORY : LT_OK);
        lt_config_free(&config);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_rules_win_key_by_key),
        cmocka_unit_test(byte_order_marks_and_utf16_are_converted),
        cmocka_unit_test(faults_are_named_with_their_place),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
