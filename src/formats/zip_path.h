/* The paths in a zip file, as each system's tools write them. */
#ifndef LT_FORMATS_ZIP_PATH_H
#define LT_FORMATS_ZIP_PATH_H

#include "formats/name.h"

/* True for nearly every path: one that is in its normal form already. It may say no to others that are. */
bool lt_zip_path_is_plain(LtBytes stored);

/* A stored path in its normal form, without any `/` at its start. One that is neither marked as UTF-8 nor valid as that
 * is in code page 437. False if it is too long, has a zero byte or a drive, or would leave the mount. */
bool lt_zip_path_respell(LtBytes stored, bool marked_utf8, char out[LT_NAME_SIZE]);

/* Whether the path is read as code page 437, yet does not look like words with a few accents. A zip does not say which
 * code page it was made in. */
bool lt_zip_path_is_doubtful(LtBytes stored, bool marked_utf8);

/* Whether it starts as "C:/" does. No such entry is mounted. */
bool lt_zip_path_has_drive(const char *path);

#endif
