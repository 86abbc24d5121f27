#include "support/scarce_memory.h"
#include "support/zip_files.h"

#include "base/defaults.h"
#include "vfs/vfs.h"

#define ZIP(...) write_zip((ZipMember[]){__VA_ARGS__}, LT_COUNT(((ZipMember[]){__VA_ARGS__})))

static const char *const LONG_TEXT = "la la la la la la la la la la la la la la la la la la la la la la la la";

static LtVfs vfs;
static LtError error;

static int start(void **state) {
    (void)state;
    lt_vfs_init(&vfs, NULL, NULL);
    return 0;
}

static int finish(void **state) {
    (void)state;
    lt_vfs_destroy(&vfs);
    return 0;
}

static const char *write_zip(const ZipMember *members, size_t count) {
    LtBuffer zip = make_zip(members, count);
    const char *path = write_file(scratch_folder(), "test.zip", zip.data, zip.size);
    lt_buffer_free(&zip);
    return path;
}

static LtStatus mount(const char *path) {
    LtMount *mounted = NULL;
    return lt_vfs_mount(&vfs, path, path, NULL, &mounted, &error);
}

/* The file's text, or why it cannot be read. */
static const char *text_of(const char *path) {
    LtBuffer bytes = {0};
    const bool read = lt_vfs_read_whole(&vfs, path, &bytes, &error) == LT_OK;
    const char *text = format("%s", read ? lt_buffer_string(&bytes) : error.cause);
    lt_buffer_free(&bytes);
    return text;
}

static const char *listing(void) {
    LtPaths paths = {0};
    const char *all = "";
    assert_int_equal(lt_vfs_glob(&vfs, "**", &paths, &error), LT_OK);
    for (size_t i = 0; i < paths.list.count; i++) all = format("%s%s|", all, paths.list.items[i]);
    lt_paths_free(&paths);
    return all;
}

static const char *sample_folder(void) {
    const char *folder = scratch_folder();
    write_text(folder, "in/a folder/long.txt", LONG_TEXT);
    write_text(folder, "in/empty", "");
    write_text(folder, "in/x", "short");
    return folder;
}

TEST(zips_from_real_tools_are_read) {
    static const char *const commands[] = {
        "zip -qr ../out.zip .",
        "zip -qr0 ../out.zip .",
        "zip -qr -fz ../out.zip .",
        "zip -qr - . | cat >../out.zip",
        "echo a comment | zip -qrz ../out.zip .",
        "zip -qr ../a.zip . && cat /bin/sh ../a.zip >../out.zip",
        "zip -qr ../a.zip . && cat /bin/sh ../a.zip >../out.zip && zip -qA ../out.zip",
        "zip -qr -fz ../a.zip . && cat /bin/sh ../a.zip >../out.zip",
        "zip -qr ../a.zip . && cat /bin/sh ../a.zip 'a folder/long.txt' >../out.zip",
    };
    for (size_t i = 0; i < LT_COUNT(commands); i++) {
        const char *folder = sample_folder();
        assert_int_equal(run("cd '%s/in' && %s", folder, commands[i]).status, 0);
        if (mount(format("%s/out.zip", folder)) != LT_OK) fail_msg("%s: %s", commands[i], error.cause);
        assert_string_equal(listing(), "a folder/long.txt|empty|x|");
        assert_string_equal(text_of("a folder/long.txt"), LONG_TEXT);
        assert_string_equal(text_of("empty"), "");
        assert_string_equal(text_of("x"), "short");
        lt_vfs_unmount(&vfs, LT_OWNER(vfs.mounts.last, LtMount, link));
    }
}

TEST(names_from_windows_get_normalized) {
    assert_int_equal(mount(ZIP({"art\\", ""}, {"art\\a rather long name\\hero.png", "1"}, {"caf\x82 \xB0.txt", "2"},
                               {"??.txt", "3", .unicode_name = "游戏.txt"},
                               {"new.txt", "4", .unicode_name = "old.txt", .stale_unicode_name = true})),
                     LT_OK);
    assert_string_equal(listing(), "art/a rather long name/hero.png|café ░.txt|new.txt|游戏.txt|");
    assert_string_equal(text_of("café ░.txt"), "2");
    assert_string_equal(text_of("游戏.txt"), "3");
}

TEST(zips_from_macos_lose_their_junk_and_compose_their_accents) {
    assert_int_equal(mount(ZIP({"Joa\xCC\x83o/a.txt", LONG_TEXT, .deflated = true, .descriptor = true},
                               {"__MACOSX/Joa\xCC\x83o/._a.txt", "fork"}, {".DS_Store", "view"})),
                     LT_OK);
    assert_string_equal(listing(), "João/a.txt|");
    assert_string_equal(text_of("João/a.txt"), LONG_TEXT);
}

TEST(odd_spellings_are_found_wherever_they_lie_in_a_name) {
    static const char *const pairs[][2] = {{"//", "/"}, {"/./", "/"}, {"\\", "/"}, {"?", "%3F"}, {"/x/../", "/"}};
    for (size_t i = 0; i < LT_COUNT(pairs); i++) {
        ZipMember members[40];
        for (int at = 0; at < 40; at++) {
            members[at] = (ZipMember){format("a%.*s%sz%.*s", at, LONG_TEXT, pairs[i][0], 39 - at, LONG_TEXT), "found"};
        }
        assert_int_equal(mount(write_zip(members, 40)), LT_OK);
        for (int at = 0; at < 40; at++) {
            assert_string_equal(text_of(format("a%.*s%sz%.*s", at, LONG_TEXT, pairs[i][1], 39 - at, LONG_TEXT)),
                                "found");
        }
        lt_vfs_unmount(&vfs, LT_OWNER(vfs.mounts.last, LtMount, link));
    }
}

TEST(the_later_of_two_entries_wins) {
    assert_int_equal(mount(ZIP({"a.txt", "old"}, {"b.txt", "b"}, {"./a.txt", "new"}, {"/", ""})), LT_OK);
    assert_string_equal(listing(), "a.txt|b.txt|");
    assert_string_equal(text_of("a.txt"), "new");
    assert_string_equal(text_of("A.txt"), "not found; did you mean 'a.txt'?");
}

/* Mounts the zip alone, and returns its warning. */
static const char *warning_of(const char *path) {
    while (vfs.mounts.last) lt_vfs_unmount(&vfs, LT_OWNER(vfs.mounts.last, LtMount, link));
    assert_int_equal(mount(path), LT_OK);
    const char *warning = LT_OWNER(vfs.mounts.last, LtMount, link)->source->warning;
    return warning ? warning : "";
}

TEST(a_slash_at_the_start_of_a_name_is_dropped) {
    assert_string_equal(warning_of(ZIP({"/art/a", "1"}, {"\\art\\b", "2"}, {"//c", "3"})), "");
    assert_string_equal(listing(), "art/a|art/b|c|");
}

TEST(an_entry_that_would_leave_the_mount_is_left_out_alone) {
    static const char *const names[] = {"../a", "..\\a", "a/../../b", "/../a", "C:\\a", "C:/a", "..", "a/../.."};
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        assert_contains(warning_of(ZIP({"fine", "1"}, {names[i], "2"})), format("'%s' is left out", names[i]));
        assert_string_equal(listing(), "fine|");
    }
    assert_contains(warning_of(ZIP({"a", "1", .unicode_name = "../a"}, {format("%3000d", 1), "2"})), "(and 1 more)");
    assert_string_equal(listing(), "");
}

TEST(names_in_another_code_page_than_437_get_a_warning) {
    /* In Shift-JIS, three with a byte that looks like a backslash and one without; then GBK, and code page 866. */
    static const char *const names[] = {"art/\x83\\\x81[\x83h.txt", "\x95\\.txt",   "a\x95\\",
                                        "\x83R\x83X.txt",           "\xBD\xA3.txt", "\xAC\xA5\xE7.txt"};
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        assert_contains(warning_of(ZIP({"fine", "1"}, {names[i], "2"})), "save the zip with UTF-8 names");
        assert_string_equal(text_of("fine"), "1");
    }
    assert_string_equal(warning_of(ZIP({"caf\x82/gr\x94\xE1"
                                        "e.txt",
                                        "1"},
                                       {"剣.txt", "2"})),
                        "");
    assert_string_equal(warning_of(ZIP({"\x95\\.txt", "1", .unicode_name = "表.txt"})), "");
}

TEST(a_zips_warning_reaches_the_report_callback) {
    Reports reports = {0};
    LtStore *store = lt_store_create(&(LtStoreDesc){.report = record_report, .report_user = &reports});
    assert_int_equal(lt_mount(store, ZIP({"../a", "1"}, {"\x95\\", "2"}), NULL), LT_OK);
    assert_int_equal(reports.count, 1);
    assert_int_equal(reports.of_kind[LT_REPORT_WARNING], 1);
    assert_contains(reports.last, "test.zip");
    assert_contains(reports.last, "'../a' is left out");
    assert_contains(reports.last, "UTF-8 names");
    lt_store_destroy(store);
}

TEST(entries_that_cannot_be_extracted_say_why_and_spare_the_rest) {
    const char *folder = sample_folder();
    assert_int_equal(
        run("cd '%s/in' && zip -qP secret ../out.zip x && ln -s x link && zip -qy ../out.zip link", folder).status, 0);
    assert_int_equal(mount(format("%s/out.zip", folder)), LT_OK);
    assert_int_equal(mount(ZIP({"lzma", "...", .method = 14}, {"wide", "...", .method = 9}, {"fine", "yes"},
                               {"bomb", LONG_TEXT, .deflated = true, .size = 1000000000})),
                     LT_OK);
    assert_contains(text_of("x"), "without a password");
    assert_contains(text_of("link"), "symbolic link");
    assert_contains(text_of("lzma"), "LZMA; make the zip again with Deflate");
    assert_contains(text_of("wide"), "Deflate64; make the zip again with Deflate");
    assert_contains(text_of("bomb"), "sizes are impossible");
    assert_string_equal(text_of("fine"), "yes");
}

TEST(what_is_no_whole_zip_is_named) {
    const LtBytes zip = read_file(ZIP({"a", LONG_TEXT}));
    const char *folder = sample_folder();
    for (size_t size = 4; size < zip.size; size++) {
        assert_int_equal(mount(write_file(folder, "cut.zip", zip.data, size)), LT_BAD_DATA);
        assert_contains(error.cause, "cut short");
    }
    assert_int_not_equal(mount(write_text(folder, "lfs.zip", "version https://git-lfs.github.com/spec/v1\n")), LT_OK);
    assert_contains(error.cause, "git lfs pull");
    assert_int_not_equal(mount(write_text(folder, "empty.zip", "")), LT_OK);
    assert_contains(error.cause, "empty file");
    assert_int_equal(run("cd '%s' && zip -q0 -s 64k split.zip /bin/sh", folder).status, 0);
    assert_int_equal(mount(format("%s/split.zip", folder)), LT_UNSUPPORTED);
    assert_int_equal(mount(write_zip(&(ZipMember){0}, 0)), LT_OK);
}

TEST(no_damaged_byte_gives_wrong_content) {
    const LtBytes zip = read_file(ZIP({"stored", LONG_TEXT}, {"deflated", LONG_TEXT, .deflated = true, .zip64 = true}));
    const char *folder = scratch_folder();
    unsigned char *copy = (unsigned char *)lt_duplicate(NULL, zip.data, zip.size);
    require(copy);
    int crc_failures = 0;
    for (size_t at = 0; at < zip.size; at++) {
        copy[at] ^= 0x11;
        const LtStatus status = mount(write_file(folder, "damaged.zip", copy, zip.size));
        copy[at] ^= 0x11;
        if (status != LT_OK) continue;
        for (int i = 0; i < 2; i++) {
            error.status = LT_OK;
            const char *text = text_of(i ? "stored" : "deflated");
            if (error.status == LT_OK) assert_string_equal(text, LONG_TEXT);
            crc_failures += strstr(text, "CRC") != NULL;
        }
        lt_vfs_unmount(&vfs, LT_OWNER(vfs.mounts.last, LtMount, link));
    }
    assert_true(crc_failures >= (int)strlen(LONG_TEXT));
    lt_free(NULL, copy);
}

TEST(more_entries_than_sixteen_bits_count_are_read_up_to_the_limit) {
    enum { COUNT = 66000 };
    static char names[COUNT][8];
    static ZipMember members[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "f%d", i);
        members[i] = (ZipMember){names[i], names[i]};
    }
    for (int zip64 = 0; zip64 < 2; zip64++) {
        members[0].zip64 = zip64;
        const char *path = write_zip(members, COUNT);
        assert_int_equal(mount(path), LT_OK);
        for (int i = COUNT - 1; i >= 0; i -= 997) assert_string_equal(text_of(names[i]), names[i]);
        lt_vfs_unmount(&vfs, LT_OWNER(vfs.mounts.last, LtMount, link));

        vfs.limits.mount_entries = 1000;
        assert_int_equal(mount(path), LT_TOO_LARGE);
        assert_contains(error.cause, "limits.mount_entries");
        vfs.limits = lt_limits_or_defaults(NULL);
    }
}

static void read_many_times(void *wrong_reads) {
    for (int i = 0; i < 300; i++) {
        LtBuffer bytes = {0};
        LtError own;
        const LtStatus status = lt_vfs_read_whole(&vfs, i % 2 ? "stored" : "deflated", &bytes, &own);
        *(int *)wrong_reads += status != LT_OK || strcmp(lt_buffer_string(&bytes), LONG_TEXT + i % 2) != 0;
        lt_buffer_free(&bytes);
    }
}

TEST(several_threads_read_at_once) {
    assert_int_equal(mount(ZIP({"stored", LONG_TEXT + 1}, {"deflated", LONG_TEXT, .deflated = true})), LT_OK);
    LtThread threads[4];
    int wrong_reads[4] = {0};
    for (int i = 0; i < 4; i++) assert_true(lt_thread_start(&threads[i], read_many_times, &wrong_reads[i]));
    for (int i = 0; i < 4; i++) lt_thread_join(&threads[i]);
    for (int i = 0; i < 4; i++) assert_int_equal(wrong_reads[i], 0);
}

TEST(a_zip_that_is_deleted_or_renamed_over_reads_as_it_did) {
    skip_on_windows();
    const char *path = ZIP({"a", "first"});
    assert_int_equal(mount(path), LT_OK);
    assert_true(lt_file_replace(ZIP({"b", "other"}, {"a", "second"}), path));
    assert_string_equal(text_of("a"), "first");
    assert_true(lt_file_remove(path));
    assert_string_equal(text_of("a"), "first");
}

TEST(a_zip_that_shrinks_or_is_overwritten_gives_an_error_even_for_part_of_an_entry) {
    const char *folder = scratch_folder();
    const LtBytes first = read_file(ZIP({"a", "first"}));
    const LtBytes second = read_file(ZIP({"a", "second"}));
    assert_int_equal(mount(write_file(folder, "a.zip", first.data, first.size)), LT_OK);

    write_file(folder, "a.zip", second.data, second.size);
    LtVfsFile file;
    char part[2];
    assert_int_equal(lt_vfs_open(&vfs, "a", &file, &error), LT_OK);
    assert_int_equal(lt_vfs_read(&file, 1, part, sizeof part, &error), LT_IO_ERROR);
    lt_vfs_close(&file);

    write_file(folder, "a.zip", first.data, 10);
    assert_contains(text_of("a"), "since it was mounted; mount it again");
}

TEST(each_allocation_may_fail) {
    const char *path = ZIP({"a", LONG_TEXT, .deflated = true});
    for (ScarceMemory memory = {0}; next_shortage(&memory);) {
        LtSource *source = NULL;
        LtSourceFile file;
        char text[100];
        LtStatus status = lt_zip_source_open(path, NULL, &memory.allocator, &vfs.limits, &source, &error);
        if (status == LT_OK) {
            assert_int_equal(source->kind->open(source, "a", &file, &error), LT_OK);
            status = source->kind->read(source, &file, 0, text, (size_t)file.size, &error);
            source->kind->destroy(source);
        }
        assert_int_equal(status, has_run_short(&memory) ? LT_OUT_OF_MEMORY : LT_OK);
    }
}

#define MOUNTING(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        MOUNTING(zips_from_real_tools_are_read),
        MOUNTING(names_from_windows_get_normalized),
        MOUNTING(zips_from_macos_lose_their_junk_and_compose_their_accents),
        MOUNTING(odd_spellings_are_found_wherever_they_lie_in_a_name),
        MOUNTING(the_later_of_two_entries_wins),
        MOUNTING(a_slash_at_the_start_of_a_name_is_dropped),
        MOUNTING(an_entry_that_would_leave_the_mount_is_left_out_alone),
        MOUNTING(names_in_another_code_page_than_437_get_a_warning),
        MOUNTING(a_zips_warning_reaches_the_report_callback),
        MOUNTING(entries_that_cannot_be_extracted_say_why_and_spare_the_rest),
        MOUNTING(what_is_no_whole_zip_is_named),
        MOUNTING(no_damaged_byte_gives_wrong_content),
        MOUNTING(more_entries_than_sixteen_bits_count_are_read_up_to_the_limit),
        MOUNTING(several_threads_read_at_once),
        MOUNTING(a_zip_that_is_deleted_or_renamed_over_reads_as_it_did),
        MOUNTING(a_zip_that_shrinks_or_is_overwritten_gives_an_error_even_for_part_of_an_entry),
        MOUNTING(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
