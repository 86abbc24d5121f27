#include "support/zip_files.h"

#include "formats/deflate.h"

static void append_sizes(LtBuffer *out, const ZipMember *member, size_t packed_size) {
    const LtBytes text = bytes_of(member->text);
    lt_buffer_append_le(out, lt_crc32(0, text.data, text.size), 4);
    lt_buffer_append_le(out, member->zip64 ? UINT32_MAX : packed_size, 4);
    lt_buffer_append_le(out, member->zip64 ? UINT32_MAX : member->size ? member->size : text.size, 4);
}

static void append_kind(LtBuffer *out, const ZipMember *member) {
    lt_buffer_append_le(out, 20, 2);
    lt_buffer_append_le(out, member->descriptor ? 8 : 0, 2);
    lt_buffer_append_le(out, member->method ? member->method : member->deflated ? 8 : 0, 2);
    lt_buffer_append_le(out, 0, 4);
}

static void append_local(LtBuffer *zip, const ZipMember *member, LtBytes packed) {
    lt_buffer_append_string(zip, "PK\3\4");
    append_kind(zip, member);
    append_sizes(zip, member->descriptor ? &(ZipMember){.text = ""} : member, member->descriptor ? 0 : packed.size);
    lt_buffer_append_le(zip, strlen(member->name), 4);
    lt_buffer_append_string(zip, member->name);
    lt_buffer_append(zip, packed.data, packed.size);
    if (!member->descriptor) return;
    lt_buffer_append_string(zip, "PK\7\x08");
    append_sizes(zip, member, packed.size);
}

static void append_record(LtBuffer *directory, const ZipMember *member, size_t packed_size, size_t offset) {
    LtBuffer fields = {0};
    if (member->zip64) {
        lt_buffer_append_le(&fields, 24 << 16 | 1, 4);
        lt_buffer_append_le(&fields, strlen(member->text), 8);
        lt_buffer_append_le(&fields, packed_size, 8);
        lt_buffer_append_le(&fields, offset, 8);
    }
    if (member->unicode_name) {
        lt_buffer_append_string(&fields, "up");
        lt_buffer_append_le(&fields, 1 << 16 | (5 + strlen(member->unicode_name)), 3);
        lt_buffer_append_le(&fields, lt_crc32(member->stale_unicode_name, member->name, strlen(member->name)), 4);
        lt_buffer_append_string(&fields, member->unicode_name);
    }
    lt_buffer_append(directory, "PK\1\2\x14\0", 6);
    append_kind(directory, member);
    append_sizes(directory, member, packed_size);
    lt_buffer_append_le(directory, strlen(member->name), 2);
    lt_buffer_append_le(directory, fields.size, 4);
    lt_buffer_append_le(directory, 0, 8);
    lt_buffer_append_le(directory, member->zip64 ? UINT32_MAX : offset, 4);
    lt_buffer_append_string(directory, member->name);
    lt_buffer_append(directory, fields.data, fields.size);
    lt_buffer_free(&fields);
}

static void append_end64(LtBuffer *zip, size_t count, size_t offset) {
    const size_t position = zip->size;
    lt_buffer_append_string(zip, "PK\6\6");
    lt_buffer_append_le(zip, 44, 8);
    lt_buffer_append_le(zip, 45 << 16 | 45, 4);
    const uint64_t numbers[] = {0, count, count, position - offset, offset};
    for (size_t i = 0; i < LT_COUNT(numbers); i++) lt_buffer_append_le(zip, numbers[i], 8);
    lt_buffer_append(zip, "PK\6\7\0\0\0\0", 8);
    lt_buffer_append_le(zip, position, 8);
    lt_buffer_append_le(zip, 1, 4);
}

LtBuffer make_zip(const ZipMember *members, size_t count) {
    LtBuffer zip = {0};
    LtBuffer directory = {0};
    bool zip64 = false;
    for (const ZipMember *member = members; member < members + count; member++) {
        LtBuffer deflated = {0};
        LtError error;
        if (member->deflated)
            require(lt_deflate(bytes_of(member->text), LT_DEFLATE_RAW, 6, &deflated, &error) == LT_OK);
        const LtBytes packed = member->deflated ? lt_buffer_bytes(&deflated) : bytes_of(member->text);
        append_record(&directory, member, packed.size, zip.size);
        append_local(&zip, member, packed);
        lt_buffer_free(&deflated);
        zip64 = zip64 || member->zip64;
    }
    const size_t offset = zip.size;
    lt_buffer_append(&zip, directory.data, directory.size);
    if (zip64) append_end64(&zip, count, offset);
    lt_buffer_append(&zip, "PK\5\6\0\0\0\0", 8);
    for (int i = 0; i < 2; i++) lt_buffer_append_le(&zip, zip64 ? UINT16_MAX : count, 2);
    lt_buffer_append_le(&zip, zip64 ? UINT32_MAX : directory.size, 4);
    lt_buffer_append_le(&zip, zip64 ? UINT32_MAX : offset, 6);
    lt_buffer_free(&directory);
    return zip;
}
