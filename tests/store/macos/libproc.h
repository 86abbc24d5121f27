/* The part of macOS's interface to other processes that Lantern uses. system.c answers it from /proc. */
#ifndef TESTING_LIBPROC_H
#define TESTING_LIBPROC_H

#include <stdint.h>

enum { PROC_UID_ONLY = 4, PROC_PIDLISTFDS = 1, PROC_PIDFDVNODEINFO = 1, PROX_FDTYPE_VNODE = 1, FWRITE = 2 };

struct proc_fdinfo {
    int32_t proc_fd;
    uint32_t proc_fdtype;
};

struct vnode_fdinfo {
    struct {
        uint32_t fi_openflags;
    } pfi;
    struct {
        struct {
            uint32_t vst_dev;
            uint64_t vst_ino;
        } vi_stat;
    } pvi;
};

/* Each returns the bytes that it filled. The first two, with no buffer, return the bytes that they need. */
int proc_listpids(uint32_t type, uint32_t user, void *buffer, int size);
int proc_pidinfo(int process, int flavor, uint64_t argument, void *buffer, int size);
int proc_pidfdinfo(int process, int descriptor, int flavor, void *buffer, int size);

#endif
