#include "support/testing.h"

#include "types/list.h"
#include "vfs/inventory.h"

static LtVfs vfs;

static const char *mount_folder(const char *folder, const char *at) {
    LtMount *mount = NULL;
    LtError error;
    assert_int_equal(lt_vfs_mount(&vfs, folder, folder, at, &mount, &error), LT_OK);
    assert_int_equal(lt_vfs_read_config(&vfs, mount, &error), LT_OK);
    return folder;
}

static const char *contents(const char *path) {
    LtBuffer bytes = {0};
    LtError error;
    const char *text = lt_vfs_read_whole(&vfs, path, &bytes, &error) == LT_OK ? format("%s", lt_buffer_string(&bytes))
                                                                              : format("! %s", error.cause);
    lt_buffer_free(&bytes);
    return text;
}

static const char *assets(const char *pattern) {
    LtInventory inventory;
    LtError error;
    const char *text =
        lt_inventory_take(&vfs, NULL, pattern, &inventory, &error) == LT_OK ? "" : format("! %s", error.cause);
    for (size_t i = 0; i < inventory.list.count; i++) {
        text = format("%s%s%s:%s", text, i ? " " : "", inventory.list.items[i].type, inventory.list.items[i].name);
    }
    lt_inventory_free(&inventory);
    return text;
}

static int set_up(void **state) {
    (void)state;
    lt_vfs_init(&vfs, NULL, &(LtLimits){.mount_entries = 50});
    vfs.types = &lt_built_in_rows;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    lt_vfs_destroy(&vfs);
    return 0;
}

TEST(later_mount_wins_file_by_file) {
    const char *game = mount_folder(scratch_folder(), NULL);
    const char *mod = mount_folder(scratch_folder(), "./ui/");
    write_text(game, "ui/a", "game a");
    write_text(game, "ui/b", "game b");
    write_text(game, "uix", "game uix");
    uint64_t stamp = lt_vfs_stamp(&vfs, "ui/a");
    write_text(mod, "a", "mod a");
    write_text(mod, "x", "mod x");
    assert_string_equal(contents("ui/a"), "mod a");
    assert_string_equal(contents("ui/b"), "game b");
    assert_string_equal(contents("uix"), "game uix");
    assert_int_not_equal(lt_vfs_stamp(&vfs, "ui/a"), stamp);
    assert_string_equal(assets("**"), "data:ui/a data:ui/b data:ui/x data:uix");
    assert_string_equal(contents("UI/X"), "! not found; did you mean 'ui/x'?");
}

TEST(wrong_case_is_not_found_and_gets_the_real_spelling) {
    write_text(mount_folder(scratch_folder(), NULL), "art/hero.png", "x");
    assert_string_equal(contents("art/Hero.png"), "! not found; did you mean 'art/hero.png'?");
    assert_string_equal(contents("Art/hero.png"), "! not found; did you mean 'art/hero.png'?");
    assert_string_equal(contents("art/hero.jpg"), "! not found; did you mean 'art/hero.png'?");
    assert_string_equal(contents("art/villain.png"), "! not found");
    assert_string_equal(contents("art"), "! not found");
}

TEST(leftover_root_or_another_extension_gets_the_real_path) {
    const char *folder = mount_folder(scratch_folder(), NULL);
    write_text(folder, "art/hero1.png", "x");
    write_text(folder, "art/hero2.jpeg", "x");
    const char *const wrong[] = {"assets/art/hero1.png", "C:/game/assets/art/hero1.png", "art/hero1", "art/hero1.jpeg"};
    for (size_t i = 0; i < LT_COUNT(wrong); i++) {
        assert_string_equal(contents(wrong[i]), "! not found; did you mean 'art/hero1.png'?");
    }
    assert_string_equal(contents("assets/art"), "! not found");
}

TEST(root_and_files_may_have_any_letters) {
    const char *folder = format("%s/Jo\xC3\xA3o/\xE6\xB8\xB8\xE6\x88\x8F", scratch_folder());
    write_text(folder, "\xE5\x9B\xBE/a.txt", "found");
    mount_folder(folder, NULL);
    assert_string_equal(assets("**"), "data:\xE5\x9B\xBE/a.txt");
    assert_string_equal(contents("\xE5\x9B\xBE/a.txt"), "found");
}

TEST(decomposed_name_on_disk_is_found_by_its_composed_name) {
    write_text(mount_folder(scratch_folder(), NULL), "e\xCC\x81/e\xCC\x81.txt", "found");
    assert_string_equal(assets("\xC3\xA9/*"), "data:\xC3\xA9/\xC3\xA9.txt");
    assert_string_equal(contents("\xC3\xA9/\xC3\xA9.txt"), "found");
}

TEST(what_a_name_cannot_hold_is_spelled_with_a_percent_sign) {
    skip_on_windows();
    write_text(mount_folder(scratch_folder(), NULL), "what?\\\xE9.txt", "found");
    assert_string_equal(assets("*"), "data:what%3F%5C%E9.txt");
    assert_string_equal(contents("what%3F%5C%E9.txt"), "found");
}

TEST(symbolic_link_loops_end_and_a_pipe_is_not_waited_for) {
    skip_on_windows();
    const char *folder = mount_folder(scratch_folder(), NULL);
    write_text(folder, "d/a", "a");
    assert_int_equal(run("cd '%s' && ln -s .. d/up && ln -s self self && ln -s d linked && mkfifo pipe", folder).status,
                     0);
    assert_string_equal(assets("**"), "data:d/a data:linked/a data:self");
    assert_contains(contents("self"), "a link whose target has gone");
    assert_string_equal(contents("pipe"), "! not found");
}

TEST(folder_with_too_many_files_is_refused) {
    const char *folder = mount_folder(scratch_folder(), NULL);
    for (int i = 0; i < 51; i++) write_text(folder, format("%d", i), "");
    assert_contains(assets("**"), "! the folder has too many files; raise limits.mount_entries");
}

TEST(open_file_stays_readable_after_its_mount_is_gone) {
    LtSource *source = NULL;
    LtMount *mount = NULL;
    LtVfsFile file;
    LtError error;
    assert_int_equal(lt_memory_source_open(&(LtMemoryFile){".\\a", "hello", 5}, 1, NULL, &source, &error), LT_OK);
    assert_int_equal(lt_vfs_mount_source(&vfs, source, "memory", NULL, &mount, &error), LT_OK);
    assert_int_equal(lt_vfs_open(&vfs, "a", &file, &error), LT_OK);
    lt_vfs_unmount(&vfs, mount);
    char text[4] = "";
    assert_int_equal(lt_vfs_read(&file, 1, text, 3, &error), LT_OK);
    assert_string_equal(text, "ell");
    assert_int_equal(lt_vfs_read(&file, 3, text, 3, &error), LT_BAD_DATA);
    lt_vfs_close(&file);
}

TEST(inventory_gives_each_file_its_type) {
    static const char *const files[][2] = {
        {"lantern.toml",
         "[[asset]]\nmatch = 'f.ttf'\nsizes = [96, 32]\n[[asset]]\nmatch = 'sky.png'\ntype = 'cubemap'\n"},
        {"A.Png", ""},
        {"f.ttf", ""},
        {"sky.png", ""},
        {"jump.ogg", ""},
        {"x/Music/theme.ogg", ""},
        {"tune.xm", ""},
        {"tune.it", ""},
        {"noext", "GIF is not how this starts"},
        {"picture", "\x89PNG\r\n\x1A\n"},
        {"level.json", "{\"frames\": 3}"},
        {"walk.json", "{\"frames\" : [{\"frame\": {\"w\": 1}}]}"},
        {"run.toml", "# a clip\n[ FrameTable ]\n"},
        {"save.toml", "note = 'FrameTable'\n"},
    };
    const char *folder = scratch_folder();
    for (size_t i = 0; i < LT_COUNT(files); i++) write_text(folder, files[i][0], files[i][1]);
    mount_folder(folder, NULL);
    assert_string_equal(assets("**"),
                        "texture:A.Png font:f.ttf?size=32 font:f.ttf?size=96 sound:jump.ogg data:level.json data:noext "
                        "texture:picture sheet:run.toml data:save.toml cubemap:sky.png data:tune.it music:tune.xm "
                        "sheet:walk.json music:x/Music/theme.ogg");
}

TEST(shader_is_one_asset_with_its_stages_and_variants) {
    const char *folder = mount_folder(scratch_folder(), NULL);
    const char *const files[] = {"s/glsl100/blur.fs", "s/glsl330/blur.fs", "s/glsl330/blur.vs", "s/skin.vs",
                                 "s/glslx/a.fs"};
    for (size_t i = 0; i < LT_COUNT(files); i++) write_text(folder, files[i], "");
    assert_string_equal(assets("**"), "shader:s/blur.fs shader:s/glslx/a.fs shader:s/skin.vs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(later_mount_wins_file_by_file, set_up, tear_down),
        cmocka_unit_test_setup_teardown(wrong_case_is_not_found_and_gets_the_real_spelling, set_up, tear_down),
        cmocka_unit_test_setup_teardown(leftover_root_or_another_extension_gets_the_real_path, set_up, tear_down),
        cmocka_unit_test_setup_teardown(root_and_files_may_have_any_letters, set_up, tear_down),
        cmocka_unit_test_setup_teardown(decomposed_name_on_disk_is_found_by_its_composed_name, set_up, tear_down),
        cmocka_unit_test_setup_teardown(what_a_name_cannot_hold_is_spelled_with_a_percent_sign, set_up, tear_down),
        cmocka_unit_test_setup_teardown(symbolic_link_loops_end_and_a_pipe_is_not_waited_for, set_up, tear_down),
        cmocka_unit_test_setup_teardown(folder_with_too_many_files_is_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(open_file_stays_readable_after_its_mount_is_gone, set_up, tear_down),
        cmocka_unit_test_setup_teardown(inventory_gives_each_file_its_type, set_up, tear_down),
        cmocka_unit_test_setup_teardown(shader_is_one_asset_with_its_stages_and_variants, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
