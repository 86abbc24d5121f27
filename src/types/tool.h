/* What the tool knows of each built-in type. It loads assets in a headless store, and calls the hooks that take a load
 * between that load's `finish` and its `discard`. */
#ifndef LT_TYPES_TOOL_H
#define LT_TYPES_TOOL_H

#include "base/json.h"
#include "types/list.h"

#include <lantern/type.h>

/* What a pack asks of one file's cooking. */
typedef struct LtCooking {
    bool is_for_web;
    double min_quality_db; /* 0: nothing may be lost */
    const LtLimits *limits;
    int threads; /* that one file's work may use */
} LtCooking;

typedef struct LtCooked LtCooked;

/* Replaces a file's bytes with their cooked form, or leaves them as they are. Any thread. */
typedef LtStatus LtConverter(LtBuffer *file, const LtCooked *how, const LtCooking *cooking, LtError *error);

/* The key of an entry that is converted starts with this. Such an entry is kept for as long as some load asks for it.
 */
#define LT_CONVERTED_KEY "as-"

/* One entry of a pack. */
struct LtCooked {
    /* It lies beside the asset's file, and lt_load_open_cooked finds it by its key. With no key it takes that file's
     * place. */
    char key[64];
    LtBuffer bytes; /* the entry, which is then made again in each run; or else notes for `convert` */
    /* Makes the entry from the asset's file. That is done only as the pack is written, on all cores, so that a game's
     * cooked files are never all in memory. May be NULL. */
    LtConverter *convert;
    unsigned settings; /* flags. For a lossy file, those that each of its uses gives are added up */
};

typedef LT_ARRAY(LtCooked) LtCookedList;

typedef struct LtBatchFile {
    const char *path;
    double min_quality_db; /* as in LtCooking */
    LtBuffer bytes;        /* the file, which cooking replaces with its entry */
} LtBatchFile;

/* Work on one of a batch's files or outputs. Any thread. */
typedef LtStatus LtBatchJob(void *context, size_t number, LtError *error);

/* Assets that are cooked together, such as the sprites of an atlas. The tool frees all its bytes, and its list. */
typedef struct LtBatch {
    LtVfs *vfs;
    bool is_for_web;
    LtBatchFile *files; /* sorted by path. There is at least one */
    size_t count;
    LtCookedList outputs; /* the entries that the files share; each has a key and bytes */
    const char *folder;   /* of those in the pack: an output's path is FOLDER/KEY */

    /* These run a job for each, on all cores. The first must be called once: it reads each file just before its job. */
    LtStatus (*run_for_files)(struct LtBatch *batch, LtBatchJob *job, void *context, LtError *error);
    LtStatus (*run_for_outputs)(struct LtBatch *batch, LtBatchJob *job, void *context, LtError *error);
} LtBatch;

typedef struct LtTypeTool {
    const LtType *type;
    /* Adds the asset's members to the open JSON object. It may warn of what only the tool should mention. */
    LtStatus (*describe)(LtLoad *load, LtJson *json);
    /* Appends what `show --out` writes. NULL if the type has no such form. */
    LtStatus (*write)(LtLoad *load, LtBuffer *file);
    /* For an asset whose load would only repeat another's: gives that one's path, so that many assets are checked in
     * linear time. May be NULL. */
    bool (*find_twin)(LtVfs *vfs, const char *path, char twin[LT_NAME_SIZE]);
    /* For `gen`: fills `advice` and returns true if a file that no rule gives a type should have another one than this.
     * It runs in each build, so it must be quick. May be NULL. */
    bool (*advise)(LtVfs *vfs, const char *path, LtError *advice);
    bool uses_other_files; /* so a mod may break one that it does not replace */
    bool holds_images;     /* its file may have images of any format inside */
    /* Adds what a pack should hold for the asset. Its inputs are all the files and assets that the load has read, which
     * the tool records. The list has no allocator of its own, and the tool frees it. May be NULL. */
    LtStatus (*cook)(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs);
    /* For a type whose images may be lossy: whether that is so of an entry, of which the start is enough. May be NULL.
     */
    bool (*is_lossy)(LtBytes entry);
    /* A type that only this one loads, from the files of other assets. It has just `type` and `cook`. May be NULL. */
    const struct LtTypeTool *helper;
    /* The version of the pack format that the asset's file needs, so that an older Lantern refuses the whole pack and
     * does not misread the file. NULL: 1. Any thread. */
    int (*pack_version)(LtVfs *vfs, const char *path);
    /* For a type whose cooked entries can do without their file. If the game's code has none of these names, it
     * reaches the asset only through its generated ids. `stand_in` may then append what a pack has in the file's
     * place. It runs after `cook`. Both may be NULL. */
    const char *calls_by_name;
    void (*stand_in)(LtLoad *load, LtBuffer *entry);
    /* For a type that draws text: sets `has[i]` for each of these characters that the asset can draw. May be NULL. */
    LtStatus (*find_characters)(LtLoad *load, const uint32_t *codepoints, size_t count, bool *has);
    /* For an asset that is cooked together with others: appends the name of its batch, and returns true. A batch is
     * cooked again when its name, its list of files, or one's content or settings has changed. Both may be NULL. */
    bool (*find_batch)(LtVfs *vfs, const char *path, LtBuffer *name);
    LtStatus (*cook_batch)(LtBatch *batch, LtError *error);
} LtTypeTool;

#define LT_DECLARE_TOOL(name) extern const LtTypeTool lt_##name##_tool;
LT_EACH_BUILT_IN_TYPE(LT_DECLARE_TOOL)

#endif
