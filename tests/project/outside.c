#include "outside.h"

static const char *root;

const char *outside_folder(void) {
    static int count;
    if (!root) root = succeed("printf %%s \"$(mktemp -d)\"");
    const char *folder = format("%s/%d", root, ++count);
    succeed("mkdir '%s'", folder);
    return folder;
}

int remove_outside_folders(void **state) {
    (void)state;
    return root ? run("rm -rf '%s'", root).status : 0;
}

const char *output_of_success(const char *command) {
    const Run result = run("unset MAKEFLAGS MAKELEVEL; %s", command);
    if (result.status != 0) {
        fprintf(stderr, "%s%s", result.out, result.err);
        fail_msg("exit status %d from: %s", result.status, command);
    }
    return result.out;
}
