/* Random runs with no model of the outcome: dependencies that change, loop and break, under a report callback that
 * calls back into the store. Each wait must end, nothing that is held may be freed, and nothing may be left over. */
#include "support/node.h"
#include "support/random.h"
#include "support/store_invariants.h"

enum { SEEDS = 24, STEPS = 400, ASSETS = 8, SCOPES = 3, WARM_BYTES = 300 };

typedef struct Stress {
    uint64_t random;
    LtStore *store;
    LtScope *scopes[SCOPES];
    const LtAsset *ids[ASSETS];
    const Node *got[SCOPES][ASSETS];
    int mods;
    bool is_at_rest;
} Stress;

static int pick(Stress *t, int bound) {
    return random_below(&t->random, bound);
}

static void mount_new_version(Stress *t, int asset) {
    char script[128];
    int used = snprintf(script, sizeof script, "bytes %d\n", 10 + 50 * pick(t, 5));
    for (int i = pick(t, 3); i > 0; i--) {
        const char *verb = pick(t, 2) ? "need" : "want";
        used += snprintf(script + used, sizeof script - (size_t)used, "%s %d\n", verb, pick(t, ASSETS));
    }
    const char *ending = pick(t, 8) == 0 ? "fail" : pick(t, 2) ? "uploads 2" : "steps 1";
    snprintf(script + used, sizeof script - (size_t)used, "%s", ending);
    lt_mount_memory(t->store, "mod", &(LtMemoryFile){t->ids[asset]->name, script, strlen(script)}, 1, NULL);
    t->mods++;
}

/* Anything that a callback may do. */
static void call_store(Stress *t) {
    int s = pick(t, SCOPES);
    int asset = pick(t, ASSETS);
    int action = pick(t, 20);
    if (action < 5) {
        lt_acquire(t->scopes[s], t->ids[asset]);
    } else if (action < 9) {
        t->got[s][asset] = NULL;
        lt_release(t->scopes[s], t->ids[asset]);
    } else if (action < 11) {
        LtScope *old = t->scopes[s];
        t->scopes[s] = lt_scope_create(t->store, NULL, "scope");
        for (asset = 0; asset < ASSETS; asset++) t->got[s][asset] = NULL;
        lt_scope_destroy(old);
    } else if (action < 14) {
        lt_prefetch(t->store, t->ids[asset]);
    } else if (action < 15) {
        lt_prefetch_clear(t->store);
    } else if (action < 17) {
        lt_asset_reload(t->scopes[s], t->ids[asset]);
    } else if (action < 19) {
        mount_new_version(t, asset);
    } else if (t->mods > 0) {
        t->mods--;
        lt_unmount(t->store, "mod");
    }
}

static void call_store_on_report(const LtReport *report, void *stress) {
    Stress *t = stress;
    if (!t->is_at_rest && (report->kind == LT_REPORT_FAILURE || report->kind == LT_REPORT_WARNING)) call_store(t);
}

static void check_alive(const Node *value) {
    assert_non_null(value->alive);
    for (int i = 0; value->dependencies[i]; i++) check_alive(value->dependencies[i]);
}

static bool is_current(const Stress *t, const Node *value) {
    for (size_t i = 0; i < ASSETS; i++) {
        if (lt_store_asset_info(t->store, i).value == value) return true;
    }
    return strcmp(value->text, "placeholder") == 0;
}

static void check_at_rest(Stress *t) {
    t->is_at_rest = true;
    settle(t->store);
    for (size_t i = 0; i < ASSETS; i++) {
        LtAssetInfo info = lt_store_asset_info(t->store, i);
        const Node *value = *info.error ? NULL : info.value;
        for (int at = 0; value && value->dependencies[at]; at++) assert_true(is_current(t, value->dependencies[at]));
    }
}

static void take_a_step(Stress *t) {
    int s = pick(t, SCOPES);
    int asset = pick(t, ASSETS);
    int action = pick(t, 20);
    if (action < 9) {
        call_store(t);
    } else if (action < 10) {
        assert_int_not_equal(lt_scope_wait(t->scopes[s]), LT_PENDING);
    } else if (action < 11) {
        assert_int_not_equal(lt_asset_wait(t->scopes[s], t->ids[asset]), LT_PENDING);
    } else {
        lt_store_update(t->store);
        assert_in_range(lt_store_stats(t->store).warm_bytes, 0, WARM_BYTES);
    }
    for (asset = 0; asset < ASSETS; asset++) {
        const Node **got = &t->got[s][asset];
        if (!*got && lt_asset_status(t->scopes[s], t->ids[asset]) == LT_OK)
            *got = get_node(t->scopes[s], t->ids[asset]);
        if (*got) check_alive(*got);
    }
}

TEST(store_stays_sound_under_any_calls_and_dependencies) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        Heap heap = {0};
        Stress t = {.random = (uint64_t)seed};
        t.store = node_store(&(LtStoreDesc){.warm_bytes = seed % 3 ? WARM_BYTES : LT_NO_WARM_CACHE,
                                            .frame_budget_ms = seed % 2 ? 1e-9 : 2,
                                            .upload_queue_bytes = 200,
                                            .allocator = heap_allocator(&heap),
                                            .report = call_store_on_report,
                                            .report_user = &t});
        for (int s = 0; s < SCOPES; s++) t.scopes[s] = lt_scope_create(t.store, NULL, "scope");
        for (int asset = 0; asset < ASSETS; asset++) t.ids[asset] = node_id(t.store, format("%d", asset));
        for (int asset = 0; asset < ASSETS; asset++) mount_new_version(&t, asset);
        for (int step = 0; step < STEPS; step++) {
            take_a_step(&t);
            assert_store_is_valid(t.store);
        }
        if (seed % 4 != 0) check_at_rest(&t);
        close_node_store(t.store);
        assert_int_equal(heap.living, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(store_stays_sound_under_any_calls_and_dependencies),
    };
    return run_with_and_without_workers(tests);
}
