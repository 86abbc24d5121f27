#include "scene/change.h"

#include "base/assert.h"
#include "base/memory.h"
#include "scene/catalog.h"
#include "scene/request.h"
#include "store/client.h"

/* The topmost living instance of `def`; with `only_parents`, one that has a child there. */
static LtInstance *find_living(const LtSceneStack *stack, const LtSceneDef *def, bool only_parents) {
    LtInstance *found = NULL;
    for (const LtLink *link = stack->scenes.last; link && !found; link = link->previous) {
        LtInstance *on_stack = lt_instance_at(link);
        found =
            lt_instance_find_self_or_ancestor(only_parents ? lt_instance_of(on_stack->scene.parent) : on_stack, def);
    }
    return found;
}

/* Loads a new instance under its parent: a living one, one that an superseded scene has loaded, or else a new one. */
static bool load_with_parents(LtSceneStack *stack, LtInstance *instance, const LtInstance *superseded) {
    const LtSceneDef *def = instance->scene.def->parent;
    if (!def) return lt_instance_load(instance, NULL, stack->desc.assets);

    LtInstance *parent = find_living(stack, def, false);
    if (!parent && superseded)
        parent = lt_instance_find_self_or_ancestor(lt_instance_of(superseded->scene.parent), def);
    if (parent) {
        parent->users++;
    } else {
        parent = lt_instance_create(stack, def, NULL);
        if (!parent || !load_with_parents(stack, parent, superseded)) {
            lt_instance_release(parent);
            return false;
        }
    }
    return lt_instance_load(instance, parent, stack->desc.assets);
}

static void begin(LtSceneStack *stack) {
    LT_ASSERT(stack->requested.kind != LT_CHANGE_NONE);
    LtChange superseded = stack->incoming;
    LtChange *incoming = &stack->incoming;
    *incoming = stack->requested;
    stack->requested = (LtChange){0};
    /* A later switch is a change of mind, and no mistake. */
    if (incoming->kind != LT_CHANGE_SWITCH) lt_change_warn_of_loss(stack, &superseded, incoming);

    LtInstance *living = NULL;
    if (incoming->kind == LT_CHANGE_SWITCH) {
        lt_prefetch_clear(stack->store);
        living = find_living(stack, incoming->scene->scene.def, true);
    }
    if (living) {
        living->users++;
        lt_instance_release(incoming->scene);
        incoming->scene = living;
    } else if (incoming->scene && !load_with_parents(stack, incoming->scene, superseded.scene)) {
        lt_change_drop(incoming);
        *incoming = superseded;
        return;
    }
    /* Only now, so that what the superseded scene shares with the new one goes on loading. */
    lt_change_drop(&superseded);
}

static void pop(LtSceneStack *stack) {
    LtInstance *top = lt_instance_at(stack->scenes.last);
    if (!top) return;
    LT_ASSERT(top->entered);
    lt_list_remove(&stack->scenes, &top->link);
    /* An overlay that is also a parent may outlive the scene below it. */
    if (top->users > 1) lt_scope_set_lender(top->scene.assets, NULL);
    lt_instance_release(top);
}

/* A scene that was asked for may have left the stack since, if a `leave` asked for it. */
static void pop_to(LtSceneStack *stack, const LtSceneDef *def) {
    const LtInstance *target = lt_change_find_covered(stack, def);
    while (target && stack->scenes.last != &target->link) pop(stack);
}

static void remove_old_scenes(LtSceneStack *stack, const LtChange *change) {
    if (change->kind == LT_CHANGE_SWITCH) {
        while (stack->scenes.last) pop(stack);
    } else if (change->kind == LT_CHANGE_POP && change->def) {
        pop_to(stack, change->def);
    } else if (change->kind != LT_CHANGE_PUSH) {
        pop(stack);
    }
}

static void prefetch_next(const LtSceneStack *stack) {
    const LtInstance *top = lt_instance_at(stack->scenes.last);
    for (const LtSceneDef *def = top ? top->scene.def : NULL; def; def = def->parent) {
        lt_catalog_prefetch_next(stack->store, def->name);
    }
}

static void commit(LtSceneStack *stack) {
    const LtChange change = stack->incoming;
    LT_ASSERT(change.kind != LT_CHANGE_NONE && (change.kind == LT_CHANGE_POP) == !change.scene);
    stack->incoming = (LtChange){0};
    stack->waited_seconds = stack->seconds_since_change = 0;
    lt_store_log_event(stack->store, "scene", lt_change_describe(stack, &change).text);
    if (stack->loading_scene) lt_instance_leave(stack->loading_scene);

    remove_old_scenes(stack, &change);
    if (change.scene) {
        const LtInstance *below = lt_instance_at(stack->scenes.last);
        if (below) lt_scope_set_lender(change.scene->scene.assets, below->scene.assets);
        change.scene->draw_below = change.draw_below;
        lt_list_append(&stack->scenes, &change.scene->link);
    }
    LtInstance *top = lt_instance_at(stack->scenes.last);
    if (top && top->entered) {
        lt_instance_resume(top);
    } else {
        lt_instance_enter(top);
    }
    if (!stack->desc.no_prefetch) prefetch_next(stack);
}

static void wait_for_assets(LtSceneStack *stack, float seconds) {
    stack->waited_seconds += seconds;
    LtInstance *loading = stack->loading_scene;
    if (loading && stack->waited_seconds > stack->desc.loading_delay_seconds &&
        lt_scope_status(loading->scene.assets, NULL) != LT_PENDING) {
        lt_instance_enter(loading);
    }
}

/* Each half of a fade takes half of its time. */
static void fade(LtSceneStack *stack, float seconds, float fade_seconds) {
    const float darkness = stack->darkness + (fade_seconds > 0 ? 2 * seconds / fade_seconds : 0);
    stack->darkness = LT_MAX(0, LT_MIN(darkness, 1));
}

void lt_change_advance(LtSceneStack *stack, float seconds) {
    LT_ASSERT(stack->is_busy && !stack->has_ended);
    if (stack->requested.kind != LT_CHANGE_NONE) begin(stack);

    const LtChange *incoming = &stack->incoming;
    /* A `load` that has asked for another scene has superseded its own. */
    const bool due = incoming->kind != LT_CHANGE_NONE && stack->requested.kind == LT_CHANGE_NONE;
    const bool ready = due && !stack->is_held &&
                       (!incoming->scene || lt_instance_is_ready(incoming->scene, !stack->scenes.first, NULL));
    if (due && !ready) wait_for_assets(stack, seconds);

    if (ready && incoming->fade_seconds > 0) {
        stack->fade_in_seconds = incoming->fade_seconds;
        /* The first scene has nothing to fade out from. */
        fade(stack, stack->scenes.first ? seconds : incoming->fade_seconds, incoming->fade_seconds);
    } else {
        fade(stack, -seconds, stack->fade_in_seconds);
    }
    if (ready && (incoming->fade_seconds == 0 || stack->darkness == 1)) commit(stack);
}

void lt_change_clear_stack(LtSceneStack *stack) {
    LT_ASSERT(stack->is_busy);
    lt_change_drop(&stack->incoming);
    while (stack->scenes.last) pop(stack);
    lt_instance_release(stack->loading_scene);
    lt_change_drop(&stack->requested);
}
