/* The inspector's state, its filter box and its layout. */
#include "game/inspector/inspector.h"

#include "base/text.h"
#include "base/thread.h"
#include "store/client.h"

#include <math.h>
#include <rlgl.h>
#include <stdio.h>

enum { GATHER_INTERVAL_MS = 250, SIDE_WIDTH = LT_GRAPH_FRAMES, NARROWEST_WITH_SIDE = 600 };

static void start(LtStore *store, void *state) {
    *(LtInspector *)state = (LtInspector){.store = store};
}

static void take_sample(LtInspector *inspector) {
    const LtStats stats = lt_store_stats(inspector->store);
    const double now_ms = lt_clock_ms();
    if (inspector->sampled_at_ms != 0) {
        inspector->samples[inspector->sample_count++ % LT_GRAPH_FRAMES] = (LtFrameSample){
            .frame_ms = (float)(now_ms - inspector->sampled_at_ms),
            .loading_ms = (float)(stats.main_thread_ms - inspector->sampled.main_thread_ms),
            .was_loading = inspector->sampled.pending > 0 || stats.loads != inspector->sampled.loads,
        };
    }
    inspector->sampled = stats;
    inspector->sampled_at_ms = now_ms;
}

/* A frame starts with this, so the game has not looked at its input yet. */
static void update(LtStore *store, void *state) {
    (void)store;
    LtInspector *inspector = state;
    take_sample(inspector);
    if (inspector->was_drawn) {
        lt_inspector_take_input(inspector);
    } else {
        inspector->is_dragging = false;
    }
    inspector->was_drawn = false;
}

static void destroy(LtStore *store, void *state) {
    const LtInspector *inspector = state;
    lt_free(&lt_store_desc(store)->allocator, inspector->rows.items);
    lt_free(&lt_store_desc(store)->allocator, inspector->troubles.items);
    lt_free(&lt_store_desc(store)->allocator, inspector->holders.items);
}

LtInspector *lt_inspector_of(LtStore *store) {
    static const LtService service = {sizeof(LtInspector), .start = start, .update = update, .destroy = destroy};
    return lt_store_service(store, &service);
}

void lt_inspector_set_filter(LtStore *store, const char *words) {
    LtInspector *inspector = lt_inspector_of(store);
    if (!inspector) return;
    snprintf(inspector->filter, sizeof inspector->filter, "%s", words ? words : "");
    lt_inspector_start_over(inspector);
}

static void draw_filter(LtInspector *inspector, Rectangle box) {
    if (inspector->input.has_clicked) inspector->is_typing = lt_inspector_is_clicked(inspector, box);
    DrawRectangleRec(box, LT_PANEL);
    DrawRectangleLinesEx(box, 1, inspector->is_typing ? LT_INK_BUSY : Fade(LT_INK_FAINT, 0.5F));
    lt_cut_left(&box, 6);
    lt_cut_right(&box, 6);
    lt_label(lt_cut_right(&box, 90), LT_ALIGN_RIGHT, LT_INK_FAINT, "%zu of %zu", inspector->rows.count,
             lt_store_asset_count(inspector->store));
    if (inspector->is_typing || inspector->filter[0]) {
        lt_label(box, LT_ALIGN_PATH, LT_INK, "%s%s", inspector->filter, inspector->is_typing ? "_" : "");
    } else {
        lt_label(box, LT_ALIGN_LEFT, LT_INK_FAINT, "Tab to filter by name, type, state or holder");
    }
}

static void draw_totals(const LtInspector *inspector, Rectangle line) {
    const LtStats stats = lt_store_stats(inspector->store);
    char size[LT_SIZE_TEXT];
    lt_label(lt_cut_left(&line, 62), LT_ALIGN_LEFT, LT_INK_WARM, "LANTERN");
    lt_label(lt_cut_left(&line, 200), LT_ALIGN_LEFT, LT_INK, "%zu assets in %s, %zu loading", stats.resident_assets,
             lt_format_size(size, stats.resident_bytes), stats.pending);
    lt_label(line, LT_ALIGN_RIGHT, LT_INK_FAINT, "%zu loads,  %zu repeated,  %zu reloads,  %zu failures,  %zu misses",
             stats.loads, stats.repeated_loads, stats.reloads,
             stats.failures + lt_store_other_failures(inspector->store)->count, stats.misses);
}

static void draw_panels(LtInspector *inspector, const LtSceneStack *scenes, Rectangle area) {
    DrawRectangleRec(area, (Color){14, 16, 24, 238});
    area = (Rectangle){LT_GAP, LT_GAP / 2.0F, area.width - 2 * LT_GAP, area.height - LT_GAP};
    draw_totals(inspector, lt_cut_top(&area, LT_LINE_HEIGHT + 6));
    lt_inspector_draw_troubles(inspector, &area);

    if (area.width >= NARROWEST_WITH_SIDE) {
        Rectangle side = lt_cut_left(&area, SIDE_WIDTH);
        lt_inspector_draw_graph(inspector, &side);
        lt_inspector_draw_warm_cache(inspector, &side);
        lt_inspector_draw_scenes(scenes, &side);
        lt_inspector_draw_scopes(inspector, side);
        lt_cut_left(&area, 2 * LT_GAP);
    }
    draw_filter(inspector, lt_cut_top(&area, 20));
    lt_inspector_draw_assets(inspector, area);
}

void lt_inspector_draw(LtStore *store, const LtSceneStack *scenes) {
    LtInspector *inspector = lt_inspector_of(store);
    if (!inspector) return;
    lt_inspector_take_input(inspector);
    if (inspector->gathered_at_ms == 0 || lt_clock_ms() - inspector->gathered_at_ms > GATHER_INTERVAL_MS) {
        lt_inspector_gather(inspector);
        inspector->gathered_at_ms = lt_clock_ms();
    }

    /* raylib's font is sharp only at whole multiples. */
    const Vector2 window = {(float)GetScreenWidth(), (float)GetScreenHeight()};
    const float zoom = fmaxf(floorf(fminf(window.x / 860, window.y / 480)), 1);
    inspector->mouse = (Vector2){GetMousePosition().x / zoom, GetMousePosition().y / zoom};
    rlPushMatrix();
    rlScalef(zoom, zoom, 1);
    draw_panels(inspector, scenes, (Rectangle){0, 0, floorf(window.x / zoom), floorf(window.y / zoom)});
    rlPopMatrix();
    inspector->input = (LtInspectorInput){0};
    inspector->was_drawn = true;
}
