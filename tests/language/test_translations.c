/* What lt_translate gives, for files as people save them. */
#include "speaking.h"
#include "support/heap.h"

#define POLISH "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
#define CANDLES "msgid \"%d candle\"\nmsgid_plural \"%d candles\"\n"

static void speak(const char *file) {
    write_text(root, "languages/de.po", file);
    reopen((LtStoreDesc){0});
    assert_int_equal(lt_language_set(store, "de"), LT_OK);
}

TEST(without_a_translation_the_very_text_comes_back) {
    const char *text = "Play", *many = "Plays";
    assert_ptr_equal(lt_translate(store, text), text);
    speak(ENTRY("Quit", "Ende"));
    assert_ptr_equal(lt_translate(store, text), text);
    assert_ptr_equal(lt_translate_in(store, "menu", text), text);
    assert_ptr_equal(lt_translate_count(store, text, many, 1), text);
    assert_ptr_equal(lt_translate_count(store, text, many, 0), many);
    assert_string_equal(lt_translate(store, ""), "");
    assert_int_equal(reports.count, 0);
}

TEST(contexts_tell_entries_apart) {
    speak(ENTRY("Open", "Öffnen") "msgctxt \"door\"\n" ENTRY("Open", "Offen") "msgctxt \"\"\n" ENTRY("Open", "Auf"));
    assert_string_equal(lt_translate(store, "Open"), "Öffnen");
    assert_string_equal(lt_translate_in(store, "door", "Open"), "Offen");
    assert_string_equal(lt_translate_in(store, "", "Open"), "Auf");
    assert_string_equal(lt_translate_in(store, "chest", "Open"), "Open");
}

TEST(the_files_own_rule_chooses_the_plural) {
    speak(HEADER(POLISH) CANDLES "msgstr[0] \"świeca\"\nmsgstr[1] \"%d świece\"\nmsgstr[2] \"%d świec\"\n");
    assert_string_equal(lt_translate_count(store, "%d candle", "%d candles", 1), "świeca");
    assert_string_equal(lt_translate_count(store, "%d candle", "%d candles", 22), "%d świece");
    assert_string_equal(lt_translate_count(store, "%d candle", "%d candles", 112), "%d świec");
    assert_int_equal(reports.count, 0);
}

TEST(fuzzy_empty_and_obsolete_entries_are_left_out) {
    speak("#, fuzzy, c-format\n#| msgid \"Old\"\n" ENTRY("A", "x")
              ENTRY("B", "") "#, fuzzy\n#~ msgid \"C\"\n#~ msgstr \"z\"\n\n" ENTRY("D", "w"));
    assert_string_equal(lt_translate(store, "A"), "A");
    assert_string_equal(lt_translate(store, "B"), "B");
    assert_string_equal(lt_translate(store, "C"), "C");
    assert_string_equal(lt_translate(store, "D"), "w");
    assert_int_equal(reports.count, 0);
}

TEST(marks_line_ends_and_wrapping_make_no_difference) {
    static const char *const files[] = {
        "\xEF\xBB\xBFmsgid \"a\\tb\"\r\nmsgstr \"ä\\\"\"\r\n",
        "msgid \"a\\tb\"\rmsgstr \"ä\\\"\"",
        "msgid \"\"\n  \"a\\t\"\n\"b\"  \n\n\nmsgstr \"\\303\\xA4\" \"\\\"\"\n",
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        speak(files[i]);
        assert_string_equal(lt_translate(store, "a\tb"), "ä\"");
        assert_int_equal(reports.count, 0);
    }
    static const char utf16[] = "\xFF\xFEm\0s\0g\0i\0d\0\"\0a\0\"\0m\0s\0g\0s\0t\0r\0\"\0\xE4\0\"\0";
    write_file(root, "languages/fr.po", utf16, sizeof utf16 - 1);
    lt_language_set(store, "fr");
    assert_string_equal(lt_translate(store, "a"), "ä");
}

TEST(a_mistake_names_its_line_and_costs_only_its_entry) {
    static const struct {
        const char *entry, *cause;
    } mistakes[] = {
        {"msgid \"B\"\nmsgstr \"open\n", "de.po:5: the string has no closing quote"},
        {"msgid \"B\"\nmsgstr “b”\n", "de.po:5: there is text outside a string"},
        {"msgid \"B\"\nmsgstr \"say \"b\" now\"\n", "de.po:5: expected the next entry"},
        {"msgid \"B\"\nmsgstr \"c:\\games\"\n", "de.po:5: the string has an unknown escape"},
        {"msgid \"B\"\nmsgstr \"caf\xE9\"\n", "de.po:5: the text is not UTF-8"},
        {"msgid \"B\"\nmgsstr \"b\"\n", "de.po:5: expected msgstr, but found 'mgsstr'"},
        {"msgid \"A\"\nmsgstr \"again\"\n", "de.po:4: line 1 has this msgid already"},
    };
    for (size_t i = 0; i < LT_COUNT(mistakes); i++) {
        speak(format(ENTRY("A", "a") "%s" ENTRY("C", "c"), mistakes[i].entry));
        assert_int_equal(reports.count, 1);
        assert_contains(reports.last, mistakes[i].cause);
        assert_string_equal(
            format("%s%s%s", lt_translate(store, "A"), lt_translate(store, "B"), lt_translate(store, "C")), "aBc");
    }
}

TEST(a_translation_with_other_conversions_is_not_used) {
    static const struct {
        const char *source, *translation;
        bool is_used;
    } cases[] = {
        {"%s has %d", "%d hat %s", false},
        {"%d", "%s", false},
        {"%d", "%d %d", false},
        {"%d of %d", "%d", false},
        {"Hello", "%s", false},
        {"%d", "%n", false},
        {"%d", "%ld", false},
        {"%d%%", "%d %", false},
        {"%s", "%*s", false},
        {"%5.1f", "%.2f", true},
        {"%d", "%i", true},
        {"%d%%", "%d %%", true},
        {"50% done", "50 % fertig", true},
        {"100%", "100 %", true},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        speak(format(ENTRY("%s", "%s"), cases[i].source, cases[i].translation));
        assert_string_equal(lt_translate(store, cases[i].source),
                            cases[i].is_used ? cases[i].translation : cases[i].source);
        assert_int_equal(reports.count, !cases[i].is_used);
    }
}

TEST(arguments_may_be_reordered_where_printf_can) {
    skip_on_windows();
    speak(ENTRY("%s has %d", "%2$d hat %1$s"));
    assert_string_equal(format(lt_translate(store, "%s has %d"), "Ann", 3), "3 hat Ann");
}

TEST(an_entry_cannot_excuse_its_conversions_with_a_plural_of_its_own) {
    speak("msgid \"%d candle\"\nmsgid_plural \"%s%s\"\nmsgstr[0] \"%s%s\"\nmsgstr[1] \"%s%s\"\n"
          "msgid \"Play\"\nmsgid_plural \"%s\"\nmsgstr[0] \"%s\"\nmsgstr[1] \"%s\"\n");
    assert_string_equal(lt_translate_count(store, "%d candle", "%d candles", 2), "%d candles");
    assert_string_equal(lt_translate(store, "Play"), "Play");
}

TEST(a_region_and_then_a_mod_add_to_a_language) {
    write_text(root, "languages/pt.po", ENTRY("A", "pt") ENTRY("B", "pt") ENTRY("C", "pt") ENTRY("D", "pt"));
    write_text(root, "languages/pt-br.po", ENTRY("B", "br") ENTRY("C", "br") ENTRY("D", ""));
    lt_language_set(store, "pt-BR");
    assert_string_equal(lt_language(store), "pt_BR");
    const char *before = lt_translate(store, "C");

    const char *mod = scratch_folder();
    write_text(mod, "languages/pt.po", ENTRY("C", "mod") ENTRY("E", "%s"));
    lt_mount(store, mod, NULL);
    settle(store);
    assert_string_equal(format("%s %s %s %s", lt_translate(store, "A"), lt_translate(store, "B"),
                               lt_translate(store, "C"), lt_translate(store, "D")),
                        "pt br mod pt");
    assert_contains(reports.last, "languages/pt.po:4: ");
    assert_contains(reports.last, format("(in the mount '%s')", mod));

    lt_unmount(store, mod);
    settle(store);
    assert_ptr_equal(lt_translate(store, "C"), before);
}

TEST(a_saved_file_is_read_again_and_old_translations_stay_valid) {
    write_text(root, "languages/de.po", ENTRY("A", "eins"));
    reopen((LtStoreDesc){.hot_reload = true, .warm_bytes = LT_NO_WARM_CACHE});
    lt_language_set(store, "de-AT");
    const char *first = lt_translate(store, "A");
    write_text(root, "languages/de.po", ENTRY("A", "zwei, länger"));
    update_until(store, strcmp(lt_translate(store, "A"), "zwei, länger") == 0);
    write_text(root, "languages/de_AT.po", ENTRY("A", "drei"));
    update_until(store, strcmp(lt_translate(store, "A"), "drei") == 0);
    lt_language_set(store, "");
    settle(store);
    assert_string_equal(lt_translate(store, "A"), "A");
    assert_string_equal(first, "eins");
}

TEST(running_out_of_memory_gives_the_source_text_and_leaks_nothing) {
    write_text(root, "languages/de.po", HEADER(POLISH) ENTRY("A", "a") ENTRY("B", "%s"));
    write_text(root, "languages/de/x.txt", "x");
    for (Heap heap = {.fail_at = 1};; heap = (Heap){.fail_at = heap.fail_at + 1}) {
        Reports own = {0};
        LtStore *frail = lt_store_create(&(LtStoreDesc){.workers = LT_NO_WORKERS,
                                                        .allocator = heap_allocator(&heap),
                                                        .report = record_report,
                                                        .report_user = &own});
        const bool is_set = frail && lt_mount(frail, root, NULL) == LT_OK && lt_language_set(frail, "de") == LT_OK;
        if (is_set) assert_string_equal(lt_translate(frail, "A"), "a");
        if (!is_set) assert_true(own.count > 0);
        if (frail) assert_string_equal(lt_translate(frail, "B"), "B");
        lt_store_destroy(frail);
        assert_int_equal(heap_now(&heap).living, 0);
        if (heap_now(&heap).calls < heap.fail_at) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_translation_the_very_text_comes_back),
        cmocka_unit_test(contexts_tell_entries_apart),
        cmocka_unit_test(the_files_own_rule_chooses_the_plural),
        cmocka_unit_test(fuzzy_empty_and_obsolete_entries_are_left_out),
        cmocka_unit_test(marks_line_ends_and_wrapping_make_no_difference),
        cmocka_unit_test(a_mistake_names_its_line_and_costs_only_its_entry),
        cmocka_unit_test(a_translation_with_other_conversions_is_not_used),
        cmocka_unit_test(arguments_may_be_reordered_where_printf_can),
        cmocka_unit_test(an_entry_cannot_excuse_its_conversions_with_a_plural_of_its_own),
        cmocka_unit_test(a_region_and_then_a_mod_add_to_a_language),
        cmocka_unit_test(a_saved_file_is_read_again_and_old_translations_stay_valid),
        cmocka_unit_test(running_out_of_memory_gives_the_source_text_and_leaks_nothing),
    };
    return run_speaking_tests(tests, LT_COUNT(tests));
}
