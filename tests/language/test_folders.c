/* Choosing a language, and the files that follow it. */
#include "speaking.h"

static const char *text_of(const char *name) {
    return lt_load_data(scope, name).text;
}

static void add_word(const char *word, void *list) {
    *(const char **)list = format("%s%s ", *(const char **)list, word);
}

static const char *languages(void) {
    const char *list = "";
    assert_int_equal(lt_language_list(store, add_word, (void *)&list), LT_OK);
    return list;
}

static void change_to(const char *tag) {
    lt_language_set(store, tag);
    settle(store);
}

TEST(a_region_lies_over_its_language_and_that_over_the_root) {
    static const char *const files[] = {
        "a", "b", "c", "languages/pt/b", "languages/pt/c", "languages/pt-BR/c", "languages/de/a"};
    for (size_t i = 0; i < LT_COUNT(files); i++) write_text(root, files[i], files[i]);
    change_to("pt_br.UTF-8");
    assert_string_equal(text_of("a"), "a");
    assert_string_equal(text_of("b"), "languages/pt/b");
    assert_string_equal(text_of("c"), "languages/pt-BR/c");
    assert_string_equal(text_of("languages/de/a"), "languages/de/a");
    assert_int_equal(reports.count, 0);
}

TEST(a_change_reloads_only_what_differs) {
    for (int i = 0; i < 20; i++) write_text(root, format("voices/%d.txt", i), "en");
    write_text(root, "languages/de/voices/3.txt", "de");
    write_text(root, "languages/de/voices/4.txt", "de");
    write_text(root, "languages/de_CH/voices/4.txt", "ch");
    lt_acquire_glob(scope, "voices/*");
    lt_scope_wait(scope);
    static const struct {
        const char *tag, *three_and_four;
        size_t reloads;
    } steps[] = {{"de", "dede", 2}, {"de-CH", "dech", 3}, {"de-CH", "dech", 3}, {"fr", "enen", 5}, {"", "enen", 5}};
    for (size_t i = 0; i < LT_COUNT(steps); i++) {
        change_to(steps[i].tag);
        assert_string_equal(format("%s%s", text_of("voices/3.txt"), text_of("voices/4.txt")), steps[i].three_and_four);
        assert_int_equal(lt_store_stats(store).reloads, steps[i].reloads);
    }
}

TEST(a_warm_asset_does_not_come_back_in_the_old_language) {
    write_text(root, "a", "en");
    write_text(root, "languages/de/a", "de");
    text_of("a");
    lt_release(scope, lt_data_id(store, "a"));
    lt_language_set(store, "de");
    assert_string_equal(text_of("a"), "de");
}

TEST(a_listing_has_the_files_that_only_the_language_has) {
    write_text(root, "voices/a.txt", "");
    write_text(root, "languages/de/voices/a.txt", "");
    write_text(root, "languages/de/voices/b.txt", "");
    change_to("de");
    const char *list = "";
    lt_store_list(store, "voices/*", add_word, (void *)&list);
    assert_string_equal(list, "voices/a.txt voices/b.txt ");
}

TEST(a_mod_adds_a_language_and_wins_over_the_games_own) {
    write_text(root, "a", "en");
    write_text(root, "b", "en");
    write_text(root, "languages/de/b", "de");
    write_text(root, "languages/zh-hans.po", "");
    write_text(root, "languages/game.pot", "");
    assert_string_equal(languages(), "de zh_Hans ");
    assert_int_equal(lt_language_set(store, "eo"), LT_NOT_FOUND);
    assert_string_equal(text_of("a"), "en");

    const char *po = ENTRY("Play", "Ludi");
    const LtMemoryFile mod[] = {{"languages/eo/a", "eo", 2}, {"languages/eo.po", po, strlen(po)}, {"b", "mod", 3}};
    lt_mount_memory(store, "mod", mod, LT_COUNT(mod), NULL);
    settle(store);
    assert_string_equal(languages(), "de eo zh_Hans ");
    assert_string_equal(text_of("a"), "eo");
    assert_string_equal(lt_translate(store, "Play"), "Ludi");
    change_to("de");
    assert_string_equal(text_of("a"), "en");
    assert_string_equal(text_of("b"), "mod");
    assert_int_equal(reports.count, 0);
}

TEST(a_new_file_in_the_folder_is_hot_reloaded) {
    write_text(root, "a", "en");
    reopen((LtStoreDesc){.hot_reload = true});
    change_to("de");
    text_of("a");
    write_text(root, "languages/de/a", "de");
    update_until(store, strcmp(text_of("a"), "de") == 0);
}

static LtStatus read_option(LtLoad *load) {
    snprintf(lt_load_value(load), 16, "%s %s", lt_load_option(load, "x"), lt_load_option(load, "y"));
    return lt_load_exists(load, NULL) ? LT_OK : LT_NOT_FOUND;
}

TEST(a_file_has_its_own_rules_and_those_of_the_file_that_it_stands_for) {
    static const LtType probe = {"probe", 16, .options = "x y", .decode = read_option};
    write_text(root, "lantern.toml",
               "[[asset]]\nmatch = '**'\ntype = 'probe'\nx = 1\ny = 1\n"
               "[[asset]]\nmatch = 'a'\ntype = 'probe'\nx = 2\n"
               "[[asset]]\nmatch = 'languages/de/a'\ntype = 'probe'\ny = 3\n");
    write_text(root, "a", "");
    write_text(root, "languages/de/a", "");
    reopen((LtStoreDesc){0});
    lt_store_add_type(store, &probe);
    assert_string_equal(lt_load_asset(scope, &probe, "a"), "2 1");
    assert_string_equal(lt_load_asset(scope, &probe, "languages/de/a"), "2 3");
    change_to("de");
    assert_string_equal(lt_load_asset(scope, &probe, "a"), "2 3");
}

TEST(chinese_is_found_by_its_script_or_its_region) {
    write_text(root, "languages/zh_CN.po", ENTRY("A", "simplified"));
    write_text(root, "languages/zh_Hant.po", ENTRY("A", "traditional"));
    static const char *const cases[][2] = {{"zh", "simplified"},
                                           {"zh-Hans-SG", "simplified"},
                                           {"zh_TW", "traditional"},
                                           {"zh-HK", "traditional"},
                                           {"zh-Hant-CN", "traditional"}};
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        assert_int_equal(lt_language_set(store, cases[i][0]), LT_OK);
        assert_string_equal(lt_translate(store, "A"), cases[i][1]);
    }
}

TEST(a_wrong_tag_and_a_misspelt_folder_are_reported) {
    write_text(root, "languages/pt_br/a", "");
    assert_int_equal(lt_language_set(store, "en-US"), LT_OK);
    assert_int_equal(lt_language_set(store, "../secrets"), LT_BAD_NAME);
    assert_contains(reports.last, "not a language's tag");
    assert_string_equal(lt_language(store), "en_US");
    lt_language_set(store, "pt-BR");
    assert_contains(reports.last, "rename it to 'pt_BR'");
}

TEST(with_no_tag_it_is_the_first_of_the_players_languages_that_the_game_has) {
    skip_on_windows();
    write_text(root, "languages/de.po", "");
    write_text(root, "languages/pt_BR.po", "");
    static const char *const cases[][3] = {
        {"de_AT.UTF-8", NULL, "de_AT"}, {"fr_FR.UTF-8", "fr:de", "de"}, {"de_DE", "en:de", "en"},
        {"pt_PT", NULL, "pt_BR"},       {"fi_FI", NULL, "fi_FI"},       {"C", "de", ""},
    };
    set_variable("LC_ALL", NULL);
    set_variable("LC_MESSAGES", NULL);
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        set_variable("LANG", cases[i][0]);
        set_variable("LANGUAGE", cases[i][1]);
        assert_int_equal(lt_language_set(store, NULL), LT_OK);
        assert_string_equal(lt_language(store), cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_lies_over_its_language_and_that_over_the_root),
        cmocka_unit_test(a_change_reloads_only_what_differs),
        cmocka_unit_test(a_warm_asset_does_not_come_back_in_the_old_language),
        cmocka_unit_test(a_listing_has_the_files_that_only_the_language_has),
        cmocka_unit_test(a_mod_adds_a_language_and_wins_over_the_games_own),
        cmocka_unit_test(a_new_file_in_the_folder_is_hot_reloaded),
        cmocka_unit_test(a_file_has_its_own_rules_and_those_of_the_file_that_it_stands_for),
        cmocka_unit_test(chinese_is_found_by_its_script_or_its_region),
        cmocka_unit_test(a_wrong_tag_and_a_misspelt_folder_are_reported),
        cmocka_unit_test(with_no_tag_it_is_the_first_of_the_players_languages_that_the_game_has),
    };
    return run_speaking_tests(tests, LT_COUNT(tests));
}
