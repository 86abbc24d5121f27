#include "types/sheet/own_pages.h"

#include "types/gl/texture_load.h"
#include "types/loading.h"
#include "types/sheet/value.h"

#include <string.h>

static size_t bytes_of(const LtPage *page) {
    return 4 * page->width * page->height;
}

size_t lt_own_pages_bytes(const LtOwnPages *pages) {
    size_t bytes = 0;
    for (size_t i = 0; i < pages->layout.page_count; i++) bytes += bytes_of(&pages->layout.pages[i]);
    return bytes;
}

/* Gaps can make the pages larger than their frames: nine times, for frames of one pixel. */
static LtStatus check_size(LtLoad *load, const LtLayout *layout) {
    enum { MOST_WASTE = 2 };
    uint64_t pixels = 0;
    for (size_t i = 0; i < layout->page_count; i++)
        pixels += (uint64_t)layout->pages[i].width * layout->pages[i].height;
    if (pixels / MOST_WASTE <= lt_limits_of(load)->image_pixels && pixels <= SIZE_MAX / 8) return LT_OK;
    return lt_load_fail(load, LT_TOO_LARGE,
                        "the sheet's textures would have %.0f pixels in all; split it, or raise limits.image_pixels",
                        (double)pixels);
}

static LtStatus place_frames(LtLoad *load, LtOwnPages *pages, LtArena *scratch) {
    LtSheetValue *value = lt_load_value(load);
    const size_t count = (size_t)value->sheet.frame_count;
    LtSpot *spots = pages->spots = lt_arena_allocate(scratch, count, sizeof *spots);
    if (!spots) return lt_fail_for_memory(load);
    for (size_t i = 0; i < count; i++) {
        spots[i] = (LtSpot){.width = (size_t)value->frames[i].size.x, .height = (size_t)value->frames[i].size.y};
    }
    if (!lt_layout_make(spots, count, LT_USUAL_PAGE_SIDE, scratch, &pages->layout)) return lt_fail_for_memory(load);
    for (size_t i = 0; i < count; i++) {
        LtFrame *frame = &value->frames[i];
        frame->source = (Rectangle){(float)spots[i].x, (float)spots[i].y, frame->size.x, frame->size.y};
        frame->page = (int)spots[i].page;
    }
    return check_size(load, &pages->layout);
}

LtStatus lt_own_pages_start(LtLoad *load, LtOwnPages *pages, LtArena *scratch) {
    LtTextureOptions options;
    LT_TRY(lt_texture_read_options(load, &options));
    pages->filter = options.filter;
    pages->space = options.space;
    LT_TRY(place_frames(load, pages, scratch));
    LT_TRY(lt_load_set_bytes(load, lt_own_pages_bytes(pages)));

    LtSheetValue *value = lt_load_value(load);
    value->sheet.pages = value->pages = lt_arena_allocate(&value->arena, pages->layout.page_count, sizeof(Texture2D));
    if (!value->pages) return lt_fail_for_memory(load);
    value->sheet.page_count = (int)pages->layout.page_count;
    value->owns_pages = true;
    for (LtPage *page = pages->layout.pages; page < pages->layout.pages + pages->layout.page_count; page++) {
        page->pixels = lt_load_allocate(load, bytes_of(page));
        if (!page->pixels) return LT_OUT_OF_MEMORY;
        memset(page->pixels, 0, bytes_of(page));
    }
    return LT_OK;
}

void lt_own_pages_put(const LtOwnPages *pages, size_t frame, const unsigned char *pixels) {
    const LtSpot *spot = &pages->spots[frame];
    lt_page_put(&pages->layout.pages[spot->page], spot, pixels, 4 * spot->width);
}

LtStatus lt_own_pages_refine(LtLoad *load, LtOwnPages *pages) {
    for (; pages->refined < pages->layout.page_count; pages->refined++) {
        const LtPage *page = &pages->layout.pages[pages->refined];
        if (pages->mipmapper.pixels != page->pixels) {
            pages->mipmapper = (LtMipmapper){
                .pixels = page->pixels, .width = page->width, .height = page->height, .space = pages->space};
        }
        while (!lt_mipmapper_step(&pages->mipmapper)) {
            if (lt_load_should_yield(load)) return LT_PENDING;
        }
    }
    return LT_OK;
}

static LtUpload upload_of(LtLoad *load, const LtOwnPages *pages, const LtPage *page) {
    return (LtUpload){
        .texture = {0, (int)page->width, (int)page->height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8},
        .faces = {{.pixels = page->pixels}},
        .sampling = {.filter = pages->filter, .wrap = LT_WRAP_CLAMP},
        .srgb = pages->space.srgb && lt_gl(lt_load_store(load))->srgb,
    };
}

LtStatus lt_own_pages_upload(LtLoad *load, LtOwnPages *pages) {
    LtSheetValue *value = lt_load_value(load);
    while (pages->uploaded < pages->layout.page_count) {
        Texture2D *texture = &value->pages[pages->uploaded];
        if (texture->id == 0) pages->upload = upload_of(load, pages, &pages->layout.pages[pages->uploaded]);
        const LtStatus status = lt_upload_step(load, &pages->upload);
        *texture = pages->upload.texture;
        LT_TRY(status);
        if (++pages->uploaded < pages->layout.page_count && lt_load_should_yield(load)) return LT_PENDING;
    }
    value->sheet.texture = value->pages[0];
    return LT_OK;
}

void lt_own_pages_free(LtLoad *load, LtOwnPages *pages) {
    for (size_t i = 0; i < pages->layout.page_count; i++) lt_load_free(load, pages->layout.pages[i].pixels);
    *pages = (LtOwnPages){0};
}
