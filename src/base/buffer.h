/* Bytes or text that grow at the end. */
#ifndef LT_BASE_BUFFER_H
#define LT_BASE_BUFFER_H

#include "base/memory.h"

/* Zero, or zero with an allocator, is empty. There is always a zero byte after the end. Once memory has run out,
 * `failed` stays set and appends do nothing, so a writer checks once, when it is done. */
typedef struct LtBuffer {
    const LtAllocator *allocator;
    unsigned char *data;
    size_t size, capacity;
    bool failed;
} LtBuffer;

/* Adds `size` bytes for the caller to fill, or returns NULL. */
unsigned char *lt_buffer_extend(LtBuffer *buffer, size_t size);

void lt_buffer_append(LtBuffer *buffer, const void *bytes, size_t size);
void lt_buffer_append_string(LtBuffer *buffer, const char *string);
void lt_buffer_printf(LtBuffer *buffer, const char *format, ...) LT_PRINTF(2, 3);

/* The low `size` bytes of a number, least or most significant first. */
void lt_buffer_append_le(LtBuffer *buffer, uint64_t value, size_t size);
void lt_buffer_append_be(LtBuffer *buffer, uint64_t value, size_t size);

void lt_buffer_truncate(LtBuffer *buffer, size_t size);
const char *lt_buffer_string(const LtBuffer *buffer);
LtBytes lt_buffer_bytes(const LtBuffer *buffer);
void lt_buffer_free(LtBuffer *buffer);

/* Initialises an LtBytes with a string literal, less its last zero. */
#define LT_LITERAL_BYTES(text) \
    { (const unsigned char *)(text), sizeof(text) - 1 }

#endif
