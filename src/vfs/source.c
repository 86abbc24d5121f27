#include "vfs/source.h"

#include "formats/name.h"

#include <string.h>

LtStatus lt_source_offer(const char *path, const char *folder, LtListing listing, LtPathVisitor *visit, void *context) {
    const char *rest = lt_path_within(path, folder);
    if (!rest || !*rest) return LT_OK;
    if (listing == LT_LIST_FILES) return lt_path_is_junk(rest) ? LT_OK : visit(path, context);

    char child[LT_NAME_SIZE];
    snprintf(child, sizeof child, "%.*s", (int)((size_t)(rest - path) + strcspn(rest, "/")), path);
    return visit(child, context);
}
