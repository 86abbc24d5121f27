/* Random runs of every change of scene beside a model: an array of scenes, and the one request that counts. */
#include "scene/stage.h"
#include "support/random.h"
#include "support/store_invariants.h"

enum { SEEDS = 20, STEPS = 250, ASSETS = 6, WARM_BYTES = 150 };

static const LtSceneDef world = {.name = "world", RECORDED};
static const LtSceneDef region = {.name = "region", .parent = &world, RECORDED};
static const LtSceneDef defs[] = {
    {.name = "title", RECORDED},
    {.name = "pause", RECORDED},
    {.name = "map", .parent = &world, RECORDED},
    {.name = "town", .parent = &region, RECORDED},
    {.name = "cave", .parent = &region, RECORDED},
};

typedef enum Kind { NOTHING, SWITCH, PUSH, REPLACE, POP, POP_TO } Kind;

typedef struct Entry {
    const LtSceneDef *def;
    char asset[4];
} Entry;

typedef struct Model {
    uint64_t random;
    Entry scenes[STEPS + 1];
    int depth;
    Kind wanted;
    Entry next;
    bool has_overtaken; /* a request has come before the last one had landed */
} Model;

static void request(Model *m) {
    m->has_overtaken |= m->wanted != NOTHING;
    m->wanted = (Kind)(SWITCH + random_below(&m->random, m->depth > 1 ? 5 : 3));
    m->next =
        (Entry){&defs[random_below(&m->random, LT_COUNT(defs))], {(char)('0' + random_below(&m->random, ASSETS))}};
    LtSwitch options = {0.2F * (float)random_below(&m->random, 3), m->next.asset, sizeof m->next.asset,
                        random_below(&m->random, 2)};
    if (m->wanted == SWITCH) lt_scene_switch(top(), m->next.def, &options);
    if (m->wanted == PUSH) lt_scene_push(top(), m->next.def, &options);
    if (m->wanted == REPLACE) lt_scene_replace(top(), m->next.def, &options);
    if (m->wanted == POP) lt_scene_pop_to(top(), NULL, &(LtSwitch){.fade = options.fade});
    if (m->wanted == POP_TO) {
        m->next = m->scenes[random_below(&m->random, m->depth - 1)];
        lt_scene_pop_to(top(), m->next.def, &(LtSwitch){.fade = options.fade});
    }
}

/* When a change lands is up to the loads, so the model follows the callbacks in that, and checks what it was. */
static void run_frame(Model *m) {
    const char *calls = frame();
    if (strstr(calls, m->wanted >= POP ? ".resume" : ".enter")) {
        assert_int_not_equal(m->wanted, NOTHING);
        if (m->wanted == SWITCH) m->depth = 0;
        if (m->wanted >= REPLACE) m->depth--;
        while (m->wanted == POP_TO && m->scenes[m->depth - 1].def != m->next.def) m->depth--;
        if (m->wanted < POP) m->scenes[m->depth++] = m->next;
        m->wanted = NOTHING;
    }
    assert_null(lt_scene_stack_at(stack, (size_t)m->depth));
    for (int i = 0; i < m->depth; i++) {
        LtScene *scene = lt_scene_stack_at(stack, (size_t)(m->depth - 1 - i));
        require(scene);
        assert_ptr_equal(scene->def, m->scenes[i].def);
        assert_string_equal(get_node(scene->assets, node_id(store, scene->args))->text, m->scenes[i].asset);
        for (; scene; scene = scene->parent)
            assert_ptr_equal(scene->parent ? scene->parent->def : NULL, scene->def->parent);
    }
    lt_store_update(store);
    assert_in_range(lt_store_stats(store).warm_bytes, 0, WARM_BYTES);
}

static void run_until_settled(Model *m) {
    for (int i = 0; m->wanted != NOTHING; i++) {
        assert_true(i < 20000);
        run_frame(m);
        if (i > 20) pause_ms(1);
    }
}

TEST(stack_agrees_with_the_model) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        Heap heap = {0};
        store = node_store(&(LtStoreDesc){.warm_bytes = WARM_BYTES, .allocator = heap_allocator(&heap)});
        for (int i = 0; i < ASSETS; i++) node(store, format("%d", i), format("text %d\nbytes 100\nuploads %d", i, i));
        Model m = {.random = (uint64_t)seed, .wanted = SWITCH, .next = {&defs[0], "0"}};
        stack = lt_scene_stack_create(
            store, &(LtSceneStackDesc){.first_scene = &defs[0],
                                       .first_switch = &(LtSwitch){.args = m.next.asset, .args_size = 4}});
        run_until_settled(&m);
        for (int step = 0; step < STEPS; step++) {
            int action = random_below(&m.random, 10);
            if (action < 4) request(&m);
            if (action >= 2) run_frame(&m);
            if (action == 9) run_until_settled(&m);
            assert_store_is_valid(store);
            assert_int_equal(reports.count, m.has_overtaken ? reports.of_kind[LT_REPORT_WARNING] : 0);
            if (reports.count > 0) assert_contains(reports.last, "is lost");
            reports = (Reports){0};
            m.has_overtaken &= m.wanted != NOTHING;
        }
        close_stage();
        assert_int_equal(reports.count, 0);
        assert_int_equal(heap.living, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stack_agrees_with_the_model),
    };
    return run_with_and_without_workers(tests);
}
