/* A game's own asset type: a map, which names the texture of its tiles. Also sprites in a save file. */
#include <lantern/lantern.h>

#include <stdio.h>

enum { COLUMNS = 15, ROWS = 7, TILE = 32 };

typedef struct Map {
    LtTextureId tiles_id;
    Texture2D tiles;
    char cells[ROWS * COLUMNS];
} Map;

/* On a worker. A map is the path of its texture, and then a digit for each cell. */
static LtStatus decode_map(LtLoad *load) {
    Map *map = lt_load_value(load);
    LtBytes file;
    const LtStatus status = lt_load_read_text(load, NULL, &file);
    if (status != LT_OK) return status;

    char path[256];
    int at = 0, count = 0;
    sscanf((const char *)file.data, "%255[^\r\n]%n", path, &at);
    for (const unsigned char *c = file.data + at; *c && count < ROWS * COLUMNS; c++) {
        if (*c >= '0' && *c <= '9') map->cells[count++] = (char)(*c - '0');
    }
    if (at == 0 || count < ROWS * COLUMNS)
        return lt_load_fail(load, LT_BAD_DATA, "expected a path, then 15 x 7 digits");
    lt_load_need(load, &lt_texture_type, path);
    lt_load_set_bytes(load, sizeof *map);
    return LT_OK;
}

/* On the main thread, once the texture has loaded. The map holds it, and is reloaded when it changes. */
static LtStatus finish_map(LtLoad *load) {
    Map *map = lt_load_value(load);
    map->tiles = *(const Texture2D *)lt_load_dependency(load, 0);
    map->tiles_id = (LtTextureId)lt_load_dependency_id(load, 0);
    return LT_OK;
}

static const LtType map_type = {.name = "map", .value_size = sizeof(Map), .decode = decode_map, .finish = finish_map};

typedef struct Sprite {
    LtTextureId texture;
    Rectangle source;
} Sprite;

/* A save file stores the asset's name, which gives the same id in any later run or build. */
static bool save_sprite(const char *path, Sprite sprite) {
    const Rectangle r = sprite.source;
    return SaveFileText(path,
                        TextFormat("%g %g %g %g %s\n", r.x, r.y, r.width, r.height, lt_asset_name(sprite.texture)));
}

static Sprite restore_sprite(const char *path, LtScope *scope) {
    Sprite sprite = {0};
    Rectangle *r = &sprite.source;
    char name[256], *text = LoadFileText(path);
    if (text && sscanf(text, "%f %f %f %f %255[^\r\n]", &r->x, &r->y, &r->width, &r->height, name) == 5) {
        sprite.texture = lt_texture_id(lt_scope_store(scope), name);
        lt_acquire(scope, sprite.texture);
    }
    UnloadFileText(text);
    return sprite;
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(480, 270, "Own type");
    if (!IsWindowReady()) return 1;
    SetTargetFPS(60);
    LtStore *store = lt_store_open("assets", NULL);
    lt_store_add_type(store, &map_type);
    LtScope *scope = lt_scope_create(store, NULL, "garden");

    const Map *map = lt_load_asset(scope, &map_type, "garden.map");
    if (map->tiles_id) save_sprite("sprite.txt", (Sprite){map->tiles_id, {2 * TILE, 0, TILE, TILE}});
    const Sprite sprite = restore_sprite("sprite.txt", scope);

    while (!WindowShouldClose()) {
        lt_store_update(store);
        BeginDrawing();
        ClearBackground(BLACK);
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            const int x = i % COLUMNS * TILE, y = i / COLUMNS * TILE;
            const Rectangle source = {(float)(map->cells[i] * TILE), 0, TILE, TILE};
            DrawTextureRec(map->tiles, source, (Vector2){(float)x, (float)y}, WHITE);
        }
        if (sprite.texture) DrawTextureRec(lt_texture(scope, sprite.texture), sprite.source, (Vector2){8, 231}, WHITE);
        DrawText("saved to sprite.txt, and restored", 52, 237, 20, RAYWHITE);
        EndDrawing();
    }
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    CloseWindow();
    return 0;
}
