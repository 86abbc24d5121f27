#include "base/utf16.h"

#include <errno.h>
#include <iconv.h>

LtStatus lt_utf16_convert(LtBytes units, bool big_endian, LtBuffer *out) {
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1) return errno == ENOMEM ? LT_OUT_OF_MEMORY : LT_UNSUPPORTED;

    size_t room = units.size / 2 * 3; /* a unit is three bytes of UTF-8 at most */
    char *from = (char *)units.data;  /* iconv does not write there */
    char *to = (char *)lt_buffer_extend(out, room);
    LtStatus status = LT_OUT_OF_MEMORY;
    if (to) {
        status = iconv(converter, &from, &units.size, &to, &room) == (size_t)-1 ? LT_BAD_DATA : LT_OK;
        lt_buffer_truncate(out, out->size - room);
    }
    iconv_close(converter);
    return status;
}
