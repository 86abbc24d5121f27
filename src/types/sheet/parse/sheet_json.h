/* Sprite sheets as Aseprite and TexturePacker export them. */
#ifndef LT_TYPES_SHEET_PARSE_SHEET_JSON_H
#define LT_TYPES_SHEET_PARSE_SHEET_JSON_H

#include "base/arena.h"
#include "base/error.h"

#define LT_DEFAULT_FRAME_SECONDS 0.1f

typedef struct LtBox {
    float x, y, w, h;
} LtBox;

typedef struct LtJsonFrame {
    const char *name;
    LtBox source;
    LtBox untrimmed; /* x and y are where `source` sits in it */
    LtBox pivot;     /* x and y */
    float duration;  /* seconds */
    bool rotated, has_pivot;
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
    const char *image;    /* as written, or "" */
    const char **related; /* the file names of a multipack's other pages */
    LtJsonFrame *frames;
    LtJsonClip *clips;
    LtJsonSlice *slices;
    size_t related_count, frame_count, clip_count, slice_count;
} LtJsonSheet;

/* The result lives in the arena, and has at least one frame. */
LtStatus lt_sheet_json_parse(LtBytes text, size_t most_frames, LtArena *arena, LtJsonSheet *sheet, LtError *error);

#endif
