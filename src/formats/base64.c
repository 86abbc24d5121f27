#include "formats/base64.h"

#include <string.h>

static int digit_value(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    if (c == '+') return 62;
    return c == '/' ? 63 : -1;
}

bool lt_base64_decode(const char *text, size_t length, const char *ignored, unsigned char *out, size_t *size) {
    uint32_t bits = 0;
    int bit_count = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        const int digit = digit_value(text[i]);
        if (digit < 0 && strchr(ignored, text[i])) continue;
        if (digit < 0) return false;
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        out[(*size)++] = (unsigned char)(bits >> bit_count);
    }
    return true;
}
