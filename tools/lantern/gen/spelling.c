#include "gen/spelling.h"

#include "base/text.h"
#include "base/unicode.h"
#include "types/list.h"

#include <string.h>

static bool is_letter_or_digit(char c) {
    return (c >= '0' && c <= '9') || (lt_ascii_lower(c) >= 'a' && lt_ascii_lower(c) <= 'z');
}

static bool is_punctuation(char c) {
    return (unsigned char)c < 0x80 && !is_letter_or_digit(c);
}

/* A run of punctuation is one underscore, since C++ reserves names with two in a row. A part that is nothing but
 * punctuation, as in glyphs/+.png, is spelled out. */
static void spell_part(LtBuffer *out, const char *part, size_t length) {
    bool has_word = false;
    for (size_t i = 0; i < length; i++) has_word = has_word || !is_punctuation(part[i]);

    bool gap = out->size > 0 && out->data[out->size - 1] != ':';
    for (size_t i = 0, step; i < length; i += step) {
        uint32_t codepoint = (unsigned char)part[i];
        step = lt_utf8_decode(part + i, length - i, &codepoint);
        if (step == 0) step = 1;
        if (has_word && is_punctuation(part[i])) {
            gap = out->size > 0 && out->data[out->size - 1] != ':';
            continue;
        }
        if (gap) lt_buffer_append_string(out, "_");
        gap = false;
        if (is_letter_or_digit(part[i])) {
            lt_buffer_append(out, &(char){lt_ascii_upper(part[i])}, 1);
        } else {
            lt_buffer_printf(out, "U%04X", (unsigned)codepoint);
        }
    }
}

void lt_spell_path(LtBuffer *out, const char *path, size_t length) {
    for (size_t start = 0, end; start < length; start = end + 1) {
        for (end = start; end < length && path[end] != '/';) end++;
        spell_part(out, path + start, end - start);
    }
}

void lt_spell_path_small(LtBuffer *out, const char *path, size_t length) {
    size_t at = out->size;
    lt_spell_path(out, path, length);
    for (; at < out->size; at++) out->data[at] = (unsigned char)lt_ascii_lower((char)out->data[at]);
}

void lt_spell_prefix(LtBuffer *out, const char *type) {
    const LtTypeRow *built_in = lt_type_row_named(&lt_built_in_rows, type);
    const char *word = built_in ? built_in->id_prefix : type;
    lt_spell_path(out, word, strlen(word));
}

void lt_spell_noun(LtBuffer *out, const char *type) {
    for (const char *c = type; *c; c++) {
        const char letter = (char)(c == type || c[-1] == '_' ? lt_ascii_upper(*c) : *c);
        if (letter != '_') lt_buffer_append(out, &letter, 1);
    }
}

void lt_spell_string(LtBuffer *out, const char *text) {
    lt_buffer_append_string(out, "\"");
    for (const char *c = text; *c; c++) {
        const char before = (char)(c > text ? c[-1] : '\0');
        const bool marks_comment = *c == '*' && (before == '/' || c[1] == '/');
        if ((unsigned char)*c < ' ' || (unsigned char)*c > '~' || marks_comment) {
            lt_buffer_printf(out, "\\%03o", (unsigned char)*c);
            continue;
        }
        const bool starts_trigraph = *c == '?' && before == '?';
        if (*c == '"' || *c == '\\' || starts_trigraph) lt_buffer_append_string(out, "\\");
        lt_buffer_append(out, c, 1);
    }
    lt_buffer_append_string(out, "\"");
}

const char *lt_path_below_type_folder(const char *path, const char *type) {
    const LtTypeRow *built_in = lt_type_row_named(&lt_built_in_rows, type);
    const char *rest = path;
    for (const char *c = built_in ? built_in->folder : type; *c; c++, rest++) {
        if (lt_ascii_lower(*rest) != lt_ascii_lower(*c)) return path;
    }
    if (!built_in && lt_ascii_lower(*rest) == 's') rest++;
    return *rest == '/' ? rest + 1 : path;
}

bool lt_is_keyword(const char *word) {
    static const char *const keywords =
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class "
        "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
        "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline "
        "int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
        "register reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast "
        "struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using "
        "virtual void volatile wchar_t while xor xor_eq";
    return word[0] >= 'a' && lt_word_index(keywords, word) >= 0;
}

bool lt_is_common_macro(const char *word) {
    static const char *const macros =
        "BEIGE BLACK BLANK BLUE BROWN DARKBLUE DARKBROWN DARKGRAY DARKGREEN DARKPURPLE GOLD GRAY GREEN LIGHTGRAY LIME "
        "MAGENTA MAROON ORANGE PINK PURPLE RAYWHITE RED SKYBLUE VIOLET WHITE YELLOW PI DEG2RAD RAD2DEG EPSILON "
        "MOUSE_LEFT_BUTTON MOUSE_MIDDLE_BUTTON MOUSE_RIGHT_BUTTON "
        "NULL EOF NAN INFINITY HUGE DOMAIN OVERFLOW UNDERFLOW BIG_ENDIAN LITTLE_ENDIAN EXIT_SUCCESS EXIT_FAILURE "
        "TRUE FALSE DEBUG NDEBUG ERROR DELETE IN OUT NEAR FAR TRANSPARENT OPAQUE WIN32 "
        "errno far i386 interface linux near small stderr stdin stdout sun unix";
    return lt_word_index(macros, word) >= 0;
}

bool lt_is_raylib_constant(const char *word) {
    static const char *const families[][2] = {
        {"FONT_", "DEFAULT BITMAP SDF"},
        {"SHADER_ATTRIB_", "FLOAT VEC2 VEC3 VEC4"},
        {"SHADER_UNIFORM_", "FLOAT VEC2 VEC3 VEC4 INT IVEC2 IVEC3 IVEC4 UINT UIVEC2 UIVEC3 UIVEC4 SAMPLER2D"},
    };
    for (size_t i = 0; i < LT_COUNT(families); i++) {
        const char *start = families[i][0];
        if (lt_text_starts_with(word, start) && lt_word_index(families[i][1], word + strlen(start)) >= 0) return true;
    }
    return false;
}

WindowsName lt_windows_name(const char *word) {
    static const char *const always = "DATA_E_FIRST DATA_E_LAST DATA_S_FIRST DATA_S_LAST DATA_S_SAMEFORMATETC "
                                      "GROUP_AFFINITY GROUP_RELATIONSHIP GROUP_SECURITY_INFORMATION";
    static const char *const unless_lean =
        "DATA_BLOB DATA_E_FORMATETC GROUP_NAME SND_ALIAS SND_ALIAS_ID SND_ALIAS_START SND_APPLICATION SND_ASYNC "
        "SND_FILENAME SND_LOOP SND_MEMORY SND_NODEFAULT SND_NOSTOP SND_NOWAIT SND_PURGE SND_RESOURCE SND_RING "
        "SND_SENTRY SND_SYNC SND_SYSTEM WAVE_ALLOWSYNC WAVE_INVALIDFORMAT WAVE_MAPPED "
        "WAVE_MAPPED_DEFAULT_COMMUNICATION_DEVICE WAVE_MAPPER";
    if (lt_word_index(always, word) >= 0) return WINDOWS_ALWAYS;
    const bool is_of_family =
        lt_text_starts_with(word, "WAVE_FORMAT_") || lt_text_starts_with(word, "SND_ALIAS_SYSTEM");
    return is_of_family || lt_word_index(unless_lean, word) >= 0 ? WINDOWS_UNLESS_LEAN : WINDOWS_NEVER;
}
