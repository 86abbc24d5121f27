#include "save/saving.h"
#include "support/heap.h"
#include "support/random.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/deflate.h"

static void start_as_new_player(void) {
    move_to_new_home();
    start_run(NULL);
}

static void restart(void) {
    end_run();
    start_run(NULL);
}

TEST(first_run_finds_nothing_reports_nothing_and_makes_no_folder) {
    start_as_new_player();
    assert_string_equal(load("slot"), "not found");
    assert_int_equal(lt_save_status(store, "slot"), LT_NOT_FOUND);
    assert_int_equal(lt_save_remove(store, "slot"), LT_OK);
    assert_int_equal(lt_save_wait(store, "slot"), LT_NOT_FOUND);
    assert_string_equal(list(NULL), "");
    end_run();
    assert_int_equal(reports.count, 0);
    assert_int_equal(lt_file_info(folder).kind, LT_FILE_MISSING);
}

TEST(write_copies_its_bytes_and_the_end_of_the_store_finishes_it) {
    start_as_new_player();
    unsigned char bytes[] = {0xEF, 0xBB, 0xBF, 0, '\r', '\n', 0x1A};
    assert_int_equal(lt_save_write(store, "binary", bytes, sizeof bytes), LT_OK);
    bytes[0] = 0;
    assert_int_equal(lt_save_write(store, "empty", NULL, 0), LT_OK);
    for (int i = 0; i < 30; i++) write_numbered(format("many/%d", i), i);
    restart();

    LtData data;
    assert_int_equal(lt_save_read(scope, "binary", &data), LT_OK);
    assert_int_equal(data.size, sizeof bytes);
    assert_memory_equal(data.bytes, "\xEF\xBB\xBF\0\r\n\x1A", sizeof bytes + 1);
    assert_int_equal((uintptr_t)data.bytes % sizeof(double), 0);
    assert_string_equal(load("empty"), "");
    for (int i = 0; i < 30; i++) assert_int_equal(read_numbered(format("many/%d", i)), i);
    end_run();
    assert_int_equal(reports.count, 0);
}

TEST(bytes_last_as_long_as_their_scope_and_reading_again_takes_no_more_memory) {
    start_as_new_player();
    save("slot", "old");
    LtData old, again;
    lt_save_read(scope, "slot", &old);
    lt_save_read(scope, "slot", &again);
    assert_ptr_equal(old.bytes, again.bytes);

    LtScope *menu = lt_scope_create(store, NULL, "menu");
    lt_save_read(menu, "slot", &again);
    save("slot", "new");
    lt_save_read(menu, "slot", &again);
    assert_string_equal(again.text, "new");
    assert_int_equal(lt_store_stats(store).resident_assets, 3);
    lt_scope_destroy(menu);
    update_until(store, lt_store_stats(store).resident_assets == 1);
    assert_string_equal(old.text, "old");
    end_run();
}

/* Python's zlib.crc32 gave both checksums. This must keep passing in every later release. */
#define FORMAT_1 "LTSAVE\r\n\x76\xD8\x54\xA3\1\0\0\0\5\0\0\0\0\0\0\0hello"
#define FORMAT_1_PATH "Anna~816e1189/slot 1.save"

TEST(format_1_is_written_and_read_as_the_manual_says) {
    start_as_new_player();
    const char *path = write_file(folder, FORMAT_1_PATH, FORMAT_1, sizeof FORMAT_1 - 1);
    assert_string_equal(list(NULL), "Anna/slot 1|");
    assert_string_equal(load("Anna/slot 1"), "hello");
    assert_true(lt_file_remove(path));
    save("Anna/slot 1", "hello");
    assert_int_equal(read_file(path).size, sizeof FORMAT_1 - 1);
    assert_memory_equal(read_file(path).data, FORMAT_1, sizeof FORMAT_1 - 1);
    end_run();
}

TEST(any_changed_bit_or_length_is_reported_as_damage) {
    start_as_new_player();
    unsigned char bytes[] = FORMAT_1;
    const size_t size = sizeof bytes - 1;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        write_file(folder, "slot.save", bytes, size);
        assert_string_equal(load("slot"), lt_status_name(LT_BAD_DATA));
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    for (size_t length = 0; length <= size + 1; length++) {
        write_file(folder, "slot.save", bytes, length);
        assert_string_equal(load("slot"), length == size ? "hello" : lt_status_name(LT_BAD_DATA));
    }
    assert_int_equal(reports.of_kind[LT_REPORT_FAILURE], 9 * size + 1);
    assert_contains(reports.last, "lantern: save 'slot': '");
    assert_contains(reports.last, "Moth/slot.save' is damaged: it should hold 5 bytes, but holds 6");
    end_run();
}

TEST(damaged_save_outlives_writes_and_removals_whether_or_not_it_was_read) {
    start_as_new_player();
    write_text(folder, "slot.save", "first");
    assert_int_equal(save("slot", "good"), LT_OK);
    assert_int_equal(save("slot", "better"), LT_OK);
    assert_string_equal(load("slot"), "better");
    write_text(folder, "slot.save", "second");
    lt_save_remove(store, "slot");
    assert_int_equal(lt_save_wait(store, "slot"), LT_NOT_FOUND);
    assert_string_equal(files(), "slot.save.damaged-1|slot.save.damaged-2|");
    assert_string_equal(read_text(format("%s/slot.save.damaged-1", folder)), "first");
    assert_string_equal(read_text(format("%s/slot.save.damaged-2", folder)), "second");
    assert_string_equal(list(NULL), "");
    end_run();
}

TEST(save_of_a_later_format_is_named_as_such_and_kept) {
    start_as_new_player();
    unsigned char bytes[] = FORMAT_1;
    bytes[12] = 2;
    const uint32_t checksum = lt_crc32(0, bytes + 12, sizeof bytes - 13);
    for (int i = 0; i < 4; i++) bytes[8 + i] = (unsigned char)(checksum >> 8 * i);
    write_file(folder, "slot.save", bytes, sizeof bytes - 1);
    assert_string_equal(load("slot"), lt_status_name(LT_UNSUPPORTED));
    assert_contains(reports.last, "has the format 2, which needs a later version of the game");
    save("slot", "new");
    assert_string_equal(files(), "slot.save|slot.save.damaged-1|");
    end_run();
}

TEST(name_that_leaves_the_folder_or_that_windows_forbids_is_refused) {
    const char *const names[] = {"",
                                 ".",
                                 "..",
                                 "../out",
                                 "a/../../out",
                                 "/out",
                                 "a//b",
                                 "a/",
                                 "./a",
                                 "..\\out",
                                 "C:out",
                                 "a:stream",
                                 "what?",
                                 "a*",
                                 "a|b",
                                 "<a>",
                                 "\"a\"",
                                 "a\nb",
                                 "dot.",
                                 "space ",
                                 "a./b",
                                 "CON",
                                 "nul.txt",
                                 "Aux .sav",
                                 "com1",
                                 "a/LPT9/b",
                                 "com\xC2\xB2",
                                 "conout$",
                                 "caf\xE9",
                                 format("%0201d", 0),
                                 format("%09000d", 0)};
    start_as_new_player();
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        reports = (Reports){0};
        assert_int_equal(lt_save_status(store, names[i]), LT_BAD_NAME);
        assert_int_equal(reports.count, 0);
        assert_int_equal(save(names[i], "text"), LT_BAD_NAME);
        assert_int_equal(lt_save_remove(store, names[i]), LT_BAD_NAME);
        assert_string_equal(load(names[i]), lt_status_name(LT_BAD_NAME));
        assert_int_equal(reports.count, 3);
        assert_lacks(reports.last, "\n");
    }
    end_run();
    assert_int_equal(lt_file_info(folder).kind, LT_FILE_MISSING);
}

TEST(names_that_a_disk_might_confuse_are_separate_saves) {
    const char *const names[] = {".hidden",       "100%s",   "Anna",     "Anna/x",   "anna",        "anna/x",
                                 "anna~816e1189", "console", "\xC3\x89", "\xC3\xA9", "\xE5\xB1\xB1"};
    start_as_new_player();
    const char *expected = "";
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        assert_int_equal(save(names[i], names[i]), LT_OK);
        expected = format("%s%s|", expected, names[i]);
    }
    restart();
    for (size_t i = 0; i < LT_COUNT(names); i++) assert_string_equal(load(names[i]), names[i]);
    assert_string_equal(load("e\xCC\x81"), "\xC3\xA9");
    assert_string_equal(load("ANNA"), "not found");
    assert_contains(files(), "|Anna~816e1189.save|");
    assert_contains(files(), "|anna.save|anna~816e1189~");

    write_text(folder, "desktop.ini", "");
    write_text(folder, "anna - Copy.save.bak", "");
    assert_string_equal(list(NULL), expected);
    assert_string_equal(list("?nna/*"), "Anna/x|anna/x|");

    const char *longest = "A";
    while (strlen(longest) < 198) longest = format("%s/A", longest);
    assert_int_equal(save(longest, "deep"), LT_OK);
    assert_int_equal(save(format("A%0199d", 0), "long"), LT_OK);
    assert_string_equal(list("A/**"), format("%s|", longest));
    end_run();
    assert_int_equal(reports.count, 0);
}

TEST(save_folder_has_no_default_and_stays_in_the_data_folder) {
    move_to_new_home();
    reports = (Reports){0};
    store = lt_store_create(&(LtStoreDesc){.report = record_report, .report_user = &reports});
    assert_int_equal(save("slot", "text"), LT_MISUSE);
    assert_contains(reports.last, "set .save_folder");
    lt_store_destroy(store);

    const char *const bad[] = {"", "..", "/tmp/moth", "C:/moth", "Moth: the game"};
    for (size_t i = 0; i < LT_COUNT(bad); i++) {
        start_run(&(LtStoreDesc){.save_folder = bad[i]});
        assert_int_equal(save("slot", "text"), LT_MISUSE);
        assert_string_equal(load("slot"), lt_status_name(LT_MISUSE));
        end_run();
    }
}

TEST(save_past_the_limit_is_refused_and_never_replaced) {
    start_as_new_player();
    save("slot", "0123456789");
    end_run();
    start_run(&(LtStoreDesc){.limits.file_bytes = 9});
    assert_int_equal(lt_save_write(store, "slot", "", SIZE_MAX), LT_TOO_LARGE);
    assert_string_equal(load("slot"), lt_status_name(LT_TOO_LARGE));
    assert_contains(reports.last, "raise limits.file_bytes");
    assert_int_equal(save("slot", "012345678"), LT_OK);
    assert_string_equal(load("slot"), "012345678");
    assert_string_equal(files(), "slot.save|slot.save.damaged-1|");
    end_run();
}

TEST(each_failed_allocation_is_reported_and_leaves_a_whole_save) {
    start_as_new_player();
    end_run();
    for (long fail_at = 1, calls = 1; fail_at <= calls; fail_at++) {
        start_run(NULL);
        save("slot", "old");
        end_run();
        Heap heap = {.fail_at = fail_at};
        start_run(&(LtStoreDesc){.allocator = heap_allocator(&heap)});
        const bool is_saved = scope && save("slot", "new") == LT_OK;
        const bool is_read = scope && lt_text_equal(load("slot"), is_saved ? "new" : "old");
        const bool is_listed = scope && lt_text_equal(list(NULL), "slot|");
        end_run();
        assert_true((is_saved && is_read && is_listed) || reports.last_status == LT_OUT_OF_MEMORY);
        assert_int_equal(heap.living, 0);
        calls = LT_MAX(calls, heap.calls);

        start_run(NULL);
        assert_string_equal(load("slot"), is_saved ? "new" : "old");
        assert_string_equal(files(), "slot.save|");
        end_run();
    }
}

TEST(random_calls_agree_with_a_table_of_texts) {
    static const char *const names[] = {"a", "a/b", "c", "d"};
    for (uint64_t seed = 1; seed <= 3; seed++) {
        uint64_t random = seed;
        const char *texts[LT_COUNT(names)] = {0};
        start_as_new_player();
        for (int step = 0; step < 400; step++) {
            const int which = random_below(&random, LT_COUNT(names)), action = random_below(&random, 40);
            const char *name = names[which], *expected = "";
            if (action < 20) {
                texts[which] = format("text %d", step);
                lt_save_write(store, name, texts[which], strlen(texts[which]));
            } else if (action < 28) {
                texts[which] = NULL;
                lt_save_remove(store, name);
            } else if (action < 32) {
                assert_int_equal(lt_save_wait(store, name), texts[which] ? LT_OK : LT_NOT_FOUND);
            } else if (action == 32) {
                restart();
            }
            for (size_t i = 0; i < LT_COUNT(names); i++) {
                assert_string_equal(load(names[i]), texts[i] ? texts[i] : "not found");
                if (texts[i]) expected = format("%s%s|", expected, names[i]);
            }
            assert_string_equal(list(NULL), expected);
            assert_int_equal(reports.count, 0);
        }
        end_run();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_run_finds_nothing_reports_nothing_and_makes_no_folder),
        cmocka_unit_test(write_copies_its_bytes_and_the_end_of_the_store_finishes_it),
        cmocka_unit_test(bytes_last_as_long_as_their_scope_and_reading_again_takes_no_more_memory),
        cmocka_unit_test(format_1_is_written_and_read_as_the_manual_says),
        cmocka_unit_test(any_changed_bit_or_length_is_reported_as_damage),
        cmocka_unit_test(damaged_save_outlives_writes_and_removals_whether_or_not_it_was_read),
        cmocka_unit_test(save_of_a_later_format_is_named_as_such_and_kept),
        cmocka_unit_test(name_that_leaves_the_folder_or_that_windows_forbids_is_refused),
        cmocka_unit_test(names_that_a_disk_might_confuse_are_separate_saves),
        cmocka_unit_test(save_folder_has_no_default_and_stays_in_the_data_folder),
        cmocka_unit_test(save_past_the_limit_is_refused_and_never_replaced),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaves_a_whole_save),
        cmocka_unit_test(random_calls_agree_with_a_table_of_texts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
