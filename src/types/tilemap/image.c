#include "types/tilemap/image.h"

#include "base/cursor.h"
#include "types/loading.h"
#include "types/pixels/parse/image_faults.h"

#include <stdio.h>

LtTileKey lt_tile_key(LtTileRecipe recipe) {
    const LtTileCut cut = recipe.cut;
    LtTileKey key;
    snprintf(key.text, sizeof key.text, "as-tiles-%x-%x-%x-%x-%x", (unsigned)cut.width, (unsigned)cut.height,
             (unsigned)cut.margin, (unsigned)cut.spacing, (unsigned)recipe.clear_color);
    return key;
}

void lt_tile_image_name(char name[LT_TILE_IMAGE_NAME_SIZE], const char *path, LtTileCut cut, Color clear) {
    const struct {
        const char *key;
        int value;
        bool is_given;
    } options[] = {
        {"clear", clear.r << 16 | clear.g << 8 | clear.b, clear.a > 0},
        {"height", cut.height, cut.height != cut.width},
        {"margin", cut.margin, cut.margin > 0},
        {"spacing", cut.spacing, cut.spacing > 0},
        {"tile", cut.width, cut.width > 0},
    };
    int used = snprintf(name, LT_TILE_IMAGE_NAME_SIZE, "%s", path);
    char mark = '?';
    for (size_t i = 0; i < LT_COUNT(options); i++) {
        if (!options[i].is_given) continue;
        used += snprintf(name + used, LT_TILE_IMAGE_NAME_SIZE - (size_t)used, "%c%s=%d", mark, options[i].key,
                         options[i].value);
        mark = '&';
    }
}

static LtStatus read_options(LtLoad *load, LtTileCut *cut, int *key) {
    LT_TRY(lt_load_option_int(load, "tile", 0, LT_LARGEST_TILE, &cut->width));
    cut->height = cut->width;
    LT_TRY(lt_load_option_int(load, "height", 0, LT_LARGEST_TILE, &cut->height));
    LT_TRY(lt_load_option_int(load, "margin", 0, LT_LARGEST_TILE, &cut->margin));
    LT_TRY(lt_load_option_int(load, "spacing", 0, LT_LARGEST_TILE, &cut->spacing));
    return lt_load_option_int(load, "clear", 0, 0xFFFFFF, key);
}

static LtStatus read_precooked_size(LtLoad *load, LtLoadFile *file) {
    unsigned char bytes[8];
    const size_t size = lt_load_file_size(file);
    LT_TRY(lt_load_file_read(file, size - LT_MIN(size, sizeof bytes), bytes, sizeof bytes));
    LtCursor cursor = lt_cursor((LtBytes){bytes, sizeof bytes});
    const uint32_t width = lt_cursor_le32(&cursor), height = lt_cursor_le32(&cursor);
    LtError error;
    LT_TRY(lt_pass_on(load, NULL, lt_image_check_size(width, height, lt_limits_of(load), &error), &error));
    *(LtTileImage *)lt_load_value(load) = (LtTileImage){.width = (int)width, .height = (int)height};
    return LT_OK;
}

static LtStatus start(LtLoad *load, LtTileImageWork *work) {
    LtTextureWork *texture = &work->texture;
    work->recipe.clear_color = -1;
    LT_TRY(read_options(load, &work->recipe.cut, &work->recipe.clear_color));
    const bool has_tiles = lt_tile_recipe_has_tiles(work->recipe);
    work->is_precooked = has_tiles && lt_load_open_cooked(load, lt_tile_key(work->recipe).text, &texture->reader.file);
    texture->needs_pixels = !work->is_precooked && (has_tiles || work->recipe.clear_color >= 0);
    texture->has_no_mipmaps = has_tiles; /* a smaller level would mix each tile with its neighbours */
    return work->is_precooked ? read_precooked_size(load, texture->reader.file) : LT_OK;
}

static LtStatus add_borders(LtLoad *load, LtPixels *pixels, const LtTileGrid *grid) {
    const size_t width = grid->bordered_width, height = grid->bordered_height;
    LtError error;
    if (lt_image_check_size(width, height, lt_limits_of(load), &error) != LT_OK)
        return lt_load_fail(load, error.status, "with a border around each tile, %s", error.cause);
    LT_TRY(lt_load_set_bytes(load, 4 * width * height));

    LtPixels bordered = {.allocator = lt_allocator_of(load)};
    if (!lt_pixels_allocate(&bordered, width, height, pixels->image.format, 4 * width * height))
        return lt_fail_for_memory(load);
    lt_tile_borders_add(grid, pixels->image.data, bordered.image.data);
    lt_pixels_free(pixels);
    *pixels = bordered;
    return LT_OK;
}

static LtStatus cut_tiles(LtLoad *load, LtTileImageWork *work) {
    LtTileImage *value = lt_load_value(load);
    LtPixels *pixels = &work->texture.reader.pixels;
    const Image image = pixels->image;
    if (!work->is_precooked) *value = (LtTileImage){.width = image.width, .height = image.height};
    if (!work->texture.options.wrap) work->texture.options.wrap = LT_WRAP_CLAMP;
    LtError error;
    if (work->texture.needs_pixels) {
        LT_TRY(lt_pass_on(load, NULL, lt_pixels_to_rgba8(pixels, &error), &error));
        const size_t count = (size_t)image.width * (size_t)image.height;
        if (work->recipe.clear_color >= 0) lt_tile_color_clear(pixels->image.data, count, work->recipe.clear_color);
    }
    if (!lt_tile_recipe_has_tiles(work->recipe)) return LT_OK;

    const LtTileGrid grid = lt_tile_grid(work->recipe.cut, value->width, value->height);
    value->columns = grid.columns;
    value->rows = grid.rows;
    if (!work->is_precooked) return add_borders(load, pixels, &grid);
    if (grid.bordered_width == (size_t)image.width && grid.bordered_height == (size_t)image.height) return LT_OK;
    return lt_pass_on(load, NULL, lt_image_fail_damaged(LT_FORMAT_COOKED_PIXELS, "its tiles do not fit it", &error),
                      &error);
}

static LtStatus decode(LtLoad *load) {
    LtTileImageWork *work = lt_load_work(load);
    if (work->texture.stage == LT_TEXTURE_NEW) LT_TRY(start(load, work));
    LT_TRY(lt_texture_read(load, false));
    if (!work->is_cut) LT_TRY(cut_tiles(load, work));
    work->is_cut = true;
    return lt_texture_refine(load);
}

static void make_placeholder(LtLoad *load) {
    ((LtTileImage *)lt_load_value(load))->texture = lt_upload_checker(load, false);
}

const LtType lt_tile_image_type = {
    .name = "tilemap_image",
    .value_size = sizeof(LtTileImage),
    .work_size = sizeof(LtTileImageWork),
    .options = LT_TEXTURE_OPTIONS " tile height margin spacing clear",
    .placeholder = make_placeholder,
    .prepare = lt_texture_prepare,
    .revive = lt_texture_revive,
    .decode = decode,
    .finish = lt_texture_finish,
    .discard = lt_texture_discard,
    .unload = lt_texture_unload,
};
