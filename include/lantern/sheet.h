/* Sprite sheets, from Aseprite's files, numbered images, frame tables and exported JSON; an animator; and draw calls.
 *
 *     LtSheet hero = lt_sheet(scope, SHEET_HERO);
 *     lt_animator_play(&animator, hero, moving ? "walk" : "idle");
 *     lt_animator_update(&animator, hero, GetFrameTime());
 *     lt_sheet_draw(hero, animator.frame, position, &(LtFrameStyle){.flip_x = facing_left}, WHITE);
 */
#ifndef LANTERN_SHEET_H
#define LANTERN_SHEET_H

#include "type.h"

#include <raylib.h>

typedef struct LtFrame {
    const char *name; /* "" in a frame table and in an Aseprite file */
    Rectangle source; /* its pixels in the texture, with the upright size: if `rotated`, they lie in x, y, h, w */
    Vector2 size;     /* before trimming */
    Vector2 offset;   /* of `source` within `size` */
    Vector2 pivot;    /* from 0 to 1 across `size`; zero unless `has_pivot` */
    float duration;   /* seconds */
    int page;         /* which of the sheet's textures */
    bool rotated;     /* stored a quarter turn clockwise */
    bool has_pivot;
    /* A frame that was packed as a polygon has only these triangles of `source`. Each is three corners, in pixels from
     * the top left of the upright `source`. Other frames have none. */
    const Vector2 *triangles;
    int triangle_count;
    Rectangle center; /* of a nine-patch, within `size`: the part that stretches both ways. Zero in other frames */
} LtFrame;

typedef enum LtDirection {
    LT_DIRECTION_DEFAULT, /* in an animator: the clip's own */
    LT_DIRECTION_FORWARD,
    LT_DIRECTION_REVERSE,
    LT_DIRECTION_PINGPONG,
    LT_DIRECTION_PINGPONG_REVERSE
} LtDirection;

#define LT_REPEAT_FOREVER (-1)

/* An Aseprite tag, a TexturePacker animation, or the one run of a frame table. */
typedef struct LtClip {
    const char *name;
    const int *frames; /* positions in the sheet's frames */
    int frame_count;
    LtDirection direction;
    int repeats; /* each leg of a ping-pong is one; or LT_REPEAT_FOREVER */
} LtClip;

/* One key of an Aseprite slice. It holds from its frame until the slice's next key. */
typedef struct LtSlice {
    const char *name;
    int frame;
    Rectangle bounds; /* within the untrimmed frame */
    Rectangle center; /* of a nine-patch, within `bounds`; or zero */
    Vector2 pivot;    /* in pixels, within `bounds`; or zero */
} LtSlice;

/* There is always a frame. The placeholder has one, a pink and black checker, and no clips. */
typedef struct LtSheet {
    Texture2D texture;      /* page 0. Zero if a frame table names none: set it in your copy before you draw */
    const Texture2D *pages; /* more than one in a multipack or a very large sheet; none if `texture` is zero */
    const LtFrame *frames;
    const LtClip *clips;
    const LtSlice *slices;
    int page_count, frame_count, clip_count, slice_count;
} LtSheet;

LT_API const LtType lt_sheet_type;

/* Main thread. */
LT_API LtSheetId lt_sheet_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API LtSheet lt_sheet(LtScope *scope, LtSheetId id);          /* the getter; never fails */
LT_API LtSheet lt_load_sheet(LtScope *scope, const char *name); /* ready on return */
#define lt_sheet(scope, id) lt_sheet(scope, LT_ONLY(LtSheetId, id))

/* The position of a frame or a clip, or -1. Any thread. */
LT_API int lt_sheet_find_frame(LtSheet sheet, const char *name);
LT_API int lt_sheet_find_clip(LtSheet sheet, const char *name);

/* The slice as it is in that frame, or NULL. It lasts as long as the sheet. Any thread. */
LT_API const LtSlice *lt_sheet_find_slice(LtSheet sheet, const char *name, int frame);

/* Zero is the default for every field. */
typedef struct LtFrameStyle {
    float scale;    /* 0: 1 */
    float rotation; /* degrees clockwise, about the position */
    Vector2 origin; /* the point that lands on the position, in the frame's pixels from its pivot or its top left */
    bool flip_x;    /* about the pivot, or in place if the frame has none */
    bool flip_y;
    Vector2 size; /* stretches the frame to this before all else, as a nine-patch if it has one. 0: that side stays */
} LtFrameStyle;

/* Draws a frame upright and as if it had not been trimmed. A frame past either end wraps around. `style` may be NULL.
 * Main thread. */
LT_API void lt_sheet_draw(LtSheet sheet, int frame, Vector2 position, const LtFrameStyle *style, Color tint);

/* Draws only the part of a frame that the named slice covers, with the slice's pivot and nine-patch. Draws nothing if
 * the frame has no such slice. `style` may be NULL. Main thread. */
LT_API void lt_sheet_draw_slice(LtSheet sheet, const char *slice, int frame, Vector2 position,
                                const LtFrameStyle *style, Color tint);

/* ---- Animation: any thread --------------------------------------------------------------------------------------- */

/* Plain data, with no pointers: copy it, save it, and keep it across a reload. Zero plays the sheet's first clip, or
 * all its frames if it has none. */
typedef struct LtAnimator {
    int frame;     /* the one to draw */
    bool finished; /* the last frame of the last repeat has had its time, and stays */
    /* The game may set these two. lt_animator_play zeroes them when it changes the clip. */
    LtDirection direction;
    int repeats; /* 0: the clip's own; 1: once; or LT_REPEAT_FOREVER */
    /* Its place. */
    int clip;      /* -1: all the frames */
    int step;      /* frames shown before this one */
    float elapsed; /* seconds in this one */
} LtAnimator;

/* Starts the named clip, or all the frames for NULL, unless that is what the animator has: so it can be called every
 * frame. False, with nothing changed, if the sheet has no such clip. */
LT_API bool lt_animator_play(LtAnimator *animator, LtSheet sheet, const char *clip);

/* Goes back to the start of the clip. */
LT_API void lt_animator_restart(LtAnimator *animator, LtSheet sheet);

/* Moves on by this much time, however many frames that is. */
LT_API void lt_animator_update(LtAnimator *animator, LtSheet sheet, float seconds);

/* ---- Grids: any thread ------------------------------------------------------------------------------------------- */

typedef struct LtGrid {
    float x, y;          /* of cell 0 */
    float width, height; /* of a cell */
    int columns, rows;   /* a row wraps at `columns`, and a column at `rows`. 0: any number */
    float spacing;       /* between cells */
    bool by_column;      /* cells count downwards first */
} LtGrid;

/* Where a cell is, counted from 0. Zero if the grid has no such cell. */
LT_API Rectangle lt_grid_cell(LtGrid grid, int cell);

#endif
