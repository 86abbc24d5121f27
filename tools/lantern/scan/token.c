#include "scan/token.h"

#include "base/text.h"
#include "scan/program.h"

#include <string.h>

Token *lt_token_after_angles(Token *open) {
    enum { LONGEST_ARGUMENTS = 128 };
    if (open->kind != '<') return open;
    int depth = 0;
    Token *token = open;
    for (int steps = 0; steps < LONGEST_ARGUMENTS; steps++, token = token_after(token)) {
        if (token->kind == TOKEN_END || token->partner < 0 || lt_token_is_any(token, ";{?")) break;
        if (token->kind == TOKEN_LOGIC && !lt_token_is_any(token + 1, ">,")) break;
        depth += (token->kind == '<') - (token->kind == '>');
        if (depth == 0) return token + 1;
    }
    return open;
}

Token *lt_token_after_expression(Token *token) {
    while (token->kind != TOKEN_END && token->partner >= 0 && !lt_token_is_any(token, ",;")) {
        token = token->kind == TOKEN_NAME ? lt_token_after_angles(token + 1) : token_after(token);
    }
    return token;
}

bool lt_token_is(const Token *token, const char *word) {
    return (token->kind == TOKEN_NAME || token->kind >= KEYWORD_TYPE) && lt_text_equal(token->name->text, word);
}

bool lt_token_is_any(const Token *token, const char *characters) {
    return token->kind != TOKEN_END && token->kind < TOKEN_NAME && strchr(characters, token->kind);
}
