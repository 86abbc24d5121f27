/* What a web release links in place of the types and decoders that its game has no use for. `lantern split` chooses
 * them, in tools/lantern/web/left_out.c. With --wrap=NAME, the linker sends each call of NAME to __wrap_NAME. */
#include "types/audio/codecs.h"
#include "types/built_in.h"
#include "types/font/work.h"
#include "types/loading.h"
#include "types/pixels/by_raylib.h"
#include "types/pixels/jpeg.h"
#include "types/pixels/parse/aseprite_draw.h"
#include "types/pixels/parse/bmp.h"
#include "types/pixels/parse/gif.h"
#include "types/pixels/parse/gpu_image.h"
#include "types/pixels/parse/pnm.h"
#include "types/pixels/parse/webp.h"

#pragma clang diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters): each takes those of the function that it stands in for */

/* Declares the stand-in with the type of the real function, so that the compiler checks the two against each other. */
#define IN_PLACE_OF(result, name)                        \
    __typeof__(name) no_##name __asm__("__wrap_" #name); \
    result no_##name

static LtStatus refuse(LtFormat format, LtError *error) {
    return lt_fail(error, LT_UNSUPPORTED,
                   "this web release has no decoder for %s, since none of its own files needs one; add ALL_FORMATS to "
                   "lantern_add_release",
                   lt_sniff_name(format));
}

/* ---- Types ---- */

#define WITHOUT_TYPE(name)                                        \
    IN_PLACE_OF(const LtBuiltIn *, lt_##name##_if_linked)(void) { \
        return NULL;                                              \
    }
LT_EACH_BUILT_IN_TYPE(WITHOUT_TYPE)

/* ---- Images ---- */

#define WITHOUT_RASTER(name)                                                        \
    IN_PLACE_OF(LtStatus, name)(LtBytes file, LtRaster * raster, LtError * error) { \
        return refuse(lt_sniff(file), error);                                       \
    }
WITHOUT_RASTER(lt_aseprite_decode)
WITHOUT_RASTER(lt_bmp_decode)
WITHOUT_RASTER(lt_gif_decode)
WITHOUT_RASTER(lt_pnm_decode)
WITHOUT_RASTER(lt_webp_decode)

IN_PLACE_OF(LtStatus, lt_webp_decode_into)
(LtBytes file, size_t width, size_t height, unsigned char *pixels, LtError *error) {
    return refuse(LT_FORMAT_WEBP, error);
}

IN_PLACE_OF(LtStatus, lt_jpeg_decode)(LtBytes file, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    return refuse(LT_FORMAT_JPEG, error);
}

IN_PLACE_OF(LtStatus, lt_gpu_image_open)
(LtBytes file, LtFormat format, const LtLimits *limits, LtGpuImage *image, LtError *error) {
    return refuse(format, error);
}

IN_PLACE_OF(LtStatus, lt_pixels_decode_with_raylib)
(LtBytes file, LtFormat format, const LtLimits *limits, LtPixels *pixels, LtError *error) {
    const bool has_decoder = lt_sniff_medium(format) == LT_MEDIUM_IMAGE && lt_sniff_extension(format);
    return has_decoder ? refuse(format, error) : lt_sniff_refuse(format, LT_MEDIUM_IMAGE, error);
}

/* ---- Audio ---- */

IN_PLACE_OF(LtStatus, lt_vorbis_check)(LtAudioInfo *info, LtError *error) {
    return refuse(LT_FORMAT_VORBIS, error);
}

IN_PLACE_OF(bool, lt_vorbis_read)(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples) {
    return false;
}

IN_PLACE_OF(void, lt_vorbis_close)(struct LtVorbisDecoder *decoder) {}

IN_PLACE_OF(LtStatus, lt_mp3_check)(LtAudioInfo *info, LtBuffer *made, LtError *error) {
    return refuse(LT_FORMAT_MP3, error);
}

IN_PLACE_OF(bool, lt_mp3_read)(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples) {
    return false;
}

/* ---- Fonts ---- */

IN_PLACE_OF(LtStatus, lt_typeface_open)
(const LtSfnt *font, int face, const char *style, const LtAllocator *allocator, LtTypeface **typeface, LtError *error) {
    return refuse(LT_FORMAT_TTF, error);
}

IN_PLACE_OF(LtStatus, lt_font_open_outlines)(LtLoad *load, LtBytes file) {
    LtError error;
    return lt_pass_on(load, NULL, refuse(lt_sniff(file), &error), &error);
}
/* NOLINTEND(misc-unused-parameters) */
