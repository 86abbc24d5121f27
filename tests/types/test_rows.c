/* The table of built-in types, and what the tool and a game make of it. */
#include "types/image_files.h"

#include "base/text.h"
#include "types/linked.h"

#define BUILT_IN(name) &lt_##name##_built_in,
static const LtBuiltIn *const built_ins[] = {LT_EACH_BUILT_IN_TYPE(BUILT_IN) LT_EACH_LINKED_TYPE(BUILT_IN)};

TEST(each_row_takes_the_options_that_its_type_does) {
    for (size_t i = 0; i < lt_built_in_rows.count; i++) {
        const LtTypeRow *row = lt_built_in_rows.rows[i];
        const LtBuiltIn *built_in = built_ins[i];
        assert_string_equal(built_in->type->name, row->name);
        size_t count = 0;
        for (const LtOptionRow *option = row->options; option && option->key; option++, count++) {
            if (lt_word_index(built_in->type->options, option->key) < 0) fail_msg("%s: %s", row->name, option->key);
        }
        size_t words = built_in->type->options ? 1 : 0;
        for (const char *c = built_in->type->options; c && *c; c++) words += *c == ' ';
        assert_int_equal(count, words);
        assert_null(built_in->type->extensions); /* which would count as a game's own, and overrule the probes */
    }
}

static int width_of_wide(const char *root) {
    Reports reports = {0};
    LtStore *store = lt_store_open(root, &(LtStoreDesc){.report = record_report, .report_user = &reports});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    const int width = lt_load_image(scope, "wide.png").width;
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    assert_string_equal(reports.all, "");
    return width;
}

TEST(game_with_raised_limits_is_checked_packed_and_played) {
    const char *assets = scratch_folder();
    const char *pack = format("%s/game.pack", scratch_folder());
    const Image image = busy_image(40000, 2, true);
    write_image(assets, "wide.png", image, LT_FORMAT_PNG);
    UnloadImage(image);
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = '*.png'\ntype = 'image'\n");
    assert_contains(run("'" TOOL "' pack '%s' --out '%s'", assets, pack).err, "limits.image_side");

    write_text(assets, "lantern.toml", "[limits]\nimage_side = 40000\n[[asset]]\nmatch = '*.png'\ntype = 'image'\n");
    must(run("'" TOOL "' check '%s'", assets));
    must(run("'" TOOL "' pack '%s' --out '%s'", assets, pack));
    must(run("'" TOOL "' check '%s'", pack));
    assert_int_equal(width_of_wide(assets), 40000);
    assert_int_equal(width_of_wide(pack), 40000);
}

TEST(repack_repeats_the_warnings_of_unchanged_files) {
    const char *assets = scratch_folder();
    write_file(assets, "cut.txt",
               "\xFF\xFE"
               "a",
               3);
    const char *command = format("'" TOOL "' pack '%s' --out '%s/game.pack'", assets, scratch_folder());
    const Run first = must(run("%s", command));
    const Run second = must(run("%s", command));
    assert_contains(first.err, "cut.txt: warning");
    assert_string_equal(second.err, first.err);
    assert_contains(second.out, "1 unchanged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_takes_the_options_that_its_type_does),
        cmocka_unit_test(game_with_raised_limits_is_checked_packed_and_played),
        cmocka_unit_test(repack_repeats_the_warnings_of_unchanged_files),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
