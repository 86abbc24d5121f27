/* `lantern pack`, and its packs in a live store. */
#include "types/image_files.h"

#include "base/file.h"
#include "formats/deflate.h"
#include "support/zip_files.h"
#include "types/gl/gl.h"
#include "types/pixels/parse/cooked_pixels.h"
#include "vfs/vfs.h"

#define VERSION_1_PACK SOURCE_DIR "/tests/types/fixtures/version-1.pack"

static const char *assets, *pack;

static int make_folders(void **state) {
    (void)state;
    assets = scratch_folder();
    pack = format("%s/game.pack", scratch_folder());
    return 0;
}

static Run try_to_pack(const char *flags) {
    return run("'" TOOL "' pack '%s' --out '%s' %s", assets, pack, flags);
}

static const char *make_pack(const char *flags) {
    const Run result = try_to_pack(flags);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    return result.out;
}

static void write_busy(const char *path, int width, int height, LtFormat kind) {
    const Image image = busy_image(width, height, true);
    write_image(assets, path, image, kind);
    UnloadImage(image);
}

/* An entry as it is stored, or none. */
static LtBytes entry_of(const char *archive, const char *path) {
    LtVfs vfs;
    LtMount *mount = NULL;
    LtBuffer bytes = {0};
    LtError error;
    lt_vfs_init(&vfs, NULL, NULL);
    assert_int_equal(lt_vfs_mount(&vfs, archive, "pack", NULL, &mount, &error), LT_OK);
    const bool found = lt_vfs_read_whole(&vfs, path, &bytes, &error) == LT_OK;
    const LtBytes kept = found ? keep_bytes(&bytes) : (LtBytes){0};
    lt_buffer_free(&bytes);
    lt_vfs_destroy(&vfs);
    return kept;
}

static bool same_bytes(LtBytes a, LtBytes b) {
    return a.size == b.size && a.size > 0 && memcmp(a.data, b.data, a.size) == 0;
}

static size_t find_in(LtBytes file, const char *text) {
    for (size_t i = 0; i + strlen(text) <= file.size; i++) {
        if (memcmp(file.data + i, text, strlen(text)) == 0) return i;
    }
    fail_msg("'%s' is not there", text);
    return 0;
}

static void damage_pack_after(const char *text, size_t distance) {
    const LtBytes file = read_file(pack);
    ((unsigned char *)file.data)[find_in(file, text) + distance] ^= 1;
    FILE *stream = lt_stream_open(pack, "wb");
    require(stream && fwrite(file.data, 1, file.size, stream) == file.size && fclose(stream) == 0);
}

static Reports reports;

static LtScope *open_scope(const char *root, LtStoreDesc desc) {
    reports = (Reports){0};
    desc.report = record_report;
    desc.report_user = &reports;
    return lt_scope_create(lt_store_open(root, &desc), NULL, "test");
}

static void close_scope(LtScope *scope) {
    LtStore *store = lt_scope_store(scope);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

static void expect_same_levels(LtScope *scope, Texture2D a, Texture2D b) {
    assert_int_equal(a.mipmaps, b.mipmaps);
    for (int level = 0; level < a.mipmaps; level++) {
        lt_bind_texture(lt_scope_store(scope), 0, a);
        const Image from_a = read_level(LT_GL_TEXTURE_2D, a, level);
        lt_bind_texture(lt_scope_store(scope), 0, b);
        const Image from_b = read_level(LT_GL_TEXTURE_2D, b, level);
        assert_int_equal(image_difference(from_a, from_b), 0);
        UnloadImage(from_a);
        UnloadImage(from_b);
    }
}

static void append_path(const char *path, void *list) {
    lt_buffer_printf(list, "%s\n", path);
}

TEST(a_pack_gives_the_folders_names_and_pixels_under_any_options) {
    static const char *const names[] = {"sky.png",        "sky.png?mipmaps=0", "sky.png?premultiply=0",
                                        "sky.png?srgb=1", "João/游戏.bmp",     "João/游戏.bmp?mipmaps=1&premultiply=1",
                                        "dot.png"};
    write_busy("sky.png", 331, 400, LT_FORMAT_PNG);
    write_busy("dot.png", 1, 1, LT_FORMAT_PNG);
    write_busy("João/游戏.bmp", 20, 10, LT_FORMAT_BMP);
    write_text(assets, "levels/1.txt", "####");
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = '*.png'\nmipmaps = true\npremultiply = true\n");
    make_pack("");
    const LtBytes sky = entry_of(pack, "sky.png");
    LtCookedPixels cooked;
    LtError error;
    assert_int_equal(lt_cooked_pixels_open(sky, sky.size, NULL, &cooked, &error), LT_OK);
    assert_true(cooked.has_mipmaps && cooked.space.premultiplied && !cooked.space.srgb);

    LtScope *loose = open_scope(assets, (LtStoreDesc){0}), *packed = open_scope(pack, (LtStoreDesc){0});
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        expect_same_levels(loose, lt_load_texture(loose, names[i]), lt_load_texture(packed, names[i]));
    }
    assert_int_equal(image_difference(lt_load_image(loose, "sky.png"), lt_load_image(packed, "sky.png")), 0);
    assert_int_equal(lt_sniff((LtBytes){lt_load_data(packed, "dot.png").bytes, 8}), LT_FORMAT_PNG);
    assert_string_equal(lt_load_data(packed, "levels/1.txt").text, "####");
    LtBuffer loose_names = {0}, packed_names = {0};
    lt_store_list(lt_scope_store(loose), "**", append_path, &loose_names);
    lt_store_list(lt_scope_store(packed), "**", append_path, &packed_names);
    assert_string_equal(lt_buffer_string(&loose_names), lt_buffer_string(&packed_names));
    assert_int_equal(reports.count, 0);
    lt_buffer_free(&loose_names);
    lt_buffer_free(&packed_names);
    close_scope(loose);
    close_scope(packed);
}

static int updates_to_load(LtScope *scope, const LtAsset *id) {
    int updates = 0;
    lt_acquire(scope, id);
    for (; lt_asset_status(scope, id) == LT_PENDING; updates++) lt_store_update(lt_scope_store(scope));
    assert_int_equal(lt_asset_status(scope, id), LT_OK);
    return updates;
}

TEST(with_no_workers_a_large_image_is_spread_over_frames) {
    enum { STRIPS = 12 };
    write_png(assets, "large.png", 1024, 768, (Color){200, 100, 50, 128});
    make_pack("");
    LtScope *scope = open_scope(pack, (LtStoreDesc){.workers = LT_NO_WORKERS, .frame_budget_ms = 1e-6});
    LtStore *store = lt_scope_store(scope);
    assert_true(updates_to_load(scope, &lt_image_id(store, "large.png")->asset) >= STRIPS);
    const int plain = updates_to_load(scope, &lt_texture_id(store, "large.png")->asset);
    assert_true(plain > STRIPS);
    const LtTextureId refined = lt_texture_id(store, "large.png?mipmaps=1&premultiply=1");
    assert_true(updates_to_load(scope, &refined->asset) > plain + STRIPS);
    assert_color(texture_pixel(lt_texture(scope, refined), 1023, 767), ((Color){100, 50, 25, 128}));
    updates_to_load(scope, &lt_cubemap_id(store, "large.png?mipmaps=1")->asset);
    close_scope(scope);
}

static void write_font(void) {
    const LtBytes font = entry_of(VERSION_1_PACK, "fonts/shapes.ttf");
    write_file(assets, "shapes.ttf", font.data, font.size);
}

TEST(fonts_are_baked_at_their_sizes_and_still_load_at_others) {
    write_font();
    write_text(assets, "words.txt", "AB");
    write_text(assets, "lantern.toml",
               "[[asset]]\nmatch = '*.ttf'\nsizes = [16, 40]\nchars = '32'\nchars_from = 'words.txt'\n"
               "[[asset]]\nmatch = 'words.txt'\nignore = true\n");
    make_pack("");
    const LtBytes first = read_file(pack);
    assert_contains(make_pack(""), "1 unchanged");
    assert_true(same_bytes(first, read_file(pack)));
    write_text(assets, "words.txt", "B");
    assert_contains(make_pack(""), "0 unchanged");

    LtScope *loose = open_scope(assets, (LtStoreDesc){0}), *packed = open_scope(pack, (LtStoreDesc){0});
    for (int size = 16; size <= 40; size += 12) {
        const char *name = format("shapes.ttf?size=%d", size);
        const Font expected = lt_load_font(loose, name), font = lt_load_font(packed, name);
        assert_int_equal(font.baseSize, size);
        assert_int_equal(font.glyphCount, expected.glyphCount);
        assert_memory_equal(font.recs, expected.recs, sizeof(Rectangle) * (size_t)font.glyphCount);
        expect_same_levels(loose, font.texture, expected.texture);
        const bool baked = strstr(run("'" TOOL "' show '%s' '%s'", pack, name).out, "\"baked\"") != NULL;
        assert_int_equal(baked, size != 28);
    }
    assert_int_equal(reports.count, 0);
    close_scope(loose);
    close_scope(packed);
}

TEST(only_changes_are_redone_and_the_bytes_are_those_of_a_fresh_pack) {
    for (int i = 0; i < 6; i++) write_busy(format("%d.png", i), 30 + i, 20, LT_FORMAT_PNG);
    assert_contains(make_pack(""), "0 unchanged");
    assert_contains(make_pack(""), "6 unchanged");
    damage_pack_after("0.png", 60);
    write_busy("1.png", 8, 8, LT_FORMAT_PNG);
    lt_file_remove(format("%s/2.png", assets));
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = '3.png'\nmipmaps = true\n");
    assert_contains(make_pack(""), "2 unchanged");
    const LtBytes updated = read_file(pack);
    lt_file_remove(pack);
    assert_contains(make_pack(""), "0 unchanged");
    assert_true(same_bytes(updated, read_file(pack)));
}

TEST(a_broken_asset_is_refused_and_the_earlier_pack_stays) {
    write_busy("good.png", 8, 8, LT_FORMAT_PNG);
    make_pack("");
    const LtBytes earlier = read_file(pack);
    write_text(assets, "bad.png", "<html>");
    write_text(assets, "bad.wav", "");
    write_text(assets, "lantern.toml", "[[asset]]\nmatch = 'good.png'\nwrap = 'around'\n");
    Run result = try_to_pack("");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "around");
    write_text(assets, "lantern.toml", "");
    result = try_to_pack("--originals");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "bad.png: this is an HTML page");
    assert_contains(result.err, "bad.wav: this is an empty file");
    assert_true(same_bytes(earlier, read_file(pack)));
    assert_int_equal(run("'" TOOL "' pack '%s'", assets).status, 2);
}

TEST(a_full_disk_or_a_kill_leaves_the_earlier_pack_whole) {
    skip_on_windows();
    write_text(assets, "a.txt", "a");
    make_pack("");
    const LtBytes earlier = read_file(pack);
    static const char large[200000];
    write_file(assets, "large.bin", large, sizeof large);
    /* Past the limit a write fails if the signal is ignored, and otherwise the signal kills. */
    const Run failed = run("trap '' XFSZ; ulimit -f 100; '" TOOL "' pack '%s' --out '%s'", assets, pack);
    assert_int_equal(failed.status, 1);
    assert_contains(failed.err, "game.pack: cannot be written");
    assert_string_equal(run("ls \"$(dirname '%s')\"", pack).out, "game.pack\n");
    assert_true(run("ulimit -c 0; ulimit -f 100; '" TOOL "' pack '%s' --out '%s'; exit $?", assets, pack).status > 128);
    assert_true(same_bytes(earlier, read_file(pack)));
}

TEST(originals_are_kept_as_they_are_and_compressed) {
    static const char text[20000] = "mostly zeros";
    write_busy("a.png", 40, 40, LT_FORMAT_PNG);
    write_file(assets, "b.bin", text, sizeof text);
    make_pack("");
    assert_contains(make_pack("--originals"), "0 unchanged");
    const LtBytes first = read_file(pack);
    assert_contains(make_pack("--originals"), "2 unchanged");
    assert_true(same_bytes(first, read_file(pack)));
    assert_true(same_bytes(entry_of(pack, "a.png"), read_file(format("%s/a.png", assets))));
    assert_true(same_bytes(entry_of(pack, "b.bin"), (LtBytes){(const unsigned char *)text, sizeof text}));
    assert_true(first.size < sizeof text / 2);
}

TEST(junk_ignored_files_and_the_pack_itself_stay_out) {
    const LtBytes blocks = dds_of_blocks("DXT5", 8, 8, 1);
    write_file(assets, "blocks.dds", blocks.data, blocks.size);
    write_busy("raw.png", 4, 4, LT_FORMAT_PNG);
    write_text(assets, ".DS_Store", "x");
    write_text(assets, "sketch.png", "broken, but ignored");
    write_text(assets, "lantern.toml",
               "[[asset]]\nmatch = 'sketch.png'\nignore = true\n[[asset]]\nmatch = 'raw.png'\ntype = 'data'\n");
    pack = format("%s/inside.pack", assets);
    make_pack("");
    assert_contains(make_pack(""), "3 files");
    assert_true(same_bytes(entry_of(pack, "blocks.dds"), blocks));
    assert_int_equal(lt_sniff(entry_of(pack, "raw.png")), LT_FORMAT_PNG);
    assert_non_null(entry_of(pack, "lantern.toml").data);
}

static void expect_to_be_spared(const char *path) {
    const LtBytes before = read_file(path);
    pack = path;
    const Run result = try_to_pack("--originals");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "which it is made from");
    assert_true(same_bytes(read_file(path), before));
}

TEST(the_pack_never_replaces_what_it_is_made_from) {
    write_busy("hero.png", 4, 4, LT_FORMAT_PNG);
    write_text(assets, "lantern.toml", "# no rules\n");
    expect_to_be_spared(format("%s/hero.png", assets));
    expect_to_be_spared(format("%s/lantern.toml", assets));

    LtBuffer zip = make_zip(&(ZipMember){.name = "a.txt", .text = "a"}, 1);
    assets = write_file(scratch_folder(), "mod.zip", zip.data, zip.size);
    lt_buffer_free(&zip);
    expect_to_be_spared(assets);
}

TEST(a_damaged_entry_is_reported_and_the_others_load) {
    Image noise = GenImageWhiteNoise(800, 600, 0.5F); /* large enough to be read strip by strip */
    write_image(assets, "a.png", noise, LT_FORMAT_PNG);
    UnloadImage(noise);
    write_busy("b.png", 9, 9, LT_FORMAT_PNG);
    write_busy("c.png", 9, 9, LT_FORMAT_PNG);
    make_pack("");
    damage_pack_after("a.png\x89", 100000);
    damage_pack_after("b.png\x89", 50);
    LtScope *scope = open_scope(pack, (LtStoreDesc){0});
    lt_load_texture(scope, "a.png");
    assert_contains(reports.last, "the cooked image is damaged: a checksum is wrong; download or make the pack again");
    lt_load_texture(scope, "b.png");
    assert_contains(reports.last, "damaged");
    assert_int_equal(lt_load_texture(scope, "c.png").width, 9);
    assert_int_equal(reports.count, 2);
    close_scope(scope);
    assert_int_equal(run("'" TOOL "' check '%s'", pack).status, 1);
}

TEST(an_image_cooked_in_a_newer_format_says_so) {
    const LtBytes file = entry_of(VERSION_1_PACK, "art/busy.png");
    unsigned char *header = (unsigned char *)file.data;
    require(header);
    header[8] = LT_COOKED_NEWEST_VERSION + 1;
    const uint32_t crc = lt_crc32(0, header, LT_COOKED_HEADER_SIZE - 4);
    for (int i = 0; i < 4; i++) header[LT_COOKED_HEADER_SIZE - 4 + i] = (unsigned char)(crc >> 8 * i);
    write_file(assets, "new.png", file.data, file.size);
    LtScope *scope = open_scope(assets, (LtStoreDesc){0});
    lt_load_texture(scope, "new.png");
    assert_int_equal(reports.last_status, LT_UNSUPPORTED);
    assert_contains(reports.last, "newer");
    close_scope(scope);
}

/* The fixture is never made again. Its images use the three filters between them, and its font is two shapes. */
TEST(a_version_1_pack_still_opens) {
    LtScope *scope = open_scope(VERSION_1_PACK, (LtStoreDesc){0});
    Image busy = busy_image(37, 21, true), ramps = GenImageColor(32, 32, BLANK);
    for (int i = 0, x = 0, y = 0; i < 32 * 32; i++, x = i % 32, y = i / 32) {
        ((Color *)ramps.data)[i] = (Color){x * y * y, x * (7 * y + 1), y, 255};
    }
    assert_int_equal(texture_difference(lt_load_texture(scope, "art/busy.png"), busy), 0);
    assert_int_equal(texture_difference(lt_load_texture(scope, "art/ramps.png"), ramps), 0);
    const Texture2D glass = lt_load_texture(scope, "art/glass.png");
    lt_bind_texture(lt_scope_store(scope), 0, glass);
    const Image last = read_level(LT_GL_TEXTURE_2D, glass, 8);
    assert_color(GetImageColor(last, 0, 0), ((Color){100, 50, 25, 128}));
    assert_color(texture_pixel(glass, 299, 299), ((Color){100, 50, 25, 128}));
    const Font font = lt_load_font(scope, "fonts/shapes.ttf?size=16");
    assert_int_equal(GetGlyphInfo(font, 'B').advanceX, 10);
    assert_int_equal(GetImageColor(GetGlyphInfo(font, 'B').image, 4, 4).a, 255);
    assert_contains(run("'" TOOL "' show '" VERSION_1_PACK "' 'fonts/shapes.ttf?size=16'").out, "\"baked\"");
    assert_string_equal(lt_load_data(scope, "hello.txt").text, "Hello from version 1\n");
    assert_int_equal(reports.count, 0);
    UnloadImage(busy);
    UnloadImage(ramps);
    UnloadImage(last);
    close_scope(scope);
}

TEST(show_describes_an_image_and_writes_it_as_rgba) {
    const Image image = busy_image(24, 4, false);
    write_image(assets, "a.bmp", image, LT_FORMAT_BMP);
    const char *out = format("%s/out.png", scratch_folder());
    const Run texture = run("'" TOOL "' show '%s' 'a.bmp?mipmaps=1' --out '%s'", assets, out);
    assert_int_equal(texture.out[0], '{');
    assert_contains(texture.out, "\"width\": 24");
    assert_contains(texture.out, "\"mipmaps\": 5");
    const LtBytes png = read_file(out);
    const Image written = LoadImageFromMemory(".png", png.data, (int)png.size);
    assert_int_equal(image_difference(written, image), 0);
    assert_contains(run("'" TOOL "' show '%s' a.bmp --type cubemap", assets).out, "\"width\": 4");
    assert_contains(run("'" TOOL "' show '%s' a.bmp --type image", assets).out, "\"height\": 4");
    UnloadImage(image);
    UnloadImage(written);
}

#define WITH_FOLDERS(test) cmocka_unit_test_setup(test, make_folders)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FOLDERS(a_pack_gives_the_folders_names_and_pixels_under_any_options),
        WITH_FOLDERS(with_no_workers_a_large_image_is_spread_over_frames),
        WITH_FOLDERS(fonts_are_baked_at_their_sizes_and_still_load_at_others),
        WITH_FOLDERS(only_changes_are_redone_and_the_bytes_are_those_of_a_fresh_pack),
        WITH_FOLDERS(a_broken_asset_is_refused_and_the_earlier_pack_stays),
        WITH_FOLDERS(a_full_disk_or_a_kill_leaves_the_earlier_pack_whole),
        WITH_FOLDERS(originals_are_kept_as_they_are_and_compressed),
        WITH_FOLDERS(junk_ignored_files_and_the_pack_itself_stay_out),
        WITH_FOLDERS(the_pack_never_replaces_what_it_is_made_from),
        WITH_FOLDERS(a_damaged_entry_is_reported_and_the_others_load),
        WITH_FOLDERS(an_image_cooked_in_a_newer_format_says_so),
        WITH_FOLDERS(a_version_1_pack_still_opens),
        WITH_FOLDERS(show_describes_an_image_and_writes_it_as_rgba),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
