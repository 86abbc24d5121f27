/* Sprite sheets as Aseprite and TexturePacker export them. */
#ifndef LT_TYPES_SHEET_PARSE_SHEET_JSON_H
#define LT_TYPES_SHEET_PARSE_SHEET_JSON_H

#include "base/arena.h"
#include "base/error.h"

#define LT_DEFAULT_FRAME_SECONDS 0.1f

typedef struct LtBox {
    float x, y, w, h;
} LtBox;

typedef struct LtPoint {
    float x, y;
} LtPoint;

typedef struct LtJsonFrame {
    const char *name;
    LtBox source;
    LtBox untrimmed; /* x and y are where `source` sits in it */
    LtBox pivot;     /* x and y */
    LtBox center;    /* of a nine-patch, within `untrimmed`; or zero */
    float duration;  /* seconds */
    int image;       /* which of the file's images has it */
    bool rotated, has_pivot;
    LtPoint *corners; /* of a polygon's triangles, from the top left of the upright `source` */
    size_t corner_count;
} LtJsonFrame;

/* A tag is a run of this file's frames. An animation names its frames, which another page may have. */
typedef struct LtJsonClip {
    const char *name;
    int first, count;
    const char **frame_names; /* `count` of them, or NULL for a tag */
    int direction;            /* forward, reverse, pingpong, pingpong_reverse: from 0 */
    int repeats;              /* 0: it loops */
} LtJsonClip;

typedef struct LtJsonSlice {
    const char *name;
    int frame;
    LtBox bounds, center, pivot;
} LtJsonSlice;

typedef struct LtJsonSheet {
    const char **images;  /* as written, or "". There is at least one */
    const char **related; /* the file names of a multipack's other pages */
    LtJsonFrame *frames;
    LtJsonClip *clips;
    LtJsonSlice *slices;
    size_t image_count, related_count, frame_count, clip_count, slice_count;
    LtError flaw; /* the first thing wrong that did not stop the sheet; its status is LT_OK if there is none */
} LtJsonSheet;

/* The result lives in the arena, and has at least one frame. */
LtStatus lt_sheet_json_parse(LtBytes text, size_t most_frames, LtArena *arena, LtJsonSheet *sheet, LtError *error);

/* Whether the text is valid JSON that holds something other than a sheet. */
bool lt_sheet_json_is_other(LtBytes text, const LtAllocator *allocator);

#endif
