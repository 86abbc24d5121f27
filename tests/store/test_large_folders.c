/* Globs, rules and hints where there are too many files for the simple way. */
#include "support/node.h"
#include "support/random.h"
#include "support/store_invariants.h"

#include "formats/pattern_index.h"

enum { FILES = 600 };

static LtStore *store;
static LtScope *scope;

static void open_store(LtStoreDesc desc) {
    static const char *folder;
    const bool is_new = !folder;
    if (is_new) folder = scratch_folder();
    for (int i = 0; is_new && i < FILES; i++) write_text(folder, format("notes/note-%03d.txt", i), "note");
    store = node_store(&desc);
    assert_int_equal(lt_mount(store, folder, NULL), LT_OK);
    scope = lt_scope_create(store, NULL, "test");
}

static void close_store(void) {
    assert_store_is_valid(store);
    lt_scope_destroy(scope);
    close_node_store(store);
}

static LtDataId note(int number) {
    return lt_data_id(store, format("notes/note-%03d.txt", number));
}

TEST(a_large_glob_counts_as_pending_until_updates_have_acquired_it_all) {
    open_store((LtStoreDesc){.frame_budget_ms = 0.05});
    lt_acquire_glob(scope, "notes/*.txt");
    assert_int_equal(lt_store_stats(store).pending, 1);
    assert_int_equal(lt_asset_status(scope, note(FILES - 1)), LT_PENDING);
    assert_int_equal(lt_asset_status(scope, lt_data_id(store, "other")), LT_NOT_HELD);
    assert_int_equal(lt_data(scope, note(FILES - 1)).size, 0);
    for (float progress = 0, before = 0; lt_scope_status(scope, &progress) == LT_PENDING; before = progress) {
        assert_true(progress >= before);
        assert_store_is_valid(store);
        lt_store_update(store);
    }
    assert_int_equal(lt_store_stats(store).resident_assets, FILES);
    assert_string_equal(reports.all, "");
    close_store();
}

TEST(a_wait_or_a_release_right_after_a_large_glob_acts_on_its_assets) {
    open_store((LtStoreDesc){0});
    lt_acquire_glob(scope, "notes/*.txt");
    lt_release(scope, note(5));
    assert_int_equal(lt_asset_status(scope, note(5)), LT_NOT_HELD);
    LtScope *other = lt_scope_create(store, NULL, "other");
    lt_acquire_glob(other, "**");
    assert_int_equal(lt_scope_wait(other), LT_OK);
    assert_string_equal(lt_data(other, note(5)).text, "note");
    lt_scope_destroy(other);
    close_store();
}

TEST(a_large_glob_survives_the_end_of_its_scope_its_mount_or_its_store) {
    open_store((LtStoreDesc){0});
    LtScope *brief = lt_scope_create(store, NULL, "brief");
    for (int i = 0; i < 12; i++) lt_acquire_glob(brief, "**");
    lt_scope_destroy(brief);
    settle(store);
    assert_int_equal(lt_store_stats(store).loads, 0);

    const char *rules = "[[asset]]\nmatch = '*'\ntype = 'node'\n";
    const LtMemoryFile files[] = {{"a", "", 0}, {"lantern.toml", rules, strlen(rules)}};
    lt_mount_memory(store, "mod", files, 2, NULL);
    lt_acquire_glob(scope, "**");
    lt_unmount(store, "mod");
    assert_int_not_equal(lt_scope_wait(scope), LT_PENDING);
    assert_int_equal(lt_asset_status(scope, note(0)), LT_OK);
    lt_acquire_glob(scope, "**");
    close_store();
}

TEST(a_listing_that_fails_fails_the_scope) {
    for (size_t most = 10; most <= 500; most += 490) {
        open_store((LtStoreDesc){.limits.mount_entries = most});
        lt_acquire_glob(scope, "notes/*");
        assert_int_equal(lt_scope_wait(scope), LT_TOO_LARGE);
        assert_contains(reports.last, "raise limits.mount_entries");
        close_store();
    }
}

TEST(a_glob_does_not_look_deeper_than_it_can_match) {
    open_store((LtStoreDesc){.limits.mount_entries = 10});
    write_text(root, "top.txt", "");
    lt_acquire_glob(scope, "*.txt");
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    assert_int_equal(lt_store_stats(store).resident_assets, 1);
    close_store();
}

TEST(a_misspelt_name_gets_its_hint_in_a_large_folder) {
    static const char *const typos[] = {"notes/Note-123.txt", "notes/mote-123.txt", "notes/note-123.tx",
                                        "notes/note-123.md",  "notes/note_123.txt", "Notes/ntoe-123.txt"};
    open_store((LtStoreDesc){0});
    for (size_t i = 0; i < LT_COUNT(typos); i++) {
        lt_load_data(scope, typos[i]);
        assert_contains(reports.last, "did you mean 'notes/note-123.txt'?");
    }
    close_store();
}

static const char *random_text(uint64_t *random, const char *const *pieces, int piece_count) {
    const char *text = pieces[random_below(random, piece_count)];
    for (int left = random_below(random, 6); left > 0; left--)
        text = format("%s%s", text, pieces[random_below(random, piece_count)]);
    return text;
}

TEST(the_index_of_patterns_finds_just_those_that_match_in_their_order) {
    static const char *const pieces[] = {"a", "ab", "abab", "b.png", "a/a", "é", "*", "?", "**/", "/**/", "**"};
    enum { PATTERNS = 200, PLAIN_PIECES = 6 };
    uint64_t random = 1;
    const char *patterns[PATTERNS];
    for (int i = 0; i < PATTERNS; i++) patterns[i] = random_text(&random, pieces, LT_COUNT(pieces));
    LtArena arena = {0};
    LtPatternIndex index;
    require(lt_pattern_index_make(&index, patterns, PATTERNS, &arena));
    size_t matches = 0, found = 0;
    for (int i = 0; i < 1000; i++) {
        const char *path = random_text(&random, pieces, PLAIN_PIECES);
        LtPatternSearch search;
        lt_pattern_search_start(&search, &index, path);
        for (size_t number = 0; number < PATTERNS; number++) {
            if (!lt_glob_match(patterns[number], path)) continue;
            assert_true(lt_pattern_search_next(&search, &found));
            assert_int_equal(found, number);
            matches++;
        }
        assert_false(lt_pattern_search_next(&search, &found));
    }
    assert_true(matches > 1000);
    lt_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_glob_counts_as_pending_until_updates_have_acquired_it_all),
        cmocka_unit_test(a_wait_or_a_release_right_after_a_large_glob_acts_on_its_assets),
        cmocka_unit_test(a_large_glob_survives_the_end_of_its_scope_its_mount_or_its_store),
        cmocka_unit_test(a_listing_that_fails_fails_the_scope),
        cmocka_unit_test(a_glob_does_not_look_deeper_than_it_can_match),
        cmocka_unit_test(a_misspelt_name_gets_its_hint_in_a_large_folder),
        cmocka_unit_test(the_index_of_patterns_finds_just_those_that_match_in_their_order),
    };
    return run_with_and_without_workers(tests);
}
