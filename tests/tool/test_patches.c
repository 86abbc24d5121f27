/* `pack --since`, and what a game makes of the patches. */
#include "support/heap.h"
#include "support/random.h"
#include "support/window/window.h"

#include "base/file.h"
#include "base/hash.h"

#define FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

static const char *work;
static Reports reports;
static LtStore *store;
static LtScope *scope;

#define tool(...) run("cd '%s' && " TOOL " %s", work, format(__VA_ARGS__))

static const char *at(const char *path) {
    return format("%s/%s", work, path);
}

static void open_game(const char *root) {
    reports = (Reports){0};
    store = lt_store_open(at(root), &(LtStoreDesc){.headless = true, .report = record_report, .report_user = &reports});
    scope = lt_scope_create(store, NULL, "test");
}

static void close_game(void) {
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

static void describe_file(const char *path, void *text) {
    const LtData data = lt_load_data(scope, path);
    lt_buffer_printf(text, "%s %llx", path, (unsigned long long)lt_hash_bytes(0, data.bytes, data.size));
    if (strstr(path, ".png")) lt_buffer_printf(text, " %d", lt_load_texture(scope, path).mipmaps);
    lt_buffer_append_string(text, "\n");
}

/* Each file, with its content and what the rules make of it. */
static const char *describe_game(void) {
    LtBuffer text = {0};
    settle(store);
    lt_buffer_printf(&text, "%zu\n", lt_store_desc(store)->limits.frames);
    lt_store_list(store, "**", describe_file, &text);
    return (const char *)keep_bytes(&text).data;
}

static const char *describe_pack(const char *pack) {
    open_game(pack);
    const char *description = describe_game();
    assert_string_equal(reports.all, "");
    close_game();
    return description;
}

static void edit_at_random(uint64_t *seed) {
    const int action = random_below(seed, 8), value = random_below(seed, 200);
    const char *stem = format("assets/%c/%d", 'a' + random_below(seed, 2), random_below(seed, 3));
    if (action < 2) write_png(work, format("%s.png", stem), 4, 4, (Color){(unsigned char)value, 0, 0, 255});
    if (action == 2 || action == 3) write_text(work, format("%s.txt", stem), format("%d", value));
    if (action == 4) lt_file_remove(at(format("%s.png", stem)));
    if (action == 5) lt_file_remove(at(format("%s.txt", stem)));
    if (action == 6) lt_file_remove(at("assets/lantern.toml"));
    if (action < 7) return;
    write_text(work, "assets/lantern.toml",
               format("limits.frames = %d\n[[asset]]\nmatch = '%c/*'\n%s = true\n", value + 1, stem[7],
                      value % 2 ? "mipmaps" : "ignore"));
}

TEST(any_series_of_patches_gives_exactly_each_new_game) {
    enum { SEEDS = 3, VERSIONS = 6, EDITS = 5 };
    for (uint64_t first_seed = 1; first_seed <= SEEDS; first_seed++) {
        uint64_t seed = first_seed;
        const char *wanted[VERSIONS], *options = first_seed == SEEDS ? "--originals" : "";
        work = scratch_folder();
        write_text(work, "assets/always.txt", "");
        for (int version = 0; version < VERSIONS; version++) {
            for (int i = 0; i < EDITS; i++) edit_at_random(&seed);
            must(tool("pack assets --out whole/%d.pack %s", version, options));
            if (version > 0)
                must(tool("pack assets --since whole/%d.pack --out patches/%d.pack", version - 1, version));
            wanted[version] = describe_pack(format("whole/%d.pack", version));
        }

        /* One after another, under a game that holds every asset, and then off again. */
        open_game("whole/0.pack");
        assert_string_equal(describe_game(), wanted[0]);
        for (int version = 1; version < VERSIONS; version++) {
            assert_int_equal(lt_mount(store, at(format("patches/%d.pack", version)), NULL), LT_OK);
            assert_string_equal(describe_game(), wanted[version]);
        }
        assert_int_equal(lt_unmount(store, at("patches/3.pack")), LT_OK);
        assert_string_equal(describe_game(), wanted[2]);
        assert_string_equal(reports.all, "");
        close_game();

        must(run("cp '%s' '%s'", at("whole/0.pack"), at("patches/game.pack")));
        assert_string_equal(describe_pack("patches/game"), wanted[VERSIONS - 1]);
    }
}

/* Makes the next version of a game whose one text says which it is. */
static void make_version(const char *name) {
    write_text(work, "assets/version.txt", name);
    must(tool("pack assets --release --out versions/%s.pack", name));
}

static void start_release(void) {
    work = scratch_folder();
    write_png(work, "assets/hero.png", 8, 8, RED);
    make_version("1");
    must(tool("pack assets --release --out game/assets.pack"));
}

static void make_patch(const char *from, const char *to, const char *file) {
    make_version(to);
    must(tool("pack assets --since versions/%s.pack --out 'game/%s'", from, file));
}

static const char *version_played(void) {
    open_game("game/assets.pack");
    const char *version = format("%s", lt_load_data(scope, "version.txt").text);
    close_game();
    return version;
}

TEST(a_release_mounts_the_patches_beside_it_in_their_order_whatever_their_names) {
    start_release();
    make_patch("1", "2", "z hotfix.pack");
    make_patch("2", "3", "a update.PATCH");
    assert_string_equal(version_played(), "3");
    make_patch("1", "4", "zz all-in-one-9.pack");
    make_patch("1", "5", "zz all-in-one-10.pack");
    assert_string_equal(version_played(), "5");
    assert_string_equal(reports.all, "");
    assert_contains(must(tool("check game/assets.pack")).err,
                    "with the patches beside it, up to 'zz all-in-one-10.pack'");

    /* A game that mounts one of them itself, and a player who has the whole new version and the old patches. */
    open_game("game/assets.pack");
    assert_int_equal(lt_mount(store, at("game/zz all-in-one-10.pack"), NULL), LT_OK);
    assert_string_equal(lt_mount_of(store, "version.txt"), at("game/assets.pack"));
    close_game();
    must(tool("pack assets --release --out game/assets.pack"));
    assert_string_equal(version_played(), "5");
    assert_string_equal(reports.all, "");
}

TEST(a_patch_over_the_wrong_pack_is_refused_and_the_game_runs_unpatched) {
    start_release();
    /* This differs from the release only in pixels, which leave the entry's size and CRC as they are. */
    write_png(work, "assets/hero.png", 8, 8, BLUE);
    must(tool("pack assets --release --out versions/other.pack"));
    make_patch("other", "2", "update.pack");
    assert_string_equal(version_played(), "1");
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "mount 'update.pack': this patch was made for another pack");

    static const char *const roots[] = {"versions/1.pack", "assets"};
    for (size_t i = 0; i < LT_COUNT(roots); i++) {
        open_game(roots[i]);
        const char *before = describe_game();
        assert_int_equal(lt_mount(store, at("game/update.pack"), NULL), LT_BAD_DATA);
        assert_contains(reports.last, "this patch was made for another pack");
        assert_string_equal(describe_game(), before);
        close_game();
    }
    assert_contains(tool("check game/update.pack").err, "this patch was made for another pack");
    must(tool("check game/update.pack --over versions/other.pack"));

    /* It is no mistake beside the pack that it is for. */
    must(run("cp '%s' '%s'", at("versions/other.pack"), at("game/chapter.pack")));
    assert_string_equal(version_played(), "1");
    assert_string_equal(reports.all, "");
}

TEST(a_patch_that_was_cut_short_is_reported_and_the_earlier_ones_still_count) {
    start_release();
    make_patch("1", "2", "1.pack");
    make_patch("2", "3", "2.pack");
    make_patch("3", "4", "3.pack");
    const LtBytes whole = read_file(at("game/2.pack"));
    write_file(work, "game/2.pack", whole.data, whole.size - 30);
    assert_string_equal(version_played(), "2");
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "mount '2.pack': ");
    assert_contains(reports.last, "the game runs without this patch");
}

TEST(a_patch_holds_only_the_change_and_reloads_only_what_changed) {
    work = scratch_folder();
    for (int i = 0; i < 2000; i++) write_text(work, format("assets/texts/%d.txt", i), "the same");
    write_png(work, "assets/hero.png", 8, 8, RED);
    must(tool("pack assets --out old.pack"));
    write_png(work, "assets/hero.png", 8, 8, BLUE);
    assert_contains(must(tool("pack assets --since old.pack --out patch.pack")).out, "1 changed, 0 added, 0 removed");
    assert_true(read_file(at("patch.pack")).size < 1000);

    open_game("old.pack");
    lt_acquire_glob(scope, "**");
    lt_scope_wait(scope);
    assert_color(GetImageColor(lt_load_image(scope, "hero.png"), 0, 0), RED);
    lt_mount(store, at("patch.pack"), NULL);
    settle(store);
    assert_color(GetImageColor(lt_load_image(scope, "hero.png"), 0, 0), BLUE);
    assert_int_equal(lt_store_stats(store).reloads, 2);
    close_game();
}

static LtStatus count_layers(LtLoad *load) {
    const LtBytes *layers = NULL;
    return lt_load_read_layers(load, NULL, &layers, lt_load_value(load));
}

TEST(a_patch_stays_beneath_mods_and_is_no_layer_of_its_own) {
    static const LtType layered = {.name = "layered", .value_size = sizeof(size_t), .decode = count_layers};
    start_release();
    make_patch("1", "2", "update.pack");
    open_game("versions/1.pack");
    lt_store_add_type(store, &layered);
    lt_mount_memory(store, "mod", &(LtMemoryFile){"version.txt", "mod", 3}, 1, NULL);
    assert_int_equal(lt_mount(store, at("game/update.pack"), NULL), LT_OK);
    assert_string_equal(lt_load_data(scope, "version.txt").text, "mod");
    assert_int_equal(*(const size_t *)lt_load_asset(scope, &layered, "version.txt"), 2);
    assert_int_equal(lt_unmount(store, at("versions/1.pack")), LT_OK);
    assert_null(lt_mount_of(store, "hero.png"));
    close_game();
}

TEST(a_fonts_glyphs_are_patched_apart_from_its_file) {
    if (!file_exists(FONT)) skip();
    work = scratch_folder();
    const LtBytes font = read_file(FONT);
    write_file(work, "assets/text.ttf", font.data, font.size);
    write_text(work, "assets/lantern.toml", "[[asset]]\nmatch = '*.ttf'\nsizes = [12, 16]\n");
    must(tool("pack assets --out old.pack"));
    write_text(work, "assets/lantern.toml", "[[asset]]\nmatch = '*.ttf'\nsizes = [12, 20]\n");
    must(tool("pack assets --since old.pack --out patch.pack"));
    assert_true(read_file(at("patch.pack")).size < 20000);
    must(tool("pack assets --release --out new.pack && " TOOL " pack assets --since new.pack --out none.pack"));
    open_game("old.pack");
    assert_int_equal(lt_mount(store, at("patch.pack"), NULL), LT_OK);
    assert_int_equal(lt_mount(store, at("none.pack"), NULL), LT_OK);
    assert_int_equal(lt_load_font(scope, "text.ttf?size=20").baseSize, 20);
    close_game();
}

TEST(the_first_releases_pack_can_be_patched) {
    work = scratch_folder();
    write_text(work, "assets/new.txt", "new");
    must(tool("pack assets --since '" SOURCE_DIR "/tests/types/fixtures/version-1.pack' --out patch.pack"));
    must(tool("pack assets --out new.pack && cp '" SOURCE_DIR "/tests/types/fixtures/version-1.pack' old.pack"));
    const char *wanted = describe_pack("new.pack");
    assert_string_equal(describe_pack("old"), wanted);
}

TEST(since_takes_only_a_whole_pack_and_never_replaces_it) {
    start_release();
    make_patch("1", "2", "update.pack");
    assert_contains(tool("pack assets --since absent.pack --out x.pack").err, "absent.pack: not found");
    assert_contains(tool("pack assets --since assets --out x.pack").err, "assets: this is no pack");
    assert_contains(tool("pack assets --since assets/hero.png --out x.pack").err, "hero.png: this is no pack");
    assert_contains(tool("pack assets --since game/update.pack --out x.pack").err, "this is a patch");
    assert_contains(tool("pack assets --since game/assets.pack --out ./game/assets.pack").err, "would replace");
    assert_false(file_exists(at("x.pack")));
    assert_contains(must(tool("pack assets --since game/assets.pack --out x.bin")).err, "ends in .pack or .patch");
    assert_string_equal(version_played(), "2");
}

TEST(each_allocation_may_fail_while_patches_are_mounted) {
    start_release();
    make_patch("1", "2", "1.pack");
    make_patch("2", "3", "2.pack");
    for (long fail_at = 1;; fail_at++) {
        Heap heap = {.fail_at = fail_at};
        reports = (Reports){0};
        store = lt_store_open(at("game/assets.pack"), &(LtStoreDesc){.workers = LT_NO_WORKERS,
                                                                     .headless = true,
                                                                     .allocator = heap_allocator(&heap),
                                                                     .report = record_report,
                                                                     .report_user = &reports});
        scope = store ? lt_scope_create(store, NULL, "test") : NULL;
        const bool is_patched = scope && strcmp(lt_load_data(scope, "version.txt").text, "3") == 0;
        close_game();
        assert_int_equal(heap.living, 0);
        if (!is_patched) assert_contains(reports.all, "out of memory");
        if (heap.calls < fail_at) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_series_of_patches_gives_exactly_each_new_game),
        cmocka_unit_test(a_release_mounts_the_patches_beside_it_in_their_order_whatever_their_names),
        cmocka_unit_test(a_patch_over_the_wrong_pack_is_refused_and_the_game_runs_unpatched),
        cmocka_unit_test(a_patch_that_was_cut_short_is_reported_and_the_earlier_ones_still_count),
        cmocka_unit_test(a_patch_holds_only_the_change_and_reloads_only_what_changed),
        cmocka_unit_test(a_patch_stays_beneath_mods_and_is_no_layer_of_its_own),
        cmocka_unit_test(a_fonts_glyphs_are_patched_apart_from_its_file),
        cmocka_unit_test(the_first_releases_pack_can_be_patched),
        cmocka_unit_test(since_takes_only_a_whole_pack_and_never_replaces_it),
        cmocka_unit_test(each_allocation_may_fail_while_patches_are_mounted),
    };
    SetTraceLogLevel(LOG_NONE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
