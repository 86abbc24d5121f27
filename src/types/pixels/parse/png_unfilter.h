/* Undoes PNG's row filters, in place. */
#ifndef LT_TYPES_PIXELS_PARSE_PNG_UNFILTER_H
#define LT_TYPES_PIXELS_PARSE_PNG_UNFILTER_H

#include <lantern/base.h>

typedef enum LtPngFilter { LT_PNG_NONE, LT_PNG_SUB, LT_PNG_UP, LT_PNG_AVERAGE, LT_PNG_PAETH } LtPngFilter;

/* lt_png_unfilter_rgba is at its fastest with this many rows. */
enum { LT_PNG_BAND_ROWS = 4 };

/* One row of `size` bytes, at `step` bytes to a pixel. `above` is the finished row before it, or zeros. */
void lt_png_unfilter_row(LtPngFilter filter, unsigned char *row, const unsigned char *above, size_t size, size_t step);

/* `count` rows that lie end to end, at four bytes to a pixel, each with its own filter. */
void lt_png_unfilter_rgba(const LtPngFilter *filters, size_t count, unsigned char *rows, const unsigned char *above,
                          size_t width);

#endif
