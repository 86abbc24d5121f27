/* Which branches the compiler takes is not known, so all are kept. That would upset the brackets where each branch
 * opens or closes one, so one branch leads and the others keep only the brackets that pair up within them. The leader
 * is the first branch unless its condition is negated, which makes `#ifdef X` and a later `#ifndef X` agree. */
#include "scan/directives.h"

#include "scan/brackets.h"
#include "scan/lexer.h"

enum { MOST_NESTED_CONDITIONS = 64 };

typedef enum Condition { NEVER, UNLIKELY, LIKELY, ALWAYS } Condition;

/* One #if, up to its #endif. The numbers are places in the code. */
typedef struct Conditional {
    size_t start, branch_start, leader_start, leader_end;
    bool is_dead; /* in this branch */
    bool is_settled, has_leader, is_leading;
    bool opens_before_leader, closes_after_leader;
} Conditional;

typedef struct Reader {
    Program *program;
    Source *source;
    Lexer lexer;
    Token token;
    Conditional open[MOST_NESTED_CONDITIONS];
    size_t depth; /* may pass the array's size; deeper conditions are plain code */
} Reader;

static void advance(Reader *reader) {
    reader->token = lt_lexer_next(&reader->lexer);
}

static bool is_dead(const Reader *reader) {
    return reader->depth > 0 && reader->open[LT_MIN(reader->depth, MOST_NESTED_CONDITIONS) - 1].is_dead;
}

static Conditional *innermost(Reader *reader) {
    return reader->depth > 0 && reader->depth <= MOST_NESTED_CONDITIONS ? &reader->open[reader->depth - 1] : NULL;
}

static Condition read_condition(Reader *reader, const Token *directive) {
    if (lt_token_is(directive, "else")) return ALWAYS;
    if (lt_token_is(directive, "ifndef") || lt_token_is(directive, "elifndef")) return UNLIKELY;
    const Token first = reader->token;
    if (first.starts_line) return LIKELY;
    advance(reader);
    if (first.kind == '!') return UNLIKELY;
    const bool is_alone = reader->token.starts_line;
    const bool is_digit = first.kind == TOKEN_NUMBER && (first.text[1] < '0' || first.text[1] > 'z');
    if (is_alone && (lt_token_is(&first, "false") || (is_digit && first.text[0] == '0'))) return NEVER;
    return is_alone && is_digit ? ALWAYS : LIKELY;
}

static void begin_branch(Conditional *conditional, Condition condition, size_t at) {
    conditional->branch_start = at;
    conditional->is_dead = conditional->is_settled || condition == NEVER;
    conditional->is_leading = !conditional->has_leader && !conditional->is_dead && condition != UNLIKELY;
    conditional->is_settled = conditional->is_settled || condition == ALWAYS;
}

static void end_branch(Conditional *conditional, const Tokens *code) {
    if (conditional->is_leading) {
        conditional->has_leader = true;
        conditional->leader_start = conditional->branch_start;
        conditional->leader_end = code->count;
        return;
    }
    const Unpaired unpaired =
        lt_pair_brackets((Range){code->items + conditional->branch_start, code->items + code->count});
    conditional->opens_before_leader |= !conditional->has_leader && unpaired.openers;
    conditional->closes_after_leader |= conditional->has_leader && unpaired.closers && !unpaired.openers;
}

static void reverse(Token *begin, Token *end) {
    while (end - begin > 1) {
        const Token first = *begin;
        *begin++ = *--end;
        *end = first;
    }
}

static void swap_runs(Token *begin, Token *middle, Token *end) {
    reverse(begin, middle);
    reverse(middle, end);
    reverse(begin, end);
}

/* Moves the branches that lost a bracket to the inner side of the leader's. */
static void end_conditional(Conditional *conditional, const Tokens *code) {
    end_branch(conditional, code);
    Token *tokens = code->items;
    if (conditional->closes_after_leader) {
        swap_runs(tokens + conditional->leader_start, tokens + conditional->leader_end, tokens + code->count);
    } else if (conditional->opens_before_leader && conditional->has_leader) {
        swap_runs(tokens + conditional->start, tokens + conditional->leader_start, tokens + conditional->leader_end);
    }
}

static void read_conditional(Reader *reader, const Token *directive) {
    const Tokens *code = &reader->source->code;
    if (lt_token_is(directive, "if") || lt_token_is(directive, "ifdef") || lt_token_is(directive, "ifndef")) {
        const bool was_dead = is_dead(reader);
        reader->depth++;
        if (!innermost(reader)) return;
        *innermost(reader) = (Conditional){.start = code->count, .is_settled = was_dead};
        begin_branch(innermost(reader), read_condition(reader, directive), code->count);
    } else if (lt_token_is(directive, "endif")) {
        if (innermost(reader)) end_conditional(innermost(reader), code);
        if (reader->depth > 0) reader->depth--;
    } else if (innermost(reader) && directive->text[0] == 'e' && directive->text[1] == 'l') {
        end_branch(innermost(reader), code);
        begin_branch(innermost(reader), read_condition(reader, directive), code->count);
    }
}

static void read_macro(Reader *reader) {
    Tokens *macros = &reader->source->macros;
    const size_t start = macros->count;
    for (; !reader->token.starts_line; advance(reader)) PROGRAM_PUSH(reader->program, macros, reader->token);
    lt_pair_brackets((Range){macros->items + start, macros->items + macros->count});
    PROGRAM_PUSH(reader->program, macros, (Token){.kind = TOKEN_END});
}

static void read_directive(Reader *reader) {
    advance(reader);
    if (reader->token.starts_line) return;
    const Token directive = reader->token;
    advance(reader);
    const bool has_operand = !reader->token.starts_line && !is_dead(reader);
    if (lt_token_is(&directive, "define")) {
        if (has_operand && reader->token.kind == TOKEN_NAME) read_macro(reader);
    } else if (lt_token_is(&directive, "include")) {
        Token include = reader->token;
        const bool names_a_file = has_operand && (include.kind == TOKEN_STRING || include.kind == '<');
        include.kind = TOKEN_INCLUDE;
        if (names_a_file) PROGRAM_PUSH(reader->program, &reader->source->code, include);
    } else {
        read_conditional(reader, &directive);
    }
    while (!reader->token.starts_line) advance(reader);
}

void lt_read_tokens(Program *program, Source *source) {
    const Token end = {.kind = TOKEN_END, .starts_line = true};
    if (!PROGRAM_PUSH(program, &source->code, end) || !PROGRAM_PUSH(program, &source->macros, end)) return;
    Reader reader = {program, source, .lexer = lt_lexer_make(program, source)};
    for (advance(&reader); reader.token.kind != TOKEN_END;) {
        if (reader.token.kind == '#' && reader.token.starts_line) {
            read_directive(&reader);
            continue;
        }
        if (!is_dead(&reader)) PROGRAM_PUSH(program, &source->code, reader.token);
        advance(&reader);
    }
    PROGRAM_PUSH(program, &source->code, end);
    lt_pair_brackets((Range){source->code.items, source->code.items + source->code.count});
}
