/* Drawing a map beside a hand-written loop, and how drawing and loading grow with the map. */
#include "bench.h"

#include "base/hash.h"

#include <lantern/tilemap.h>

enum { TILE = 16, TILESET_COLUMNS = 16, SMALL = 100, LARGE = 2000, FRAMES = 60 };

/* It repeats with the small map's side, so both maps show the same picture. */
static int tile_at(int column, int row) {
    return (int)(lt_hash_mix((uint64_t)(column % SMALL), (uint64_t)(row % SMALL)) % 256);
}

static void save_buffer(const char *path, LtBuffer *buffer) {
    if (buffer->failed) give_up("out of memory");
    save(path, lt_buffer_bytes(buffer));
    lt_buffer_free(buffer);
}

static void save_tmx(int side) {
    LtBuffer file = {0};
    lt_buffer_printf(&file,
                     "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>"
                     "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>"
                     "<layer><data encoding='csv'>",
                     side, side);
    for (int i = 0; i < side * side; i++)
        lt_buffer_printf(&file, "%s%d", i ? "," : "", 1 + tile_at(i % side, i / side));
    lt_buffer_append_string(&file, "</data></layer></map>");
    save_buffer(text("maps/%d.tmx", side), &file);
}

static void save_ldtk(int side) {
    LtBuffer file = {0};
    lt_buffer_printf(&file,
                     "{\"jsonVersion\":\"1.5.3\",\"defs\":{\"layers\":[],\"tilesets\":[{\"uid\":1,\"identifier\":\"T\","
                     "\"relPath\":\"tiles.png\",\"tileGridSize\":16,\"pxWid\":256,\"pxHei\":256,\"__cWid\":16,"
                     "\"__cHei\":16}]},\"levels\":[{\"identifier\":\"L\",\"pxWid\":%d,\"pxHei\":%d,\"layerInstances\":"
                     "[{\"__type\":\"Tiles\",\"__gridSize\":16,\"__cWid\":%d,\"__cHei\":%d,\"__tilesetDefUid\":1,"
                     "\"gridTiles\":[",
                     side * TILE, side * TILE, side, side);
    for (int i = 0; i < side * side; i++) {
        const int tile = tile_at(i % side, i / side);
        lt_buffer_printf(&file, "%s{\"px\":[%d,%d],\"src\":[%d,%d],\"f\":0,\"t\":%d}", i ? "," : "", i % side * TILE,
                         i / side * TILE, tile % TILESET_COLUMNS * TILE, tile / TILESET_COLUMNS * TILE, tile);
    }
    lt_buffer_append_string(&file, "]}]}]}");
    save_buffer(text("maps/%d.ldtk", side), &file);
}

static void make_maps(void) {
    save_png("maps/tiles.png", GenImageWhiteNoise(TILE * TILESET_COLUMNS, TILE * TILESET_COLUMNS, 0.5F));
    save_tmx(SMALL);
    save_tmx(632); /* a tenth of the large one's cells */
    save_tmx(LARGE);
    save_ldtk(158);
    save_ldtk(500);
}

/* ---- Drawing ---- */

typedef struct Level {
    LtTilemap map;
    Texture2D tileset;
    unsigned char (*cells)[LARGE];
} Level;

/* The main thread's CPU time for a frame, until raylib has handed it all to GL. The camera pans from `corner`. */
static Figures time_frames(const Level *level, float corner, void (*draw)(const Level *level, Vector2 corner)) {
    double total_ms = 0;
    for (int frame = -1; frame < FRAMES; frame++) {
        const Vector2 at = {corner + (float)(frame + 1), corner + (float)(frame + 1)};
        BeginDrawing();
        ClearBackground(BLACK);
        const double start = thread_cpu_ms();
        BeginMode2D((Camera2D){.target = at, .zoom = 1});
        draw(level, at);
        EndMode2D();
        /* The driver compiles its shaders in the first. */
        if (frame >= 0) total_ms += thread_cpu_ms() - start;
        EndDrawing();
    }
    return (Figures){{total_ms / FRAMES}};
}

static void draw_by_hand(const Level *level, Vector2 corner) {
    const int first_column = (int)corner.x / TILE, last_column = ((int)corner.x + GetScreenWidth() - 1) / TILE;
    const int first_row = (int)corner.y / TILE, last_row = ((int)corner.y + GetScreenHeight() - 1) / TILE;
    for (int row = first_row; row <= last_row; row++) {
        for (int column = first_column; column <= last_column; column++) {
            const int x = level->cells[row][column] % TILESET_COLUMNS, y = level->cells[row][column] / TILESET_COLUMNS;
            DrawTextureRec(level->tileset, (Rectangle){(float)(x * TILE), (float)(y * TILE), TILE, TILE},
                           (Vector2){(float)(column * TILE), (float)(row * TILE)}, WHITE);
        }
    }
}

static void draw_map(const Level *level, Vector2 corner) {
    (void)corner;
    lt_tilemap_draw(level->map, (Vector2){0}, NULL, WHITE);
}

static const float MIDDLE = LARGE * TILE / 2.0F;

static void open_full_screen(void) {
    open_window();
    SetWindowSize(1280, 720);
    BeginDrawing();
    EndDrawing();
}

static Figures by_hand(const char *tileset) {
    static unsigned char cells[LARGE][LARGE];
    for (int i = 0; i < LARGE * LARGE; i++) cells[i / LARGE][i % LARGE] = (unsigned char)tile_at(i % LARGE, i / LARGE);
    open_full_screen();
    return time_frames(&(Level){.tileset = LoadTexture(tileset), .cells = cells}, MIDDLE, draw_by_hand);
}

static Figures with_lantern(const char *name) {
    open_full_screen();
    const Level level = {.map = lt_load_tilemap(open_scope("maps", (LtStoreDesc){0}), name)};
    return time_frames(&level, level.map.layers[0].columns == LARGE ? MIDDLE : 0, draw_map);
}

static void report_drawing(const Figures *medians) {
    const double hand_ms = medians[0].of[0], large_ms = medians[1].of[0], small_ms = medians[2].of[0];
    print_comparison((Comparison){"A screen of a 2,000 x 2,000 map, main thread", "culled `DrawTextureRec` loop", "ms",
                                  hand_ms, large_ms, .must = 1, .goal = 1});
    print_comparison((Comparison){"The same", "that view of a 100 x 100 map", "ms", small_ms, large_ms, .must = 1.2,
                                  .goal = 1.2, .is_size = true});
}

const Benchmark map_benchmark = {
    .name = "map",
    .prepare = make_maps,
    .trials = {{by_hand, "maps/tiles.png"}, {with_lantern, "2000.tmx"}, {with_lantern, "100.tmx"}},
    .report = report_drawing,
};

/* ---- Loading ---- */

static Figures load_map(const char *name) {
    LtScope *scope = open_scope("maps", (LtStoreDesc){.headless = true});
    const double before_mb = peak_memory_mb(), start = lt_clock_ms();
    lt_load_tilemap(scope, name);
    return (Figures){{lt_clock_ms() - start, peak_memory_mb() - before_mb}};
}

static void report_loading(const Figures *medians) {
    print_growth("Load a Tiled map of 400,000 cells, as CSV", "ms", medians[0].of[0], medians[1].of[0], 1);
    print_growth("Its peak memory", "MB", medians[0].of[1], medians[1].of[1], 1);
    print_growth("Load an LDtk level of 25,000 tiles", "ms", medians[2].of[0], medians[3].of[0], 1);
    print_growth("Its peak memory", "MB", medians[2].of[1], medians[3].of[1], 1);
}

const Benchmark map_loading_benchmark = {
    .name = "map-loading",
    .table = GROWTH,
    .prepare = make_maps,
    .trials = {{load_map, "632.tmx"}, {load_map, "2000.tmx"}, {load_map, "158.ldtk"}, {load_map, "500.ldtk"}},
    .report = report_loading,
};
