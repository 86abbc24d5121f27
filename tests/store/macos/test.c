/* What is different on macOS, run against the simulation in system.c. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for popen */

#include "system.h"

#include "support/node.h"
#include "support/scarce_memory.h"

#include "vfs/source.h"

#include <utime.h>

enum { MANY = 500 };

static LtStore *store;
static LtScope *scope;

static void open_store(bool hot_reload) {
    store = node_store(&(LtStoreDesc){.hot_reload = hot_reload});
    scope = lt_scope_create(store, NULL, "level");
}

/* As a game's folders are when it starts. */
static void make_old(const char *folder) {
    assert_int_equal(utime(format("%s/%s", root, folder), &(struct utimbuf){1000, 1000}), 0);
}

static bool has_text(const char *name, const char *text) {
    return strcmp(get_node(scope, node_id(store, name))->text, text) == 0;
}

/* Saves a file in place, which does not change its folder, and waits until the game has it. */
static void save_and_wait(const char *name, const char *text) {
    node(store, name, format("text %s", text));
    update_until(store, has_text(name, text));
}

static void write_many(const char *text) {
    for (int i = 0; i < MANY; i++) write_text(root, format("art/tile-%d", i), format("text %s", text));
}

static void load_many(void) {
    for (int i = 0; i < MANY; i++) lt_acquire(scope, node_id(store, format("art/tile-%d", i)));
    assert_int_equal(lt_scope_wait(scope), LT_OK);
}

TEST(loading_and_watching_list_each_folder_once) {
    open_store(true);
    write_many("old");
    make_old("");
    make_old("art");
    assert_true(file_exists(format("%s/ART/Tile-1", root)));
    take_folder_listings();

    load_many();
    save_and_wait("art/tile-7", "newer");
    assert_int_equal(take_folder_listings(), 2);

    /* A name in the wrong case is watched too, in case it is mended. */
    assert_int_equal(lt_asset_wait(scope, node_id(store, "art/Tile-1")), LT_NOT_FOUND);
    take_folder_listings();
    save_and_wait("art/tile-7", "the-newest");
    assert_int_equal(take_folder_listings(), 0);
    close_node_store(store);
}

TEST(folder_that_has_just_changed_is_listed_twice_at_most) {
    open_store(false);
    write_many("old");
    take_folder_listings();
    load_many();
    assert_in_range(take_folder_listings(), 2, 4);
    close_node_store(store);
}

TEST(wrong_case_is_not_found_and_gets_the_real_spelling) {
    open_store(false);
    assert_int_equal(lt_asset_wait(scope, node(store, "Art/hero.png", "")), LT_OK);
    const char *const others[] = {"Art/Hero.png", "art/hero.png", "ART/HERO.PNG"};
    for (size_t i = 0; i < LT_COUNT(others); i++) {
        assert_int_equal(lt_asset_wait(scope, node_id(store, others[i])), LT_NOT_FOUND);
        assert_contains(reports.last, "did you mean 'Art/hero.png'?");
    }
    close_node_store(store);
}

TEST(file_is_found_as_soon_as_it_is_made) {
    open_store(false);
    for (int i = 0; i < 50; i++) assert_int_equal(lt_asset_wait(scope, node(store, format("new-%d", i), "")), LT_OK);
    close_node_store(store);
}

TEST(file_that_is_renamed_to_another_case_changes_its_name) {
    open_store(true);
    write_text(root, "Hero", "text mended");
    make_old("");
    assert_int_equal(lt_asset_wait(scope, node_id(store, "hero")), LT_NOT_FOUND);

    assert_true(lt_file_replace(format("%s/Hero", root), format("%s/hero", root)));
    assert_int_equal(lt_asset_wait(scope, node_id(store, "Hero")), LT_NOT_FOUND);
    update_until(store, has_text("hero", "mended"));
    close_node_store(store);
}

TEST(names_stay_exact_when_any_allocation_fails) {
    reset_nodes();
    write_text(root, "Art/hero", "text found");
    for (ScarceMemory memory = {0}; next_shortage(&memory);) {
        LtSource *source = NULL;
        LtError error;
        if (lt_folder_source_open(root, true, &memory.allocator, &(LtLimits){0}, &source, &error) != LT_OK) continue;
        for (int round = 0; round < 2; round++) {
            assert_int_not_equal(source->kind->stamp(source, "Art/hero"), 0);
            assert_int_equal(source->kind->stamp(source, "Art/Hero"), 0);
        }
        source->kind->destroy(source);
    }
}

/* Starts another program that empties the file, and then writes to it whatever it is sent. */
static FILE *start_writer(const char *name) {
    const char *note = format("%s/process", scratch_folder());
    const char *tell = format("echo $$ >'%s~'; mv '%s~' '%s'", note, note, note);
    FILE *writer = popen(format("%s; read go; exec cat >'%s/%s'", tell, root, name), "w");
    require(writer);
    update_until(store, file_exists(note));
    show_process((int)strtol(read_text(note), NULL, 10));
    fputs("go\n", writer);
    return writer;
}

TEST(old_value_stays_while_another_program_pauses_in_its_save) {
    open_store(true);
    lt_acquire(scope, node(store, "a", "text old"));
    lt_acquire(scope, node(store, "witness", "text 0"));
    assert_int_equal(lt_scope_wait(scope), LT_OK);

    FILE *writer = start_writer("a");
    fputs("text ha", writer);
    fflush(writer);
    update_until(store, lt_file_info(format("%s/a", root)).size == strlen("text ha"));
    save_and_wait("witness", "one");
    save_and_wait("witness", "and-two");
    const bool kept = has_text("a", "old");

    fputs("lves", writer);
    assert_int_equal(pclose(writer), 0);
    show_process(0);
    update_until(store, has_text("a", "halves"));
    assert_true(kept);
    assert_int_equal(lt_asset_revision(scope, node_id(store, "a")), 2);
    close_node_store(store);
}

TEST(reader_does_not_hold_up_a_reload) {
    open_store(true);
    assert_int_equal(lt_asset_wait(scope, node(store, "a", "text old")), LT_OK);
    FILE *reader = lt_stream_open(format("%s/a", root), "rb");
    require(reader);
    save_and_wait("a", "newer");
    fclose(reader);
    close_node_store(store);
}

TEST(files_that_are_saved_together_share_a_look_at_the_processes) {
    open_store(true);
    write_many("old");
    load_many();
    take_process_listings();
    write_many("newer");
    for (int i = 0; i < MANY; i++) update_until(store, has_text(format("art/tile-%d", i), "newer"));
    assert_in_range(take_process_listings(), 1, MANY / 4);
    close_node_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_and_watching_list_each_folder_once),
        cmocka_unit_test(folder_that_has_just_changed_is_listed_twice_at_most),
        cmocka_unit_test(wrong_case_is_not_found_and_gets_the_real_spelling),
        cmocka_unit_test(file_is_found_as_soon_as_it_is_made),
        cmocka_unit_test(file_that_is_renamed_to_another_case_changes_its_name),
        cmocka_unit_test(names_stay_exact_when_any_allocation_fails),
        cmocka_unit_test(old_value_stays_while_another_program_pauses_in_its_save),
        cmocka_unit_test(reader_does_not_hold_up_a_reload),
        cmocka_unit_test(files_that_are_saved_together_share_a_look_at_the_processes),
    };
    workers = 2;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
