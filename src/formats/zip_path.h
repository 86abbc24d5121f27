/* The paths in a zip file, as each system's tools write them. */
#ifndef LT_FORMATS_ZIP_PATH_H
#define LT_FORMATS_ZIP_PATH_H

#include "formats/name.h"

/* True for nearly every path: one that is in its normal form already. It may say no to others that are. */
bool lt_zip_path_is_plain(LtBytes stored);

/* A stored path in its normal form. One that is neither marked as UTF-8 nor valid as that is in code page 437.
 * LT_BAD_NAME if it is absolute, or would leave the mount. */
LtStatus lt_zip_path_respell(LtBytes stored, bool marked_utf8, char out[LT_NAME_SIZE], LtError *error);

#endif
