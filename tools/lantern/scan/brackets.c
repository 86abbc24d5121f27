#include "scan/brackets.h"

/* The open brackets are a stack that is threaded through the tokens: until it is closed, an opener's `partner` is the
 * distance back to the opener around it, or 0. */
typedef struct Pairing {
    Token *innermost;
    Token *margin; /* the innermost open brace whose line starts in the first column */
    int braces;
    bool is_final;
    Unpaired unpaired;
} Pairing;

static unsigned char opener_of(unsigned char closer) {
    return closer == ')' ? '(' : closer == ']' ? '[' : '{';
}

static Token *pop(Pairing *pairing) {
    Token *open = pairing->innermost;
    pairing->innermost = open->partner ? open - open->partner : NULL;
    pairing->braces -= open->kind == '{';
    if (open == pairing->margin) pairing->margin = NULL;
    open->partner = 0;
    return open;
}

static void drop_innermost(Pairing *pairing) {
    Token *open = pop(pairing);
    pairing->unpaired.openers = true;
    if (pairing->is_final) open->kind = TOKEN_OTHER;
}

static void close_brace_early(Pairing *pairing, const Token *closer) {
    const bool ends_at_margin = pairing->is_final && closer->column == 1 && pairing->margin;
    while (ends_at_margin && pairing->innermost != pairing->margin) drop_innermost(pairing);
    while (pairing->braces > 0 && pairing->innermost->kind != '{') drop_innermost(pairing);
}

static void close_bracket(Pairing *pairing, Token *closer, bool line_is_indented) {
    if (closer->kind == '}') close_brace_early(pairing, closer);
    const Token *open = pairing->innermost;
    const bool is_too_deep = pairing->is_final && open == pairing->margin && line_is_indented && closer->starts_line;
    if (!open || open->kind != opener_of(closer->kind) || is_too_deep) {
        pairing->unpaired.closers = true;
        if (pairing->is_final) closer->kind = TOKEN_OTHER;
        return;
    }
    Token *opener = pop(pairing);
    opener->partner = (int)(closer - opener);
    closer->partner = -opener->partner;
}

static Unpaired pair(Range range, bool is_final) {
    Pairing pairing = {.is_final = is_final};
    bool line_is_indented = true;
    for (Token *token = range.begin; token < range.end; token++) {
        if (token->starts_line) line_is_indented = token->column > 1;
        token->partner = 0;
        if (lt_token_is_any(token, "([{")) {
            if (pairing.innermost) token->partner = (int)(token - pairing.innermost);
            pairing.innermost = token;
            pairing.braces += token->kind == '{';
            if (token->kind == '{' && !line_is_indented) pairing.margin = token;
        } else if (lt_token_is_any(token, ")]}")) {
            close_bracket(&pairing, token, line_is_indented);
        }
    }
    while (pairing.innermost) drop_innermost(&pairing);
    return pairing.unpaired;
}

Unpaired lt_pair_brackets(Range range) {
    const Unpaired plainly = pair(range, false);
    return plainly.openers || plainly.closers ? pair(range, true) : plainly;
}
