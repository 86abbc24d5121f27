/* Decoding PNGs, and getting them into GL from folders and from a pack. */
#include "bench.h"

#include "types/pixels/parse/png.h"

#include <stdlib.h>

#define PNGS "**/*.png"

enum { SCENE_FILES = 177, DEFAULT_BUDGET_MS = 2 };

void copy_scene(void) {
    shell("rm -rf scene && mkdir scene && cd supertux/images && find background/antarctic background/forest "
          "background/ghostforest background/nightsky tiles/forest worldmap/forest creatures/ghosttree creatures/yeti "
          "-name '*.png' -exec cp --parents -t \"$OLDPWD/scene\" {} +");
    if (find_files("scene", PNGS).count != SCENE_FILES) {
        fprintf(stderr, "bench: this supertux-data gives another scene than the %d files of 0.6.3\n", SCENE_FILES);
    }
}

/* ---- Decoding ---- */

static void decode_with_raylib(LtBytes file) {
    const Image image = LoadImageFromMemory(".png", file.data, (int)file.size);
    if (!IsImageValid(image)) give_up("raylib cannot decode a PNG");
    UnloadImage(image);
}

static void decode_with_lantern(LtBytes file) {
    LtPng png;
    LtError error;
    expect(lt_png_open(file, NULL, &png, &error), &error);
    unsigned char *pixels = malloc(lt_png_room(&png));
    expect(pixels ? lt_png_decode(&png, pixels, NULL, &error) : lt_fail_memory(&error), &error);
    free(pixels);
}

static Figures time_decoding(const char *folder, void (*decode)(LtBytes file)) {
    const Files files = find_files(folder, PNGS);
    double total_ms = 0;
    for (size_t i = 0; i < files.count; i++) {
        int size = 0;
        unsigned char *file = LoadFileData(text("%s/%s", folder, files.paths[i]), &size);
        const double start = lt_clock_ms();
        decode((LtBytes){file, (size_t)size});
        total_ms += lt_clock_ms() - start;
        UnloadFileData(file);
    }
    return (Figures){{total_ms}};
}

static Figures raylib_decodes(const char *folder) {
    return time_decoding(folder, decode_with_raylib);
}

static Figures lantern_decodes(const char *folder) {
    return time_decoding(folder, decode_with_lantern);
}

static void report_png(const Figures *medians) {
    print_comparison((Comparison){"PNG decode, one thread", "`LoadImageFromMemory`", "ms", medians[0].of[0],
                                  medians[1].of[0], .must = 2, .goal = 3});
}

const Benchmark png_benchmark = {
    .name = "png",
    .prepare = copy_scene,
    .trials = {{raylib_decodes, "scene"}, {lantern_decodes, "scene"}},
    .report = report_png,
};

/* ---- Loading into GL ---- */

static Figures raylib_loads(const char *folder) {
    const Files files = find_files(folder, PNGS);
    open_window();
    const double start = clock_after_gl_ms();
    for (size_t i = 0; i < files.count; i++) {
        if (!IsTextureValid(LoadTexture(text("%s/%s", folder, files.paths[i]))))
            give_up("cannot load %s", files.paths[i]);
    }
    return (Figures){{clock_after_gl_ms() - start}};
}

static Figures lantern_loads(const char *root) {
    const Files files = find_files(root, PNGS);
    open_window();
    const double start = clock_after_gl_ms();
    LtScope *scope = open_scope(root, (LtStoreDesc){0});
    acquire_files(scope, "texture", files);
    expect(lt_scope_wait(scope), NULL);
    return (Figures){{clock_after_gl_ms() - start}};
}

/* The limit for any loader. Its figures are the whole time, and that of the slowest texture. */
static Figures raylib_uploads(const char *folder) {
    const Files files = find_files(folder, PNGS);
    Image *images = calloc(files.count, sizeof *images);
    if (!images) give_up("out of memory");
    for (size_t i = 0; i < files.count; i++) {
        images[i] = LoadImage(text("%s/%s", folder, files.paths[i]));
        ImageFormat(&images[i], PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    }
    open_window();
    double longest_ms = 0;
    const double start = clock_after_gl_ms();
    for (size_t i = 0; i < files.count; i++) {
        const double before = lt_clock_ms();
        LoadTextureFromImage(images[i]);
        const double took = lt_clock_ms() - before;
        longest_ms = LT_MAX(longest_ms, took);
    }
    const Figures figures = {{clock_after_gl_ms() - start, longest_ms}};
    free(images);
    return figures;
}

static Figures lantern_loads_in_frames(const char *root) {
    const Files files = find_files(root, PNGS);
    open_window();
    LtScope *scope = open_scope(root, (LtStoreDesc){0});
    acquire_files(scope, "texture", files);
    return (Figures){{run_frames(scope, 0).longest_ms}};
}

static void pack_scene(void) {
    copy_scene();
    shell("rm -f scene.pack && '%s' pack scene --out scene.pack", TOOL);
}

static double scene_bytes(void) {
    const Files files = find_files("scene", PNGS);
    double bytes = 0;
    for (size_t i = 0; i < files.count; i++) bytes += (double)lt_file_info(text("scene/%s", files.paths[i])).size;
    return bytes;
}

static void report_scene(const Figures *medians) {
    enum { RAYLIB, LOOSE, PACKED, UPLOAD, LOOSE_IN_FRAMES, PACKED_IN_FRAMES };
    const char *loop = "`LoadTexture` loop";
    const double raylib_ms = medians[RAYLIB].of[0];
    const double upload_ms = medians[UPLOAD].of[0];
    print_comparison((Comparison){"Benchmark scene to GL, loose files", loop, "ms", raylib_ms, medians[LOOSE].of[0],
                                  .must = 2.8, .goal = 3.5});
    print_comparison((Comparison){"The same from a pack", loop, "ms", raylib_ms, medians[PACKED].of[0], .must = 4.5,
                                  .goal = raylib_ms / (1.1 * upload_ms),
                                  .goal_text = text("1.1 of uploading alone, which takes %.0f ms", upload_ms)});
    print_comparison((Comparison){"Pack size", "the PNGs", "MB", scene_bytes() / 1e6,
                                  (double)lt_file_info("scene.pack").size / 1e6, .must = 1.45, .goal = 1.3,
                                  .is_size = true});

    const double goal_ms = DEFAULT_BUDGET_MS + medians[UPLOAD].of[1];
    for (int trial = LOOSE_IN_FRAMES; trial <= PACKED_IN_FRAMES; trial++) {
        print_comparison((Comparison){
            trial == LOOSE_IN_FRAMES ? "Longest `lt_store_update` at 60 Hz, loose files" : "The same from a pack", loop,
            "ms", raylib_ms, medians[trial].of[0], .must = 25, .goal = raylib_ms / goal_ms,
            .goal_text = text("the budget and one texture: %.1f ms", goal_ms)});
    }
}

const Benchmark scene_benchmark = {
    .name = "scene",
    .prepare = pack_scene,
    .trials = {{raylib_loads, "scene"},
               {lantern_loads, "scene"},
               {lantern_loads, "scene.pack"},
               {raylib_uploads, "scene"},
               {lantern_loads_in_frames, "scene"},
               {lantern_loads_in_frames, "scene.pack"}},
    .report = report_scene,
};

#define CREATURES "supertux/images/creatures"

static void report_sprites(const Figures *medians) {
    print_comparison((Comparison){text("%zu small loose sprites", find_files(CREATURES, PNGS).count),
                                  "`LoadTexture` loop", "ms", medians[0].of[0], medians[1].of[0], .must = 2,
                                  .goal = 3});
}

const Benchmark sprites_benchmark = {
    .name = "sprites",
    .trials = {{raylib_loads, CREATURES}, {lantern_loads, CREATURES}},
    .report = report_sprites,
};
