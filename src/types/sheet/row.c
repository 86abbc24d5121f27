#include "base/text.h"
#include "base/unicode.h"
#include "formats/sniff.h"
#include "types/gl/parse/texture_options.h"
#include "types/list.h"
#include "types/pixels/parse/aseprite.h"
#include "types/sheet/parse/frame_list.h"
#include "types/sheet/parse/toml_values.h"
#include "vfs/vfs.h"

#include <stdio.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

/* Whether `"key":` stands in the text, before a value that starts with one of these characters. NULL allows any. */
static bool has_json_key(const char *text, const char *quoted_key, const char *starts) {
    for (text = strstr(text, quoted_key); text; text = strstr(text, quoted_key)) {
        text += strlen(quoted_key);
        text += strspn(text, spaces);
        if (*text != ':') continue;
        if (!starts || strspn(text + 1 + strspn(text + 1, spaces), starts) > 0) return true;
    }
    return false;
}

/* The words decide for a file that is not valid JSON, so that a damaged sheet is still reported as one. */
static bool is_json_sheet(LtBytes bytes, const LtAllocator *allocator) {
    const char *text = (const char *)bytes.data;
    return has_json_key(text, "\"frames\"", "[{") && has_json_key(text, "\"frame\"", "{") &&
           (has_json_key(text, "\"w\"", NULL) || has_json_key(text, "\"meta\"", NULL)) &&
           !lt_sheet_json_is_other(bytes, allocator);
}

/* Whether the text starts as an export does, as far as it goes, and stops before its first object is closed. */
static bool is_cut_export(const char *text) {
    text += strspn(text, spaces);
    if (*text != '{' || strchr(text, '}')) return false;
    text += 1 + strspn(text + 1, spaces);
    const size_t length = strcspn(text, ": \t\r\n");
    return strncmp(text, "\"frames\"", length) == 0 || strncmp(text, "\"textures\"", length) == 0;
}

/* Both "hero.json" and "hero.aseprite.json" stand beside "hero.png". */
static bool has_image_beside(LtVfs *vfs, const char *path) {
    for (const char *dot = strchr(lt_path_file_name(path), '.'); dot; dot = strchr(dot + 1, '.')) {
        char image[LT_NAME_SIZE];
        snprintf(image, sizeof image, "%.*s.png", (int)(dot - path), path);
        if (lt_vfs_stamp(vfs, image) != 0) return true;
    }
    return false;
}

/* A file that has lost all that made it a sheet is known by its image, so that it keeps its id and is reported. */
static bool is_text_sheet(LtVfs *vfs, const char *path, const char *extension) {
    const bool is_json = lt_text_equal_caseless(extension, "json");
    LtBuffer file = {.allocator = vfs->allocator};
    LtBuffer converted = {.allocator = vfs->allocator};
    LtBytes bytes = {0};
    LtError error;
    bool is_sheet = false;
    const bool is_read = lt_vfs_read_whole(vfs, path, &file, &error) == LT_OK;
    if (is_read && lt_sniff_is_blank(lt_buffer_bytes(&file))) {
        is_sheet = has_image_beside(vfs, path);
    } else if (is_read && lt_utf8_from_file(lt_buffer_bytes(&file), &converted, &bytes, &error) == LT_OK) {
        const char *text = (const char *)bytes.data;
        is_sheet = is_json
                       ? is_json_sheet(bytes, vfs->allocator) || (is_cut_export(text) && has_image_beside(vfs, path))
                       : lt_toml_opens_table(text, "FrameTable") || lt_frame_list_is_in(bytes, vfs->allocator);
    }
    lt_buffer_free(&converted);
    lt_buffer_free(&file);
    return is_sheet;
}

static bool has_twin(LtVfs *vfs, const char *path, const char *extension) {
    char twin[LT_NAME_SIZE];
    snprintf(twin, sizeof twin, "%.*s%s", (int)(lt_path_extension(path) - path), path, extension);
    return lt_vfs_stamp(vfs, twin) != 0;
}

/* Adobe's swatches and 3ds Max's scenes end in .ase too. */
static bool is_other_ase(LtVfs *vfs, const char *path) {
    char start[sizeof "ASEF"] = "";
    LtVfsFile file = {0};
    LtError error;
    const bool is_read = lt_vfs_open(vfs, path, &file, &error) == LT_OK &&
                         lt_vfs_read(&file, 0, start, sizeof start - 1, &error) == LT_OK;
    lt_vfs_close(&file);
    return is_read && lt_word_index("ASEF *3DS", start) >= 0;
}

/* An Aseprite file beside its export is only that one's source. */
static bool looks_like_sheet(LtVfs *vfs, const char *path, const char *extension) {
    if (lt_word_index_caseless(LT_ASEPRITE_EXTENSIONS, extension) < 0) return is_text_sheet(vfs, path, extension);
    return !has_twin(vfs, path, "png") && !has_twin(vfs, path, "json") && !is_other_ase(vfs, path);
}

static const LtOptionRow options[] = {
    LT_FILTER_OPTION_ROW,
    {.key = "srgb", .kind = LT_OPTION_FLAG},
    {.key = "premultiply", .kind = LT_OPTION_FLAG},
    {0},
};

const LtTypeRow lt_sheet_row = {
    .name = "sheet",
    .phrase = "a sheet",
    .id_prefix = "SHEET",
    .folder = "sheets",
    .options = options,
    .extensions = "json toml " LT_ASEPRITE_EXTENSIONS,
    .probe = looks_like_sheet,
};
