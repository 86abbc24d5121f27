#include "types/pixels/tool/cooked_writer.h"

#include "base/thread.h"
#include "formats/deflate.h"
#include "formats/lz4.h"
#include "types/pixels/parse/blocks.h"
#include "types/pixels/parse/png_unfilter.h"
#include "types/pixels/tool/bc7_encode.h"
#include "types/pixels/tool/webp_encode.h"

enum { MOST_THREADS = 64 };

/* In bytes of RGBA8. Each takes about a millisecond to decode, or twice that in a browser. */
static const size_t strip_sizes[] = {
    [LT_STRIPS_LZ4] = 256 * LT_KIB, [LT_STRIPS_BC7] = LT_MIB, [LT_STRIPS_WEBP] = 512 * LT_KIB};

typedef struct Strip {
    LtPicture rows;
    LtBuffer coded;
} Strip;

typedef struct Writer {
    LtPixelCoding coding;
    LtCookedPixels header;
    unsigned char *levels; /* a copy of the picture and then its mipmaps, if it needs either */
    LT_ARRAY(Strip) strips;

    LtMutex mutex; /* for these three */
    size_t started;
    LtStatus status;
    LtError *error;
} Writer;

/* ---- One strip --------------------------------------------------------------------------------------------------- */

/* Leaves the filter's number and the compressed rows in `coded`. */
static LtStatus compress_rows(Strip *strip, LtPngFilter filter, bool quickly, unsigned char *filtered, LtError *error) {
    const unsigned char *plain = strip->rows.pixels;
    const size_t row_size = 4 * strip->rows.width, size = row_size * strip->rows.height;
    const size_t back = filter == LT_PNG_SUB ? 4 : row_size, run = filter == LT_PNG_SUB ? row_size : size;
    memcpy(filtered, plain, size);
    for (size_t start = 0; filter != LT_PNG_NONE && start < size; start += run) {
        for (size_t i = start + back; i < start + run; i++) filtered[i] = (unsigned char)(plain[i] - plain[i - back]);
    }
    lt_buffer_truncate(&strip->coded, 0);
    lt_buffer_append_le(&strip->coded, filter, 1);
    const LtBytes rows = {filtered, size};
    return quickly ? lt_lz4_compress_quickly(rows, &strip->coded, error) : lt_lz4_compress(rows, &strip->coded, error);
}

static LtStatus code_rows(Strip *strip, unsigned char *scratch, LtError *error) {
    LtPngFilter best = LT_PNG_NONE;
    size_t smallest = SIZE_MAX;
    for (LtPngFilter filter = LT_PNG_NONE; filter <= LT_PNG_UP; filter++) {
        LT_TRY(compress_rows(strip, filter, true, scratch, error));
        if (strip->coded.size >= smallest) continue;
        smallest = strip->coded.size;
        best = filter;
    }
    return compress_rows(strip, best, false, scratch, error);
}

static LtStatus code_strip(const LtPixelCoding *coding, Strip *strip, LtError *error) {
    const LtPicture rows = strip->rows;
    if (coding->strips == LT_STRIPS_WEBP) return lt_webp_encode(rows, coding->webp_quality, &strip->coded, error);
    const bool has_blocks = coding->strips == LT_STRIPS_BC7;
    const size_t size = lt_blocks_size(has_blocks ? LT_BLOCKS_BC7 : LT_BLOCKS_NONE, rows.width, rows.height);
    unsigned char *scratch = lt_allocate(NULL, size);
    if (!scratch) return lt_fail_memory(error);
    if (has_blocks) lt_bc7_encode(rows, coding->space.premultiplied, scratch);
    const LtStatus status =
        has_blocks ? lt_lz4_compress((LtBytes){scratch, size}, &strip->coded, error) : code_rows(strip, scratch, error);
    lt_free(NULL, scratch);
    return status;
}

/* ---- All the strips ---------------------------------------------------------------------------------------------- */

static bool list_strips(Writer *writer, LtPicture picture) {
    const LtPixelCoding *coding = &writer->coding;
    const size_t size = 4 * picture.width * picture.height;
    const bool is_premultiplied = coding->strips == LT_STRIPS_BC7 && coding->space.premultiplied;
    if (coding->has_mipmaps || is_premultiplied) {
        writer->levels =
            lt_allocate(NULL, size + (coding->has_mipmaps ? lt_mipmaps_size(picture.width, picture.height) : 0));
        if (!writer->levels) return false;
        LtMipmapper mipmapper = {memcpy(writer->levels, picture.pixels, size),
                                 coding->has_mipmaps ? writer->levels + size : NULL, picture.width, picture.height,
                                 .space = coding->space};
        while (!lt_mipmapper_step(&mipmapper)) continue;
    }
    const unsigned char *next = is_premultiplied ? writer->levels : picture.pixels;
    for (size_t level = 0; level < (coding->has_mipmaps ? lt_level_count(picture.width, picture.height) : 1); level++) {
        const size_t width = lt_level_side(picture.width, level), height = lt_level_side(picture.height, level);
        if (level == 1) next = writer->levels + size;
        for (size_t y = 0, rows = 0; y < height; y += rows, next += 4 * width * rows) {
            rows = LT_MIN(lt_cooked_pixels_strip_rows(&writer->header, level), height - y);
            if (!LT_PUSH(NULL, &writer->strips, ((Strip){.rows = {next, width, rows}}))) return false;
        }
    }
    return true;
}

static void code_strips(void *argument) {
    Writer *writer = argument;
    lt_mutex_lock(&writer->mutex);
    while (writer->status == LT_OK && writer->started < writer->strips.count) {
        Strip *strip = &writer->strips.items[writer->started++];
        lt_mutex_unlock(&writer->mutex);
        LtError error;
        const LtStatus status = code_strip(&writer->coding, strip, &error);
        lt_mutex_lock(&writer->mutex);
        if (status != LT_OK) writer->status = lt_fail(writer->error, status, "%s", error.cause);
    }
    lt_mutex_unlock(&writer->mutex);
}

static void code_on_threads(Writer *writer) {
    LtThread helpers[MOST_THREADS] = {0};
    const size_t count = LT_MIN(LT_MIN((size_t)writer->coding.threads, (size_t)MOST_THREADS), writer->strips.count);
    lt_mutex_init(&writer->mutex);
    for (size_t i = 1; i < count; i++) lt_thread_start(&helpers[i], code_strips, writer);
    code_strips(writer);
    for (size_t i = 1; i < count; i++) lt_thread_join(&helpers[i]);
    lt_mutex_destroy(&writer->mutex);
}

/* ---- The file ---------------------------------------------------------------------------------------------------- */

/* LZ4 is written as the first version has it, so that an older Lantern can read a pack that needs nothing else. */
static void write_header(const Writer *writer, LtPicture picture, LtBuffer *file) {
    const LtPixelCoding *coding = &writer->coding;
    const bool is_first_version = coding->strips == LT_STRIPS_LZ4, has_blocks = coding->strips == LT_STRIPS_BC7;
    unsigned flags = (unsigned)coding->strips << 8;
    if (coding->has_mipmaps) flags |= LT_COOKED_MIPMAPS;
    if ((coding->has_mipmaps || has_blocks) && coding->space.srgb) flags |= LT_COOKED_SRGB;
    if ((coding->has_mipmaps || has_blocks) && coding->space.premultiplied) flags |= LT_COOKED_PREMULTIPLIED;
    if (has_blocks || coding->webp_quality > 0) flags |= LT_COOKED_LOSSY;
    if (!is_first_version && lt_picture_is_opaque(picture)) flags |= LT_COOKED_OPAQUE;
    lt_buffer_append_string(file, LT_COOKED_SIGNATURE);
    lt_buffer_append_le(file, is_first_version ? LT_COOKED_FIRST_VERSION : LT_COOKED_NEWEST_VERSION, 2);
    lt_buffer_append_le(file, flags, 2);
    lt_buffer_append_le(file, picture.width, 4);
    lt_buffer_append_le(file, picture.height, 4);
    lt_buffer_append_le(file, writer->header.strip_size, 4);
}

/* Returns where the next section starts. */
static size_t end_section(LtBuffer *file, size_t start, size_t next_size) {
    lt_buffer_append_le(file, next_size, 4);
    if (!file->failed) lt_buffer_append_le(file, lt_crc32(0, file->data + start, file->size - start), 4);
    return file->size;
}

static LtStatus write_file(Writer *writer, LtPicture picture, LtBuffer *file) {
    if (!list_strips(writer, picture)) return lt_fail_memory(writer->error);
    code_on_threads(writer);
    LT_TRY(writer->status);
    size_t start = file->size;
    write_header(writer, picture, file);
    for (size_t i = 0; i < writer->strips.count; i++) {
        const LtBuffer *coded = &writer->strips.items[i].coded;
        start = end_section(file, start, coded->size + LT_COOKED_TRAILER_SIZE);
        lt_buffer_append(file, coded->data, coded->size);
    }
    end_section(file, start, 0);
    return file->failed ? lt_fail_memory(writer->error) : LT_OK;
}

LtStatus lt_cooked_pixels_write(LtPicture picture, LtPixelCoding coding, LtBuffer *file, LtError *error) {
    const LtCookedPixels header = {picture.width, picture.height, coding.strips,
                                   .strip_size = strip_sizes[coding.strips]};
    Writer writer = {.coding = coding, .header = header, .error = error};
    const LtStatus status = write_file(&writer, picture, file);
    for (size_t i = 0; i < writer.strips.count; i++) lt_buffer_free(&writer.strips.items[i].coded);
    lt_free(NULL, writer.strips.items);
    lt_free(NULL, writer.levels);
    return status;
}
