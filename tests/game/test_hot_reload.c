/* Files are saved as editors save them, and the watcher alone must bring them to the screen. */
#include "support/audio_files.h"
#include "types/font_files.h"
#include "types/image_files.h"
#include "types/sheet_files.h"

#include "base/file.h"

static void watch(void) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
}

static const char *save(const char *path, Color color) {
    return write_png(live.folder, path, 16, 16, color);
}

static void begin_frame(void) {
    BeginDrawing();
    ClearBackground(BLACK);
}

static Color end_frame(int x, int y) {
    const Color color = screen_pixel(x, y);
    EndDrawing();
    return color;
}

/* The last corner, which is the last to be written. */
static Color drawn(Texture2D texture) {
    begin_frame();
    DrawTexture(texture, 0, 0, WHITE);
    return end_frame(texture.width - 1, texture.height - 1);
}

static Color hero(void) {
    return drawn(lt_texture(live.scope, lt_texture_id(live.store, "hero.png")));
}

static const char *start_with_red_hero(void) {
    watch();
    const char *path = save("hero.png", RED);
    assert_color(drawn(lt_load_texture(live.scope, "hero.png")), RED);
    return path;
}

/* Runs frames until the hero changes, which it must do in one step. */
static void expect_change(Color from, Color to) {
    update_until(live.store, !ColorIsEqual(hero(), from));
    assert_color(hero(), to);
}

/* Runs frames, each of which must show the hero in this colour, until the watcher has been round at least twice more.
 * Seeing two saves of another file proves that. */
static void expect_steady(Color color) {
    static int saves;
    put_text("witness", "");
    lt_load_data(live.scope, "witness");
    for (int i = 0; i < 2; i++) {
        const char *text = format("%d", ++saves);
        put_text("witness", text);
        update_until(live.store,
                     !ColorIsEqual(hero(), color) || strcmp(lt_load_data(live.scope, "witness").text, text) == 0);
        assert_color(hero(), color);
    }
}

static LtBytes png_of(Color color) {
    return read_file(write_png(scratch_folder(), "a.png", 16, 16, color));
}

TEST(a_save_by_rename_shows_the_old_image_meanwhile_and_then_the_new) {
    const char *path = start_with_red_hero();
    assert_true(lt_file_replace(path, format("%s~", path)));
    expect_steady(RED);
    assert_true(lt_file_replace(save("hero.tmp", GREEN), path));
    expect_change(RED, GREEN);
    assert_int_equal(live.reports.count, 0);
}

TEST(a_file_that_is_truncated_and_half_written_never_shows_until_it_is_whole) {
    FILE *writer = lt_stream_open(start_with_red_hero(), "wb");
    require(writer);
    expect_steady(RED);
    const LtBytes png = png_of(GREEN);
    fwrite(png.data, 1, png.size / 2, writer);
    fflush(writer);
    expect_steady(RED);
    fwrite(png.data + png.size / 2, 1, png.size - png.size / 2, writer);
    fclose(writer);
    expect_change(RED, GREEN);
    assert_int_equal(live.reports.of_kind[LT_REPORT_FAILURE], 0);
}

TEST(a_save_that_breaks_off_keeps_the_last_good_image_and_is_reported_once) {
    start_with_red_hero();
    const LtBytes png = png_of(GREEN);
    put("hero.png", (LtBytes){png.data, png.size / 2});
    update_until(live.store, live.reports.count > 0);
    expect_steady(RED);
    assert_contains(live.reports.last, "cut short");
    put("hero.png", png);
    expect_change(RED, GREEN);
    assert_int_equal(live.reports.count, 1);
}

TEST(of_two_saves_within_a_second_the_later_stays_and_copies_show_it) {
    start_with_red_hero();
    const Texture2D copy = lt_load_texture(live.scope, "hero.png");
    save("hero.png", GREEN);
    expect_change(RED, GREEN);
    save("hero.png", YELLOW);
    save("hero.png", BLUE);
    update_until(live.store, ColorIsEqual(hero(), BLUE));
    assert_color(drawn(copy), BLUE);
    assert_int_equal(live.reports.count, 0);
}

TEST(a_missing_image_fetched_100_times_is_one_report_and_shows_once_it_is_created) {
    watch();
    for (int i = 0; i < 100; i++) {
        lt_load_texture(live.scope, "hero.png");
        lt_store_update(live.store);
    }
    const Color placeholder = hero();
    save("hero.png", GREEN);
    expect_change(placeholder, GREEN);
    assert_int_equal(live.reports.count, 1);
    assert_contains(live.reports.last, "not found");
}

static Color letter_b(void) {
    const Font font = lt_load_font(live.scope, "a.fnt");
    begin_frame();
    DrawTextEx(font, "B", (Vector2){0, 0}, (float)font.baseSize, 0, WHITE);
    return end_frame(4, 6);
}

static Color first_frame(void) {
    begin_frame();
    lt_sheet_draw(lt_load_sheet(live.scope, "hero.json"), 0, (Vector2){0, 0}, NULL, WHITE);
    return end_frame(1, 1);
}

TEST(a_font_and_a_sheet_follow_a_picture_that_they_share_whatever_its_size) {
    start_with_red_hero();
    write_png(live.folder, "p0.png", 32, 32, WHITE);
    put_text("a.fnt", replaced(bmfont_text, "p 1.png", "hero.png"));
    put_text("hero.json", aseprite_json);
    assert_color(letter_b(), RED);
    assert_color(first_frame(), RED);
    save("hero.png", GREEN);
    update_until(live.store, ColorIsEqual(letter_b(), GREEN) && ColorIsEqual(first_frame(), GREEN));

    const Texture2D old = lt_load_texture(live.scope, "hero.png");
    write_png(live.folder, "hero.png", 40, 24, BLUE);
    update_until(live.store, ColorIsEqual(letter_b(), BLUE) && ColorIsEqual(first_frame(), BLUE));
    assert_color(hero(), BLUE);
    assert_color(drawn(old), GREEN);
    assert_int_equal(live.reports.count, 0);
}

static Color sky(void) {
    enum { CUBEMAP = 0x8513, FIRST_FACE = 0x8515 };
    const TextureCubemap cubemap = lt_load_cubemap(live.scope, "sky.png");
    GL("glBindTexture", void, (unsigned, unsigned))(CUBEMAP, cubemap.id);
    const Image face = read_level(FIRST_FACE, cubemap, 0);
    const Color color = GetImageColor(face, 0, 0);
    UnloadImage(face);
    return color;
}

TEST(an_image_and_a_cubemap_reload_and_the_old_image_stays_valid) {
    watch();
    write_png(live.folder, "sky.png", 24, 4, RED);
    const Image old = lt_load_image(live.scope, "sky.png");
    assert_color(sky(), RED);
    const Color colors[] = {GREEN, BLUE};
    for (int i = 0; i < 2; i++) {
        write_png(live.folder, "sky.png", 24 << i, 4 << i, colors[i]);
        update_until(live.store,
                     ColorIsEqual(sky(), colors[i]) &&
                         ColorIsEqual(GetImageColor(lt_load_image(live.scope, "sky.png"), 0, 0), colors[i]));
    }
    assert_color(GetImageColor(old, 23, 3), RED);
    assert_int_equal(live.reports.count, 0);
}

static bool all_last_longer_than(double seconds) {
    const Sound sound = lt_load_sound(live.scope, "a.wav");
    const Music music = lt_load_music(live.scope, "a.wav");
    const Wave wave = lt_load_wave(live.scope, "a.wav");
    const bool are_players_longer =
        sound.frameCount > seconds * sound.stream.sampleRate && music.frameCount > seconds * music.stream.sampleRate;
    return wave.frameCount > seconds * wave.sampleRate && (are_players_longer || !IsAudioDeviceReady());
}

TEST(a_sound_a_wave_music_and_data_reload_and_the_old_bytes_stay_valid) {
    watch();
    const LtBytes before = tone_wav(0.1, 8000), after = tone_wav(0.3, 8000);
    put("a.wav", before);
    const LtData old = lt_load_data(live.scope, "a.wav");
    assert_true(all_last_longer_than(0.05) && !all_last_longer_than(0.2));
    put("a.wav", after);
    update_until(live.store, all_last_longer_than(0.2) && lt_load_data(live.scope, "a.wav").size == after.size);
    assert_memory_equal(lt_load_data(live.scope, "a.wav").bytes, after.data, after.size);
    assert_memory_equal(old.bytes, before.data, before.size);
    assert_int_equal(live.reports.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_by_rename_shows_the_old_image_meanwhile_and_then_the_new),
        cmocka_unit_test(a_file_that_is_truncated_and_half_written_never_shows_until_it_is_whole),
        cmocka_unit_test(a_save_that_breaks_off_keeps_the_last_good_image_and_is_reported_once),
        cmocka_unit_test(of_two_saves_within_a_second_the_later_stays_and_copies_show_it),
        cmocka_unit_test(a_missing_image_fetched_100_times_is_one_report_and_shows_once_it_is_created),
        cmocka_unit_test(a_font_and_a_sheet_follow_a_picture_that_they_share_whatever_its_size),
        cmocka_unit_test(an_image_and_a_cubemap_reload_and_the_old_image_stays_valid),
        cmocka_unit_test(a_sound_a_wave_music_and_data_reload_and_the_old_bytes_stay_valid),
    };
    SetTraceLogLevel(LOG_ERROR);
    InitAudioDevice();
    const int failures = run_live_tests(tests, LT_COUNT(tests));
    if (IsAudioDeviceReady()) CloseAudioDevice();
    return failures;
}
