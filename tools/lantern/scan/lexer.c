/* The text ends with a zero byte, so a look at the byte after one that is not zero needs no bounds check. */
#include "scan/lexer.h"

#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

enum { LONGEST_RAW_DELIMITER = 16 };

Lexer lt_lexer_make(Program *program, const Source *source) {
    return (Lexer){program, source, source->text, source->text + source->size, source->text, 1};
}

static bool is_in_name(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || lt_ascii_is_digit(c) || c == '_' || c == '$' ||
           (unsigned char)c >= 0x80;
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* Steps over one byte, or a whole line end. */
static void advance(Lexer *lexer) {
    const char c = *lexer->at++;
    if (!is_line_end(c)) return;
    if (c == '\r' && *lexer->at == '\n') lexer->at++;
    lexer->line++;
    lexer->line_start = lexer->at;
}

/* Goes up to the line's end or past `closer`. A backslash carries over a line end, and escapes a quote. */
static void skip_in_line(Lexer *lexer, char closer) {
    while (lexer->at < lexer->end && !is_line_end(*lexer->at)) {
        const char c = *lexer->at++;
        if (c == closer) return;
        if (c == '\\' && lexer->at < lexer->end && (closer != '\n' || is_line_end(*lexer->at))) advance(lexer);
    }
}

static void skip_past(Lexer *lexer, const char *closer, size_t size) {
    while (lexer->at < lexer->end && (*lexer->at != *closer || strncmp(lexer->at, closer, size) != 0)) advance(lexer);
    if (lexer->at < lexer->end) lexer->at += size;
}

/* Returns whether a line ended. */
static bool skip_space(Lexer *lexer) {
    bool line_ended = lexer->at == lexer->source->text;
    while (lexer->at < lexer->end) {
        const char *at = lexer->at;
        if ((unsigned char)*at <= ' ') {
            line_ended = line_ended || is_line_end(*at);
            advance(lexer);
        } else if (at[0] == '\\' && is_line_end(at[1])) {
            lexer->at++;
            advance(lexer);
        } else if (at[0] == '/' && at[1] == '/') {
            skip_in_line(lexer, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            lexer->at += 2;
            skip_past(lexer, "*/", 2);
        } else {
            break;
        }
    }
    return line_ended;
}

/* From the quote of R"x(...)x". */
static bool skip_raw_string(Lexer *lexer) {
    char closer[LONGEST_RAW_DELIMITER + 2] = ")";
    size_t size = 1;
    for (; lexer->at[size] != '('; size++) {
        if (size > LONGEST_RAW_DELIMITER || (unsigned char)lexer->at[size] <= ' ') return false;
        closer[size] = lexer->at[size];
    }
    closer[size++] = '"';
    lexer->at += size;
    skip_past(lexer, closer, size);
    return true;
}

static void read_quoted(Lexer *lexer, Token *token) {
    token->kind = *lexer->at == '"' ? TOKEN_STRING : TOKEN_OTHER;
    token->text = lexer->at++;
    skip_in_line(lexer, *token->text);
}

static void read_name(Lexer *lexer, Token *token) {
    while (is_in_name(*lexer->at)) lexer->at++;
    Name *name = lt_program_name(lexer->program, token->text, (size_t)(lexer->at - token->text));
    if (!name) return;
    if (*lexer->at == '"' && lt_word_index("R u8R uR UR LR", name->text) >= 0 && skip_raw_string(lexer)) {
        token->kind = TOKEN_OTHER;
    } else if ((*lexer->at == '"' || *lexer->at == '\'') && lt_word_index("u8 u U L", name->text) >= 0) {
        read_quoted(lexer, token);
    } else {
        const bool is_only_cpp = name->kind >= KEYWORD_NAMESPACE || (name->kind == KEYWORD_CLASS && *name->text == 'c');
        token->kind = lexer->source->is_c && is_only_cpp ? TOKEN_NAME : name->kind;
        token->name = name;
    }
}

static void read_number(Lexer *lexer, Token *token) {
    token->kind = TOKEN_NUMBER;
    while (is_in_name(*lexer->at) || *lexer->at == '.' || (*lexer->at == '\'' && is_in_name(lexer->at[1]))) lexer->at++;
}

static unsigned char kind_of_pair(char first, char second) {
    if (second == '=') return strchr("=!<>+-*/%&|^", first) ? TOKEN_OTHER : TOKEN_END;
    if (first == '-' && second == '>') return TOKEN_ARROW;
    if (first != second) return TOKEN_END;
    switch (first) {
    case ':': return TOKEN_SCOPE;
    case '#': return TOKEN_PASTE;
    case '&':
    case '|': return TOKEN_LOGIC;
    case '<':
    case '+':
    case '-':
    case '.': return TOKEN_OTHER;
    default: return TOKEN_END;
    }
}

static void read_punctuation(Lexer *lexer, Token *token) {
    const unsigned char pair = kind_of_pair(lexer->at[0], lexer->at[1]);
    token->kind = pair != TOKEN_END ? pair : (unsigned char)*lexer->at;
    lexer->at += pair == TOKEN_END ? 1 : lt_text_starts_with(lexer->at, "...") ? 3 : 2;
}

Token lt_lexer_next(Lexer *lexer) {
    Token token = {.starts_line = skip_space(lexer)};
    token.line = lexer->line;
    token.column = (int)(lexer->at - lexer->line_start) + 1;
    token.text = lexer->at;
    if (lexer->at == lexer->end || lexer->program->failed) {
        token.kind = TOKEN_END;
    } else if (lt_ascii_is_digit(*lexer->at)) {
        read_number(lexer, &token);
    } else if (is_in_name(*lexer->at)) {
        read_name(lexer, &token);
    } else if (*lexer->at == '"' || *lexer->at == '\'') {
        read_quoted(lexer, &token);
    } else {
        read_punctuation(lexer, &token);
    }
    token.starts_line = token.starts_line || token.kind == TOKEN_END;
    return token;
}

static uint32_t read_digits(const char **at, unsigned base, int most) {
    uint32_t value = 0;
    for (unsigned digit; most-- > 0 && (digit = lt_ascii_digit_value(**at)) < base; ++*at) {
        value = value * base + digit;
    }
    return value;
}

/* From the byte after the backslash. Returns where the escape ends. */
static const char *read_escape(const char *at, LtBuffer *content) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    if (*at >= '0' && *at <= '7') {
        lt_buffer_append_le(content, read_digits(&at, 8, 3), 1);
        return at;
    }
    const char c = *at++;
    const char *letter = strchr(letters, c);
    if (c == 'x') {
        lt_buffer_append_le(content, read_digits(&at, 16, 8), 1);
    } else if (c == 'u' || c == 'U') {
        lt_utf8_append(content, read_digits(&at, 16, c == 'u' ? 4 : 8) % 0x110000);
    } else if (!is_line_end(c)) {
        lt_buffer_append(content, letter ? &meanings[letter - letters] : &c, 1);
    }
    return at + (c == '\r' && *at == '\n');
}

Token *lt_read_strings(Token *token, LtBuffer *content) {
    for (; token->kind == TOKEN_STRING; token++) {
        for (const char *at = token->text + 1; *at && *at != '"' && !is_line_end(*at);) {
            if (at[0] == '\\' && at[1]) {
                at = read_escape(at + 1, content);
            } else {
                lt_buffer_append(content, at++, 1);
            }
        }
    }
    return token;
}
