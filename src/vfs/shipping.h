/* Which of the developer's files a pack leaves out. The tool goes by this, and the store warns when it loads one. */
#ifndef LT_VFS_SHIPPING_H
#define LT_VFS_SHIPPING_H

#include "vfs/vfs.h"

/* What to do about a private file that the game needs. */
#define LT_PRIVATE_ADVICE "to ship it, give it a `type` in " LT_CONFIG_FILE ", such as \"data\""

/* Whether the path is a pack with LT_RELEASE_FILE. */
bool lt_is_release_pack(const char *path, const LtAllocator *allocator);

/* The same for a mount. NULL is none. */
bool lt_mount_is_release(const LtMount *mount);

/* Whether a file that starts so was written by `lantern pack`. */
enum { LT_PACK_MARK_SIZE = 64 };
bool lt_starts_as_pack(LtBytes start);

/* Whether the mount is the folder that the game or a mod is made from: the one that a release replaces with a pack. */
bool lt_mount_is_developers(const LtMount *mount);

/* A private file is a key, a file of secrets or an editor's own, to which no rule gives a type. These say what the
 * file is, as "a key or a certificate", or give NULL if it is not private. `settings` are the path's. */
const char *lt_private_by_name(LtVfs *vfs, const char *path, const LtSettings *settings);

/* For a file without a type from a rule. It needs no more than the first LT_PRIVATE_START_SIZE bytes. */
enum { LT_PRIVATE_START_SIZE = 8192 };
const char *lt_private_by_content(LtBytes file);

/* True, with the cause and the way out, if the path's name or a rule keeps it out of a pack. */
bool lt_is_left_out(LtVfs *vfs, const char *path, const LtSettings *settings, LtError *why);

/* As lt_vfs_glob, less what is ignored or private: the files that a folder and its pack both list. Any thread. */
LtStatus lt_vfs_list(LtVfs *vfs, const char *pattern, LtPaths *paths, LtError *error);

/* Writes that cause for a private file. */
void lt_explain_private(const char *what, LtError *why);

#endif
