#include "base/text.h"
#include "base/unicode.h"
#include "types/list.h"
#include "types/sheet/parse/sheet_json.h"
#include "vfs/vfs.h"

#include <string.h>

/* Whether `"key":` stands in the text, before a value that starts with one of these characters. NULL allows any. */
static bool has_json_key(const char *text, const char *quoted_key, const char *starts) {
    static const char spaces[] = " \t\r\n";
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

static bool looks_like_sheet(LtVfs *vfs, const char *path, const char *extension) {
    const bool is_json = lt_text_equal_caseless(extension, "json");
    LtBuffer file = {.allocator = vfs->allocator};
    LtBuffer converted = {.allocator = vfs->allocator};
    LtBytes bytes = {0};
    LtError error;
    bool is_sheet = false;
    if (lt_vfs_read_whole(vfs, path, &file, &error) == LT_OK &&
        lt_utf8_from_file(lt_buffer_bytes(&file), &converted, &bytes, &error) == LT_OK) {
        is_sheet = is_json ? is_json_sheet(bytes, vfs->allocator) : has_frame_table((const char *)bytes.data);
    }
    lt_buffer_free(&converted);
    lt_buffer_free(&file);
    return is_sheet;
}

const LtTypeRow lt_sheet_row = {
    .name = "sheet",
    .phrase = "a sheet",
    .id_prefix = "SHEET",
    .folder = "sheets",
    .extensions = "json toml",
    .probe = looks_like_sheet,
};
