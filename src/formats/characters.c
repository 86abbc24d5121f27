#include "formats/characters.h"

#include "base/memory.h"

typedef struct Range {
    uint32_t first, last;
} Range;

/* The ranges rise. */
static bool is_among(const Range *ranges, size_t count, uint32_t codepoint) {
    for (size_t i = 0; i < count && codepoint >= ranges[i].first; i++) {
        if (codepoint <= ranges[i].last) return true;
    }
    return false;
}

bool lt_character_is_invisible(uint32_t codepoint) {
    static const Range ranges[] = {{0x0000, 0x001F}, {0x007F, 0x009F}, {0x00AD, 0x00AD}, {0x034F, 0x034F},
                                   {0x061C, 0x061C}, {0x180B, 0x180F}, {0x200B, 0x200F}, {0x2028, 0x202E},
                                   {0x2060, 0x206F}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE0FFF}};
    return is_among(ranges, LT_COUNT(ranges), codepoint);
}

bool lt_character_is_space(uint32_t codepoint) {
    static const Range ranges[] = {{0x0020, 0x0020}, {0x00A0, 0x00A0}, {0x2000, 0x200A},
                                   {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}};
    return is_among(ranges, LT_COUNT(ranges), codepoint);
}

bool lt_character_needs_shaping(uint32_t codepoint) {
    static const Range ranges[] = {
        {0x0300, 0x036F},   /* combining accents */
        {0x0590, 0x109F},   /* Hebrew, Arabic, the scripts of India, Thai, Lao, Tibetan and Myanmar */
        {0x1100, 0x11FF},   /* the parts of Korean syllables */
        {0x1700, 0x1CFF},   /* Khmer, Mongolian and others of South East Asia */
        {0x202E, 0x202E},   /* turns text around */
        {0x3099, 0x309A},   /* combining marks of kana */
        {0xA800, 0xABFF},   /* more of South and South East Asia */
        {0xFB1D, 0xFDFF},   /* forms of Hebrew and Arabic */
        {0xFE70, 0xFEFC},   /* more of Arabic */
        {0x10800, 0x11FFF}, /* historic and rarer scripts */
        {0x1E800, 0x1EFFF},
    };
    return is_among(ranges, LT_COUNT(ranges), codepoint);
}
