#ifndef LT_FORMATS_BASE64_H
#define LT_FORMATS_BASE64_H

#include "base/cursor.h"

/* The room that a text of this length needs. */
static inline size_t lt_base64_room(size_t length) {
    return length / 4 * 3 + 3;
}

/* Passes over the `ignored` characters. False if any other is no digit of base64. */
bool lt_base64_decode(const char *text, size_t length, const char *ignored, unsigned char *out, size_t *size);

#endif
