/* The platformer, played with keys from a copy of its assets, which are edited while it runs. */
#include "support/window/window.h"

#include <lantern/tilemap.h>

#define ASSETS SOURCE_DIR "/examples/platformer/assets"

/* The example's own source, so that the test can see the hero, hold the clock and run each frame. */
static LtGameDesc platformer;

static int take_game(const LtGameDesc *desc) {
    platformer = *desc;
    return 0;
}

#define main platformer_main
#define lt_run take_game
#undef GetFrameTime
#define GetFrameTime() (1.0F / 60)
int platformer_main(void);
#include "../../examples/platformer/main.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

enum { KEY_DOWN_EVENT = 2, KEY_UP_EVENT = 1 };

static const char *folder;
static LtGame *game;
static Reports reports;
static const Hero *player;

#define play_until(condition)                                           \
    for (int frames = 0; lt_game_frame(game), !(condition); frames++) { \
        if (frames > 3000) fail_msg("never came true: %s", #condition); \
    }

static void copy_asset(const char *name) {
    const LtBytes bytes = read_file(format(ASSETS "/%s", name));
    write_file(folder, name, bytes.data, bytes.size);
}

static int start_game(void **state) {
    (void)state;
    static const char *const names[] = {"level.tmx", "tiles.tsx", "tiles.png", "hills.png", "hero.aseprite"};
    folder = scratch_folder();
    for (size_t i = 0; i < LT_COUNT(names); i++) copy_asset(names[i]);
    platformer_main();
    reports = (Reports){0};
    platformer.root = folder;
    platformer.store = (LtStoreDesc){.hot_reload = true, .report = record_report, .report_user = &reports};
    platformer.window_width = platformer.window_height = 0;
    platformer.target_fps = 500;
    platformer.raylib_log_level = LOG_ERROR;
    game = lt_game_create(&platformer);
    require(game);
    play_until(lt_game_scene(game));
    player = lt_game_scene(game)->state;
    play_until(player->is_on_ground);
    return 0;
}

static int end_game(void **state) {
    (void)state;
    lt_game_destroy(game);
    assert_string_equal(reports.all, "");
    return 0;
}

static void hold(int key, bool is_down) {
    PlayAutomationEvent((AutomationEvent){.type = is_down ? KEY_DOWN_EVENT : KEY_UP_EVENT, .params = {key}});
}

static void jump_at(float x) {
    play_until(player->feet.x >= x && player->is_on_ground);
    hold(KEY_SPACE, true);
    lt_game_frame(game);
    hold(KEY_SPACE, false);
}

static void edit(const char *name, const char *from, const char *to) {
    const char *text = read_text(format("%s/%s", folder, name)), *at = strstr(text, from);
    require(at);
    write_text(folder, name, format("%.*s%s%s", (int)(at - text), text, to, at + strlen(from)));
}

TEST(a_wall_stops_the_hero_and_spikes_send_it_back) {
    hold(KEY_RIGHT, true);
    for (int i = 0; i < 90; i++) lt_game_frame(game);
    assert_in_range((int)player->feet.x, 105, 107);
    assert_int_equal((int)player->feet.y, 160);
    jump_at(100);
    jump_at(150);
    play_until(player->feet.y > 170);
    play_until(player->feet.x < 50);
    assert_false(player->has_won);
}

TEST(the_level_can_be_won) {
    static const float jumps[] = {90, 150, 200, 270, 480, 555, 620, 680};
    hold(KEY_RIGHT, true);
    for (size_t i = 0; i < LT_COUNT(jumps); i++) jump_at(jumps[i]);
    play_until(player->has_won);
}

TEST(saving_the_tileset_and_the_map_changes_what_the_hero_stands_on) {
    edit("tiles.tsx", "<tile id=\"1\">\n  <objectgroup draworder=\"index\">\n   <object id=\"1\" x=\"0\" y=\"0\"",
         "<tile id=\"1\">\n  <objectgroup draworder=\"index\">\n   <object id=\"1\" x=\"0\" y=\"5\"");
    play_until(player->is_on_ground && player->feet.y == 165);
    edit("level.tmx", "name=\"ground\"", "name=\"ground\" offsety=\"8\"");
    play_until(player->is_on_ground && player->feet.y == 173);
}

TEST(saving_the_hero_changes_its_clips) {
    LtScope *scope = lt_game_scene(game)->assets;
    const LtBytes saved = read_file(ASSETS "/hero.aseprite");
    unsigned char *bytes = (unsigned char *)saved.data;
    for (size_t i = 0; i + 4 <= saved.size; i++) {
        if (memcmp(bytes + i, "jump", 4) == 0) bytes[i] = 'b';
    }
    write_file(folder, "hero.aseprite", bytes, saved.size);
    play_until(lt_sheet_find_clip(lt_sheet(scope, SHEET_HERO), "bump") >= 0);
    assert_true(player->is_on_ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_wall_stops_the_hero_and_spikes_send_it_back, start_game, end_game),
        cmocka_unit_test_setup_teardown(the_level_can_be_won, start_game, end_game),
        cmocka_unit_test_setup_teardown(saving_the_tileset_and_the_map_changes_what_the_hero_stands_on, start_game,
                                        end_game),
        cmocka_unit_test_setup_teardown(saving_the_hero_changes_its_clips, start_game, end_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
