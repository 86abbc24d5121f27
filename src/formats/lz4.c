#include "formats/lz4.h"

#include <lz4.h>
#include <lz4hc.h>

/* On game art, the default of 9 takes two and a half times as long and saves 4%. */
enum { HC_LEVEL = 7 };

static LtStatus compress(LtBytes bytes, bool quickly, LtBuffer *out, LtError *error) {
    if (bytes.size > LZ4_MAX_INPUT_SIZE) return lt_fail(error, LT_TOO_LARGE, "too large for one LZ4 block");
    const size_t start = out->size;
    const int room = LZ4_compressBound((int)bytes.size);
    void *state = lt_allocate(out->allocator, (size_t)LZ4_sizeofStateHC());
    char *end = state ? (char *)lt_buffer_extend(out, (size_t)room) : NULL;
    if (end) {
        const char *source = (const char *)bytes.data;
        const int size = quickly ? LZ4_compress_fast_extState(state, source, end, (int)bytes.size, room, 1)
                                 : LZ4_compress_HC_extStateHC(state, source, end, (int)bytes.size, room, HC_LEVEL);
        lt_buffer_truncate(out, start + (size_t)size);
    }
    lt_free(out->allocator, state);
    return end ? LT_OK : lt_fail_memory(error);
}

LtStatus lt_lz4_decompress(LtBytes block, void *out, size_t size, LtError *error) {
    const bool whole = block.size <= LZ4_MAX_INPUT_SIZE && size <= LZ4_MAX_INPUT_SIZE &&
                       LZ4_decompress_safe((const char *)block.data, out, (int)block.size, (int)size) == (int)size;
    return whole ? LT_OK : lt_fail(error, LT_BAD_DATA, "the compressed data is damaged");
}

LtStatus lt_lz4_compress(LtBytes bytes, LtBuffer *out, LtError *error) {
    return compress(bytes, false, out, error);
}

LtStatus lt_lz4_compress_quickly(LtBytes bytes, LtBuffer *out, LtError *error) {
    return compress(bytes, true, out, error);
}
