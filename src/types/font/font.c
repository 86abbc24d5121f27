#include "types/built_in.h"
#include "types/font/parse/bmfont.h"
#include "types/font/work.h"
#include "types/loading.h"

#include <lantern/scope.h>

#include <string.h>

enum { DEFAULT_SIZE = 32, LARGEST_SIZE = 4096, DEFAULT_CHARACTER_COUNT = 95 };

/* raylib's default font has no gap between its letters, and a game that expected a TTF adds none. */
static void make_placeholder(LtLoad *load) {
    Font font = GetFontDefault();
    GlyphInfo *glyphs = font.glyphs ? lt_load_allocate(load, (size_t)font.glyphCount * sizeof *glyphs) : NULL;
    if (!glyphs) return;
    for (int i = 0; i < font.glyphCount; i++) {
        glyphs[i] = font.glyphs[i];
        glyphs[i].advanceX = (int)font.recs[i].width + 1;
    }
    font.glyphs = glyphs;
    *(Font *)lt_load_value(load) = font;
}

static LtStatus read_options(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    int filter = -1;
    work->size = DEFAULT_SIZE;
    LT_TRY(lt_load_option_int(load, "size", 1, LARGEST_SIZE, &work->size));
    LT_TRY(lt_load_option_int(load, "face", 0, UINT16_MAX, &work->face));
    LT_TRY(lt_load_option_choice(load, "filter", "point bilinear trilinear", &filter));
    work->style = lt_load_option(load, "style");
    work->filter = (LtFilter)(LT_FILTER_POINT + filter);

    const char *ranges = lt_load_option(load, "chars");
    const char *text_path = lt_load_option(load, "chars_from");
    work->has_own_charset = ranges || text_path;
    LtBytes text = {0};
    if (text_path) LT_TRY(lt_load_read_text(load, text_path, &text));
    const LtFormat format = lt_sniff(text);
    if (format != LT_FORMAT_TEXT && format != LT_FORMAT_EMPTY && format != LT_FORMAT_HTML) {
        return lt_load_fail(load, LT_BAD_DATA, "'%s' is not text (found: %s); chars_from takes the game's own text",
                            text_path, lt_sniff_name(format));
    }
    LtError error;
    const LtStatus status = lt_charset_make(ranges ? ranges : "32-126", text, lt_limits_of(load)->glyphs,
                                            lt_allocator_of(load), &work->charset, &error);
    return lt_pass_on(load, NULL, status, &error);
}

static LtStatus decode_bitmap(LtLoad *load, LtBytes file, LtFormat format) {
    LtFontWork *work = lt_load_work(load);
    if (lt_sniff_medium(format) == LT_MEDIUM_IMAGE) {
        LT_TRY(lt_font_decode_image(load, file));
    } else {
        if (format == LT_FORMAT_TEXT) LT_TRY(lt_as_source(load, LT_MEDIUM_FONT, &file));
        if (format != LT_FORMAT_TEXT || !lt_bmfont_is(file)) return lt_refuse(load, NULL, format, LT_MEDIUM_FONT);
        work->format = "BMFont";
        LT_TRY(lt_font_decode_bmfont(load, file));
    }
    if (work->style) lt_load_warn(load, "a bitmap font has one style; leave out the style option");
    const Font *font = lt_load_value(load);
    if (lt_load_option(load, "size") && work->size != font->baseSize) {
        lt_load_warn(load, "a bitmap font has one size, here %d; leave out the size option, and scale it in DrawTextEx",
                     font->baseSize);
    }
    return LT_OK;
}

LtStatus lt_font_read_file(LtLoad *load, LtBytes *file) {
    LT_TRY(lt_load_read(load, NULL, file));
    if (file->size != strlen(LT_LEFT_OUT_FONT) || memcmp(file->data, LT_LEFT_OUT_FONT, file->size) != 0) return LT_OK;
    return lt_load_fail(load, LT_NOT_FOUND,
                        "the pack has only the baked glyphs of this font, since the game's code asks for no others; to "
                        "keep its file, give it `subset = false` in lantern.toml");
}

static LtStatus start(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    work->baked.coverage.allocator = lt_allocator_of(load);
    work->flaws.allocator = lt_allocator_of(load);
    LT_TRY(read_options(load));
    LT_TRY(lt_font_details_make(load, &work->details));

    char key[LT_FONT_KEY_SIZE];
    lt_font_write_key(work, key);
    LtLoadFile *baked = NULL;
    if (lt_load_open_cooked(load, key, &baked)) {
        work->format = "baked";
        LT_TRY(lt_font_details_name_own_face(load, work->details));
        return lt_font_open_baked(load, baked);
    }

    LtBytes file;
    LT_TRY(lt_font_read_file(load, &file));
    const LtFormat format = lt_sniff(file);
    work->format = lt_sniff_name(format);
    if (!lt_is_outline_format(format)) return decode_bitmap(load, file, format);
    LT_TRY(lt_font_details_name_own_face(load, work->details));
    return lt_font_open_outlines(load, file);
}

static LtStatus decode(LtLoad *load) {
    const LtFontWork *work = lt_load_work(load);
    LT_TRY(work->step ? work->step(load) : start(load));
    while (work->step) {
        if (lt_load_should_yield(load)) return LT_PENDING;
        LT_TRY(work->step(load));
    }
    if (work->flaws.failed) return lt_fail_for_memory(load);
    if (work->flaws.size > 0) lt_load_warn(load, "%s", lt_buffer_string(&work->flaws));
    return LT_OK;
}

static LtStatus finish(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    Font *font = lt_load_value(load);
    LT_TRY(lt_font_details_finish(load, work->details));
    if (work->upload.texture.id == 0) {
        work->upload = (LtUpload){.texture = {0, work->atlas.width, work->atlas.height, 1, work->atlas.format},
                                  .faces = {{.pixels = work->atlas.data}},
                                  .sampling = {.filter = work->filter}};
    }
    const LtStatus status = lt_upload_step(load, &work->upload);
    font->texture = work->upload.texture;
    return status;
}

static void unload(LtLoad *load) {
    const Font *font = lt_load_value(load);
    if (lt_load_id(load)) lt_pixels_unload(lt_load_store(load), font->texture);
    if (lt_load_id(load)) lt_font_details_free(lt_load_store(load), lt_font_details_of(lt_load_store(load), font));
    lt_load_free(load, font->glyphs);
}

static void discard(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    lt_load_free(load, work->charset.codepoints);
    lt_load_free(load, work->atlas.data);
    lt_load_free(load, work->baked_bytes);
    lt_typeface_close(work->typeface);
    lt_buffer_free(&work->repaired);
    lt_buffer_free(&work->flaws);
    lt_baked_font_free(&work->baked);
    if (work->details && !work->details->font) lt_font_details_free(lt_load_store(load), work->details);
    if (lt_load_status(load) != LT_OK) unload(load);
}

const LtType lt_font_type = {
    .name = "font",
    .value_size = sizeof(Font),
    .work_size = sizeof(LtFontWork),
    .options = "size chars chars_from face style filter fallback subset",
    .placeholder = make_placeholder,
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
};

static const Texture *preview(const void *value) {
    return &((const Font *)value)->texture;
}

const LtBuiltIn lt_font_built_in = {.type = &lt_font_type, .preview = preview};

static void report_gaps(LtStore *store, const LtAsset *id, const Font *value) {
    LtFontDetails *details = lt_font_details_of(store, value);
    if (!details || !details->has_unreported_gaps) return;
    details->has_unreported_gaps = false;
    lt_store_report(store, LT_REPORT_WARNING, id,
                    "the font has no Latin letters, and a Font gets only ASCII unless the chars option asks for other "
                    "characters; use that option, or draw with lt_text_draw");
}

static Font font_of(LtScope *scope, const LtAsset *id, const Font *value) {
    if (!value || !value->glyphs) return GetFontDefault();
    if (value->glyphCount < DEFAULT_CHARACTER_COUNT) report_gaps(lt_scope_store(scope), id, value);
    return *value;
}

LtFontId lt_font_id(LtStore *store, const char *name) {
    return (LtFontId)lt_asset_id(store, lt_font_type.name, name);
}

Font(lt_font)(LtScope *scope, LtFontId id) {
    return font_of(scope, LT_ASSET(id), lt_asset_value(scope, &lt_font_type, id));
}

Font lt_load_font(LtScope *scope, const char *name) {
    const Font *value = lt_load_asset(scope, &lt_font_type, name);
    return font_of(scope, value && name ? LT_ASSET(lt_font_id(lt_scope_store(scope), name)) : NULL, value);
}
