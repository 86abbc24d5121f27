#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for syscall */

#include "support/testing.h"

#include <unistd.h>

#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

bool obey_permissions(void) {
    if (geteuid() != 0) return true;
#ifdef __linux__
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {0};
    static bool is_done;
    is_done = is_done || (prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0 &&
                          prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH) == 0 && syscall(SYS_capset, &header, none) == 0);
    return is_done;
#else
    return false;
#endif
}
