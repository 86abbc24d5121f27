/* Small steps that the types share, on top of <lantern/type.h>. For any of a type's callbacks. */
#ifndef LT_TYPES_LOADING_H
#define LT_TYPES_LOADING_H

#include "formats/name.h"
#include "formats/sniff.h"

#include <lantern/texture.h>

static inline const LtAllocator *lt_allocator_of(const LtLoad *load) {
    return &lt_store_desc(lt_load_store(load))->allocator;
}

static inline bool lt_is_headless(const LtLoad *load) {
    return lt_store_desc(lt_load_store(load))->headless;
}

static inline const LtLimits *lt_limits_of(const LtLoad *load) {
    return &lt_store_desc(lt_load_store(load))->limits;
}

/* Returns a parser's status, having failed the load with the error and its place unless that is LT_OK. `file` names a
 * side file, and is NULL for the asset's own. */
LtStatus lt_pass_on(LtLoad *load, const char *file, LtStatus status, const LtError *error);

LtStatus lt_fail_for_memory(LtLoad *load);

/* Fails the load as lt_sniff_refuse words it. */
LtStatus lt_refuse(LtLoad *load, const char *file, LtFormat found, LtMedium wanted);

/* Reads a file that must be text, in any encoding, and refuses any other as not being what was wanted. */
LtStatus lt_read_source(LtLoad *load, const char *file, LtMedium wanted, LtBytes *text);

/* Does the same for the asset's own file, once it has been read. */
LtStatus lt_as_source(LtLoad *load, LtMedium wanted, LtBytes *bytes);

/* Fails the load if there is no window, and so no GL. */
LtStatus lt_require_window(LtLoad *load);

/* Finds a file that the one at `from` names. Exporters write paths as they were on the artist's machine, so one that
 * leads nowhere stands for its last part, beside `from`. If there is no such file either, this is false and `path` is
 * the one to report as missing. */
bool lt_find_side_file(LtLoad *load, const char *from, const char *written, char path[LT_NAME_SIZE]);

#endif
