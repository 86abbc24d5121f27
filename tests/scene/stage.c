#include "scene/stage.h"

LtStore *store;
LtSceneStack *stack;

static char calls[4096];

/* The state counts up through the callbacks, so that one out of order is caught. */
enum { NEW, LOADED, ENTERED };

static void write_down(LtScene *scene, const char *callback, int expected, int next) {
    int *phase = scene->state;
    assert_int_equal(*phase, expected);
    *phase = next;
    size_t used = strlen(calls);
    snprintf(calls + used, sizeof calls - used, "%s%s.%s", used ? " " : "", scene->def->name, callback);
}

void on_load(LtScene *scene) {
    write_down(scene, "load", NEW, LOADED);
    if (scene->args) lt_acquire(scene->assets, node_id(store, scene->args));
}

void on_enter(LtScene *scene) {
    write_down(scene, "enter", LOADED, ENTERED);
    assert_int_not_equal(lt_scope_status(scene->assets, NULL), LT_PENDING);
    if (scene->parent) assert_int_equal(*(int *)scene->parent->state, ENTERED);
}

void on_update(LtScene *scene) {
    write_down(scene, "update", ENTERED, ENTERED);
}

void on_draw(LtScene *scene) {
    write_down(scene, "draw", ENTERED, ENTERED);
}

void on_resume(LtScene *scene) {
    write_down(scene, "resume", ENTERED, ENTERED);
    assert_ptr_equal(scene, top());
}

void on_leave(LtScene *scene) {
    write_down(scene, "leave", ENTERED, LOADED);
}

void on_unload(LtScene *scene) {
    write_down(scene, "unload", LOADED, -1);
}

const char *take_calls(void) {
    const char *taken = format("%s", calls);
    calls[0] = '\0';
    return taken;
}

const char *frame(void) {
    lt_store_update(store);
    if (lt_scene_stack_update(stack, 0.125F)) lt_scene_stack_draw(stack);
    return take_calls();
}

LtScene *top(void) {
    LtScene *scene = lt_scene_stack_at(stack, 0);
    require(scene);
    return scene;
}

void close_stage(void) {
    lt_scene_stack_destroy(stack);
    close_node_store(store);
    take_calls();
    assert_int_equal(reports.of_kind[LT_REPORT_LEAK], 0);
}
