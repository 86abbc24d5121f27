#include "base/cursor.h"
#include "types/loading.h"
#include "types/pixels/pixels.h"

/* Up to this size, a second read costs more than holding the whole file does. */
#define SMALL_FILE (128 * LT_KIB)

void lt_pixels_warn(LtLoad *load, const char *path, const LtPixels *pixels) {
    if (pixels->flaw && path) lt_load_warn(load, "'%s': %s", path, pixels->flaw);
    if (pixels->flaw && !path) lt_load_warn(load, "%s", pixels->flaw);
}

static LtStatus bytes_at(LtLoad *load, LtPixelsReader *reader, size_t offset, size_t size, LtBytes *bytes) {
    if (reader->whole.data) {
        *bytes = (LtBytes){reader->whole.data + offset, size};
        return LT_OK;
    }
    lt_buffer_truncate(&reader->section, 0);
    unsigned char *room = lt_buffer_extend(&reader->section, size);
    *bytes = (LtBytes){room, size};
    return room ? lt_load_file_read(reader->file, offset, room, size) : lt_fail_for_memory(load);
}

bool lt_blocks_suit(const LtCookedPixels *cooked, LtColorSpace space) {
    return cooked->coding == LT_STRIPS_BC7 && cooked->space.premultiplied == space.premultiplied &&
           (!space.premultiplied || cooked->space.srgb == space.srgb);
}

static LtStatus start_cooked(LtLoad *load, LtPixelsReader *reader, LtBytes start) {
    LtCookedPixels *cooked = &reader->cooked;
    LtError error;
    const LtStatus status =
        lt_cooked_pixels_open(start, lt_load_file_size(reader->file), lt_limits_of(load), cooked, &error);
    LT_TRY(lt_pass_on(load, reader->path, status, &error));

    const bool alpha_suits = !reader->drops_alpha || cooked->is_opaque;
    const bool mipmaps_suit = alpha_suits && cooked->has_mipmaps && cooked->space.srgb == reader->space.srgb &&
                              cooked->space.premultiplied == reader->space.premultiplied;
    cooked->keeps_blocks = reader->wants_blocks && alpha_suits && lt_blocks_suit(cooked, reader->space) &&
                           (mipmaps_suit || !reader->wants_mipmaps);
    cooked->allocator = reader->pixels.allocator = lt_allocator_of(load);

    const size_t size = lt_cooked_pixels_size(cooked, 0, cooked->height);
    const int format = cooked->keeps_blocks ? LT_PIXELFORMAT_BC7 : (int)PIXELFORMAT_UNCOMPRESSED_R8G8B8A8;
    LT_TRY(lt_load_set_bytes(load, size));
    if (!lt_pixels_allocate(&reader->pixels, cooked->width, cooked->height, format, size))
        return lt_fail_for_memory(load);
    const size_t mipmaps_size = reader->wants_mipmaps && mipmaps_suit ? lt_cooked_pixels_mipmaps_size(cooked) : 0;
    if (mipmaps_size == 0) return LT_OK;
    reader->mipmaps = lt_load_allocate(load, mipmaps_size);
    return reader->mipmaps ? LT_OK : LT_OUT_OF_MEMORY;
}

/* A PNG of a few hundred bytes can be vast, so a mod that has no room for it is told before it is decoded. */
static LtStatus announce_size(LtLoad *load, LtBytes file) {
    enum { SIZE_OFFSET = 16 };
    LtCursor header = lt_cursor(file);
    lt_cursor_skip(&header, SIZE_OFFSET);
    const uint64_t width = lt_cursor_be32(&header), height = lt_cursor_be32(&header);
    const bool is_decodable = lt_sniff(file) == LT_FORMAT_PNG && width * height <= lt_limits_of(load)->image_pixels;
    return is_decodable ? lt_load_set_bytes(load, (size_t)LT_MIN(4 * width * height, SIZE_MAX)) : LT_OK;
}

static LtStatus decode_whole(LtLoad *load, LtPixelsReader *reader) {
    LT_TRY(announce_size(load, reader->whole));
    LtError error;
    const LtStatus status = lt_pixels_decode(reader->whole, reader->form, lt_allocator_of(load), lt_limits_of(load),
                                             &reader->pixels, &error);
    lt_pixels_warn(load, reader->path, &reader->pixels);
    return lt_pass_on(load, reader->path, status, &error);
}

/* Leaves `whole` as a PNG, unless the caller takes the image where it lies. */
static LtStatus start_placed(LtLoad *load, LtPixelsReader *reader) {
    LtPlacedPixels placed;
    LtError error;
    LT_TRY(lt_pass_on(load, reader->path, lt_placed_pixels_parse(reader->whole, lt_limits_of(load), &placed, &error),
                      &error));
    if (LT_MAX(placed.page_width, placed.page_height) <= reader->largest_page) {
        reader->placed = placed;
        return LT_OK;
    }
    LT_TRY(lt_load_set_bytes(load, 4 * placed.width * placed.height));
    lt_load_drop(load, reader->whole);
    return lt_load_read(load, reader->path, &reader->whole);
}

/* Decodes any image but a cooked one, of which it reads only the header. */
static LtStatus start(LtLoad *load, LtPixelsReader *reader) {
    reader->section.allocator = lt_allocator_of(load);
    if (!reader->file) LT_TRY(lt_load_open(load, reader->path, &reader->file));
    const size_t size = lt_load_file_size(reader->file);
    if (size <= SMALL_FILE) LT_TRY(lt_load_file_read_all(reader->file, &reader->whole));
    if (lt_placed_pixels_is(reader->whole)) {
        LT_TRY(start_placed(load, reader));
        return reader->placed.page ? LT_OK : decode_whole(load, reader);
    }
    LtBytes header;
    LT_TRY(bytes_at(load, reader, 0, LT_MIN(size, (size_t)LT_COOKED_HEADER_SIZE), &header));
    if (lt_sniff(header) == LT_FORMAT_COOKED_PIXELS) return start_cooked(load, reader, header);

    if (!reader->whole.data) LT_TRY(lt_load_file_read_all(reader->file, &reader->whole));
    return decode_whole(load, reader);
}

static bool has_strips_left(const LtPixelsReader *reader) {
    return reader->cooked.width > 0 && !lt_cooked_pixels_done(&reader->cooked, reader->mipmaps != NULL);
}

static LtStatus read_strip(LtLoad *load, LtPixelsReader *reader) {
    LtBytes section;
    LT_TRY(bytes_at(load, reader, reader->cooked.offset, reader->cooked.size, &section));
    LtError error;
    const LtStatus status =
        lt_cooked_pixels_read_strip(&reader->cooked, section.data, reader->pixels.image.data, reader->mipmaps, &error);
    return lt_pass_on(load, reader->path, status, &error);
}

static LtStatus read_pixels(LtLoad *load, LtPixelsReader *reader, bool may_yield) {
    if (!reader->pixels.image.data && !reader->placed.page) LT_TRY(start(load, reader));
    while (has_strips_left(reader)) {
        LT_TRY(read_strip(load, reader));
        if (may_yield && has_strips_left(reader) && lt_load_should_yield(load)) return LT_PENDING;
    }
    lt_load_file_close(reader->file);
    if (reader->whole.data && !reader->placed.page) lt_load_drop(load, reader->whole);
    lt_buffer_free(&reader->section);
    reader->file = NULL;
    reader->whole = (LtBytes){0};
    return LT_OK;
}

LtStatus lt_pixels_read(LtLoad *load, LtPixelsReader *reader) {
    return read_pixels(load, reader, true);
}

void lt_pixels_reader_close(LtLoad *load, LtPixelsReader *reader) {
    lt_pixels_free(&reader->pixels);
    lt_load_free(load, reader->mipmaps);
    lt_buffer_free(&reader->section);
    *reader = (LtPixelsReader){0};
}

LtStatus lt_pixels_load(LtLoad *load, const char *path, LtPixelsForm form, LtPixels *pixels) {
    LtPixelsReader reader = {.path = path, .form = form};
    const LtStatus status = read_pixels(load, &reader, false);
    *pixels = (LtPixels){0};
    if (status == LT_OK) {
        *pixels = reader.pixels;
        reader.pixels = (LtPixels){0};
    }
    lt_pixels_reader_close(load, &reader);
    return status;
}
