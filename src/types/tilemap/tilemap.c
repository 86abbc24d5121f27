#include "types/linked.h"
#include "types/loading.h"
#include "types/pixels/pixels.h"
#include "types/tilemap/building.h"
#include "types/tilemap/parse/levels.h"

typedef struct Work {
    LtStatus has_image_type;
} Work;

static void prepare(LtLoad *load) {
    ((Work *)lt_load_work(load))->has_image_type = lt_store_add_type(lt_load_store(load), &lt_tile_image_type);
}

static void read_map(LtMapReader *reader) {
    if (lt_is_ldtk_project(reader->file->document.json.root)) {
        lt_read_ldtk(reader);
    } else if (lt_load_option(reader->load, "level") || lt_load_option(reader->load, "world")) {
        reader->status =
            lt_load_fail(reader->load, LT_BAD_NAME, "only an LDtk project has levels and worlds; leave the option out");
    } else {
        lt_read_tiled(reader);
    }
}

static LtStatus decode(LtLoad *load) {
    const LtStatus prepared = ((const Work *)lt_load_work(load))->has_image_type;
    if (prepared != LT_OK) return lt_load_fail(load, prepared, "its images cannot load: %s", lt_status_name(prepared));
    LtMapBody *body = lt_load_value(load);
    LtMapReader reader = {.load = load, .body = body};
    body->arena.allocator = reader.scratch.allocator = reader.known.allocator = lt_allocator_of(load);
    body->store = lt_load_store(load);
    body->map.class_name = "";

    LtMapFile file;
    if (lt_reader_open(&reader, NULL, &file)) read_map(&reader);
    lt_reader_close(&reader, &file);
    lt_table_free(&reader.known);
    lt_arena_free(&reader.scratch);
    return lt_reader_is_fine(&reader) ? lt_load_set_bytes(load, reader.bytes) : reader.status;
}

static LtStatus finish(LtLoad *load) {
    if (!lt_linked_introduce(load, &lt_tilemap_built_in)) return lt_fail_for_memory(load);
    lt_take_images(load, lt_load_value(load));
    return LT_OK;
}

/* `prepare` reads nothing, so the same files give the same map. */
static bool revive(LtLoad *load, void *value) {
    (void)load, (void)value;
    return true;
}

static void unload(LtLoad *load) {
    LtMapBody *body = lt_load_value(load);
    lt_pixels_unload(lt_load_store(load), body->checker);
    lt_map_body_free(body);
}

static void discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) unload(load);
}

enum { PLACEHOLDER_SIDE = 32 };

static LtTilemap empty_map(const LtMapBody *body) {
    return (LtTilemap){.width_pixels = PLACEHOLDER_SIDE,
                       .height_pixels = PLACEHOLDER_SIDE,
                       .tile_width = PLACEHOLDER_SIDE,
                       .tile_height = PLACEHOLDER_SIDE,
                       .class_name = "",
                       .body = body};
}

static void make_placeholder(LtLoad *load) {
    LtMapBody *body = lt_load_value(load);
    body->map = empty_map(body);
    body->grid = lt_grid_make((LtGridDesc){LT_MAP_ORTHOGONAL, PLACEHOLDER_SIDE, .tile_height = PLACEHOLDER_SIDE});
    body->checker = lt_upload_checker(load, false);
}

const LtType lt_tilemap_type = {
    .name = "tilemap",
    .value_size = sizeof(LtMapBody),
    .work_size = sizeof(Work),
    .options = "level world",
    .placeholder = make_placeholder,
    .prepare = prepare,
    .decode = decode,
    .finish = finish,
    .revive = revive,
    .discard = discard,
    .unload = unload,
};

static const Texture *preview(const void *value) {
    const LtMapBody *body = value;
    return body->images.count > 0 ? &body->images.items[0]->loaded.texture : &body->checker;
}

const LtBuiltIn lt_tilemap_built_in = {.type = &lt_tilemap_type, .preview = preview};

static LtTilemap map_of(const LtTilemap *value) {
    return value ? *value : empty_map(NULL);
}

LtTilemapId lt_tilemap_id(LtStore *store, const char *name) {
    return (LtTilemapId)lt_linked_id(store, &lt_tilemap_type, name);
}

LtTilemap(lt_tilemap)(LtScope *scope, LtTilemapId id) {
    return map_of(lt_linked_value(scope, &lt_tilemap_type, LT_ASSET(id)));
}

LtTilemap lt_load_tilemap(LtScope *scope, const char *name) {
    return map_of(lt_linked_load(scope, &lt_tilemap_type, name));
}
