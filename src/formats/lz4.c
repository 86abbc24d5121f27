#include "formats/lz4.h"

#include <lz4.h>
#include <lz4hc.h>
#include <string.h>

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

/* A length of 15 goes on in the next bytes, up to one that is less than 255. */
static uint64_t read_length(LtCursor *block, unsigned nibble) {
    uint64_t length = nibble;
    for (bool goes_on = nibble == 15; goes_on;) {
        const unsigned more = lt_cursor_u8(block);
        length += more;
        goes_on = more == 255;
    }
    return length;
}

/* Repeats what lies `distance` before `out`. `room` is at least `length`, and what follows that may be overwritten. */
static void copy_match(unsigned char *out, size_t distance, size_t length, size_t room) {
    enum { STRIDE = 16 };
    const unsigned char *from = out - distance;
    if (distance >= STRIDE && room - length >= STRIDE) {
        for (size_t i = 0; i < length; i += STRIDE) memcpy(out + i, from + i, STRIDE);
    } else {
        for (size_t i = 0; i < length; i++) out[i] = from[i];
    }
}

/* Most runs of literals are short, and a copy of a fixed size is much faster than a call. */
static void copy_literals(unsigned char *out, LtBytes literals, size_t room) {
    enum { STRIDE = 16 };
    if (literals.size == 0) return;
    if (literals.size <= STRIDE && room >= STRIDE) {
        memcpy(out, literals.data, STRIDE);
    } else {
        memcpy(out, literals.data, literals.size);
    }
}

/* A block is a series of sequences, each with literals and then a match. The last has no match. */
LtStatus lt_lz4_read(LtLz4Reader *reader, size_t amount, LtError *error) {
    enum { SHORTEST_MATCH = 4 };
    LtCursor block = reader->block;
    const size_t size = reader->size;
    for (size_t done = reader->done;;) {
        if (done - reader->done >= amount) {
            *reader = (LtLz4Reader){block, reader->out, size, done};
            return LT_PENDING;
        }
        const unsigned token = lt_cursor_u8(&block);
        const uint64_t literals = read_length(&block, token >> 4);
        const size_t room = LT_MIN(size - done, lt_cursor_left(&block));
        if (literals > room) break;
        copy_literals(reader->out + done, lt_cursor_take(&block, (size_t)literals), room);
        done += (size_t)literals;
        if (done == size && lt_cursor_left(&block) == 0 && !block.overrun) return LT_OK;

        const size_t distance = lt_cursor_le16(&block);
        const uint64_t length = read_length(&block, token & 15) + SHORTEST_MATCH;
        if (block.overrun || distance == 0 || distance > done || length > size - done) break;
        copy_match(reader->out + done, distance, (size_t)length, size - done);
        done += (size_t)length;
    }
    return lt_fail(error, LT_BAD_DATA, "the compressed data is damaged");
}

LtStatus lt_lz4_compress(LtBytes bytes, LtBuffer *out, LtError *error) {
    return compress(bytes, false, out, error);
}

LtStatus lt_lz4_compress_quickly(LtBytes bytes, LtBuffer *out, LtError *error) {
    return compress(bytes, true, out, error);
}
