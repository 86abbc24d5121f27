#include "scene/instance.h"

#include "base/assert.h"
#include "base/memory.h"
#include "base/parts.h"
#include "scene/catalog.h"
#include "scene/model.h"
#include "store/client.h"

#include <string.h>

LtInstance *lt_instance_create(LtSceneStack *stack, const LtSceneDef *def, const LtSwitch *options) {
    LtStore *store = stack->store;
    const size_t args_size = options && options->args ? options->args_size : 0;
    const size_t state_offset = LT_ALIGN(sizeof(LtInstance));
    const size_t args_offset = state_offset + LT_ALIGN(def->state_size);
    const bool fits = def->state_size < SIZE_MAX / 4 && args_size < SIZE_MAX / 4;
    LtInstance *instance = fits ? lt_store_pool_take(store, args_offset + args_size) : NULL;
    if (!instance) {
        lt_report_out_of_memory(store, "a new scene");
        return NULL;
    }

    char *block = (char *)instance;
    *instance = (LtInstance){.size = args_offset + args_size, .users = 1};
    instance->scene = (LtScene){.game = stack->desc.game, .args_size = args_size, .def = def, .stack = stack};
    if (def->state_size > 0) instance->scene.state = block + state_offset;
    if (args_size > 0) instance->scene.args = memcpy(block + args_offset, options->args, args_size);
    return instance;
}

static void call(LtInstance *instance, void (*callback)(LtScene *)) {
    if (callback) callback(&instance->scene);
}

static void call_to_set_up(LtInstance *instance, void (*callback)(LtScene *)) {
    LtStore *store = instance->scene.stack->store;
    const LtPhase before = lt_store_set_phase(store, LT_PHASE_SET_UP);
    call(instance, callback);
    lt_store_set_phase(store, before);
}

bool lt_instance_load(LtInstance *instance, LtInstance *parent, LtScope *root) {
    LtScene *scene = &instance->scene;
    LT_ASSERT(!scene->assets && !instance->entered);
    scene->parent = parent ? &parent->scene : NULL;
    scene->assets = lt_scope_create(scene->stack->store, parent ? parent->scene.assets : root, scene->def->name);
    if (!scene->assets) return false;
    lt_scope_mark_as_scene(scene->assets);

    lt_parts_reset_progress();
    lt_catalog_acquire_scene(scene->assets, scene->def->name);
    call_to_set_up(instance, scene->def->load);
    return true;
}

/* Where there is a download, that takes most of the time. */
static float with_downloads(float loaded) {
    float arrived = 0;
    return lt_parts_progress(&arrived) ? 0.9F * arrived + 0.1F * loaded : loaded;
}

bool lt_instance_is_ready(const LtInstance *instance, bool is_first, float *progress) {
    bool ready = lt_parts_have_scene(instance->scene.def->name);
    double settled = 0;
    double all = 0;
    for (const LtScope *scope = instance->scene.assets; scope; scope = lt_scope_parent(scope)) {
        float part = 0;
        const double weight = (double)lt_scope_asset_count(scope, NULL);
        ready = lt_scope_status(scope, &part) != LT_PENDING && ready;
        /* Assets that the game already has would start the bar half full, so only new scopes count. The game's own
         * scope is new only for its first scene. */
        const LtScene *owner = &instance->scene;
        while (owner && owner->assets != scope) owner = owner->parent;
        if (owner ? lt_instance_of(owner)->entered : !is_first) continue;
        settled += weight * part;
        all += weight;
    }
    if (progress) *progress = ready ? 1 : LT_MIN(with_downloads(all > 0 ? (float)(settled / all) : 0), 0.999F);
    return ready;
}

LtInstance *lt_instance_find_self_or_ancestor(LtInstance *from, const LtSceneDef *def) {
    while (from && from->scene.def != def) from = lt_instance_of(from->scene.parent);
    return from;
}

void lt_instance_enter(LtInstance *instance) {
    if (!instance || instance->entered) return;
    LT_ASSERT(instance->scene.assets && instance->users > 0);
    lt_instance_enter(lt_instance_of(instance->scene.parent));
    instance->entered = true;
    call_to_set_up(instance, instance->scene.def->enter);
}

void lt_instance_resume(LtInstance *instance) {
    LT_ASSERT(instance->entered);
    call_to_set_up(instance, instance->scene.def->resume);
}

void lt_instance_leave(LtInstance *instance) {
    if (!instance->entered) return;
    instance->entered = false;
    call(instance, instance->scene.def->leave);
}

void lt_instance_release(LtInstance *instance) {
    LT_ASSERT(!instance || instance->users > 0);
    while (instance && --instance->users == 0) {
        LtInstance *parent = lt_instance_of(instance->scene.parent);
        lt_instance_leave(instance);
        if (instance->scene.assets) call(instance, instance->scene.def->unload);
        lt_scope_destroy(instance->scene.assets);
        lt_store_pool_give_back(instance->scene.stack->store, instance, instance->size);
        instance = parent;
    }
}
