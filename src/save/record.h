/* A save as it is stored: a header, and then the game's bytes. docs/saves.md has the format. Any thread. */
#ifndef LT_SAVE_RECORD_H
#define LT_SAVE_RECORD_H

#include "base/buffer.h"
#include "base/error.h"

enum { LT_SAVE_HEADER_SIZE = 24 };

typedef struct LtSaveHeader {
    unsigned char bytes[LT_SAVE_HEADER_SIZE];
} LtSaveHeader;

LtSaveHeader lt_save_header(LtBytes content);

/* Finds the game's bytes within a record. LT_BAD_DATA if it is damaged, and LT_UNSUPPORTED if it is a later version's.
 */
LtStatus lt_save_record_parse(LtBytes record, LtBytes *content, LtError *error);

/* The same, but leaves only those bytes in the buffer. */
LtStatus lt_save_record_unwrap(LtBuffer *record, LtError *error);

/* LT_TOO_LARGE if a record of this size holds more than `most_bytes`. */
LtStatus lt_save_record_check_size(uint64_t record_size, size_t most_bytes, LtError *error);

#endif
