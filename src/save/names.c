#include "save/names.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/deflate.h"
#include "formats/name.h"

#include <stdio.h>
#include <string.h>

#define EXTENSION ".save"

static LtStatus check_part(const char *part, LtError *error) {
    if (!*part) return lt_fail(error, LT_BAD_NAME, "the name is empty, starts or ends with '/', or has '//'");
    if (lt_text_equal(part, "..")) return lt_fail(error, LT_BAD_NAME, "a name may not have '..' as a part");
    const char *cause = lt_why_windows_forbids(part);
    return cause ? lt_fail(error, LT_BAD_NAME, "Windows forbids the name '%s': %s", part, cause) : LT_OK;
}

LtStatus lt_save_name_parse(const char *text, LtSaveName *name, LtError *error) {
    char composed[LT_SAVE_PATH_SIZE];
    const bool fits = snprintf(composed, sizeof composed, "%s", text) < (int)sizeof composed;
    if (fits && !lt_utf8_is_valid((LtBytes){(const unsigned char *)composed, strlen(composed)})) {
        return lt_fail(error, LT_BAD_NAME, "the name is not UTF-8");
    }
    lt_utf8_compose(composed, sizeof composed);
    const size_t length = strlen(composed);
    if (!fits || length > LT_LONGEST_SAVE_NAME) {
        return lt_fail(error, LT_BAD_NAME, "the name is longer than %d bytes", LT_LONGEST_SAVE_NAME);
    }
    memcpy(name->text, composed, length + 1);
    for (char *part = composed; part <= composed + length; part += strlen(part) + 1) {
        part[strcspn(part, "/")] = '\0';
        LT_TRY(check_part(part, error));
    }
    return LT_OK;
}

/* Whether a disk might take the part for another one. */
static bool needs_tag(const char *part, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (part[i] != lt_ascii_lower(part[i]) || (unsigned char)part[i] >= '~') return true;
    }
    return false;
}

void lt_save_name_to_path(const LtSaveName *name, char path[LT_SAVE_PATH_SIZE]) {
    size_t used = 0;
    for (const char *part = name->text; *part; part += *part == '/') {
        const size_t length = strcspn(part, "/");
        char tag[sizeof "~01234567"] = "";
        if (needs_tag(part, length)) snprintf(tag, sizeof tag, "~%08lx", (unsigned long)lt_crc32(0, part, length));
        used += (size_t)snprintf(path + used, LT_SAVE_PATH_SIZE - used, "%.*s%s%s", (int)length, part, tag,
                                 part[length] ? "/" : EXTENSION);
        part += length;
    }
}

bool lt_save_name_from_path(const char *path, LtSaveName *name) {
    char stored[LT_SAVE_PATH_SIZE], text[LT_SAVE_PATH_SIZE];
    if (!lt_text_ends_with(path, EXTENSION) || snprintf(stored, sizeof stored, "%s", path) >= (int)sizeof stored) {
        return false;
    }
    lt_utf8_compose(stored, sizeof stored);

    size_t used = 0, tag_start = 0;
    for (size_t i = 0, end = strlen(stored) - strlen(EXTENSION); i <= end; i++) {
        const bool ends_part = i == end || stored[i] == '/';
        if (stored[i] == '~') tag_start = used;
        if (ends_part && tag_start > 0) used = tag_start;
        if (ends_part) tag_start = 0;
        text[used++] = stored[i];
    }
    text[used - 1] = '\0';

    LtError ignored;
    if (lt_save_name_parse(text, name, &ignored) != LT_OK) return false;
    lt_save_name_to_path(name, text);
    return lt_text_equal(text, stored);
}
