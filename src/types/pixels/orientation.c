#include "types/pixels/orientation.h"

#include "base/memory.h"

/* Where in the upright image the first stored pixel goes, and how far each next column and row moves it. */
typedef struct Turn {
    ptrdiff_t start, across, down;
} Turn;

static Turn turn_for(int orientation, ptrdiff_t width, ptrdiff_t height) {
    const ptrdiff_t last = width * height - 1;
    switch (orientation) {
    case 2: return (Turn){width - 1, -1, width};
    case 3: return (Turn){last, -1, -width};
    case 4: return (Turn){last - (width - 1), 1, -width};
    case 5: return (Turn){0, height, 1};
    case 6: return (Turn){height - 1, height, -1};
    case 7: return (Turn){last, -height, -1};
    case 8: return (Turn){last - (height - 1), -height, 1};
    default: return (Turn){0, 1, width};
    }
}

LtStatus lt_pixels_copy_upright(Image image, int orientation, LtPixels *pixels, LtError *error) {
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    const bool sideways = orientation >= 5;
    Color *out = (Color *)lt_pixels_allocate(pixels, sideways ? height : width, sideways ? width : height,
                                             PIXELFORMAT_UNCOMPRESSED_R8G8B8A8, 4 * width * height);
    if (!out) return lt_fail_memory(error);

    pixels->orientation = orientation;
    const int channels = GetPixelDataSize(1, 1, image.format), next_color = channels >= 3;
    const Turn turn = turn_for(orientation, image.width, image.height);
    const unsigned char *in = image.data;
    for (ptrdiff_t y = 0; y < image.height; y++) {
        for (ptrdiff_t x = 0; x < image.width; x++, in += channels) {
            out[turn.start + x * turn.across + y * turn.down] =
                (Color){in[0], in[next_color], in[2 * next_color], channels % 2 ? 255 : in[channels - 1]};
        }
    }
    return LT_OK;
}

LtStatus lt_pixels_turn_back(LtPixels *pixels, LtError *error) {
    /* The two quarter turns undo each other, and each of the others undoes itself. */
    static const int opposites[] = {0, 1, 2, 3, 4, 5, 8, 7, 6};
    const Image upright = pixels->image;
    if (pixels->orientation < 2 || pixels->orientation >= (int)LT_COUNT(opposites)) return LT_OK;
    LT_TRY(lt_pixels_copy_upright(upright, opposites[pixels->orientation], pixels, error));
    pixels->orientation = 0;
    lt_free(pixels->allocator, upright.data);
    return LT_OK;
}
