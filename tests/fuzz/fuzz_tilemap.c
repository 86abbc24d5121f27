/* The input is a map, and also each file that it may name. */
#include "fuzz/fuzz.h"
#include "types/map_files.h"

static void ignore_report(const LtReport *report, void *user) {
    (void)report, (void)user;
}

static void ask_everything(LtTilemap map) {
    if (map.width_pixels < 0 || map.height_pixels < 0 || (map.level_count > 0 && map.level >= map.level_count)) abort();
    for (int layer = 0; layer < map.layer_count; layer++) {
        if (map.layers[layer].parent >= layer || map.layers[layer].end > map.layer_count) abort();
        for (int i = 0; i < 16; i++) {
            const LtCell cell = {map.layers[layer].first_cell.column + i % 4, map.layers[layer].first_cell.row + i / 4};
            const Rectangle box = lt_tilemap_cell_bounds(map, layer, cell);
            const LtTile tile = lt_tilemap_tile(map, layer, cell);
            lt_tile_shape_bounds(tile, tile.shape_count - 1);
            lt_tilemap_value_at(map, layer, (Vector2){box.x, box.y});
        }
    }
    for (int i = 0; i < map.object_count; i++) {
        if (map.objects[i].layer >= map.layer_count || map.objects[i].shape == LT_SHAPE_NONE) abort();
        lt_property(map.objects[i].properties, "none");
        lt_tilemap_object_tile(map, map.objects[i]);
    }
}

void fuzz_one(LtBytes input) {
    static LtBytes png;
    if (!png.data) png = plain_tileset_png();
    const char *outer = "<map width='1' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='input'/>"
                        "<layer><data encoding='csv'>2</data></layer></map>";
    const char *instance = "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>"
                           "<object template='input'/></objectgroup></map>";
    const LtMemoryFile files[] = {{"input", input.data, input.size},
                                  {"outer", outer, strlen(outer)},
                                  {"instance", instance, strlen(instance)},
                                  {"tiles.png", png.data, png.size}};
    LtStore *store = lt_store_create(&(LtStoreDesc){.workers = LT_NO_WORKERS,
                                                    .report = ignore_report,
                                                    .limits = {.map_cells = 1 << 16, .image_pixels = 1 << 16},
                                                    .headless = true});
    lt_store_add_type(store, &lt_texture_type);
    lt_mount_memory(store, "fuzz", files, LT_COUNT(files), NULL);
    LtScope *scope = lt_scope_create(store, NULL, "fuzz");
    static const char *const names[] = {"input", "input?level=Peak", "outer", "instance"};
    for (size_t i = 0; i < LT_COUNT(names); i++) ask_everything(lt_load_tilemap(scope, names[i]));
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(bytes_of(rich_tmx));
    add(bytes_of(rich_tiled_json));
    add(bytes_of(rich_ldtk));
    add(bytes_of("<tileset><tile id='1' x='8' width='8'><image source='tiles.png' trans='00ff00'/></tile></tileset>"));
    add(bytes_of("<template>" TILESET "<object gid='2' rotation='30'/></template>"));
    add(bytes_of(tmx(2, 2, "infinite='1' orientation='hexagonal' hexsidelength='4' staggeraxis='x'",
                     TILESET "<layer><data encoding='base64' compression='zstd'><chunk x='-2'>" ZSTD_CELLS
                             "</chunk></data>"
                             "</layer><layer><data encoding='base64' compression='gzip'>" GZIP_CELLS "</data></layer>"
                             "<layer><data><chunk width='1' height='1'><tile gid='1'/></chunk></data></layer>")));
}
