/* Mounts: where a store finds files. If two mounts have a file with the same path, the later mount wins. So a mod
 * replaces only the files that it has.
 *
 * Mounting and unmounting also apply to assets that are loaded already. If an asset's file now comes from another
 * mount, the asset is loaded again, as in a hot reload. An asset that had failed is tried again. If no mount has an
 * asset's file any more, the asset keeps its value while it is held.
 *
 * The first mount is the game's own. In a later one, the rules of lantern.toml cover only its own files, links may not
 * lead outside, and its assets together must fit `limits.mod_bytes`. */
#ifndef LANTERN_MOUNT_H
#define LANTERN_MOUNT_H

#include "base.h"

/* Mounts a folder, zip or pack so that its files appear under `at` (NULL or "": the top), and reads its lantern.toml.
 * A relative path is looked for beside the executable, then in a macOS bundle's Contents/Resources, then in the working
 * directory. In each place it is also tried with ".pack" added. If both exist, the folder wins, unless the pack is a
 * release's. A failure is both returned and reported, and mounts nothing.
 * A patch, from `lantern pack --since`, changes the mounted pack that it was made for, wherever that is mounted. It is
 * refused if there is no such pack. A release's pack, and one that is found in place of a folder, take the patches
 * that lie beside them by themselves. Main thread. */
LT_API LtStatus lt_mount(LtStore *store, const char *folder_or_archive, const char *at);

/* Whether lt_mount finds a pack or a zip under this name, as in a release, and not the folder that the game is made
 * from. Use it to turn off what is only for the developer, such as `hot_reload`. NULL means "assets". It looks at the
 * disk, so do not call it in every frame. Any thread. */
LT_API bool lt_is_release(const char *root);

typedef struct LtMemoryFile {
    const char *path;
    const void *data;
    size_t size;
} LtMemoryFile;

/* Mounts files that are in memory. They are copied. `label` names the mount in reports and for lt_unmount.
 * Main thread. */
LT_API LtStatus lt_mount_memory(LtStore *store, const char *label, const LtMemoryFile *files, size_t count,
                                const char *at);

/* Removes the latest mount that was made with this path or label. A pack goes with its patches, and a patch with those
 * over it. LT_NOT_FOUND if there is none. Main thread. */
LT_API LtStatus lt_unmount(LtStore *store, const char *path_or_label);

/* The path or label of the mount that a file comes from, as it was given to lt_mount. NULL if no mount has the file.
 * A patch counts as a part of its pack. The text lasts until the mounts change. Main thread. */
LT_API const char *lt_mount_of(LtStore *store, const char *path);

/* Calls `visit` with each path that both mounts have a file for, in order. For two mods these are their conflicts, and
 * for a mod and the game they are what the mod replaces. The mounts are named as for lt_unmount. Returns LT_NOT_FOUND
 * if one is not mounted. Main thread. */
LT_API LtStatus lt_mount_overlap(LtStore *store, const char *one, const char *other,
                                 void (*visit)(const char *path, void *user), void *user);

/* Calls `visit` with the path of each file that matches the pattern (* ? and **), in order, leaving out junk files,
 * private files and what lantern.toml ignores. A path lasts until `visit` returns. Main thread. */
LT_API LtStatus lt_store_list(LtStore *store, const char *pattern, void (*visit)(const char *path, void *user),
                              void *user);

#endif
