/* A sprite's place in an atlas, followed by its page. Also a sprite's options. */
#include "fuzz/fuzz.h"
#include "types/image_files.h"

#include "types/pixels/parse/placed_pixels.h"
#include "types/sprite/parse/sprite_options.h"

#include <math.h>

enum { PLACE_SIZE = 32 }; /* with the page's name "p" */

static LtStatus read_part(void *context, size_t offset, void *buffer, size_t size, LtError *error) {
    const LtBytes *page = context;
    (void)error;
    if (offset > page->size || size > page->size - offset) abort();
    if (size > 0) memcpy(buffer, page->data + offset, size);
    return LT_OK;
}

static void fuzz_options(LtBytes input) {
    char *text = lt_duplicate(NULL, input.data, input.size);
    float numbers[4];
    if (text && lt_pivot_read(text, numbers) && !isfinite(numbers[0] * 0 + numbers[1] * 0)) abort();
    if (text && lt_nine_patch_read(text, numbers) && !(numbers[3] >= 0)) abort();
    lt_free(NULL, text);
}

void fuzz_one(LtBytes input) {
    fuzz_options(input);
    const LtLimits limits = {.image_pixels = 1 << 18};
    const LtBytes place = {input.data, LT_MIN(input.size, (size_t)PLACE_SIZE)};
    LtPlacedPixels placed;
    LtError error;
    if (lt_placed_pixels_parse(place, &limits, &placed, &error) != LT_OK) return;
    LtBytes page = {input.data + place.size, input.size - place.size};
    LtBuffer png = {0};
    const LtStatus status =
        lt_placed_pixels_to_png(&placed, &(LtPageFile){page.size, read_part, &page}, &limits, &png, &error);
    if (status == LT_OK && lt_sniff(lt_buffer_bytes(&png)) != LT_FORMAT_PNG) abort();
    lt_buffer_free(&png);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(bytes_of("0.5, 1"));
    add(bytes_of("1,2,3e0,4"));
    /* This page has two strips, and the sprite lies in the second. */
    const Image image = GenImageColor(256, 260, RED);
    const LtBytes page = encode_image(image, LT_FORMAT_COOKED_PIXELS);
    UnloadImage(image);
    LtBuffer seed = {0};
    lt_placed_pixels_write(&(LtPlacedPixels){6, 5, {1, 1, 4, 3}, 250, 256, 256, 260, "p"}, &seed);
    require(seed.size == PLACE_SIZE);
    lt_buffer_append(&seed, page.data, page.size);
    add(keep_bytes(&seed));
}
