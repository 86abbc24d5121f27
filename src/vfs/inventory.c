#include "vfs/inventory.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/sniff.h"

#include <stdlib.h>
#include <string.h>

/* Formats that Lantern cannot decode, such as WebP, are here too, so that `check` says what to convert them to. */
static const struct {
    const char *type, *extensions;
} types_by_extension[] = {
    {"texture", "png jpg jpeg bmp tga gif qoi dds hdr ktx pkm pvr astc webp"},
    {"font", "ttf otf ttc fnt woff woff2"},
    {"sound", "wav ogg mp3 qoa flac opus"},
    {"music", "xm mod"},
    {"shader", "fs vs frag vert"},
    {"model", "gltf glb obj iqm m3d"},
};

static bool is_in_music_folder(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; path = slash + 1, slash = strchr(path, '/')) {
        char folder[8];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (lt_text_equal_caseless(folder, "music")) return true;
    }
    return false;
}

/* Whether `"key":` stands in the text. */
static bool has_json_key(const char *text, const char *quoted_key) {
    for (text = strstr(text, quoted_key); text; text = strstr(text, quoted_key)) {
        text += strlen(quoted_key);
        if (text[strspn(text, " \t\r\n")] == ':') return true;
    }
    return false;
}

/* Whether a line opens the table FrameTable, in any of TOML's ways. */
static bool has_frame_table(const char *text) {
    static const char name[] = "FrameTable";
    for (; *text; text += strcspn(text, "\r\n")) {
        text += strspn(text, " \t\r\n[\"'");
        if (!lt_text_starts_with(text, name)) continue;
        const char *after = text + strlen(name);
        after += strspn(after, " \t\"'");
        if (*after == ']' || *after == '.' || *after == '=') return true;
    }
    return false;
}

/* This looks for words and does not parse, so that a damaged sheet is still reported as one. */
static bool looks_like_sheet(LtVfs *vfs, const char *path, bool is_json) {
    LtBuffer file = {.allocator = vfs->allocator};
    LtBuffer converted = {.allocator = vfs->allocator};
    LtBytes bytes = {0};
    LtError error;
    bool is_sheet = false;
    if (lt_vfs_read_whole(vfs, path, &file, &error) == LT_OK &&
        lt_utf8_from_file(lt_buffer_bytes(&file), &converted, &bytes, &error) == LT_OK) {
        const char *text = (const char *)bytes.data;
        is_sheet = is_json ? has_json_key(text, "\"frames\"") && has_json_key(text, "\"frame\"") &&
                                 (has_json_key(text, "\"w\"") || has_json_key(text, "\"meta\""))
                           : has_frame_table(text);
    }
    lt_buffer_free(&converted);
    lt_buffer_free(&file);
    return is_sheet;
}

/* Only formats whose signature is too long to turn up by chance in a game's own data. */
static const char *extension_by_content(LtVfs *vfs, const char *path) {
    unsigned char start[LT_SNIFF_BYTES];
    LtVfsFile file = {0};
    LtError error;
    if (lt_vfs_open(vfs, path, &file, &error) != LT_OK) return "";
    const LtBytes bytes = {start, LT_MIN(file.size, sizeof start)};
    const LtStatus status = lt_vfs_read(&file, 0, start, bytes.size, &error);
    lt_vfs_close(&file);
    switch (status == LT_OK ? lt_sniff(bytes) : LT_FORMAT_UNKNOWN) {
    case LT_FORMAT_PNG:
    case LT_FORMAT_JPEG:
    case LT_FORMAT_COOKED_PIXELS: return "png";
    case LT_FORMAT_WAV:
    case LT_FORMAT_VORBIS: return "wav";
    case LT_FORMAT_OTF: return "ttf";
    case LT_FORMAT_GLB: return "glb";
    default: return "";
    }
}

const char *lt_inventory_type(LtVfs *vfs, const char *path, const LtSettings *settings) {
    if (settings->type) return settings->type;
    const char *extension = lt_path_extension(path);
    if (!*extension) extension = extension_by_content(vfs, path);
    for (size_t i = 0; i < LT_COUNT(types_by_extension); i++) {
        const char *type = types_by_extension[i].type;
        if (lt_word_index_caseless(types_by_extension[i].extensions, extension) < 0) continue;
        return lt_text_equal(type, "sound") && is_in_music_folder(path) ? "music" : type;
    }
    const int text_format = lt_word_index_caseless("json toml", extension);
    return text_format >= 0 && looks_like_sheet(vfs, path, text_format == 0) ? "sheet" : NULL;
}

/* Takes a folder such as glsl330/ or glsl300es/ from in front of the file name. */
static void remove_variant_folder(char *path) {
    char *name = path + (lt_path_file_name(path) - path);
    if (name == path) return;
    char *folder = name - 1;
    while (folder > path && folder[-1] != '/') folder--;
    const size_t digits = lt_text_starts_with(folder, "glsl") ? strspn(folder + 4, "0123456789") : 0;
    const char *end = folder + 4 + digits;
    if (digits == 3 && (*end == '/' || lt_text_starts_with(end, "es/"))) memmove(folder, name, strlen(name) + 1);
}

static bool is_second_stage(LtVfs *vfs, const char *file) {
    const char *extension = lt_path_extension(file);
    const int spelling = lt_word_index("vs vert VS VERT", extension);
    if (spelling < 0) return false;
    static const char *const fragment_extensions[] = {"fs", "frag", "FS", "FRAG"};
    char fragment[LT_NAME_SIZE];
    snprintf(fragment, sizeof fragment, "%.*s%s", (int)(extension - file), file, fragment_extensions[spelling]);
    return lt_vfs_stamp(vfs, fragment) != 0;
}

static bool add_item(LtInventory *inventory, LtInventoryItem item) {
    LtArena *arena = &inventory->files.arena;
    if (item.size > 0) {
        char name[LT_NAME_SIZE + 32];
        snprintf(name, sizeof name, "%s?size=%d", item.path, item.size);
        item.name = lt_arena_duplicate_string(arena, name);
    } else {
        item.name = item.path;
    }
    return item.name && LT_PUSH(arena->allocator, &inventory->list, item);
}

static bool add_file(LtVfs *vfs, LtInventory *inventory, const char *file) {
    LtSettings settings = lt_vfs_settings(vfs, file);
    if (settings.ignore == LT_ON) return true;
    const char *type = lt_inventory_type(vfs, file, &settings);
    LtInventoryItem item = {.type = type ? type : "data", .path = file, .file = file, .guessed = !type};

    if (lt_text_equal(item.type, "shader")) {
        if (is_second_stage(vfs, file)) return true;
        char *path = lt_arena_duplicate_string(&inventory->files.arena, file);
        if (!path) return false;
        remove_variant_folder(path);
        item.path = path;
        settings = lt_vfs_settings(vfs, path);
    }
    item.id = settings.id;
    item.lazy = settings.lazy == LT_ON;

    if (settings.size_count == 0 || !lt_text_equal(item.type, "font")) return add_item(inventory, item);
    for (size_t i = 0; i < settings.size_count; i++) {
        item.size = settings.sizes[i];
        if (!add_item(inventory, item)) return false;
    }
    return true;
}

static int compare_items(const void *left, const void *right) {
    const LtInventoryItem *a = left;
    const LtInventoryItem *b = right;
    const int by_path = strcmp(a->path, b->path);
    if (by_path != 0) return by_path;
    return a->size != b->size ? a->size - b->size : strcmp(a->file, b->file);
}

LtStatus lt_inventory_take(LtVfs *vfs, const char *pattern, LtInventory *inventory, LtError *error) {
    *inventory = (LtInventory){0};
    LT_TRY(lt_vfs_glob(vfs, pattern, &inventory->files, error));
    for (size_t i = 0; i < inventory->files.list.count; i++) {
        if (!add_file(vfs, inventory, inventory->files.list.items[i])) return lt_fail_memory(error);
    }
    if (inventory->list.count == 0) return LT_OK;

    LtInventoryItem *items = inventory->list.items;
    qsort(items, inventory->list.count, sizeof *items, compare_items);
    size_t kept = 1;
    for (size_t i = 1; i < inventory->list.count; i++) {
        const LtInventoryItem *last = &items[kept - 1];
        const bool is_variant = lt_text_equal(items[i].name, last->name) && lt_text_equal(items[i].type, last->type);
        if (!is_variant) items[kept++] = items[i];
    }
    inventory->list.count = kept;
    return LT_OK;
}

void lt_inventory_free(LtInventory *inventory) {
    lt_free(inventory->files.arena.allocator, inventory->list.items);
    lt_paths_free(&inventory->files);
    *inventory = (LtInventory){0};
}
