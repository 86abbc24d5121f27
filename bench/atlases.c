/* SuperTux's creatures as sprites in a pack, beside a texture for each file. */
#include "bench.h"

#include <lantern/sprite.h>
#include <rlgl.h>
#include <stdlib.h>

#define PNGS "**/*.png"
#define SCALE 0.125f

enum { DRAWS = 10000, FRAMES = 10 };

static void pack_creatures(void) {
    shell("rm -rf creatures creatures.pack && mkdir creatures && cd supertux/images/creatures && "
          "find . -name '*.png' -exec cp --parents -t \"$OLDPWD/creatures\" {} +");
    save_text("creatures/lantern.toml", "[[asset]]\nmatch = \"" PNGS "\"\ntype = \"sprite\"\n");
    shell("'%s' pack creatures --out creatures.pack", TOOL);
}

/* The creatures, as one of the two contenders holds them. */
typedef struct Creatures {
    size_t count;
    Texture2D *textures;
    LtScope *scope;
    LtSpriteId *ids;
} Creatures;

/* The main thread's CPU time for one frame of draws in random order, until raylib has handed them all to GL. */
static double time_draws(const Creatures *creatures, void (*draw)(const Creatures *, size_t number, Vector2 position)) {
    static struct {
        size_t number;
        Vector2 position;
    } crowd[DRAWS];
    SetRandomSeed(1);
    for (size_t i = 0; i < DRAWS; i++) {
        crowd[i].number = (size_t)GetRandomValue(0, (int)creatures->count - 1);
        crowd[i].position.x = (float)GetRandomValue(0, GetScreenWidth() - 1);
        crowd[i].position.y = (float)GetRandomValue(0, GetScreenHeight() - 1);
    }
    double total_ms = 0;
    for (int frame = -1; frame < FRAMES; frame++) {
        BeginDrawing();
        ClearBackground(BLACK);
        const double start = thread_cpu_ms();
        for (size_t i = 0; i < DRAWS; i++) draw(creatures, crowd[i].number, crowd[i].position);
        rlDrawRenderBatchActive();
        /* The driver compiles its shaders in the first. */
        if (frame >= 0) total_ms += thread_cpu_ms() - start;
        EndDrawing();
    }
    return total_ms / FRAMES;
}

static void draw_texture(const Creatures *creatures, size_t number, Vector2 position) {
    DrawTextureEx(creatures->textures[number], position, 0, SCALE, WHITE);
}

static void draw_sprite(const Creatures *creatures, size_t number, Vector2 position) {
    lt_sprite_draw(lt_sprite(creatures->scope, creatures->ids[number]), position, &(LtFrameStyle){.scale = SCALE},
                   WHITE);
}

/* The figures of both are the time to load, the time of a frame, and the megabytes of their textures. */
static Figures with_raylib(const char *folder) {
    const Files files = find_files(folder, PNGS);
    const Creatures creatures = {files.count, .textures = calloc(files.count, sizeof(Texture2D))};
    if (!creatures.textures) give_up("out of memory");
    open_window();
    double bytes = 0;
    const double start = clock_after_gl_ms();
    for (size_t i = 0; i < files.count; i++) {
        const Texture2D texture = creatures.textures[i] = LoadTexture(text("%s/%s", folder, files.paths[i]));
        if (!IsTextureValid(texture)) give_up("cannot load %s", files.paths[i]);
        bytes += GetPixelDataSize(texture.width, texture.height, texture.format);
    }
    const double load_ms = clock_after_gl_ms() - start;
    const Figures figures = {{load_ms, time_draws(&creatures, draw_texture), bytes / 1e6}};
    free(creatures.textures);
    return figures;
}

static Figures with_lantern(const char *pack) {
    const Files files = find_files(pack, PNGS);
    Creatures creatures = {files.count, .ids = calloc(files.count, sizeof(LtSpriteId))};
    if (!creatures.ids) give_up("out of memory");
    open_window();
    const double start = clock_after_gl_ms();
    creatures.scope = open_scope(pack, (LtStoreDesc){0});
    for (size_t i = 0; i < files.count; i++) {
        creatures.ids[i] = lt_sprite_id(lt_scope_store(creatures.scope), files.paths[i]);
        lt_acquire(creatures.scope, creatures.ids[i]);
    }
    expect(lt_scope_wait(creatures.scope), NULL);
    const double load_ms = clock_after_gl_ms() - start;
    const double bytes = (double)lt_store_stats(lt_scope_store(creatures.scope)).resident_bytes;
    const Figures figures = {{load_ms, time_draws(&creatures, draw_sprite), bytes / 1e6}};
    free((void *)creatures.ids);
    return figures;
}

static void report(const Figures *medians) {
    const double *raylib = medians[0].of, *lantern = medians[1].of;
    print_comparison((Comparison){text("%zu sprites from a pack's atlas", find_files("creatures", PNGS).count),
                                  "`LoadTexture` loop", "ms", raylib[0], lantern[0], .must = 4, .goal = 6});
    print_comparison((Comparison){"Drawing 10,000 of them in random order, main thread", "`DrawTextureEx` loop", "ms",
                                  raylib[1], lantern[1], .must = 10, .goal = 20});
    print_comparison((Comparison){"Their memory", "a texture for each", "MB", raylib[2], lantern[2], .must = 1,
                                  .goal = 0.6, .is_size = true});
}

const Benchmark atlas_benchmark = {
    .name = "atlas",
    .prepare = pack_creatures,
    .trials = {{with_raylib, "creatures"}, {with_lantern, "creatures.pack"}},
    .report = report,
};
