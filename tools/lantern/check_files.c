#include "check_files.h"

#include "base/text.h"
#include "dry_findings.h"
#include "formats/zip_path.h"
#include "vfs/shipping.h"

#include <string.h>

static bool is_ignored(const DryStore *dry, const char *path) {
    return lt_vfs_settings(&dry->vfs, path).ignore == LT_ON;
}

static LtStatus or_memory(LtStatus status, LtError *error) {
    return status == LT_OUT_OF_MEMORY ? lt_fail_memory(error) : status;
}

/* ---- Content ---- */

typedef struct Start {
    unsigned char room[LT_PRIVATE_START_SIZE];
    LtBytes bytes; /* empty if the file cannot be read, which decoding will report */
} Start;

static void read_start(DryStore *dry, const char *path, Start *start) {
    LtVfsFile file = {0};
    LtError error;
    start->bytes = (LtBytes){start->room, 0};
    if (lt_vfs_open(&dry->vfs, path, &file, &error) != LT_OK) return;
    const size_t size = LT_MIN(file.size, sizeof start->room);
    if (lt_vfs_read(&file, 0, start->room, size, &error) == LT_OK) start->bytes.size = size;
    lt_vfs_close(&file);
}

/* The formats whose signature does not turn up by chance, and that no built-in type plays. */
static bool is_unplayable(LtFormat format) {
    return format == LT_FORMAT_IT || format == LT_FORMAT_S3M || format == LT_FORMAT_MIDI || format == LT_FORMAT_AIFF;
}

static LtStatus survey_content(DryStore *dry, LtInventoryItem *item) {
    Start start;
    read_start(dry, item->file, &start);
    item->is_private = dry->mount->is_folder && lt_private_by_content(start.bytes);
    const LtFormat format = lt_sniff(start.bytes);
    if (!is_unplayable(format)) return LT_OK;
    LtError refusal;
    lt_sniff_refuse(format, lt_sniff_medium(format), &refusal);
    return lt_dry_add_finding(dry, item->file, false,
                              "it cannot be played, and counts as data: %s, or give it a `type` if your game reads it",
                              refusal.cause);
}

/* ---- Names ---- */

typedef struct Names {
    DryStore *dry;
    Map seen;
} Names;

static LtStatus survey_name(const LtEntry *entry, void *context) {
    Names *names = context;
    const char *path = entry->path;
    if (lt_path_is_junk(path)) return entry->kind == LT_ENTRY_FOLDER ? LT_PENDING : LT_OK;
    const MapEntry *seen = lt_map_add(&names->seen, path, 0);
    if (!seen) return LT_OUT_OF_MEMORY;
    if (seen->count == 2 && !is_ignored(names->dry, path)) {
        LT_TRY(lt_dry_add_finding(names->dry, path, true,
                                  "the folder has this name twice, with its accents stored in two ways, and only one "
                                  "can be used; remove or rename the other"));
    }
    if (entry->kind == LT_ENTRY_FOLDER && seen->count > 1) return LT_PENDING;
    if (entry->kind != LT_ENTRY_FILE || !lt_zip_path_has_drive(path) || is_ignored(names->dry, path)) return LT_OK;
    return lt_dry_add_finding(names->dry, path, true,
                              "in a pack, the folder '%.2s' would be taken for a drive; rename it", path);
}

LtStatus lt_survey_files(DryStore *dry, LtError *error) {
    const LtInventory *inventory = &dry->inventory;
    for (size_t i = 0; i < inventory->list.count; i++) {
        LtInventoryItem *item = &inventory->list.items[i];
        if (item->has_fallback_type && !item->is_private) LT_TRY(or_memory(survey_content(dry, item), error));
    }
    if (!dry->mount->is_folder) return LT_OK;
    Names names = {dry, lt_map_make(NULL)};
    const LtStatus status = lt_mount_walk(dry->mount, survey_name, &names, error);
    lt_map_free(&names.seen);
    return or_memory(status, error);
}

/* ---- What stays out of a pack, and what comes into it ---- */

static LtStatus name_private_file(DryStore *dry, const char *path) {
    const char *what = lt_private_by_name(&dry->vfs, path, &(LtSettings){0});
    Start start;
    read_start(dry, path, &start);
    if (!what) what = lt_private_by_content(start.bytes);
    return lt_dry_add_finding(dry, path, false,
                              "left out of packs, because it is %s; " LT_PRIVATE_ADVICE
                              ", or ignore it there to end this warning",
                              what ? what : "private");
}

LtStatus lt_name_private_files(DryStore *dry, const char *except, LtError *error) {
    for (size_t i = 0; i < dry->inventory.list.count; i++) {
        const LtInventoryItem *item = &dry->inventory.list.items[i];
        const bool is_wanted =
            (except && lt_text_equal(item->file, except)) || lt_map_find(&dry->graph.used_paths, item->file);
        if (item->is_private && !is_wanted) LT_TRY(or_memory(name_private_file(dry, item->file), error));
    }
    return LT_OK;
}

static LtStatus name_if_doubtful(const LtEntry *entry, void *context) {
    DryStore *dry = context;
    const char *name = lt_path_file_name(entry->path), *extension = lt_path_extension(name);
    if (!lt_path_is_junk(name)) return LT_OK;
    const LtStatus skip = entry->kind == LT_ENTRY_FOLDER ? LT_PENDING : LT_OK;
    if (!lt_extension_is_junk(extension) || name[0] == '.' || is_ignored(dry, entry->path)) return skip;

    char original[LT_SYSTEM_PATH_SIZE];
    snprintf(original, sizeof original, "%s/%.*s", dry->root, (int)(extension - 1 - entry->path), entry->path);
    if (lt_file_info(original).kind != LT_FILE_MISSING) return skip;
    LT_TRY(lt_dry_add_finding(dry, entry->path, false,
                              "left out of packs, because '.%s' marks a backup or a temporary file; if the game "
                              "loads it, rename it",
                              extension));
    return skip;
}

LtStatus lt_name_doubtful_junk(DryStore *dry, LtError *error) {
    return dry->mount->is_folder ? or_memory(lt_mount_walk(dry->mount, name_if_doubtful, dry, error), error) : LT_OK;
}

static LtStatus name_if_outside(const LtEntry *entry, void *context) {
    DryStore *dry = context;
    LtPaths inside = {0};
    LtError error;
    char pattern[LT_NAME_SIZE];
    if (entry->kind != LT_ENTRY_STRAY_LINK || !lt_path_join(entry->path, "**", pattern)) return LT_OK;
    bool ships = lt_vfs_stamp(&dry->vfs, entry->path) != 0 && !is_ignored(dry, entry->path);
    lt_vfs_glob(&dry->vfs, pattern, &inside, &error);
    for (size_t i = 0; i < inside.list.count && !ships; i++) ships = !is_ignored(dry, inside.list.items[i]);
    lt_paths_free(&inside);
    if (!ships) return LT_OK;
    return lt_dry_add_finding(dry, entry->path, false,
                              "this link leads out of the assets folder, and players get what it leads to; if they "
                              "should not, remove it, or ignore it in " LT_CONFIG_FILE);
}

/* The folder is listed as a mod's would be, which follows no such link. */
LtStatus lt_name_outside_links(DryStore *dry, LtError *error) {
    if (!dry->mount->is_folder || !dry->mount->is_root) return LT_OK;
    LtSource *source = NULL;
    LT_TRY(lt_folder_source_open(dry->root, false, NULL, &dry->vfs.limits, &source, error));
    const LtStatus status = source->kind->list(source, "", LT_LIST_FILES, name_if_outside, dry, error);
    source->kind->destroy(source);
    return or_memory(status, error);
}

/* ---- Checksums ---- */

static bool has_fault(const DryStore *dry, const char *path) {
    for (size_t i = 0; i < dry->findings.count; i++) {
        const Finding *finding = &dry->findings.items[i];
        const size_t length = strcspn(finding->name, "?");
        if (finding->is_fault && strlen(path) == length && memcmp(path, finding->name, length) == 0) return true;
    }
    return false;
}

static LtStatus verify_entry(const LtEntry *entry, void *context) {
    DryStore *dry = context;
    LtBuffer bytes = {0};
    LtError error;
    const LtStatus status = lt_vfs_read_whole(&dry->vfs, entry->path, &bytes, &error);
    lt_buffer_free(&bytes);
    if (status != LT_BAD_DATA || has_fault(dry, entry->path)) return LT_OK;
    return lt_dry_add_finding(dry, entry->path, true, "%s", error.cause);
}

LtStatus lt_verify_entries(DryStore *dry, LtError *error) {
    return dry->mount->is_folder ? LT_OK : or_memory(lt_mount_walk(dry->mount, verify_entry, dry, error), error);
}
