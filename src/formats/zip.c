#include "formats/zip.h"

#include "base/memory.h"
#include "formats/deflate.h"
#include "formats/zip_path.h"

enum { END_SIZE = 22, LOCATOR_SIZE = 20, END64_SIZE = 56, RECORD_SIZE = 46 };
enum { FLAG_ENCRYPTED = 1 << 0, FLAG_UTF8 = 1 << 11 };
enum { FIELD_ZIP64 = 0x0001, FIELD_UNICODE_PATH = 0x7075 };
enum { HOST_UNIX = 3, UNIX_KIND = 0170000, UNIX_LINK = 0120000, UNIX_FOLDER = 0040000, DOS_FOLDER = 0x10 };

static LtStatus fail_damaged(LtError *error, const char *what) {
    return lt_fail(error, LT_BAD_DATA, "the zip is damaged: %s; make or download it again", what);
}

/* ---- The end records ---- */

typedef struct End {
    size_t position; /* in the tail, of the first end record: the directory stops here */
    uint64_t count, size, stated_offset;
    bool split;
    bool ends_the_file; /* a code signature may follow an archive */
} End;

/* Zip64's record is looked for just ahead of its locator, whose offset is wrong once the archive is appended. */
static void read_end64(LtBytes tail, End *end) {
    if (end->position < END64_SIZE + LOCATOR_SIZE) return;
    LtCursor cursor = lt_cursor(tail);
    lt_cursor_seek(&cursor, end->position - LOCATOR_SIZE);
    if (!lt_cursor_accept(&cursor, "PK\6\7", 4)) return;
    lt_cursor_seek(&cursor, end->position - LOCATOR_SIZE - END64_SIZE);
    if (!lt_cursor_accept(&cursor, "PK\6\6", 4)) return;

    end->position -= LOCATOR_SIZE + END64_SIZE;
    lt_cursor_skip(&cursor, 12);
    end->split = lt_cursor_le64(&cursor) != 0;
    lt_cursor_skip(&cursor, 8);
    end->count = lt_cursor_le64(&cursor);
    end->size = lt_cursor_le64(&cursor);
    end->stated_offset = lt_cursor_le64(&cursor);
}

/* The signature can also turn up by chance, in a comment or a program, so the numbers after it must fit the file. */
static bool read_end(LtBytes tail, uint64_t tail_offset, size_t position, End *end) {
    LtCursor cursor = lt_cursor(tail);
    lt_cursor_seek(&cursor, position);
    if (!lt_cursor_accept(&cursor, "PK\5\6", 4)) return false;

    *end = (End){.position = position, .split = lt_cursor_le32(&cursor) != 0};
    lt_cursor_skip(&cursor, 2);
    end->count = lt_cursor_le16(&cursor);
    end->size = lt_cursor_le32(&cursor);
    end->stated_offset = lt_cursor_le32(&cursor);
    lt_cursor_skip(&cursor, lt_cursor_le16(&cursor));
    end->ends_the_file = lt_cursor_left(&cursor) == 0;
    if (cursor.overrun) return false;
    read_end64(tail, end);

    const uint64_t stop = tail_offset + end->position;
    if (end->size == 0) return end->count == 0 && stop == 0;
    return end->size <= stop && end->stated_offset <= stop - end->size && end->count <= end->size / RECORD_SIZE;
}

LtStatus lt_zip_find_directory(LtBytes tail, uint64_t file_size, LtZipDirectory *directory, LtError *error) {
    const uint64_t tail_offset = file_size - tail.size;
    End best = {0};
    bool found = false;
    for (size_t after = tail.size; after >= END_SIZE && !best.ends_the_file; after--) {
        End end;
        if (!read_end(tail, tail_offset, after - END_SIZE, &end) || (found && !end.ends_the_file)) continue;
        best = end;
        found = true;
    }
    if (!found)
        return lt_fail(error, LT_BAD_DATA, "the zip is cut short: it has no directory; make or download it again");
    if (best.split) {
        return lt_fail(error, LT_UNSUPPORTED, "this is one part of a split zip; make the zip again as a single file");
    }
    const uint64_t offset = tail_offset + best.position - best.size;
    *directory = (LtZipDirectory){
        .offset = offset, .size = best.size, .count = best.count, .prefix_size = offset - best.stated_offset};
    return LT_OK;
}

/* ---- The directory ---- */

typedef struct StoredName {
    LtBytes bytes;
    bool is_utf8;
} StoredName;

/* The field holds just the numbers that did not fit, in this order. */
static bool read_zip64_field(LtCursor field, LtZipEntry *entry) {
    if (entry->size == UINT32_MAX) entry->size = lt_cursor_le64(&field);
    if (entry->packed_size == UINT32_MAX) entry->packed_size = lt_cursor_le64(&field);
    if (entry->header_offset == UINT32_MAX) entry->header_offset = lt_cursor_le64(&field);
    return !field.overrun;
}

/* The checksum tells whether a tool that knows nothing of this field has since renamed the entry. */
static void read_unicode_path_field(LtCursor field, StoredName *name) {
    if (lt_cursor_u8(&field) != 1 || lt_cursor_le32(&field) != lt_crc32(0, name->bytes.data, name->bytes.size)) return;
    name->is_utf8 = true;
    if (lt_cursor_left(&field) > 0) name->bytes = lt_cursor_take(&field, lt_cursor_left(&field));
}

static bool read_fields(LtCursor fields, LtZipEntry *entry, StoredName *name) {
    /* Tools that align entries pad this with stray bytes, so a field that runs over is no fault. */
    while (lt_cursor_left(&fields) >= 4) {
        const uint16_t id = lt_cursor_le16(&fields);
        const LtCursor field = lt_cursor(lt_cursor_take(&fields, lt_cursor_le16(&fields)));
        if (id == FIELD_ZIP64 && !read_zip64_field(field, entry)) return false;
        if (id == FIELD_UNICODE_PATH) read_unicode_path_field(field, name);
    }
    return true;
}

static void spell_path(StoredName name, bool marked_folder, LtZipRecord *record) {
    const unsigned char last = name.bytes.size > 0 ? name.bytes.data[name.bytes.size - 1] : '/';
    record->path = (LtBytes){0};
    record->stored_path = name.bytes;
    record->flaw = LT_ZIP_NAME_FINE;
    /* After a byte that is not ASCII, a backslash may be half of a character; a folder would be empty. */
    if (marked_folder || last == '/' || (last == '\\' && record->entry.size == 0)) return;
    if (lt_zip_path_is_plain(name.bytes)) {
        record->path = name.bytes;
    } else if (lt_zip_path_respell(name.bytes, name.is_utf8, record->respelled)) {
        record->path = (LtBytes){(const unsigned char *)record->respelled, strlen(record->respelled)};
        if (lt_zip_path_is_doubtful(name.bytes, name.is_utf8)) record->flaw = LT_ZIP_NAME_DOUBTFUL;
    } else {
        record->flaw = LT_ZIP_NAME_UNUSABLE;
    }
}

LtStatus lt_zip_read_record(LtCursor *cursor, const LtZipDirectory *directory, LtZipRecord *record, LtError *error) {
    LtZipEntry *entry = &record->entry;
    LtCursor fixed = lt_cursor(lt_cursor_take(cursor, RECORD_SIZE));
    if (cursor->overrun || !lt_cursor_accept(&fixed, "PK\1\2", 4))
        return fail_damaged(error, "its directory is unreadable");

    const int host = lt_cursor_le16(&fixed) >> 8;
    lt_cursor_skip(&fixed, 2);
    const uint16_t flags = lt_cursor_le16(&fixed);
    entry->method = lt_cursor_le16(&fixed);
    lt_cursor_skip(&fixed, 4);
    entry->crc = lt_cursor_le32(&fixed);
    entry->packed_size = lt_cursor_le32(&fixed);
    entry->size = lt_cursor_le32(&fixed);
    StoredName name = {lt_cursor_take(cursor, lt_cursor_le16(&fixed)), (flags & FLAG_UTF8) != 0};
    const LtCursor fields = lt_cursor(lt_cursor_take(cursor, lt_cursor_le16(&fixed)));
    lt_cursor_skip(cursor, lt_cursor_le16(&fixed));
    lt_cursor_skip(&fixed, 4);
    const uint32_t attributes = lt_cursor_le32(&fixed);
    entry->header_offset = lt_cursor_le32(&fixed);
    if (cursor->overrun || !read_fields(fields, entry, &name))
        return fail_damaged(error, "its directory is unreadable");

    const uint64_t room = directory->offset - directory->prefix_size;
    if (entry->header_offset > room || entry->packed_size > room - entry->header_offset) {
        return fail_damaged(error, "an entry lies outside the file");
    }
    entry->header_offset += directory->prefix_size;

    const uint32_t unix_kind = host == HOST_UNIX ? attributes >> 16 & UNIX_KIND : 0;
    entry->encrypted = (flags & FLAG_ENCRYPTED) != 0;
    entry->is_link = unix_kind == UNIX_LINK;
    spell_path(name, entry->size == 0 && (unix_kind == UNIX_FOLDER || attributes & DOS_FOLDER), record);
    return LT_OK;
}

/* ---- One entry ---- */

static const char *method_name(uint16_t method) {
    switch (method) {
    case 9: return "Deflate64";
    case 12: return "bzip2";
    case 14: return "LZMA";
    case 93: return "Zstandard";
    case 95: return "XZ";
    case 98: return "PPMd";
    default: return "an unknown method";
    }
}

LtStatus lt_zip_check_entry(const LtZipEntry *entry, LtError *error) {
    if (entry->encrypted) {
        return lt_fail(error, LT_UNSUPPORTED, "this zip entry is encrypted; make the zip again without a password");
    }
    if (entry->is_link) {
        return lt_fail(error, LT_UNSUPPORTED, "this zip entry is a symbolic link; put the file itself in the zip");
    }
    if (entry->method != LT_ZIP_STORED && entry->method != LT_ZIP_DEFLATED) {
        return lt_fail(error, LT_UNSUPPORTED, "this zip entry is compressed with %s; make the zip again with Deflate",
                       method_name(entry->method));
    }
    const bool possible = entry->method == LT_ZIP_STORED ? entry->packed_size == entry->size
                                                         : entry->size / LT_DEFLATE_BEST_RATIO <= entry->packed_size &&
                                                               entry->packed_size / 2 <= entry->size + 64 * LT_KIB;
    return possible ? LT_OK : fail_damaged(error, "this entry's sizes are impossible");
}

LtStatus lt_zip_find_data(LtBytes header, const LtZipDirectory *directory, const LtZipEntry *entry, uint64_t *offset,
                          LtError *error) {
    LtCursor cursor = lt_cursor(header);
    if (!lt_cursor_accept(&cursor, "PK\3\4", 4)) return fail_damaged(error, "this entry is not where it should be");

    /* The sizes here are zero if a data descriptor follows, so only the directory's are used. */
    lt_cursor_skip(&cursor, 22);
    const uint64_t name_size = lt_cursor_le16(&cursor);
    *offset = entry->header_offset + LT_ZIP_LOCAL_HEADER_SIZE + name_size + lt_cursor_le16(&cursor);
    if (cursor.overrun || *offset + entry->packed_size > directory->offset) {
        return fail_damaged(error, "this entry runs into the directory");
    }
    return LT_OK;
}
