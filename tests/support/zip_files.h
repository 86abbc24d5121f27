/* Writes zip files byte by byte, with the habits of tools that are not at hand. */
#ifndef TESTING_ZIP_FILES_H
#define TESTING_ZIP_FILES_H

#include "support/testing.h"

typedef struct ZipMember {
    const char *name, *text;
    const char *unicode_name; /* for the Unicode path field */
    bool stale_unicode_name;  /* the entry was renamed after that field was written */
    bool deflated;
    bool descriptor; /* the sizes follow the data, as when a tool writes to a pipe */
    bool zip64;      /* gives the archive Zip64's end records, too */
    uint16_t method; /* to claim, if it is not 0 */
    uint32_t size;   /* to claim, if it is not 0 */
} ZipMember;

/* The caller frees it. */
LtBuffer make_zip(const ZipMember *members, size_t count);

#endif
