#include "cook/zip_writer.h"

#include "formats/deflate.h"

enum { PLAIN_VERSION = 20, ZIP64_VERSION = 45, MADE_ON_UNIX = 3 << 8, UTF8_NAME = 1 << 11, FIRST_DAY_OF_1980 = 0x21 };

LtStatus lt_payload_seal(Payload *payload, bool deflate, LtError *error) {
    if (payload->bytes.failed) return lt_fail_memory(error);
    const LtBytes plain = lt_buffer_bytes(&payload->bytes);
    payload->method = LT_ZIP_STORED;
    payload->size = plain.size;
    payload->crc = lt_crc32(0, plain.data, plain.size);
    if (!deflate) return LT_OK;

    LtBuffer deflated = {0};
    const LtStatus status = lt_deflate(plain, LT_DEFLATE_RAW, 9, &deflated, error);
    if (status == LT_OK && deflated.size < plain.size - plain.size / 50) {
        lt_buffer_free(&payload->bytes);
        payload->bytes = deflated;
        payload->method = LT_ZIP_DEFLATED;
    } else {
        lt_buffer_free(&deflated);
    }
    return status;
}

static LtStatus emit(ZipWriter *zip, const LtBuffer *bytes, LtError *error) {
    if (bytes->failed) return lt_fail_memory(error);
    zip->size += bytes->size;
    return lt_new_file_write(zip->file, lt_buffer_bytes(bytes), error);
}

/* The fields that an entry's header and its record in the directory share. */
static void append_shared(LtBuffer *out, const char *path, const Payload *payload, bool far) {
    lt_buffer_append_le(out, far ? ZIP64_VERSION : PLAIN_VERSION, 2);
    lt_buffer_append_le(out, UTF8_NAME, 2);
    lt_buffer_append_le(out, payload->method, 2);
    lt_buffer_append_le(out, 0, 2);
    lt_buffer_append_le(out, FIRST_DAY_OF_1980, 2);
    lt_buffer_append_le(out, payload->crc, 4);
    lt_buffer_append_le(out, payload->bytes.size, 4);
    lt_buffer_append_le(out, payload->size, 4);
    lt_buffer_append_le(out, strlen(path), 2);
}

LtStatus lt_zip_writer_add(ZipWriter *zip, const char *path, const Payload *payload, LtError *error) {
    enum { ZIP64_FIELD = 1, ZIP64_FIELD_SIZE = 12, READABLE_FILE = 0100644 };
    const bool far = zip->size >= UINT32_MAX;
    LtBuffer *record = &zip->directory;
    lt_buffer_append_string(record, "PK\1\2");
    lt_buffer_append_le(record, MADE_ON_UNIX | ZIP64_VERSION, 2);
    append_shared(record, path, payload, far);
    lt_buffer_append_le(record, far ? ZIP64_FIELD_SIZE : 0, 2);
    lt_buffer_append_le(record, 0, 6); /* no comment, the first disk, and not marked as text */
    lt_buffer_append_le(record, (uint64_t)READABLE_FILE << 16, 4);
    lt_buffer_append_le(record, far ? UINT32_MAX : zip->size, 4);
    lt_buffer_append_string(record, path);
    if (far) {
        lt_buffer_append_le(record, ZIP64_FIELD, 2);
        lt_buffer_append_le(record, 8, 2);
        lt_buffer_append_le(record, zip->size, 8);
    }
    zip->count++;

    LtBuffer header = {0};
    lt_buffer_append_string(&header, "PK\3\4");
    append_shared(&header, path, payload, far);
    lt_buffer_append_le(&header, 0, 2);
    lt_buffer_append_string(&header, path);
    const LtStatus status = emit(zip, &header, error);
    lt_buffer_free(&header);
    return status == LT_OK ? emit(zip, &payload->bytes, error) : status;
}

LtStatus lt_zip_writer_finish(ZipWriter *zip, LtError *error) {
    enum { REST_OF_ZIP64_END = 44 };
    LtBuffer *out = &zip->directory;
    const uint64_t offset = zip->size, size = out->size;
    if (zip->count >= UINT16_MAX || offset >= UINT32_MAX || size >= UINT32_MAX) {
        lt_buffer_append_string(out, "PK\6\6");
        lt_buffer_append_le(out, REST_OF_ZIP64_END, 8);
        lt_buffer_append_le(out, MADE_ON_UNIX | ZIP64_VERSION, 2);
        lt_buffer_append_le(out, ZIP64_VERSION, 2);
        lt_buffer_append_le(out, 0, 8);
        lt_buffer_append_le(out, zip->count, 8);
        lt_buffer_append_le(out, zip->count, 8);
        lt_buffer_append_le(out, size, 8);
        lt_buffer_append_le(out, offset, 8);

        lt_buffer_append_string(out, "PK\6\7");
        lt_buffer_append_le(out, 0, 4);
        lt_buffer_append_le(out, offset + size, 8);
        lt_buffer_append_le(out, 1, 4);
    }
    lt_buffer_append_string(out, "PK\5\6");
    lt_buffer_append_le(out, 0, 4);
    lt_buffer_append_le(out, LT_MIN(zip->count, UINT16_MAX), 2);
    lt_buffer_append_le(out, LT_MIN(zip->count, UINT16_MAX), 2);
    lt_buffer_append_le(out, LT_MIN(size, UINT32_MAX), 4);
    lt_buffer_append_le(out, LT_MIN(offset, UINT32_MAX), 4);
    lt_buffer_append_le(out, 0, 2);
    return emit(zip, out, error);
}
