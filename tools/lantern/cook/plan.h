/* What goes into a pack, and which of it the earlier pack already has. */
#ifndef LANTERN_PLAN_H
#define LANTERN_PLAN_H

#include "cook/old_pack.h"
#include "dry_store.h"
#include "scan/program.h"

typedef struct PlannedFile {
    const char *path;
    const char *type;          /* NULL unless it is an asset's own file */
    uint64_t content;          /* a hash of the bytes that were checked, or 0 */
    uint64_t recipe;           /* 0: made afresh each time */
    uint64_t batch_recipe;     /* of the batch that it is the first file of, or 0 */
    bool is_private;           /* it is about to be dropped from the list */
    bool unchanged;            /* the earlier pack's entry will do */
    bool is_checked_by_recipe; /* its asset had no warning, and read only what the recipe covers */
    int pack_version;          /* that it needs, or 0 */
    LtCooked conversion;       /* its `convert` may be NULL */
    bool has_other_uses;       /* that have added to the conversion's settings */
    const char *source;        /* of an entry with a key that is converted: the file that it is made from */
    const char *owner;         /* of an entry that a batch shares: the type of its files */
    double min_quality_db;     /* 0 unless it is lossy */
    LtBuffer baked;            /* the whole entry, for a batch's file or one that is no file of the assets */
    LtBuffer stand_in;         /* takes its place, unless another asset turns out to use the file */
} PlannedFile;

typedef LT_ARRAY(PlannedFile) PlannedFiles;

/* Open `dry`, set `out`, `since`, the three flags and the code, and zero the rest. */
typedef struct Plan {
    DryStore dry;
    const char *out;
    const char *since; /* the pack to write a patch for, or NULL */
    bool originals, is_release, is_for_web;
    const Program *code; /* the game's, or NULL */

    const char *out_among_assets; /* its path there, or NULL */
    OldPack old;                  /* `since`, or else `out` */
    PlannedFiles files;           /* sorted by path */
    int threads_per_file;         /* for converting */
    PlannedFiles extras;          /* that turn up on the way; they end in `files` */
} Plan;

void lt_plan_free(Plan *plan);

/* NULL if the pack will have no such entry. */
PlannedFile *lt_plan_find(const Plan *plan, const char *path);

/* Copies the path, and takes the baked bytes even if it fails. */
bool lt_plan_add_extra(Plan *plan, PlannedFile extra);

/* Sorts the extras in among the files. */
bool lt_plan_merge_extras(Plan *plan);

/* Fills an empty buffer with the file, which must be as it was when it was checked. Any thread. */
LtStatus lt_plan_read(Plan *plan, const PlannedFile *file, LtBuffer *bytes, LtError *error);

LtCooking lt_plan_cooking(const Plan *plan, const PlannedFile *file);

/* Marks the file as unchanged if the earlier pack has its entry, made by the same recipe. Any thread. */
void lt_plan_compare_recipe(const Plan *plan, PlannedFile *file);

/* Never 0. */
uint64_t lt_content_hash(LtBytes file);

/* A pack lists this beside the recipe of a file that need not be decoded again. */
uint64_t lt_checked_recipe(uint64_t recipe);

#endif
