#include "formats/zip_path.h"

#include "base/unicode.h"

#include <string.h>

/* The upper half of the character set of DOS, which Windows still writes where it can. */
static const uint16_t code_page_437[128] = {
    0x00C7, 0x00FC, 0x00E9, 0x00E2, 0x00E4, 0x00E0, 0x00E5, 0x00E7, 0x00EA, 0x00EB, 0x00E8, 0x00EF, 0x00EE,
    0x00EC, 0x00C4, 0x00C5, 0x00C9, 0x00E6, 0x00C6, 0x00F4, 0x00F6, 0x00F2, 0x00FB, 0x00F9, 0x00FF, 0x00D6,
    0x00DC, 0x00A2, 0x00A3, 0x00A5, 0x20A7, 0x0192, 0x00E1, 0x00ED, 0x00F3, 0x00FA, 0x00F1, 0x00D1, 0x00AA,
    0x00BA, 0x00BF, 0x2310, 0x00AC, 0x00BD, 0x00BC, 0x00A1, 0x00AB, 0x00BB, 0x2591, 0x2592, 0x2593, 0x2502,
    0x2524, 0x2561, 0x2562, 0x2556, 0x2555, 0x2563, 0x2551, 0x2557, 0x255D, 0x255C, 0x255B, 0x2510, 0x2514,
    0x2534, 0x252C, 0x251C, 0x2500, 0x253C, 0x255E, 0x255F, 0x255A, 0x2554, 0x2569, 0x2566, 0x2560, 0x2550,
    0x256C, 0x2567, 0x2568, 0x2564, 0x2565, 0x2559, 0x2558, 0x2552, 0x2553, 0x256B, 0x256A, 0x2518, 0x250C,
    0x2588, 0x2584, 0x258C, 0x2590, 0x2580, 0x03B1, 0x00DF, 0x0393, 0x03C0, 0x03A3, 0x03C3, 0x00B5, 0x03C4,
    0x03A6, 0x0398, 0x03A9, 0x03B4, 0x221E, 0x03C6, 0x03B5, 0x2229, 0x2261, 0x00B1, 0x2265, 0x2264, 0x2320,
    0x2321, 0x00F7, 0x2248, 0x00B0, 0x2219, 0x00B7, 0x221A, 0x207F, 0x00B2, 0x25A0, 0x00A0};

static uint64_t word_at(const unsigned char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Whether any of eight bytes needs a closer look, given the one after each: it is not ASCII, it is zero, `\` or `?`, or
 * it starts `//` or `/.`. Taking one from a zero byte sets its top bit, and `^` makes a wanted byte zero. */
static bool has_odd_byte(const unsigned char *bytes) {
    const uint64_t each = UINT64_C(0x0101010101010101);
    const uint64_t word = word_at(bytes);
    const uint64_t pairs = (word ^ each * '/') | ((word_at(bytes + 1) | each) ^ each * '/');
    const uint64_t odd =
        word | (word - each) | ((word ^ each * '\\') - each) | ((word ^ each * '?') - each) | (pairs - each);
    return (odd & each * 0x80) != 0;
}

bool lt_zip_path_is_plain(LtBytes stored) {
    enum { WORD = sizeof(uint64_t) };
    const unsigned char *path = stored.data;
    if (stored.size < 2 || stored.size >= LT_NAME_SIZE) return false;
    if (path[0] == '/' || path[1] == ':' || (path[0] == '.' && (path[1] == '.' || path[1] == '/'))) return false;

    const size_t last = stored.size - 1;
    if (path[last] == 0 || path[last] >= 0x80 || path[last] == '\\' || path[last] == '?' || path[last] == '/')
        return false;
    if (last < WORD) {
        unsigned char padded[] = "________";
        memcpy(padded, path, stored.size);
        return !has_odd_byte(padded);
    }
    bool odd = has_odd_byte(path + last - WORD);
    for (size_t at = 0; at + WORD < last; at += WORD) odd |= has_odd_byte(path + at);
    return !odd;
}

/* Writes the path as UTF-8 with `/`. False if that is too long. */
static bool transcode(LtBytes stored, bool is_utf8, char out[LT_NAME_SIZE]) {
    size_t used = 0;
    for (size_t i = 0; i < stored.size; i++) {
        const unsigned char c = stored.data[i];
        if (used + 3 >= LT_NAME_SIZE) return false;
        if (is_utf8 || c < 0x80) {
            out[used++] = (char)(c == '\\' ? '/' : c);
            continue;
        }
        used += lt_utf8_encode(code_page_437[c - 0x80], out + used);
    }
    out[used] = '\0';
    return true;
}

bool lt_zip_path_has_drive(const char *path) {
    return path[0] != '\0' && path[1] == ':' && path[2] == '/';
}

bool lt_zip_path_respell(LtBytes stored, bool marked_utf8, char out[LT_NAME_SIZE]) {
    char text[LT_NAME_SIZE];
    char escaped[LT_NAME_SIZE];
    if (memchr(stored.data, 0, stored.size) || !transcode(stored, marked_utf8 || lt_utf8_is_valid(stored), text)) {
        return false;
    }
    const char *path = text + strspn(text, "/");
    LtError error;
    return !lt_zip_path_has_drive(path) && lt_path_part_from_disk(path, escaped) &&
           lt_path_normalize(escaped, out, &error) == LT_OK;
}

static bool is_letter_in_437(unsigned char c) {
    return c <= 0x9A || (c >= 0xA0 && c <= 0xA5) || c == 0xE1;
}

bool lt_zip_path_is_doubtful(LtBytes stored, bool marked_utf8) {
    if (marked_utf8 || lt_utf8_is_valid(stored)) return false;
    for (size_t i = 0; i < stored.size; i++) {
        const unsigned char *c = stored.data + i;
        if (*c < 0x80) continue;
        /* In the code pages of East Asia a character has two bytes, and the second may look like a backslash. */
        const size_t left = stored.size - i;
        if (!is_letter_in_437(*c) || (left > 1 && c[1] == '\\') || (left > 2 && c[2] >= 0x80)) return true;
    }
    return false;
}
