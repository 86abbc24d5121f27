/* Saves: named blocks of bytes that outlast the game. They are kept in LtStoreDesc.save_folder, within the user's data
 * folder, or in IndexedDB in a browser. Needs no raylib. Main thread.
 *
 * A name is UTF-8 of at most 200 bytes, such as "slot 1" or "anna/world". Case matters. A name that Windows forbids for
 * a file is LT_BAD_NAME on every system. Each failure is reported, unless its function says otherwise. */
#ifndef LANTERN_SAVE_H
#define LANTERN_SAVE_H

#include "data.h"

/* Copies the bytes and returns LT_OK, which means that they will be written in the background. Reads see them at once.
 * Whenever the game or the power stops, the save is the old one or the new one, whole. If the write fails, the old one
 * stays. lt_store_destroy finishes the writes that are pending. */
LT_API LtStatus lt_save_write(LtStore *store, const char *name, const void *data, size_t size);

/* Removes a save in the same way. It is fine if there is none. */
LT_API LtStatus lt_save_remove(LtStore *store, const char *name);

/* LT_PENDING until the latest write or removal is on the disk, or the status with which that failed. Otherwise LT_OK if
 * the save exists, and LT_NOT_FOUND if not. It does not read the save. A bad name is not reported here, so this can
 * test a name that a player types. */
LT_API LtStatus lt_save_status(LtStore *store, const char *name);

/* Blocks while the save is pending, and returns lt_save_status. A browser cannot block, so there it returns at once. */
LT_API LtStatus lt_save_wait(LtStore *store, const char *name);

/* Reads a save now. The bytes are aligned as malloc's are, have a zero after them, and stay as they are for as long as
 * `owner` lives. `text` is the same bytes. After any other result than LT_OK, `*data` is empty.
 * LT_NOT_FOUND, with no report, if there is no such save. LT_BAD_DATA if it is damaged: such a file is kept under
 * another name when the game writes or removes that save. */
LT_API LtStatus lt_save_read(LtScope *owner, const char *name, LtData *data);

/* Calls `visit` with the name of each save that matches the pattern (* ? and **), in order. NULL matches all. A name
 * lasts until `visit` returns. `visit` may use the other calls here. */
LT_API LtStatus lt_save_list(LtStore *store, const char *pattern, void (*visit)(const char *name, void *user),
                             void *user);

#endif
