#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

unsigned char *lt_buffer_extend(LtBuffer *buffer, size_t size) {
    if (size > SIZE_MAX / 2 - buffer->size) buffer->failed = true;
    if (buffer->failed) return NULL;

    const size_t wanted = buffer->size + size + 1;
    if (wanted > buffer->capacity) {
        buffer->data = lt_grow(buffer->allocator, buffer->data, &buffer->capacity, LT_MAX(wanted, 64), 1);
        buffer->failed = wanted > buffer->capacity;
        if (buffer->failed) return NULL;
    }
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return buffer->data + buffer->size - size;
}

void lt_buffer_append(LtBuffer *buffer, const void *bytes, size_t size) {
    unsigned char *end = lt_buffer_extend(buffer, size);
    if (end && size > 0) memcpy(end, bytes, size);
}

void lt_buffer_append_string(LtBuffer *buffer, const char *string) {
    lt_buffer_append(buffer, string, strlen(string));
}

void lt_buffer_printf(LtBuffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *end = length > 0 ? (char *)lt_buffer_extend(buffer, (size_t)length) : NULL;
    if (!end) return;
    va_start(arguments, format);
    vsnprintf(end, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void lt_buffer_append_le(LtBuffer *buffer, uint64_t value, size_t size) {
    unsigned char *end = lt_buffer_extend(buffer, size);
    for (size_t i = 0; end && i < size; i++) end[i] = (unsigned char)(value >> (8 * i));
}

void lt_buffer_append_be(LtBuffer *buffer, uint64_t value, size_t size) {
    unsigned char *end = lt_buffer_extend(buffer, size);
    for (size_t i = 0; end && i < size; i++) end[size - 1 - i] = (unsigned char)(value >> (8 * i));
}

void lt_buffer_truncate(LtBuffer *buffer, size_t size) {
    if (size >= buffer->size) return;
    buffer->size = size;
    buffer->data[size] = '\0';
}

const char *lt_buffer_string(const LtBuffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

LtBytes lt_buffer_bytes(const LtBuffer *buffer) {
    return (LtBytes){(const unsigned char *)lt_buffer_string(buffer), buffer->size};
}

void lt_buffer_free(LtBuffer *buffer) {
    lt_free(buffer->allocator, buffer->data);
    *buffer = (LtBuffer){.allocator = buffer->allocator};
}
