/* Wick, under input that is hasty or stray. tests/web/wick.test.js has touches. */
#include "examples/wick/playing.h"

static LtGame *game;

static void wait_for_clicks(void) {
    while (lt_scene_seconds_since_change(lt_game_scene(game)) < 0.4F) lt_game_frame(game);
}

static void start(LtGameDesc desc, const LtSceneDef *def) {
    desc.first_switch.fade = 0;
    game = lt_game_create(&desc);
    require(game);
    play_until(game, &title_scene);
    go(game, def, 0);
    wait_for_clicks();
}

static const World *world(void) {
    return lt_game_scene(game)->parent->state;
}

static void land(void) {
    while (world()->path_length > 0) lt_game_frame(game);
}

static void end(void) {
    lt_game_destroy(game);
    assert_string_equal(reports.all, "");
}

/* All within one frame. */
static void press_together(const int *keys, size_t count) {
    for (size_t i = 0; i < count; i++) inject(KEY_DOWN_EVENT, keys[i], 0);
    lt_game_frame(game);
    for (size_t i = 0; i < count; i++) inject(KEY_UP_EVENT, keys[i], 0);
}

static void stroke(int from_x, int from_y, int to_x, int to_y) {
    inject(POINTER_EVENT, from_x, from_y);
    play_with(game, BUTTON_DOWN_EVENT, MOUSE_BUTTON_LEFT, 0);
    inject(POINTER_EVENT, to_x, to_y);
    play_with(game, BUTTON_UP_EVENT, MOUSE_BUTTON_LEFT, 0);
}

TEST(keys_during_a_hop_are_all_kept_until_undo_or_restart) {
    start(test_game(), &level_scene);
    press_together((int[]){KEY_RIGHT, KEY_D, KEY_UP}, 3);
    land();
    assert_true(world()->hops == 3 && world()->puzzle.candles_lit == 1);

    press_together((int[]){KEY_RIGHT, KEY_D}, 2);
    press(game, KEY_Z);
    land();
    assert_int_equal(world()->hops, 3);
    press(game, KEY_Z);
    assert_int_equal(world()->hops, 2);

    press_together((int[]){KEY_UP, KEY_RIGHT}, 2);
    press(game, KEY_R);
    land();
    assert_int_equal(world()->hops, 0);

    press_together((int[]){KEY_LEFT_CONTROL, KEY_D}, 2);
    land();
    assert_int_equal(world()->hops, 0);
    end();
}

TEST(a_swipe_hops_its_own_way_and_the_bars_and_a_button_that_is_slid_off_do_nothing) {
    LtGameDesc desc = test_game();
    desc.window_width = LONG_SIDE + 200;
    desc.window_height = SHORT_SIDE;
    start(desc, &level_scene);
    stroke(1100, 300, 1100, 300);
    land();
    assert_int_equal(world()->hops, 0);
    stroke(120, 300, 200, 310); /* left of the flame, toward the right */
    land();
    assert_int_equal(world()->hops, 1);
    stroke(830, 40, 830, 200);
    land();
    assert_int_equal(world()->hops, 1);
    stroke(830, 40, 832, 42);
    assert_int_equal(world()->hops, 0);
    end();
}

TEST(an_upright_window_turns_the_pond_and_the_keys) {
    LtGameDesc desc = test_game();
    desc.window_width = 390;
    desc.window_height = 844;
    start(desc, &level_scene);
    assert_true(lt_game_size(game).x == SHORT_SIDE);
    press_together((int[]){KEY_DOWN, KEY_S, KEY_LEFT}, 3);
    land();
    assert_int_equal(world()->puzzle.candles_lit, 1);
    end();
}

TEST(a_drag_moves_one_slider_and_reaches_its_end) {
    start(test_game(), &settings_scene);
    LtStore *store = lt_game_store(game);
    inject(POINTER_EVENT, 780, 130);
    play_with(game, BUTTON_DOWN_EVENT, MOUSE_BUTTON_LEFT, 0);
    play_with(game, POINTER_EVENT, 700, 188);
    assert_float_equal(lt_audio_volume(store, LT_VOLUME_MASTER), 0.5, 1e-5);
    inject(POINTER_EVENT, 300, 246);
    play_with(game, BUTTON_UP_EVENT, MOUSE_BUTTON_LEFT, 0);
    assert_float_equal(lt_audio_volume(store, LT_VOLUME_MASTER), 0, 1e-5);
    assert_float_equal(lt_audio_volume(store, LT_VOLUME_MUSIC), 0.7, 1e-5);
    assert_float_equal(lt_audio_volume(store, LT_VOLUME_SOUND), 1, 1e-5);
    end();
}

TEST(the_flame_can_be_changed_from_the_pause_or_left_as_it_is) {
    LtGameDesc desc = test_game();
    desc.store.warm_bytes = LT_NO_WARM_CACHE;
    start(desc, &level_scene);
    press(game, KEY_ESCAPE);
    play_until(game, &pause_scene);
    press(game, KEY_DOWN);
    for (int visit = 0; visit < 2; visit++) {
        press(game, KEY_ENTER);
        play_until(game, &skins_scene);
        wait_for_clicks();
        stroke(480, visit == 0 ? 490 : 300, 480, visit == 0 ? 490 : 300);
        play_until(game, &pause_scene);
        assert_ptr_equal(((const Player *)desc.user)->skin, &skins[visit]);
    }
    lt_game_frame(game);
    end();
}

TEST(the_last_level_leads_only_to_the_levels) {
    start(test_game(), &menu_scene);
    go(game, &level_scene, LEVEL_COUNT - 1);
    go(game, &win_scene, 0);
    wait_for_clicks();
    stroke(640, 490, 640, 490);
    assert_false(lt_scene_is_changing(lt_game_scene(game)));
    stroke(480, 490, 480, 490);
    play_until(game, &menu_scene);
    end();
}

/* A flame, and a level of the menu beneath it, lie at one place. */
TEST(the_second_half_of_a_double_click_does_not_act_on_the_next_scene) {
    start(test_game(), &menu_scene);
    lt_scene_push(lt_game_scene(game), &skins_scene, NULL);
    play_until(game, &skins_scene);
    for (int click = 0; click < 3; click++) {
        if (click != 1) wait_for_clicks();
        stroke(480, 200, 480, 200);
        lt_game_frame(game);
        assert_true(is_in(game, &menu_scene));
        assert_int_equal(lt_scene_is_changing(lt_game_scene(game)), click == 2);
    }
    end();
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    set_variable("LC_ALL", "C");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_during_a_hop_are_all_kept_until_undo_or_restart),
        cmocka_unit_test(a_swipe_hops_its_own_way_and_the_bars_and_a_button_that_is_slid_off_do_nothing),
        cmocka_unit_test(an_upright_window_turns_the_pond_and_the_keys),
        cmocka_unit_test(a_drag_moves_one_slider_and_reaches_its_end),
        cmocka_unit_test(the_flame_can_be_changed_from_the_pause_or_left_as_it_is),
        cmocka_unit_test(the_last_level_leads_only_to_the_levels),
        cmocka_unit_test(the_second_half_of_a_double_click_does_not_act_on_the_next_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
