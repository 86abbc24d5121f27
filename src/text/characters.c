#include "text/characters.h"

#include "base/unicode.h"
#include "formats/characters.h"

#include <graphemebreak.h>
#include <linebreak.h>

#include <stdio.h>

enum { REPLACEMENT_MARK = 0xFFFD, ZERO_WIDTH_SPACE = 0x200B };

/* What is left of a character that was cut short gets one mark. */
static size_t invalid_length(LtBytes rest) {
    const bool is_start = rest.data[0] >= 0xC2;
    size_t length = 1;
    while (is_start && length < LT_MIN(rest.size, LT_UTF8_LONGEST) && (rest.data[length] & 0xC0) == 0x80) length++;
    return length;
}

static void decode(LtBytes text, LtCharacters *characters) {
    for (size_t at = 0; at < text.size; characters->count++) {
        const LtBytes rest = {text.data + at, text.size - at};
        uint32_t codepoint = REPLACEMENT_MARK;
        const size_t length = lt_utf8_decode(rest.data, rest.size, &codepoint);
        at += length > 0 ? length : invalid_length(rest);
        characters->codepoints[characters->count] = codepoint;
        characters->items[characters->count] = (LtCharacter){.end = (uint32_t)at, .is_invalid = length == 0};
    }
}

static bool is_line_end(uint32_t codepoint) {
    return (codepoint >= '\n' && codepoint <= '\r') || codepoint == 0x85 || codepoint == 0x2028 || codepoint == 0x2029;
}

/* The strict rules are Unicode's default ones: no line starts with a small kana, for one. */
static void find_breaks(LtCharacters *characters, const char *language, char *breaks) {
    char rules[64];
    snprintf(rules, sizeof rules, "%s-strict", language);
    const size_t count = characters->count;
    set_graphemebreaks_utf32(characters->codepoints, count, rules, breaks);
    for (size_t i = 0; i < count; i++) {
        characters->items[i].starts_cluster = i == 0 || breaks[i - 1] == GRAPHEMEBREAK_BREAK;
    }
    set_linebreaks_utf32(characters->codepoints, count, rules, breaks);
    for (size_t i = 0; i < count; i++) {
        characters->items[i].may_break_after = breaks[i] == LINEBREAK_ALLOWBREAK;
        characters->items[i].ends_paragraph =
            breaks[i] == LINEBREAK_MUSTBREAK && is_line_end(characters->codepoints[i]);
    }
}

static void replace_controls(LtCharacters *characters) {
    for (size_t i = 0; i < characters->count; i++) {
        uint32_t *codepoint = &characters->codepoints[i];
        characters->items[i].is_tab = *codepoint == '\t';
        if (*codepoint == '\t') *codepoint = ' ';
        if (is_line_end(*codepoint) || (*codepoint < 0xA0 && lt_character_is_invisible(*codepoint))) {
            *codepoint = ZERO_WIDTH_SPACE;
        }
    }
}

static bool has_all(const LtChainFace *face, const uint32_t *codepoints, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!lt_character_is_invisible(codepoints[i]) && lt_chain_face_find(face, codepoints[i]) == 0) return false;
    }
    return true;
}

/* A letter and its marks come from one face: the first that has them all, or else the first that has the letter. */
static size_t choose_face(const LtChain *chain, const uint32_t *cluster, size_t count) {
    for (size_t i = 0; i < chain->count; i++) {
        if (has_all(&chain->faces[i], cluster, count)) return i;
    }
    return count > 1 ? choose_face(chain, cluster, 1) : 0;
}

static void choose_faces(LtCharacters *characters, const LtChain *chain) {
    size_t face = 0;
    for (size_t start = 0, end = 0; start < characters->count; start = end) {
        for (end++; end < characters->count && !characters->items[end].starts_cluster;) end++;
        /* A joiner stays with the letters that it joins. */
        const bool stays = end == start + 1 && lt_character_is_invisible(characters->codepoints[start]);
        if (!stays) face = choose_face(chain, characters->codepoints + start, end - start);
        for (size_t i = start; i < end; i++) characters->items[i].face = (unsigned char)face;
    }
}

bool lt_characters_read(LtBytes text, const LtChain *chain, const char *language, const LtAllocator *allocator,
                        LtCharacters *characters) {
    *characters = (LtCharacters){lt_allocate(allocator, text.size * sizeof(uint32_t)),
                                 lt_allocate(allocator, text.size * sizeof(LtCharacter)), 0};
    char *breaks = lt_allocate(allocator, text.size);
    const bool has_memory = characters->codepoints && characters->items && breaks;
    if (has_memory) {
        decode(text, characters);
        find_breaks(characters, language, breaks);
        replace_controls(characters);
        if (chain->count > 1) choose_faces(characters, chain);
    }
    lt_free(allocator, breaks);
    return has_memory;
}

void lt_characters_free(LtCharacters *characters, const LtAllocator *allocator) {
    lt_free(allocator, characters->codepoints);
    lt_free(allocator, characters->items);
    *characters = (LtCharacters){0};
}
