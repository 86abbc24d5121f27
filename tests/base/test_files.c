/* What src/base/file.h promises on every system, chiefly where Windows differs by default. */
#include "support/testing.h"

#include "base/whole_file.h"

#define FAR_AWAY "Jo\xC3\xA3o/\xE6\xB8\xB8\xE6\x88\x8F"

static LtStatus keep_name(const char *name, void *kept) {
    *(const char **)kept = format("%s", name);
    return LT_OK;
}

/* Only Windows can tell one file's spelling on a disk that ignores case. */
static bool needs_listings(const char *folder) {
#ifdef _WIN32
    (void)folder;
    return false;
#else
    write_text(folder, "case", "");
    return file_exists(format("%s/CASE", folder));
#endif
}

TEST(names_are_utf8_in_the_machines_own_listing_too) {
    const char *folder = scratch_folder();
    write_text(folder, FAR_AWAY, "far");
    assert_string_equal(run("cat '%s/" FAR_AWAY "'", folder).out, "far");

    const char *name = "";
    LtError error;
    assert_int_equal(lt_folder_list(folder, keep_name, &name, &error), LT_OK);
    assert_string_equal(name, "Jo\xC3\xA3o");
}

TEST(tool_takes_and_prints_utf8) {
    const char *folder = format("%s/" FAR_AWAY, scratch_folder());
    assert_contains(run("'" TOOL "' gen '%s' --out '%s/ids'", folder, folder).err, FAR_AWAY);
    write_text(folder, "assets/note.txt", "");
    assert_int_equal(run("'" TOOL "' gen '%s/assets' --out '%s/ids'", folder, folder).status, 0);
    assert_contains(read_text(format("%s/ids/assets.h", folder)), "DATA_NOTE");
}

TEST(path_may_be_longer_than_260_characters) {
    const char *folder = format("%s/%0150d/%0150d", scratch_folder(), 1, 2);
    const char *path = write_text(folder, "deep.txt", "deep");
    assert_string_equal(read_text(path), "deep");
    assert_true(needs_listings(folder) || lt_file_is_surely_exact(path, strlen(folder) + 1));
}

TEST(open_file_can_be_replaced_and_reads_as_it_did) {
    const char *path = write_text(scratch_folder(), "game.pack", "old");
    LtFile file;
    LtError error;
    assert_int_equal(lt_file_open(path, &file, &error), LT_OK);
    assert_int_equal(lt_file_write_whole(path, bytes_of("newer"), &error), LT_OK);

    char text[4] = "";
    assert_int_equal(lt_file_read(&file, 0, text, 3, &error), LT_OK);
    assert_string_equal(text, "old");
    assert_string_equal(read_text(path), "newer");
    assert_true(lt_file_info(path).stamp != file.info.stamp);
    lt_file_close(&file);
}

TEST(open_file_can_be_rewritten_and_removed) {
    const char *folder = scratch_folder();
    const char *path = write_text(folder, "hero.png", "a long one");
    LtFile file;
    LtError error;
    assert_int_equal(lt_file_open(path, &file, &error), LT_OK);
    write_text(folder, "hero.png", "short");

    char text[10];
    assert_int_equal(lt_file_read(&file, 0, text, sizeof text, &error), LT_IO_ERROR);
    assert_contains(error.cause, "shrunk");
    assert_true(lt_file_remove(path));
    lt_file_close(&file);
    assert_true(lt_file_remove(folder));
    assert_false(file_exists(folder));
}

TEST(no_other_spelling_passes_for_a_file) {
    const char *folder = scratch_folder();
    const size_t start = strlen(folder) + 1;
    const char *exact = write_text(folder, "art/hero.png", "");
    assert_true(needs_listings(folder) || lt_file_is_surely_exact(exact, start));
    const char *const others[] = {"art/Hero.png", "ART/hero.png", "art/hero.png.", "art/hero.png ", "art./hero.png"};
    for (size_t i = 0; i < LT_COUNT(others); i++) {
        const char *path = format("%s/%s", folder, others[i]);
        assert_false(file_exists(path) && lt_file_is_surely_exact(path, start));
    }
}

TEST(exclusive_stream_never_overwrites) {
    const char *folder = scratch_folder();
    const char *path = write_text(folder, "main.c", "mine");
    assert_null(lt_stream_open(path, "wbx"));
    assert_string_equal(read_text(path), "mine");

    FILE *stream = lt_stream_open(format("%s/new.c", folder), "wbx");
    require(stream);
    fclose(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_utf8_in_the_machines_own_listing_too),
        cmocka_unit_test(tool_takes_and_prints_utf8),
        cmocka_unit_test(path_may_be_longer_than_260_characters),
        cmocka_unit_test(open_file_can_be_replaced_and_reads_as_it_did),
        cmocka_unit_test(open_file_can_be_rewritten_and_removed),
        cmocka_unit_test(no_other_spelling_passes_for_a_file),
        cmocka_unit_test(exclusive_stream_never_overwrites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
