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

/* Trouble comes first. */
typedef enum LtStanding { LT_FAILED, LT_MISSED, LT_LOADING, LT_HELD, LT_WARM, LT_UNLOADED } LtStanding;

typedef enum LtColumn {
    LT_COLUMN_STATE, /* the list is sorted by this at first */
    LT_COLUMN_NAME,
    LT_COLUMN_TYPE,
    LT_COLUMN_MEMORY,
    LT_COLUMN_TIME,
    LT_COLUMN_HOLDERS,
    LT_COLUMN_COUNT
} LtColumn;

/* Rows are sorted by `text`, then by `rank`, and then from the largest to the smallest. */
typedef struct LtAssetRow {
    size_t number; /* the store's */
    const char *text;
    double rank;
    size_t bytes;
} LtAssetRow;

/* What the mouse and the keys for scrolling have done in this frame. */
typedef struct LtInspectorInput {
    bool is_taken;
    bool has_clicked;
    float wheel;
    int pages;
} LtInspectorInput;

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
    LT_ARRAY(LtHolder) holders; /* of the asset that was last asked about */

    char filter[64];
    LtColumn sorted_by;
    bool is_reversed;
    int first_row;

    bool was_drawn; /* since the store's last update */
    bool is_typing, is_dragging;
    LtInspectorInput input;
    Vector2 mouse;
} LtInspector;

/* Has the store keep frame times from now on, so that the graph is full when the inspector is first opened. */
LtInspector *lt_inspector_of(LtStore *store);

/* input.c */

/* Reads the input that is meant for the inspector, and takes it from raylib, so that the game does not see it. */
void lt_inspector_take_input(LtInspector *inspector);
bool lt_inspector_is_clicked(const LtInspector *inspector, Rectangle box);

/* True from a click on the box until the button is let go. */
bool lt_inspector_drag(LtInspector *inspector, Rectangle box);

/* rows.c */
extern const char *const lt_standing_names[];
LtStanding lt_standing_of(const LtAssetInfo *info);

/* Fills `holders`, and returns their number. */
size_t lt_inspector_find_holders(LtInspector *inspector, size_t number);
const char *lt_holder_name(LtHolder holder);

void lt_inspector_gather(LtInspector *inspector);

/* Gathers again before the next frame is drawn, and shows the top of the list. */
void lt_inspector_start_over(LtInspector *inspector);

/* assets.c */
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

float lt_label_width(const char *text);

/* A title with a rule under it, and a remark on its right. */
void lt_heading(Rectangle *area, const char *title, const char *remark);

#endif
