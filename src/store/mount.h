/* A store's mounts: where it looks for them, and what it reports. */
#ifndef LT_STORE_MOUNT_H
#define LT_STORE_MOUNT_H

#include <lantern/core.h>

/* lt_mount, of exactly this path and under another label. */
LtStatus lt_mount_as(LtStore *store, const char *path, const char *label, const char *at);

/* Whether a mount has this label, and lies under `at`. */
bool lt_is_mounted(const LtStore *store, const char *label, const char *at);

/* Reads a lantern.toml again if it has been saved. */
void lt_mounts_poll_configs(LtStore *store);

#endif
