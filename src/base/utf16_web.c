/* The browser converts, since iconv would bring its tables for all other encodings. */
#include "base/utf16.h"

#include <emscripten.h>

/* clang-format off */
EM_JS(int, lt_js_utf16_convert, (const unsigned char *units, size_t size, bool big_endian, unsigned char *out), {
    try {
        const decoder = new TextDecoder(big_endian ? "utf-16be" : "utf-16le", {fatal: true, ignoreBOM: true});
        const bytes = new TextEncoder().encode(decoder.decode(HEAPU8.slice(units, units + size)));
        HEAPU8.set(bytes, out);
        return bytes.length;
    } catch (error) {
        return -1;
    }
})
/* clang-format on */

LtStatus lt_utf16_convert(LtBytes units, bool big_endian, LtBuffer *out) {
    const size_t start = out->size;
    unsigned char *room = lt_buffer_extend(out, units.size / 2 * 3); /* a unit is three bytes of UTF-8 at most */
    if (!room) return LT_OUT_OF_MEMORY;
    const int size = lt_js_utf16_convert(units.data, units.size, big_endian, room);
    lt_buffer_truncate(out, start + (size > 0 ? (size_t)size : 0));
    return size < 0 ? LT_BAD_DATA : LT_OK;
}
