#include "types/pixels/tool/pixels_tool.h"

#include "base/cursor.h"
#include "types/loading.h"
#include "types/pixels/parse/gpu_image.h"
#include "types/pixels/parse/png.h"
#include "types/pixels/parse/webp.h"

void lt_pixels_describe(LtJson *json, int width, int height, int format) {
    const char *name = lt_blocks_name(lt_blocks_of(format));
    if (format == PIXELFORMAT_UNCOMPRESSED_R32G32B32) name = "RGB32F";
    if (format == PIXELFORMAT_UNCOMPRESSED_R32G32B32A32) name = "RGBA32F";
    lt_json_integer(json, "width", width);
    lt_json_integer(json, "height", height);
    lt_json_string(json, "format", name);
}

LtStatus lt_pixels_write_png(LtLoad *load, LtPixels *pixels, LtBuffer *file) {
    LtError error;
    LT_TRY(lt_pass_on(load, NULL, lt_pixels_to_rgba8(pixels, &error), &error));
    const Image image = pixels->image;
    const LtStatus status = lt_png_write(image.data, (size_t)image.width, (size_t)image.height, true, file, &error);
    return lt_pass_on(load, NULL, status, &error);
}

static bool is_animated_png(LtBytes file) {
    enum { SIGNATURE_SIZE = 8, CRC_SIZE = 4 };
    LtCursor cursor = lt_cursor(file);
    lt_cursor_skip(&cursor, SIGNATURE_SIZE);
    while (lt_cursor_left(&cursor) > 0) {
        const uint32_t size = lt_cursor_be32(&cursor);
        if (lt_cursor_accept(&cursor, "acTL", 4)) return true;
        lt_cursor_skip(&cursor, 4 + (uint64_t)size + CRC_SIZE);
    }
    return false;
}

bool lt_holds_more_than_a_picture(LtBytes file) {
    const LtFormat format = lt_sniff(file);
    if (format == LT_FORMAT_PNG) return is_animated_png(file);
    if (format == LT_FORMAT_WEBP) return lt_webp_is_animated(file);
    if (lt_placed_pixels_is(file)) return true; /* in a pack that is packed again, with its pages */
    return lt_gpu_image_is(format) || format == LT_FORMAT_HDR || format == LT_FORMAT_GIF || format == LT_FORMAT_PSD ||
           format == LT_FORMAT_ASEPRITE;
}

static LtStatus convert(LtBuffer *file, const LtCooked *how, const LtCooking *cooking, LtError *error) {
    if (lt_holds_more_than_a_picture(lt_buffer_bytes(file))) return LT_OK;
    LtPixels pixels;
    LT_TRY(lt_pixels_decode(lt_buffer_bytes(file), LT_PIXELS_RGBA8, NULL, cooking->limits, &pixels, error));
    /* An image may ask for all 16 bits, and a model for a photograph as it is stored. */
    const bool stays = pixels.lost_precision || pixels.orientation > 1;
    LtBuffer entry = {0};
    const LtStatus status =
        stays ? LT_OK : lt_cook_picture(lt_picture_of(pixels.image), how->settings, cooking, file->size, &entry, error);
    lt_pixels_free(&pixels);
    if (entry.size > 0) {
        lt_buffer_free(file);
        *file = entry;
    } else {
        lt_buffer_free(&entry);
    }
    return status;
}

LtStatus lt_pixels_cook(LtLoad *load, unsigned needs, LtCookedList *outputs) {
    const LtCooked cooked = {.convert = convert, .settings = needs};
    return LT_PUSH(NULL, outputs, cooked) ? LT_OK : lt_fail_for_memory(load);
}

bool lt_pixels_are_lossy(LtBytes entry) {
    enum { FLAGS_OFFSET = 10 };
    return lt_sniff(entry) == LT_FORMAT_COOKED_PIXELS && !lt_placed_pixels_is(entry) && entry.size > FLAGS_OFFSET &&
           entry.data[FLAGS_OFFSET] & LT_COOKED_LOSSY;
}
