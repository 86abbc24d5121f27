#include "types/pixels/parse/cooked_pixels.h"

#include "base/cursor.h"
#include "formats/deflate.h"
#include "formats/lz4.h"
#include "types/pixels/parse/image_faults.h"
#include "types/pixels/parse/png.h"
#include "types/pixels/parse/png_unfilter.h"

enum { MAGIC_SIZE = 8, VERSION = 1, STRIP_SIZE = 256 * 1024 };
enum { HAS_MIPMAPS = 1, FOR_SRGB = 2, FOR_PREMULTIPLIED = 4 };

static size_t strip_rows(size_t strip_size, size_t width) {
    return LT_MAX(strip_size / (4 * width), 1);
}

/* ---- Reading ----------------------------------------------------------------------------------------------------- */

static LtStatus damaged(const char *how, LtError *error) {
    return lt_image_fail_damaged(LT_FORMAT_COOKED_PIXELS, how, error);
}

static LtStatus pass_section(LtCookedPixels *cooked, size_t next_size, LtError *error) {
    cooked->offset += cooked->size;
    cooked->size = next_size;
    return next_size <= cooked->file_size - cooked->offset ? LT_OK : lt_image_fail_cut(LT_FORMAT_COOKED_PIXELS, error);
}

/* Verifies the section that is due, gives what it holds, and makes the next one due. */
static LtStatus take_section(LtCookedPixels *cooked, const unsigned char *section, LtCursor *body, LtError *error) {
    if (cooked->size <= LT_COOKED_TRAILER_SIZE) return damaged("a strip is missing", error);
    LtCursor cursor = lt_cursor((LtBytes){section, cooked->size});
    *body = lt_cursor(lt_cursor_take(&cursor, cooked->size - LT_COOKED_TRAILER_SIZE));
    const size_t next_size = lt_cursor_le32(&cursor);
    if (lt_cursor_le32(&cursor) != lt_crc32(0, section, cooked->size - 4)) return damaged("a checksum is wrong", error);
    return pass_section(cooked, next_size, error);
}

LtStatus lt_cooked_pixels_open(LtBytes start, size_t file_size, const LtLimits *limits, LtCookedPixels *cooked,
                               LtError *error) {
    *cooked = (LtCookedPixels){.size = LT_COOKED_HEADER_SIZE, .file_size = file_size};
    if (start.size < LT_COOKED_HEADER_SIZE) return lt_image_fail_cut(LT_FORMAT_COOKED_PIXELS, error);
    LtCursor header = {0};
    LT_TRY(take_section(cooked, start.data, &header, error));
    if (!lt_cursor_accept(&header, LT_COOKED_SIGNATURE, MAGIC_SIZE)) return damaged("its signature is wrong", error);
    const unsigned version = lt_cursor_le16(&header), flags = lt_cursor_le16(&header);
    if (version != VERSION) {
        return lt_fail(error, LT_UNSUPPORTED,
                       "the image was cooked in format %u, which is newer than this Lantern reads; update Lantern, "
                       "or make the pack again with this version's 'lantern pack'",
                       version);
    }
    cooked->has_mipmaps = flags & HAS_MIPMAPS;
    cooked->space = (LtColorSpace){.srgb = flags & FOR_SRGB, .premultiplied = flags & FOR_PREMULTIPLIED};
    cooked->width = lt_cursor_le32(&header);
    cooked->height = lt_cursor_le32(&header);
    cooked->strip_size = lt_cursor_le32(&header);
    LT_TRY(lt_image_check_size(cooked->width, cooked->height, limits, error));
    const bool could_fit = 4 * cooked->width * cooked->height / LT_LZ4_BEST_RATIO <= file_size;
    return could_fit ? LT_OK : lt_image_fail_cut(LT_FORMAT_COOKED_PIXELS, error);
}

bool lt_cooked_pixels_done(const LtCookedPixels *cooked, bool with_mipmaps) {
    return cooked->level >= (with_mipmaps && cooked->has_mipmaps ? lt_level_count(cooked->width, cooked->height) : 1);
}

size_t lt_cooked_pixels_next_rows(const LtCookedPixels *cooked) {
    const size_t usual = strip_rows(cooked->strip_size, lt_level_side(cooked->width, cooked->level));
    return LT_MIN(usual, lt_level_side(cooked->height, cooked->level) - cooked->row);
}

static void pass_rows(LtCookedPixels *cooked) {
    cooked->row += lt_cooked_pixels_next_rows(cooked);
    if (cooked->row < lt_level_side(cooked->height, cooked->level)) return;
    if (cooked->level > 0) cooked->mipmap_offset += 4 * lt_level_side(cooked->width, cooked->level) * cooked->row;
    cooked->level++;
    cooked->row = 0;
}

LtStatus lt_cooked_pixels_skip_strip(LtCookedPixels *cooked, const unsigned char *trailer, LtError *error) {
    if (cooked->size <= LT_COOKED_TRAILER_SIZE) return damaged("a strip is missing", error);
    LtCursor cursor = lt_cursor((LtBytes){trailer, LT_COOKED_TRAILER_SIZE});
    pass_rows(cooked);
    return pass_section(cooked, lt_cursor_le32(&cursor), error);
}

LtStatus lt_cooked_pixels_decode_strip(LtCookedPixels *cooked, const unsigned char *section, unsigned char *strip,
                                       LtError *error) {
    const size_t width = lt_level_side(cooked->width, cooked->level), rows = lt_cooked_pixels_next_rows(cooked);
    LtCursor body = {0};
    LT_TRY(take_section(cooked, section, &body, error));
    const LtPngFilter filter = (LtPngFilter)lt_cursor_u8(&body);
    if (filter > LT_PNG_UP) return damaged("a strip has an unknown filter", error);
    const LtStatus status =
        lt_lz4_decompress(lt_cursor_take(&body, lt_cursor_left(&body)), strip, 4 * width * rows, error);
    if (status != LT_OK) return status == LT_BAD_DATA ? damaged("a strip does not decompress", error) : status;
    /* Up leaves the first row as it is, and the other filters never look above it. */
    for (size_t y = filter == LT_PNG_UP; y < rows; y++) {
        unsigned char *row = strip + 4 * width * y;
        lt_png_unfilter_rgba(&filter, 1, row, y ? row - 4 * width : row, width);
    }
    pass_rows(cooked);
    return LT_OK;
}

LtStatus lt_cooked_pixels_read_strip(LtCookedPixels *cooked, const unsigned char *section, unsigned char *pixels,
                                     unsigned char *mipmaps, LtError *error) {
    unsigned char *level = cooked->level ? mipmaps + cooked->mipmap_offset : pixels;
    const size_t row_size = 4 * lt_level_side(cooked->width, cooked->level);
    return lt_cooked_pixels_decode_strip(cooked, section, level + row_size * cooked->row, error);
}

LtStatus lt_cooked_pixels_read(LtCookedPixels *cooked, LtBytes file, unsigned char *pixels, LtError *error) {
    while (!lt_cooked_pixels_done(cooked, false)) {
        LT_TRY(lt_cooked_pixels_read_strip(cooked, file.data + cooked->offset, pixels, NULL, error));
    }
    return LT_OK;
}

LtStatus lt_cooked_pixels_to_png(LtBytes file, const LtLimits *limits, LtBuffer *png, LtError *error) {
    LtCookedPixels cooked;
    LT_TRY(lt_cooked_pixels_open(file, file.size, limits, &cooked, error));
    unsigned char *pixels = lt_allocate(png->allocator, 4 * cooked.width * cooked.height);
    if (!pixels) return lt_fail_memory(error);
    LtStatus status = lt_cooked_pixels_read(&cooked, file, pixels, error);
    if (status == LT_OK) status = lt_png_write(pixels, cooked.width, cooked.height, false, png, error);
    lt_free(png->allocator, pixels);
    return status;
}

/* ---- Writing ----------------------------------------------------------------------------------------------------- */

typedef struct Writer {
    LtBuffer *file;
    size_t section_start;
    LtBuffer filtered, block;
    LtError *error;
} Writer;

static void end_section(Writer *writer, size_t next_size) {
    LtBuffer *file = writer->file;
    lt_buffer_append_le(file, next_size, 4);
    if (file->failed) return;
    lt_buffer_append_le(file, lt_crc32(0, file->data + writer->section_start, file->size - writer->section_start), 4);
    writer->section_start = file->size;
}

/* Leaves the filter's number and the compressed rows in `block`. */
static LtStatus compress(Writer *writer, LtBytes strip, size_t row_size, LtPngFilter filter, bool quickly) {
    lt_buffer_truncate(&writer->filtered, 0);
    lt_buffer_append(&writer->filtered, strip.data, strip.size);
    if (writer->filtered.failed) return lt_fail_memory(writer->error);
    unsigned char *filtered = writer->filtered.data;
    if (filter != LT_PNG_NONE) {
        const size_t back = filter == LT_PNG_SUB ? 4 : row_size, run = filter == LT_PNG_SUB ? row_size : strip.size;
        for (size_t start = 0; start < strip.size; start += run) {
            for (size_t i = start + back; i < start + run; i++) {
                filtered[i] = (unsigned char)(filtered[i] - strip.data[i - back]);
            }
        }
    }
    lt_buffer_truncate(&writer->block, 0);
    lt_buffer_append_le(&writer->block, filter, 1);
    const LtBytes rows = lt_buffer_bytes(&writer->filtered);
    return (quickly ? lt_lz4_compress_quickly : lt_lz4_compress)(rows, &writer->block, writer->error);
}

static LtStatus write_strip(Writer *writer, LtBytes strip, size_t row_size) {
    LtPngFilter best = LT_PNG_NONE;
    size_t smallest = SIZE_MAX;
    for (LtPngFilter filter = LT_PNG_NONE; filter <= LT_PNG_UP; filter++) {
        LT_TRY(compress(writer, strip, row_size, filter, true));
        if (writer->block.size >= smallest) continue;
        smallest = writer->block.size;
        best = filter;
    }
    LT_TRY(compress(writer, strip, row_size, best, false));
    end_section(writer, writer->block.size + LT_COOKED_TRAILER_SIZE);
    lt_buffer_append(writer->file, writer->block.data, writer->block.size);
    return LT_OK;
}

static LtStatus write_level(Writer *writer, const unsigned char *pixels, size_t width, size_t height) {
    const size_t rows = strip_rows(STRIP_SIZE, width), row_size = 4 * width;
    for (size_t y = 0; y < height; y += rows) {
        LT_TRY(write_strip(writer, (LtBytes){pixels + y * row_size, LT_MIN(rows, height - y) * row_size}, row_size));
    }
    return LT_OK;
}

static LtStatus write_mipmaps(Writer *writer, const unsigned char *pixels, size_t width, size_t height,
                              LtColorSpace space) {
    const size_t size = 4 * width * height;
    unsigned char *copy = lt_allocate(writer->file->allocator, size + lt_mipmaps_size(width, height));
    if (!copy) return lt_fail_memory(writer->error);
    memcpy(copy, pixels, size);
    LtMipmapper mipmapper = {.pixels = copy, .mipmaps = copy + size, .width = width, .height = height, .space = space};
    while (!lt_mipmapper_step(&mipmapper)) continue;

    LtStatus status = LT_OK;
    const unsigned char *next = mipmapper.mipmaps;
    for (size_t level = 1; level < lt_level_count(width, height) && status == LT_OK; level++) {
        status = write_level(writer, next, lt_level_side(width, level), lt_level_side(height, level));
        next += 4 * lt_level_side(width, level) * lt_level_side(height, level);
    }
    lt_free(writer->file->allocator, copy);
    return status;
}

LtStatus lt_cooked_pixels_write(const unsigned char *pixels, size_t width, size_t height,
                                const LtColorSpace *mipmap_space, LtBuffer *file, LtError *error) {
    Writer writer = {file, file->size, {.allocator = file->allocator}, {.allocator = file->allocator}, error};
    unsigned flags = 0;
    if (mipmap_space) flags = HAS_MIPMAPS | (mipmap_space->srgb ? FOR_SRGB : 0);
    if (mipmap_space && mipmap_space->premultiplied) flags |= FOR_PREMULTIPLIED;
    lt_buffer_append(file, LT_COOKED_SIGNATURE, MAGIC_SIZE);
    lt_buffer_append_le(file, VERSION, 2);
    lt_buffer_append_le(file, flags, 2);
    lt_buffer_append_le(file, width, 4);
    lt_buffer_append_le(file, height, 4);
    lt_buffer_append_le(file, STRIP_SIZE, 4);

    LtStatus status = write_level(&writer, pixels, width, height);
    if (status == LT_OK && mipmap_space) status = write_mipmaps(&writer, pixels, width, height, *mipmap_space);
    end_section(&writer, 0);
    lt_buffer_free(&writer.filtered);
    lt_buffer_free(&writer.block);
    return status == LT_OK && file->failed ? lt_fail_memory(error) : status;
}
