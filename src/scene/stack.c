/* The public face of the stack: its frame, and what scenes ask of it. */
#include "scene/stack.h"

#include "base/memory.h"
#include "scene/catalog.h"
#include "scene/change.h"
#include "scene/request.h"
#include "store/client.h"

#define DEFAULT_LOADING_DELAY_SECONDS 0.5F

static bool load_loading_scene(LtSceneStack *stack) {
    if (!stack->desc.loading_scene) return true;
    stack->loading_scene = lt_instance_create(stack, stack->desc.loading_scene, NULL);
    return stack->loading_scene && lt_instance_load(stack->loading_scene, NULL, stack->desc.assets);
}

LtSceneStack *lt_scene_stack_create(LtStore *store, const LtSceneStackDesc *desc) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, desc, __func__, "descriptor") ||
        !lt_check_argument(store, desc->first_scene, __func__, "first scene")) {
        return NULL;
    }
    LtSceneStack *stack = lt_allocate(&lt_store_desc(store)->allocator, sizeof *stack);
    if (!stack) {
        lt_report_out_of_memory(store, __func__);
        return NULL;
    }
    *stack = (LtSceneStack){.store = store, .desc = *desc, .is_busy = true};
    if (desc->loading_delay_seconds == 0) stack->desc.loading_delay_seconds = DEFAULT_LOADING_DELAY_SECONDS;

    if (load_loading_scene(stack)) lt_change_request(stack, LT_CHANGE_SWITCH, desc->first_scene, desc->first_switch);
    stack->is_busy = false;
    if (stack->requested.scene) return stack;
    lt_scene_stack_destroy(stack);
    return NULL;
}

static bool check_stack(const LtSceneStack *stack, const char *function) {
    return lt_check_argument(NULL, stack, function, "stack") && lt_check_store(stack->store, function);
}

/* Marks the stack as busy, unless it is already. */
static bool mark_busy(LtSceneStack *stack, const char *function) {
    if (!check_stack(stack, function)) return false;
    if (stack->is_busy) {
        lt_report_misuse(stack->store, "%s: called from a callback; to end the game, call lt_scene_quit", function);
        return false;
    }
    stack->is_busy = true;
    return true;
}

void lt_scene_stack_destroy(LtSceneStack *stack) {
    if (!stack || !mark_busy(stack, __func__)) return;
    lt_change_clear_stack(stack);
    lt_free(&lt_store_desc(stack->store)->allocator, stack);
}

static LtInstance *shown_loading_scene(const LtSceneStack *stack) {
    return stack->loading_scene && stack->loading_scene->entered ? stack->loading_scene : NULL;
}

/* A parent that an overlay shares with a scene below is paused with that scene. */
static bool is_paused(const LtSceneStack *stack, const LtInstance *parent) {
    for (const LtLink *link = stack->scenes.first; link && link->next; link = link->next) {
        if (lt_instance_find_self_or_ancestor(lt_instance_at(link), parent->scene.def) == parent) return true;
    }
    return false;
}

static void update_scene(LtSceneStack *stack, LtInstance *instance, bool as_parent) {
    if (!instance || (as_parent && is_paused(stack, instance))) return;
    update_scene(stack, lt_instance_of(instance->scene.parent), true);
    const LtSceneDef *def = instance->scene.def;
    if (def->update && (!as_parent || def->runs_under_children)) def->update(&instance->scene);
}

static void run_frame(LtSceneStack *stack, float seconds) {
    stack->seconds_since_change += seconds;
    lt_change_advance(stack, seconds);
    if (!stack->scenes.first && !stack->incoming.scene && !stack->requested.scene) stack->has_ended = true;
    if (stack->has_ended) return;

    update_scene(stack, lt_instance_at(stack->scenes.last), false);
    update_scene(stack, shown_loading_scene(stack), false);
}

bool lt_scene_stack_update(LtSceneStack *stack, float seconds) {
    if (!mark_busy(stack, __func__)) return false;
    if (!stack->has_ended) run_frame(stack, seconds > 0 ? seconds : 0);
    stack->is_busy = false;
    return !stack->has_ended;
}

void lt_scene_stack_hold(LtSceneStack *stack, bool is_held) {
    stack->is_held = is_held;
}

bool lt_scene_stack_has_ended(const LtSceneStack *stack) {
    return stack->has_ended;
}

static void draw_scene(LtSceneStack *stack, LtInstance *instance, bool as_parent, LtAfterDraw *after) {
    if (!instance || instance->drawn_in_frame == stack->frame) return;
    draw_scene(stack, lt_instance_of(instance->scene.parent), true, after);
    const LtSceneDef *def = instance->scene.def;
    instance->drawn_in_frame = stack->frame;
    if (!def->draw || (as_parent && !def->runs_under_children)) return;
    def->draw(&instance->scene);
    if (after) after(stack->desc.game, lt_scene_def_name(def));
}

void lt_scene_stack_draw_checked(LtSceneStack *stack, LtAfterDraw *after) {
    if (!mark_busy(stack, "lt_scene_stack_draw")) return;
    stack->frame++;
    const LtLink *link = stack->scenes.last;
    while (link && link->previous && lt_instance_at(link)->draw_below) link = link->previous;
    for (; link; link = link->next) draw_scene(stack, lt_instance_at(link), false, after);
    draw_scene(stack, shown_loading_scene(stack), false, after);
    stack->is_busy = false;
}

void lt_scene_stack_draw(LtSceneStack *stack) {
    lt_scene_stack_draw_checked(stack, NULL);
}

float lt_scene_stack_fade(const LtSceneStack *stack) {
    return check_stack(stack, __func__) ? stack->darkness : 0;
}

LtScene *lt_scene_stack_at(const LtSceneStack *stack, size_t depth) {
    const LtLink *link = check_stack(stack, __func__) ? stack->scenes.last : NULL;
    for (; link && depth > 0; depth--) link = link->previous;
    return link ? &lt_instance_at(link)->scene : NULL;
}

static bool check_scene(const LtScene *scene, const char *function) {
    return lt_check_argument(NULL, scene, function, "scene") && check_stack(scene->stack, function);
}

void lt_scene_switch(LtScene *scene, const LtSceneDef *next, const LtSwitch *options) {
    if (check_scene(scene, __func__)) lt_change_request(scene->stack, LT_CHANGE_SWITCH, next, options);
}

void lt_scene_push(LtScene *scene, const LtSceneDef *overlay, const LtSwitch *options) {
    if (check_scene(scene, __func__)) lt_change_request(scene->stack, LT_CHANGE_PUSH, overlay, options);
}

void lt_scene_replace(LtScene *scene, const LtSceneDef *next, const LtSwitch *options) {
    if (check_scene(scene, __func__)) lt_change_request(scene->stack, LT_CHANGE_REPLACE, next, options);
}

void lt_scene_pop(LtScene *scene) {
    if (check_scene(scene, __func__)) lt_change_request(scene->stack, LT_CHANGE_POP, NULL, NULL);
}

void lt_scene_pop_to(LtScene *scene, const LtSceneDef *below, const LtSwitch *options) {
    if (check_scene(scene, __func__)) lt_change_request(scene->stack, LT_CHANGE_POP, below, options);
}

void lt_scene_quit(LtScene *scene) {
    if (check_scene(scene, __func__)) scene->stack->has_ended = true;
}

void lt_scene_prefetch(LtScene *scene, const LtSceneDef *later) {
    if (!check_scene(scene, __func__) || !lt_check_argument(scene->stack->store, later, __func__, "later scene"))
        return;
    lt_catalog_prefetch_scene(scene->stack->store, later->name);
}

bool lt_scene_is_changing(const LtScene *scene) {
    if (!check_scene(scene, __func__)) return false;
    const LtSceneStack *stack = scene->stack;
    return stack->requested.kind != LT_CHANGE_NONE || stack->incoming.kind != LT_CHANGE_NONE || stack->darkness > 0;
}

float lt_scene_seconds_since_change(const LtScene *scene) {
    return check_scene(scene, __func__) ? scene->stack->seconds_since_change : 0;
}

float lt_scene_progress(const LtScene *scene) {
    if (!check_scene(scene, __func__)) return 1;
    const LtSceneStack *stack = scene->stack;
    float progress = stack->requested.scene ? 0 : 1;
    if (stack->incoming.scene) lt_instance_is_ready(stack->incoming.scene, !stack->scenes.first, &progress);
    return progress;
}
