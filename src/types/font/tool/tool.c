#include "types/tool.h"

#include "base/text.h"
#include "types/font/tool/needs.h"
#include "types/font/tool/subset.h"
#include "types/font/work.h"
#include "types/loading.h"
#include "types/pixels/parse/png.h"
#include "vfs/vfs.h"

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtFontWork *work = lt_load_work(load);
    const Font *font = lt_load_value(load);
    lt_json_string(json, "format", work->format);
    lt_json_integer(json, "size", font->baseSize);
    lt_json_integer(json, "glyphs", font->glyphCount);
    lt_json_integer(json, "width", work->atlas.width);
    lt_json_integer(json, "height", work->atlas.height);
    return LT_OK;
}

/* The atlas, as an RGBA PNG. */
static LtStatus write_atlas(LtLoad *load, LtBuffer *file) {
    Image atlas = ImageCopy(((const LtFontWork *)lt_load_work(load))->atlas);
    ImageFormat(&atlas, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    if (!atlas.data) return lt_fail_for_memory(load);
    LtError error;
    const LtStatus status = lt_png_write(atlas.data, (size_t)atlas.width, (size_t)atlas.height, true, file, &error);
    UnloadImage(atlas);
    return lt_pass_on(load, NULL, status, &error);
}

/* ---- The font's own file ---- */

/* Zero is closed. */
typedef struct Outlines {
    LtBuffer repaired;
    LtTypeface *typeface;
} Outlines;

static LtStatus open_outlines(LtLoad *load, LtBytes file, Outlines *outlines) {
    LtSfnt sfnt = {0};
    return lt_font_open_typeface(load, file, &outlines->repaired, &sfnt, &outlines->typeface);
}

static void close_outlines(Outlines *outlines) {
    lt_typeface_close(outlines->typeface);
    lt_buffer_free(&outlines->repaired);
}

static LtStatus find_characters(LtLoad *load, const uint32_t *codepoints, size_t count, bool *has) {
    LtBytes file;
    Outlines outlines = {0};
    LT_TRY(lt_load_read(load, NULL, &file));
    const LtStatus status = lt_is_outline_format(lt_sniff(file)) ? open_outlines(load, file, &outlines) : LT_OK;
    const Font *font = lt_load_value(load);
    for (size_t i = 0; i < count && status == LT_OK; i++) {
        const int codepoint = (int)codepoints[i];
        has[i] = outlines.typeface ? lt_typeface_index_of(outlines.typeface, codepoints[i]) != 0
                                   : font->glyphs[GetGlyphIndex(*font, codepoint)].value == codepoint;
    }
    close_outlines(&outlines);
    return status;
}

/* ---- Cooking ---- */

/* HarfBuzz reads fewer kinds of character map than Lantern does. */
static LtStatus compare_subset(LtLoad *load, const LtTypeface *whole, LtBytes subset, const LtCharset *needs,
                               LtError *flaw) {
    const LtFontWork *work = lt_load_work(load);
    LtTypeface *typeface = NULL;
    LtStatus status = lt_typeface_open(&(LtSfnt){.bytes = subset, .expanded_size = subset.size}, work->face,
                                       work->style, NULL, &typeface, flaw);
    for (size_t i = 0; i < needs->count && status == LT_OK; i++) {
        const uint32_t codepoint = (uint32_t)needs->codepoints[i];
        if (lt_typeface_index_of(whole, codepoint) == 0 || lt_typeface_index_of(typeface, codepoint) != 0) continue;
        status = lt_fail(flaw, LT_UNSUPPORTED, "its subset would lack U+%04X", (unsigned)codepoint);
    }
    lt_typeface_close(typeface);
    return status;
}

/* Leaves `subset` empty if the whole file has to stay. */
static LtStatus make_subset(LtLoad *load, const LtTypeface *whole, LtBuffer *subset) {
    const LtFontWork *work = lt_load_work(load);
    LtCharset needs;
    LT_TRY(lt_font_find_needs(load, &needs));
    LtError error;
    const int face = lt_load_option(load, "face") ? work->face : LT_EACH_FACE;
    LtStatus status = lt_font_subset(lt_typeface_info(whole).sfnt, face, &needs, subset, &error);
    if (status == LT_OK) status = compare_subset(load, whole, lt_buffer_bytes(subset), &needs, &error);
    lt_load_free(load, needs.codepoints);
    if (status == LT_OK) return LT_OK;
    lt_buffer_free(subset);
    if (status == LT_OUT_OF_MEMORY) return lt_fail_for_memory(load);
    lt_load_warn(load, "the pack keeps the whole file, because %s", error.cause);
    return LT_OK;
}

static LtStatus cook_subset(LtLoad *load, LtCookedList *outputs) {
    LtBytes file;
    LT_TRY(lt_load_read(load, NULL, &file));
    if (!lt_is_outline_format(lt_sniff(file))) return LT_OK;
    Outlines outlines = {0};
    LtCooked subset = {0};
    LtStatus status = open_outlines(load, file, &outlines);
    if (status == LT_OK) status = make_subset(load, outlines.typeface, &subset.bytes);
    close_outlines(&outlines);
    if (subset.bytes.size == 0 || LT_PUSH(NULL, outputs, subset)) return status;
    lt_buffer_free(&subset.bytes);
    return lt_fail_for_memory(load);
}

static LtStatus cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {
    (void)cooking;
    LtCooked baked = {0};
    if (!lt_font_cook_key(load, baked.key)) return LT_OK;
    if (!LT_PUSH(NULL, outputs, baked)) return lt_fail_for_memory(load);
    LT_TRY(lt_font_cook(load, &outputs->items[outputs->count - 1].bytes));
    bool wants_subset = false;
    LT_TRY(lt_load_option_bool(load, "subset", &wants_subset));
    return wants_subset ? cook_subset(load, outputs) : LT_OK;
}

/* A language or a mod may replace the file that chars_from names, and then other glyphs are needed. */
static void stand_in(LtLoad *load, LtBuffer *entry) {
    bool may_go = true;
    char key[LT_FONT_KEY_SIZE];
    lt_load_option_bool(load, "subset", &may_go);
    if (may_go && !lt_load_option(load, "chars_from") && lt_font_cook_key(load, key)) {
        lt_buffer_append_string(entry, LT_LEFT_OUT_FONT);
    }
}

/* An older Lantern would refuse the options in the pack's lantern.toml. */
static int pack_version(LtVfs *vfs, const char *path) {
    const LtSettings settings = lt_vfs_settings(vfs, path);
    for (size_t i = 0; i < settings.option_count; i++) {
        if (lt_word_index("fallback subset", settings.options[i].key) >= 0) return 2;
    }
    return 1;
}

const LtTypeTool lt_font_tool = {
    .type = &lt_font_type,
    .describe = describe,
    .write = write_atlas,
    .uses_other_files = true,
    .cook = cook,
    .pack_version = pack_version,
    .calls_by_name = "lt_text_draw lt_text_measure lt_load_font lt_font_id lt_font_type lt_asset_id lt_load_data "
                     "lt_data_id lt_data_type",
    .stand_in = stand_in,
    .find_characters = find_characters,
};
