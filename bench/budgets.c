/* Costs that have a fixed ceiling instead of a baseline. */
#include "bench.h"

/* ---- Decoded pixels that wait for upload. The software renderer keeps textures in this process, so what the peak has
 * beyond their size is what was held twice. ---- */

enum { LARGE_SIDE = 1024, LARGE_FILES = 256 };

static void write_large_scene(void) {
    shell("rm -rf large");
    save_png("large/0.png", GenImageChecked(LARGE_SIDE, LARGE_SIDE, 64, 64, RED, BLUE));
    shell("for i in $(seq %d); do ln large/0.png large/$i.png; done", LARGE_FILES - 1);
}

static Figures load_large_scene(const char *folder) {
    const Files files = find_files(folder, "*.png");
    open_window();
    LtScope *scope = open_scope(folder, (LtStoreDesc){0});
    const double before_mb = peak_memory_mb();
    acquire_files(scope, "texture", files);
    run_frames(scope, 0);
    const double scene_mb = (double)files.count * LARGE_SIDE * LARGE_SIDE * 4 / 1e6;
    const double queue_mb = (double)lt_store_desc(lt_scope_store(scope))->upload_queue_bytes / 1e6;
    return (Figures){{peak_memory_mb() - before_mb - scene_mb, queue_mb}};
}

static void report_queue(const Figures *medians) {
    print_budget("Peak memory beyond a 1 GB scene, against twice `upload_queue_bytes`", "MB", medians[0].of[0],
                 2 * medians[0].of[1]);
}

const Benchmark queue_benchmark = {
    .name = "queue",
    .table = BUDGETS,
    .rounds = 3,
    .prepare = write_large_scene,
    .trials = {{load_large_scene, "large"}},
    .report = report_queue,
};

/* ---- Hot reload ---- */

static Figures watch_files(const char *folder) {
    LtScope *scope = open_scope(folder, (LtStoreDesc){.hot_reload = true});
    acquire_files(scope, "image", find_files(folder, "**"));
    expect(lt_scope_wait(scope), NULL);
    const Updates updates = run_frames(scope, 60);
    return (Figures){{updates.total_ms / updates.count, updates.longest_ms}};
}

static void report_watching(const Figures *medians) {
    print_budget("`lt_store_update` while watching 10,000 files, mean", "ms", medians[0].of[0], 0.1);
    print_budget("The same, longest of 60", "ms", medians[0].of[1], 0.1);
}

const Benchmark watch_benchmark = {
    .name = "watch",
    .table = BUDGETS,
    .prepare = make_many_files,
    .trials = {{watch_files, "10000"}},
    .report = report_watching,
};

/* ---- The source scan. Each file has a scene and a chain of helpers, the last of which calls into another file. ----
 */

enum { SOURCE_FILES = 100, HELPERS = 100, SPRITES = 1000 };

static void append_helper(LtBuffer *source, int file, int number) {
    const char *next =
        number > 0 ? text("helper_%d_%d", file, number - 1) : text("helper_%d_%d", file / 2, HELPERS - 1);
    lt_buffer_printf(source,
                     "/* Draws a row of sprites, then what lies under them. */\n"
                     "void helper_%d_%d(LtScene *scene, Vector2 at, int count) {\n"
                     "    const Texture2D texture = lt_texture(scene->assets, TEX_SPRITE_%d);\n"
                     "    for (int i = 0; i < count; i++) {\n"
                     "        DrawTextureV(texture, (Vector2){at.x + i * texture.width, at.y}, WHITE);\n"
                     "    }\n"
                     "    DrawText(TextFormat(\"%%d left\", count), (int)at.x, (int)at.y, 20, GOLD);\n"
                     "    if (count > 1) %s(scene, at, count - 1);\n"
                     "}\n\n",
                     file, number, (file * HELPERS + number) % SPRITES, next);
}

static void write_sources(void) {
    for (int i = 0; i < SPRITES; i++) save_png(text("scan/assets/sprite-%d.png", i), GenImageColor(1, 1, WHITE));
    for (int file = 0; file < SOURCE_FILES; file++) {
        LtBuffer source = {0};
        for (int number = 0; number < HELPERS; number++) append_helper(&source, file, number);
        lt_buffer_printf(&source,
                         "static void draw(LtScene *scene) { helper_%d_%d(scene, (Vector2){0}, 9); }\n"
                         "const LtSceneDef scene_%d = {.name = \"scene %d\", .draw = draw};\n",
                         file, HELPERS - 1, file, file);
        save(text("scan/source/file_%d.c", file), lt_buffer_bytes(&source));
        lt_buffer_free(&source);
    }
    shell("'%s' why 'scene 99' TEX_SPRITE_0 scan/assets --sources scan/source/*.c", TOOL);
}

static Figures scan_sources(const char *folder) {
    shell("rm -rf output");
    const double start = lt_clock_ms();
    shell("'%s' gen %s/assets --out output --sources %s/source/*.c", TOOL, folder, folder);
    return (Figures){{lt_clock_ms() - start}};
}

static void report_scan(const Figures *medians) {
    print_budget("`gen --sources` over 100,000 lines", "ms", medians[0].of[0], 1000);
}

const Benchmark scan_benchmark = {
    .name = "scan",
    .table = BUDGETS,
    .prepare = write_sources,
    .trials = {{scan_sources, "scan"}},
    .report = report_scan,
};
