/* The inspector, with the keys and clicks of the X server. */
#include "game/playing.h"

#include "game/inspector/inspector.h"

static const Color failed = {255, 115, 115, 255};
static const Rectangle top = {0, 20, 640, 40};

/* All that the scene has seen. */
static char seen[256];

static void note(bool has_happened, const char *what) {
    if (has_happened && !strstr(seen, what)) snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s ", what);
}

static void watch_input(LtScene *scene) {
    (void)scene;
    note(IsKeyPressed(KEY_R) || IsKeyDown(KEY_R) || IsKeyReleased(KEY_R), "r");
    note(IsKeyPressed(KEY_TAB) || IsKeyPressed(KEY_ESCAPE) || IsKeyPressed(KEY_PAGE_DOWN), "control");
    note(GetKeyPressed() == KEY_R || GetCharPressed() != 0, "queued");
    note(IsMouseButtonPressed(0) || IsMouseButtonDown(0) || IsMouseButtonReleased(0), "click");
    note(GetMouseWheelMove() != 0, "wheel");
}

static void draw_red(LtScene *scene) {
    (void)scene;
    ClearBackground(RED);
}

static LtInspector *open_inspector(int width, int height) {
    static const LtSceneDef scene = {.name = "red", .update = watch_input, .draw = draw_red};
    start_game((LtGameDesc){.title = "inspected", .first_scene = &scene, .width = width, .height = height});
    seen[0] = '\0';
    lt_game_show_inspector(game, true);
    look();
    return lt_inspector_of(lt_game_store(game));
}

static void xdotool(const char *words) {
    assert_int_equal(
        run("xdotool search --sync --onlyvisible --name '^inspected$' windowfocus --sync %s", words).status, 0);
    for (int frame = 0; frame < 4; frame++) look();
}

static void press(const char *key) {
    xdotool(format("keydown --window 0 %s", key));
    xdotool(format("keyup --window 0 %s", key));
}

static void click(int x, int y) {
    xdotool(format("mousemove --window %%1 %d %d mousedown --window 0 1", x, y));
    xdotool("mouseup --window 0 1");
}

static int count_pixels(Rectangle area, Color color) {
    int count = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.height); y++) {
        for (int x = (int)area.x; x < (int)(area.x + area.width); x++) count += ColorIsEqual(pixel(x, y), color);
    }
    return count;
}

static void load_rooms(int count) {
    static LtMemoryFile files[10000];
    for (int i = 0; i < count; i++)
        files[i] = (LtMemoryFile){format("levels/world-%d/room-%d.txt", i / 100, i), format("%*d", 100 + i % 900, i),
                                  100 + (size_t)i % 900};
    lt_mount_memory(lt_game_store(game), "many", files, (size_t)count, NULL);
    lt_acquire_glob(lt_game_assets(game), "levels/**");
    lt_scope_wait(lt_game_assets(game));
    lt_inspector_set_filter(lt_game_store(game), NULL);
    look();
}

static const char *first_name(const LtInspector *inspector) {
    return lt_store_asset_info(inspector->store, inspector->rows.items[0].number).id->name;
}

TEST(it_has_failures_on_top_filters_ten_thousand_assets_and_closes_on_its_key) {
    const Rectangle thumbnails = {264, 80, 24, 460};
    const LtInspector *inspector = open_inspector(960, 540);
    lt_load_texture(lt_game_assets(game), "red.png");
    load_rooms(10000);
    assert_int_equal(count_pixels(top, failed), 0);
    assert_int_equal(count_pixels(thumbnails, RED), 0);
    lt_load_texture(lt_game_assets(game), "Red.png");
    lt_inspector_set_filter(inspector->store, "TEXTURE held");
    look();
    assert_true(count_pixels(top, failed) > 20);
    assert_int_equal(count_pixels(thumbnails, RED), 22 * 22);
    press("F3");
    assert_color(pixel(100, 100), RED);
    end_game();
}

TEST(its_keys_and_clicks_do_not_reach_the_game_but_other_keys_do) {
    const LtInspector *inspector = open_inspector(640, 360);
    load_rooms(100);
    const char *const keys[] = {"Next", "Tab", "r", "o", "x", "BackSpace", "Escape"};
    for (size_t i = 0; i < LT_COUNT(keys); i++) press(keys[i]);
    assert_string_equal(inspector->filter, "ro");
    click(100, 200);
    xdotool("click --window 0 5");
    assert_int_equal(inspector->first_row, 3);

    xdotool("mousemove --window %1 628 100 mousedown --window 0 1");
    xdotool("mousemove --window %1 628 358");
    assert_true(inspector->first_row > 80);
    xdotool("mouseup --window 0 1");
    xdotool("mousemove --window %1 628 100");
    assert_true(inspector->first_row > 80);
    assert_string_equal(seen, "");

    press("r");
    press("F3");
    click(100, 200);
    assert_string_equal(seen, "r queued click ");
    end_game();
}

TEST(a_click_on_a_title_sorts_and_a_small_window_has_room_for_names) {
    const LtInspector *inspector = open_inspector(640, 360);
    load_rooms(120);
    assert_string_equal(first_name(inspector), "levels/world-1/room-119.txt");
    assert_true(count_pixels((Rectangle){400, 92, 40, 12}, LT_INK) > 40); /* the end of that name */
    click(300, 73);
    assert_string_equal(first_name(inspector), "levels/world-0/room-0.txt");
    click(300, 73);
    assert_string_equal(first_name(inspector), "levels/world-1/room-119.txt");
    end_game();
}

TEST(every_holder_is_searched_and_the_details_leave_their_row_in_sight) {
    const LtInspector *inspector = open_inspector(640, 360);
    LtScope *scopes[30];
    for (size_t i = 0; i < LT_COUNT(scopes); i++) {
        scopes[i] = lt_scope_create(inspector->store, NULL, format("holder-%zu.", i));
        lt_load_texture(scopes[i], "red.png");
    }
    lt_inspector_set_filter(inspector->store, "holder-0. holder-29.");
    xdotool("mousemove --window %1 10 10");
    assert_int_equal(inspector->rows.count, 1);
    const Rectangle row = {264, 92, 356, 24};
    const int ink = count_pixels(row, LT_INK);
    xdotool("mousemove --window %1 270 100");
    assert_int_equal(count_pixels(row, LT_INK), ink);
    assert_true(count_pixels((Rectangle){264, 116, 356, 244}, RED) >= 160 * 160);
    for (size_t i = 0; i < LT_COUNT(scopes); i++) lt_scope_destroy(scopes[i]);
    end_game();
}

TEST(a_failed_fetch_is_among_the_failures) {
    const LtInspector *inspector = open_inspector(640, 360);
    assert_int_equal(count_pixels(top, failed), 0);
    lt_fetch_start(inspector->store, "missing.pack", NULL);
    look();
    assert_true(count_pixels(top, failed) > 20);
    end_game();
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_failures_on_top_filters_ten_thousand_assets_and_closes_on_its_key),
        cmocka_unit_test(its_keys_and_clicks_do_not_reach_the_game_but_other_keys_do),
        cmocka_unit_test(a_click_on_a_title_sorts_and_a_small_window_has_room_for_names),
        cmocka_unit_test(every_holder_is_searched_and_the_details_leave_their_row_in_sight),
        cmocka_unit_test(a_failed_fetch_is_among_the_failures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
