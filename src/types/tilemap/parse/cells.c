#include "types/tilemap/parse/cells.h"

#include "base/cursor.h"
#include "base/text.h"
#include "formats/base64.h"
#include "formats/deflate.h"

#include <zstd.h>
#include <zstd_errors.h>

#define ADVICE "; save the map again in its editor"

static LtStatus check_count(size_t found, size_t count, LtError *error) {
    if (found == count) return LT_OK;
    return lt_fail(error, LT_BAD_DATA, "it has %zu cells, but its size calls for %zu" ADVICE, found, count);
}

static LtStatus fail_cell(size_t number, LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "cell %zu is not a whole number from 0 to 4294967295" ADVICE, number + 1);
}

static LtStatus decode_list(LtNode list, uint32_t *cells, size_t count, LtError *error) {
    LT_TRY(check_count(list.count, count, error));
    for (LtMembers each = lt_members(list); lt_members_next(&each);) {
        const double number = each.node.number;
        const bool fits = each.node.kind == LT_NODE_NUMBER && number >= 0 && number <= UINT32_MAX;
        if (!fits || (uint32_t)number != number) return fail_cell(each.position, error);
        cells[each.position] = (uint32_t)number;
    }
    return LT_OK;
}

static const char *after_spaces(const char *text) {
    while (lt_ascii_is_space(*text)) text++;
    return text;
}

static LtStatus decode_csv(const char *text, uint32_t *cells, size_t count, LtError *error) {
    size_t found = 0;
    for (text = after_spaces(text); *text; found++) {
        const char *start = text;
        uint64_t number = 0;
        while (lt_ascii_is_digit(*text) && number <= UINT32_MAX) number = number * 10 + (uint64_t)(*text++ - '0');
        const bool ends_well = !*text || *text == ',' || lt_ascii_is_space(*text);
        if (text == start || number > UINT32_MAX || !ends_well) return fail_cell(found, error);
        if (found < count) cells[found] = (uint32_t)number;
        text = after_spaces(text);
        if (*text == ',') text = after_spaces(text + 1);
    }
    return check_count(found, count, error);
}

static LtStatus decode_base64(const char *text, LtBuffer *bytes, LtError *error) {
    const size_t length = strlen(text);
    unsigned char *out = lt_buffer_extend(bytes, lt_base64_room(length));
    if (!out) return lt_fail_memory(error);
    size_t size = 0;
    if (!lt_base64_decode(text, length, "= \t\n\v\f\r", out, &size))
        return lt_fail(error, LT_BAD_DATA, "its data is not base64" ADVICE);
    lt_buffer_truncate(bytes, size);
    return LT_OK;
}

static LtStatus expand_zstd(LtBytes packed, void *out, size_t capacity, size_t *size, LtError *error) {
    *size = ZSTD_decompress(out, capacity, packed.data, packed.size);
    switch (ZSTD_getErrorCode(*size)) {
    case ZSTD_error_no_error: return LT_OK;
    case ZSTD_error_memory_allocation: return lt_fail_memory(error);
    case ZSTD_error_dstSize_tooSmall: return LT_TOO_LARGE;
    default: return LT_BAD_DATA;
    }
}

static LtStatus expand(LtBytes packed, const char *compression, uint32_t *cells, size_t count, LtError *error) {
    const size_t capacity = count * sizeof *cells;
    size_t size = packed.size;
    LtStatus status = LT_OK;
    if (!*compression) {
        memcpy(cells, packed.data, LT_MIN(size, capacity));
    } else if (lt_text_equal(compression, "zstd")) {
        status = expand_zstd(packed, cells, capacity, &size, error);
    } else if (lt_word_index("zlib gzip", compression) >= 0) {
        /* Tiled takes either under both names. */
        const LtWrapping wrapping = packed.size > 0 && packed.data[0] == 0x1F ? LT_DEFLATE_GZIP : LT_DEFLATE_ZLIB;
        status = lt_inflate_within(packed, wrapping, cells, capacity, &size, error);
    } else {
        return lt_fail(error, LT_UNSUPPORTED, "the compression '%.40s' is not supported; choose zlib, gzip or zstd",
                       compression);
    }
    if (status == LT_OUT_OF_MEMORY) return status;
    if (status == LT_TOO_LARGE)
        return lt_fail(error, LT_BAD_DATA, "it has more cells than the %zu that its size calls for" ADVICE, count);
    if (status != LT_OK) return lt_fail(error, LT_BAD_DATA, "its %s data is damaged" ADVICE, compression);
    LT_TRY(check_count(size / sizeof *cells, count, error));

    LtCursor cursor = lt_cursor((LtBytes){(const unsigned char *)cells, capacity});
    for (size_t i = 0; i < count; i++) cells[i] = lt_cursor_le32(&cursor);
    return LT_OK;
}

LtStatus lt_cells_decode(LtCellData data, uint32_t *cells, size_t count, const LtAllocator *allocator, LtError *error) {
    if (data.list) return decode_list(*data.list, cells, count, error);
    if (!*data.encoding || lt_text_equal(data.encoding, "csv")) return decode_csv(data.text, cells, count, error);
    if (!lt_text_equal(data.encoding, "base64"))
        return lt_fail(error, LT_UNSUPPORTED, "the encoding '%.40s' is not supported; choose CSV or base64",
                       data.encoding);
    LtBuffer bytes = {.allocator = allocator};
    LtStatus status = decode_base64(data.text, &bytes, error);
    if (status == LT_OK) status = expand(lt_buffer_bytes(&bytes), data.compression, cells, count, error);
    lt_buffer_free(&bytes);
    return status;
}
