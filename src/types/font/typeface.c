#include "types/font/typeface.h"

#include "base/text.h"
#include "types/font/parse/charset.h"

#include <ft2build.h>

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftmm.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

/* The characters of Mac OS Roman from 128 up. Old fonts may have no other character map. */
static const uint16_t mac_roman[] = {
    0x00C4, 0x00C5, 0x00C7, 0x00C9, 0x00D1, 0x00D6, 0x00DC, 0x00E1, 0x00E0, 0x00E2, 0x00E4, 0x00E3, 0x00E5,
    0x00E7, 0x00E9, 0x00E8, 0x00EA, 0x00EB, 0x00ED, 0x00EC, 0x00EE, 0x00EF, 0x00F1, 0x00F3, 0x00F2, 0x00F4,
    0x00F6, 0x00F5, 0x00FA, 0x00F9, 0x00FB, 0x00FC, 0x2020, 0x00B0, 0x00A2, 0x00A3, 0x00A7, 0x2022, 0x00B6,
    0x00DF, 0x00AE, 0x00A9, 0x2122, 0x00B4, 0x00A8, 0x2260, 0x00C6, 0x00D8, 0x221E, 0x00B1, 0x2264, 0x2265,
    0x00A5, 0x00B5, 0x2202, 0x2211, 0x220F, 0x03C0, 0x222B, 0x00AA, 0x00BA, 0x03A9, 0x00E6, 0x00F8, 0x00BF,
    0x00A1, 0x00AC, 0x221A, 0x0192, 0x2248, 0x2206, 0x00AB, 0x00BB, 0x2026, 0x00A0, 0x00C0, 0x00C3, 0x00D5,
    0x0152, 0x0153, 0x2013, 0x2014, 0x201C, 0x201D, 0x2018, 0x2019, 0x00F7, 0x25CA, 0x00FF, 0x0178, 0x2044,
    0x20AC, 0x2039, 0x203A, 0xFB01, 0xFB02, 0x2021, 0x00B7, 0x201A, 0x201E, 0x2030, 0x00C2, 0x00CA, 0x00C1,
    0x00CB, 0x00C8, 0x00CD, 0x00CE, 0x00CF, 0x00CC, 0x00D3, 0x00D4, 0xF8FF, 0x00D2, 0x00DA, 0x00DB, 0x00D9,
    0x0131, 0x02C6, 0x02DC, 0x00AF, 0x02D8, 0x02D9, 0x02DA, 0x00B8, 0x02DD, 0x02DB, 0x02C7};

/* Outlines come in the font's own units, without hinting, and are scaled here by raylib's arithmetic. */
#define LOAD_FLAGS (FT_LOAD_NO_SCALE | FT_LOAD_NO_HINTING | FT_LOAD_NO_AUTOHINT)

enum { SUBPIXELS = 64, SYMBOL_AREA = 0xF000, MOST_AXES = 64, LISTED_STYLES_SIZE = 600 };

/* What comes before each block that FreeType takes. All of a typeface's blocks form a ring. */
typedef struct Block {
    struct Block *previous, *next;
    size_t capacity;
} Block;

#define BLOCK_SIZE LT_ALIGN(sizeof(Block))

struct LtTypeface {
    struct FT_MemoryRec_ memory;
    const LtAllocator *allocator;
    Block blocks;
    size_t bytes_taken, most_bytes; /* by FreeType */
    jmp_buf escape;                 /* set by each function that has FreeType allocate */
    bool is_past_budget, has_escaped;
    FT_Library library;
    FT_Face face;
    int ascent, height; /* in the font's units */
    unsigned style_number;
    float scale; /* of the glyph that was loaded last */
};

/* ---- FreeType's memory ------------------------------------------------------------------------------------------- */

static Block *block_of(void *bytes) {
    return (Block *)((unsigned char *)bytes - BLOCK_SIZE);
}

/* After a failed allocation FreeType may go on with a part of the font missing, and version 2.12 may crash. So it never
 * sees one: this jumps out of it, and the blocks are freed without its help. */
static void *allocate(FT_Memory memory, long size) {
    LtTypeface *typeface = memory->user;
    typeface->is_past_budget = (size_t)size > typeface->most_bytes - typeface->bytes_taken;
    Block *block = typeface->is_past_budget ? NULL : lt_allocate(typeface->allocator, BLOCK_SIZE + (size_t)size);
    typeface->has_escaped = !block;
    if (!block) longjmp(typeface->escape, 1);
    *block = (Block){&typeface->blocks, typeface->blocks.next, (size_t)size};
    block->previous->next = block->next->previous = block;
    typeface->bytes_taken += block->capacity;
    return (unsigned char *)block + BLOCK_SIZE;
}

static void release(FT_Memory memory, void *bytes) {
    LtTypeface *typeface = memory->user;
    const Block *block = block_of(bytes);
    block->previous->next = block->next;
    block->next->previous = block->previous;
    typeface->bytes_taken -= block->capacity;
    lt_free(typeface->allocator, block);
}

/* FreeType grows some lists by a few items at a time. Doubling keeps the copying linear. */
static void *reallocate(FT_Memory memory, long old_size, long size, void *bytes) {
    if ((size_t)size <= block_of(bytes)->capacity) return bytes;
    void *larger = allocate(memory, old_size < INT32_MAX / 2 ? LT_MAX(size, 2 * old_size) : size);
    memcpy(larger, bytes, (size_t)old_size);
    release(memory, bytes);
    return larger;
}

static LtStatus fail_for_memory(const LtTypeface *typeface, LtError *error) {
    if (!typeface->is_past_budget) return lt_fail_memory(error);
    return lt_fail(error, LT_TOO_LARGE,
                   "the font needs far more memory than a real font of its size, so it is damaged; copy or export it "
                   "again");
}

/* ---- Opening ----------------------------------------------------------------------------------------------------- */

static LtStatus fail_to_open(const LtSfnt *font, FT_Error code, LtError *error) {
    const char *flaw = font->flaw[0] ? font->flaw : "the font is damaged: its tables cannot be read";
    return lt_fail(error, LT_BAD_DATA, "%s (FreeType's error 0x%02X); copy or download it again", flaw, (unsigned)code);
}

/* "SemiBold", "Semi Bold" and "semi-bold" are the same. */
static bool is_same_style(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " -_");
        b += strspn(b, " -_");
        if (lt_ascii_upper(*a) != lt_ascii_upper(*b)) return false;
        if (!*a) return true;
    }
}

/* FreeType 2.12 reads a style's negative coordinates as unsigned, which leaves its italics upright. */
static void mend_coordinates(FT_Face face) {
    FT_Fixed coordinates[MOST_AXES];
    if (FT_Get_Var_Design_Coordinates(face, MOST_AXES, coordinates) != 0) return;
    bool is_wrong = false;
    for (FT_UInt i = 0; i < MOST_AXES; i++) {
        is_wrong |= coordinates[i] != (int32_t)coordinates[i];
        coordinates[i] = (int32_t)coordinates[i];
    }
    if (is_wrong) FT_Set_Var_Design_Coordinates(face, MOST_AXES, coordinates);
}

/* Style 0 is the font's default, which is all that a static font has. */
static LtStatus choose_style(LtTypeface *typeface, const char *style, LtError *error) {
    FT_Face face = typeface->face;
    const FT_UInt named_count = (FT_UInt)(face->style_flags >> 16);
    char listed[LISTED_STYLES_SIZE] = "";
    for (FT_UInt number = named_count > 0 ? 1 : 0; number <= named_count; number++) {
        if (number > 0 && FT_Set_Named_Instance(face, number) != 0) continue;
        const char *name = face->style_name ? face->style_name : "Regular";
        if (is_same_style(name, style)) {
            if (number > 0) mend_coordinates(face);
            typeface->style_number = number;
            return LT_OK;
        }
        const size_t used = strlen(listed);
        snprintf(listed + used, sizeof listed - used, "%s%s", used > 0 ? ", " : "", name);
    }
    if (named_count > 0) return lt_fail(error, LT_BAD_NAME, "there is no style '%s'; the font has %s", style, listed);
    return lt_fail(error, LT_BAD_NAME,
                   "there is no style '%s', because the font has only one, %s; load the file or the face of that style",
                   style, listed);
}

/* Some builds of FreeType guess a Unicode map from the glyphs' names. The file's own maps are the same everywhere. */
static void choose_character_map(FT_Face face) {
    const FT_Long format = face->charmap ? FT_Get_CMap_Format(face->charmap) : -1;
    if (format >= 0 && format <= 13) return;
    if (FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL) == 0) return;
    if (FT_Select_Charmap(face, FT_ENCODING_APPLE_ROMAN) == 0) return;
    if (!face->charmap && face->num_charmaps > 0) FT_Set_Charmap(face, face->charmaps[0]);
}

/* raylib's size is the distance from the ascent to the descent of the 'hhea' table. Some fonts leave those at zero. */
static void measure_height(LtTypeface *typeface) {
    FT_Face face = typeface->face;
    const TT_HoriHeader *header = FT_Get_Sfnt_Table(face, FT_SFNT_HHEA);
    const bool is_stated = header && header->Ascender > header->Descender;
    typeface->ascent = is_stated ? header->Ascender : face->ascender;
    typeface->height = typeface->ascent - (is_stated ? header->Descender : face->descender);
    if (typeface->height > 0) return;
    typeface->height = face->units_per_EM;
    typeface->ascent = typeface->height * 4 / 5;
}

static LtStatus open_face(LtTypeface *typeface, const LtSfnt *font, int face, LtError *error) {
    FT_Error code = FT_New_Library(&typeface->memory, &typeface->library);
    if (code != 0) return fail_to_open(font, code, error);
    FT_Add_Default_Modules(typeface->library);
    code = FT_New_Memory_Face(typeface->library, font->bytes.data, (FT_Long)font->bytes.size, face, &typeface->face);
    if (code != 0) return fail_to_open(font, code, error);
    if (FT_IS_SCALABLE(typeface->face)) return LT_OK;
    if (font->lacks_outlines) return lt_fail(error, LT_BAD_DATA, "%s; copy or download it again", font->flaw);
    return lt_fail(error, LT_UNSUPPORTED,
                   "the font has no outlines, as with bitmap and colour emoji fonts; use one that has");
}

static LtStatus prepare(LtTypeface *typeface, const LtSfnt *font, int face, const char *style, LtError *error) {
    LT_TRY(open_face(typeface, font, face, error));
    choose_character_map(typeface->face);
    if (!typeface->face->charmap) {
        return lt_fail(error, LT_BAD_DATA,
                       "the font's character map, the 'cmap' table, is missing or damaged; copy or export it again");
    }
    if (style && font->lacks_variations) {
        return lt_fail(error, LT_BAD_DATA, "%s, so its styles are lost; copy or download it again", font->flaw);
    }
    if (style) LT_TRY(choose_style(typeface, style, error));
    measure_height(typeface);
    return LT_OK;
}

LtStatus lt_typeface_open(const LtSfnt *font, int face, const char *style, const LtAllocator *allocator,
                          LtTypeface **typeface, LtError *error) {
    LtTypeface *const opened = *typeface = lt_allocate(allocator, sizeof *opened);
    if (!opened) return lt_fail_memory(error);
    *opened = (LtTypeface){
        .memory = {opened, allocate, release, reallocate},
        .allocator = allocator,
        .blocks = {&opened->blocks, &opened->blocks, 0},
        /* Real fonts stay far below this. It stops glyphs that are made of one another, many levels deep. */
        .most_bytes = 16 * LT_MIB + 4 * LT_MIN(font->expanded_size, SIZE_MAX / 8),
    };
    if (setjmp(opened->escape) != 0) return fail_for_memory(*typeface, error);
    return prepare(opened, font, face, style, error);
}

void lt_typeface_close(LtTypeface *typeface) {
    if (!typeface) return;
    for (const Block *block = typeface->blocks.next; block != &typeface->blocks;) {
        const Block *next = block->next;
        lt_free(typeface->allocator, block);
        block = next;
    }
    lt_free(typeface->allocator, typeface);
}

/* ---- Glyphs ------------------------------------------------------------------------------------------------------ */

static FT_UInt find_glyph(FT_Face face, FT_ULong codepoint) {
    const FT_Encoding encoding = face->charmap->encoding;
    if (encoding == FT_ENCODING_MS_SYMBOL) {
        /* Windows and browsers also give the symbol at U+F041 for an 'A'. */
        const FT_UInt index = FT_Get_Char_Index(face, codepoint);
        return index == 0 && codepoint <= 0xFF ? FT_Get_Char_Index(face, SYMBOL_AREA + codepoint) : index;
    }
    if (encoding == FT_ENCODING_UNICODE || codepoint < 128) return FT_Get_Char_Index(face, codepoint);
    for (size_t i = 0; encoding == FT_ENCODING_APPLE_ROMAN && i < LT_COUNT(mac_roman); i++) {
        if (mac_roman[i] == codepoint) return FT_Get_Char_Index(face, (FT_ULong)(128 + i));
    }
    return 0;
}

/* A measure that is past the limit stays past it, and fits an int. */
static int to_pixels(float pixels) {
    return (int)fmaxf(-2.0f * LT_GLYPH_MEASURE_LIMIT, fminf(pixels, 2.0f * LT_GLYPH_MEASURE_LIMIT));
}

static int baseline_of(const LtTypeface *typeface) {
    return to_pixels((float)typeface->ascent * typeface->scale);
}

static LtStatus load_glyph(LtTypeface *typeface, int codepoint, int size, LtGlyph *glyph) {
    FT_Face face = typeface->face;
    const FT_UInt index = find_glyph(face, (FT_ULong)codepoint);
    if (index == 0) return LT_NOT_FOUND;
    FT_Fixed advance = 0;
    const bool is_loaded =
        FT_Get_Advance(face, index, LOAD_FLAGS, &advance) == 0 && FT_Load_Glyph(face, index, LOAD_FLAGS) == 0;
    if (!is_loaded) return LT_BAD_DATA;

    const float scale = typeface->scale = (float)size / (float)typeface->height;
    *glyph = (LtGlyph){.codepoint = codepoint, .advance = LT_MAX(to_pixels((float)advance * scale), 0)};
    FT_BBox box;
    FT_Outline_Get_CBox(&face->glyph->outline, &box);
    const int left = to_pixels(floorf((float)box.xMin * scale));
    const int right = to_pixels(ceilf((float)box.xMax * scale));
    const int top = to_pixels(floorf(-(float)box.yMax * scale));
    const int bottom = to_pixels(ceilf(-(float)box.yMin * scale));
    if (left == right || top == bottom) return LT_OK;
    glyph->width = right - left;
    glyph->height = bottom - top;
    glyph->offset_x = left;
    glyph->offset_y = baseline_of(typeface) + top;
    if (advance == 0) lt_glyph_note_zero_advance(glyph);
    return LT_OK;
}

LtStatus lt_typeface_load_glyph(LtTypeface *typeface, int codepoint, int size, LtGlyph *glyph, LtError *error) {
    if (setjmp(typeface->escape) != 0) return fail_for_memory(typeface, error);
    return load_glyph(typeface, codepoint, size, glyph);
}

/* The rasteriser works on the stack, and allocates nothing. */
bool lt_typeface_draw_outline(LtTypeface *typeface, LtGlyphRaster raster, unsigned char *coverage) {
    FT_Outline *outline = &typeface->face->glyph->outline;
    const float scale = raster.scale * SUBPIXELS;
    const long x = lrintf(raster.x * SUBPIXELS), y = lrintf(raster.y * SUBPIXELS);
    for (int i = 0; i < (int)outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        *point = (FT_Vector){lrintf((float)point->x * scale) + x, lrintf((float)point->y * scale) + y};
    }
    FT_Bitmap bitmap = {.rows = (unsigned)raster.height,
                        .width = (unsigned)raster.width,
                        .pitch = raster.width,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    bitmap.buffer = coverage;
    return FT_Outline_Get_Bitmap(typeface->library, outline, &bitmap) == 0;
}

bool lt_typeface_draw_glyph(LtTypeface *typeface, const LtGlyph *glyph, unsigned char *coverage) {
    const int bottom = baseline_of(typeface) - glyph->offset_y - glyph->height;
    const LtGlyphRaster raster = {typeface->scale, (float)-glyph->offset_x, (float)-bottom, glyph->width,
                                  glyph->height};
    return lt_typeface_draw_outline(typeface, raster, coverage);
}

bool lt_typeface_range(const LtTypeface *typeface, uint32_t *first, uint32_t *last) {
    FT_UInt index = 0;
    FT_ULong code = FT_Get_Next_Char(typeface->face, ' ', &index);
    *first = (uint32_t)code;
    *last = 0;
    for (; index != 0 && code <= LT_LAST_CODEPOINT; code = FT_Get_Next_Char(typeface->face, code, &index)) {
        *last = (uint32_t)code;
    }
    return *last != 0;
}

uint32_t lt_typeface_next_character(const LtTypeface *typeface, uint32_t codepoint) {
    FT_UInt index = 0;
    const FT_ULong next = FT_Get_Next_Char(typeface->face, codepoint, &index);
    return index != 0 && next <= LT_LAST_CODEPOINT ? (uint32_t)next : 0;
}

/* Symbols and punctuation lie between the two ranges, and icons after them. */
bool lt_typeface_has_other_script(const LtTypeface *typeface) {
    const uint32_t alphabet = lt_typeface_next_character(typeface, 0x036F);
    const uint32_t east_asian = lt_typeface_next_character(typeface, 0x2FFF);
    return (alphabet != 0 && alphabet < 0x1E00) || (east_asian != 0 && east_asian < 0xD800);
}

/* ---- Glyphs by their index --------------------------------------------------------------------------------------- */

LtTypefaceInfo lt_typeface_info(const LtTypeface *typeface) {
    const FT_StreamRec *stream = typeface->face->stream;
    return (LtTypefaceInfo){typeface->ascent,
                            typeface->height,
                            LT_MAX(typeface->face->units_per_EM, 1),
                            typeface->style_number,
                            {stream->base, stream->size},
                            typeface->bytes_taken};
}

uint32_t lt_typeface_index_of(const LtTypeface *typeface, uint32_t codepoint) {
    return find_glyph(typeface->face, codepoint);
}

bool lt_typeface_is_spoilt(const LtTypeface *typeface) {
    return typeface->has_escaped;
}

int lt_typeface_advance(LtTypeface *typeface, uint32_t index) {
    if (typeface->has_escaped) return 0;
    if (setjmp(typeface->escape) != 0) return 0;
    FT_Fixed advance = 0;
    return FT_Get_Advance(typeface->face, index, LOAD_FLAGS, &advance) == 0 ? (int)advance : 0;
}

int lt_typeface_kerning(LtTypeface *typeface, uint32_t left, uint32_t right) {
    if (typeface->has_escaped) return 0;
    if (setjmp(typeface->escape) != 0) return 0;
    FT_Vector kerning = {0};
    return FT_Get_Kerning(typeface->face, left, right, FT_KERNING_UNSCALED, &kerning) == 0 ? (int)kerning.x : 0;
}

bool lt_typeface_load_outline(LtTypeface *typeface, uint32_t index, LtOutlineBox *box) {
    if (typeface->has_escaped) return false;
    if (setjmp(typeface->escape) != 0) return false;
    if (FT_Load_Glyph(typeface->face, index, LOAD_FLAGS) != 0) return false;
    FT_BBox corners;
    FT_Outline_Get_CBox(&typeface->face->glyph->outline, &corners);
    *box = (LtOutlineBox){corners.xMin, corners.yMin, corners.xMax, corners.yMax};
    return true;
}
