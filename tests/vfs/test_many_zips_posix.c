/* More zips than the process may have open files, under the limit that macOS gives a program. */
#include "support/zip_files.h"

#include "vfs/vfs.h"

#include <sys/resource.h>

enum { OPEN_FILE_LIMIT = 256, ZIPS = 1000, FIRST = 0, LAST = ZIPS - 1 };

static LtVfs vfs;
static LtError error;
static const char *folder;

static const char *zip_path(int number) {
    return format("%s/%d.zip", folder, number);
}

/* Each zip has a file of its own, and one that lies over the game's. */
static const char *write_zip(const char *name, int number, const char *word) {
    const char *text = format("%s %d", word, number);
    LtBuffer zip = make_zip((ZipMember[]){{format("%d.txt", number), text}, {"all.txt", text, .deflated = true}}, 2);
    const char *path = write_file(folder, name, zip.data, zip.size);
    lt_buffer_free(&zip);
    return path;
}

static void mount(LtVfs *into, const char *path) {
    LtMount *mounted = NULL;
    if (lt_vfs_mount(into, path, path, NULL, &mounted, &error) != LT_OK) fail_msg("%s: %s", path, error.cause);
}

static int mount_all(void **state) {
    (void)state;
    folder = scratch_folder();
    lt_vfs_init(&vfs, NULL, NULL);
    write_text(folder, "game/deep/own.txt", "own");
    write_text(folder, "game/all.txt", "the game's");
    mount(&vfs, format("%s/game", folder));
    for (int i = 0; i < ZIPS; i++) mount(&vfs, write_zip(format("%d.zip", i), i, "old"));
    return 0;
}

static int unmount_all(void **state) {
    (void)state;
    lt_vfs_destroy(&vfs);
    return 0;
}

/* The file's text, or why it cannot be read. */
static const char *text_of(const char *path) {
    LtBuffer bytes = {0};
    const LtStatus status = lt_vfs_read_whole(&vfs, path, &bytes, &error);
    const char *text = (const char *)keep_bytes(&bytes).data;
    return status == LT_OK ? text : format("%s", error.cause);
}

static void assert_refused(const char *path, int number) {
    assert_contains(
        text_of(path),
        format("the zip '%d.zip' has been changed or removed since it was mounted; mount it again", number));
    assert_int_equal(error.status, LT_IO_ERROR);
}

TEST(thousand_zips_mount_and_read_and_the_folder_still_lists) {
    for (int i = 0; i < ZIPS; i++) assert_string_equal(text_of(format("%d.txt", i)), format("old %d", i));
    assert_string_equal(text_of("all.txt"), format("old %d", LAST));
    assert_string_equal(text_of("deep/own.txt"), "own");
    LtPaths paths;
    assert_int_equal(lt_vfs_glob(&vfs, "**", &paths, &error), LT_OK);
    assert_int_equal(paths.list.count, ZIPS + 2);
    lt_paths_free(&paths);
}

TEST(zips_of_several_stores_leave_the_game_half_of_its_open_files) {
    LtVfs second;
    lt_vfs_init(&second, NULL, NULL);
    for (int i = 0; i < ZIPS; i++) mount(&second, zip_path(i));
    LtFile files[OPEN_FILE_LIMIT / 2 - 8];
    for (size_t i = 0; i < LT_COUNT(files); i++) assert_int_equal(lt_file_open(zip_path(0), &files[i], &error), LT_OK);
    for (size_t i = 0; i < LT_COUNT(files); i++) lt_file_close(&files[i]);
    lt_vfs_destroy(&second);
}

TEST(zip_that_stayed_open_reads_as_it_did) {
    assert_true(lt_file_replace(write_zip("new.zip", FIRST, "new"), zip_path(FIRST)));
    assert_true(lt_file_remove(zip_path(FIRST + 1)));
    assert_string_equal(text_of("0.txt"), "old 0");
    assert_string_equal(text_of("1.txt"), "old 1");
}

TEST(zip_that_was_closed_never_gives_other_bytes) {
    assert_true(lt_file_replace(write_zip("new.zip", 500, "new"), zip_path(500)));
    assert_refused("500.txt", 500);
    write_zip("501.zip", 501, "new");
    assert_refused("501.txt", 501);
    assert_true(lt_file_remove(zip_path(LAST)));
    assert_refused("all.txt", LAST);

    mount(&vfs, zip_path(500));
    assert_string_equal(text_of("500.txt"), "new 500");
}

TEST(entry_that_is_being_read_in_parts_never_gives_other_bytes) {
    LtVfsFile replaced, overwritten;
    assert_int_equal(lt_vfs_open(&vfs, "500.txt", &replaced, &error), LT_OK);
    assert_int_equal(lt_vfs_open(&vfs, "501.txt", &overwritten, &error), LT_OK);
    assert_true(lt_file_replace(write_zip("new.zip", 500, "new"), zip_path(500)));
    write_zip("501.zip", 501, "new");

    char part[4] = "";
    assert_int_equal(lt_vfs_read(&replaced, 0, part, 3, &error), LT_OK);
    assert_string_equal(part, "old");
    assert_int_equal(lt_vfs_read(&overwritten, 0, part, 3, &error), LT_IO_ERROR);
    lt_vfs_close(&replaced);
    lt_vfs_close(&overwritten);
}

#define WITH_ZIPS(test) cmocka_unit_test_setup_teardown(test, mount_all, unmount_all)

int main(void) {
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){OPEN_FILE_LIMIT, OPEN_FILE_LIMIT}), 0);
    const struct CMUnitTest tests[] = {
        WITH_ZIPS(thousand_zips_mount_and_read_and_the_folder_still_lists),
        WITH_ZIPS(zips_of_several_stores_leave_the_game_half_of_its_open_files),
        WITH_ZIPS(zip_that_stayed_open_reads_as_it_did),
        WITH_ZIPS(zip_that_was_closed_never_gives_other_bytes),
        WITH_ZIPS(entry_that_is_being_read_in_parts_never_gives_other_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
