/* Decoding PNGs, and getting them into GL from folders and from a pack. */
#include "bench.h"

#include "types/pixels/parse/png.h"
#include "types/pixels/tool/picture.h"

#include <math.h>
#include <rlgl.h>
#include <stdlib.h>

#define PNGS "**/*.png"

enum { SCENE_FILES = 177 };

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
                                  medians[1].of[0], .must = 2.5, .goal = 3.5});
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

/* The second figure is the textures' memory. */
static Figures lantern_loads(const char *root) {
    const Files files = find_files(root, PNGS);
    open_window();
    const double start = clock_after_gl_ms();
    LtScope *scope = open_scope(root, (LtStoreDesc){0});
    acquire_files(scope, "texture", files);
    expect(lt_scope_wait(scope), NULL);
    return (Figures){{clock_after_gl_ms() - start, (double)lt_store_stats(lt_scope_store(scope)).resident_bytes}};
}

/* The limit for any loader. */
static Figures raylib_uploads(const char *folder) {
    const Files files = find_files(folder, PNGS);
    Image *images = calloc(files.count, sizeof *images);
    if (!images) give_up("out of memory");
    for (size_t i = 0; i < files.count; i++) {
        images[i] = LoadImage(text("%s/%s", folder, files.paths[i]));
        ImageFormat(&images[i], PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    }
    open_window();
    const double start = clock_after_gl_ms();
    for (size_t i = 0; i < files.count; i++) LoadTextureFromImage(images[i]);
    const Figures figures = {{clock_after_gl_ms() - start}};
    free(images);
    return figures;
}

static void pack_scene(void) {
    copy_scene();
    shell("rm -f scene.pack && '%s' pack scene --out scene.pack", TOOL);
    shell("rm -rf lossy && cp -al scene lossy");
    save_text("lossy/lantern.toml", "[[asset]]\nmatch = '**'\nlossy = true\n");
    shell("rm -f lossy.pack && '%s' pack lossy --out lossy.pack", TOOL);
}

static double scene_bytes(void) {
    const Files files = find_files("scene", PNGS);
    double bytes = 0;
    for (size_t i = 0; i < files.count; i++) bytes += (double)lt_file_info(text("scene/%s", files.paths[i])).size;
    return bytes;
}

/* Of the images that are lossy. A picture of the worst, beside its original, is left in PACK.worst.png. */
static const char *describe_quality(const char *pack) {
    const Files files = find_files("scene", PNGS);
    LtScope *loose = open_scope("scene", (LtStoreDesc){.headless = true}),
            *packed = open_scope(pack, (LtStoreDesc){.headless = true});
    double sum_db = 0, worst_db = INFINITY;
    size_t lossy = 0;
    for (size_t i = 0; i < files.count; i++) {
        const Image original = lt_load_image(loose, files.paths[i]), copy = lt_load_image(packed, files.paths[i]);
        const LtPicture picture = {original.data, (size_t)original.width, (size_t)original.height};
        const double quality_db =
            lt_picture_quality_db(picture, copy.data, (LtRegion){0, 0, picture.width, picture.height});
        if (isinf(quality_db)) continue;
        lossy++;
        sum_db += quality_db;
        if (quality_db >= worst_db) continue;
        worst_db = quality_db;
        Image pair = GenImageColor(2 * original.width, original.height, GRAY);
        const Rectangle whole = {0, 0, (float)original.width, (float)original.height};
        ImageDraw(&pair, original, whole, whole, WHITE);
        ImageDraw(&pair, copy, whole, (Rectangle){whole.width, 0, whole.width, whole.height}, WHITE);
        save_png(text("./%s.worst.png", pack), pair);
    }
    return text("%zu of %zu images lossy; mean %.1f dB, worst %.1f", lossy, files.count,
                sum_db / (double)LT_MAX(lossy, 1), worst_db);
}

static void report_scene(const Figures *medians) {
    enum { RAYLIB, LOOSE, PACKED, UPLOAD, LOSSY };
    const char *loop = "`LoadTexture` loop";
    const double raylib_ms = medians[RAYLIB].of[0];
    const double upload_ms = medians[UPLOAD].of[0];
    print_comparison((Comparison){"Benchmark scene to GL, loose files", loop, "ms", raylib_ms, medians[LOOSE].of[0],
                                  .must = 3.5, .goal = 5});
    print_comparison((Comparison){"The same from an exact pack", loop, "ms", raylib_ms, medians[PACKED].of[0],
                                  .must = 4.5, .goal = raylib_ms / (1.1 * upload_ms),
                                  .goal_text = text("1.1 of uploading alone, which takes %.0f ms", upload_ms)});
    print_comparison((Comparison){"That pack's size", "the PNGs", "MB", scene_bytes() / 1e6,
                                  (double)lt_file_info("scene.pack").size / 1e6, .must = 1.45, .goal = 1.3,
                                  .is_size = true});
    print_comparison((Comparison){text("The scene from a lossy pack (%s)", describe_quality("lossy.pack")), loop, "ms",
                                  raylib_ms, medians[LOSSY].of[0], .must = 8, .goal = 15});
    const double exact_mb = medians[LOOSE].of[1] / 1e6;
    print_comparison((Comparison){"Its video memory", "RGBA8", "MB", exact_mb, medians[LOSSY].of[1] / 1e6,
                                  .must = 38 / exact_mb, .goal = 24 / exact_mb, .must_text = "38 MB",
                                  .goal_text = "24 MB", .is_size = true});
}

const Benchmark scene_benchmark = {
    .name = "scene",
    .prepare = pack_scene,
    .trials = {{raylib_loads, "scene"},
               {lantern_loads, "scene"},
               {lantern_loads, "scene.pack"},
               {raylib_uploads, "scene"},
               {lantern_loads, "lossy.pack"}},
    .report = report_scene,
};

/* ---- Cooking ---- */

static Figures cook(const char *arguments) {
    shell("rm -f cooked.pack");
    const double start = lt_clock_ms();
    shell("'%s' pack --out cooked.pack %s", TOOL, arguments);
    return (Figures){{(lt_clock_ms() - start) / 1000, (double)lt_file_info("cooked.pack").size / 1e6}};
}

/* The last trial's pack is still there. */
static void report_cooking(const Figures *medians) {
    enum { EXACT, EXACT_FOR_WEB, LOSSY, LOSSY_FOR_WEB };
    const double pngs_mb = scene_bytes() / 1e6, exact_s = medians[EXACT].of[0];
    print_comparison((Comparison){text("Its lossy web pack (%s)", describe_quality("cooked.pack")), "the PNGs", "MB",
                                  pngs_mb, medians[LOSSY_FOR_WEB].of[1], .must = 5 / pngs_mb, .goal = 2 / pngs_mb,
                                  .must_text = "5 MB", .goal_text = "2 MB", .is_size = true});
    print_comparison((Comparison){text("Its exact web pack, cooked in %.1f s", medians[EXACT_FOR_WEB].of[0]),
                                  "the PNGs", "MB", pngs_mb, medians[EXACT_FOR_WEB].of[1], .must = 1, .goal = 1,
                                  .is_size = true});
    for (int trial = LOSSY; trial <= LOSSY_FOR_WEB; trial++) {
        print_comparison((Comparison){trial == LOSSY ? "Cooking it lossy, for the desktop" : "The same for the web",
                                      "cooking it exact", "s", exact_s, medians[trial].of[0], .must = 15 / exact_s,
                                      .goal = 3 / exact_s, .must_text = "15 s", .goal_text = "3 s", .is_size = true});
    }
}

const Benchmark cooking_benchmark = {
    .name = "cooking",
    .rounds = 3,
    .prepare = pack_scene,
    .trials = {{cook, "scene"}, {cook, "scene --for web"}, {cook, "lossy"}, {cook, "lossy --for web"}},
    .report = report_cooking,
};

/* ---- Loading in frames ---- */

/* The second figure is what the driver takes to reserve the largest texture, without its pixels. */
static Figures lantern_loads_in_frames(const char *root) {
    const Files files = find_files(root, PNGS);
    open_window();
    LtScope *scope = open_scope(root, (LtStoreDesc){0});
    acquire_files(scope, "texture", files);
    Figures figures = {{run_frames(scope, 0).longest_ms}};
    Texture2D largest = {0};
    for (size_t i = 0; i < files.count; i++) {
        const Texture2D texture = lt_load_texture(scope, files.paths[i]);
        if (texture.width * texture.height > largest.width * largest.height) largest = texture;
    }
    const double start = lt_clock_ms();
    rlLoadTexture(NULL, largest.width, largest.height, largest.format, 1);
    figures.of[1] = lt_clock_ms() - start;
    return figures;
}

static void report_frames(const Figures *medians) {
    const char *const works[] = {"The benchmark scene, from loose files", "The same from an exact pack",
                                 "The same from a lossy pack"};
    for (size_t i = 0; i < LT_COUNT(works); i++)
        print_long_frame((LongFrame){works[i], medians[i].of[0], i < 2 ? "reserving a texture" : NULL, medians[i].of[1],
                                     .goal_ms = 4});
}

const Benchmark scene_frames_benchmark = {
    .name = "scene-frames",
    .table = LONG_FRAMES,
    .prepare = pack_scene,
    .trials = {{lantern_loads_in_frames, "scene"},
               {lantern_loads_in_frames, "scene.pack"},
               {lantern_loads_in_frames, "lossy.pack"}},
    .report = report_frames,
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
