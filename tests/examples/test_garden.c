/* Garden, the example with types of its own: played from its folder, with its mod, and as a patched pack. */
#include "support/window/window.h"
#include "types/types.h"

#define GARDEN SOURCE_DIR "/examples/own_type"

int garden_main(void);
int take_game(const LtGameDesc *desc);

enum { KEY_DOWN_EVENT = 2, KEY_UP_EVENT = 1 };

static LtGameDesc garden;
static LtGame *game;
static Reports reports;
static int yellow_pixels;

int take_game(const LtGameDesc *desc) {
    garden = *desc;
    return 0;
}

/* Only wasps are this yellow. */
static void look(LtGame *looked_at) {
    (void)looked_at;
    screen_pixel(0, 0);
    const Image screen = LoadImageFromScreen();
    yellow_pixels = 0;
    for (int i = 0; i < screen.width * screen.height; i++) {
        yellow_pixels += ColorIsEqual(((const Color *)screen.data)[i], (Color){0xFF, 0xD4, 0x3B, 0xFF});
    }
    UnloadImage(screen);
}

#define play_until(condition)                                           \
    for (int frames = 0; lt_game_frame(game), !(condition); frames++) { \
        if (frames > 1200) fail_msg("never came true: %s", #condition); \
    }

static void start_in(const char *folder) {
    assert_true(ChangeDirectory(folder));
    assert_int_equal(garden_main(), 0);
    reports = (Reports){0};
    garden.store.report = record_report;
    garden.store.report_user = &reports;
    garden.window_width = garden.window_height = 0;
    garden.raylib_log_level = LOG_ERROR;
    garden.end_frame = look;
    game = lt_game_create(&garden);
    require(game);
    play_until(lt_game_scene(game));
}

static int end_game(void **state) {
    (void)state;
    lt_game_destroy(game);
    assert_string_equal(reports.all, "");
    return 0;
}

static void press(int key) {
    PlayAutomationEvent((AutomationEvent){.type = KEY_DOWN_EVENT, .params = {key}});
    lt_game_frame(game);
    PlayAutomationEvent((AutomationEvent){.type = KEY_UP_EVENT, .params = {key}});
    lt_game_frame(game);
}

static const void *held(const LtType *type, const char *name) {
    return lt_asset_value(lt_game_scene(game)->assets, type, lt_asset_id(lt_game_store(game), type->name, name));
}

static const Level *first_level(void) {
    return held(&level_type, "levels/1.json");
}

static void switch_mod_on_and_off(void) {
    assert_int_equal(yellow_pixels, 0);
    press(KEY_SPACE);
    play_until(yellow_pixels > 100);
    assert_string_equal(first_level()->title, "The lawn, with wasps");
    assert_int_equal(first_level()->enemy_count, 4);
    press(KEY_SPACE);
    play_until(yellow_pixels == 0);
    assert_int_equal(first_level()->enemy_count, 2);
}

TEST(mod_extends_the_first_level_while_its_music_plays) {
    start_in(GARDEN);
    play_until(lt_voice_is_playing(lt_music_voice(lt_game_store(game))));
    assert_int_equal(((const Campaign *)held(&campaign_type, "main.json"))->level_count, 2);
    switch_mod_on_and_off();
}

TEST(packed_game_takes_its_packed_mod_and_the_patch_beside_it) {
    const char *release = scratch_folder(), *next = scratch_folder();
    must(run("cd '%s' && " GARDEN_TOOL " pack '" GARDEN "/assets' --out assets.pack --release && " GARDEN_TOOL
             " pack '" GARDEN "/wasps' --over assets.pack --out wasps.pack",
             release));
    must(run("cp -R '" GARDEN "/assets/.' '" GARDEN "/update/.' '%s'", next));
    assert_contains(
        must(run("cd '%s' && " GARDEN_TOOL " pack '%s' --since assets.pack --out update-1.pack", release, next)).out,
        "1 changed, 1 added, 0 removed");
    start_in(release);
    assert_int_equal(((const Campaign *)held(&campaign_type, "main.json"))->level_count, 3);
    assert_float_equal(first_level()->enemies[0].enemy->speed, 2, 0);
    switch_mod_on_and_off();
}

TEST(its_tool_finds_every_file_used) {
    const Run check = must(run(GARDEN_TOOL " check '" GARDEN "/assets' --sources '" GARDEN "'"));
    assert_string_equal(check.err, "");
    assert_contains(check.out, "Every asset decodes.");
    assert_lacks(check.out, "mentions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(mod_extends_the_first_level_while_its_music_plays, end_game),
        cmocka_unit_test_teardown(packed_game_takes_its_packed_mod_and_the_patch_beside_it, end_game),
        cmocka_unit_test(its_tool_finds_every_file_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
