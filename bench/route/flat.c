#include "flat.h"

#include "assets.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void __real_lt_scene_switch(LtScene *scene, const LtSceneDef *next, const LtSwitch *options);
void __real_lt_scene_push(LtScene *scene, const LtSceneDef *overlay, const LtSwitch *options);
void __real_lt_scene_pop(LtScene *scene);
bool __real_lt_scene_is_changing(const LtScene *scene);
float __real_lt_scene_seconds_since_change(const LtScene *scene);
void __wrap_lt_scene_switch(LtScene *scene, const LtSceneDef *next, const LtSwitch *options);
void __wrap_lt_scene_push(LtScene *scene, const LtSceneDef *overlay, const LtSwitch *options);
void __wrap_lt_scene_pop(LtScene *scene);
bool __wrap_lt_scene_is_changing(const LtScene *scene);
float __wrap_lt_scene_seconds_since_change(const LtScene *scene);
/* NOLINTEND(bugprone-reserved-identifier) */

/* One of Wick's scenes. The game's stack sees only a stand-in with the same name, which passes each call on. */
typedef struct Flat {
    LtScene scene, parent; /* as Wick's code sees them; they share a scope */
    LtSceneDef stand_in;
    LtStore *own_store; /* or NULL */
    LtSwitch options;
    int level; /* the only argument that Wick passes */
    bool is_pushed;
} Flat;

static bool is_active, has_store_per_scene;
static LtStoreDesc store_desc;
static LtGame *the_game;
static Flat flats[64];
static int flat_count;
static Flat *loading;
static World world; /* with no parent to keep it, it is a global */
static LtStats of_destroyed_stores;

static void add_stats(LtStats *total, const LtStore *store) {
    const LtStats stats = lt_store_stats(store);
    total->loads += stats.loads;
    total->loaded_bytes += stats.loaded_bytes;
    total->main_thread_ms += stats.main_thread_ms;
}

/* ---- The stand-in ------------------------------------------------------------------------------------------------ */

static Flat *flat_of(const LtScene *stand_in) {
    return &flats[*(const int *)stand_in->args];
}

#define PASS_ON(flat, callback)                                                                                \
    do {                                                                                                       \
        if ((flat)->parent.def && (flat)->parent.def->callback) (flat)->parent.def->callback(&(flat)->parent); \
        if ((flat)->scene.def->callback) (flat)->scene.def->callback(&(flat)->scene);                          \
    } while (0)

static void enter(LtScene *stand_in) {
    Flat *flat = flat_of(stand_in);
    /* Another store's copy of the level is no edit to it. */
    if (flat->parent.def) world.revision = lt_asset_revision(flat->scene.assets, level_files[world.level]);
    PASS_ON(flat, enter);
}

static void update(LtScene *stand_in) {
    PASS_ON(flat_of(stand_in), update);
}

static void draw(LtScene *stand_in) {
    PASS_ON(flat_of(stand_in), draw);
}

static void unload(LtScene *stand_in) {
    Flat *flat = flat_of(stand_in);
    free(flat->scene.state);
    lt_scope_destroy(flat->scene.assets);
    if (flat->own_store) add_stats(&of_destroyed_stores, flat->own_store);
    lt_store_destroy(flat->own_store);
    flat->own_store = NULL;
}

/* ---- Changing scenes --------------------------------------------------------------------------------------------- */

static void acquire_what_the_build_found(LtScope *scope, const LtSceneDef *def) {
    for (size_t i = 0; def && i < assets_catalog.scene_count; i++) {
        const LtCatalogScene *found = &assets_catalog.scenes[i];
        if (strcmp(found->name, def->name) != 0) continue;
        for (size_t j = 0; j < found->asset_count; j++) lt_acquire(scope, found->assets[j]);
    }
}

static void start_loading(const LtSceneDef *def, const LtSwitch *options, bool is_pushed) {
    if (loading || flat_count == COUNT(flats)) abort();
    Flat *flat = loading = &flats[flat_count++];
    *flat = (Flat){
        .stand_in = {.name = def->name, .enter = enter, .update = update, .draw = draw, .unload = unload},
        .options = options ? *options : (LtSwitch){0},
        .level = options && options->args ? *(const int *)options->args : 0,
        .is_pushed = is_pushed,
    };
    if (has_store_per_scene) {
        flat->own_store = lt_store_open(ASSETS, &store_desc);
        lt_texture_set_filtering(flat->own_store, LT_FILTER_BILINEAR, 0);
    }
    LtScope *scope = lt_scope_create(flat->own_store ? flat->own_store : lt_game_store(the_game), NULL, def->name);
    flat->parent = (LtScene){.game = the_game, .assets = scope, .state = &world, .def = def->parent};
    flat->scene =
        (LtScene){the_game, scope, calloc(1, def->state_size), &flat->level, .parent = &flat->parent, .def = def};
    acquire_what_the_build_found(scope, def->parent);
    acquire_what_the_build_found(scope, def);
    PASS_ON(flat, load);
}

void __wrap_lt_scene_switch(LtScene *scene, const LtSceneDef *next, const LtSwitch *options) {
    is_active ? start_loading(next, options, false) : __real_lt_scene_switch(scene, next, options);
}

void __wrap_lt_scene_push(LtScene *scene, const LtSceneDef *overlay, const LtSwitch *options) {
    is_active ? start_loading(overlay, options, true) : __real_lt_scene_push(scene, overlay, options);
}

void __wrap_lt_scene_pop(LtScene *scene) {
    __real_lt_scene_pop(is_active ? lt_game_scene(the_game) : scene);
}

bool __wrap_lt_scene_is_changing(const LtScene *scene) {
    return loading || __real_lt_scene_is_changing(is_active ? lt_game_scene(the_game) : scene);
}

float __wrap_lt_scene_seconds_since_change(const LtScene *scene) {
    return __real_lt_scene_seconds_since_change(is_active ? lt_game_scene(the_game) : scene);
}

void flat_update(void) {
    for (int i = 0; i < flat_count; i++) {
        if (flats[i].own_store) lt_store_update(flats[i].own_store);
    }
    if (!loading || lt_scope_status(loading->scene.assets, NULL) == LT_PENDING) return;

    const int number = (int)(loading - flats);
    const LtSwitch options = {loading->options.fade, &number, sizeof number, loading->options.draw_below};
    (loading->is_pushed ? __real_lt_scene_push : __real_lt_scene_switch)(lt_game_scene(the_game), &loading->stand_in,
                                                                         &options);
    loading = NULL;
}

static void boot(LtScene *scene) {
    the_game = scene->game;
    start_loading(&title_scene, NULL, false);
}

void flat_take_over(LtGameDesc *desc, bool store_per_scene) {
    static const LtSceneDef boot_scene = {.name = "boot", .enter = boot};
    is_active = true;
    has_store_per_scene = store_per_scene;
    desc->first_scene = &boot_scene;
    desc->no_prefetch = true;
    desc->store.warm_bytes = LT_NO_WARM_CACHE;
    store_desc = desc->store;
    store_desc.catalog = desc->catalog;
    if (store_per_scene) desc->catalog = NULL;
}

void flat_add_stats(LtStats *total) {
    total->loads += of_destroyed_stores.loads;
    total->loaded_bytes += of_destroyed_stores.loaded_bytes;
    total->main_thread_ms += of_destroyed_stores.main_thread_ms;
    for (int i = 0; i < flat_count; i++) {
        if (flats[i].own_store) add_stats(total, flats[i].own_store);
    }
}
