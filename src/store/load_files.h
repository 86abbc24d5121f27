/* The files that a load reads. */
#ifndef LT_STORE_LOAD_FILES_H
#define LT_STORE_LOAD_FILES_H

#include "store/model.h"

/* Adds to a cause the later mounts whose files it may be about. */
void lt_load_name_origins(const LtLoad *load, LtError *error);

/* Frees the bytes that the load has read. Those given to lt_load_keep are freed only with `kept_too`. */
void lt_load_free_blocks(LtLoad *load, bool kept_too);

/* Closes the load's files, and frees all that the type no longer needs after `discard`. */
void lt_load_free_work(LtLoad *load);

/* Frees the load itself too. It does not call `unload`. */
void lt_load_destroy(LtLoad *load);

/* The later mount that the bytes of a read came from, or NULL. */
const LtOrigin *lt_load_origin_of(const LtLoad *load, LtBytes bytes);

#endif
