#include "types/pixels/tool/coding.h"

#include "types/pixels/parse/webp.h"
#include "types/pixels/tool/webp_encode.h"

/* A picture gets the first of these that is good enough. */
static const int webp_qualities[] = {85, 97};

static LtRegion whole(LtPicture picture) {
    return (LtRegion){0, 0, picture.width, picture.height};
}

static bool fits_webp(LtPicture picture) {
    return picture.width <= LT_WEBP_LONGEST_SIDE;
}

static bool may_be_lossy(LtPicture picture, unsigned needs, const LtCooking *cooking) {
    if (cooking->min_quality_db == 0 || needs & LT_NEEDS_EXACTNESS) return false;
    if (cooking->is_for_web ? !fits_webp(picture) : needs & LT_NEEDS_PIXELS) return false;
    return !(needs & LT_NEEDS_HIDDEN_COLORS) || lt_picture_is_opaque(picture);
}

/* A browser makes mipmaps sooner than it downloads them. */
static LtPixelCoding coding_of(LtStripCoding strips, int webp_quality, unsigned needs, const LtCooking *cooking) {
    return (LtPixelCoding){strips,
                           webp_quality,
                           needs & LT_NEEDS_MIPMAPS && !cooking->is_for_web,
                           {needs & LT_NEEDS_SRGB, needs & LT_NEEDS_PREMULTIPLYING},
                           cooking->threads};
}

static LtPixelCoding lossy_coding(size_t attempt, unsigned needs, const LtCooking *cooking) {
    if (!cooking->is_for_web) return coding_of(LT_STRIPS_BC7, 0, needs, cooking);
    return coding_of(LT_STRIPS_WEBP, webp_qualities[attempt], needs, cooking);
}

/* ---- Lossy codings ----------------------------------------------------------------------------------------------- */

static LtStatus write_and_read(LtPicture picture, LtPixelCoding coding, const LtLimits *limits, LtBuffer *entry,
                               unsigned char *decoded, LtError *error) {
    LtCookedPixels cooked;
    LT_TRY(lt_cooked_pixels_write(picture, coding, entry, error));
    LT_TRY(lt_cooked_pixels_open(lt_buffer_bytes(entry), entry->size, limits, &cooked, error));
    return lt_cooked_pixels_read(&cooked, lt_buffer_bytes(entry), decoded, error);
}

LtStatus lt_cook_picture_lossily(LtPicture picture, unsigned needs, const LtCooking *cooking, LtBuffer *entry,
                                 unsigned char **decoded, LtError *error) {
    *decoded = lt_allocate(NULL, 4 * picture.width * picture.height);
    if (!*decoded) return lt_fail_memory(error);
    return write_and_read(picture, lossy_coding(LT_COUNT(webp_qualities) - 1, needs, cooking), cooking->limits, entry,
                          *decoded, error);
}

static LtStatus write_and_read_webp(LtPicture picture, int quality, LtBuffer *file, unsigned char *decoded,
                                    LtError *error) {
    LT_TRY(lt_webp_encode(picture, quality, file, error));
    return lt_webp_decode_into(lt_buffer_bytes(file), picture.width, picture.height, decoded, error);
}

/* Leaves `entry` empty if nothing is good enough. */
static LtStatus try_lossy(LtPicture picture, unsigned needs, const LtCooking *cooking, bool as_plain_webp,
                          LtBuffer *entry, LtError *error) {
    if (!may_be_lossy(picture, needs, cooking)) return LT_OK;
    unsigned char *decoded = lt_allocate(NULL, 4 * picture.width * picture.height);
    LtStatus status = decoded ? LT_OK : lt_fail_memory(error);
    const size_t attempts = cooking->is_for_web ? LT_COUNT(webp_qualities) : 1;
    for (size_t i = 0; decoded && status == LT_OK && entry->size == 0 && i < attempts; i++) {
        const LtPixelCoding coding = lossy_coding(i, needs, cooking);
        if (as_plain_webp) {
            status = write_and_read_webp(picture, coding.webp_quality, entry, decoded, error);
        } else {
            status = write_and_read(picture, coding, cooking->limits, entry, decoded, error);
        }
        if (status == LT_OK && lt_picture_quality_db(picture, decoded, whole(picture)) < cooking->min_quality_db)
            lt_buffer_truncate(entry, 0);
    }
    lt_free(NULL, decoded);
    return status;
}

LtStatus lt_cook_picture_as_webp(LtPicture picture, unsigned needs, const LtCooking *cooking, size_t rival_size,
                                 LtBuffer *file, LtError *error) {
    if (picture.height <= LT_WEBP_LONGEST_SIDE) LT_TRY(try_lossy(picture, needs, cooking, true, file, error));
    if (file->size >= rival_size) lt_buffer_truncate(file, 0);
    return LT_OK;
}

/* ---- The choice -------------------------------------------------------------------------------------------------- */

static LtStatus keep_if_smaller(LtPicture picture, LtPixelCoding coding, LtBuffer *entry, LtError *error) {
    LtBuffer other = {0};
    const LtStatus status = lt_cooked_pixels_write(picture, coding, &other, error);
    if (status == LT_OK && (entry->size == 0 || other.size <= entry->size)) {
        const LtBuffer larger = *entry;
        *entry = other;
        other = larger;
    }
    lt_buffer_free(&other);
    return status;
}

/* Flat art is smaller when it is exact. Painted art is not, and its file's size tells so without the time of a trial.
 */
static LtStatus choose_smallest(LtPicture picture, const LtCooking *cooking, size_t rival_size, LtBuffer *entry,
                                LtError *error) {
    enum { BEST_GAIN_OVER_A_FILE = 3, LARGEST_WIN_OF_LZ4 = 1024 };
    const bool has_won = entry->size > 0 && rival_size != SIZE_MAX && entry->size < rival_size / BEST_GAIN_OVER_A_FILE;
    if (!has_won && fits_webp(picture))
        LT_TRY(keep_if_smaller(picture, coding_of(LT_STRIPS_WEBP, 0, 0, cooking), entry, error));
    if (entry->size <= LARGEST_WIN_OF_LZ4)
        LT_TRY(keep_if_smaller(picture, coding_of(LT_STRIPS_LZ4, 0, 0, cooking), entry, error));
    if (rival_size <= entry->size) lt_buffer_truncate(entry, 0);
    return LT_OK;
}

LtStatus lt_cook_picture(LtPicture picture, unsigned needs, const LtCooking *cooking, size_t rival_size,
                         LtBuffer *entry, LtError *error) {
    LT_TRY(try_lossy(picture, needs, cooking, false, entry, error));
    if (cooking->is_for_web) return choose_smallest(picture, cooking, rival_size, entry, error);
    return entry->size > 0 ? LT_OK
                           : lt_cooked_pixels_write(picture, coding_of(LT_STRIPS_LZ4, 0, needs, cooking), entry, error);
}
