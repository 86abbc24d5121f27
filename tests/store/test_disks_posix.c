/* Folders that may not be read, and disks on a network. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for the 64-bit calls, which the library uses */

#include "support/node.h"

#ifdef __linux__
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

#ifndef __GLIBC__ /* musl has only the plain names */
#define fstatfs64 fstatfs
#define statfs64 statfs
#endif

static _Atomic bool is_on_nfs;

/* Takes the C library's place. */
int fstatfs64(int handle, struct statfs64 *disk) { /* NOLINT(readability-inconsistent-declaration-parameter-name) */
    const int result = (int)syscall(SYS_fstatfs, handle, disk);
    if (is_on_nfs) disk->f_type = 0x6969;
    return result;
}
#endif

TEST(a_mod_or_a_folder_in_it_that_may_not_be_read_says_so) {
    if (!obey_permissions()) skip();
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "test");
    const char *locked = scratch_folder(), *mod = scratch_folder();
    const LtAsset *id = node(store, "art/a", "text game");
    write_text(mod, "art/a", "text mod");
    must(run("chmod 0 '%s' '%s/art'", locked, mod));
    const LtStatus mounted = lt_mount(store, locked, NULL);
    const char *mount_report = format("%s", reports.last);
    lt_mount(store, mod, NULL);
    const LtStatus loaded = lt_asset_wait(scope, id);
    const char *load_report = format("%s", reports.last);
    const LtStatus listed = lt_store_list(store, "art/*", NULL, NULL);
    must(run("chmod 700 '%s' '%s/art'", locked, mod));

    assert_true(mounted == LT_IO_ERROR && loaded == LT_IO_ERROR && listed == LT_IO_ERROR);
    assert_contains(mount_report, "permission denied");
    assert_contains(load_report, format("permission denied (in the mount '%s')", mod));
    assert_contains(reports.last, "the folder 'art' cannot be listed: permission denied");
    lt_scope_destroy(scope);
    close_node_store(store);
}

/* NFS refuses every lease, as a local disk does while the file is open for writing. */
TEST(a_refused_lease_does_not_hold_up_a_reload_on_a_network_disk) {
#ifdef __linux__
    LtStore *store = node_store(&(LtStoreDesc){.hot_reload = true});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    const LtAsset *id = node(store, "a", "text old");
    lt_asset_wait(scope, id);
    FILE *writer = fopen(format("%s/a", root), "w");
    require(writer && fputs("text saved", writer) >= 0 && fflush(writer) == 0);
    is_on_nfs = true;
    update_until(store, strcmp(get_node(scope, id)->text, "saved") == 0);
    is_on_nfs = false;
    fclose(writer);
    lt_scope_destroy(scope);
    close_node_store(store);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mod_or_a_folder_in_it_that_may_not_be_read_says_so),
        cmocka_unit_test(a_refused_lease_does_not_hold_up_a_reload_on_a_network_disk),
    };
    return run_with_and_without_workers(tests);
}
