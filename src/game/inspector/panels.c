/* The panels around the list of assets. */
#include "game/inspector/inspector.h"

#include "base/text.h"
#include "store/client.h"

#include <math.h>
#include <stdio.h>

enum { MOST_TROUBLES = 4, MOST_SCENES = 6, INDENT = 10 };

static Rectangle next_line(Rectangle *area) {
    return lt_cut_top(area, LT_LINE_HEIGHT);
}

static void draw_trouble(const LtInspector *inspector, size_t number, Rectangle line) {
    const LtAssetInfo info = lt_store_asset_info(inspector->store, number);
    const bool failed = *info.error != '\0';
    lt_label(lt_cut_left(&line, 44), LT_ALIGN_LEFT, failed ? LT_INK_BAD : LT_INK_WARM, failed ? "failed" : "missed");
    lt_label(line, LT_ALIGN_LEFT, LT_INK, "%s '%s': %s", info.id->type, info.id->name,
             failed ? info.error : "used without being acquired; add it to the scene's load");
}

void lt_inspector_draw_troubles(const LtInspector *inspector, Rectangle *area) {
    const LtOtherFailures *others = lt_store_other_failures(inspector->store);
    const size_t others_shown = LT_MIN(others->count, LT_KEPT_FAILURES), count = inspector->troubles.count;
    const size_t lines = LT_MIN(count, MOST_TROUBLES) + others_shown;
    Rectangle box = lt_cut_top(area, (float)LT_MAX(lines, 1) * LT_LINE_HEIGHT + 6);
    lt_cut_top(area, LT_GAP - 2);
    DrawRectangleRec(box, Fade(lines > 0 ? LT_INK_BAD : LT_INK_GOOD, 0.13F));
    lt_cut_top(&box, 3);
    lt_cut_left(&box, 6);
    lt_cut_right(&box, 6);

    if (lines == 0) lt_label(next_line(&box), LT_ALIGN_LEFT, LT_INK_GOOD, "No failures and no misses.");
    for (size_t i = 0; i < others_shown; i++) {
        Rectangle line = next_line(&box);
        lt_label(lt_cut_left(&line, 44), LT_ALIGN_LEFT, LT_INK_BAD, "failed");
        lt_label(line, LT_ALIGN_LEFT, LT_INK, "%s", others->latest[i]);
    }
    const size_t shown = count > MOST_TROUBLES ? MOST_TROUBLES - 1 : count;
    for (size_t i = 0; i < shown; i++) draw_trouble(inspector, inspector->troubles.items[i].number, next_line(&box));
    if (shown < count) lt_label(next_line(&box), LT_ALIGN_LEFT, LT_INK_BAD, "and %zu more, in the list", count - shown);
}

static void draw_column(Rectangle plot, size_t column, float share, Color color) {
    const float height = ceilf(plot.height * fminf(share, 1));
    DrawRectangleRec((Rectangle){plot.x + plot.width - 1 - (float)column, plot.y + plot.height - height, 1, height},
                     color);
}

void lt_inspector_draw_graph(const LtInspector *inspector, Rectangle *area) {
    const float sixty_hertz_ms = 1000.0F / 60;
    const size_t count = LT_MIN(LT_MIN(inspector->sample_count, LT_GRAPH_FRAMES), (size_t)area->width);
    float longest_ms = 0;
    for (size_t age = 0; age < count; age++) {
        longest_ms =
            fmaxf(longest_ms, inspector->samples[(inspector->sample_count - 1 - age) % LT_GRAPH_FRAMES].frame_ms);
    }
    char remark[48];
    snprintf(remark, sizeof remark, "longest %.1f ms", (double)longest_ms);
    Rectangle plot = lt_cut_bottom(area, 104);
    lt_heading(&plot, "FRAME TIME", remark);
    const Rectangle legend = lt_cut_bottom(&plot, LT_LINE_HEIGHT + 2);
    lt_label(legend, LT_ALIGN_LEFT, LT_INK_BUSY, "loading; bright: its share");
    lt_label(legend, LT_ALIGN_RIGHT, LT_INK_FAINT, "line: 60 Hz");

    const float top_ms = fminf(fmaxf(longest_ms, 2 * sixty_hertz_ms), 100);
    DrawRectangleRec(plot, LT_PANEL);
    for (size_t age = 0; age < count; age++) {
        const LtFrameSample sample = inspector->samples[(inspector->sample_count - 1 - age) % LT_GRAPH_FRAMES];
        draw_column(plot, age, sample.frame_ms / top_ms, Fade(sample.was_loading ? LT_INK_BUSY : LT_INK_FAINT, 0.55F));
        if (sample.was_loading) draw_column(plot, age, sample.loading_ms / top_ms, LT_INK_BUSY);
    }
    DrawRectangleRec((Rectangle){plot.x, roundf(plot.y + plot.height * (1 - sixty_hertz_ms / top_ms)), plot.width, 1},
                     Fade(LT_INK_GOOD, 0.8F));
}

void lt_inspector_draw_warm_cache(const LtInspector *inspector, Rectangle *area) {
    const LtStats stats = lt_store_stats(inspector->store);
    const size_t budget = lt_store_desc(inspector->store)->warm_bytes;
    char used[LT_SIZE_TEXT];
    char all[LT_SIZE_TEXT];
    char remark[2 * LT_SIZE_TEXT + 8] = "off";
    if (budget != LT_NO_WARM_CACHE) {
        snprintf(remark, sizeof remark, "%s of %s", lt_format_size(used, stats.warm_bytes),
                 lt_format_size(all, budget));
    }
    Rectangle box = lt_cut_bottom(area, 54);
    lt_heading(&box, "WARM CACHE", remark);
    Rectangle bar = lt_cut_top(&box, 8);
    DrawRectangleRec(bar, Fade(LT_INK_FAINT, 0.25F));
    bar.width = ceilf(bar.width * fminf((float)stats.warm_bytes / (float)budget, 1));
    DrawRectangleRec(bar, LT_INK_WARM);
    lt_label(lt_cut_top(&box, LT_LINE_HEIGHT + 4), LT_ALIGN_LEFT, LT_INK_FAINT, "%zu assets, %zu hits, %zu evictions",
             stats.warm_assets, stats.warm_hits, stats.evictions);
}

void lt_inspector_draw_scenes(const LtSceneStack *scenes, Rectangle *area) {
    if (!scenes) return;
    lt_heading(area, "SCENES", "the top first");
    const LtScene *scene = NULL;
    for (size_t depth = 0; depth < MOST_SCENES && (scene = lt_scene_stack_at(scenes, depth)) != NULL; depth++) {
        const Rectangle line = next_line(area);
        lt_label(line, LT_ALIGN_LEFT, depth == 0 ? LT_INK_GOOD : LT_INK, "%s", lt_scope_name(scene->assets));
        if (scene->parent) lt_label(line, LT_ALIGN_RIGHT, LT_INK_FAINT, "in %s", lt_scope_name(scene->parent->assets));
    }
    lt_cut_top(area, LT_GAP);
}

/* Returns how many scopes it drew. It stops a line short of the bottom. */
static size_t draw_children(const LtStore *store, const LtScope *parent, float indent, Rectangle *area) {
    size_t drawn = 0;
    /* A child is always younger than its parent. */
    for (const LtScope *scope = parent;
         area->height >= 2 * LT_LINE_HEIGHT && (scope = lt_store_next_scope(store, scope)) != NULL;) {
        if (lt_scope_parent(scope) != parent) continue;
        char size[LT_SIZE_TEXT];
        size_t bytes = 0;
        const size_t count = lt_scope_asset_count(scope, &bytes);
        Rectangle line = next_line(area);
        lt_cut_left(&line, indent);
        lt_label(lt_cut_right(&line, 52), LT_ALIGN_RIGHT, LT_INK_FAINT, "%s", lt_format_size(size, bytes));
        lt_label(lt_cut_right(&line, 40), LT_ALIGN_RIGHT, LT_INK_FAINT, "%zu", count);
        lt_label(line, LT_ALIGN_LEFT, lt_scope_status(scope, NULL) == LT_PENDING ? LT_INK_BUSY : LT_INK, "%s",
                 lt_scope_name(scope));
        drawn += 1 + draw_children(store, scope, indent + INDENT, area);
    }
    return drawn;
}

void lt_inspector_draw_scopes(const LtInspector *inspector, Rectangle area) {
    lt_heading(&area, "SCOPES", "assets, memory");
    const size_t left = lt_store_stats(inspector->store).scopes - draw_children(inspector->store, NULL, 0, &area);
    if (left > 0) lt_label(next_line(&area), LT_ALIGN_LEFT, LT_INK_FAINT, "and %zu more", left);
}
