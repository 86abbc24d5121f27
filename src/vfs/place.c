#include "vfs/place.h"

#include "base/text.h"
#include "vfs/shipping.h"

#include <string.h>

typedef struct Search {
    const char *name;
    bool prefers_packs;
    const LtAllocator *allocator;
} Search;

/* Tries the name and the name's pack, in a folder that is "" or ends in a slash. */
static bool find_in(const Search *search, const char *folder, LtPlace *place) {
    char pack[LT_SYSTEM_PATH_SIZE];
    if (snprintf(pack, sizeof pack, "%s%s.pack", folder, search->name) >= (int)sizeof pack) return false;
    snprintf(place->path, sizeof place->path, "%s%s", folder, search->name);
    const LtFileKind kind = lt_file_info(place->path).kind;
    const bool has_pack = lt_file_info(pack).kind != LT_FILE_MISSING;
    const bool has_both = has_pack && kind == LT_FILE_FOLDER;
    const bool pack_wins =
        has_both ? search->prefers_packs || lt_is_release_pack(pack, search->allocator) : kind == LT_FILE_MISSING;
    if (pack_wins) memcpy(place->path, pack, sizeof pack);
    place->hides_pack = has_both && !pack_wins && *folder;
    return has_pack || kind != LT_FILE_MISSING;
}

/* A macOS application has its executable in Contents/MacOS, and its data in Contents/Resources. */
static bool find_bundle_resources(const char *executable_folder, char resources[LT_SYSTEM_PATH_SIZE]) {
    if (!lt_text_ends_with(executable_folder, "/Contents/MacOS/")) return false;
    const int contents_length = (int)(strlen(executable_folder) - strlen("MacOS/"));
    return snprintf(resources, LT_SYSTEM_PATH_SIZE, "%.*sResources/", contents_length, executable_folder) <
           LT_SYSTEM_PATH_SIZE;
}

LtStatus lt_place_find(const char *name, bool prefers_packs, const LtAllocator *allocator, LtPlace *place,
                       LtError *error) {
    const Search search = {name, prefers_packs, allocator};
    char beside[LT_SYSTEM_PATH_SIZE];
    char resources[LT_SYSTEM_PATH_SIZE];
    const bool look_beside = !lt_path_is_absolute(name) && lt_executable_path(beside);
    if (look_beside) beside[lt_path_file_name(beside) - beside] = '\0';
    const bool is_bundle = look_beside && find_bundle_resources(beside, resources);

    if ((look_beside && find_in(&search, beside, place)) || (is_bundle && find_in(&search, resources, place)) ||
        find_in(&search, "", place)) {
        return LT_OK;
    }
    if (!look_beside) return lt_fail(error, LT_NOT_FOUND, "not found");
    return lt_fail(error, LT_NOT_FOUND, "not found beside the executable (%s)%s or in the working directory", beside,
                   is_bundle ? ", in the bundle's Contents/Resources," : "");
}
