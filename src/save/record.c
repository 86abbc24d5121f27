#include "save/record.h"

#include "base/cursor.h"
#include "base/text.h"
#include "formats/deflate.h"

#include <inttypes.h>

enum { CHECKSUM_AT = 8, VERSION_AT = 12, SIZE_AT = 16, VERSION = 1 };

static const unsigned char signature[CHECKSUM_AT] = {'L', 'T', 'S', 'A', 'V', 'E', '\r', '\n'};

static void put_le(unsigned char *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(value >> 8 * i);
}

LtSaveHeader lt_save_header(LtBytes content) {
    LtSaveHeader header;
    memcpy(header.bytes, signature, sizeof signature);
    put_le(header.bytes + VERSION_AT, VERSION, sizeof(uint32_t));
    put_le(header.bytes + SIZE_AT, content.size, sizeof(uint64_t));
    uint32_t checksum = lt_crc32(0, header.bytes + VERSION_AT, LT_SAVE_HEADER_SIZE - VERSION_AT);
    if (content.size > 0) checksum = lt_crc32(checksum, content.data, content.size);
    put_le(header.bytes + CHECKSUM_AT, checksum, sizeof checksum);
    return header;
}

LtStatus lt_save_record_parse(LtBytes record, LtBytes *content, LtError *error) {
    if (record.size == 0) return lt_fail(error, LT_BAD_DATA, "is damaged: it is empty");
    LtCursor cursor = lt_cursor(record);
    if (!lt_cursor_accept(&cursor, signature, sizeof signature)) {
        return lt_fail(error, LT_BAD_DATA, "is damaged: it does not start as a save does");
    }
    const uint32_t checksum = lt_cursor_le32(&cursor), version = lt_cursor_le32(&cursor);
    const uint64_t size = lt_cursor_le64(&cursor);
    if (cursor.overrun) return lt_fail(error, LT_BAD_DATA, "is damaged: it ends within its header");
    if (size != lt_cursor_left(&cursor)) {
        return lt_fail(error, LT_BAD_DATA, "is damaged: it should hold %" PRIu64 " bytes, but holds %" PRIu64, size,
                       (uint64_t)lt_cursor_left(&cursor));
    }
    /* The checksum comes first, so that a damaged version is not taken for a later one. */
    if (checksum != lt_crc32(0, record.data + VERSION_AT, record.size - VERSION_AT)) {
        return lt_fail(error, LT_BAD_DATA, "is damaged: its checksum is wrong");
    }
    if (version != VERSION) {
        return lt_fail(error, LT_UNSUPPORTED, "has the format %" PRIu32 ", which needs a later version of the game",
                       version);
    }
    *content = lt_cursor_take(&cursor, size);
    return LT_OK;
}

LtStatus lt_save_record_unwrap(LtBuffer *record, LtError *error) {
    LtBytes content = {0};
    LT_TRY(lt_save_record_parse(lt_buffer_bytes(record), &content, error));
    if (content.size > 0) memmove(record->data, content.data, content.size);
    lt_buffer_truncate(record, content.size);
    return LT_OK;
}

LtStatus lt_save_record_check_size(uint64_t record_size, size_t most_bytes, LtError *error) {
    if (record_size <= LT_SAVE_HEADER_SIZE || record_size - LT_SAVE_HEADER_SIZE <= most_bytes) return LT_OK;
    char excess[LT_EXCESS_TEXT];
    return lt_fail(error, LT_TOO_LARGE, "holds %s; raise limits.file_bytes",
                   lt_format_excess(excess, record_size - LT_SAVE_HEADER_SIZE, most_bytes));
}
