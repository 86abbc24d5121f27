/* The records of a zip file. An archive is read in parts, so each function takes just the bytes that it needs. */
#ifndef LT_FORMATS_ZIP_H
#define LT_FORMATS_ZIP_H

#include "base/cursor.h"
#include "formats/name.h"

enum {
    LT_ZIP_TAIL_SIZE = 66 * 1024,            /* holds the end records and the longest comment */
    LT_ZIP_LONGEST_RECORD = 46 + 3 * 0xFFFF, /* of the directory */
    LT_ZIP_LOCAL_HEADER_SIZE = 30
};

typedef struct LtZipDirectory {
    uint64_t offset, size; /* in the file */
    uint64_t count;        /* as stated: some tools let it wrap at 65,536 */
    uint64_t prefix_size;  /* of what the archive was appended to, if its offsets leave that out */
} LtZipDirectory;

/* Finds the directory from the last bytes of a file, up to LT_ZIP_TAIL_SIZE of them. */
LtStatus lt_zip_find_directory(LtBytes tail, uint64_t file_size, LtZipDirectory *directory, LtError *error);

typedef enum LtZipMethod { LT_ZIP_STORED = 0, LT_ZIP_DEFLATED = 8 } LtZipMethod;

typedef struct LtZipEntry {
    uint64_t header_offset; /* in the file */
    uint64_t packed_size, size;
    uint32_t crc;
    uint16_t method;
    bool encrypted, is_link;
} LtZipEntry;

typedef enum LtZipNameFlaw {
    LT_ZIP_NAME_FINE,
    LT_ZIP_NAME_UNUSABLE, /* it would leave the mount, say */
    LT_ZIP_NAME_DOUBTFUL  /* it may be in another code page than it was read in */
} LtZipNameFlaw;

typedef struct LtZipRecord {
    LtZipEntry entry;
    LtBytes path; /* in its normal form, with no zero after it; empty for a folder, or if it is unusable */
    LtBytes stored_path;
    LtZipNameFlaw flaw;
    char respelled[LT_NAME_SIZE];
} LtZipRecord;

/* Reads the directory's next record. Its path points into the cursor's bytes or into the record itself. */
LtStatus lt_zip_read_record(LtCursor *cursor, const LtZipDirectory *directory, LtZipRecord *record, LtError *error);

/* Whether the entry is a file that Lantern can extract, with sizes that are possible. */
LtStatus lt_zip_check_entry(const LtZipEntry *entry, LtError *error);

/* Where the entry's data starts, from the LT_ZIP_LOCAL_HEADER_SIZE bytes at its `header_offset`. */
LtStatus lt_zip_find_data(LtBytes header, const LtZipDirectory *directory, const LtZipEntry *entry, uint64_t *offset,
                          LtError *error);

#endif
