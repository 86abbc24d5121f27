/* Switches, pushes and pops scenes in a real game, with files being saved, a mod going on and off, and little room in
 * the warm cache. After each round the game comes to rest, and must hold no more than it did after the warm-up. */
#include "game/soak/census.h"
#include "support/node.h"
#include "support/random.h"
#include "types/samples.h"

#include "base/file.h"
#include "base/thread.h"

enum {
    SET_COUNT = 4,
    ASSETS_IN_A_SCENE = 6,
    SWITCHES_BETWEEN_SAVES = 25,
    SWITCHES_BETWEEN_MODS = 20,
    WARM_BYTES = 128 << 10
};

/* What the allocator and the GL driver may keep for themselves. Over the whole run it is 400 bytes a switch. */
enum { MEMORY_SLACK_KIB = 4096 };

typedef struct Plan {
    int rounds, switches_in_a_round;
    bool watches_memory;
} Plan;

typedef struct SavedFile {
    const char *path;
    LtBytes versions[2];
    int saves;
} SavedFile;

static const char *const saved_names[] = {"hero.png", "p0.png",  "sky.png", "title.ttf", "tone.wav",
                                          "tint.fs",  "tri.bin", "tri.mtl", "level.txt", "hero.json"};

static struct {
    LtGame *game;
    const LtAsset *ids[SET_COUNT][SAMPLE_COUNT]; /* the world holds set 0, whose files are saved */
    SavedFile files[LT_COUNT(saved_names)];
    const char *draft, *mod;
    bool has_mod;
    uint64_t random;
    int entered, switches;
    Heap heap;
} soak = {.random = 1};

/* ---- Scenes ------------------------------------------------------------------------------------------------------ */

typedef struct Level {
    const LtAsset *ids[ASSETS_IN_A_SCENE];
} Level;

static bool is_a(const LtAsset *id, const LtType *type) {
    return strcmp(id->type, type->name) == 0;
}

static const LtAsset *any_asset(void) {
    const int set = random_below(&soak.random, SET_COUNT);
    return soak.ids[set][random_below(&soak.random, SAMPLE_COUNT)];
}

static void load_world(LtScene *scene) {
    for (size_t i = 0; i < SAMPLE_COUNT; i++) lt_acquire(scene->assets, soak.ids[0][i]);
}

static void load_level(LtScene *scene) {
    Level *level = scene->state;
    for (size_t i = 0; i < ASSETS_IN_A_SCENE; i++) {
        level->ids[i] = any_asset();
        lt_acquire(scene->assets, level->ids[i]);
    }
    lt_prefetch(lt_game_store(scene->game), any_asset());
}

static void play(LtScope *scope, const LtAsset *id) {
    if (is_a(id, &lt_sound_type)) {
        lt_sound_play(scope, (LtSoundId)id, NULL);
        PlaySound(lt_sound(scope, (LtSoundId)id));
    } else if (is_a(id, &lt_music_type)) {
        lt_music_play(scope, (LtMusicId)id, &(LtPlayOptions){.fade = 0.02F});
        PlayMusicStream(lt_music(scope, (LtMusicId)id));
    }
}

static void enter_level(LtScene *scene) {
    const Level *level = scene->state;
    for (size_t i = 0; i < ASSETS_IN_A_SCENE; i++) play(scene->assets, level->ids[i]);
    soak.entered++;
}

static void draw_asset(LtScope *scope, const LtAsset *id) {
    if (is_a(id, &lt_texture_type)) {
        DrawTexture(lt_texture(scope, (LtTextureId)id), 0, 0, WHITE);
    } else if (is_a(id, &lt_font_type)) {
        DrawTextEx(lt_font(scope, (LtFontId)id), "ABC", (Vector2){0, 0}, 16, 0, WHITE);
    } else if (is_a(id, &lt_sheet_type)) {
        lt_sheet_draw(lt_sheet(scope, (LtSheetId)id), 0, (Vector2){8, 8}, NULL, WHITE);
    } else if (is_a(id, &lt_shader_type)) {
        lt_shader_set_float(scope, (LtShaderId)id, "level", 0.5F);
        BeginShaderMode(lt_shader(scope, (LtShaderId)id));
        DrawRectangle(0, 0, 4, 4, WHITE);
        EndShaderMode();
    } else if (is_a(id, &lt_model_type)) {
        const Model model = lt_model(scope, (LtModelId)id);
        UpdateModelAnimation(model, lt_model_animation(scope, (LtModelId)id, "rise"), 1);
        DrawModel(model, (Vector3){0, 0, 0}, 8, WHITE);
    }
}

static void draw_level(LtScene *scene) {
    const Level *level = scene->state;
    for (size_t i = 0; i < ASSETS_IN_A_SCENE; i++) draw_asset(scene->assets, level->ids[i]);
}

static void enter_rest(LtScene *scene) {
    (void)scene;
    soak.entered++;
}

static const LtSceneDef world_scene = {.name = "world", .load = load_world};
static const LtSceneDef level_scene = {.name = "level",
                                       .parent = &world_scene,
                                       .state_size = sizeof(Level),
                                       .load = load_level,
                                       .enter = enter_level,
                                       .draw = draw_level};
static const LtSceneDef overlay_scene = {
    .name = "overlay", .state_size = sizeof(Level), .load = load_level, .enter = enter_level, .draw = draw_level};
static const LtSceneDef rest_scene = {.name = "rest", .enter = enter_rest};

/* ---- Playing ----------------------------------------------------------------------------------------------------- */

static void run_frame(double since_ms) {
    assert_true(lt_game_frame(soak.game));
    assert_string_equal(reports.all, "");
    if (lt_clock_ms() - since_ms > 60000) fail_msg("the game has been stuck for a minute");
}

#define run_until(condition) \
    for (const double since_ms = lt_clock_ms(); !(condition);) run_frame(since_ms)

static LtStats stats(void) {
    return lt_store_stats(lt_game_store(soak.game));
}

static void go_to(void (*change)(LtScene *, const LtSceneDef *, const LtSwitch *), const LtSceneDef *def) {
    const int entered = soak.entered;
    change(lt_game_scene(soak.game), def, &(LtSwitch){.draw_below = true});
    run_until(soak.entered > entered);
}

/* By rename, so that no load meets half a file. */
static void save_a_file(void) {
    SavedFile *file = &soak.files[(size_t)(soak.switches / SWITCHES_BETWEEN_SAVES) % LT_COUNT(soak.files)];
    const LtBytes bytes = file->versions[++file->saves % 2];
    FILE *draft = lt_stream_open(soak.draft, "wb");
    require(draft);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, draft), bytes.size);
    fclose(draft);
    assert_true(lt_file_replace(soak.draft, file->path));
}

static void toggle_mod(void) {
    LtStore *store = lt_game_store(soak.game);
    soak.has_mod = !soak.has_mod;
    assert_int_equal(soak.has_mod ? lt_mount(store, soak.mod, NULL) : lt_unmount(store, soak.mod), LT_OK);
}

static void play_round(int switches) {
    const size_t reloads = stats().reloads;
    for (int i = 0; i < switches; i++) {
        /* Now and then a scene is overtaken while it loads. */
        if (i % 7 == 6) {
            lt_scene_switch(lt_game_scene(soak.game), &level_scene, NULL);
            run_frame(lt_clock_ms());
        }
        go_to(lt_scene_switch, &level_scene);
        if (++soak.switches % SWITCHES_BETWEEN_SAVES == 0) save_a_file();
        if (soak.switches % SWITCHES_BETWEEN_MODS == 0) toggle_mod();
        if (i % 5 != 4) continue;
        go_to(lt_scene_push, &overlay_scene);
        lt_scene_pop(lt_game_scene(soak.game));
        run_until(lt_game_scene(soak.game)->def == &level_scene);
    }
    run_until(stats().reloads > reloads);
}

/* Lets go of everything, and has one file that nearly fills the warm cache push the rest out. */
static void come_to_rest(void) {
    LtStore *store = lt_game_store(soak.game);
    go_to(lt_scene_switch, &rest_scene);
    if (soak.has_mod) toggle_mod();
    lt_prefetch_clear(store);
    lt_voice_stop(lt_music_voice(store), 0);
    run_until(stats().pending == 0 && stats().resident_assets == stats().warm_assets);
    const LtDataId filler = lt_data_id(store, "filler");
    assert_int_equal(lt_asset_wait(lt_game_assets(soak.game), filler), LT_OK);
    lt_release(lt_game_assets(soak.game), filler);
    run_until(stats().resident_assets == 1 && stats().warm_assets == 1);
}

/* ---- The run ----------------------------------------------------------------------------------------------------- */

static const char *make_assets(void) {
    const char *folder = scratch_folder();
    for (int set = 0; set < SET_COUNT; set++) write_samples(format("%s/%d", folder, set));
    soak.mod = scratch_folder();
    for (int set = 0; set < SET_COUNT; set += 2) write_samples(format("%s/%d", soak.mod, set));
    write_text(folder, "filler", format("%*s", WARM_BYTES - 2, ""));
    write_text(folder, "level.txt", "ABC");
    soak.draft = format("%s/draft", folder);
    for (size_t i = 0; i < LT_COUNT(soak.files); i++) {
        const char *path = format("%s/0/%s", folder, saved_names[i]);
        soak.files[i] = (SavedFile){path, {read_file(path), read_file(path)}, 0};
    }
    soak.files[0].versions[1] = read_file(write_png(scratch_folder(), "larger.png", 96, 64, BLUE));
    return folder;
}

static void start_game(void) {
    SetTraceLogLevel(LOG_ERROR);
    soak.game = lt_game_create(&(LtGameDesc){
        .width = 64,
        .height = 64,
        .root = make_assets(),
        .first_scene = &rest_scene,
        .store = {.warm_bytes = WARM_BYTES,
                  .hot_reload = true,
                  .allocator = heap_allocator(&soak.heap),
                  .report = record_report,
                  .report_user = &reports},
        .target_fps = -1,
        .raylib_log_level = LOG_ERROR,
    });
    require(soak.game);
    for (int set = 0; set < SET_COUNT; set++) {
        for (size_t i = 0; i < SAMPLE_COUNT; i++) {
            const char *name = format("%d/%s", set, samples[i].name);
            soak.ids[set][i] = lt_asset_id(lt_game_store(soak.game), samples[i].type->name, name);
        }
    }
    run_until(soak.entered > 0);
}

static Census play_and_count(int switches) {
    play_round(switches);
    come_to_rest();
    const Census census = take_census();
    printf("%9d %8zu %8zu %9zu", soak.switches, stats().loads, stats().reloads, stats().evictions);
    for (Measure i = 0; i < MEASURE_COUNT; i++) printf("  %*ld", (int)strlen(measure_names[i]), census.of[i]);
    printf("\n");
    fflush(stdout);
    return census;
}

static Plan plan = {.rounds = 10, .switches_in_a_round = 1000, .watches_memory = true};

TEST(nothing_grows_after_the_warm_up) {
    start_game();
    printf("%9s %8s %8s %9s", "switches", "loads", "reloads", "evictions");
    for (Measure i = 0; i < MEASURE_COUNT; i++) printf("  %s", measure_names[i]);
    printf("\n");

    const Census warm = play_and_count(plan.switches_in_a_round);
    for (int round = 1; round < plan.rounds; round++) {
        const Census now = play_and_count(plan.switches_in_a_round);
        for (Measure i = 0; i < MEASURE_COUNT; i++) {
            const bool has_grown = i == RESIDENT_KIB ? plan.watches_memory && now.of[i] > warm.of[i] + MEMORY_SLACK_KIB
                                                     : now.of[i] > warm.of[i];
            if (has_grown) fail_msg("%s grew from %ld to %ld", measure_names[i], warm.of[i], now.of[i]);
        }
    }
    assert_true(stats().evictions > (size_t)soak.switches);
    lt_game_destroy(soak.game);
    assert_string_equal(reports.all, "");
    assert_int_equal(soak.heap.living, 0);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--short") == 0) plan = (Plan){.rounds = 3, .switches_in_a_round = 100};
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_grows_after_the_warm_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
