/* Breaking a text into lines, and aligning them. */
#include "text/layout.h"

#include "formats/characters.h"
#include "text/line.h"

/* A text must fit the width that it was measured to have, whatever rounding has done to that. */
#define LEEWAY 1.0001F

typedef struct Line {
    size_t first_glyph;
    float width;
    bool is_right_to_left;
} Line;

typedef struct Wrapper {
    LtTypesetter typesetter;
    float room; /* 0 is endless */
    LT_ARRAY(Line) lines;
    bool is_right_to_left; /* the paragraph in hand */
} Wrapper;

/* A space at the end of a wrapped line takes no room. */
static bool hangs(uint32_t codepoint) {
    const bool is_unbreakable = codepoint == 0xA0 || codepoint == 0x2007 || codepoint == 0x202F;
    return lt_character_is_space(codepoint) && !is_unbreakable;
}

static LtSpan without_hanging(const Wrapper *wrapper, LtSpan line) {
    while (line.end > line.start && hangs(wrapper->typesetter.characters.codepoints[line.end - 1])) line.end--;
    return line;
}

/* The end of the longest start of the text that fits, by the advances of the unbroken paragraph. A word that is too
 * long for a line is broken between two letters. The result has at least one letter. */
static size_t find_break(const Wrapper *wrapper, LtSpan rest) {
    const LtCharacters *characters = &wrapper->typesetter.characters;
    size_t after_word = 0, after_letter = 0;
    float width = -wrapper->typesetter.request->letter_spacing;
    for (size_t i = rest.start; i < rest.end; i++) {
        const LtCharacter *character = &characters->items[i];
        if (i > rest.start && character->starts_cluster) after_letter = i;
        width += character->advance;
        const bool overflows = width > wrapper->room && !hangs(characters->codepoints[i]);
        if (overflows && (after_word || after_letter)) return after_word ? after_word : after_letter;
        if (character->may_break_after) after_word = i + 1;
    }
    return rest.end;
}

/* The break before this one, or else one letter less. `line.end` if there is neither. */
static size_t find_earlier_break(const Wrapper *wrapper, LtSpan line) {
    const LtCharacter *characters = wrapper->typesetter.characters.items;
    const size_t end = without_hanging(wrapper, line).end;
    for (size_t i = end; i-- > line.start + 1;) {
        if (characters[i - 1].may_break_after) return i;
    }
    for (size_t i = end; i-- > line.start + 1;) {
        if (characters[i].starts_cluster) return i;
    }
    return line.end;
}

/* Glyphs from `first_glyph` on are those of an earlier try, and are replaced. */
static float set_wrapped_line(Wrapper *wrapper, LtSpan line, size_t first_glyph, bool is_last) {
    LtTypesetter *typesetter = &wrapper->typesetter;
    typesetter->layout->glyphs.count = first_glyph;
    uint32_t *last = &typesetter->characters.codepoints[line.end - 1];
    const uint32_t written = *last;
    if (written == LT_SOFT_HYPHEN && !is_last) *last = '-';
    const float width = lt_line_set(typesetter, without_hanging(wrapper, line));
    *last = written;
    return width;
}

static void end_line(Wrapper *wrapper, size_t first_glyph, float width) {
    LtTypesetter *typesetter = &wrapper->typesetter;
    const Line line = {first_glyph, width, wrapper->is_right_to_left};
    if (!LT_PUSH(typesetter->allocator, &wrapper->lines, line)) typesetter->failed = true;
    typesetter->layout->line_count++;
}

/* Each line is shaped by itself, so it may come out wider than it was within the paragraph. */
static void wrap(Wrapper *wrapper, LtSpan paragraph, size_t first_glyph) {
    enum { MOST_RETRIES = 3 };
    for (LtSpan line = paragraph; line.start < paragraph.end && !wrapper->typesetter.failed; line.start = line.end) {
        line.end = find_break(wrapper, (LtSpan){line.start, paragraph.end});
        float width = set_wrapped_line(wrapper, line, first_glyph, line.end == paragraph.end);
        for (int tries = 0; width > wrapper->room && tries < MOST_RETRIES; tries++) {
            const size_t earlier = find_earlier_break(wrapper, line);
            if (earlier == line.end) break;
            line.end = earlier;
            width = set_wrapped_line(wrapper, line, first_glyph, false);
        }
        end_line(wrapper, first_glyph, width);
        first_glyph = wrapper->typesetter.layout->glyphs.count;
    }
}

static void analyse(Wrapper *wrapper, LtSpan paragraph) {
    LtTypesetter *typesetter = &wrapper->typesetter;
    const uint32_t *codepoints = typesetter->characters.codepoints + paragraph.start;
    const size_t count = paragraph.end - paragraph.start;
    const LtShaper *shaper = lt_linked_shaper();
    for (size_t i = 0; !shaper && i < count; i++) {
        if (lt_character_needs_shaping(codepoints[i])) typesetter->layout->unshaped = codepoints[i];
    }
    LtCharacter *characters = typesetter->characters.items + paragraph.start;
    if (shaper && !shaper->analyse(codepoints, count, characters, &wrapper->is_right_to_left))
        typesetter->failed = true;
}

static void set_paragraph(Wrapper *wrapper, LtSpan paragraph) {
    const size_t first_glyph = wrapper->typesetter.layout->glyphs.count;
    analyse(wrapper, paragraph);
    const float width = lt_line_set(&wrapper->typesetter, paragraph);
    if (wrapper->room > 0 && width > wrapper->room) {
        wrap(wrapper, paragraph, first_glyph);
    } else {
        end_line(wrapper, first_glyph, width);
    }
}

static void set_paragraphs(Wrapper *wrapper) {
    const LtCharacters *characters = &wrapper->typesetter.characters;
    size_t start = 0;
    for (size_t i = 0; i < characters->count && !wrapper->typesetter.failed; i++) {
        if (!characters->items[i].ends_paragraph) continue;
        /* A carriage return and a line feed are one cluster. */
        const bool has_two = i > start && !characters->items[i].starts_cluster;
        set_paragraph(wrapper, (LtSpan){start, has_two ? i - 1 : i});
        start = i + 1;
    }
    set_paragraph(wrapper, (LtSpan){start, characters->count});
}

/* How much of the room that a line leaves is on its left. */
static float share_on_left(LtTextAlignment alignment, bool is_right_to_left) {
    switch (alignment) {
    case LT_TEXT_CENTER: return 0.5F;
    case LT_TEXT_END: return is_right_to_left ? 0 : 1;
    case LT_TEXT_LEFT: return 0;
    case LT_TEXT_RIGHT: return 1;
    default: return is_right_to_left ? 1 : 0;
    }
}

static void align(const Wrapper *wrapper) {
    const LtLayoutRequest *request = wrapper->typesetter.request;
    LtTextLayout *layout = wrapper->typesetter.layout;
    for (size_t i = 0; i < wrapper->lines.count; i++)
        layout->width = LT_MAX(layout->width, wrapper->lines.items[i].width);
    const float box = request->wrap_width > 0 ? request->wrap_width : layout->width;
    for (size_t i = 0; i < wrapper->lines.count; i++) {
        const Line *line = &wrapper->lines.items[i];
        const float share = share_on_left(request->alignment, line->is_right_to_left);
        if (share == 0) continue;
        layout->width = LT_MAX(layout->width, box);
        const float shift = share * LT_MAX(box - line->width, 0);
        const size_t end = i + 1 < wrapper->lines.count ? line[1].first_glyph : layout->glyphs.count;
        for (size_t at = line->first_glyph; at < end; at++) {
            layout->glyphs.items[at].x += shift;
            layout->glyphs.items[at].reach += shift;
        }
    }
}

bool lt_text_layout_make(const LtLayoutRequest *request, const LtAllocator *allocator, LtTextLayout *layout) {
    *layout = (LtTextLayout){0};
    Wrapper wrapper = {{request, allocator, .layout = layout}, .room = request->wrap_width * LEEWAY};
    LtTypesetter *typesetter = &wrapper.typesetter;
    typesetter->failed =
        !lt_characters_read(request->text, request->chain, request->language.text, allocator, &typesetter->characters);
    if (!typesetter->failed) set_paragraphs(&wrapper);
    if (!typesetter->failed) align(&wrapper);
    lt_typesetter_free(typesetter);
    lt_free(allocator, wrapper.lines.items);
    return !typesetter->failed;
}

void lt_text_layout_free(LtTextLayout *layout, const LtAllocator *allocator) {
    lt_free(allocator, layout->glyphs.items);
    lt_free(allocator, layout->missing.items);
    *layout = (LtTextLayout){0};
}
