#include "vfs/source.h"

#include "formats/name.h"

#include <string.h>

LtStatus lt_source_offer(LtEntry file, const char *folder, LtListing listing, LtEntryVisitor *visit, void *context) {
    const char *rest = lt_path_within(file.path, folder);
    if (!rest || !*rest || (listing == LT_LIST_FILES && lt_path_is_junk(rest))) return LT_OK;
    if (listing != LT_LIST_CHILDREN) return visit(&file, context);

    char child[LT_NAME_SIZE];
    snprintf(child, sizeof child, "%.*s", (int)((size_t)(rest - file.path) + strcspn(rest, "/")), file.path);
    return visit(&(LtEntry){.path = child}, context);
}
