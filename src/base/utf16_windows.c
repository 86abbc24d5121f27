#include "base/utf16.h"

#include "base/cursor.h"

#define WIN32_LEAN_AND_MEAN
#include <limits.h>
#include <windows.h>

LtStatus lt_utf16_convert(LtBytes units, bool big_endian, LtBuffer *out) {
    const size_t count = units.size / 2;
    if (count > INT_MAX / 3) return LT_UNSUPPORTED;

    const size_t start = out->size, room = 3 * count; /* a unit is three bytes of UTF-8 at most */
    char *to = (char *)lt_buffer_extend(out, room);
    wchar_t *wide = to ? lt_allocate(out->allocator, count * sizeof *wide) : NULL;
    if (!wide) return LT_OUT_OF_MEMORY;

    /* Windows takes only aligned units in its own order. */
    LtCursor cursor = lt_cursor(units);
    for (size_t i = 0; i < count; i++) {
        wide[i] = (wchar_t)(big_endian ? lt_cursor_be16(&cursor) : lt_cursor_le16(&cursor));
    }
    const int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, (int)count, to, (int)room, NULL, NULL);
    lt_buffer_truncate(out, start + (size_t)size);
    lt_free(out->allocator, wide);
    return size > 0 || count == 0 ? LT_OK : LT_BAD_DATA;
}
