/* Volumes whose file ids are missing or not unique. They are simulated: the library's file layer is compiled again
 * here, over calls that spoil what the real volume answers. */
#include "support/testing.h"

#include "vfs/vfs.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef enum LongId { REAL_ID, NO_ID, ALL_ZEROS, ALL_ONES } LongId;

typedef struct Volume {
    DWORD index; /* both halves of every file's 64-bit index */
    LongId id;
    bool has_final_paths;
} Volume;

static const Volume volumes[] = {
    {MAXDWORD, REAL_ID, true}, /* ReFS */
    {0, NO_ID, true},          /* WebDAV, and the drives of some cloud services */
    {0, ALL_ZEROS, true},      {MAXDWORD, ALL_ONES, true}, {1, NO_ID, false}, /* some RAM disks */
};
static Volume volume;

static BOOL get_information(HANDLE handle, BY_HANDLE_FILE_INFORMATION *file) {
    if (!GetFileInformationByHandle(handle, file)) return FALSE;
    file->nFileIndexHigh = file->nFileIndexLow = volume.index;
    return TRUE;
}

static BOOL get_more_information(HANDLE handle, FILE_INFO_BY_HANDLE_CLASS kind, void *answer, DWORD size) {
    if (kind != FileIdInfo || volume.id == REAL_ID) return GetFileInformationByHandleEx(handle, kind, answer, size);
    memset(answer, volume.id == ALL_ONES ? 0xFF : 0, size);
    return volume.id != NO_ID;
}

static DWORD get_final_path(HANDLE handle, wchar_t *path, DWORD capacity, DWORD flags) {
    return volume.has_final_paths ? GetFinalPathNameByHandleW(handle, path, capacity, flags) : 0;
}

#define GetFileInformationByHandle get_information
#define GetFileInformationByHandleEx get_more_information
#define GetFinalPathNameByHandleW get_final_path
#include "base/file_windows.c" /* NOLINT(bugprone-suspicious-include) */

static const char *sample_folder(void) {
    const char *folder = scratch_folder();
    write_text(folder, "top.txt", "");
    write_text(folder, "art/hero.txt", "");
    write_text(folder, "art/deep/cave.txt", "");
    return folder;
}

TEST(subfolders_are_listed) {
    const char *folder = sample_folder();
    for (size_t i = 0; i < LT_COUNT(volumes); i++) {
        volume = volumes[i];
        LtVfs vfs;
        LtMount *mount = NULL;
        LtPaths paths;
        LtError error;
        lt_vfs_init(&vfs, NULL, NULL);
        assert_int_equal(lt_vfs_mount(&vfs, folder, folder, NULL, &mount, &error), LT_OK);
        assert_int_equal(lt_vfs_glob(&vfs, "**", &paths, &error), LT_OK);
        assert_int_equal(paths.list.count, 3);
        lt_paths_free(&paths);
        lt_vfs_destroy(&vfs);
    }
}

/* The tool goes by this to scan each source once, and to never pack a file over itself. */
TEST(each_file_has_one_identity_of_its_own) {
    const char *folder = sample_folder();
    const char *const paths[] = {"top.txt", "art/hero.txt", "art", "art/deep"};
    for (size_t i = 0; i < LT_COUNT(volumes); i++) {
        volume = volumes[i];
        for (size_t a = 0; a < LT_COUNT(paths); a++) {
            const uint64_t identity = lt_file_info(format("%s/art/../%s", folder, paths[a])).identity;
            for (size_t b = 0; b < LT_COUNT(paths); b++) {
                assert_int_equal(lt_file_info(format("%s/%s", folder, paths[b])).identity == identity, a == b);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(subfolders_are_listed),
        cmocka_unit_test(each_file_has_one_identity_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
