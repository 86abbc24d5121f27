/* LZ4 blocks. Any thread. */
#ifndef LT_FORMATS_LZ4_H
#define LT_FORMATS_LZ4_H

#include "base/buffer.h"
#include "base/cursor.h"
#include "base/error.h"

/* LZ4 cannot shrink anything by more than this, so a larger claim is false. */
enum { LT_LZ4_BEST_RATIO = 255 };

/* Appends the bytes as one LZ4HC block. */
LtStatus lt_lz4_compress(LtBytes bytes, LtBuffer *out, LtError *error);

/* The same with plain LZ4, to see how well something compresses. */
LtStatus lt_lz4_compress_quickly(LtBytes bytes, LtBuffer *out, LtError *error);

/* Decodes a block to exactly `size` bytes, or is LT_BAD_DATA. A block has no checksum of its own. */
LtStatus lt_lz4_decompress(LtBytes block, void *out, size_t size, LtError *error);

/* Decodes one large block a piece at a time, which the library cannot do. Start with `done` at zero. */
typedef struct LtLz4Reader {
    LtCursor block;
    unsigned char *out;
    size_t size, done;
} LtLz4Reader;

/* Decodes about `amount` more bytes. LT_PENDING until the block has ended, at exactly `size` bytes. */
LtStatus lt_lz4_read(LtLz4Reader *reader, size_t amount, LtError *error);

#endif
