/* Frame lists: numbered images, which a [frames] table in TOML names by patterns. */
#ifndef LT_TYPES_SHEET_PARSE_FRAME_LIST_H
#define LT_TYPES_SHEET_PARSE_FRAME_LIST_H

#include "formats/toml.h"
#include "types/sheet/parse/sheet_json.h"

/* A text from the file, with a number of seconds if it has one. */
typedef struct LtListItem {
    const char *text;
    float seconds;
    LtTomlPlace place;
} LtListItem;

typedef struct LtFrameList {
    const LtListItem *patterns;  /* as written. There is at least one */
    const LtListItem *durations; /* of single clips, by their names */
    size_t pattern_count, duration_count;
    float duration; /* of the other clips' frames */
    LtPoint pivot;
    bool has_pivot;
    LtError slip; /* a key that is not known, unless its status is LT_OK */
} LtFrameList;

/* The result lives in the arena. */
LtStatus lt_frame_list_parse(LtBytes text, LtArena *arena, LtFrameList *list, LtError *error);

/* Whether TOML has [frames] with `images`. If it is not valid, its words decide. `text` ends with a zero byte. */
bool lt_frame_list_is_in(LtBytes text, const LtAllocator *allocator);

typedef struct LtNumberedImage {
    const char *path;
    const char *clip;
    LtBytes number; /* its digits, without the zeros before them; no `data` if it has none */
} LtNumberedImage;

/* Takes "hero/left/walk-02.png" under the folder "hero" for number 2 of the clip "left/walk". An image whose name is
 * only a number belongs to a clip named after its folder, or else to `unnamed`. False if memory ran out. */
bool lt_numbered_image_read(const char *path, const char *folder, const char *unnamed, LtArena *arena,
                            LtNumberedImage *image);

/* Sorts by clip and then by number, and drops a path that is there twice. Returns how many are left. */
size_t lt_numbered_images_sort(LtNumberedImage *images, size_t count);

#endif
