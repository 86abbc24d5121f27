/* Writes a zip whose bytes depend on nothing but its entries and their order. Zip64 comes in where it is needed. */
#ifndef LANTERN_ZIP_WRITER_H
#define LANTERN_ZIP_WRITER_H

#include "base/whole_file.h"
#include "formats/zip.h"

/* An entry's data as the zip holds it. Zero is empty; free `bytes`. */
typedef struct Payload {
    LtBuffer bytes;
    LtZipMethod method;
    size_t size; /* once inflated; under 4 GiB */
    uint32_t crc;
} Payload;

/* Fills in the rest for plain `bytes`. With `deflate`, it compresses them if that is worth inflating them again. */
LtStatus lt_payload_seal(Payload *payload, bool deflate, LtError *error);

/* Set `file`, and zero the rest. Free `directory` when done. */
typedef struct ZipWriter {
    LtNewFile *file;
    uint64_t size; /* written so far */
    uint64_t count;
    LtBuffer directory;
} ZipWriter;

LtStatus lt_zip_writer_add(ZipWriter *zip, const char *path, const Payload *payload, LtError *error);
LtStatus lt_zip_writer_finish(ZipWriter *zip, LtError *error);

#endif
