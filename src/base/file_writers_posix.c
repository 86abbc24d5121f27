/* Whether a program is writing a file. POSIX has no call for that, so each system has its own way. */
#define _GNU_SOURCE          /* NOLINT(bugprone-reserved-identifier): for file leases */
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier) */

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <libproc.h>

/* libproc says how many bytes a list needs, and then how many it filled. The list may grow in between. */
enum { SPARE_BYTES = 1024 };

static bool add_if_written(LtWriters *writers, int process, struct proc_fdinfo descriptor) {
    struct vnode_fdinfo info;
    if (descriptor.proc_fdtype != PROX_FDTYPE_VNODE) return true;
    const int filled = proc_pidfdinfo(process, descriptor.proc_fd, PROC_PIDFDVNODEINFO, &info, sizeof info);
    if (filled != (int)sizeof info || !(info.pfi.fi_openflags & FWRITE)) return true;
    /* dev_t is signed here, and stat's is widened with its sign. */
    const uint64_t device = (uint64_t)(dev_t)info.pvi.vi_stat.vst_dev;
    return LT_PUSH(writers->allocator, &writers->identities, lt_file_identity(device, info.pvi.vi_stat.vst_ino));
}

static bool add_process(LtWriters *writers, int process) {
    const int needed = proc_pidinfo(process, PROC_PIDLISTFDS, 0, NULL, 0);
    if (needed <= 0) return true; /* it has ended, or may not be looked at */
    struct proc_fdinfo *descriptors = lt_allocate(writers->allocator, (size_t)needed + SPARE_BYTES);
    if (!descriptors) return false;
    const int filled = proc_pidinfo(process, PROC_PIDLISTFDS, 0, descriptors, needed + SPARE_BYTES);
    bool added = true;
    for (int i = 0; added && i < filled / (int)sizeof *descriptors; i++) {
        added = add_if_written(writers, process, descriptors[i]);
    }
    lt_free(writers->allocator, descriptors);
    return added;
}

/* macOS lets a program see the open files of its user's other programs. False if memory ran out. */
static bool find_writers(LtWriters *writers) {
    const int needed = proc_listpids(PROC_UID_ONLY, getuid(), NULL, 0);
    if (needed <= 0) return true;
    int *processes = lt_allocate(writers->allocator, (size_t)needed + SPARE_BYTES);
    if (!processes) return false;
    const int filled = proc_listpids(PROC_UID_ONLY, getuid(), processes, needed + SPARE_BYTES);
    bool added = true;
    for (int i = 0; added && i < filled / (int)sizeof *processes; i++) added = add_process(writers, processes[i]);
    lt_free(writers->allocator, processes);
    return added;
}

bool lt_file_is_being_written(const char *path, LtWriters *writers) {
    if (!writers->has_looked) writers->has_looked = find_writers(writers);
    /* Without the list, the safe answer is to wait and ask again. */
    if (!writers->has_looked) return true;
    const uint64_t identity = lt_file_info(path).identity;
    for (size_t i = 0; i < writers->identities.count; i++) {
        if (writers->identities.items[i] == identity) return true;
    }
    return false;
}

#elif defined(__linux__)
#include <sys/vfs.h>

/* These grant a lease only if the server has handed the file over, so a refusal there says nothing about writers. */
static bool is_on_network(int handle) {
    static const uint32_t kinds[] = {0x6969 /* NFS */, 0x517B /* SMB */, 0xFF534D42 /* CIFS */, 0xFE534D42 /* SMB2 */};
    struct statfs disk;
    if (fstatfs(handle, &disk) != 0) return false;
    for (size_t i = 0; i < LT_COUNT(kinds); i++) {
        if ((uint32_t)disk.f_type == kinds[i]) return true;
    }
    return false;
}

bool lt_file_is_being_written(const char *path, LtWriters *writers) {
    (void)writers;
    const int handle = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (handle < 0) return false;
    /* Linux refuses a read lease while there is a writer. One who arrives during the lease raises a signal, so it has
     * to be a signal that is ignored by default. */
    const bool refused = fcntl(handle, F_SETSIG, SIGURG) == 0 && fcntl(handle, F_SETLEASE, F_RDLCK) != 0;
    const bool has_writer = refused && errno == EAGAIN && !is_on_network(handle);
    close(handle);
    return has_writer;
}

#else

bool lt_file_is_being_written(const char *path, LtWriters *writers) {
    (void)path;
    (void)writers;
    return false;
}

#endif
