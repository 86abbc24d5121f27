/* The record of what a load has asked the mounts about, which reloading goes by. */
#ifndef LT_STORE_LOAD_WATCHES_H
#define LT_STORE_LOAD_WATCHES_H

#include "store/model.h"

/* The load's watch on a path, or with NULL on its own. It is made if there is none, and the caller then gives it its
 * stamp. NULL, with the load failed, for a bad path or because memory ran out. For the thread that has the load. */
LtWatch *lt_load_watch(LtLoad *load, LtWatchKind kind, const char *path, bool *is_new);

/* The status of a load whose lt_load_watch has failed. */
static inline LtStatus lt_load_watch_failure(const LtLoad *load) {
    return load->out_of_memory ? LT_OUT_OF_MEMORY : LT_BAD_NAME;
}

/* Whether a file is no longer as the load found it. A file that was removed counts only if `gone_counts`. */
bool lt_load_files_changed(const LtLoad *load, bool gone_counts);

/* Whether a mount that has come or gone may have changed what the load has listed. */
bool lt_load_listings_changed(const LtLoad *load);

#endif
