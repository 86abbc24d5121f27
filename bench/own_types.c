/* `check` of a game whose content is in types of its own, and the size of a patch. */
#include "bench.h"

#include "vfs/zip_index.h"

/* ---- Each level needs a picture, two enemies, and a table that needs every enemy ---- */

static void write_game(int count) {
    const int enemies = count / 10;
    const char *folder = text("own-%d", count);
    LtBuffer table = {0};
    for (int i = 0; i < enemies; i++) {
        save_png(text("%s/pictures/%d.png", folder, i), GenImageColor(16, 16, RED));
        save_text(text("%s/enemies/%d.map", folder, i), text("texture pictures/%d.png\n", i));
        lt_buffer_printf(&table, "map enemies/%d.map\n", i);
    }
    save_text(text("%s/table.map", folder), lt_buffer_string(&table));
    lt_buffer_free(&table);
    for (int i = 0; i < count - enemies - 1; i++) {
        save_text(text("%s/levels/%d.map", folder, i),
                  text("map table.map\nmap enemies/%d.map\nmap enemies/%d.map\ntexture pictures/%d.png\n", i % enemies,
                       i * 7 % enemies, i * 3 % enemies));
    }
}

static void write_games(void) {
    write_game(1000);
    write_game(10000);
}

static Figures check(const char *folder) {
    const double start = lt_clock_ms();
    shell("'%s' check %s", OWN_TOOL, folder);
    return (Figures){{lt_clock_ms() - start, peak_memory_mb()}};
}

static void report_check(const Figures *medians) {
    print_growth("`check` of 1,000 assets of the game's own types", "ms", medians[0].of[0], medians[1].of[0], 1);
    print_growth("Its peak memory", "MB", medians[0].of[1], medians[1].of[1], 1);
}

const Benchmark own_types_benchmark = {
    .name = "own-types",
    .table = GROWTH,
    .prepare = write_games,
    .trials = {{check, "own-1000"}, {check, "own-10000"}},
    .report = report_check,
};

/* ---- One sprite of the benchmark scene is edited ---- */

static void edit_scene(void) {
    copy_scene();
    shell("rm -rf patched && cp -R scene patched && '%s' pack scene --out unedited.pack", TOOL);
}

static Figures make_patch(const char *pattern) {
    const char *sprite = find_files("patched", pattern).paths[0];
    Image image = LoadImage(text("scene/%s", sprite));
    ImageDrawCircle(&image, image.width / 2, image.height / 2, 8, RED);
    save_png(text("patched/%s", sprite), image);
    shell("'%s' pack patched --since unedited.pack --out edited.patch", TOOL);

    LtFile patch;
    LtZipIndex index = {0};
    LtError error;
    expect(lt_file_open("edited.patch", &patch, &error), &error);
    expect(lt_zip_index_read(&index, &patch, NULL, &(LtLimits){.mount_entries = SIZE_MAX}, &error), &error);
    const LtZipItem *item = lt_zip_index_find(&index, sprite);
    if (!item) give_up("the patch lacks %s", sprite);
    return (Figures){{(double)patch.info.size / 1000, (double)item->entry.packed_size / 1000}};
}

static void report_patch(const Figures *medians) {
    print_budget("A patch for one edited sprite, against its entry and 10 kB", "kB", medians->of[0],
                 medians->of[1] + 10);
}

const Benchmark patch_benchmark = {
    .name = "patch",
    .table = BUDGETS,
    .rounds = 1,
    .prepare = edit_scene,
    .trials = {{make_patch, "creatures/yeti/*.png"}},
    .report = report_patch,
};
