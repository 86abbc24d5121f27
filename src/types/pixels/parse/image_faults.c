#include "types/pixels/parse/image_faults.h"

#include "base/defaults.h"
#include "base/memory.h"

LtStatus lt_image_check_size(uint64_t width, uint64_t height, const LtLimits *limits, LtError *error) {
    enum { LONGEST_SIDE = 65535, MOST_PIXELS = 16384 * 16384 };
    const LtLimits most = lt_limits_or_defaults(limits);
    const size_t side = LT_MIN(most.image_side, (size_t)LONGEST_SIDE);
    const size_t pixels = LT_MIN(most.image_pixels, (size_t)MOST_PIXELS);
    if (width == 0 || height == 0) return lt_fail(error, LT_BAD_DATA, "the image has no pixels; export it again");
    if (width > side || height > side) {
        return lt_fail(error, LT_TOO_LARGE,
                       "the image is too large: %.0f x %.0f, past the limit of %u on a side; scale it down or split "
                       "it%s",
                       (double)width, (double)height, (unsigned)side,
                       side < LONGEST_SIDE ? ", or raise limits.image_side" : "");
    }
    if (width * height > pixels) {
        return lt_fail(error, LT_TOO_LARGE,
                       "the image is too large: %u x %u, past the limit of %u pixels; scale it down or split it%s",
                       (unsigned)width, (unsigned)height, (unsigned)pixels,
                       pixels < MOST_PIXELS ? ", or raise limits.image_pixels" : "");
    }
    return LT_OK;
}

static const char *way_out(LtFormat format) {
    return format == LT_FORMAT_COOKED_PIXELS ? "download or make the pack again" : "copy or export it again";
}

LtStatus lt_image_fail_cut(LtFormat format, LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "the %s image is cut short, so pixels are missing; %s", lt_sniff_name(format),
                   way_out(format));
}

LtStatus lt_image_fail_damaged(LtFormat format, const char *how, LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "the %s image is damaged: %s; %s", lt_sniff_name(format), how, way_out(format));
}

LtStatus lt_image_fail_unsupported(LtFormat format, const char *what, LtError *error) {
    return lt_fail(error, LT_UNSUPPORTED, "the %s image uses %s, which is not supported; save it as %s",
                   lt_sniff_name(format), what, format == LT_FORMAT_PNG ? "an ordinary PNG" : "PNG");
}
