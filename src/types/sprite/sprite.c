/* A sprite is trimmed alike whether it is loose or on a page, so that both are drawn with the same quad. */
#include <lantern/sprite.h>

#include "types/gl/frame_draw.h"
#include "types/linked.h"
#include "types/loading.h"
#include "types/sprite/page.h"
#include "types/sprite/parse/sprite_options.h"
#include "types/sprite/parse/trim.h"
#include "types/sprite/work.h"

typedef struct Value {
    LtSprite sprite;
    bool owns_texture;
} Value;

/* ---- Decoding ---------------------------------------------------------------------------------------------------- */

static LtStatus fail_option(LtLoad *load, const char *key, const char *wanted) {
    return lt_load_fail(load, LT_BAD_NAME, "the option '%s' is '%s', but must be %s", key, lt_load_option(load, key),
                        wanted);
}

static LtStatus read_pivot(LtLoad *load, LtFrame *frame) {
    const char *text = lt_load_option(load, "pivot");
    float pivot[2] = {0};
    if (text && !lt_pivot_read(text, pivot)) return fail_option(load, "pivot", LT_PIVOT_WANTED);
    frame->pivot = (Vector2){pivot[0], pivot[1]};
    frame->has_pivot = text != NULL;
    return LT_OK;
}

static LtStatus read_nine_patch(LtLoad *load, LtFrame *frame) {
    const char *text = lt_load_option(load, "nine_patch");
    float borders[4] = {0};
    if (!text) return LT_OK;
    if (!lt_nine_patch_read(text, borders)) return fail_option(load, "nine_patch", LT_NINE_PATCH_WANTED);
    const Rectangle center = {borders[0], borders[1], frame->size.x - borders[0] - borders[2],
                              frame->size.y - borders[1] - borders[3]};
    if (center.width > 0 && center.height > 0) {
        frame->center = center;
    } else {
        lt_load_warn(load, "the borders of nine_patch leave no centre in %.0f x %.0f pixels; make them narrower",
                     (double)frame->size.x, (double)frame->size.y);
    }
    return LT_OK;
}

/* `kept` is within the image, and lies at `corner` in the texture. */
static LtStatus make_frame(LtLoad *load, size_t width, size_t height, LtRegion kept, Vector2 corner) {
    LtFrame *frame = &((LtSprite *)lt_load_value(load))->frame;
    *frame = (LtFrame){.name = lt_load_path(load),
                       .source = {corner.x, corner.y, (float)kept.width, (float)kept.height},
                       .size = {(float)width, (float)height},
                       .offset = {(float)kept.x, (float)kept.y}};
    LT_TRY(read_pivot(load, frame));
    return read_nine_patch(load, frame);
}

static LtStatus need_page(LtLoad *load, const LtTextureWork *work) {
    const LtPlacedPixels *placed = &work->reader.placed;
    char page[LT_NAME_SIZE];
    LtError error;
    LT_TRY(lt_pass_on(load, NULL, lt_path_beside(lt_load_path(load), placed->page, page, &error), &error));
    lt_page_need(load, page, &work->options);
    const Vector2 corner = {(float)placed->page_x, (float)placed->page_y};
    LT_TRY(make_frame(load, placed->width, placed->height, placed->kept, corner));
    return lt_load_set_bytes(load, sizeof(Value));
}

static LtStatus frame_own_pixels(LtLoad *load, const LtSpriteWork *work) {
    const Image image = work->texture.reader.pixels.image;
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    const bool is_whole = work->stands_alone || image.format == LT_PIXELFORMAT_BC7;
    const LtRegion kept = is_whole ? (LtRegion){0, 0, width, height} : lt_trim(image.data, width, height);
    return make_frame(load, width, height, kept, (Vector2){(float)kept.x, (float)kept.y});
}

static void prepare(LtLoad *load) {
    lt_texture_prepare(load);
    ((LtSpriteWork *)lt_load_work(load))->has_page_types = lt_page_add_types(lt_load_store(load));
}

static LtStatus start(LtLoad *load, LtSpriteWork *work) {
    if (work->has_page_types != LT_OK)
        return lt_load_fail(load, work->has_page_types, "atlases cannot load: %s",
                            lt_status_name(work->has_page_types));
    LtTextureWork *texture = &work->texture;
    LtTextureOptions *options = &texture->options;
    LT_TRY(lt_texture_read_options(load, options));
    if (options->wrap == LT_WRAP_AS_IT_IS) options->wrap = LT_WRAP_CLAMP;
    work->stands_alone = options->mipmaps || options->wrap != LT_WRAP_CLAMP;
    lt_texture_set_up_reader(texture);
    if (!work->stands_alone) {
        texture->reader.largest_page = texture->gl->ready ? (size_t)texture->gl->largest_texture : SIZE_MAX;
    }
    texture->stage = LT_TEXTURE_READING;
    return LT_OK;
}

static LtStatus decode(LtLoad *load) {
    LtSpriteWork *work = lt_load_work(load);
    LtTextureWork *texture = &work->texture;
    if (texture->stage == LT_TEXTURE_NEW) LT_TRY(start(load, work));
    if (texture->stage == LT_TEXTURE_READING) {
        LT_TRY(lt_pixels_read(load, &texture->reader));
        if (lt_sprite_is_on_page(work)) return need_page(load, texture);
        LT_TRY(frame_own_pixels(load, work));
        texture->stage = LT_TEXTURE_READ;
    }
    LT_TRY(lt_texture_make_levels(load, texture));
    return lt_load_set_bytes(load, lt_texture_bytes(texture));
}

/* ---- On the main thread ------------------------------------------------------------------------------------------ */

static LtStatus take_page(LtLoad *load, const LtPlacedPixels *placed, LtSprite *sprite) {
    sprite->texture = *(const Texture2D *)lt_load_dependency(load, 0);
    if ((size_t)sprite->texture.width == placed->page_width && (size_t)sprite->texture.height == placed->page_height) {
        return LT_OK;
    }
    return lt_load_fail(load, LT_BAD_DATA,
                        "its atlas has another size than it should; download or make the pack again");
}

static LtStatus finish(LtLoad *load) {
    LtSpriteWork *work = lt_load_work(load);
    Value *value = lt_load_value(load);
    if (!lt_linked_introduce(load, &lt_sprite_built_in)) return lt_fail_for_memory(load);
    if (lt_sprite_is_on_page(work)) return take_page(load, &work->texture.reader.placed, &value->sprite);
    LT_TRY(lt_upload_step(load, &work->texture.upload));
    value->sprite.texture = work->texture.upload.texture;
    value->owns_texture = true;
    return LT_OK;
}

/* `prepare` copies only what is known of the GPU. */
static bool revive(LtLoad *load, void *value) {
    (void)load, (void)value;
    return true;
}

static void unload(LtLoad *load) {
    const Value *value = lt_load_value(load);
    if (value->owns_texture) lt_pixels_unload(lt_load_store(load), value->sprite.texture);
}

enum { PLACEHOLDER_SIDE = 32 };

static const LtSprite blank = {.frame = {.name = "",
                                         .source = {0, 0, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE},
                                         .size = {PLACEHOLDER_SIDE, PLACEHOLDER_SIDE}}};

static void make_placeholder(LtLoad *load) {
    *(Value *)lt_load_value(load) = (Value){{lt_upload_checker(load, false), blank.frame}, .owns_texture = true};
}

const LtType lt_sprite_type = {
    .name = "sprite",
    .value_size = sizeof(Value),
    .work_size = sizeof(LtSpriteWork),
    .options = "atlas page_size pivot nine_patch filter wrap mipmaps srgb premultiply",
    .placeholder = make_placeholder,
    .prepare = prepare,
    .revive = revive,
    .decode = decode,
    .finish = finish,
    .discard = lt_texture_discard,
    .unload = unload,
};

static const Texture *preview(const void *value) {
    return &((const LtSprite *)value)->texture;
}

const LtBuiltIn lt_sprite_built_in = {.type = &lt_sprite_type, .preview = preview};

/* ---- The public calls -------------------------------------------------------------------------------------------- */

static LtSprite sprite_of(const LtSprite *value) {
    return value ? *value : blank;
}

LtSpriteId lt_sprite_id(LtStore *store, const char *name) {
    return (LtSpriteId)lt_linked_id(store, &lt_sprite_type, name);
}

LtSprite(lt_sprite)(LtScope *scope, LtSpriteId id) {
    return sprite_of(lt_linked_value(scope, &lt_sprite_type, LT_ASSET(id)));
}

LtSprite lt_load_sprite(LtScope *scope, const char *name) {
    return sprite_of(lt_linked_load(scope, &lt_sprite_type, name));
}

void lt_sprite_draw(LtSprite sprite, Vector2 position, const LtFrameStyle *style, Color tint) {
    lt_frame_draw(sprite.texture, &sprite.frame, position, style, tint);
}
