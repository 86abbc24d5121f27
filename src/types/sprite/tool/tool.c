#include "types/gl/tool/frame_tool.h"
#include "types/gl/tool/texture_tool.h"
#include "types/loading.h"
#include "types/sprite/tool/atlas.h"
#include "types/sprite/work.h"

#include <lantern/sprite.h>

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtSprite *sprite = lt_load_value(load);
    lt_pixels_describe(json, (int)sprite->frame.size.x, (int)sprite->frame.size.y, sprite->texture.format);
    if (lt_sprite_is_on_page(lt_load_work(load))) {
        lt_json_begin_object(json, "page");
        lt_json_string(json, "name", lt_load_dependency_id(load, 0)->name);
        lt_json_integer(json, "width", sprite->texture.width);
        lt_json_integer(json, "height", sprite->texture.height);
        lt_json_end(json);
    }
    lt_json_begin_object(json, "frame");
    lt_frame_describe(json, &sprite->frame);
    lt_json_end(json);
    return LT_OK;
}

static LtStatus write_image(LtLoad *load, LtBuffer *file) {
    LtPixels pixels;
    LT_TRY(lt_pixels_load(load, NULL, LT_PIXELS_RGBA8, &pixels));
    const LtStatus status = lt_pixels_write_png(load, &pixels, file);
    lt_pixels_free(&pixels);
    return status;
}

/* The others are cooked with their atlas. */
static LtStatus cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {
    (void)cooking;
    const LtSpriteWork *work = lt_load_work(load);
    return work->stands_alone ? lt_pixels_cook(load, lt_texture_needs(&work->texture.options), outputs) : LT_OK;
}

static int pack_version(LtVfs *vfs, const char *path) {
    (void)vfs, (void)path;
    return 2;
}

const LtTypeTool lt_sprite_tool = {.type = &lt_sprite_type,
                                   .describe = describe,
                                   .write = write_image,
                                   .cook = cook,
                                   .is_lossy = lt_atlas_is_lossy,
                                   .pack_version = pack_version,
                                   .find_batch = lt_atlas_find,
                                   .cook_batch = lt_atlas_cook};
