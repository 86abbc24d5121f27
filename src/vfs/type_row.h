/* What can be said about a built-in type without loading anything. Each type's folder has its row, and the mounts, the
 * store and the tool know the types only through a table of these. */
#ifndef LT_VFS_TYPE_ROW_H
#define LT_VFS_TYPE_ROW_H

#include "base/buffer.h"
#include "formats/name.h"
#include "formats/sniff.h"

typedef struct LtVfs LtVfs;

typedef enum LtOptionKind {
    LT_OPTION_FLAG,
    LT_OPTION_CHOICE,  /* one of `choices` */
    LT_OPTION_INTEGER, /* from `lowest` to `highest` */
    LT_OPTION_PATH,    /* of a file that the asset reads */
    LT_OPTION_OTHER    /* a string or a number that `accepts` passes */
} LtOptionKind;

/* An option, as lantern.toml takes it. */
typedef struct LtOptionRow {
    const char *key;
    LtOptionKind kind;
    const char *choices; /* "repeat clamp mirror" */
    int lowest, highest;
    bool (*accepts)(const char *text);
    const char *wanted; /* for an integer or an other: the words that follow "takes" in an error */
} LtOptionRow;

/* Takes one of a file's parts: the options that name it, such as "level=Cave", and the words that end its id. False if
 * memory ran out. */
typedef bool LtPartVisitor(const char *options, const char *label, void *context);

typedef struct LtTypeRow {
    const char *name;      /* "texture" */
    const char *phrase;    /* "a texture" */
    const char *id_prefix; /* "TEX" */
    const char *folder;    /* "textures": a top folder of this name is left out of ids */
    const char *header;    /* in <lantern/>, that declares its id; NULL if id.h does */

    const LtOptionRow *options; /* may be NULL; ends with a row of zeros */
    bool has_sizes;             /* the key `sizes` makes one asset for each value of its option `size` */

    /* The files that are guessed to be of this type. A type with a probe takes only those that the probe passes, and is
     * asked before the types without one. */
    const char *extensions;
    bool (*probe)(LtVfs *vfs, const char *path, const char *extension);
    bool is_fallback; /* it takes the files that no other type does */

    /* For an asset that is made of several files: changes a file's path to the asset's, which is no longer. False if
     * the asset is found through another file. May be NULL. */
    bool (*find_asset)(LtVfs *vfs, char *path);

    /* Turns what a pack has in place of a file back into a file that anyone can read. May be NULL. Any thread. */
    LtFormat cooked_format;
    LtStatus (*restore)(LtVfs *vfs, const char *path, LtBytes cooked, const LtLimits *limits, LtBuffer *file,
                        LtError *error);

    /* For a file that holds more assets than the one of its own name. False if memory ran out. May be NULL. */
    bool (*list_parts)(LtVfs *vfs, const char *path, LtPartVisitor *visit, void *context);
} LtTypeRow;

typedef struct LtTypeTable {
    const LtTypeRow *const *rows;
    size_t count;
} LtTypeTable;

/* Each is NULL if there is none. */
const LtTypeRow *lt_type_row_named(const LtTypeTable *table, const char *name);
const LtTypeRow *lt_type_row_of_fallback(const LtTypeTable *table);
const LtOptionRow *lt_type_row_option(const LtTypeRow *row, const char *key);

#endif
