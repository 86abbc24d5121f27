#include "formats/deflate.h"

#include <libdeflate.h>

uint32_t lt_crc32(uint32_t crc, const void *bytes, size_t size) {
    return size ? libdeflate_crc32(crc, bytes, size) : crc;
}

static enum libdeflate_result inflate_with(struct libdeflate_decompressor *state, LtBytes in, LtWrapping wrapping,
                                           void *out, size_t capacity, size_t *size) {
    switch (wrapping) {
    case LT_DEFLATE_ZLIB: return libdeflate_zlib_decompress(state, in.data, in.size, out, capacity, size);
    case LT_DEFLATE_GZIP: return libdeflate_gzip_decompress(state, in.data, in.size, out, capacity, size);
    default: return libdeflate_deflate_decompress(state, in.data, in.size, out, capacity, size);
    }
}

LtStatus lt_inflate_within(LtBytes deflated, LtWrapping wrapping, void *out, size_t capacity, size_t *size,
                           LtError *error) {
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    if (!state) return lt_fail_memory(error);
    const enum libdeflate_result result = inflate_with(state, deflated, wrapping, out, capacity, size);
    libdeflate_free_decompressor(state);
    switch (result) {
    case LIBDEFLATE_SUCCESS: return LT_OK;
    case LIBDEFLATE_INSUFFICIENT_SPACE:
        return lt_fail(error, LT_TOO_LARGE, "the compressed data holds more than it should");
    default: return lt_fail(error, LT_BAD_DATA, "the compressed data is damaged");
    }
}

LtStatus lt_deflate(LtBytes bytes, LtWrapping wrapping, int level, LtBuffer *out, LtError *error) {
    struct libdeflate_compressor *state = libdeflate_alloc_compressor(level);
    if (!state) return lt_fail_memory(error);
    const size_t start = out->size, room = libdeflate_zlib_compress_bound(state, bytes.size);
    unsigned char *end = lt_buffer_extend(out, room);
    if (end) {
        const size_t size = wrapping == LT_DEFLATE_ZLIB
                                ? libdeflate_zlib_compress(state, bytes.data, bytes.size, end, room)
                                : libdeflate_deflate_compress(state, bytes.data, bytes.size, end, room);
        lt_buffer_truncate(out, start + size);
    }
    libdeflate_free_compressor(state);
    return end ? LT_OK : lt_fail_memory(error);
}

LtStatus lt_inflate(LtBytes deflated, LtWrapping wrapping, void *out, size_t size, LtError *error) {
    size_t inflated = 0;
    const LtStatus status = lt_inflate_within(deflated, wrapping, out, size, &inflated, error);
    if (status == LT_TOO_LARGE) return lt_fail(error, LT_BAD_DATA, "%s", error->cause);
    if (status != LT_OK || inflated == size) return status;
    return lt_fail(error, LT_BAD_DATA, "the compressed data holds less than it should");
}
