/* Wick: its levels, its tour as a user runs it, and the game's own code under other settings. */
#include "examples/wick/playing.h"

#include "assets.h"
#include "base/text.h"

/* ---- The levels -------------------------------------------------------------------------------------------------- */

/* Tries every route. It never returns to a cell unless something has changed since: `trodden` has a bit for each. */
static bool can_be_won(const Puzzle *puzzle, uint64_t trodden) {
    static const Cell steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    if (puzzle_is_won(puzzle)) return true;
    trodden |= (uint64_t)1 << (puzzle->flame.y * MOST_COLUMNS + puzzle->flame.x);
    for (size_t i = 0; i < LT_COUNT(steps); i++) {
        const Cell to = {puzzle->flame.x + steps[i].x, puzzle->flame.y + steps[i].y};
        if (!puzzle_can_hop(puzzle, to) || (trodden >> (to.y * MOST_COLUMNS + to.x) & 1)) continue;
        Puzzle next = *puzzle;
        puzzle_hop(&next, to);
        const Tile tile = puzzle_tile(puzzle, to);
        if (can_be_won(&next, tile == CANDLE || tile == OIL ? 0 : trodden)) return true;
    }
    return false;
}

TEST(every_level_can_be_won_with_little_to_spare) {
    for (int i = 0; i < LEVEL_COUNT; i++) {
        Puzzle puzzle = puzzle_read(read_text(format(ASSETS "/%s", lt_asset_name(level_files[i]))));
        assert_true(puzzle.candles >= 3);
        assert_true(can_be_won(&puzzle, 0));
        puzzle.wick -= 3;
        assert_false(can_be_won(&puzzle, 0));
    }
}

TEST(lily_pads_sink_and_oil_adds_wick) {
    Puzzle puzzle = puzzle_read("name: A\r\nhint: B\r\nwick: 2\r\n\r\n@ * + o c\r\n");
    assert_false(puzzle_can_hop(&puzzle, (Cell){-1, 0}));
    assert_false(puzzle_can_hop(&puzzle, (Cell){2, 0}));
    puzzle_hop(&puzzle, (Cell){1, 0});
    puzzle_hop(&puzzle, (Cell){2, 0});
    assert_false(puzzle_can_hop(&puzzle, (Cell){1, 0}));
    assert_int_equal(puzzle.wick, HOPS_IN_A_FLASK);
    for (int hop = 1; hop <= HOPS_IN_A_FLASK; hop++) puzzle_hop(&puzzle, (Cell){2 + hop % 2, 0});
    assert_true(puzzle_is_lost(&puzzle));
    assert_false(puzzle_can_hop(&puzzle, (Cell){4, 0}));
}

TEST(a_flame_with_wick_but_nowhere_to_go_has_lost) {
    Puzzle puzzle = puzzle_read("name: A\nhint: B\nwick: 9\n@ * o . c\n");
    puzzle_hop(&puzzle, (Cell){1, 0});
    assert_false(puzzle_is_lost(&puzzle));
    puzzle_hop(&puzzle, (Cell){2, 0});
    assert_true(puzzle_is_lost(&puzzle));
}

TEST(a_bad_level_says_what_is_wrong) {
    const char *const cases[][2] = {
        {"", "starts with"},
        {"name: A\nhint: B\nwick: 0\n@c", "from 1 to 40"},
        {"name: A\nhint: B\nwick: 5\n@xc", "is drawn with"},
        {"name: A\nhint: B\nwick: 5\n@ooooooooooc", "at most"},
        {"name: A\nhint: B\nwick: 5\n@\no\no\no\no\nc", "at most"},
        {"name: A\nhint: B\nwick: 5\n@@c", "one @"},
        {"name: A\nhint: B\nwick: 5\n@o", "at least one c"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        const Puzzle puzzle = puzzle_read(cases[i][0]);
        assert_contains(puzzle.hint, cases[i][1]);
        assert_false(puzzle_is_won(&puzzle));
    }
}

TEST(every_text_is_translated_and_can_be_drawn) {
    const Run check = must(run(TOOL " check '" ASSETS "'"));
    assert_string_equal(check.err, "");
    assert_contains(check.out, "Language de: ");
    assert_contains(check.out, "Language zh_CN: ");
    assert_lacks(check.out, "not translated");
    assert_lacks(check.out, "no font");
}

/* ---- The executable ---------------------------------------------------------------------------------------------- */

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

TEST(the_tour_started_from_the_root_loads_every_file_once) {
    const char *folder = scratch_folder();
    const char *data = new_data_folder();
    const Run tour = run("cd / && LANTERN_LOG='%s/log.txt' %s --tour '%s'", folder, WICK, folder);
    assert_lacks(tour.err, "lantern:");
    assert_int_equal(tour.status, 0);
    assert_false(DirectoryExists(data));

    const FilePathList files = LoadDirectoryFilesEx(ASSETS, ".png;.json;.toml;.txt;.ttf;.po;.ogg;.wav", true);
    const unsigned int assets = files.count - 1; /* lantern.toml is none */
    UnloadDirectoryFiles(files);
    assert_int_equal(assets, assets_catalog.asset_count);
    assert_contains(tour.out, "repeated loads: 0\nmisses: 0\nlongest loading time");
    /* A font's file is loaded as such, and a language's as a part of its translations. */
    const char *log = read_text(format("%s/log.txt", folder));
    for (size_t i = 0; i < assets_catalog.asset_count; i++) {
        const LtAsset *id = assets_catalog.assets[i];
        const char *type = lt_text_equal(id->type, "font") ? "font file" : id->type;
        const char *line = lt_text_ends_with(id->name, ".po")
                               ? format("loaded po files '%.*s'", (int)strlen(id->name) - 3, id->name)
                               : format("loaded %s '%s'", type, id->name);
        if (count_of(log, line) != 1) fail_msg("%s, in:\n%s", line, log);
    }

    /* The enlarged flame is the one that was chosen, which is blue. Only smooth filtering shades between its texels. */
    int steps[2] = {0, 0};
    for (int smooth = 0; smooth < 2; smooth++) {
        const Image shot = LoadImage(format("%s/%s.png", folder, smooth ? "06-settings-smooth" : "05-settings-sharp"));
        assert_int_equal(shot.width, LONG_SIDE);
        assert_true(GetImageColor(shot, 282, 300).b > GetImageColor(shot, 282, 300).r + 20);
        for (int x = 225; x < 340; x++) {
            steps[smooth] += !ColorIsEqual(GetImageColor(shot, x, 364), GetImageColor(shot, x + 1, 364));
        }
        UnloadImage(shot);
    }
    assert_true(steps[1] > steps[0] * 3 / 2);
}

/* ---- The game's code, in this process ---------------------------------------------------------------------------- */

TEST(between_levels_nothing_is_loaded_with_no_warm_cache) {
    LtGameDesc desc = test_game();
    desc.store.warm_bytes = LT_NO_WARM_CACHE;
    LtGame *game = lt_game_create(&desc);
    require(game);
    play_until(game, &title_scene);
    go(game, &level_scene, 0);
    const LtStats before = lt_store_stats(lt_game_store(game));

    go(game, &win_scene, 0);
    go(game, &level_scene, 1);
    assert_string_equal(((const World *)lt_game_scene(game)->parent->state)->puzzle.name, "Lily pads");
    go(game, &level_scene, 2);
    assert_int_equal(lt_store_stats(lt_game_store(game)).loads, before.loads);

    /* The cache really is off: what only the title uses has gone. */
    go(game, &title_scene, 0);
    assert_true(lt_store_stats(lt_game_store(game)).repeated_loads > 0);
    lt_game_destroy(game);
    assert_string_equal(reports.all, "");
}

TEST(a_switch_to_a_prefetched_scene_happens_on_the_next_frame) {
    const LtGameDesc desc = test_game();
    LtGame *game = lt_game_create(&desc);
    require(game);
    play_until(game, &title_scene);
    const LtVoice music = lt_music_voice(lt_game_store(game));
    go(game, &menu_scene, 0);
    assert_true(music.serial != 0 && lt_music_voice(lt_game_store(game)).serial == music.serial);
    assert_int_equal(lt_asset_status(lt_game_scene(game)->assets, TEX_BACKDROPS_POND), LT_NOT_HELD);
    settle(lt_game_store(game));
    const LtStats before = lt_store_stats(lt_game_store(game));

    const int level = 0;
    lt_scene_switch(lt_game_scene(game), &level_scene, &(LtSwitch){.args = &level, .args_size = sizeof level});
    lt_game_frame(game);
    assert_true(is_in(game, &level_scene));
    assert_true(lt_store_stats(lt_game_store(game)).warm_hits > before.warm_hits);
    assert_true(lt_music_voice(lt_game_store(game)).serial != music.serial);
    lt_game_destroy(game);
    assert_string_equal(reports.all, "");
}

static int pink_pixels;

static void count_pink(LtGame *game) {
    if (!is_in(game, &level_scene)) return;
    pink_pixels = 0;
    for (int x = 10; x < LONG_SIDE; x += LONG_SIDE / 8) {
        const Color color = screen_pixel(x, 440);
        pink_pixels += color.r > 200 && color.g < 100 && color.b > 150;
    }
}

TEST(with_no_assets_it_runs_in_checkers_with_one_message_for_each) {
    LtGameDesc desc = test_game();
    desc.root = format("%s/assets", scratch_folder());
    desc.end_frame = count_pink;
    LtGame *game = lt_game_create(&desc);
    require(game);
    play_until(game, &title_scene);
    const LtSceneDef *const route[] = {&menu_scene, &skins_scene, &settings_scene, &level_scene,
                                       &win_scene,  &pause_scene, &title_scene};
    for (size_t i = 0; i < LT_COUNT(route); i++) go(game, route[i], 0);
    lt_game_destroy(game);

    assert_in_range(pink_pixels, 1, 7);
    int named = 0;
    for (size_t i = 0; i < assets_catalog.asset_count; i++) {
        /* Only a sheet names its texture, so that is never asked for. Nor are fallbacks and translations. */
        const char *name = assets_catalog.assets[i]->name;
        const bool is_unknown = lt_word_index("pond/fire.png fonts/chinese.ttf", name) >= 0 ||
                                lt_text_ends_with(name, ".po") ||
                                (lt_text_starts_with(name, "skins/") && lt_text_ends_with(name, ".png"));
        if (count_of(reports.all, format("'%s'", name)) != !is_unknown) fail_msg("%s, in:\n%s", name, reports.all);
        named += !is_unknown;
    }
    assert_int_equal(reports.count, named + 1); /* and one for the folder */
}

TEST(it_remembers_the_levels_won_the_flame_and_the_settings) {
    const LtGameDesc desc = test_game();
    LtGame *game = lt_game_create(&desc);
    require(game);
    play_until(game, &title_scene);
    go(game, &level_scene, 2);
    go(game, &win_scene, 0);
    go(game, &settings_scene, 0);
    press(game, KEY_LEFT);
    for (int row = 0; row < 5; row++) press(game, KEY_DOWN);
    press(game, KEY_LEFT);
    lt_scene_push(lt_game_scene(game), &skins_scene, NULL);
    play_until(game, &skins_scene);
    press(game, KEY_RIGHT);
    press(game, KEY_ENTER);
    lt_game_destroy(game);

    const Player *player = wick_game().user;
    assert_null(player->skin);
    game = lt_game_create(&desc);
    require(game);
    assert_ptr_equal(player->skin, &skins[1]);
    for (int i = 0; i < LEVEL_COUNT; i++) assert_int_equal(player->solved[i], i == 2);
    assert_float_equal(lt_audio_volume(lt_game_store(game), LT_VOLUME_MASTER), 0.9, 1e-5);
    assert_string_equal(lt_translate(lt_game_store(game), "Play"), "开始");
    lt_game_destroy(game);
    assert_string_equal(reports.all, "");
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    set_variable("LC_ALL", "C");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_can_be_won_with_little_to_spare),
        cmocka_unit_test(lily_pads_sink_and_oil_adds_wick),
        cmocka_unit_test(a_flame_with_wick_but_nowhere_to_go_has_lost),
        cmocka_unit_test(a_bad_level_says_what_is_wrong),
        cmocka_unit_test(every_text_is_translated_and_can_be_drawn),
        cmocka_unit_test(the_tour_started_from_the_root_loads_every_file_once),
        cmocka_unit_test(between_levels_nothing_is_loaded_with_no_warm_cache),
        cmocka_unit_test(a_switch_to_a_prefetched_scene_happens_on_the_next_frame),
        cmocka_unit_test(with_no_assets_it_runs_in_checkers_with_one_message_for_each),
        cmocka_unit_test(it_remembers_the_levels_won_the_flame_and_the_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
