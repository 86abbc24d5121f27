/* The browser's IndexedDB, as records of bytes under text keys. Only a web build has it. Main thread.
 *
 * IndexedDB answers between frames, and a read must answer at once. So all records are fetched before `main` starts,
 * and the page keeps them. */
#ifndef LT_BASE_INDEXED_DB_H
#define LT_BASE_INDEXED_DB_H

#include "base/error.h"

enum { LT_INDEXED_DB_KEY_SIZE = 2048 };

/* LT_IO_ERROR if the browser has refused the database. The other calls then find no records. */
LtStatus lt_indexed_db_check(LtError *error);

/* These three see the pending changes. The size is negative if there is no such record. Keys come in no order, until
 * `visit` returns something other than LT_OK. */
double lt_indexed_db_size(const char *key);
void lt_indexed_db_read(const char *key, unsigned char *bytes);
LtStatus lt_indexed_db_list(const char *prefix, LtStatus (*visit)(const char *key, void *context), void *context);

/* Whether the record is one that this page has written. */
bool lt_indexed_db_is_own(const char *key);

/* Starts to replace the record with a copy of both parts or, if there are no bytes, to remove it. With `keeps_old`, the
 * same transaction copies the old record to KEY.damaged-TIME. */
void lt_indexed_db_change(const char *key, LtBytes first, LtBytes second, bool keeps_old);

/* LT_PENDING, LT_IO_ERROR if its latest change has failed, LT_OK, or LT_NOT_FOUND. */
LtStatus lt_indexed_db_status(const char *key);

/* Gives each change under the prefix that has failed, once. False when there are no more. */
bool lt_indexed_db_take_failure(const char *prefix, char key[LT_INDEXED_DB_KEY_SIZE], LtError *error);

#endif
