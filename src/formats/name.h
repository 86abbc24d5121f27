/* Virtual paths, asset names and glob patterns. */
#ifndef LT_FORMATS_NAME_H
#define LT_FORMATS_NAME_H

#include "base/error.h"

enum { LT_NAME_SIZE = 2048, LT_MOST_OPTIONS = 16 };

/* A path's normal form: UTF-8 with composed accents, `/` between parts, and no empty, `.` or `..` part. The top is "".
 * LT_BAD_NAME if it would leave the mounts. */
LtStatus lt_path_normalize(const char *path, char out[LT_NAME_SIZE], LtError *error);

/* The normal form of a path that a file at `from` gives relative to its own folder. */
LtStatus lt_path_beside(const char *from, const char *relative, char out[LT_NAME_SIZE], LtError *error);

/* How one part of a path on a disk or in an archive is spelled in names. What a name cannot hold (`?`, `\` and bytes
 * that are not UTF-8) is written as %XX. False if that is too long. */
bool lt_path_part_from_disk(const char *part, char out[LT_NAME_SIZE]);

/* What is left of a path below a folder: "" for the folder itself, and NULL if the path lies elsewhere. */
const char *lt_path_within(const char *path, const char *folder);

/* `folder/rest`, where either may be "". False if that is too long. */
bool lt_path_join(const char *folder, const char *rest, char out[LT_NAME_SIZE]);

/* The last part of a path. */
const char *lt_path_file_name(const char *path);

/* What follows the file name's last dot, or "". */
const char *lt_path_extension(const char *path);

/* Whether any part is what editors and systems leave behind: .DS_Store, Thumbs.db, backups, dot folders. */
bool lt_path_is_junk(const char *path);
bool lt_extension_is_junk(const char *extension);

/* Why Windows allows no file or folder of this name, such as "it has a control character". NULL if it does. */
const char *lt_why_windows_forbids(const char *part);

typedef struct LtOption {
    const char *key, *value;
} LtOption;

/* A name taken apart. The options are sorted, and point into the struct itself. */
typedef struct LtName {
    char path[LT_NAME_SIZE];
    LtOption options[LT_MOST_OPTIONS];
    size_t option_count;
    char option_text[LT_NAME_SIZE];
} LtName;

LtStatus lt_name_parse(const char *text, LtName *name, LtError *error);

/* A name's normal form: its path, then its options in order. */
LtStatus lt_name_normalize(const char *text, char out[LT_NAME_SIZE], LtError *error);

/* `?` is one character and `*` any number, within a part. `**` crosses parts, and with a `/` after it may stand for no
 * folder at all. Takes time in proportion to the two lengths multiplied, at worst. */
bool lt_glob_match(const char *pattern, const char *path);

/* The folder that all of a pattern's matches lie in: its parts before the first wildcard or the last `/`. */
void lt_glob_folder(const char *pattern, char out[LT_NAME_SIZE]);

/* The most parts that a path which matches the pattern can have. SIZE_MAX if there is no limit. */
size_t lt_glob_depth(const char *pattern);

#endif
