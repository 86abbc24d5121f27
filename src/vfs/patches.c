#include "vfs/patches.h"

#include "base/text.h"
#include "vfs/mounts.h"

#include <stdlib.h>
#include <string.h>

typedef struct Search {
    LtPatches *patches;
    const char *own_path;
    int folder_length; /* with its last slash */
} Search;

static LtStatus add_if_pack(const char *name, void *context) {
    const Search *search = context;
    LtArena *arena = &search->patches->arena;
    if (lt_word_index_caseless(LT_PATCH_EXTENSIONS, lt_path_extension(name)) < 0 || lt_path_is_junk(name)) return LT_OK;
    char path[LT_SYSTEM_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s%s", search->folder_length, search->own_path, name);
    LtPackFile file = {0};
    if (!lt_manifest_peek(path, arena->allocator, &file.manifest)) return LT_OUT_OF_MEMORY;
    if (file.manifest.version == 0 || lt_text_equal(path, search->own_path)) return LT_OK;
    file.path = lt_arena_duplicate_string(arena, path);
    if (!file.path) return LT_OUT_OF_MEMORY;
    file.name = file.path + search->folder_length;
    return LT_PUSH(arena->allocator, &search->patches->files, file) ? LT_OK : LT_OUT_OF_MEMORY;
}

/* As people count: "patch-9" comes before "patch-10". */
static int compare_names(const void *left, const void *right) {
    const char *a = ((const LtPackFile *)left)->name, *b = ((const LtPackFile *)right)->name;
    for (; *a && *a == *b; a++, b++) {
        if (strspn(a, "0123456789") != strspn(b, "0123456789")) break;
    }
    const size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
    if (a_digits > 0 && b_digits > 0 && a_digits != b_digits) return a_digits < b_digits ? -1 : 1;
    return (unsigned char)*a - (unsigned char)*b;
}

static void reach_from(const LtPatches *patches, uint64_t identity, const LtPackFile *after) {
    for (LtPackFile *file = patches->files.items; file < patches->files.items + patches->files.count; file++) {
        if (file->is_reached || file->manifest.since != identity) continue;
        file->is_reached = true;
        file->after = after;
        reach_from(patches, file->manifest.gives, file);
    }
}

static bool has_successor(const LtPatches *patches, const LtPackFile *patch) {
    for (size_t i = 0; i < patches->files.count; i++) {
        const LtManifest *other = &patches->files.items[i].manifest;
        if (other->since == patch->manifest.gives && other->gives != other->since) return true;
    }
    return false;
}

/* The newest version is one that no patch changes further. Among several, the names decide. */
static const LtPackFile *choose_last(const LtPatches *patches) {
    const LtPackFile *last = NULL;
    for (const LtPackFile *file = patches->files.items + patches->files.count; file-- > patches->files.items;) {
        if (!file->is_reached) continue;
        if (!has_successor(patches, file)) return file;
        if (!last) last = file;
    }
    return last;
}

static bool mount_up_to(LtVfs *vfs, LtMount **pack, LtPatches *patches, const LtPackFile *patch) {
    if (!patch) return true;
    if (!mount_up_to(vfs, pack, patches, patch->after)) return false;
    const bool is_mounted = lt_vfs_mount(vfs, patch->path, patch->name, NULL, pack, &patches->error) == LT_OK;
    if (is_mounted) patches->last = patch;
    if (!is_mounted) patches->broken = patch;
    return is_mounted;
}

/* Marks the patches that lead to a version, from it, or between versions that are so linked to it. */
static void explain_from(const LtPatches *patches, uint64_t identity) {
    for (LtPackFile *file = patches->files.items; file < patches->files.items + patches->files.count; file++) {
        if (file->is_explained || (file->manifest.since != identity && file->manifest.gives != identity)) continue;
        file->is_explained = true;
        explain_from(patches, file->manifest.since);
        explain_from(patches, file->manifest.gives);
    }
}

static bool has_unexplained(const LtPatches *patches) {
    for (size_t i = 0; i < patches->files.count; i++) {
        if (!patches->files.items[i].is_explained) return true;
    }
    return false;
}

static void explain_by_other_packs(const LtVfs *vfs, const LtPatches *patches) {
    for (size_t i = 0; i < patches->files.count && has_unexplained(patches); i++) {
        const LtPackFile *file = &patches->files.items[i];
        LtSource *pack = NULL;
        LtError error;
        if (file->manifest.since ||
            lt_zip_source_open(file->path, NULL, vfs->allocator, &vfs->limits, &pack, &error) != LT_OK)
            continue;
        explain_from(patches, lt_source_identity(pack));
        pack->kind->destroy(pack);
    }
}

LtStatus lt_patches_mount(LtVfs *vfs, LtMount **pack, const char *path, LtPatches *patches) {
    *patches = (LtPatches){.arena.allocator = vfs->allocator};
    Search search = {patches, path, 0};
    for (int i = 0; path[i]; i++) {
        if (path[i] == '/' || path[i] == '\\') search.folder_length = i + 1;
    }
    char folder[LT_SYSTEM_PATH_SIZE];
    LtError error;
    snprintf(folder, sizeof folder, "%.*s.", search.folder_length, path);
    if (lt_folder_list(folder, add_if_pack, &search, &error) == LT_OUT_OF_MEMORY) return LT_OUT_OF_MEMORY;
    for (size_t i = 0; i < patches->files.count; i++) {
        patches->files.items[i].is_explained = patches->files.items[i].manifest.since == 0;
    }
    if (!has_unexplained(patches)) return LT_OK;

    qsort(patches->files.items, patches->files.count, sizeof(LtPackFile), compare_names);
    reach_from(patches, lt_mount_identity(*pack), NULL);
    explain_from(patches, lt_mount_identity(*pack));
    explain_by_other_packs(vfs, patches);
    mount_up_to(vfs, pack, patches, choose_last(patches));
    return LT_OK;
}

void lt_patches_free(LtPatches *patches) {
    lt_free(patches->arena.allocator, patches->files.items);
    lt_arena_free(&patches->arena);
}
