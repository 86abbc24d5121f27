#include "scene/request.h"

#include "store/client.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_PARENT = 64 };

void lt_change_drop(LtChange *change) {
    LtInstance *scene = change->scene;
    *change = (LtChange){0};
    lt_instance_release(scene);
}

const LtInstance *lt_change_find_covered(const LtSceneStack *stack, const LtSceneDef *def) {
    const LtLink *link = stack->scenes.last ? stack->scenes.last->previous : NULL;
    while (link && lt_instance_at(link)->scene.def != def) link = link->previous;
    return lt_instance_at(link);
}

static const LtSceneDef *top_def(const LtSceneStack *stack) {
    return stack->scenes.last ? lt_instance_at(stack->scenes.last)->scene.def : NULL;
}

LtChangeText lt_change_describe(const LtSceneStack *stack, const LtChange *change) {
    static const char *const verbs[] = {[LT_CHANGE_SWITCH] = "switch to",
                                        [LT_CHANGE_PUSH] = "push",
                                        [LT_CHANGE_REPLACE] = "replace with",
                                        [LT_CHANGE_POP] = "pop to"};
    LtChangeText words;
    snprintf(words.text, sizeof words.text, "%s '%s'", change->def ? verbs[change->kind] : "pop",
             lt_scene_def_name(change->def ? change->def : top_def(stack)));
    return words;
}

static const char *advice_on_loss(const LtChange *lost, const LtChange *winner) {
    if (lost->kind == LT_CHANGE_POP && !lost->def) {
        if (winner->kind == LT_CHANGE_POP) return "to remove several scenes, call lt_scene_pop_to";
        if (winner->kind == LT_CHANGE_PUSH) return "to exchange the top scene, call lt_scene_replace";
    }
    return "ask only while lt_scene_is_changing is false";
}

void lt_change_warn_of_loss(const LtSceneStack *stack, const LtChange *lost, const LtChange *winner) {
    /* A switch removes all that a pop would have. */
    if (lost->kind == LT_CHANGE_NONE || (lost->kind == LT_CHANGE_POP && winner->kind == LT_CHANGE_SWITCH)) return;
    lt_report_warning_once(
        stack->store, "the change \"%s\" is lost, because \"%s\" was asked for before it had happened; %s",
        lt_change_describe(stack, lost).text, lt_change_describe(stack, winner).text, advice_on_loss(lost, winner));
}

static bool check_new_scene(const LtSceneStack *stack, const LtSceneDef *def, const LtSwitch *options) {
    if (!lt_check_argument(stack->store, def, "a scene change", "scene")) return false;
    if (options && options->args && options->args_size == 0) {
        lt_report_misuse(stack->store, "the change to '%s' has .args but no .args_size", lt_scene_def_name(def));
        return false;
    }
    size_t depth = 0;
    for (const LtSceneDef *above = def; above && depth <= DEEPEST_PARENT; above = above->parent) depth++;
    if (depth <= DEEPEST_PARENT) return true;
    lt_report_misuse(stack->store, "the parents of the scene '%s' go round in a loop", lt_scene_def_name(def));
    return false;
}

/* Also false, but no misuse, if that scene is on top already. */
static bool check_pop(const LtSceneStack *stack, const LtSceneDef *def, const LtSwitch *options) {
    if (options && options->args) {
        lt_report_misuse(stack->store, "lt_scene_pop_to: a scene that resumes keeps its own .args; leave a result in "
                                       "state that both scenes can reach");
        return false;
    }
    if (!def || lt_change_find_covered(stack, def)) return true;
    if (def != top_def(stack)) {
        lt_report_misuse(stack->store, "lt_scene_pop_to: the scene '%s' is not on the stack; call lt_scene_switch",
                         lt_scene_def_name(def));
    }
    return false;
}

static bool is_same(const LtChange *change, LtChangeKind kind, const LtSceneDef *def, const LtSwitch *options) {
    if (change->kind != kind || change->def != def) return false;
    if (!change->scene) return true;
    const LtScene *scene = &change->scene->scene;
    const size_t args_size = options && options->args ? options->args_size : 0;
    return scene->args_size == args_size && (args_size == 0 || memcmp(scene->args, options->args, args_size) == 0);
}

void lt_change_request(LtSceneStack *stack, LtChangeKind kind, const LtSceneDef *def, const LtSwitch *options) {
    if (kind == LT_CHANGE_POP ? !check_pop(stack, def, options) : !check_new_scene(stack, def, options)) return;
    /* The old scene is still updated while the new one comes, and may well ask for it again in every frame. */
    const bool is_incoming = is_same(&stack->incoming, kind, def, options);
    LtChange change = {.kind = kind, .def = def, .fade_seconds = options && options->fade > 0 ? options->fade : 0};
    if (kind != LT_CHANGE_POP && !is_incoming) {
        change.scene = lt_instance_create(stack, def, options);
        if (!change.scene) return;
        change.draw_below = kind != LT_CHANGE_SWITCH && options && options->draw_below;
    }
    /* Asking twice for one scene loses nothing, but two plain pops were meant to remove two. */
    if (!def || !is_same(&stack->requested, kind, def, options))
        lt_change_warn_of_loss(stack, &stack->requested, &change);
    lt_change_drop(&stack->requested);
    if (!is_incoming) stack->requested = change;
}
