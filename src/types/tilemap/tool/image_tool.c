#include "types/tilemap/tool/image_tool.h"

#include "types/gl/tool/texture_tool.h"
#include "types/loading.h"
#include "types/tilemap/image.h"

#include <stdio.h>
#include <string.h>

static LtStatus cook_with_borders(Image image, const LtCooked *how, const LtCooking *cooking, LtBuffer *entry,
                                  LtError *error) {
    LtTileRecipe recipe;
    memcpy(&recipe, how->bytes.data, sizeof recipe);
    if (recipe.clear_color >= 0)
        lt_tile_color_clear(image.data, (size_t)image.width * (size_t)image.height, recipe.clear_color);
    const LtTileGrid grid = lt_tile_grid(recipe.cut, image.width, image.height);
    unsigned char *bordered = lt_allocate(NULL, 4 * grid.bordered_width * grid.bordered_height);
    if (!bordered) return lt_fail_memory(error);
    lt_tile_borders_add(&grid, image.data, bordered);
    const LtPicture picture = {bordered, grid.bordered_width, grid.bordered_height};
    const LtStatus status = lt_cook_picture(picture, how->settings, cooking, SIZE_MAX, entry, error);
    lt_free(NULL, bordered);
    lt_buffer_append_le(entry, (uint64_t)image.width, 4);
    lt_buffer_append_le(entry, (uint64_t)image.height, 4);
    return status;
}

static LtStatus convert(LtBuffer *file, const LtCooked *how, const LtCooking *cooking, LtError *error) {
    LtPixels pixels;
    LT_TRY(lt_pixels_decode(lt_buffer_bytes(file), LT_PIXELS_RGBA8, NULL, cooking->limits, &pixels, error));
    lt_buffer_truncate(file, 0);
    const LtStatus status = cook_with_borders(pixels.image, how, cooking, file, error);
    lt_pixels_free(&pixels);
    return status;
}

static LtStatus cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {
    const LtTileImageWork *work = lt_load_work(load);
    const unsigned needs = lt_texture_needs(&work->texture.options);
    /* A colour that is nearly the clear one would be drawn. */
    LT_TRY(lt_pixels_cook(load, work->recipe.clear_color >= 0 ? LT_NEEDS_EXACTNESS : needs, outputs));
    if (cooking->is_for_web || !lt_tile_recipe_has_tiles(work->recipe) || work->is_precooked) return LT_OK;

    LtCooked bordered = {.convert = convert, .settings = needs};
    snprintf(bordered.key, sizeof bordered.key, "%s", lt_tile_key(work->recipe).text);
    if (!LT_PUSH(NULL, outputs, bordered)) return lt_fail_for_memory(load);
    LtBuffer *notes = &outputs->items[outputs->count - 1].bytes;
    lt_buffer_append(notes, &work->recipe, sizeof work->recipe);
    return notes->failed ? lt_fail_for_memory(load) : LT_OK;
}

const LtTypeTool lt_tile_image_tool = {.type = &lt_tile_image_type, .cook = cook};
