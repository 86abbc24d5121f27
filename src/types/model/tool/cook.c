#include "types/model/tool/cook.h"

#include "types/gl/tool/texture_tool.h"
#include "types/loading.h"
#include "types/model/work.h"
#include "types/pixels/orientation.h"

#include <stdio.h>
#include <string.h>

/* A converter's notes are a list of these. */
typedef struct Inner {
    size_t offset, size, needs;
} Inner;

static Inner inner_at(const LtCooked *how, size_t number) {
    Inner inner;
    memcpy(&inner, how->bytes.data + number * sizeof inner, sizeof inner);
    return inner;
}

/* A model takes its images as they are stored. */
static LtStatus decode(const LtBuffer *file, Inner inner, const LtCooking *cooking, LtPixels *pixels, LtError *error) {
    LT_TRY(lt_pixels_decode((LtBytes){file->data + inner.offset, inner.size}, LT_PIXELS_RGBA8, NULL, cooking->limits,
                            pixels, error));
    const LtStatus status = lt_pixels_turn_back(pixels, error);
    if (status != LT_OK) lt_pixels_free(pixels);
    return status;
}

static LtStatus convert_for_desktop(LtBuffer *file, const LtCooked *how, const LtCooking *cooking, LtError *error) {
    const Inner inner = inner_at(how, 0);
    LtPixels pixels;
    LT_TRY(decode(file, inner, cooking, &pixels, error));
    lt_buffer_truncate(file, 0);
    const LtStatus status =
        lt_cook_picture(lt_picture_of(pixels.image), (unsigned)inner.needs, cooking, SIZE_MAX, file, error);
    lt_pixels_free(&pixels);
    return status;
}

/* Each image gives its place to a WebP and to zeros, which the zip's compression removes. Nothing else moves. */
static LtStatus convert_for_web(LtBuffer *file, const LtCooked *how, const LtCooking *cooking, LtError *error) {
    LtStatus status = LT_OK;
    for (size_t i = 0; status == LT_OK && i < how->bytes.size / sizeof(Inner); i++) {
        const Inner inner = inner_at(how, i);
        LtPixels pixels;
        LtBuffer webp = {0};
        LT_TRY(decode(file, inner, cooking, &pixels, error));
        status = lt_cook_picture_as_webp(lt_picture_of(pixels.image), (unsigned)inner.needs, cooking, inner.size, &webp,
                                         error);
        if (status == LT_OK && webp.size > 0)
            memcpy(memset(file->data + inner.offset, 0, inner.size), webp.data, webp.size);
        lt_buffer_free(&webp);
        lt_pixels_free(&pixels);
    }
    return status;
}

/* False unless this is the first of the textures that are made of its image. */
static bool find_inner(const LtModelWork *work, size_t number, Inner *inner) {
    *inner = (Inner){work->textures[number].offset, work->textures[number].size, 0};
    if (inner->size == 0 || work->textures[number].source != LT_IMAGE_OWN) return false;
    for (size_t i = 0; i < work->texture_count; i++) {
        const LtModelTexture *texture = &work->textures[i];
        if (texture->size == 0 || texture->offset != inner->offset || texture->source != LT_IMAGE_OWN) continue;
        if (i < number) return false;
        inner->needs |= lt_texture_needs(&texture->own->options);
    }
    return true;
}

LtStatus lt_model_cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {
    const LtModelWork *work = lt_load_work(load);
    for (size_t i = 0; cooking->min_quality_db > 0 && i < work->texture_count; i++) {
        Inner inner;
        if (!find_inner(work, i, &inner) || (!cooking->is_for_web && inner.needs & LT_NEEDS_PIXELS)) continue;
        LtCooked output = {.convert = convert_for_web};
        if (!cooking->is_for_web) {
            output.convert = convert_for_desktop;
            snprintf(output.key, sizeof output.key, LT_MODEL_IMAGE_KEY, inner.offset);
        }
        const bool is_new = !cooking->is_for_web || outputs->count == 0;
        if (is_new && !LT_PUSH(NULL, outputs, output)) return lt_fail_for_memory(load);
        LtBuffer *notes = &outputs->items[outputs->count - 1].bytes;
        lt_buffer_append(notes, &inner, sizeof inner);
        if (notes->failed) return lt_fail_for_memory(load);
    }
    return LT_OK;
}
