#include "types/live_store.h"
#include "types/sheet_files.h"

#include <math.h>

#define assert_rectangle(actual, ...) assert_memory_equal(&(actual), (&(Rectangle){__VA_ARGS__}), sizeof(Rectangle))

static LtSheet load_aseprite(void) {
    write_png(live.folder, "hero.png", 12, 4, RED);
    put_text("hero.json", aseprite_json);
    return lt_load_sheet(live.scope, "hero.json");
}

/* Upright, "turned" is green with red at its top left and blue at its top right. */
static void put_multipack(void) {
    Image image = GenImageColor(4, 2, GREEN);
    ImageDrawPixel(&image, 0, 0, RED);
    ImageDrawPixel(&image, 3, 0, BLUE);
    ImageRotateCW(&image);
    ExportImage(image, format("%s/page0.png", live.folder));
    UnloadImage(image);
    write_png(live.folder, "page1.png", 4, 4, YELLOW);
    put_text("page0.json", packer_json);
    put_text("page1.json", packer_page_json);
}

/* The frame drawn at (10, 10): for each row, where its first coloured pixel is, and the initials of the colours. */
static const char *picture_of(LtSheet sheet, int frame, LtFrameStyle style) {
    const Color colors[] = {RED, GREEN, BLUE, YELLOW};
    BeginDrawing();
    ClearBackground(BLACK);
    lt_sheet_draw(sheet, frame, (Vector2){10, 10}, &style, WHITE);
    screen_pixel(0, 0);
    Image screen = LoadImageFromScreen();
    EndDrawing();
    const char *picture = "";
    for (int y = 0; y < 30; y++) {
        const char *row = "";
        for (int x = 0; x < 30; x++) {
            for (size_t i = 0; i < LT_COUNT(colors); i++) {
                if (!ColorIsEqual(GetImageColor(screen, x, y), colors[i])) continue;
                row = row[0] ? format("%s%c", row, "rgby"[i]) : format("%d,%d:%c", x, y, "rgby"[i]);
            }
        }
        if (row[0]) picture = format("%s%s%s", picture, picture[0] ? " " : "", row);
    }
    UnloadImage(screen);
    return picture;
}

/* The frames that the animator shows, each for just its duration, with a dot once it has finished. */
static const char *frames_of(LtAnimator animator, LtSheet sheet, int most) {
    const char *shown = "";
    lt_animator_update(&animator, sheet, 0);
    for (int i = 0; i < most && !animator.finished; i++) {
        shown = format("%s%d", shown, animator.frame);
        lt_animator_update(&animator, sheet, sheet.frames[animator.frame].duration);
    }
    return format("%s%s", shown, animator.finished ? "." : "");
}

static LtAnimator playing(LtSheet sheet, const char *clip) {
    LtAnimator animator = {0};
    assert_true(lt_animator_play(&animator, sheet, clip));
    return animator;
}

TEST(a_frame_table_runs_by_row_or_by_column) {
    write_png(live.folder, "art/hero.png", 70, 53, RED);
    put_text("clips/run.toml", frame_table);
    put_utf16("clips/down.toml", replaced(frame_table, "\"row\"", "\"column\""));
    const LtSheet sheet = lt_load_sheet(live.scope, "clips/run.toml");
    const LtSheet down = lt_load_sheet(live.scope, "clips/down.toml");
    assert_string_equal(live.reports.all, "");
    assert_int_equal(sheet.frame_count, 3);
    assert_rectangle(sheet.frames[0].source, 19, 19, 16, 16);
    assert_rectangle(sheet.frames[1].source, 36, 19, 16, 16);
    assert_rectangle(sheet.frames[2].source, 53, 19, 16, 16);
    assert_rectangle(down.frames[0].source, 19, 36, 16, 16);
    assert_rectangle(down.frames[1].source, 36, 2, 16, 16);
    assert_rectangle(down.frames[2].source, 36, 19, 16, 16);
    assert_true(sheet.frames[0].duration == 0.25f && sheet.frames[1].duration == 0.1f &&
                sheet.frames[2].duration == 0.1f);
    assert_int_equal(lt_sheet_find_clip(sheet, "run"), 0);
    assert_int_equal(sheet.texture.id, lt_load_texture(live.scope, "art/hero.png").id);
}

TEST(a_grid_has_only_its_own_cells) {
    const LtGrid grid = {.x = 2, .y = 2, .width = 16, .height = 16, .columns = 4, .rows = 3, .spacing = 1};
    const Rectangle last = lt_grid_cell(grid, 11);
    assert_rectangle(last, 53, 36, 16, 16);
    assert_true(lt_grid_cell(grid, 12).width == 0 && lt_grid_cell(grid, -1).width == 0);
    assert_true(lt_grid_cell((LtGrid){.width = 8, .height = 8}, 100).x == 800);
    assert_true(lt_grid_cell((LtGrid){.width = 8, .height = 8, .columns = 2}, 100).y == 400);
}

TEST(the_game_supplies_the_texture_of_a_table_without_one) {
    put_text("a.toml", "[FrameTable]\nw = 2\nh = 1\ncolumns = 1\ncount = 1\nspaceing = 1\n");
    write_png(live.folder, "skin.png", 2, 1, BLUE);
    LtSheet sheet = lt_load_sheet(live.scope, "a.toml");
    assert_contains(live.reports.all, "6:1: unknown key 'spaceing'; did you mean 'spacing'?");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){0}), "");
    sheet.texture = lt_load_texture(live.scope, "skin.png");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){0}), "10,10:bb");
}

TEST(a_wrong_table_is_refused_with_its_place) {
    static const char *const faults[][3] = {
        {"first = 5", "first = 10", "cells 10 to 12 leave the grid"},
        {"count = 3", "count = 0", "no frames"},
        {"count = 3", "cuont = 3", "did you mean 'count'"},
        {"count = 3", "count = 2.5", "11:9: 'count' must be a whole number"},
        {"columns = 4.0", "", "set 'columns'"},
        {"w = 16", "w = \"16\"", "4:5: 'w' must be a number"},
        {"w = 16", "w = nan", "'w' must be a number"},
        {"\"row\"", "\"diagonal\"", "\"row\" or \"column\""},
        {"[0.25, 0]", "[\"slow\"]", "a list of seconds"},
        {"x = 2", "x = 4", "frame 2, from (55, 19) to (71, 35), leaves the texture 'art/hero.png'"},
        {"[FrameTable]", "[Other]", "no [FrameTable]"},
    };
    write_png(live.folder, "art/hero.png", 70, 53, RED);
    for (size_t i = 0; i < LT_COUNT(faults); i++) {
        put_text(format("%zu.toml", i), replaced(frame_table, faults[i][0], faults[i][1]));
        expect_refusal(&lt_sheet_type, format("%zu.toml", i), LT_BAD_DATA, faults[i][2]);
    }
    put_text("vast.toml", "[FrameTable]\nw = 1\nh = 1\ncolumns = 1\ncount = 70000");
    expect_refusal(&lt_sheet_type, "vast.toml", LT_TOO_LARGE, "limits.frames");
    put_text("lost.toml", replaced(frame_table, "hero.png", "gone.png"));
    expect_refusal(&lt_sheet_type, "lost.toml", LT_NOT_FOUND, "art/gone.png");
}

TEST(aseprite_frames_count_in_file_order_and_slices_hold_until_their_next_key) {
    const LtSheet sheet = load_aseprite();
    assert_int_equal(lt_sheet_find_frame(sheet, "a"), 1);
    assert_int_equal(lt_sheet_find_frame(sheet, "b"), -1);
    assert_true(sheet.frames[2].duration == 0.3f);
    assert_null(lt_sheet_find_slice(sheet, "hit", 0));
    assert_rectangle(lt_sheet_find_slice(sheet, "hit", 1)->bounds, 1, 1, 2, 2);
    assert_rectangle(lt_sheet_find_slice(sheet, "hit", 5)->center, 1, 1, 1, 1);
    assert_true(lt_sheet_find_slice(sheet, "hit", 2)->pivot.y == 3);
}

/* Such as "walk:01 fly:23", with the positions of each clip's frames. */
static const char *clips_of(LtSheet sheet) {
    const char *text = "";
    for (const LtClip *clip = sheet.clips; clip < sheet.clips + sheet.clip_count; clip++) {
        text = format("%s%s%s:", text, text[0] ? " " : "", clip->name);
        for (int i = 0; i < clip->frame_count; i++) text = format("%s%d", text, clip->frames[i]);
    }
    return text;
}

TEST(tags_count_in_the_frames_of_their_own_sprite) {
    static const struct {
        const char *names, *tags, *clips, *warning;
    } cases[] = {
        /* Empty frames were left out. */
        {"a 0.ase,a 2.ase,a 3.ase,a 4.ase", "blink 0 1,run 2 3", "blink:0 run:12", NULL},
        {"a 1.ase,a 2.ase,a 3.ase", "x 0 1,y 2 3", "x:0 y:12", NULL},
        {"0,1,4,5", "x 0 2,y 3 5", "x:01 y:23", NULL},
        {"a 0.ase,a 1.ase", "x 0 2", "x:01", "tag 'x' runs from frame 0 to 2, and the sheet has 2 of those"},
        {"a 0.ase,a 3.ase", "x 0 0,y 1 2,z 3 3", "x:0 z:1", "tag 'y' runs from frame 1 to 2, and the sheet has 0"},
        /* Several sprites. */
        {"hero 0.ase,hero 1.ase,bat 0.ase,bat 1.ase", "walk 0 1,fly 0 1", "walk:01 fly:23", NULL},
        {"hero_0,hero_1,bat_0,bat_1", "walk 0 1,fly 0 1", "walk:01 fly:23", NULL},
        {"a 0.ase,a 1.ase,a 2.ase,b 0.ase,b 2.ase", "all 0 2,x 0 0,y 1 2,z 0 0,w 1 2", "all:012 x:0 y:12 z:3 w:4",
         NULL},
        {"tile1.ase,b 0.ase,b 1.ase,c.ase,d 0.ase,d 1.ase,d 2.ase", "x 0 1,y 0 2", "x:12 y:456", NULL},
        {"a 0.ase,a 1.ase,b 0.ase,b 1.ase,b 2.ase,b 3.ase", "x 0 1,y 2 3", "x:01 y:45", NULL},
        {"a 0.ase,a 1.ase,b 0.ase,b 1.ase", "x 0 1", "x:01", "does not say which of its sprites has the tag 'x'"},
        /* Split by layer or by tag, or only one tag. */
        {"a (x) 0.ase,a (x) 1.ase,a (y) 0.ase,a (y) 1.ase,b (x) 0.ase", "s 0 1,t 0 0,u 0 0", "s:01 t:0 u:4", NULL},
        {"a #all 0.ase,a #all 1.ase,a #all 2.ase,a #end 0.ase", "all 1 3,end 3 3", "all:012 end:3", NULL},
        {"a_go_0,a_go_1,b_go_0,b_go_1", "go 0 1,go 0 1", "go:01 go:23", NULL},
        {"a 0.ase,a 1.ase,a 2.ase", "idle 0 1,run 2 4,hit 5 5", "run:012", "only the frames of the tag 'run'"},
        /* Names that count in other ways. */
        {"idle_0,idle_1,run_0,run_1", "idle 0 1,run 2 3", "idle:01 run:23", NULL},
        {"step10,step20,step30", "x 0 0,y 1 2", "x:0 y:12", NULL},
        {"f001.png,f002.png,f003.png", "x 0 0,y 1 2", "x:0 y:12", NULL},
        {"a 0.ase,a 1.ase,b 0.ase,b 1.ase", "x 0 1,y 2 3", "x:01 y:23", NULL},
        {"a 1.ase,a 2.ase,a 3.ase", "x 0 0,y 1 2", "x:0 y:12", "taken to count from 1"},
    };
    write_png(live.folder, "strip.png", 8, 1, RED);
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        const int reports = live.reports.count;
        put_text(format("%zu.json", i), make_aseprite_json(cases[i].names, cases[i].tags));
        assert_string_equal(clips_of(lt_load_sheet(live.scope, format("%zu.json", i))), cases[i].clips);
        assert_int_equal(live.reports.count, reports + (cases[i].warning != NULL));
        if (cases[i].warning) assert_contains(live.reports.last, cases[i].warning);
    }
}

TEST(slices_count_in_the_sprites_frames_too) {
    write_png(live.folder, "strip.png", 8, 1, RED);
    put_text("a.json", replaced(make_aseprite_json("a 0.ase,a 2.ase,a 3.ase", ""), "\"frameTags\"",
                                "\"slices\": [{\"name\": \"hit\", \"keys\": [{\"frame\": 2, \"bounds\": "
                                "{\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]}], \"frameTags\""));
    const LtSheet sheet = lt_load_sheet(live.scope, "a.json");
    assert_null(lt_sheet_find_slice(sheet, "hit", 0));
    assert_non_null(lt_sheet_find_slice(sheet, "hit", 1));
}

static void put_polygons(void) {
    Image image = GenImageColor(4, 3, BLUE);
    for (int y = 0; y < 3; y++) ImageDrawRectangle(&image, 0, y, 3 - y, 1, RED);
    ExportImage(image, format("%s/a.png", live.folder));
    UnloadImage(image);
    write_png(live.folder, "b.png", 2, 1, YELLOW);
    put_text("polygons.json", polygon_json);
}

TEST(a_list_of_textures_is_a_sheet_with_a_page_for_each) {
    put_polygons();
    const LtSheet sheet = lt_load_sheet(live.scope, "polygons.json");
    assert_string_equal(live.reports.all, "");
    assert_int_equal(sheet.page_count, 2);
    assert_string_equal(picture_of(sheet, lt_sheet_find_frame(sheet, "far"), (LtFrameStyle){0}), "10,10:yy");
}

TEST(a_polygon_draws_only_its_triangles) {
    put_polygons();
    const LtSheet sheet = lt_load_sheet(live.scope, "polygons.json");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){0}), "10,10:rrr 10,11:rr 10,12:r");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){.flip_x = true}), "11,10:rrr 12,11:rr 13,12:r");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){.flip_x = true, .flip_y = true}),
                        "13,10:r 12,11:rr 11,12:rrr");
    assert_string_equal(picture_of(sheet, 1, (LtFrameStyle){0}), "12,11:bbb 13,12:bb 14,13:b");

    put_text("wrong.json", replaced(polygon_json, "[[0, 1, 2]]", "[[0, 1, 3]]"));
    expect_refusal(&lt_sheet_type, "wrong.json", LT_BAD_DATA, "frame 0 ('red'): \"triangles\"");
}

TEST(json_that_only_has_a_sheets_words_is_data_and_a_damaged_sheet_is_not) {
    static const char *const others[] = {
        "{\"meta\": {}, \"frames\": 120, \"events\": [{\"frame\": 3}]}",
        "{\"meta\": {}, \"frames\": [{\"frame\": 3, \"w\": 2}]}",
        "{\"meta\": {}, \"frames\": [{\"frame\": {\"speaker\": \"Ann\"}}]}",
        "{\"frames\": [1, 2], \"window\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 9, \"h\": 9}}}",
        "{\"meta\": {}, \"frames\": [{\"frame\": 3}] // not even JSON\n}",
    };
    put_polygons();
    for (size_t i = 0; i < LT_COUNT(others); i++) {
        put_text(format("other%zu.json", i), others[i]);
        assert_contains(run("'%s' show '%s' other%zu.json", TOOL, live.folder, i).out, "\"type\": \"data\"");
    }
    must(run("'%s' pack '%s' --out '%s/game.pack'", TOOL, live.folder, scratch_folder()));

    put_text("cut.json", format("%.200s", aseprite_json));
    put_text("wrong.json", replaced(polygon_json, "\"x\": 0", "\"x\": \"0\""));
    const Run check = run("'%s' check '%s'", TOOL, live.folder);
    assert_contains(check.err, "cut.json");
    assert_contains(check.err, "wrong.json: frame 0");
}

TEST(an_emptied_sheet_is_named) {
    const LtBytes remains[] = {bytes_of(""),
                               bytes_of("\xEF\xBB\xBF\r\n"),
                               {(const unsigned char[64]){0}, 64},
                               bytes_of("{ \"fra"),
                               bytes_of("{\"frames\": [{\"filename\": \"hero 0")};
    write_png(live.folder, "hero.png", 2, 2, RED);
    for (size_t i = 0; i < LT_COUNT(remains); i++) {
        put("hero.aseprite.json", remains[i]);
        const Run pack = run("'%s' pack '%s' --out '%s/game.pack'", TOOL, live.folder, scratch_folder());
        assert_int_equal(pack.status, 1);
        assert_contains(pack.err, "hero.aseprite.json");
        assert_contains(run("'%s' check '%s'", TOOL, live.folder).out, "\nsheet ");
    }

    /* Without an image of its name, nothing says what the file was. */
    put_text("hero.aseprite.json", "{}");
    put_text("run.toml", "");
    assert_string_equal(must(run("'%s' check '%s'", TOOL, live.folder)).err,
                        format("%s/run.toml: warning: the file is empty, and counts as data; if it was a sheet, export "
                               "or copy it again\n",
                               live.folder));
}

static long first_memory_in(const char *json) {
    return strtol(strchr(strstr(json, "memory_bytes"), ':') + 1, NULL, 10);
}

TEST(the_tool_checks_a_multipack_once_and_still_finds_a_fault_on_any_page) {
    put_multipack();
    const char *whole = must(run("'%s' check '%s' --json", TOOL, live.folder)).out;
    const char *first = must(run("'%s' show '%s' page0.json", TOOL, live.folder)).out;
    assert_true(first_memory_in(whole) < 2 * first_memory_in(first));
    assert_contains(must(run("'%s' show '%s' page1.json", TOOL, live.folder)).out, "page0.png");

    write_png(live.folder, "page1.png", 3, 4, YELLOW);
    assert_contains(run("'%s' check '%s'", TOOL, live.folder).err, "leaves the texture 'page1.png'");

    /* The first file does not list this one, so it cannot stand for it. */
    put_multipack();
    put_text("stray.json", replaced(packer_page_json, "\"w\": 4", "\"w\": 5"));
    assert_contains(run("'%s' check '%s'", TOOL, live.folder).err, "stray.json: frame 0");
}

TEST(the_public_samples_of_faults_have_their_right_values) {
    const char *folder = test_data("faults");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    assert_string_equal(clips_of(lt_load_sheet(live.scope, "aseprite-skipped-frame/a.json")), "blink:0 run:12");
    assert_string_equal(clips_of(lt_load_sheet(live.scope, "aseprite-two-sprites/two.json")), "walk:01 fly:23");
    assert_int_equal(lt_load_sheet(live.scope, "sheet-textures-array/a.json").texture.width, 2);
    assert_int_equal(lt_load_sheet(live.scope, "sheet-polygons/poly.json").frames[1].triangle_count, 1);
    assert_contains(must(run("'%s' show '%s/json-not-a-sheet' cutscene.json", TOOL, folder)).out, "\"type\": \"data\"");
    assert_string_equal(live.reports.all, "");
}

TEST(the_image_is_found_by_its_path_then_its_last_part_then_the_jsons_name) {
    write_png(live.folder, "art/hero.png", 12, 4, RED);
    write_png(live.folder, "sheets/hero.png", 13, 4, RED);
    write_png(live.folder, "sheets/own.png", 14, 4, RED);
    static const struct {
        const char *name, *image;
        int width;
    } cases[] = {{"a", "../art/hero.png", 12}, {"b", "export/hero.png", 13}, {"c", "C:\\\\Users\\\\me\\\\hero.png", 13},
                 {"d", "../../hero.png", 13},  {"own", "gone.png", 14},      {"own.aseprite", "", 14}};
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        const char *name = format("sheets/%s.json", cases[i].name);
        put_utf16(name, replaced(aseprite_json, "hero.png", cases[i].image));
        assert_int_equal(lt_load_sheet(live.scope, name).texture.width, cases[i].width);
    }
    put_text("lost.json", replaced(aseprite_json, "\"image\": \"hero.png\",", ""));
    expect_refusal(&lt_sheet_type, "lost.json", LT_NOT_FOUND, "lost.png");
}

TEST(wrong_json_is_refused_and_the_placeholder_draws) {
    static const char *const faults[][3] = {
        {"\"to\": 2", "\"to\": 3", "tag 'walk' runs from frame 0 to 3"},
        {"\"reverse\"", "\"sideways\"", "tag 'back': the direction 'sideways'"},
        {"\"3\"", "\"often\"", "tag 'sway'"},
        {"\"x\": 4", "\"x\": \"4\"", "frame 1 ('a')"},
        {"\"x\": 8", "\"x\": 9", "leaves the texture"},
        {"300}}", "300},}", "4:"},
        {"\"frames\"", "\"sprites\"", "no \"frames\""},
        {"{", "// exported\n{", "1:1: this is not valid JSON"},
        {"]}]}}", "]}]}} {}", "not valid JSON"},
    };
    load_aseprite();
    for (size_t i = 0; i < LT_COUNT(faults); i++) {
        put_text(format("%zu.json", i), replaced(aseprite_json, faults[i][0], faults[i][1]));
        expect_refusal(&lt_sheet_type, format("%zu.json", i), LT_BAD_DATA, faults[i][2]);
    }
    expect_accidents_refused(&lt_sheet_type, "json");
    expect_cuts_refused(&lt_sheet_type, bytes_of(aseprite_json), strlen(aseprite_json) - 2);

    const LtSheet placeholder = lt_load_sheet(live.scope, "0.json");
    LtAnimator animator = {.clip = 3, .step = 9, .frame = 2};
    assert_false(lt_animator_play(&animator, placeholder, "walk"));
    lt_animator_update(&animator, placeholder, 1);
    assert_int_equal(animator.frame, 0);
    BeginDrawing();
    lt_sheet_draw(placeholder, 7, (Vector2){0, 0}, NULL, WHITE);
    assert_color(screen_pixel(1, 1), MAGENTA);
    EndDrawing();
}

TEST(a_turned_and_trimmed_frame_draws_upright_in_its_place) {
    put_multipack();
    const LtSheet sheet = lt_load_sheet(live.scope, "page0.json");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){0}), "11,13:rggb 11,14:gggg");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){.flip_x = true}), "13,13:bggr 13,14:gggg");
    assert_string_equal(picture_of(sheet, -2, (LtFrameStyle){.flip_y = true}), "11,11:gggg 11,12:rggb");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){.rotation = 90}), "5,11:gr 5,12:gg 5,13:gg 5,14:gb");
    assert_string_equal(picture_of(sheet, 0, (LtFrameStyle){.scale = 2, .origin = {1, 3}}),
                        "10,10:rrggggbb 10,11:rrggggbb 10,12:gggggggg 10,13:gggggggg");
}

TEST(a_multipack_is_one_sheet_and_flips_go_about_the_pivot) {
    put_multipack();
    const LtSheet sheet = lt_load_sheet(live.scope, "page0.json");
    assert_int_equal(sheet.page_count, 2);
    assert_string_equal(frames_of(playing(sheet, "both"), sheet, 4), "1011");
    assert_string_equal(picture_of(sheet, 1, (LtFrameStyle){0}), "9,6:yyyy 9,7:yyyy 9,8:yyyy 9,9:yyyy");
    assert_string_equal(picture_of(sheet, 1, (LtFrameStyle){.flip_x = true}), "7,6:yyyy 7,7:yyyy 7,8:yyyy 7,9:yyyy");
    assert_int_equal(lt_load_sheet(live.scope, "page1.json").clip_count, 1);
    assert_int_equal(live.reports.count, 0);

    put_text("half.json", replaced(packer_page_json, "page0.json", "gone.json"));
    assert_int_equal(lt_load_sheet(live.scope, "half.json").frame_count, 1);
    assert_contains(live.reports.last, "'gone.json', another page");
    put_text("needy.json", replaced(packer_json, "page1.json", "gone.json"));
    expect_refusal(&lt_sheet_type, "needy.json", LT_BAD_DATA, "animation 'both' uses the frame 'far'");
}

TEST(the_animator_plays_each_direction_and_counts_repeats) {
    const LtSheet sheet = load_aseprite();
    assert_string_equal(frames_of((LtAnimator){0}, sheet, 7), "0120120");
    assert_string_equal(frames_of(playing(sheet, "back"), sheet, 9), "2121.");
    assert_string_equal(frames_of(playing(sheet, "sway"), sheet, 9), "0121012.");
    assert_string_equal(frames_of(playing(sheet, "swing"), sheet, 9), "210121012");
    assert_string_equal(frames_of(playing(sheet, "blink"), sheet, 9), "1.");
    assert_string_equal(frames_of(playing(sheet, NULL), sheet, 4), "0120");
    assert_string_equal(frames_of((LtAnimator){.direction = LT_DIRECTION_REVERSE, .repeats = 1}, sheet, 9), "210.");
    assert_string_equal(frames_of((LtAnimator){.clip = 1, .repeats = LT_REPEAT_FOREVER}, sheet, 5), "21212");
}

TEST(the_animator_keeps_time_whatever_the_steps) {
    const LtSheet sheet = load_aseprite();
    LtAnimator animator = {0};
    for (int tick = 1; tick <= 360; tick++) {
        lt_animator_play(&animator, sheet, "walk");
        lt_animator_update(&animator, sheet, 1.0f / 60);
        if (tick % 6 == 3) assert_int_equal(animator.frame, tick % 36 < 6 ? 0 : tick % 36 < 18 ? 1 : 2);
    }
    lt_animator_restart(&animator, sheet);
    lt_animator_update(&animator, sheet, 600.15f);
    assert_int_equal(animator.frame, 1);
    const float odd_steps[] = {NAN, -1, INFINITY};
    for (size_t i = 0; i < LT_COUNT(odd_steps); i++) lt_animator_update(&animator, sheet, odd_steps[i]);
    assert_int_equal(animator.frame, 1);

    lt_animator_play(&animator, sheet, "sway");
    lt_animator_update(&animator, sheet, 1e30f);
    assert_true(animator.finished && animator.frame == 2);
    lt_animator_play(&animator, sheet, "sway");
    assert_true(animator.finished);
    lt_animator_restart(&animator, sheet);
    assert_true(!animator.finished && animator.frame == 0);
}

TEST(a_sheet_follows_its_texture_and_lets_it_go) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    load_aseprite();
    const LtSheetId id = lt_sheet_id(live.store, "hero.json");
    write_png(live.folder, "hero.png", 16, 4, BLUE);
    update_until(live.store, lt_sheet(live.scope, id).texture.width == 16);
    assert_contains(picture_of(lt_sheet(live.scope, id), 0, (LtFrameStyle){0}), "10,10:bbbb");
    lt_release(live.scope, id);
    update_until(live.store, lt_store_stats(live.store).resident_assets == 0);
}

static Image draw_star(LtSheet sheet, const char *name, float rotation) {
    const int frame = lt_sheet_find_frame(sheet, name);
    const LtFrame *star = &sheet.frames[frame];
    const Vector2 centre = star->has_pivot ? (Vector2){0, 0} : (Vector2){32, 32};
    BeginDrawing();
    ClearBackground(BLACK);
    lt_sheet_draw(sheet, frame, (Vector2){32, 32}, &(LtFrameStyle){64 / star->size.x, rotation, centre}, WHITE);
    screen_pixel(0, 0);
    const Image screen = LoadImageFromScreen();
    EndDrawing();
    return screen;
}

static int blue_difference(Image a, Image b) {
    int sum = 0;
    for (int i = 0; i < 64 * 64; i++)
        sum += abs(GetImageColor(a, i % 64, i / 64).b - GetImageColor(b, i % 64, i / 64).b);
    UnloadImage(b);
    return sum;
}

static void count_sheet(const char *path, void *count) {
    *(int *)count += lt_load_sheet(live.scope, path).page_count > 0;
}

/* The same stars were exported both turned and not. A turn the wrong way would leave them upside down. */
TEST(real_exports_load_and_their_turn_is_clockwise) {
    const char *folder = test_data("sheets");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    int count = 0;
    lt_store_list(live.store, "**/*.json", count_sheet, &count);
    assert_int_equal(count, 11);
    assert_string_equal(live.reports.all, "");

    const LtSheet plain = lt_load_sheet(live.scope, "pixijs-pixijs/building1-0.json");
    const LtSheet turned = lt_load_sheet(live.scope, "pixijs-pixijs/building1@2x.json");
    int upright = 0;
    int upside_down = 0;
    for (const LtFrame *frame = turned.frames; frame < turned.frames + turned.frame_count; frame++) {
        if (!frame->rotated) continue;
        const Image expected = draw_star(plain, frame->name, 0);
        upright += blue_difference(expected, draw_star(turned, frame->name, 0));
        upside_down += blue_difference(expected, draw_star(turned, frame->name, 180));
        UnloadImage(expected);
    }
    assert_in_range(upright, 0, upside_down / 2);
}

TEST(the_tool_shows_frames_in_seconds_and_checks_them_against_the_texture) {
    load_aseprite();
    put_text("wide.json", replaced(aseprite_json, "\"x\": 8", "\"x\": 9"));
    const Run show = run("'%s' show '%s' hero.json", TOOL, live.folder);
    assert_contains(on_one_line(show.out), "{\"x\": 4, \"y\": 0, \"w\": 4, \"h\": 4, \"duration\": 0.2,");
    assert_contains(on_one_line(show.out), "\"direction\": \"reverse\", \"repeats\": 2, \"frames\": [1, 2]");
    assert_contains(run("'%s' check '%s'", TOOL, live.folder).err, "wide.json: frame 2");
}

TEST(any_allocation_may_fail) {
    put_multipack();
    write_png(live.folder, "art/hero.png", 70, 53, RED);
    put_text("run.toml", frame_table);
    fail_each_allocation(&lt_sheet_type, "page0.json");
    fail_each_allocation(&lt_sheet_type, "run.toml");
    put_polygons();
    fail_each_allocation(&lt_sheet_type, "polygons.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_table_runs_by_row_or_by_column),
        cmocka_unit_test(a_grid_has_only_its_own_cells),
        cmocka_unit_test(the_game_supplies_the_texture_of_a_table_without_one),
        cmocka_unit_test(a_wrong_table_is_refused_with_its_place),
        cmocka_unit_test(aseprite_frames_count_in_file_order_and_slices_hold_until_their_next_key),
        cmocka_unit_test(tags_count_in_the_frames_of_their_own_sprite),
        cmocka_unit_test(slices_count_in_the_sprites_frames_too),
        cmocka_unit_test(a_list_of_textures_is_a_sheet_with_a_page_for_each),
        cmocka_unit_test(a_polygon_draws_only_its_triangles),
        cmocka_unit_test(json_that_only_has_a_sheets_words_is_data_and_a_damaged_sheet_is_not),
        cmocka_unit_test(an_emptied_sheet_is_named),
        cmocka_unit_test(the_tool_checks_a_multipack_once_and_still_finds_a_fault_on_any_page),
        cmocka_unit_test(the_public_samples_of_faults_have_their_right_values),
        cmocka_unit_test(the_image_is_found_by_its_path_then_its_last_part_then_the_jsons_name),
        cmocka_unit_test(wrong_json_is_refused_and_the_placeholder_draws),
        cmocka_unit_test(a_turned_and_trimmed_frame_draws_upright_in_its_place),
        cmocka_unit_test(a_multipack_is_one_sheet_and_flips_go_about_the_pivot),
        cmocka_unit_test(the_animator_plays_each_direction_and_counts_repeats),
        cmocka_unit_test(the_animator_keeps_time_whatever_the_steps),
        cmocka_unit_test(a_sheet_follows_its_texture_and_lets_it_go),
        cmocka_unit_test(real_exports_load_and_their_turn_is_clockwise),
        cmocka_unit_test(the_tool_shows_frames_in_seconds_and_checks_them_against_the_texture),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
