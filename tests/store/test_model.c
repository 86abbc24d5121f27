/* Random runs of two stores beside a model that is too simple to be wrong: sets of held assets, and a table of files.
 * The stores share a folder and three mods, borrow each other's ids, and are shut down and opened again at any moment.
 * tests/game/test_mixtures.c does the same with a window and voices. */
#include "support/node.h"
#include "support/random.h"
#include "support/store_invariants.h"
#include "support/zip_files.h"

#include "base/file.h"
#include "base/thread.h"

enum { SEEDS = 20, STEPS = 500, ASSETS = 12, SCOPES = 4, STORES = 2, TOKENS = STEPS, WARM_BYTES = 400 };
enum { MEMORY_MOD, FOLDER_MOD, ZIP_MOD, MODS };

/* The watcher takes a fifth of a second to see a save, so few runs wait for it. */
enum { SEEDS_FOR_EACH_WATCHED = 7 };

typedef struct Mod {
    const char *label;
    const char *scripts[ASSETS]; /* NULL where it has no file */
    bool broken[ASSETS];
} Mod;

/* A value that the game made and gave to a scope. */
typedef struct Token {
    struct Side *side; /* NULL once it has been unloaded */
    const LtAsset *id;
    bool holds[SCOPES];
} Token;

/* One store, and what the model knows of it. */
typedef struct Side {
    LtStore *store;
    Heap heap;
    bool watches;
    bool has_met_broken_mod;   /* and so may keep a last good value that its files no longer give */
    int mods[MODS], mod_count; /* the earliest first */
    LtScope *scopes[SCOPES];
    bool holds[SCOPES][ASSETS];
    const Node *got[SCOPES][ASSETS]; /* the first value that the scope was given */
    char got_text[SCOPES][ASSETS][16];
} Side;

typedef struct Model {
    uint64_t random;
    int seed;
    int needs[ASSETS]; /* a lower number, or -1 */
    bool broken[ASSETS];
    int versions[ASSETS];
    Mod mods[MODS];
    Side sides[STORES];
    Token tokens[TOKENS];
    int token_count;
} Model;

static const char *const names[ASSETS] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"};
static LtAsset generated[ASSETS];

static int pick(Model *m, int bound) {
    return random_below(&m->random, bound);
}

/* The asset under any of its ids. The stores have no catalog, so these may be three different pointers. */
static const LtAsset *any_id(Model *m, int asset) {
    const int choice = pick(m, STORES + 1);
    return choice == STORES ? &generated[asset] : node_id(m->sides[choice].store, names[asset]);
}

/* ---- Files ------------------------------------------------------------------------------------------------------- */

static const char *script(const Model *m, int asset, bool broken, const char *text) {
    if (broken) return "fail";
    const char *need = m->needs[asset] < 0 ? "" : format("need %d\n", m->needs[asset]);
    return format("%stext %s\nbytes %d\nsteps %d\nuploads %d", need, text, 20 * (asset + 1), asset % 3, asset % 2);
}

/* By rename, so that no load meets half a file. */
static void save(Model *m, int asset) {
    const char *text = script(m, asset, m->broken[asset], format("v%d", ++m->versions[asset]));
    assert_true(lt_file_replace(write_text(root, "draft", text), format("%s/%d", root, asset)));
}

static void make_mod(Model *m, int number) {
    Mod *mod = &m->mods[number];
    const char *folder = number == MEMORY_MOD ? "" : scratch_folder();
    ZipMember members[ASSETS + 1] = {{.name = "readme", .text = "a mod"}};
    size_t count = 1;
    for (int asset = 0; asset < ASSETS; asset++) {
        if (pick(m, 3) != 0) continue;
        mod->broken[asset] = m->seed % 3 == 0 && pick(m, 4) == 0;
        mod->scripts[asset] = script(m, asset, mod->broken[asset], format("mod%d", number));
        members[count++] = (ZipMember){.name = names[asset], .text = mod->scripts[asset]};
        if (number == FOLDER_MOD) write_text(folder, names[asset], mod->scripts[asset]);
    }
    LtBuffer zip = make_zip(members, count);
    mod->label = number == MEMORY_MOD ? "memory" : folder;
    if (number == ZIP_MOD) mod->label = write_file(folder, "mod.zip", zip.data, zip.size);
    lt_buffer_free(&zip);
}

static LtStatus mount_from_memory(LtStore *store, const Mod *mod) {
    LtMemoryFile files[ASSETS];
    size_t count = 0;
    for (int asset = 0; asset < ASSETS; asset++) {
        const char *text = mod->scripts[asset];
        if (text) files[count++] = (LtMemoryFile){names[asset], text, strlen(text)};
    }
    return lt_mount_memory(store, mod->label, files, count, NULL);
}

static void toggle_mod(const Model *m, Side *side, int number) {
    const Mod *mod = &m->mods[number];
    for (int i = 0; i < side->mod_count; i++) {
        if (side->mods[i] != number) continue;
        memmove(side->mods + i, side->mods + i + 1, (size_t)(--side->mod_count - i) * sizeof *side->mods);
        assert_int_equal(lt_unmount(side->store, mod->label), LT_OK);
        return;
    }
    side->mods[side->mod_count++] = number;
    for (int asset = 0; asset < ASSETS; asset++) {
        if (mod->scripts[asset] && mod->broken[asset] != m->broken[asset]) side->has_met_broken_mod = true;
    }
    LtStore *store = side->store;
    assert_int_equal(number == MEMORY_MOD ? mount_from_memory(store, mod) : lt_mount(store, mod->label, NULL), LT_OK);
}

/* ---- What the model expects -------------------------------------------------------------------------------------- */

/* The mod whose file counts, or -1. */
static int winner(const Model *m, const Side *side, int asset) {
    for (int i = side->mod_count; i-- > 0;) {
        if (m->mods[side->mods[i]].scripts[asset]) return side->mods[i];
    }
    return -1;
}

static bool is_broken(const Model *m, const Side *side, int asset) {
    const int mod = winner(m, side, asset);
    return mod < 0 ? m->broken[asset] : m->mods[mod].broken[asset];
}

static bool can_load(const Model *m, const Side *side, int asset) {
    return asset < 0 || (!is_broken(m, side, asset) && can_load(m, side, m->needs[asset]));
}

static bool is_wanted(const Model *m, const Side *side, int asset) {
    for (int s = 0; s < SCOPES; s++) {
        if (side->holds[s][asset]) return true;
    }
    for (int other = asset + 1; other < ASSETS; other++) {
        if (m->needs[other] == asset && !is_broken(m, side, other) && is_wanted(m, side, other)) return true;
    }
    return false;
}

static bool is_held(const Token *token) {
    return memchr(token->holds, true, sizeof token->holds) != NULL;
}

static bool shows_its_files(const Model *m, const Side *side, LtScope *scope, int asset) {
    const LtStatus status = lt_asset_status(scope, &generated[asset]);
    if (!can_load(m, side, asset)) return status == LT_BAD_DATA || (status == LT_OK && side->has_met_broken_mod);
    if (status != LT_OK) return false;
    const Node *value = get_node(scope, &generated[asset]);
    for (int at = asset; at >= 0; at = m->needs[at], value = value->dependencies[0]) {
        char text[16];
        const int mod = winner(m, side, at);
        snprintf(text, sizeof text, "%s%d", mod < 0 ? "v" : "mod", mod < 0 ? m->versions[at] : mod);
        if (strcmp(value->text, text) != 0) return false;
    }
    return true;
}

/* How a store that is at rest differs from the model, or "". */
static const char *difference(const Model *m, const Side *side) {
    const LtStats stats = lt_store_stats(side->store);
    size_t wanted = 0;
    if (stats.pending > 0) return "something is loading";
    for (int asset = 0; asset < ASSETS; asset++) {
        wanted += is_wanted(m, side, asset) && can_load(m, side, asset);
        for (int s = 0; s < SCOPES; s++) {
            if (side->holds[s][asset] && !shows_its_files(m, side, side->scopes[s], asset)) return names[asset];
        }
    }
    for (const Token *token = m->tokens; token < m->tokens + m->token_count; token++) {
        if (token->side == side && !is_held(token)) return "an adopted value was not unloaded";
        wanted += token->side == side;
    }
    const size_t held = stats.resident_assets - stats.warm_assets;
    return held == wanted || (held > wanted && side->has_met_broken_mod) ? "" : "the count of held assets";
}

static void come_to_rest(const Model *m, const Side *side) {
    settle(side->store);
    settle(side->store);
    for (const double start_ms = lt_clock_ms(); side->watches && *difference(m, side); lt_store_update(side->store)) {
        if (lt_clock_ms() > start_ms + 20000) break;
        pause_ms(2);
    }
    if (*difference(m, side)) fail_msg("with seed %d, the store differs in: %s", m->seed, difference(m, side));
}

static void check_that_nothing_held_was_freed(Model *m, Side *side) {
    for (int s = 0; s < SCOPES; s++) {
        for (int asset = 0; asset < ASSETS; asset++) {
            const LtStatus status = lt_asset_status(side->scopes[s], &generated[asset]);
            const Node **got = &side->got[s][asset];
            assert_int_equal(status != LT_NOT_HELD, side->holds[s][asset]);
            if (status == LT_OK && !*got) {
                *got = get_node(side->scopes[s], any_id(m, asset));
                memcpy(side->got_text[s][asset], (*got)->text, sizeof side->got_text[s][asset]);
            }
            if (!*got) continue;
            assert_int_equal(status, LT_OK);
            assert_string_equal((*got)->text, side->got_text[s][asset]);
            for (const Node *value = *got; value; value = value->dependencies[0]) assert_non_null(value->alive);
        }
    }
}

/* ---- Adopted values ---------------------------------------------------------------------------------------------- */

static void unload_token(LtLoad *load) {
    Token *token = *(Token **)lt_load_value(load);
    require(token->side && !is_held(token));
    token->side = NULL;
}

static const LtType token_type = {.name = "token", .value_size = sizeof(Token *), .unload = unload_token};

static void adopt(Model *m, Side *side, int s) {
    Token *token = &m->tokens[m->token_count++];
    const char *name = pick(m, 2) ? NULL : format("token %d", m->token_count);
    *token = (Token){.side = side};
    token->holds[s] = true;
    token->id = lt_scope_adopt(side->scopes[s], &token_type, name, (const void *)&token, 50);
    assert_non_null(token->id);
}

/* The scope takes a share in a value that some scope holds, or gives its share up. */
static void share_or_release(Model *m, const Side *side, int s) {
    Token *token = m->token_count > 0 ? &m->tokens[m->token_count - 1 - pick(m, LT_MIN(m->token_count, 4))] : NULL;
    if (!token || token->side != side || !is_held(token)) return;
    token->holds[s] = !token->holds[s];
    if (!token->holds[s]) {
        lt_release(side->scopes[s], token->id);
        return;
    }
    lt_acquire(side->scopes[s], token->id);
    assert_ptr_equal(*(Token *const *)lt_asset_value(side->scopes[s], &token_type, token->id), token);
}

/* ---- Opening and shutting down ----------------------------------------------------------------------------------- */

static void open_side(Model *m, Side *side) {
    *side = (Side){.watches = m->seed % SEEDS_FOR_EACH_WATCHED == 0 && side == m->sides};
    side->store = lt_store_create(&(LtStoreDesc){.workers = workers,
                                                 .warm_bytes = WARM_BYTES,
                                                 .frame_budget_ms = pick(m, 2) ? 1e-9 : 2,
                                                 .hot_reload = side->watches,
                                                 .allocator = heap_allocator(&side->heap),
                                                 .report = record_report,
                                                 .report_user = &reports});
    assert_int_equal(lt_store_add_type(side->store, &node_type), LT_OK);
    assert_int_equal(lt_store_add_type(side->store, &token_type), LT_OK);
    assert_int_equal(lt_mount(side->store, root, NULL), LT_OK);
    for (int s = 0; s < SCOPES; s++) side->scopes[s] = lt_scope_create(side->store, NULL, "scope");
}

static void forget_scope(Model *m, Side *side, int s) {
    memset(side->holds[s], 0, sizeof side->holds[s]);
    memset((void *)side->got[s], 0, sizeof side->got[s]);
    for (Token *token = m->tokens; token < m->tokens + m->token_count; token++) {
        if (token->side == side) token->holds[s] = false;
    }
}

/* Takes away some of the scopes and mounts first, in any order. The store must name the scopes that are left. */
static void shut_down(Model *m, Side *side) {
    const int leaks_before = reports.of_kind[LT_REPORT_LEAK];
    int living = SCOPES;
    for (int s = 0; s < SCOPES; s++) forget_scope(m, side, s);
    for (int steps = pick(m, 12); steps > 0; steps--) {
        const int choice = pick(m, SCOPES + MODS + 2);
        if (choice < SCOPES) {
            living -= side->scopes[choice] != NULL;
            lt_scope_destroy(side->scopes[choice]);
            side->scopes[choice] = NULL;
        } else if (choice < SCOPES + MODS) {
            lt_unmount(side->store, m->mods[choice - SCOPES].label);
        } else if (choice == SCOPES + MODS) {
            lt_unmount(side->store, root);
        } else {
            lt_store_update(side->store);
        }
        assert_store_is_valid(side->store);
    }
    lt_store_destroy(side->store);
    assert_int_equal(reports.of_kind[LT_REPORT_LEAK] - leaks_before, living);
    assert_int_equal(side->heap.living, 0);
    for (int i = 0; i < m->token_count; i++) assert_ptr_not_equal(m->tokens[i].side, side);
}

/* ---- Steps ------------------------------------------------------------------------------------------------------- */

/* A store that does not watch its files has to be told. */
static void save_for_all(Model *m, int asset) {
    save(m, asset);
    for (const Side *side = m->sides; side < m->sides + STORES; side++) {
        if (side->watches) continue;
        LtScope *scope = lt_scope_create(side->store, NULL, "editor");
        lt_acquire(scope, &generated[asset]);
        lt_asset_reload(scope, &generated[asset]);
        lt_scope_destroy(scope);
    }
}

static size_t values_after_switching(const Model *m, Side *side, int mod, int times) {
    for (int i = 0; i < 2 * times; i++) {
        toggle_mod(m, side, mod);
        come_to_rest(m, side);
    }
    const LtStats stats = lt_store_stats(side->store);
    return stats.loads - stats.unloads - stats.warm_assets;
}

/* An asset whose file is broken on one side of the switch takes up its dependency's new value only on the other. So a
 * change may need one switch for each link of a chain. */
static void check_that_switching_takes_no_more(Model *m, Side *side) {
    const int mod = pick(m, MODS);
    size_t values = values_after_switching(m, side, mod, 2);
    if (side->watches) return;
    if (side->has_met_broken_mod) values = values_after_switching(m, side, mod, ASSETS);
    const size_t later = values_after_switching(m, side, mod, 2);
    if (later > values) fail_msg("with seed %d, %zu values grew to %zu", m->seed, values, later);
}

static void take_a_step(Model *m, Side *side) {
    const int s = pick(m, SCOPES), asset = pick(m, ASSETS), action = pick(m, 200);
    if (action < 56) {
        lt_acquire(side->scopes[s], any_id(m, asset));
        side->holds[s][asset] = true;
    } else if (action < 84) {
        lt_release(side->scopes[s], any_id(m, asset));
        side->holds[s][asset] = false;
        side->got[s][asset] = NULL;
    } else if (action < 96) {
        forget_scope(m, side, s);
        lt_scope_destroy(side->scopes[s]);
        side->scopes[s] = lt_scope_create(side->store, NULL, "scope");
    } else if (action < 103) {
        assert_int_not_equal(lt_scope_wait(side->scopes[s]), LT_PENDING);
    } else if (action < 112) {
        lt_prefetch(side->store, any_id(m, asset));
    } else if (action < 124) {
        toggle_mod(m, side, pick(m, MODS));
    } else if (action < 132) {
        lt_asset_reload(side->scopes[s], any_id(m, asset));
    } else if (action < 135) {
        save_for_all(m, asset);
    } else if (action < 139) {
        come_to_rest(m, side);
    } else if (action < 140) {
        check_that_switching_takes_no_more(m, side);
    } else if (action < 146) {
        adopt(m, side, s);
    } else if (action < 154) {
        share_or_release(m, side, s);
    } else if (action < 155) {
        shut_down(m, side);
        open_side(m, side);
    } else {
        lt_store_update(side->store);
        assert_in_range(lt_store_stats(side->store).warm_bytes, 0, WARM_BYTES);
    }
}

static void run_with_seed(int seed) {
    static Model m;
    m = (Model){.random = (uint64_t)seed, .seed = seed};
    reset_nodes();
    for (int asset = 0; asset < ASSETS; asset++) {
        m.needs[asset] = asset > 0 && pick(&m, 2) ? pick(&m, asset) : -1;
        m.broken[asset] = pick(&m, 10) == 0;
        save(&m, asset);
    }
    for (int mod = 0; mod < MODS; mod++) make_mod(&m, mod);
    for (int i = 0; i < STORES; i++) open_side(&m, &m.sides[i]);

    for (int step = 0; step < STEPS; step++) {
        Side *side = &m.sides[pick(&m, 4) == 0];
        take_a_step(&m, side);
        assert_store_is_valid(side->store);
        check_that_nothing_held_was_freed(&m, side);
    }
    const int first = pick(&m, STORES);
    shut_down(&m, &m.sides[first]);
    if (seed % 4 != 0) come_to_rest(&m, &m.sides[1 - first]);
    shut_down(&m, &m.sides[1 - first]);

    const NodeCounts counts = node_counts();
    assert_int_equal(counts.prepared, counts.discarded);
    assert_int_equal(counts.finished, counts.unloaded);
    assert_int_equal(counts.wrong_thread, 0);
    assert_int_equal(reports.of_kind[LT_REPORT_MISS] + reports.of_kind[LT_REPORT_MISUSE], 0);
}

static int seeds = SEEDS;

TEST(stores_agree_with_the_model) {
    for (int seed = 1; seed <= seeds; seed++) run_with_seed(seed);
}

/* A number as the argument runs that many seeds. */
int main(int argc, char **argv) {
    if (argc > 1) seeds = (int)strtol(argv[1], NULL, 10);
    for (int i = 0; i < ASSETS; i++) {
        generated[i] = (LtAsset){(uint32_t)i, 0, lt_hash_asset("node", names[i]), "node", names[i], "NODE"};
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stores_agree_with_the_model),
    };
    return run_with_and_without_workers(tests);
}
