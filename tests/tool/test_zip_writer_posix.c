/* The zips that packs are, as Lantern and as Info-ZIP read them. */
#include "support/testing.h"

#include "cook/zip_writer.h"
#include "vfs/vfs.h"

/* Entries named after their numbers, each of which holds its name. A gap of `gap` bytes follows the first. */
static const char *write_zip(int count, uint64_t gap) {
    const char *path = format("%s/made.zip", scratch_folder());
    LtNewFile file;
    LtError error;
    assert_int_equal(lt_new_file_open(&file, path, &error), LT_OK);
    ZipWriter zip = {.file = &file};
    for (int i = 0; i < count; i++) {
        Payload entry = {0};
        lt_buffer_printf(&entry.bytes, "%d", i);
        assert_int_equal(lt_payload_seal(&entry, false, &error), LT_OK);
        assert_int_equal(lt_zip_writer_add(&zip, lt_buffer_string(&entry.bytes), &entry, &error), LT_OK);
        lt_buffer_free(&entry.bytes);
        if (i > 0) continue;
        assert_int_equal(fseek(file.stream, (long)gap, SEEK_CUR), 0);
        zip.size += gap;
    }
    assert_int_equal(lt_zip_writer_finish(&zip, &error), LT_OK);
    assert_int_equal(lt_new_file_commit(&file, &error), LT_OK);
    lt_buffer_free(&zip.directory);
    return path;
}

static void expect_entry(const char *zip, const char *name) {
    LtVfs vfs;
    LtMount *mount = NULL;
    LtBuffer bytes = {0};
    LtError error;
    lt_vfs_init(&vfs, NULL, NULL);
    assert_int_equal(lt_vfs_mount(&vfs, zip, "zip", NULL, &mount, &error), LT_OK);
    assert_int_equal(lt_vfs_read_whole(&vfs, name, &bytes, &error), LT_OK);
    assert_string_equal(lt_buffer_string(&bytes), name);
    lt_buffer_free(&bytes);
    lt_vfs_destroy(&vfs);

    if (run("command -v unzip").status != 0) skip();
    const Run unzipped = run("unzip -p '%s' %s", zip, name);
    assert_int_equal(unzipped.status, 0);
    assert_string_equal(unzipped.out, name);
}

TEST(a_small_zip_opens_in_other_tools) {
    expect_entry(write_zip(3, 0), "2");
}

TEST(more_than_65535_entries_take_zip64) {
    expect_entry(write_zip(65540, 0), "65539");
}

TEST(entries_past_4_gigabytes_take_zip64) {
    if (sizeof(long) < 8) skip();
    expect_entry(write_zip(3, UINT64_C(5) << 30), "2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_zip_opens_in_other_tools),
        cmocka_unit_test(more_than_65535_entries_take_zip64),
        cmocka_unit_test(entries_past_4_gigabytes_take_zip64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
