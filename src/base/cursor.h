/* The bounds-checked reader that binary parsers go through. A read past the end gives zeros and sets `overrun` for
 * good, so a parser checks once after a run of reads. */
#ifndef LT_BASE_CURSOR_H
#define LT_BASE_CURSOR_H

#include <lantern/base.h>

#include <string.h>

typedef struct LtCursor {
    LtBytes bytes;
    size_t position;
    bool overrun;
} LtCursor;

static inline LtCursor lt_cursor(LtBytes bytes) {
    return (LtCursor){.bytes = bytes};
}

static inline size_t lt_cursor_left(const LtCursor *cursor) {
    return cursor->bytes.size - cursor->position;
}

/* The next `size` bytes, or none. */
static inline LtBytes lt_cursor_take(LtCursor *cursor, uint64_t size) {
    if (size > lt_cursor_left(cursor)) {
        cursor->position = cursor->bytes.size;
        cursor->overrun = true;
        return (LtBytes){0};
    }
    if (size == 0) return (LtBytes){cursor->bytes.data, 0};
    const LtBytes taken = {cursor->bytes.data + cursor->position, (size_t)size};
    cursor->position += (size_t)size;
    return taken;
}

static inline void lt_cursor_skip(LtCursor *cursor, uint64_t size) {
    lt_cursor_take(cursor, size);
}

static inline void lt_cursor_seek(LtCursor *cursor, uint64_t position) {
    cursor->position = 0;
    lt_cursor_skip(cursor, position);
}

/* Steps over these bytes if they come next. */
static inline bool lt_cursor_accept(LtCursor *cursor, const void *expected, size_t size) {
    if (size > lt_cursor_left(cursor) || memcmp(cursor->bytes.data + cursor->position, expected, size) != 0) {
        return false;
    }
    cursor->position += size;
    return true;
}

static inline uint8_t lt_cursor_u8(LtCursor *cursor) {
    const LtBytes b = lt_cursor_take(cursor, 1);
    return b.data ? b.data[0] : 0;
}

static inline uint16_t lt_cursor_le16(LtCursor *cursor) {
    const LtBytes b = lt_cursor_take(cursor, 2);
    return (uint16_t)(b.data ? b.data[0] | b.data[1] << 8 : 0);
}

static inline uint32_t lt_cursor_le32(LtCursor *cursor) {
    const LtBytes b = lt_cursor_take(cursor, 4);
    return b.data ? b.data[0] | (uint32_t)b.data[1] << 8 | (uint32_t)b.data[2] << 16 | (uint32_t)b.data[3] << 24 : 0;
}

static inline uint64_t lt_cursor_le64(LtCursor *cursor) {
    const uint64_t low = lt_cursor_le32(cursor);
    return low | (uint64_t)lt_cursor_le32(cursor) << 32;
}

static inline uint16_t lt_cursor_be16(LtCursor *cursor) {
    const LtBytes b = lt_cursor_take(cursor, 2);
    return (uint16_t)(b.data ? b.data[0] << 8 | b.data[1] : 0);
}

static inline uint32_t lt_cursor_be32(LtCursor *cursor) {
    const LtBytes b = lt_cursor_take(cursor, 4);
    return b.data ? (uint32_t)b.data[0] << 24 | (uint32_t)b.data[1] << 16 | (uint32_t)b.data[2] << 8 | b.data[3] : 0;
}

#endif
