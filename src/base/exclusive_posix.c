#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): strict C11 hides POSIX */

#include "base/exclusive.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

LtFolderLock lt_folder_lock(const char *path) {
    const int handle = open(path, O_RDONLY | O_CLOEXEC);
    while (handle >= 0 && flock(handle, LOCK_EX) != 0 && errno == EINTR) continue;
    return (LtFolderLock){handle};
}

void lt_folder_unlock(LtFolderLock lock) {
    if (lock.handle >= 0) close((int)lock.handle);
}

bool lt_run_to_the_end(bool (*run)(const void *context), const void *context) {
    const pid_t copy = fork();
    if (copy < 0) return run(context);
    if (copy == 0) {
        /* A build tool stops a step by signalling its whole group. */
        setpgid(0, 0);
        _exit(run(context) ? 0 : 1);
    }
    int status = 0;
    while (waitpid(copy, &status, 0) < 0 && errno == EINTR) continue;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
