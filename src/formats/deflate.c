#include "formats/deflate.h"

#if LT_HAS_LIBDEFLATE

#include <libdeflate.h>

uint32_t lt_crc32(uint32_t crc, const void *bytes, size_t size) {
    return size ? libdeflate_crc32(crc, bytes, size) : crc;
}

LtStatus lt_inflate_within(LtBytes deflated, LtWrapping wrapping, void *out, size_t capacity, size_t *size,
                           LtError *error) {
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    if (!state) return lt_fail_memory(error);
    const enum libdeflate_result result =
        wrapping == LT_DEFLATE_ZLIB
            ? libdeflate_zlib_decompress(state, deflated.data, deflated.size, out, capacity, size)
            : libdeflate_deflate_decompress(state, deflated.data, deflated.size, out, capacity, size);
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

#else

uint32_t lt_crc32(uint32_t crc, const void *bytes, size_t size) {
    /* Making the table costs as much as two kilobytes of input, and saves a global. */
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    crc = ~crc;
    for (size_t i = 0; i < size; i++) crc = crc >> 8 ^ table[(crc ^ ((const unsigned char *)bytes)[i]) & 0xFF];
    return ~crc;
}

static LtStatus refuse(LtError *error) {
    return lt_fail(error, LT_UNSUPPORTED,
                   "deflated data needs libdeflate, and Lantern was built without it; install it and rebuild");
}

LtStatus lt_inflate_within(LtBytes deflated, LtWrapping wrapping, void *out, size_t capacity, size_t *size,
                           LtError *error) {
    (void)deflated, (void)wrapping, (void)out, (void)capacity;
    *size = 0;
    return refuse(error);
}

LtStatus lt_deflate(LtBytes bytes, LtWrapping wrapping, int level, LtBuffer *out, LtError *error) {
    (void)bytes, (void)wrapping, (void)level, (void)out;
    return refuse(error);
}

#endif

LtStatus lt_inflate(LtBytes deflated, LtWrapping wrapping, void *out, size_t size, LtError *error) {
    size_t inflated = 0;
    const LtStatus status = lt_inflate_within(deflated, wrapping, out, size, &inflated, error);
    if (status == LT_TOO_LARGE) return lt_fail(error, LT_BAD_DATA, "%s", error->cause);
    if (status != LT_OK || inflated == size) return status;
    return lt_fail(error, LT_BAD_DATA, "the compressed data holds less than it should");
}
