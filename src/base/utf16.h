/* The system's conversion of UTF-16. Any thread. */
#ifndef LT_BASE_UTF16_H
#define LT_BASE_UTF16_H

#include "base/buffer.h"

/* Appends an even number of bytes, without their byte order mark, as UTF-8. LT_BAD_DATA for half of a surrogate pair,
 * LT_OUT_OF_MEMORY, or LT_UNSUPPORTED if the system will not do it. */
LtStatus lt_utf16_convert(LtBytes units, bool big_endian, LtBuffer *out);

#endif
