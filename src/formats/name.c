#include "formats/name.h"

#include "base/text.h"
#include "base/unicode.h"

#include <stdio.h>
#include <string.h>

static LtStatus fail_too_long(LtError *error) {
    return lt_fail(error, LT_BAD_NAME, "the name is longer than %d bytes", LT_NAME_SIZE - 1);
}

static LtStatus normalize(const char *path, size_t size, char out[LT_NAME_SIZE], LtError *error) {
    size_t used = 0;
    for (size_t start = 0, end = 0; start < size; start = end + 1) {
        for (end = start; end < size && path[end] != '/' && path[end] != '\\';) end++;
        const size_t length = end - start;
        if (length == 0 || (length == 1 && path[start] == '.')) continue;
        if (length == 2 && path[start] == '.' && path[start + 1] == '.') {
            if (used == 0) return lt_fail(error, LT_BAD_NAME, "the path leaves its mount; mount that folder instead");
            while (used > 0 && out[--used] != '/') {}
            continue;
        }
        if (used + 1 + length >= LT_NAME_SIZE) return fail_too_long(error);
        if (used > 0) out[used++] = '/';
        memcpy(out + used, path + start, length);
        used += length;
    }
    out[used] = '\0';
    if (!lt_utf8_is_valid((LtBytes){(const unsigned char *)out, used})) {
        return lt_fail(error, LT_BAD_NAME, "the path is not UTF-8");
    }
    lt_utf8_compose(out, LT_NAME_SIZE);
    return LT_OK;
}

LtStatus lt_path_normalize(const char *path, char out[LT_NAME_SIZE], LtError *error) {
    return normalize(path, strlen(path), out, error);
}

LtStatus lt_path_beside(const char *from, const char *relative, char out[LT_NAME_SIZE], LtError *error) {
    char joined[2 * LT_NAME_SIZE];
    const int length = snprintf(joined, sizeof joined, "%.*s%s", (int)(lt_path_file_name(from) - from), from, relative);
    return length < (int)sizeof joined ? lt_path_normalize(joined, out, error) : fail_too_long(error);
}

bool lt_path_part_from_disk(const char *part, char out[LT_NAME_SIZE]) {
    size_t used = 0;
    for (size_t left = strlen(part); left > 0;) {
        uint32_t codepoint = 0;
        size_t length = lt_utf8_decode(part, left, &codepoint);
        if (used + 4 >= LT_NAME_SIZE) return false;
        if (length == 0 || codepoint == '?' || codepoint == '\\') {
            used += (size_t)snprintf(out + used, 4, "%%%02X", (unsigned char)*part);
            length = 1;
        } else {
            memcpy(out + used, part, length);
            used += length;
        }
        part += length;
        left -= length;
    }
    out[used] = '\0';
    lt_utf8_compose(out, LT_NAME_SIZE);
    return true;
}

const char *lt_path_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    if (length == 0) return path;
    if (strncmp(path, folder, length) != 0) return NULL;
    if (path[length] == '/') return path + length + 1;
    return path[length] == '\0' ? path + length : NULL;
}

bool lt_path_join(const char *folder, const char *rest, char out[LT_NAME_SIZE]) {
    return snprintf(out, LT_NAME_SIZE, "%s%s%s", folder, *folder && *rest ? "/" : "", rest) < LT_NAME_SIZE;
}

const char *lt_path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *lt_path_extension(const char *path) {
    const char *dot = strrchr(lt_path_file_name(path), '.');
    return dot ? dot + 1 : path + strlen(path);
}

const char *lt_why_windows_forbids(const char *part) {
    /* Windows counts the raised 1, 2 and 3 of Latin-1 as digits. */
    static const char *const devices =
        "con prn aux nul conin$ conout$ com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 "
        "lpt7 "
        "lpt8 lpt9 com\xC2\xB9 com\xC2\xB2 com\xC2\xB3 lpt\xC2\xB9 lpt\xC2\xB2 lpt\xC2\xB3";
    if (strpbrk(part, "<>:\"|?*\\")) return "it has one of < > : \" | ? * \\";
    for (const char *c = part; *c; c++) {
        if ((unsigned char)*c < ' ') return "it has a control character";
    }
    if (lt_text_ends_with(part, ".") || lt_text_ends_with(part, " ")) return "it ends with a dot or a space";
    size_t length = strcspn(part, ".");
    while (length > 0 && part[length - 1] == ' ') length--;
    char stem[sizeof "longer than any device"];
    snprintf(stem, sizeof stem, "%.*s", (int)LT_MIN(length, sizeof stem), part);
    return lt_word_index_caseless(devices, stem) >= 0 ? "it is the name of a device, whatever its extension" : NULL;
}

bool lt_extension_is_junk(const char *extension) {
    return lt_word_index_caseless("bak orig rej swp swo tmp old blend1 blend2 crdownload", extension) >= 0;
}

static bool part_is_junk(const char *part, size_t length) {
    static const char *const names = "thumbs.db ehthumbs.db desktop.ini __macosx $recycle.bin icon\r";
    if (length == 0) return false;
    const char last = part[length - 1];
    if (part[0] == '.' || last == '~' || (part[0] == '#' && last == '#') || lt_text_starts_with(part, "~$"))
        return true;

    char tail[16];
    const size_t kept = LT_MIN(length, sizeof tail - 1);
    memcpy(tail, part + length - kept, kept);
    tail[kept] = '\0';
    return lt_word_index_caseless(names, tail) >= 0 || lt_extension_is_junk(lt_path_extension(tail));
}

bool lt_path_is_junk(const char *path) {
    for (;;) {
        const size_t length = strcspn(path, "/");
        if (part_is_junk(path, length)) return true;
        if (path[length] == '\0') return false;
        path += length + 1;
    }
}

static LtStatus add_option(LtName *name, char *text, LtError *error) {
    char *equals = strchr(text, '=');
    if (!equals || equals == text) return lt_fail(error, LT_BAD_NAME, "write the option '%s' as key=value", text);
    if (name->option_count == LT_MOST_OPTIONS) {
        return lt_fail(error, LT_BAD_NAME, "a name has at most %d options", LT_MOST_OPTIONS);
    }
    *equals = '\0';

    size_t at = name->option_count++;
    for (; at > 0 && strcmp(name->options[at - 1].key, text) >= 0; at--) {
        if (lt_text_equal(name->options[at - 1].key, text)) {
            return lt_fail(error, LT_BAD_NAME, "the option '%s' is given twice", text);
        }
        name->options[at] = name->options[at - 1];
    }
    name->options[at] = (LtOption){text, equals + 1};
    return LT_OK;
}

LtStatus lt_name_parse(const char *text, LtName *name, LtError *error) {
    const size_t path_length = strcspn(text, "?");
    name->path[0] = '\0';
    name->option_count = 0;
    LT_TRY(normalize(text, path_length, name->path, error));
    if (name->path[0] == '\0') return lt_fail(error, LT_BAD_NAME, "the name has no path");
    if (text[path_length] == '\0') return LT_OK;

    if (snprintf(name->option_text, LT_NAME_SIZE, "%s", text + path_length + 1) >= LT_NAME_SIZE) {
        return fail_too_long(error);
    }
    lt_utf8_compose(name->option_text, LT_NAME_SIZE);
    for (char *option = name->option_text; option;) {
        char *next = strchr(option, '&');
        if (next) *next++ = '\0';
        if (*option) LT_TRY(add_option(name, option, error));
        option = next;
    }
    return LT_OK;
}

LtStatus lt_name_normalize(const char *text, char out[LT_NAME_SIZE], LtError *error) {
    LtName name;
    LT_TRY(lt_name_parse(text, &name, error));
    size_t used = strlen(name.path);
    memcpy(out, name.path, used + 1);
    for (size_t i = 0; i < name.option_count; i++) {
        const LtOption *option = &name.options[i];
        used += (size_t)snprintf(out + used, LT_NAME_SIZE - used, "%c%s=%s", i ? '&' : '?', option->key, option->value);
        if (used >= LT_NAME_SIZE) return fail_too_long(error);
    }
    return LT_OK;
}
