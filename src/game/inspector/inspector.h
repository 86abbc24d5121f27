/* What the inspector's panels share. They lay out in units of one pixel of raylib's own font. */
#ifndef LT_GAME_INSPECTOR_H
#define LT_GAME_INSPECTOR_H

#include "base/memory.h"

#include <lantern/lantern.h>

enum { LT_GRAPH_FRAMES = 240, LT_LINE_HEIGHT = 13, LT_GAP = 8 };

typedef struct LtFrameSample {
    float frame_ms, loading_ms;
    bool was_loading;
} LtFrameSample;

typedef struct LtAssetRow {
    size_t number; /* the store's */
    size_t bytes;
    int rank; /* of its state: trouble comes first */
} LtAssetRow;

typedef LT_ARRAY(LtAssetRow) LtAssetRows;

typedef struct LtInspector {
    LtStore *store;
    LtFrameSample samples[LT_GRAPH_FRAMES];
    size_t sample_count;
    double sampled_at_ms;
    LtStats sampled;

    /* Gathered a few times a second, so that a frame costs what is on the screen and not what is in the store. */
    LtAssetRows rows, troubles;
    double gathered_at_ms;

    char filter[64];
    bool is_typing;
    int first_row;
    Vector2 mouse;
} LtInspector;

/* Has the store keep frame times from now on, so that the graph is full when the inspector is first opened. */
LtInspector *lt_inspector_of(LtStore *store);

/* assets.c */
void lt_inspector_gather(LtInspector *inspector);
void lt_inspector_draw_assets(LtInspector *inspector, Rectangle area);

/* panels.c. Each takes its room from the top or the bottom of `area`. */
void lt_inspector_draw_troubles(const LtInspector *inspector, Rectangle *area);
void lt_inspector_draw_graph(const LtInspector *inspector, Rectangle *area);
void lt_inspector_draw_warm_cache(const LtInspector *inspector, Rectangle *area);
void lt_inspector_draw_scenes(const LtSceneStack *scenes, Rectangle *area);
void lt_inspector_draw_scopes(const LtInspector *inspector, Rectangle area);

/* widgets.c */
#define LT_INK ((Color){228, 232, 240, 255})
#define LT_INK_FAINT ((Color){140, 150, 170, 255})
#define LT_INK_GOOD ((Color){120, 215, 150, 255})
#define LT_INK_WARM ((Color){245, 190, 100, 255})
#define LT_INK_BUSY ((Color){110, 185, 255, 255})
#define LT_INK_BAD ((Color){255, 115, 115, 255})
#define LT_PANEL ((Color){255, 255, 255, 14})

Rectangle lt_cut_top(Rectangle *area, float height);
Rectangle lt_cut_bottom(Rectangle *area, float height);
Rectangle lt_cut_left(Rectangle *area, float width);
Rectangle lt_cut_right(Rectangle *area, float width);

/* One line, in the middle of the box's height. What does not fit is left out: the end, or of a path the start. */
typedef enum LtAlign { LT_ALIGN_LEFT, LT_ALIGN_RIGHT, LT_ALIGN_PATH } LtAlign;
void lt_label(Rectangle box, LtAlign align, Color color, const char *format, ...) LT_PRINTF(4, 5);

/* A title with a rule under it, and a remark on its right. */
void lt_heading(Rectangle *area, const char *title, const char *remark);

#endif
