#include "scene/stage.h"

#include "base/hash.h"

static const LtSceneDef a = {.name = "a", RECORDED};
static const LtSceneDef b = {.name = "b", RECORDED};
static const LtSceneDef c = {.name = "c", RECORDED};
static const LtSceneDef world = {.name = "world", RECORDED};
static const LtSceneDef level = {.name = "level", .parent = &world, RECORDED};
static const LtSceneDef shop = {.name = "shop", .parent = &world, RECORDED};

#define NEEDING(name) (&(LtSwitch){.args = (name), .args_size = sizeof(name)})

static const char *run_until_top_is(const LtSceneDef *def) {
    const char *calls = "";
    for (int i = 0; !lt_scene_stack_at(stack, 0) || top()->def != def; i++) {
        assert_true(i < 20000);
        calls = frame();
        pause_ms(1);
    }
    return calls;
}

static void open_stage(const LtStoreDesc *store_desc, LtSceneStackDesc desc) {
    store = node_store(store_desc);
    const char *const names[] = {"shared", "own_a", "own_b", "own_world"};
    for (size_t i = 0; i < LT_COUNT(names); i++) node(store, names[i], "bytes 10");
    node(store, "slow", "gate");
    stack = lt_scene_stack_create(store, &desc);
    run_until_top_is(desc.first_scene);
}

static void start_at(const LtSceneDef *first) {
    open_stage(NULL, (LtSceneStackDesc){.first_scene = first});
}

static LtAsset shared = {.type = "node", .name = "shared", .symbol = "SHARED"};
static LtAsset own_a = {.index = 1, .type = "node", .name = "own_a", .symbol = "OWN_A"};
static LtAsset own_b = {.index = 2, .type = "node", .name = "own_b", .symbol = "OWN_B"};
static LtAsset own_world = {.index = 3, .type = "node", .name = "own_world", .symbol = "OWN_WORLD"};

static const LtCatalog *catalog(void) {
    static LtAsset *const all[] = {&shared, &own_a, &own_b, &own_world};
    static const LtAsset *const of_a[] = {&shared, &own_a};
    static const LtAsset *const of_b[] = {&shared, &own_b};
    static const LtAsset *const of_world[] = {&own_world};
    static const char *const after_a[] = {"b"};
    static const LtCatalogScene scenes[] = {{"a", NULL, of_a, 2, after_a, 1},
                                            {"b", NULL, of_b, 2},
                                            {"world", NULL, of_world, 1},
                                            {"level", "world", of_b, 2}};
    static const LtCatalog found = {(const LtAsset *const *)all, 4, scenes, 4};
    for (size_t i = 0; i < LT_COUNT(all); i++) all[i]->hash = lt_hash_asset("node", all[i]->name);
    return &found;
}

TEST(switch_takes_effect_between_frames_with_callbacks_in_order) {
    start_at(&a);
    lt_scene_switch(top(), &b, NULL);
    assert_string_equal(take_calls(), "");
    assert_string_equal(frame(), "b.load a.leave a.unload b.enter b.update b.draw");
    lt_scene_stack_destroy(stack);
    assert_string_equal(take_calls(), "b.leave b.unload");
    close_node_store(store);
}

TEST(old_scene_goes_on_while_the_new_one_loads) {
    start_at(&a);
    lt_scene_switch(top(), &b, NEEDING("slow"));
    assert_string_equal(frame(), "b.load a.update a.draw");
    assert_string_equal(frame(), "a.update a.draw");
    assert_true(lt_scene_is_changing(top()) && lt_scene_progress(top()) < 1);
    open_gate();
    run_until_top_is(&b);
    assert_false(lt_scene_is_changing(top()));
    close_stage();
}

TEST(shared_asset_survives_scene_switch) {
    open_stage(&(LtStoreDesc){.catalog = catalog(), .warm_bytes = LT_NO_WARM_CACHE},
               (LtSceneStackDesc){.first_scene = &a});
    const Node *before = get_node(top()->assets, &shared);
    lt_scene_switch(top(), &b, NULL);
    run_until_top_is(&b);
    frame();
    assert_ptr_equal(get_node(top()->assets, &shared), before);
    assert_int_equal(lt_store_stats(store).loads, 3);
    assert_int_equal(lt_store_stats(store).unloads, 1);
    assert_int_equal(reports.count, 0);
    close_stage();
}

TEST(fade_goes_out_over_the_old_scene_and_in_over_the_new) {
    const float expected[] = {0.25F, 0.5F, 0.75F, 1, 0.75F, 0.5F, 0.25F, 0};
    start_at(&a);
    for (int i = 0; i < 8; i++) {
        /* As a scene does that asks in each update for as long as its level is won. */
        if (top()->def == &a) lt_scene_switch(top(), &b, &(LtSwitch){.fade = 1});
        assert_int_equal(strstr(frame(), "b.load") != NULL, i == 0);
        assert_true(lt_scene_stack_fade(stack) == expected[i]);
        assert_ptr_equal(top()->def, i < 3 ? &a : &b);
    }
    close_stage();
}

TEST(last_request_wins_and_the_superseded_scene_unloads_without_entering) {
    start_at(&a);
    lt_scene_switch(top(), &c, NULL);
    lt_scene_switch(top(), &b, NEEDING("slow"));
    assert_string_equal(frame(), "b.load a.update a.draw");
    lt_scene_switch(top(), &c, NULL);
    assert_string_equal(frame(), "c.load b.unload a.leave a.unload c.enter c.update c.draw");
    settle(store);
    assert_int_equal(lt_store_stats(store).cancellations, 1);
    close_stage();
}

TEST(arguments_are_copied_at_the_switch) {
    start_at(&a);
    char name[] = "own_b";
    lt_scene_switch(top(), &b, NEEDING(name));
    name[0] = 'X';
    run_until_top_is(&b);
    assert_string_equal(top()->args, "own_b");
    lt_scene_switch(top(), &a, &(LtSwitch){.args = name});
    assert_contains(reports.last, "has .args but no .args_size");
    close_stage();
}

TEST(parent_outlives_moves_among_its_children) {
    start_at(&a);
    lt_scene_switch(top(), &level, NULL);
    assert_string_equal(frame(),
                        "world.load level.load a.leave a.unload world.enter level.enter level.update level.draw");
    LtScene *parent = top()->parent;
    lt_scene_switch(top(), &level, NULL);
    assert_string_equal(frame(), "level.load level.leave level.unload level.enter level.update level.draw");
    lt_scene_switch(top(), &shop, NULL);
    frame();
    assert_ptr_equal(top()->parent, parent);
    assert_ptr_equal(lt_scope_parent(top()->assets), parent->assets);
    lt_scene_switch(top(), &world, NULL);
    assert_string_equal(frame(), "shop.leave shop.unload world.resume world.update world.draw");
    lt_scene_switch(top(), &shop, NULL);
    assert_string_equal(frame(), "shop.load shop.enter shop.update shop.draw");
    lt_scene_switch(top(), &a, NULL);
    assert_string_equal(frame(), "a.load shop.leave shop.unload world.leave world.unload a.enter a.update a.draw");
    close_stage();
}

TEST(overlay_pauses_the_scene_below_and_may_show_it) {
    start_at(&a);
    lt_scene_push(top(), &b, &(LtSwitch){.draw_below = true});
    assert_string_equal(frame(), "b.load b.enter b.update a.draw b.draw");
    lt_scene_push(top(), &c, NULL);
    assert_string_equal(frame(), "c.load c.enter c.update c.draw");
    lt_scene_pop(top());
    assert_string_equal(frame(), "c.leave c.unload b.resume b.update a.draw b.draw");
    lt_scene_switch(top(), &c, NULL);
    assert_string_equal(frame(), "c.load b.leave b.unload a.leave a.unload c.enter c.update c.draw");
    lt_scene_pop(top());
    assert_false(lt_scene_stack_update(stack, 0));
    close_stage();
}

TEST(parent_can_run_under_its_children_and_pauses_with_them) {
    static const LtSceneDef hud = {.name = "hud", .runs_under_children = true, RECORDED};
    static const LtSceneDef play = {.name = "play", .parent = &hud, RECORDED};
    static const LtSceneDef menu = {.name = "menu", .parent = &hud, RECORDED};
    start_at(&play);
    assert_string_equal(frame(), "hud.update play.update hud.draw play.draw");
    lt_scene_push(top(), &menu, &(LtSwitch){.draw_below = true});
    assert_string_equal(frame(), "menu.load menu.enter menu.update hud.draw play.draw menu.draw");
    close_stage();
}

TEST(loading_scene_is_shown_only_when_a_load_outlasts_the_delay) {
    open_stage(NULL, (LtSceneStackDesc){.first_scene = &a, .loading_scene = &c, .loading_delay_seconds = 0.3F});
    lt_scene_switch(top(), &b, NEEDING("slow"));
    assert_lacks(frame(), "c.");
    assert_lacks(frame(), "c.");
    assert_string_equal(frame(), "c.enter a.update c.update a.draw c.draw");
    open_gate();
    assert_string_equal(run_until_top_is(&b), "c.leave a.leave a.unload b.enter b.update b.draw");
    lt_scene_switch(top(), &a, &(LtSwitch){.fade = 2});
    for (int i = 0; i < 20; i++) assert_lacks(frame(), "c.");
    close_stage();
}

TEST(switch_to_a_scene_that_the_code_can_reach_happens_on_the_next_frame) {
    for (int no_prefetch = 0; no_prefetch <= 1; no_prefetch++) {
        open_stage(&(LtStoreDesc){.catalog = catalog()},
                   (LtSceneStackDesc){.first_scene = &a, .no_prefetch = no_prefetch});
        settle(store);
        lt_scene_switch(top(), &b, NULL);
        frame();
        assert_ptr_equal(top()->def, no_prefetch ? &a : &b);
        close_stage();
    }
}

TEST(prefetching_a_scene_takes_in_its_parents) {
    open_stage(&(LtStoreDesc){.catalog = catalog()}, (LtSceneStackDesc){.first_scene = &c});
    lt_scene_prefetch(top(), &level);
    settle(store);
    assert_int_equal(lt_store_stats(store).warm_assets, 3);
    lt_scene_switch(top(), &level, NULL);
    assert_contains(frame(), "level.enter");
    close_stage();
}

TEST(miss_in_a_scene_reports_the_line_to_add) {
    open_stage(&(LtStoreDesc){.catalog = catalog()}, (LtSceneStackDesc){.first_scene = &a});
    get_node(top()->assets, &own_world);
    assert_string_equal(reports.last,
                        "lantern: node 'own_world' (scope 'a'): missed: it was used without being acquired; "
                        "add this to the scene's load: lt_acquire(scene->assets, OWN_WORLD);");
    close_stage();
}

TEST(scene_that_is_its_own_parent_is_refused) {
    static const LtSceneDef ouroboros = {.name = "ouroboros", .parent = &ouroboros};
    start_at(&a);
    lt_scene_switch(top(), &ouroboros, NULL);
    assert_contains(reports.last, "go round in a loop");
    lt_scene_switch(top(), NULL, NULL);
    assert_contains(reports.last, "the scene is NULL");
    assert_string_equal(frame(), "a.update a.draw");
    close_stage();
}

TEST(switch_that_loads_nothing_allocates_nothing) {
    Heap heap = {0};
    open_stage(&(LtStoreDesc){.catalog = catalog(), .capacity = 16, .allocator = heap_allocator(&heap)},
               (LtSceneStackDesc){.first_scene = &a});
    settle(store);
    long calls = heap_now(&heap).calls;
    for (int i = 0; i < 100; i++) {
        lt_scene_switch(top(), i % 2 ? &a : &b, NULL);
        frame();
    }
    assert_int_equal(heap_now(&heap).calls, calls);
    close_stage();
}

static void redirect_to_b(LtScene *scene) {
    lt_scene_switch(scene, &b, NEEDING("slow"));
}

TEST(load_can_send_the_game_on_to_the_scene_that_it_overtook) {
    static const LtSceneDef detour = {.name = "detour", .load = redirect_to_b};
    start_at(&a);
    lt_scene_switch(top(), &b, NEEDING("slow"));
    frame();
    lt_scene_switch(top(), &detour, NULL);
    frame();
    assert_ptr_equal(top()->def, &a);
    open_gate();
    run_until_top_is(&b);
    close_stage();
}

TEST(progress_starts_at_zero_with_the_request) {
    start_at(&a);
    lt_scene_switch(top(), &b, NEEDING("slow"));
    assert_true(lt_scene_progress(top()) == 0);
    close_stage();
}

static float shown_progress;

static void show_progress(LtScene *scene) {
    shown_progress = lt_scene_progress(scene);
}

TEST(progress_of_the_first_scene_takes_in_the_games_own_assets) {
    static const LtSceneDef bar = {.name = "bar", .draw = show_progress};
    store = node_store(NULL);
    LtScope *game = lt_scope_create(store, NULL, "game");
    lt_acquire(game, node(store, "slow", "gate"));
    lt_asset_wait(game, node(store, "quick", ""));
    stack = lt_scene_stack_create(store, &(LtSceneStackDesc){.first_scene = &a, .assets = game, .loading_scene = &bar});
    for (int i = 0; i < 8; i++) frame();
    lt_scene_stack_destroy(stack);
    lt_scope_destroy(game);
    stack = NULL;
    close_stage();
    assert_true(shown_progress == 0.5F);
}

TEST(scene_that_a_pop_uncovers_prefetches_again) {
    open_stage(&(LtStoreDesc){.catalog = catalog()}, (LtSceneStackDesc){.first_scene = &a});
    lt_prefetch_clear(store);
    lt_scene_push(top(), &c, NULL);
    frame();
    lt_scene_pop(top());
    frame();
    settle(store);
    assert_int_equal(lt_store_stats(store).warm_assets, 1);
    close_stage();
}

static void call_store(LtScene *scene) {
    lt_scene_stack_destroy(scene->stack);
    lt_scene_stack_update(scene->stack, 0);
    lt_scene_stack_draw(scene->stack);
}

TEST(callback_that_runs_or_destroys_its_own_stack_gets_a_message) {
    static const LtSceneDef call_storer = {"call_storer", NULL,       0,          call_store, call_store,
                                           call_store,    call_store, call_store, call_store};
    start_at(&call_storer);
    close_stage();
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 3);
    assert_contains(reports.all, "lt_scene_stack_destroy: called from a callback");
}

TEST(overlay_uses_what_the_scenes_below_it_hold) {
    start_at(&a);
    node(store, "level", "need own_a");
    lt_asset_wait(top()->assets, node_id(store, "level"));
    lt_scene_push(top(), &b, NULL);
    run_until_top_is(&b);
    lt_scene_push(top(), &world, NULL);
    run_until_top_is(&world);
    get_node(top()->assets, node_id(store, "level"));
    get_node(top()->assets, node_id(store, "own_a"));
    assert_int_equal(reports.count, 0);

    /* As a parent it lives on, and then has nothing below it. */
    lt_scene_switch(top(), &level, NULL);
    run_until_top_is(&level);
    get_node(top()->assets, node_id(store, "own_b"));
    assert_int_equal(reports.count, 1);
    assert_int_equal(reports.of_kind[LT_REPORT_MISS], 1);
    reports = (Reports){0};
    close_stage();
}

static void push_now(const LtSceneDef *def) {
    lt_scene_push(top(), def, NULL);
    frame();
}

TEST(replace_exchanges_only_the_top_scene) {
    start_at(&a);
    push_now(&b);
    lt_scene_replace(top(), &c, &(LtSwitch){.draw_below = true});
    assert_string_equal(frame(), "c.load b.leave b.unload c.enter c.update a.draw c.draw");
    lt_scene_pop(top());
    frame();
    lt_scene_replace(top(), &b, NULL);
    assert_string_equal(frame(), "b.load a.leave a.unload b.enter b.update b.draw");
    assert_int_equal(reports.count, 0);
    close_stage();
}

TEST(pop_to_uncovers_a_scene_and_only_that_one_resumes) {
    start_at(&a);
    push_now(&b);
    push_now(&c);
    lt_scene_pop_to(top(), &a, NULL);
    assert_string_equal(frame(), "c.leave c.unload b.leave b.unload a.resume a.update a.draw");
    lt_scene_pop_to(top(), &a, NULL);
    assert_string_equal(frame(), "a.update a.draw");
    assert_int_equal(reports.count, 0);

    lt_scene_pop_to(top(), &b, NULL);
    assert_contains(reports.last, "the scene 'b' is not on the stack");
    lt_scene_pop_to(top(), NULL, NEEDING("result"));
    assert_contains(reports.last, "keeps its own .args");
    assert_string_equal(frame(), "a.update a.draw");
    close_stage();
}

TEST(pop_can_fade_and_asking_again_meanwhile_pops_once) {
    const float expected[] = {0.5F, 1, 0.5F, 0};
    start_at(&a);
    push_now(&b);
    push_now(&c);
    for (int i = 0; i < 4; i++) {
        if (top()->def == &c) lt_scene_pop_to(top(), NULL, &(LtSwitch){.fade = 0.5F});
        frame();
        assert_true(lt_scene_stack_fade(stack) == expected[i]);
        assert_ptr_equal(top()->def, i < 1 ? &c : &b);
        if (i > 0) assert_true(lt_scene_seconds_since_change(top()) == 0.125F * (float)(i - 1));
    }
    assert_int_equal(reports.count, 0);
    close_stage();
}

TEST(request_that_is_lost_gets_one_warning_with_the_call_to_use) {
    start_at(&a);
    for (int round = 0; round < 2; round++) {
        push_now(&b);
        lt_scene_pop(top());
        lt_scene_pop(top());
        frame();
        assert_int_equal(reports.count, 1);
    }
    assert_contains(reports.last, "to remove several scenes, call lt_scene_pop_to");

    lt_scene_pop(top());
    lt_scene_push(top(), &c, NULL);
    frame();
    assert_contains(reports.last, "to exchange the top scene, call lt_scene_replace");

    lt_scene_switch(top(), &level, &(LtSwitch){.fade = 1});
    frame();
    push_now(&b);
    assert_string_equal(reports.last,
                        "lantern: the change \"switch to 'level'\" is lost, because \"push 'b'\" was asked "
                        "for before it had happened; ask only while lt_scene_is_changing is false");
    assert_int_equal(reports.of_kind[LT_REPORT_WARNING], 3);
    close_stage();
}

TEST(requests_that_lose_nothing_get_no_warning) {
    start_at(&a);
    lt_scene_push(top(), &b, NULL);
    lt_scene_push(top(), &b, NULL);
    frame();
    lt_scene_pop(top());
    lt_scene_switch(top(), &c, NEEDING("slow"));
    frame();
    lt_scene_switch(top(), &a, NULL);
    run_until_top_is(&a);
    assert_int_equal(reports.count, 0);
    close_stage();
}

static void keep_text(LtScene *scene, const char *name) {
    lt_acquire(scene->assets, node(store, name, format("text %s\nuploads 3", name)));
    assert_string_equal(get_node(scene->assets, node_id(store, name))->text, name);
}

static void keep_in_load(LtScene *scene) {
    keep_text(scene, "early");
}

static void keep_in_enter(LtScene *scene) {
    keep_text(scene, "late");
}

TEST(callback_that_runs_once_gets_the_asset_and_not_its_placeholder) {
    static const LtSceneDef keeper = {.name = "keeper", .load = keep_in_load, .enter = keep_in_enter};
    start_at(&keeper);
    lt_acquire(top()->assets, node_id(store, "slow"));
    get_node(top()->assets, node_id(store, "slow"));
    assert_int_equal(lt_asset_status(top()->assets, node_id(store, "slow")), LT_PENDING);
    assert_int_equal(reports.count, 0);
    close_stage();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlay_uses_what_the_scenes_below_it_hold),
        cmocka_unit_test(switch_takes_effect_between_frames_with_callbacks_in_order),
        cmocka_unit_test(old_scene_goes_on_while_the_new_one_loads),
        cmocka_unit_test(shared_asset_survives_scene_switch),
        cmocka_unit_test(fade_goes_out_over_the_old_scene_and_in_over_the_new),
        cmocka_unit_test(last_request_wins_and_the_superseded_scene_unloads_without_entering),
        cmocka_unit_test(arguments_are_copied_at_the_switch),
        cmocka_unit_test(parent_outlives_moves_among_its_children),
        cmocka_unit_test(overlay_pauses_the_scene_below_and_may_show_it),
        cmocka_unit_test(parent_can_run_under_its_children_and_pauses_with_them),
        cmocka_unit_test(loading_scene_is_shown_only_when_a_load_outlasts_the_delay),
        cmocka_unit_test(switch_to_a_scene_that_the_code_can_reach_happens_on_the_next_frame),
        cmocka_unit_test(prefetching_a_scene_takes_in_its_parents),
        cmocka_unit_test(miss_in_a_scene_reports_the_line_to_add),
        cmocka_unit_test(scene_that_is_its_own_parent_is_refused),
        cmocka_unit_test(switch_that_loads_nothing_allocates_nothing),
        cmocka_unit_test(load_can_send_the_game_on_to_the_scene_that_it_overtook),
        cmocka_unit_test(progress_starts_at_zero_with_the_request),
        cmocka_unit_test(progress_of_the_first_scene_takes_in_the_games_own_assets),
        cmocka_unit_test(scene_that_a_pop_uncovers_prefetches_again),
        cmocka_unit_test(callback_that_runs_or_destroys_its_own_stack_gets_a_message),
        cmocka_unit_test(replace_exchanges_only_the_top_scene),
        cmocka_unit_test(pop_to_uncovers_a_scene_and_only_that_one_resumes),
        cmocka_unit_test(pop_can_fade_and_asking_again_meanwhile_pops_once),
        cmocka_unit_test(request_that_is_lost_gets_one_warning_with_the_call_to_use),
        cmocka_unit_test(requests_that_lose_nothing_get_no_warning),
        cmocka_unit_test(callback_that_runs_once_gets_the_asset_and_not_its_placeholder),
    };
    return run_with_and_without_workers(tests);
}
