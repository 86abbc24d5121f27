/* The callbacks of LtGameDesc, the settings that it remembers, and the traps of a game that has just been ported. */
#include "game/playing.h"

#include "base/hash.h"
#include "support/audio_files.h"

static const char *events;
static Texture2D kept;

static void note(const char *event) {
    if (!strstr(format(" %s", events), format(" %s ", event))) events = format("%s%s ", events, event);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it takes a type */
#define NOTES(Type, name)                   \
    static void note_##name(Type *unused) { \
        (void)unused;                       \
        note(#name);                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
NOTES(LtScene, load)
NOTES(LtScene, enter)
NOTES(LtScene, draw)
NOTES(LtScene, unload)
NOTES(LtGame, draw_over)

static const LtSceneDef noted = {
    .name = "noted", .load = note_load, .enter = note_enter, .draw = note_draw, .unload = note_unload};

static LtAsset red = {.type = "texture", .name = "red.png", .symbol = "TEX_RED"};
static LtAsset slow = {.index = 1, .type = "node", .name = "slow", .symbol = "SLOW"};

/* `main` reaches the first so many of those two. */
static const LtCatalog *catalog(size_t count) {
    static const LtAsset *const assets[] = {&red, &slow};
    static LtCatalog found;
    red.hash = lt_hash_asset(red.type, red.name);
    slow.hash = lt_hash_asset(slow.type, slow.name);
    found = (LtCatalog){.assets = assets, .asset_count = 2, .game_assets = assets, .game_asset_count = count};
    return &found;
}

static void keep_red(LtGame *starting) {
    kept = lt_texture(lt_game_assets(starting), (LtTextureId)&red);
}

static void ready(LtGame *starting) {
    assert_lacks(events, "ready");
    assert_int_equal(lt_scope_status(lt_game_assets(starting), NULL), LT_OK);
    keep_red(starting);
    note("ready");
}

static void stop(LtGame *ending) {
    assert_null(lt_game_scene(ending));
    assert_int_equal(lt_save_write(lt_game_store(ending), "last", "words", 5), LT_OK);
    note(lt_asset_status(lt_game_assets(ending), &red) == LT_NOT_HELD ? "too late" : "stop");
}

static void present_nothing(LtGame *drawn, const LtPresentation *frame) {
    (void)drawn;
    (void)frame;
    note("present");
}

static LtGameDesc with_every_hook(void) {
    events = "";
    return (LtGameDesc){.catalog = catalog(2),
                        .first_scene = &noted,
                        .store.save_folder = "Moth",
                        .ready = ready,
                        .draw_over = note_draw_over,
                        .present = present_nothing,
                        .stop = stop};
}

TEST(hooks_wait_for_what_main_reaches_and_run_in_order) {
    const char *data = new_data_folder();
    create_game(with_every_hook());
    for (int i = 0; i < 10; i++) look();
    assert_string_equal(events, "load ");
    open_gate();
    while (!lt_game_scene(game)) look();
    assert_color(texture_pixel(kept, 0, 0), RED);
    end_game();
    assert_string_equal(events, "load ready draw_over present enter draw unload stop ");
    assert_true(file_exists(format("%s/Moth/last.save", data)));
    assert_int_equal(reports.count, 0);
}

TEST(game_that_is_closed_while_it_loads_still_stops) {
    new_data_folder();
    create_game(with_every_hook());
    look();
    end_game();
    assert_string_equal(events, "load unload stop ");
}

static void load_everything_now(LtScene *scene) {
    lt_scope_wait(lt_game_assets(scene->game));
}

TEST(ready_comes_before_enter_even_if_the_first_load_blocks) {
    static const LtSceneDef eager = {.name = "eager", .load = load_everything_now, .enter = note_enter};
    events = "";
    start_game((LtGameDesc){.catalog = catalog(1), .first_scene = &eager, .ready = ready});
    assert_string_equal(events, "ready enter ");
    end_game();
}

static void acquire_and_keep_red(LtGame *starting) {
    lt_acquire(lt_game_assets(starting), &red);
    keep_red(starting);
}

TEST(global_that_start_fills_is_never_a_placeholder_and_a_miss_there_names_ready) {
    events = "";
    start_game((LtGameDesc){.catalog = catalog(1), .first_scene = &noted, .start = keep_red});
    assert_contains(reports.all, "move this code to the callback .ready");
    assert_color(texture_pixel(kept, 0, 0), RED);
    end_game();
    start_game((LtGameDesc){.catalog = catalog(1), .first_scene = &noted, .start = acquire_and_keep_red});
    assert_color(texture_pixel(kept, 0, 0), RED);
    end_game();
    assert_int_equal(reports.count, 0);
}

static void play_at_once(LtScene *scene) {
    const LtBytes tone = tone_wav(1, 22050);
    write_file(root, "tone.wav", tone.data, tone.size);
    const LtMusicId music = lt_music_id(lt_scope_store(scene->assets), "tone.wav");
    lt_acquire(scene->assets, music);
    assert_true(lt_voice_is_playing(lt_music_play(scene->assets, music, NULL)));
    assert_int_equal(lt_asset_status(scene->assets, music), LT_PENDING);
}

TEST(music_that_load_starts_does_not_block_the_frame) {
    static const LtSceneDef scene = {.name = "music", .load = play_at_once};
    start_game((LtGameDesc){.first_scene = &scene});
    end_game();
    assert_int_equal(reports.count, 0);
}

TEST(quit_from_draw_ends_the_game_with_that_frame) {
    static const LtSceneDef quitter = {.name = "quitter", .draw = lt_scene_quit};
    create_game((LtGameDesc){.first_scene = &quitter});
    assert_false(lt_game_frame(game));
    end_game();
}

TEST(copies_of_images_and_waves_are_the_games_to_change_and_free) {
    events = "";
    start_game((LtGameDesc){.first_scene = &noted});
    LtScope *scope = lt_game_assets(game);
    Image image = lt_load_image_copy(scope, "red.png");
    ImageColorReplace(&image, RED, BLUE);
    assert_color(GetImageColor(image, 0, 0), BLUE);
    UnloadImage(image);
    assert_color(GetImageColor(lt_load_image(scope, "red.png"), 0, 0), RED);

    const LtBytes tone = tone_wav(1, 8000);
    write_file(root, "tone.wav", tone.data, tone.size);
    Wave wave = lt_load_wave_copy(scope, "tone.wav");
    WaveCrop(&wave, 0, 100);
    assert_int_equal(wave.frameCount, 100);
    UnloadWave(wave);
    assert_memory_equal(lt_load_wave(scope, "tone.wav").data, tone.data + tone.size - 16000, 16000);
    end_game();
    assert_int_equal(reports.count, 0);
}

static LtStatus read_user(LtLoad *load) {
    *(int *)lt_load_value(load) = *(const int *)lt_load_user(load);
    return LT_OK;
}

TEST(callbacks_of_a_type_get_its_user_pointer) {
    int number = 7;
    const LtType type = {.name = "number", .value_size = sizeof number, .decode = read_user, .user = &number};
    events = "";
    start_game((LtGameDesc){.first_scene = &noted});
    lt_store_add_type(lt_game_store(game), &type);
    assert_int_equal(*(const int *)lt_load_asset(lt_game_assets(game), &type, "red.png"), 7);
    end_game();
}

/* ---- Settings ---------------------------------------------------------------------------------------------------- */

static void set_defaults(LtGame *starting) {
    lt_audio_set_volume(lt_game_store(starting), LT_VOLUME_MUSIC, 0.7F);
    lt_sound_group_set_volume(lt_game_store(starting), "speech", 0.5F);
    lt_texture_set_filtering(lt_game_store(starting), LT_FILTER_BILINEAR, 0);
}

static LtStore *start_remembering(bool fullscreen) {
    events = "";
    start_game((LtGameDesc){.first_scene = &noted,
                            .fullscreen = fullscreen,
                            .store.save_folder = "Moth",
                            .start = set_defaults,
                            .remember_settings = true});
    return lt_game_store(game);
}

static void fail_to_list(const char *name, void *user) {
    (void)user;
    fail_msg("%s is listed", name);
}

TEST(players_settings_win_over_the_games_in_the_next_run) {
    const char *file = format("%s/Moth/lantern-settings.save", new_data_folder());
    start_remembering(false);
    look();
    end_game();
    assert_false(file_exists(file));

    LtStore *store = start_remembering(false);
    lt_audio_set_volume(store, LT_VOLUME_MASTER, 0.3F);
    look();
    assert_int_equal(lt_save_wait(store, "lantern-settings"), LT_OK); /* so a crash does not lose it */
    lt_audio_set_volume(store, LT_VOLUME_MUSIC, 0);
    lt_sound_group_set_volume(store, "speech", 1);
    lt_sound_group_set_volume(store, "\"odd\"\n", 0.25F);
    lt_texture_set_filtering(store, LT_FILTER_POINT, 0);
    lt_game_set_fullscreen(game, true);
    end_game();

    store = start_remembering(false);
    assert_true(lt_audio_volume(store, LT_VOLUME_MASTER) == 0.3F && lt_audio_volume(store, LT_VOLUME_MUSIC) == 0);
    assert_true(lt_audio_volume(store, LT_VOLUME_SOUND) == 1 && lt_sound_group_volume(store, "speech") == 1);
    assert_true(lt_sound_group_volume(store, "\"odd\"\n") == 0.25F);
    assert_int_equal(lt_texture_filtering(store).filter, LT_FILTER_POINT);
    assert_true(IsWindowState(FLAG_BORDERLESS_WINDOWED_MODE));
    assert_int_equal(lt_save_list(store, NULL, fail_to_list, NULL), LT_OK);
    lt_game_set_fullscreen(game, false);
    end_game();

    start_remembering(true);
    assert_false(IsWindowState(FLAG_BORDERLESS_WINDOWED_MODE));
    end_game();
    assert_int_equal(reports.count, 0);
}

TEST(settings_of_format_1_keep_opening_and_unknown_keys_are_ignored) {
    const char *text = "{\"master_volume\": 0.5, \"sound_volume\": \"loud\", \"group_volumes\": {\"ui\": 0}, "
                       "\"filter\": \"trilinear\", \"anisotropy\": 1, \"fullscreen\": true, \"later\": [1]}";
    new_data_folder();
    lt_save_write(start_remembering(false), "lantern-settings", text, strlen(text));
    end_game();
    LtStore *store = start_remembering(false);
    assert_true(lt_audio_volume(store, LT_VOLUME_MASTER) == 0.5F && lt_audio_volume(store, LT_VOLUME_MUSIC) == 0.7F);
    assert_true(lt_audio_volume(store, LT_VOLUME_SOUND) == 1 && lt_sound_group_volume(store, "ui") == 0);
    assert_int_equal(lt_texture_filtering(store).filter, LT_FILTER_TRILINEAR);
    assert_true(lt_game_is_fullscreen(game));
    end_game();
    assert_int_equal(reports.count, 0);
}

TEST(damaged_settings_or_a_missing_folder_are_reported_once_and_the_game_runs) {
    write_text(new_data_folder(), "Moth/lantern-settings.save", "{");
    assert_true(lt_audio_volume(start_remembering(false), LT_VOLUME_MUSIC) == 0.7F);
    end_game();
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "is damaged");

    start_game((LtGameDesc){.first_scene = &noted, .remember_settings = true});
    lt_audio_set_volume(lt_game_store(game), LT_VOLUME_MASTER, 0.3F);
    end_game();
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "set .store.save_folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hooks_wait_for_what_main_reaches_and_run_in_order),
        cmocka_unit_test(game_that_is_closed_while_it_loads_still_stops),
        cmocka_unit_test(ready_comes_before_enter_even_if_the_first_load_blocks),
        cmocka_unit_test(global_that_start_fills_is_never_a_placeholder_and_a_miss_there_names_ready),
        cmocka_unit_test(music_that_load_starts_does_not_block_the_frame),
        cmocka_unit_test(quit_from_draw_ends_the_game_with_that_frame),
        cmocka_unit_test(copies_of_images_and_waves_are_the_games_to_change_and_free),
        cmocka_unit_test(callbacks_of_a_type_get_its_user_pointer),
        cmocka_unit_test(players_settings_win_over_the_games_in_the_next_run),
        cmocka_unit_test(settings_of_format_1_keep_opening_and_unknown_keys_are_ignored),
        cmocka_unit_test(damaged_settings_or_a_missing_folder_are_reported_once_and_the_game_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
