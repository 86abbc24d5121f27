/* The picture of a map, beside the one that Tiled's own tmxrasterizer draws. */
#include "live_store.h"
#include "map_files.h"

#include "base/hash.h"
#include "base/text.h"

#define EXAMPLES "/usr/share/doc/tiled/examples"
#define IN_FOLDER "cd '%s' && export QT_QPA_PLATFORM=offscreen XDG_RUNTIME_DIR=\"$PWD\" HOME=\"$PWD\" && "

/* tmxrasterizer also outlines the objects that are no tiles, as the editor does. A game does not, so its copy hides
 * them. */
#define HIDE_SHAPES "sed -E '/<object /{/gid=|visible=/!s/<object /<object visible=\"0\" /}'"

static Image reference_of(const char *name, const char *options) {
    const char *copy = format("%s.shown.%s", name, strrchr(name, '.') + 1);
    /* tmxrasterizer 1.8 cannot read templates, so Tiled writes them out for it. */
    const bool has_templates = strstr(read_text(format("%s/%s", live.folder, name)), "template=") != NULL;
    must(run(IN_FOLDER "%s '%s' '%s' && " HIDE_SHAPES " -i '%s' && tmxrasterizer --no-smoothing %s '%s' reference.png",
             live.folder, has_templates ? "tiled --detach-templates --export-map tmx" : "cp", name, copy, copy, options,
             copy));
    Image drawn = LoadImage(format("%s/reference.png", live.folder));
    require(drawn.data);
    ImageFormat(&drawn, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    const Color under = MAP_BACKGROUND;
    for (Color *pixel = drawn.data; pixel < (Color *)drawn.data + drawn.width * drawn.height; pixel++) {
        const int a = pixel->a, rest = 255 - a;
        *pixel = (Color){(pixel->r * a + under.r * rest + 127) / 255, (pixel->g * a + under.g * rest + 127) / 255,
                         (pixel->b * a + under.b * rest + 127) / 255, 255};
    }
    return drawn;
}

/* Qt blends in premultiplied bytes, and so rounds otherwise. */
enum { ROUNDING = 3 };

static bool is_near(Color a, Color b) {
    return abs(a.r - b.r) <= ROUNDING && abs(a.g - b.g) <= ROUNDING && abs(a.b - b.b) <= ROUNDING;
}

/* Where an image is scaled, turned or between pixels, Qt and GL may pick neighbouring texels. */
static int count_unexplained(Image ours, Image theirs) {
    int count = 0;
    for (int i = 0; i < ours.width * ours.height; i++) {
        bool is_found = false;
        for (int step = 0; step < 9 && !is_found; step++) {
            const int x = i % ours.width + (step + 1) % 3 - 1, y = i / ours.width + (step / 3 + 1) % 3 - 1;
            if (x < 0 || y < 0 || x >= ours.width || y >= ours.height) continue;
            is_found = is_near(((Color *)ours.data)[i], ((Color *)theirs.data)[y * ours.width + x]);
        }
        count += !is_found;
    }
    return count;
}

static void compare(const char *name, bool is_resampled, int time_ms) {
    Image theirs = reference_of(name, time_ms ? format("--advance-animations %d", time_ms) : "");
    const LtTilemapView view = {.seconds = time_ms / 1000.0, .no_parallax = true};
    Image ours = whole_picture(lt_load_tilemap(live.scope, name), &view);
    assert_string_equal(live.reports.all, "");
    const int pixels = ours.width * ours.height, different = count_differences(ours, theirs, ROUNDING);
    const int unexplained = different ? count_unexplained(ours, theirs) : 0;
    if (different > 0)
        print_message("%s: of %d pixels, %d differ, and %d match no neighbour\n", name, pixels, different, unexplained);
    assert_in_range(different, 0, is_resampled ? pixels / 50 : 0);
    assert_in_range(unexplained, 0, pixels / 10000);
    UnloadImage(ours);
    UnloadImage(theirs);
}

static void copy_examples(void) {
    if (!file_exists(EXAMPLES "/desert.tmx")) skip();
    must(run("cp -R " EXAMPLES "/. '%s' && gunzip -r '%s'", live.folder, live.folder));
    open_live(live.folder, (LtStoreDesc){0});
}

static void compare_example(const char *path, void *count) {
    if (strstr(path, ".shown.") || lt_word_index("tmx json", strrchr(path, '.') + 1) < 0) return;
    compare(path, strstr(path, "sticker-knight") || strstr(path, "test_hexagonal") || strstr(path, "outside"), 0);
    ++*(int *)count;
}

TEST(each_of_tileds_examples_looks_as_it_does_in_tiled) {
    copy_examples();
    int count = 0;
    lt_store_list(live.store, "**", compare_example, &count);
    assert_true(count >= 22);
    compare("rpg/island.tmx", false, 620);
}

static const char *shown(const char *name) {
    return strstr(must(run(TOOL " show '%s' '%s'", live.folder, name)).out, "\"orientation\"");
}

TEST(tileds_json_export_gives_the_same_map) {
    static const char *const names[] = {"desert", "rpg/island",         "isometric_staggered_grass_and_water",
                                        "sewers", "orthogonal-outside", "sticker-knight/map/sandbox"};
    copy_examples();
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        const char *saved = format("%s.tmx", names[i]), *exported = format("%s.json", names[i]);
        must(run(IN_FOLDER "tiled --export-map json '%s' '%s'", live.folder, saved, exported));
        Image one = whole_picture(lt_load_tilemap(live.scope, saved), NULL);
        Image other = whole_picture(lt_load_tilemap(live.scope, exported), NULL);
        assert_int_equal(count_differences(one, other, 0), 0);
        const char *expected = shown(saved), *found = shown(exported);
        assert_memory_equal(found, expected, (size_t)(strstr(expected, "memory_bytes") - expected));
        UnloadImage(one);
        UnloadImage(other);
    }
    assert_string_equal(live.reports.all, "");
}

/* ---- What the examples lack ---- */

static const char *random_cells(int count, uint32_t flags) {
    LtBuffer text = {0};
    for (int i = 0; i < count; i++) {
        const uint64_t bits = lt_hash_mix(17, (uint64_t)i);
        const uint32_t cell = bits % 5 == 0 ? 0 : (uint32_t)(1 + (bits >> 8) % 16) | ((uint32_t)(bits >> 32) & flags);
        lt_buffer_printf(&text, "%s%u", i ? "," : "", cell);
    }
    return (const char *)keep_bytes(&text).data;
}

#define TALL_TILESET                                                                        \
    "<tileset firstgid='1' name='t' tilewidth='20' tileheight='14' margin='3' spacing='2'>" \
    "<tileoffset x='-3' y='2'/><image source='tall.png'/></tileset>"

static void compare_made(const char *attributes, const char *content) {
    static int count;
    const char *name = format("made%d.tmx", ++count);
    /* tmxrasterizer 1.8 shifts an infinite isometric map by the height that it no longer has. */
    put_text(name, tmx(7, strstr(attributes, "infinite") ? 0 : 5,
                       format("tilewidth='16' tileheight='12' %s", attributes), content));
    compare(name, false, 0);
}

TEST(overlapping_and_flipped_tiles_lie_as_in_tiled_on_every_grid) {
    static const char *const grids[] = {
        "renderorder='right-up'",
        "renderorder='left-down'",
        "renderorder='left-up'",
        "orientation='isometric'",
        "orientation='staggered' staggeraxis='x' staggerindex='odd'",
        "orientation='staggered' staggeraxis='y' staggerindex='even'",
        "orientation='hexagonal' hexsidelength='6' staggeraxis='x' staggerindex='even'",
        "orientation='hexagonal' hexsidelength='4' staggeraxis='y' staggerindex='odd'",
    };
    put("tall.png", tileset_png((TilesetShape){4, 4, 20, 14, 3, 2, .extra = 9, .marked = true}));
    for (size_t i = 0; i < LT_COUNT(grids); i++) {
        const uint32_t flags = strstr(grids[i], "hexagonal") ? 0xC0000000 : 0xE0000000;
        compare_made(grids[i], format(TALL_TILESET "%s", csv_layer("width='7' height='5'", random_cells(35, flags))));
        const char *cells = random_cells(256, flags);
        compare_made(format("%s infinite='1'", grids[i]),
                     format(TALL_TILESET "<layer width='7' height='5'><data encoding='csv'>"
                                         "<chunk x='-16' y='-16' width='16' height='16'>%s</chunk>"
                                         "<chunk x='0' y='-16' width='32' height='8'>%s</chunk>"
                                         "<chunk x='3' y='5' width='2' height='1'>1,2</chunk></data></layer>",
                            cells, cells));
    }
}

TEST(groups_image_layers_and_tile_objects_look_as_in_tiled) {
    put("tall.png", tileset_png((TilesetShape){4, 4, 20, 14, 3, 2, .marked = true}));
    put("tiles.png", plain_tileset_png());
    const char *content = format(
        TALL_TILESET "<tileset firstgid='17' name='c' tilewidth='32' tileheight='32' objectalignment='topright'>"
                     "<tile id='40'><image source='tiles.png'/></tile></tileset>"
                     "<imagelayer offsetx='5' offsety='-4'><image source='tall.png' trans='00ffff'/></imagelayer>"
                     "<group offsetx='-6' opacity='0.8' tintcolor='#ff8040'><group offsety='3' tintcolor='#c0ff80'>%s"
                     "</group></group><group visible='0'>%s</group>"
                     "<objectgroup offsetx='2'><object gid='3' x='48' y='48'/><object gid='2147483652' x='36' y='36'/>"
                     "<object gid='57' x='60' y='12' width='32' height='64'/>"
                     "<object gid='5' x='12' y='12' rotation='90'/></objectgroup>",
        csv_layer("width='7' height='5' opacity='0.5'", random_cells(35, 0)),
        csv_layer("width='7' height='5'", random_cells(35, 0)));
    compare_made("", content);
    compare_made("orientation='isometric'", replaced(content, "<objectgroup ", "<objectgroup draworder='index' "));
}

/* Once is enough here, where run_live_tests would run each twice. */
static int start(void **state) {
    (void)state;
    open_live(scratch_folder(), (LtStoreDesc){0});
    return 0;
}

static int end(void **state) {
    lt_scope_destroy(live.scope);
    lt_store_destroy(live.store);
    return close_window(state);
}

int main(void) {
    if (run("command -v tmxrasterizer").status != 0) return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(each_of_tileds_examples_looks_as_it_does_in_tiled, start),
        cmocka_unit_test_setup(tileds_json_export_gives_the_same_map, start),
        cmocka_unit_test_setup(overlapping_and_flipped_tiles_lie_as_in_tiled_on_every_grid, start),
        cmocka_unit_test_setup(groups_image_layers_and_tile_objects_look_as_in_tiled, start),
    };
    return cmocka_run_group_tests(tests, open_window, end);
}
