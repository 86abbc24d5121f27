/* Deflate and CRC-32, from libdeflate. Any thread. libdeflate takes its few kilobytes of state from malloc. */
#ifndef LT_FORMATS_DEFLATE_H
#define LT_FORMATS_DEFLATE_H

#include "base/buffer.h"
#include "base/error.h"

typedef enum LtWrapping {
    LT_DEFLATE_RAW,  /* as in a zip */
    LT_DEFLATE_ZLIB, /* as in a PNG; its Adler-32 is verified */
    LT_DEFLATE_GZIP  /* only for inflating; its CRC-32 is verified */
} LtWrapping;

/* Deflate cannot shrink anything by more than this, so a larger claim is false. */
enum { LT_DEFLATE_BEST_RATIO = 1032 };

/* Continues a CRC-32, which starts at 0. */
uint32_t lt_crc32(uint32_t crc, const void *bytes, size_t size);

/* Inflates to exactly `size` bytes. LT_BAD_DATA if the stream is damaged, or holds more or less than that. */
LtStatus lt_inflate(LtBytes deflated, LtWrapping wrapping, void *out, size_t size, LtError *error);

/* Inflates a stream of unknown size into at most `capacity` bytes. LT_TOO_LARGE if it holds more. */
LtStatus lt_inflate_within(LtBytes deflated, LtWrapping wrapping, void *out, size_t capacity, size_t *size,
                           LtError *error);

/* Appends the deflated bytes. `level` is from 1, the fastest, to 12. */
LtStatus lt_deflate(LtBytes bytes, LtWrapping wrapping, int level, LtBuffer *out, LtError *error);

#endif
