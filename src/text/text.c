#include <lantern/text.h>

#include "base/thread.h"
#include "base/unicode.h"
#include "store/client.h"
#include "text/state.h"
#include "types/font/parse/charset.h"
#include "types/gl/gl.h"

#include <math.h>
#include <string.h>

#define LONGEST_TEXT LT_MIB
enum { MOST_MISSING_REPORTS = 100 };

static void start(LtStore *store, void *state) {
    *(LtTextState *)state =
        (LtTextState){store, .layouts.table.allocator = &lt_store_desc(store)->allocator, .glyphs.store = store};
}

static void update(LtStore *store, void *text_state) {
    (void)store;
    LtTextState *state = text_state;
    state->spent_ms = state->expected_ms = 0;
    lt_layout_cache_update(&state->layouts);
    lt_glyph_cache_update(&state->glyphs);
}

static void stop(LtStore *store, void *text_state) {
    LtTextState *state = text_state;
    lt_layout_cache_free(&state->layouts);
    lt_glyph_cache_free(&state->glyphs);
    lt_free(&lt_store_desc(store)->allocator, state->quads.items);
    lt_free(&lt_store_desc(store)->allocator, state->reported);
    *state = (LtTextState){.has_stopped = true};
}

/* NULL if memory ran out, and while the store shuts down. */
static LtTextState *state_of(LtStore *store) {
    static const LtService service = {sizeof(LtTextState), .start = start, .update = update, .stop = stop};
    LtTextState *state = lt_store_service(store, &service);
    if (!state || state->has_stopped) return NULL;
    if (!state->has_face_type) {
        state->has_face_type =
            lt_store_add_type(store, &lt_font_file_type) == LT_OK && lt_font_bring_faces(store, &lt_font_file_type);
    }
    return state->has_face_type ? state : NULL;
}

LtStatus lt_text_prepare(LtStore *store) {
    if (!lt_check_store(store, __func__)) return LT_MISUSE;
    return state_of(store) ? LT_OK : LT_OUT_OF_MEMORY;
}

static bool is_first_report(LtTextState *state, uint32_t codepoint) {
    if (!state->reported)
        state->reported = lt_allocate_zeroed(state->layouts.table.allocator, LT_LAST_CODEPOINT / 8 + 1, 1);
    const unsigned char bit = (unsigned char)(1 << codepoint % 8);
    if (!state->reported || (state->reported[codepoint / 8] & bit)) return false;
    state->reported[codepoint / 8] |= bit;
    return true;
}

/* A report's callback may draw text, and so end the layout. This works on what it has copied. */
static void report_gaps(LtTextState *state, const LtTextLayout *layout, const LtAsset *font) {
    uint32_t missing[MOST_MISSING_REPORTS];
    size_t count = 0;
    for (size_t i = 0; i < layout->missing.count && state->report_count < MOST_MISSING_REPORTS; i++) {
        if (!is_first_report(state, layout->missing.items[i])) continue;
        missing[count++] = layout->missing.items[i];
        state->report_count++;
    }
    if (layout->unshaped && !state->has_reported_shaping) {
        state->has_reported_shaping = true;
        lt_store_report(state->store, LT_REPORT_WARNING, font,
                        "U+%04X needs shaping, which this web build leaves out, so its text is drawn wrongly; add "
                        "SHAPING to lantern_add_release",
                        (unsigned)layout->unshaped);
    }
    for (size_t i = 0; i < count; i++) {
        char character[LT_UTF8_LONGEST];
        const int length = (int)lt_utf8_encode(missing[i], character);
        const bool is_last = i + 1 == count && state->report_count == MOST_MISSING_REPORTS;
        lt_store_report(state->store, LT_REPORT_WARNING, font,
                        "no font has the character U+%04X (%.*s); add one that has it with the fallback option%s",
                        (unsigned)missing[i], length, character,
                        is_last ? ". No more such characters are reported" : "");
    }
}

/* NULL if memory ran out. */
static const LtTextLayout *get_layout(LtTextState *state, const LtLayoutRequest *request, const LtAsset *font) {
    const LtTextLayout *layout = lt_layout_cache_find(&state->layouts, request);
    if (layout) return layout;
    const double start_ms = lt_clock_ms();
    layout = lt_layout_cache_add(&state->layouts, request);
    state->last_work_ms = lt_clock_ms();
    state->spent_ms += state->last_work_ms - start_ms;
    if (!layout || !request->chain->is_complete || (layout->missing.count == 0 && !layout->unshaped)) return layout;
    report_gaps(state, layout, font);
    return lt_layout_cache_find(&state->layouts, request);
}

static LtBytes within_limit(LtStore *store, const char *text) {
    const size_t size = strlen(text);
    if (size > LONGEST_TEXT) lt_report_warning_once(store, "a text is longer than 1 MiB, and is cut off there");
    return (LtBytes){(const unsigned char *)text, LT_MIN(size, LONGEST_TEXT)};
}

/* Fills all of the painting but its position and colour. NULL if there is nothing to draw. */
static LtTextState *lay_out(LtScope *scope, LtFontId font, const char *text, const LtTextStyle *given, LtChain *chain,
                            LtPainting *painting, const char *function) {
    if (!lt_check_scope(scope, function) || !lt_check_argument(lt_scope_store(scope), text, function, "text"))
        return NULL;
    LtStore *store = lt_scope_store(scope);
    LtTextState *state = state_of(store);
    if (!state || !lt_chain_make(scope, font, chain) || !*text) return NULL;

    const LtTextStyle style = given ? *given : (LtTextStyle){0};
    const float size = style.size != 0 ? style.size : chain->size;
    if (!(size > LT_ZERO) || !isfinite(size + style.letter_spacing + style.line_spacing)) return NULL;
    const LtLayoutRequest request = {within_limit(store, text),
                                     chain,
                                     lt_tag_with_hyphens(&lt_store_language(store)->tag),
                                     style.wrap_width > 0 && isfinite(style.wrap_width) ? style.wrap_width / size : 0,
                                     style.letter_spacing / size,
                                     style.alignment};
    *painting = (LtPainting){
        .chain = chain,
        .layout = get_layout(state, &request, LT_ASSET(font)),
        .size = size,
        .line_height = size + style.line_spacing,
        .byte_count = style.byte_count > 0 && style.byte_count < request.text.size ? style.byte_count : SIZE_MAX};
    if (!painting->layout) lt_report_out_of_memory(store, function);
    return painting->layout ? state : NULL;
}

void(lt_text_draw)(LtScope *scope, LtFontId font, const char *text, Vector2 position, const LtTextStyle *style,
                   Color color) {
    LtChain chain;
    LtPainting painting;
    LtTextState *state = lay_out(scope, font, text, style, &chain, &painting, __func__);
    if (!state || lt_store_desc(state->store)->headless || !lt_gl(state->store)->ready) return;
    painting.position = position;
    painting.color = color;
    if (!lt_text_paint(state, &painting)) lt_report_out_of_memory(state->store, __func__);
}

Vector2(lt_text_measure)(LtScope *scope, LtFontId font, const char *text, const LtTextStyle *style) {
    LtChain chain;
    LtPainting painting;
    if (!lay_out(scope, font, text, style, &chain, &painting, __func__)) return (Vector2){0};
    const LtTextLayout *layout = painting.layout;
    const bool is_whole = painting.byte_count == SIZE_MAX;
    float width = is_whole ? layout->width : 0;
    size_t line_count = is_whole ? layout->line_count : 0;
    for (size_t i = 0; !is_whole && i < layout->glyphs.count; i++) {
        const LtPlacedGlyph *glyph = &layout->glyphs.items[i];
        if (glyph->byte_count > painting.byte_count) continue;
        width = fmaxf(width, glyph->reach);
        line_count = glyph->line + 1;
    }
    if (line_count == 0) return (Vector2){0};
    return (Vector2){width * painting.size, painting.size + (float)(line_count - 1) * painting.line_height};
}
