/* Sheets from numbered images, and frames that are stretched. */
#include "types/aseprite_files.h"
#include "types/live_store.h"
#include "types/pictures.h"
#include "types/sheet_files.h"

#define HERO "[frames]\nimages = \"hero/*.png\"\n"

static void put_picture(const char *path, const char *text) {
    write_picture(live.folder, path, text);
}

/* "walk: a.png b.png; run: c.png" */
static const char *clips_of(LtSheet sheet) {
    const char *text = "";
    for (const LtClip *clip = sheet.clips; clip < sheet.clips + sheet.clip_count; clip++) {
        text = format("%s%s%s:", text, *text ? "; " : "", clip->name);
        for (int i = 0; i < clip->frame_count; i++) text = format("%s %s", text, sheet.frames[clip->frames[i]].name);
    }
    return text;
}

/* ---- Numbered images --------------------------------------------------------------------------------------------- */

TEST(images_become_clips_in_the_order_of_their_numbers) {
    put_picture("art/hero/walk-10.png", "bb");
    put_picture("art/hero/walk-2.png", "rg yw");
    put_picture("art/hero/idle.png", "g");
    put_text("art/hero.toml", HERO "duration = 0.25\npivot = [0, 0]\ndurations = { idle = 2 }\n");
    const LtSheet sheet = lt_load_sheet(live.scope, "art/hero.toml");
    assert_string_equal(live.reports.all, "");
    assert_string_equal(clips_of(sheet), "idle: idle.png; walk: walk-2.png walk-10.png");
    assert_true(sheet.page_count == 1 && sheet.clips[1].repeats == LT_REPEAT_FOREVER);
    assert_true(sheet.frames[0].duration == 2 && sheet.frames[2].duration == 0.25F && sheet.frames[1].has_pivot);
    assert_string_equal(picture_of_frame(sheet, 1), "rg yw");
    assert_string_equal(picture_of_frame(sheet, 2), "bb");
}

TEST(images_may_be_numbered_as_any_program_does) {
    const char *const paths[] = {"a/Run (2)", "a/Run (10)", "a/Run",       "a/die_007",   "a/die_0",   "a/die8",
                                 "a/0002",    "a/0001",     "a/left/go.1", "a/swim/0010", "a/swim/009"};
    for (size_t i = 0; i < LT_COUNT(paths); i++) put_picture(format("%s.png", paths[i]), "r");
    put_text("a/notes.txt", "no image");
    put_utf16("all.toml", "frames.images = ['a\\**', 'a/die*.png']\n");
    assert_string_equal(clips_of(lt_load_sheet(live.scope, "all.toml")),
                        "Run: Run.png Run (2).png Run (10).png; a: 0001.png 0002.png; die: die_0.png die_007.png "
                        "die8.png; left/go: go.1.png; swim: 009.png 0010.png");
    assert_string_equal(live.reports.all, "");
}

TEST(a_new_or_changed_image_reloads_the_sheet) {
    put_picture("hero/walk-1.png", "r");
    put_text("hero.toml", HERO);
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    lt_load_sheet(live.scope, "hero.toml");
    put_picture("hero/walk-2.png", "g");
    update_until(live.store, lt_load_sheet(live.scope, "hero.toml").frame_count == 2);
    put_picture("hero/walk-1.png", "bb");
    update_until(live.store, lt_load_sheet(live.scope, "hero.toml").frames[0].size.x == 2);
    assert_string_equal(picture_of_frame(lt_load_sheet(live.scope, "hero.toml"), 0), "bb");
}

TEST(the_sheet_is_the_same_from_a_pack_and_a_mod_may_add_a_frame) {
    const char *pack = format("%s/game.pack", scratch_folder()), *mod = scratch_folder();
    put_picture("hero/walk-1.png", "rg");
    put_text("hero.toml", HERO);
    put_text("film.toml", "[frames]\nper_second = 24\n[images]\n");
    write_picture(mod, "hero/walk-2.png", "b");
    assert_contains(must(run("'%s' check '%s'", TOOL, live.folder)).out, "\nsheet             1");
    must(run("'%s' pack '%s' --out '%s'", TOOL, live.folder, pack));
    assert_contains(must(run("unzip -p '%s' .lantern/manifest.toml", pack)).out, "version = 2");
    open_live(pack, (LtStoreDesc){0});
    assert_string_equal(picture_of_frame(lt_load_sheet(live.scope, "hero.toml"), 0), "rg");
    lt_mount(live.store, mod, NULL);
    update_until(live.store, lt_load_sheet(live.scope, "hero.toml").frame_count == 2);
    assert_string_equal(live.reports.all, "");
}

TEST(a_fault_in_the_table_is_named_with_its_line) {
    put_picture("hero/walk-1.png", "r");
    put_text("broken/a.png", "not a picture");
    static const char *const faults[][2] = {
        {"[frames]\nimage = 'hero/*.png'", "2:1: unknown key 'image'; did you mean 'images'?"},
        {"[frames]\n", "1:2: [frames] names no images"},
        {"[frames]\nimages = [3]", "2:11: 'images' must be a pattern"},
        {HERO "duration = '0,1'", "3:12: 'duration' must be a number of seconds"},
        {HERO "duration = 0", "3:12: 'duration' must be a number of seconds above 0"},
        {HERO "pivot = 0.5", "3:9: 'pivot' must be two numbers"},
        {"[frames]\nimages = 'broken/*.png'", "'broken/a.png': "},
    };
    for (size_t i = 0; i < LT_COUNT(faults); i++) {
        put_text(format("%zu.toml", i), faults[i][0]);
        expect_refusal(&lt_sheet_type, format("%zu.toml", i), LT_BAD_DATA, faults[i][1]);
    }
    put_text("none.toml", "[frames]\nimages = 'villain/*.png'");
    expect_refusal(&lt_sheet_type, "none.toml", LT_NOT_FOUND, "2:10: no image matches 'villain/*.png'");

    put_text("slips.toml", HERO "durasion = 1\ndurations.run = 1\n");
    assert_int_equal(lt_load_sheet(live.scope, "slips.toml").clip_count, 1);
    assert_contains(live.reports.last, "3:1: unknown key 'durasion'; did you mean 'duration'?");
    assert_contains(live.reports.last, "no images make a clip 'run'");
}

TEST(images_past_a_limit_are_refused) {
    for (int i = 0; i < 3; i++) write_png(live.folder, format("hero/%d.png", i), 10, 10, RED);
    put_text("hero.toml", HERO);
    open_live(live.folder, (LtStoreDesc){.limits.frames = 2});
    expect_refusal(&lt_sheet_type, "hero.toml", LT_TOO_LARGE, "limits.frames");
    open_live(live.folder, (LtStoreDesc){.limits.image_pixels = 250});
    expect_refusal(&lt_sheet_type, "hero.toml", LT_TOO_LARGE, "up to 'hero/2.png'");
}

TEST(each_allocation_may_fail) {
    put_picture("hero/walk-1.png", "r");
    put_picture("hero/run-1.png", "g");
    put_text("hero.toml", HERO "durations.run = 1\n");
    fail_each_allocation(&lt_sheet_type, "hero.toml");
}

/* ---- Stretching -------------------------------------------------------------------------------------------------- */

#define PANEL "rgb ywy bgr"

static const char *drawn(LtSheet sheet, LtFrameStyle style, int width, int height) {
    begin_picture();
    lt_sheet_draw(sheet, 0, (Vector2){0, 0}, &style, WHITE);
    return end_picture(width, height);
}

static LtSheet load_with_slices(const char *name, const char *text, const LtSlice *slices, size_t count) {
    const Image image = image_of_text(text);
    AseFile file = {image.width, image.height, .bits = 32};
    ase_layer(&file, (AseLayer){0});
    ase_cel(&file, (AseCel){.width = image.width, .height = image.height}, image.data);
    for (size_t i = 0; i < count; i++) ase_slice(&file, slices[i]);
    UnloadImage(image);
    put(name, ase_finish(&file));
    return lt_load_sheet(live.scope, name);
}

TEST(a_size_stretches_a_plain_frame_evenly) {
    const LtSheet sheet = load_with_slices("a.aseprite", "rg", NULL, 0);
    assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {4, 2}}, 5, 3), "rrgg. rrgg. .....");
    assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {0, 2}, .flip_x = true}, 3, 2), "gr. gr.");
    assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {-2, 1}, .origin = {-2, 0}}, 4, 1), "....");
}

TEST(a_nine_patch_keeps_its_borders) {
    const LtSheet sheet =
        load_with_slices("a.aseprite", PANEL, &(LtSlice){"panel", 0, {0, 0, 3, 3}, .center = {1, 1, 1, 1}}, 1);
    assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {5, 4}}, 5, 4), "rgggb ywwwy ywwwy bgggr");
    assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {4, 0}, .flip_y = true}, 4, 3), "bggr ywwy rggb");
    assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {4, 2}, .scale = 2}, 8, 3), "rrggggbb rrggggbb bbggggrr");
    assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {1, 1}, .scale = 2}, 3, 2), "rb. br.");
}

TEST(a_slice_is_drawn_by_itself) {
    const LtSlice slices[] = {{"panel", 0, {1, 0, 3, 3}, {1, 1, 1, 1}, {0, 0}},
                              {"bar", 0, {0, 3, 3, 1}, {1, 0, 1, 1}, {1, 1}}};
    const LtSheet sheet = load_with_slices("ui.aseprite", "wrgb wywy wbgr ryb.", slices, 2);
    assert_true(sheet.frames[0].center.width == 0);
    begin_picture();
    lt_sheet_draw_slice(sheet, "panel", 0, (Vector2){0, 0}, &(LtFrameStyle){.size = {4, 3}}, WHITE);
    lt_sheet_draw_slice(sheet, "bar", 0, (Vector2){2, 4}, &(LtFrameStyle){.size = {6, 0}}, WHITE);
    lt_sheet_draw_slice(sheet, "none", 0, (Vector2){0, 0}, NULL, WHITE);
    assert_string_equal(end_picture(6, 4), "rggb.. ywwy.. bggr.. ryyyyb");
}

TEST(texture_packers_nine_patch_may_be_trimmed_and_turned) {
    static const char json[] = "{\"frames\": {\"panel\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 2}, "
                               "\"rotated\": true, \"spriteSourceSize\": {\"x\": 1, \"y\": 0}, "
                               "\"sourceSize\": {\"w\": 4, \"h\": 3}, CENTER}}, \"meta\": {\"image\": \"a.png\", "
                               "\"slices\": [{\"name\": \"end\", \"keys\": [{\"frame\": 0, "
                               "\"bounds\": {\"x\": 2, \"y\": 1, \"w\": 2, \"h\": 2}}]}]}}";
    const char *const centers[] = {"\"scale9Borders\": {\"x\": 2, \"y\": 1, \"w\": 1, \"h\": 1}",
                                   "\"borders\": {\"left\": 2, \"top\": 1, \"right\": 1, \"bottom\": 1}"};
    put_picture("a.png", "yr wg bb");
    for (size_t i = 0; i < LT_COUNT(centers); i++) {
        put_text(format("%zu.json", i), replaced(json, "CENTER", centers[i]));
        const LtSheet sheet = lt_load_sheet(live.scope, format("%zu.json", i));
        assert_string_equal(drawn(sheet, (LtFrameStyle){.size = {5, 4}}, 5, 4), ".rggb .ywwb .ywwb .....");
        begin_picture();
        lt_sheet_draw_slice(sheet, "end", 0, (Vector2){0, 0}, NULL, WHITE);
        assert_string_equal(end_picture(3, 2), "wb. ...");
    }
    expect_refusal(&lt_sheet_type, "0.json?filter=point", LT_BAD_NAME, "this sheet has no options");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_become_clips_in_the_order_of_their_numbers),
        cmocka_unit_test(images_may_be_numbered_as_any_program_does),
        cmocka_unit_test(a_new_or_changed_image_reloads_the_sheet),
        cmocka_unit_test(the_sheet_is_the_same_from_a_pack_and_a_mod_may_add_a_frame),
        cmocka_unit_test(a_fault_in_the_table_is_named_with_its_line),
        cmocka_unit_test(images_past_a_limit_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_size_stretches_a_plain_frame_evenly),
        cmocka_unit_test(a_nine_patch_keeps_its_borders),
        cmocka_unit_test(a_slice_is_drawn_by_itself),
        cmocka_unit_test(texture_packers_nine_patch_may_be_trimmed_and_turned),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
