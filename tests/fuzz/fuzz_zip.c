#include "fuzz/fuzz.h"
#include "support/zip_files.h"

#include "formats/deflate.h"
#include "formats/zip.h"

static void check_spelling(LtBytes path) {
    char text[LT_NAME_SIZE] = {0};
    char normal[LT_NAME_SIZE];
    LtError error;
    if (path.size >= sizeof text) abort();
    memcpy(text, path.data, path.size);
    if (strlen(text) != path.size || strchr(text, '?')) abort();
    if (lt_path_normalize(text, normal, &error) != LT_OK || strcmp(text, normal) != 0) abort();
}

static void extract(LtBytes zip, const LtZipDirectory *directory, const LtZipEntry *entry) {
    static unsigned char inflated[1 << 16];
    LtError error;
    LtCursor cursor = lt_cursor(zip);
    uint64_t offset = 0;
    lt_cursor_seek(&cursor, entry->header_offset);
    const LtBytes header = lt_cursor_take(&cursor, LT_ZIP_LOCAL_HEADER_SIZE);
    if (cursor.overrun || lt_zip_find_data(header, directory, entry, &offset, &error) != LT_OK) return;

    lt_cursor_seek(&cursor, offset);
    const LtBytes packed = lt_cursor_take(&cursor, entry->packed_size);
    if (cursor.overrun) abort();
    if (entry->size <= sizeof inflated) lt_inflate(packed, LT_DEFLATE_RAW, inflated, (size_t)entry->size, &error);
}

void fuzz_one(LtBytes input) {
    LtZipDirectory directory;
    LtError error;
    if (lt_zip_find_directory(input, input.size, &directory, &error) != LT_OK) return;
    LtCursor cursor = lt_cursor(input);
    lt_cursor_seek(&cursor, directory.offset);
    LtCursor records = lt_cursor(lt_cursor_take(&cursor, directory.size));
    if (cursor.overrun) abort();

    LtZipRecord record;
    while (lt_cursor_left(&records) > 0 && lt_zip_read_record(&records, &directory, &record, &error) == LT_OK) {
        if (record.path.size > 0) check_spelling(record.path);
        if (lt_zip_check_entry(&record.entry, &error) == LT_OK) extract(input, &directory, &record.entry);
    }
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    const ZipMember members[] = {
        {.name = "a/folder/", .text = ""},
        {.name = "a/folder/with a long name.txt", .text = "stored"},
        {.name = "a\\caf\x82", .text = "la la la la la la la la la", .deflated = true, .descriptor = true},
        {.name = "?", .text = "renamed", .unicode_name = "Joa\xCC\x83o"},
        {.name = "./wide", .text = "wide", .zip64 = true},
    };
    for (size_t count = 2; count <= LT_COUNT(members); count++) {
        LtBuffer zip = make_zip(members, count);
        add(lt_buffer_bytes(&zip));
        lt_buffer_free(&zip);
    }
}
