#include "types/font/tool/subset.h"

#include "base/cursor.h"

#include <hb-ot.h>
#include <hb-subset.h>

#include <string.h>

enum { SFNT_HEADER_SIZE = 12, TABLE_RECORD_SIZE = 16, MOST_FACES = 256 };

/* ---- The characters ---- */

static void add_with_parts(hb_set_t *set, const hb_set_t *in_font, hb_codepoint_t codepoint) {
    /* The vowels that HarfBuzz splits by rules of its own: those of Thai, Lao and Khmer. */
    static const hb_codepoint_t splits[][3] = {{0x0E33, 0x0E4D, 0x0E32}, {0x0EB3, 0x0ECD, 0x0EB2}, {0x17BE, 0x17C1},
                                               {0x17BF, 0x17C1},         {0x17C0, 0x17C1},         {0x17C4, 0x17C1},
                                               {0x17C5, 0x17C1},         {0x2011, 0x2010}};
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_set_add(set, codepoint);
    hb_set_add(set, hb_unicode_mirroring(unicode, codepoint));
    for (size_t i = 0; i < LT_COUNT(splits); i++) {
        for (size_t part = 1; splits[i][0] == codepoint && part < 3 && splits[i][part]; part++)
            hb_set_add(set, splits[i][part]);
    }
    /* The parts of a Korean syllable would bring thousands of glyphs, and are not used if the font has the whole. */
    if (hb_unicode_script(unicode, codepoint) == HB_SCRIPT_HANGUL && hb_set_has(in_font, codepoint)) return;
    hb_codepoint_t first = 0, second = 0;
    if (!hb_unicode_decompose(unicode, codepoint, &first, &second)) return;
    add_with_parts(set, in_font, first);
    if (second) add_with_parts(set, in_font, second);
}

/* Shaping joins a letter and its accent if the font has them as one. A letter may have two. */
static void add_wholes(hb_set_t *set, const hb_set_t *in_font) {
    for (int accents = 1; accents <= 2; accents++) {
        for (hb_codepoint_t whole = HB_SET_VALUE_INVALID, first = 0, second = 0; hb_set_next(in_font, &whole);) {
            const bool has_parts =
                hb_unicode_decompose(hb_unicode_funcs_get_default(), whole, &first, &second) && second;
            if (has_parts && hb_set_has(set, first) && hb_set_has(set, second)) hb_set_add(set, whole);
        }
    }
}

static void choose_characters(hb_face_t *face, const LtCharset *characters, hb_set_t *set) {
    enum { SYMBOL_AREA = 0xF000 };
    /* The layout itself may add these: a hyphen, and the marks for a missing, a lone and a broken character. */
    static const hb_codepoint_t always[] = {'-', '?', 0x25CC, 0xFFFD};
    hb_set_t *in_font = hb_set_create();
    hb_face_collect_unicodes(face, in_font);
    for (size_t i = 0; i < LT_COUNT(always); i++) hb_set_add(set, always[i]);
    for (size_t i = 0; i < characters->count; i++) {
        const hb_codepoint_t codepoint = (hb_codepoint_t)characters->codepoints[i];
        add_with_parts(set, in_font, codepoint);
        if (codepoint <= 0xFF && !hb_set_has(in_font, codepoint)) hb_set_add(set, SYMBOL_AREA + codepoint);
    }
    add_wholes(set, in_font);

    /* An Arabic font with no rules for joining has each form of a letter as a character. */
    hb_codepoint_t after_hebrew = 0x05FF;
    if (!hb_ot_layout_has_substitution(face) && hb_set_next(set, &after_hebrew) && after_hebrew < 0x0700) {
        hb_set_add_range(set, 0xFB50, 0xFEFC);
    }
    hb_set_destroy(in_font);
}

/* ---- One face ---- */

static bool has_table(hb_face_t *face, hb_tag_t tag) {
    hb_blob_t *table = hb_face_reference_table(face, tag);
    const bool has = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return has;
}

static bool kerns_by_gpos(hb_face_t *face) {
    hb_tag_t tag = 0;
    for (unsigned i = 0, count = 1; i < hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GPOS, i, &count, &tag);
         i++) {
        if (tag == HB_TAG('k', 'e', 'r', 'n')) return true;
    }
    return false;
}

/* The names stay, since they hold the licence and the styles. HarfBuzz cannot cut the old table of kerning down, so a
 * font that needs that table keeps it whole, and keeps the numbers of its glyphs. */
static void choose_tables(hb_face_t *face, hb_subset_input_t *input) {
    const hb_tag_t kern = HB_TAG('k', 'e', 'r', 'n');
    const bool keeps_kern = has_table(face, kern) && !kerns_by_gpos(face);
    hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_NOTDEF_OUTLINE |
                                         (keeps_kern ? HB_SUBSET_FLAGS_RETAIN_GIDS : HB_SUBSET_FLAGS_DEFAULT));
    hb_set_add_range(hb_subset_input_set(input, HB_SUBSET_SETS_NAME_ID), 0, UINT16_MAX);
    if (!keeps_kern) return;
    hb_set_del(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG), kern);
    hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG), kern);
}

/* `characters` may be NULL. */
static bool append_face(hb_blob_t *file, unsigned number, const LtCharset *characters, LtBuffer *out) {
    hb_face_t *face = hb_face_create(file, number), *subset = NULL;
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    if (input) {
        hb_set_add(hb_subset_input_unicode_set(input), ' ');
        if (characters) choose_characters(face, characters, hb_subset_input_unicode_set(input));
        choose_tables(face, input);
        subset = hb_subset_or_fail(face, input);
    }
    hb_blob_t *blob = subset ? hb_face_reference_blob(subset) : hb_blob_get_empty();
    unsigned size = 0;
    const char *bytes = hb_blob_get_data(blob, &size);
    if (size > 0) lt_buffer_append(out, bytes, size);
    hb_blob_destroy(blob);
    hb_face_destroy(subset);
    hb_subset_input_destroy(input);
    hb_face_destroy(face);
    return size > 0;
}

/* ---- A collection ---- */

static void put_be32(unsigned char *at, size_t value) {
    for (size_t i = 0; i < 4; i++) at[i] = (unsigned char)(value >> (24 - 8 * i));
}

/* In a collection, the places of a font's tables count from the start of the whole file. */
static void move_tables(LtBuffer *out, size_t start) {
    LtCursor font = lt_cursor((LtBytes){out->data + start, out->size - start});
    lt_cursor_skip(&font, 4);
    const size_t count = lt_cursor_be16(&font);
    for (size_t i = 0; i < count; i++) {
        font.position = SFNT_HEADER_SIZE + i * TABLE_RECORD_SIZE + 8;
        unsigned char *place = out->data + start + font.position;
        put_be32(place, start + lt_cursor_be32(&font));
    }
}

static bool append_collection(hb_blob_t *file, int face, const LtCharset *characters, LtBuffer *out) {
    const unsigned count = hb_face_count(file);
    lt_buffer_append(out, "ttcf\0\1\0\0", 8);
    lt_buffer_append_be(out, count, 4);
    if (count == 0 || count > MOST_FACES || !lt_buffer_extend(out, (size_t)count * 4)) return false;
    for (unsigned number = 0; number < count; number++) {
        lt_buffer_append(out, "\0\0\0", (4 - out->size % 4) % 4);
        const size_t start = out->size;
        const bool is_used = face == LT_EACH_FACE || (unsigned)face == number;
        if (!append_face(file, number, is_used ? characters : NULL, out) || out->failed) return false;
        put_be32(out->data + SFNT_HEADER_SIZE + (size_t)number * 4, start);
        move_tables(out, start);
    }
    return true;
}

LtStatus lt_font_subset(LtBytes sfnt, int face, const LtCharset *characters, LtBuffer *out, LtError *error) {
    hb_blob_t *file = hb_blob_create((const char *)sfnt.data, (unsigned)sfnt.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    const bool is_collection = sfnt.size >= 4 && memcmp(sfnt.data, "ttcf", 4) == 0;
    const bool is_made =
        is_collection ? append_collection(file, face, characters, out) : append_face(file, 0, characters, out);
    hb_blob_destroy(file);
    if (out->failed) return lt_fail_memory(error);
    return is_made ? LT_OK : lt_fail(error, LT_UNSUPPORTED, "HarfBuzz cannot make a subset of this font");
}
