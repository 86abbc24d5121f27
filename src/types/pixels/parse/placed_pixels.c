#include "types/pixels/parse/placed_pixels.h"

#include "base/cursor.h"
#include "types/pixels/parse/cooked_pixels.h"
#include "types/pixels/parse/image_faults.h"
#include "types/pixels/parse/png.h"

/* The signature, and version 256. */
#define START LT_COOKED_SIGNATURE "\0\1"

static LtStatus damaged(const char *how, LtError *error) {
    return lt_image_fail_damaged(LT_FORMAT_COOKED_PIXELS, how, error);
}

bool lt_placed_pixels_is(LtBytes file) {
    LtCursor cursor = lt_cursor(file);
    return lt_cursor_accept(&cursor, START, sizeof START - 1);
}

LtStatus lt_placed_pixels_parse(LtBytes file, const LtLimits *limits, LtPlacedPixels *placed, LtError *error) {
    LtCursor cursor = lt_cursor(file);
    if (!lt_cursor_accept(&cursor, START, sizeof START - 1)) return damaged("its signature is wrong", error);
    size_t *const numbers[] = {&placed->width,      &placed->height,      &placed->kept.x, &placed->kept.y,
                               &placed->kept.width, &placed->kept.height, &placed->page_x, &placed->page_y,
                               &placed->page_width, &placed->page_height};
    for (size_t i = 0; i < LT_COUNT(numbers); i++) *numbers[i] = lt_cursor_le16(&cursor);
    const LtBytes path = lt_cursor_take(&cursor, lt_cursor_left(&cursor));
    if (path.size < 2 || path.data[path.size - 1] != 0) return lt_image_fail_cut(LT_FORMAT_COOKED_PIXELS, error);
    placed->page = (const char *)path.data;

    const LtRegion kept = placed->kept;
    if (kept.width == 0 || kept.height == 0 || kept.x + kept.width > placed->width ||
        kept.y + kept.height > placed->height || placed->page_x + kept.width > placed->page_width ||
        placed->page_y + kept.height > placed->page_height) {
        return damaged("its place in the atlas is impossible", error);
    }
    return lt_image_check_size(placed->width, placed->height, limits, error);
}

void lt_placed_pixels_write(const LtPlacedPixels *placed, LtBuffer *file) {
    const size_t numbers[] = {placed->width,      placed->height,      placed->kept.x, placed->kept.y,
                              placed->kept.width, placed->kept.height, placed->page_x, placed->page_y,
                              placed->page_width, placed->page_height};
    lt_buffer_append(file, START, sizeof START - 1);
    for (size_t i = 0; i < LT_COUNT(numbers); i++) lt_buffer_append_le(file, numbers[i], 2);
    lt_buffer_append(file, placed->page, strlen(placed->page) + 1);
}

/* ---- Taking an image off its page -------------------------------------------------------------------------------- */

typedef struct Cutter {
    const LtPlacedPixels *placed;
    const LtPageFile *file;
    LtCookedPixels page;
    LtBuffer section, strip, image;
    LtError *error;
} Cutter;

static LtStatus read_section(Cutter *cutter, size_t offset, size_t size) {
    lt_buffer_truncate(&cutter->section, 0);
    unsigned char *room = lt_buffer_extend(&cutter->section, size);
    if (!room) return lt_fail_memory(cutter->error);
    return cutter->file->read(cutter->file->context, offset, room, size, cutter->error);
}

static LtStatus skip_strip(Cutter *cutter) {
    LtCookedPixels *page = &cutter->page;
    LT_TRY(read_section(cutter, page->offset + page->size - LT_COOKED_TRAILER_SIZE, LT_COOKED_TRAILER_SIZE));
    return lt_cooked_pixels_skip_strip(page, cutter->section.data, cutter->error);
}

static LtStatus copy_strip(Cutter *cutter) {
    const LtPlacedPixels *placed = cutter->placed;
    LtCookedPixels *page = &cutter->page;
    const size_t top = page->row, rows = lt_cooked_pixels_next_rows(page);
    lt_buffer_truncate(&cutter->strip, 0);
    if (!lt_buffer_extend(&cutter->strip, 4 * page->width * rows)) return lt_fail_memory(cutter->error);
    LT_TRY(read_section(cutter, page->offset, page->size));
    LT_TRY(lt_cooked_pixels_decode_strip(page, cutter->section.data, cutter->strip.data, cutter->error));
    for (size_t y = LT_MAX(top, placed->page_y); y < LT_MIN(top + rows, placed->page_y + placed->kept.height); y++) {
        const size_t row = placed->kept.y + y - placed->page_y;
        memcpy(cutter->image.data + 4 * (row * placed->width + placed->kept.x),
               cutter->strip.data + 4 * ((y - top) * page->width + placed->page_x), 4 * placed->kept.width);
    }
    return LT_OK;
}

static LtStatus cut_out(Cutter *cutter, const LtLimits *limits) {
    const LtPlacedPixels *placed = cutter->placed;
    LtCookedPixels *page = &cutter->page;
    LT_TRY(read_section(cutter, 0, LT_MIN(cutter->file->size, (size_t)LT_COOKED_HEADER_SIZE)));
    LT_TRY(lt_cooked_pixels_open(lt_buffer_bytes(&cutter->section), cutter->file->size, limits, page, cutter->error));
    page->allocator = cutter->image.allocator;
    if (page->width != placed->page_width || page->height != placed->page_height) {
        return damaged("its atlas has another size than it should", cutter->error);
    }
    if (!lt_buffer_extend(&cutter->image, 4 * placed->width * placed->height)) return lt_fail_memory(cutter->error);
    memset(cutter->image.data, 0, cutter->image.size);
    while (page->level == 0 && page->row < placed->page_y + placed->kept.height) {
        LT_TRY(page->row + lt_cooked_pixels_next_rows(page) <= placed->page_y ? skip_strip(cutter)
                                                                              : copy_strip(cutter));
    }
    return LT_OK;
}

LtStatus lt_placed_pixels_to_png(const LtPlacedPixels *placed, const LtPageFile *page, const LtLimits *limits,
                                 LtBuffer *png, LtError *error) {
    const LtBuffer empty = {.allocator = png->allocator};
    Cutter cutter = {.placed = placed, .file = page, .section = empty, .strip = empty, .image = empty, .error = error};
    LtStatus status = cut_out(&cutter, limits);
    if (status == LT_OK) status = lt_png_write(cutter.image.data, placed->width, placed->height, false, png, error);
    lt_buffer_free(&cutter.section);
    lt_buffer_free(&cutter.strip);
    lt_buffer_free(&cutter.image);
    return status;
}
