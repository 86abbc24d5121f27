#include "types/font/parse/bmfont.h"

#include "formats/words.h"
#include "types/font/parse/charset.h"

#include <math.h>
#include <stdlib.h>

/* Both spellings are a series of records, `tag key=value ...`: one to a line, or one to an element. */
typedef struct Parser {
    LtCursor text;
    bool is_xml;
    LtBytes attributes; /* of the record in hand */
    size_t record_start;
    LtCursor counted; /* has passed `line` lines */
    int line;
    int announced_glyphs;
    size_t seen_glyphs;
    bool saw_end;
    size_t most_glyphs;
    LtBmfont *font;
    LtError *error;
} Parser;

static int record_line(Parser *parser) {
    for (; parser->counted.position <= parser->record_start && lt_cursor_left(&parser->counted) > 0; parser->line++) {
        lt_take_line(&parser->counted);
    }
    return parser->line;
}

static void skip_comment(LtCursor *text) {
    while (lt_cursor_left(text) > 0 && !lt_cursor_accept(text, "-->", 3)) text->position++;
}

/* What lies between the next < and its >. */
static LtBytes take_element(LtCursor *text) {
    lt_take_until(text, "<");
    if (lt_cursor_accept(text, "<!--", 4)) {
        skip_comment(text);
        return (LtBytes){0};
    }
    lt_cursor_accept(text, "<", 1);
    LtCursor start = *text;
    while (lt_take_until(text, "\"'>"), lt_cursor_left(text) > 0) {
        const char mark[] = {(char)lt_cursor_u8(text), '\0'};
        if (mark[0] == '>') return lt_cursor_take(&start, text->position - 1 - start.position);
        lt_take_until(text, mark);
        lt_cursor_accept(text, mark, 1);
    }
    return (LtBytes){0};
}

static LtBytes take_record(Parser *parser) {
    lt_skip_spaces(&parser->text);
    parser->record_start = parser->text.position;
    LtCursor record = lt_cursor(parser->is_xml ? take_element(&parser->text) : lt_take_line(&parser->text));
    const LtBytes tag = lt_take_word(&record);
    parser->attributes = lt_take_rest(&record);
    return tag;
}

static LtBytes take_value(LtCursor *attributes) {
    lt_skip_spaces(attributes);
    const char quote[] = {(char)lt_peek(attributes), '\0'};
    if (quote[0] != '"' && quote[0] != '\'') return lt_take_word(attributes);
    attributes->position++;
    const LtBytes value = lt_take_until(attributes, quote);
    /* Some tools write letter=""" for the quotation mark. */
    while (lt_cursor_accept(attributes, quote, 1)) {}
    return value;
}

static bool find_value(const Parser *parser, const char *key, LtBytes *value) {
    for (LtCursor attributes = lt_cursor(parser->attributes); lt_cursor_left(&attributes) > 0;) {
        LtCursor name = lt_cursor(lt_take_until(&attributes, "="));
        if (!lt_cursor_accept(&attributes, "=", 1)) break;
        *value = take_value(&attributes);
        if (lt_word_is(lt_take_rest(&name), key)) return true;
    }
    return false;
}

typedef struct Field {
    const char *key;
    int *value;
    int lowest, highest;
    bool is_optional;
} Field;

static LtStatus read_fields(Parser *parser, const Field *fields, size_t count) {
    for (const Field *field = fields; field < fields + count; field++) {
        LtBytes word;
        double number = 0;
        if (!find_value(parser, field->key, &word)) {
            if (field->is_optional) continue;
            return lt_fail_at(parser->error, record_line(parser), 1,
                              "'%s' is missing, so the file is cut short or damaged; export the font again",
                              field->key);
        }
        if (!lt_word_to_number(word, &number) || number < field->lowest || number > field->highest) {
            return lt_fail_at(parser->error, record_line(parser), 1, "%s is '%.*s'; it must be a number from %d to %d",
                              field->key, LT_WORD_TEXT(word), field->lowest, field->highest);
        }
        *field->value = (int)lround(number);
    }
    return LT_OK;
}

static LtStatus read_common(Parser *parser) {
    int packed = 0;
    const Field fields[] = {{"lineHeight", &parser->font->line_height, 1, LT_GLYPH_MEASURE_LIMIT, false},
                            {"packed", &packed, 0, 1, true}};
    LT_TRY(read_fields(parser, fields, LT_COUNT(fields)));
    parser->font->is_packed = packed == 1;
    /* raylib has no use for it, so a wrong one does not stop the font. */
    read_fields(parser, &(Field){"base", &parser->font->baseline, 0, LT_GLYPH_MEASURE_LIMIT, true}, 1);
    return LT_OK;
}

static void resolve_entities(char *text) {
    static const char *const entities[] = {"&amp;&", "&apos;'", "&quot;\"", "&lt;<", "&gt;>"};
    for (; *text; text++) {
        for (size_t i = 0; i < LT_COUNT(entities); i++) {
            const size_t length = strlen(entities[i]) - 1;
            if (strncmp(text, entities[i], length) != 0) continue;
            *text = entities[i][length];
            memmove(text + 1, text + length, strlen(text + length) + 1);
            break;
        }
    }
}

static LtStatus read_page(Parser *parser) {
    int id = 0;
    LT_TRY(read_fields(parser, &(Field){"id", &id, 0, LT_BMFONT_MOST_PAGES - 1, false}, 1));
    LtBytes file;
    if (!find_value(parser, "file", &file) || file.size == 0) {
        return lt_fail_at(parser->error, record_line(parser), 1, "page %d names no file; export the font again", id);
    }
    char *path = lt_arena_duplicate(&parser->font->arena, file.data, file.size);
    if (!path) return lt_fail_memory(parser->error);
    if (parser->is_xml) resolve_entities(path);
    parser->font->pages[id] = path;
    return LT_OK;
}

static int channel_of(int mask) {
    switch (mask) {
    case 4: return 1;
    case 2: return 2;
    case 1: return 3;
    case 8: return 4;
    default: return 0;
    }
}

static LtStatus read_glyph(Parser *parser) {
    enum { MOST = LT_GLYPH_MEASURE_LIMIT };
    LtGlyph glyph = {0};
    int mask = 0;
    const Field fields[] = {
        {"id", &glyph.codepoint, -1, LT_LAST_CODEPOINT, false},
        {"x", &glyph.x, -MOST, MOST, false},
        {"y", &glyph.y, -MOST, MOST, false},
        {"width", &glyph.width, 0, MOST, false},
        {"height", &glyph.height, 0, MOST, false},
        {"xoffset", &glyph.offset_x, -MOST, MOST, false},
        {"yoffset", &glyph.offset_y, -MOST, MOST, false},
        {"xadvance", &glyph.advance, -MOST, MOST, false},
        {"page", &glyph.page, 0, LT_BMFONT_MOST_PAGES - 1, true},
        {"chnl", &mask, 0, 15, true},
    };
    if (++parser->seen_glyphs > parser->most_glyphs) {
        return lt_fail(parser->error, LT_TOO_LARGE,
                       "the font has over %zu glyphs; export fewer, or raise limits.glyphs", parser->most_glyphs);
    }
    if (read_fields(parser, fields, LT_COUNT(fields)) != LT_OK) {
        const LtError *wrong = parser->error;
        if (parser->font->flaw.status == LT_OK) {
            lt_fail_at(&parser->font->flaw, wrong->line, wrong->column, "a character is left out: %s", wrong->cause);
        }
        return LT_OK;
    }
    /* -1 is the glyph for unknown characters, where raylib draws '?'. */
    if (glyph.codepoint < 0) return LT_OK;
    if (glyph.advance == 0 && glyph.width > 0) lt_glyph_note_zero_advance(&glyph);
    parser->font->has_marks |= glyph.advance == LT_MARK_ADVANCE;
    if (parser->font->is_packed) glyph.channel = channel_of(mask);
    return LT_PUSH(parser->font->arena.allocator, &parser->font->glyphs, glyph) ? LT_OK : lt_fail_memory(parser->error);
}

static LtStatus read_kerning(Parser *parser) {
    LtBmfont *font = parser->font;
    LtKerningPair pair = {0};
    const Field fields[] = {{"first", &pair.first, -1, LT_LAST_CODEPOINT, false},
                            {"second", &pair.second, -1, LT_LAST_CODEPOINT, false},
                            {"amount", &pair.amount, -LT_GLYPH_MEASURE_LIMIT, LT_GLYPH_MEASURE_LIMIT, false}};
    if (read_fields(parser, fields, LT_COUNT(fields)) == LT_OK) {
        return LT_PUSH(font->arena.allocator, &font->kerning, pair) ? LT_OK : lt_fail_memory(parser->error);
    }
    const LtError *wrong = parser->error;
    if (font->flaw.status == LT_OK) {
        lt_fail_at(&font->flaw, wrong->line, wrong->column, "a kerning pair is left out: %s", wrong->cause);
    }
    return LT_OK;
}

static LtStatus read_record(Parser *parser) {
    const LtBytes tag = take_record(parser);
    if (lt_word_is(tag, "char")) return read_glyph(parser);
    if (lt_word_is(tag, "kerning")) return read_kerning(parser);
    if (lt_word_is(tag, "common")) return read_common(parser);
    if (lt_word_is(tag, "page")) return read_page(parser);
    if (lt_word_is(tag, "chars")) {
        return read_fields(parser, &(Field){"count", &parser->announced_glyphs, 0, INT32_MAX, true}, 1);
    }
    parser->saw_end |= lt_word_is(tag, "/font");
    return LT_OK;
}

static void leave_out_glyphs_without_a_page(LtBmfont *font) {
    size_t kept = 0;
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const LtGlyph glyph = font->glyphs.items[i];
        if (font->pages[glyph.page]) {
            font->glyphs.items[kept++] = glyph;
        } else if (font->flaw.status == LT_OK) {
            lt_fail(&font->flaw, LT_BAD_DATA,
                    "the characters of page %d are left out, because the file does not list that page; export the "
                    "font again",
                    glyph.page);
        }
    }
    font->glyphs.count = kept;
}

/* A file that was cut after a whole line looks the same as one from a tool that miscounts. */
static void note_wrong_count(const Parser *parser, LtError *flaw) {
    const size_t announced = (size_t)parser->announced_glyphs;
    if (announced > 0 && announced != parser->seen_glyphs) {
        if (flaw->status != LT_OK && announced < parser->seen_glyphs) return;
        lt_fail(flaw, LT_BAD_DATA, "the BMFont announces %zu characters and has %zu; %s", announced,
                parser->font->glyphs.count,
                announced > parser->seen_glyphs ? "if some are missing, copy or export it again, and if not, correct "
                                                  "'chars count'"
                                                : "correct 'chars count'");
    } else if (parser->is_xml && !parser->saw_end && flaw->status == LT_OK) {
        lt_fail(flaw, LT_BAD_DATA, "the BMFont is cut short, after %zu characters; copy or export it again",
                parser->font->glyphs.count);
    }
}

static LtStatus check_whole(const Parser *parser) {
    LtBmfont *font = parser->font;
    leave_out_glyphs_without_a_page(font);
    if (font->glyphs.count == 0 && font->flaw.status != LT_OK) {
        *parser->error = font->flaw;
        return LT_BAD_DATA;
    }
    if (font->line_height == 0 || font->glyphs.count == 0) {
        return lt_fail(parser->error, LT_BAD_DATA,
                       "the BMFont has no %s, so it is cut short or damaged; copy or export it again",
                       font->line_height == 0 ? "'common' line" : "characters");
    }
    note_wrong_count(parser, &font->flaw);
    return LT_OK;
}

static Parser start(LtBytes text) {
    Parser parser = {.text = lt_cursor(text), .counted = lt_cursor(text)};
    lt_skip_spaces(&parser.text);
    parser.is_xml = lt_peek(&parser.text) == '<';
    return parser;
}

bool lt_bmfont_is(LtBytes text) {
    Parser parser = start(text);
    LtBytes tag = take_record(&parser);
    if (!parser.is_xml) return lt_word_is(tag, "info") || lt_word_is(tag, "common");
    while (lt_cursor_left(&parser.text) > 0 && (tag.size == 0 || tag.data[0] == '?' || tag.data[0] == '!')) {
        tag = take_record(&parser);
    }
    return lt_word_is(tag, "font");
}

LtStatus lt_bmfont_parse(LtBytes text, size_t most_glyphs, const LtAllocator *allocator, LtBmfont *font,
                         LtError *error) {
    *font = (LtBmfont){.arena.allocator = allocator};
    Parser parser = start(text);
    parser.most_glyphs = most_glyphs;
    parser.font = font;
    parser.error = error;
    while (lt_cursor_left(&parser.text) > 0) LT_TRY(read_record(&parser));
    LtKerningPair *pairs = font->kerning.items;
    if (pairs) qsort(pairs, font->kerning.count, sizeof *pairs, lt_kerning_pair_compare);
    return check_whole(&parser);
}

void lt_bmfont_free(LtBmfont *font) {
    lt_free(font->arena.allocator, font->glyphs.items);
    lt_free(font->arena.allocator, font->kerning.items);
    lt_arena_free(&font->arena);
    *font = (LtBmfont){0};
}
