#include "formats/language_tag.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/name.h"

#include <stdio.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

/* Each but the language has its separator in front. */
typedef struct Parts {
    char language[4], script[6], region[5], variant[14];
} Parts;

static void set_variant(Parts *parts, const char *word, size_t length) {
    snprintf(parts->variant, sizeof parts->variant, "@%.*s", (int)length, word);
}

/* Sorts a part after the first by its shape, as BCP 47 does. */
static bool add_part(Parts *parts, char separator, const char *word, size_t length) {
    const bool is_letters = strspn(word, LETTERS) >= length, is_digits = strspn(word, DIGITS) >= length;
    if (length == 0 || length > sizeof parts->variant - 2 || *parts->variant) return false;
    if (separator == '@' || length > 4) {
        set_variant(parts, word, length);
    } else if (length == 4 && is_letters && !*parts->script && !*parts->region) {
        snprintf(parts->script, sizeof parts->script, "_%c%.3s", lt_ascii_upper(word[0]), word + 1);
    } else if (((length == 2 && is_letters) || (length == 3 && is_digits)) && !*parts->region) {
        parts->region[0] = '_';
        for (size_t i = 0; i < length; i++) parts->region[i + 1] = lt_ascii_upper(word[i]);
    } else {
        return false;
    }
    return true;
}

static bool split(const char *text, size_t size, Parts *parts) {
    char lower[2 * LT_TAG_SIZE] = "";
    *parts = (Parts){0};
    if (size >= sizeof lower) return false;
    for (size_t i = 0; i < size; i++) lower[i] = lt_ascii_lower(text[i]);

    const size_t length = strspn(lower, LETTERS);
    if (length < 2 || length > 3) return false;
    memcpy(parts->language, lower, length);
    for (const char *rest = lower + length; *rest;) {
        const char separator = *rest++;
        const size_t word_length = strspn(rest, separator == '.' ? LETTERS DIGITS "-" : LETTERS DIGITS);
        if (separator != '.' && (!strchr("-_@", separator) || !add_part(parts, separator, rest, word_length)))
            return false;
        rest += word_length;
    }
    return true;
}

static LtTag join(const char *language, const char *script, const char *region, const char *variant) {
    LtTag tag;
    snprintf(tag.text, sizeof tag.text, "%.3s%.5s%.4s%.13s", language, script, region, variant);
    return tag;
}

bool lt_tag_parse(const char *text, size_t size, LtTag *tag) {
    Parts parts;
    const bool is_tag = split(text, size, &parts);
    *tag = is_tag ? join(parts.language, parts.script, parts.region, parts.variant) : (LtTag){0};
    return is_tag;
}

int lt_fallbacks_rank(const LtFallbacks *fallbacks, const LtTag *tag) {
    for (size_t i = 0; i < fallbacks->count; i++) {
        if (lt_text_equal(fallbacks->tags[i].text, tag->text)) return (int)i;
    }
    return -1;
}

static void add_fallback(LtFallbacks *fallbacks, LtTag tag) {
    if (lt_fallbacks_rank(fallbacks, &tag) < 0) fallbacks->tags[fallbacks->count++] = tag;
}

/* Some systems and editors name Chinese by its script, and others by a region. Each stands in for the other. */
static void add_chinese(LtFallbacks *fallbacks, const Parts *parts) {
    const bool is_traditional =
        *parts->script ? lt_text_equal(parts->script, "_Hant") : lt_word_index("_TW _HK _MO", parts->region) >= 0;
    const LtTag by_region = join("zh", "", is_traditional ? "_TW" : "_CN", "");
    if (*parts->script || !lt_text_equal(by_region.text + 2, parts->region)) add_fallback(fallbacks, by_region);
    add_fallback(fallbacks, join("zh", is_traditional ? "_Hant" : "_Hans", "", ""));
}

LtFallbacks lt_tag_fallbacks(const LtTag *tag) {
    LtFallbacks fallbacks = {0};
    Parts parts;
    if (!split(tag->text, strlen(tag->text), &parts)) return fallbacks;
    const bool is_chinese = lt_text_equal(parts.language, "zh");
    if (*parts.script || *parts.region) add_fallback(&fallbacks, join(parts.language, "", "", ""));
    if (is_chinese) add_chinese(&fallbacks, &parts);
    /* A script matters more than a region, but the script of Chinese is settled by now, and a region implies one. */
    if (!is_chinese || !*parts.script) add_fallback(&fallbacks, join(parts.language, "", parts.region, ""));
    if (!is_chinese) add_fallback(&fallbacks, join(parts.language, parts.script, "", parts.variant));
    add_fallback(&fallbacks, *tag);
    return fallbacks;
}

bool lt_tag_of_translations(const char *path, LtTag *tag) {
    const char *name = lt_path_within(path, LT_LANGUAGES_FOLDER);
    const size_t length = name ? strcspn(name, ".") : 0;
    return name && lt_text_equal_caseless(name + length, ".po") && lt_tag_parse(name, length, tag);
}

bool lt_is_template_of_translations(const char *path) {
    const char *name = lt_path_within(path, LT_LANGUAGES_FOLDER);
    return name && !strchr(name, '/') && lt_text_equal_caseless(lt_path_extension(name), "pot");
}

LtTag lt_tag_with_hyphens(const LtTag *tag) {
    LtTag spelled = *tag;
    for (char *separator = spelled.text; (separator = strchr(separator, '_')) != NULL;) *separator = '-';
    return spelled;
}

static bool is_spelled(const char *name, size_t length, LtTag tag) {
    return strlen(tag.text) == length && memcmp(tag.text, name, length) == 0;
}

bool lt_tag_names_folder(const char *name, size_t length, const LtTag *tag) {
    return is_spelled(name, length, *tag) || is_spelled(name, length, lt_tag_with_hyphens(tag));
}

const char *lt_tag_of_file(const char *path, LtTag *tag) {
    const char *rest = lt_path_within(path, LT_LANGUAGES_FOLDER);
    const size_t length = rest ? strcspn(rest, "/") : 0;
    if (!rest || rest[length] != '/' || !lt_tag_parse(rest, length, tag)) return NULL;
    return lt_tag_names_folder(rest, length, tag) ? rest + length + 1 : NULL;
}
