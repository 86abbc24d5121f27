/* The tokens of C and C++, as far as the scan needs to tell them apart. */
#ifndef LANTERN_SCAN_TOKEN_H
#define LANTERN_SCAN_TOKEN_H

#include <lantern/base.h>

/* Punctuation of one character is its own kind. */
enum {
    TOKEN_END = 0, /* also stands before the first token, so that looking one step either way is safe */
    TOKEN_NAME = 128,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SCOPE,   /* :: */
    TOKEN_ARROW,   /* -> */
    TOKEN_PASTE,   /* ## */
    TOKEN_LOGIC,   /* && and || */
    TOKEN_OTHER,   /* any other operator, a character, or a bracket that has no partner */
    TOKEN_INCLUDE, /* a whole #include line */

    KEYWORD_TYPE, /* int, void, auto */
    KEYWORD_CONST,
    KEYWORD_STATIC,
    KEYWORD_SPECIFIER, /* inline, volatile */
    KEYWORD_EXTERN,
    KEYWORD_TYPEDEF,
    KEYWORD_CLASS, /* struct and union too */
    KEYWORD_ENUM,
    KEYWORD_ATTRIBUTE, /* takes brackets that declare nothing */
    KEYWORD_STATEMENT,
    KEYWORD_NAMESPACE, /* these last are plain names in C */
    KEYWORD_USING,
    KEYWORD_TEMPLATE,
    KEYWORD_OPERATOR,
    KEYWORD_ACCESS,
    KEYWORD_VIRTUAL,
    KEYWORD_FRIEND,
    KEYWORD_THIS,
    KEYWORD_NEW
};

typedef struct Token {
    unsigned char kind;
    bool starts_line;
    int line, column;
    int partner;      /* for a bracket, how many tokens away the other one is */
    const char *text; /* in the source */
    union {
        struct Name *name;        /* of a name or keyword */
        struct Source *included;  /* of TOKEN_INCLUDE; NULL if the file is not the project's */
        struct Definition *scene; /* of a brace that opens a scene's definition */
    };
} Token;

typedef struct Range {
    Token *begin, *end;
} Range;

/* The token after this one, or after all that it encloses. */
static inline Token *token_after(Token *token) {
    return token + (token->partner > 0 ? token->partner : 0) + 1;
}

/* What a pair of brackets encloses. */
static inline Range token_inside(Token *open) {
    return (Range){open + 1, open + open->partner};
}

static inline bool range_has(Range range, const Token *token) {
    return range.begin && token >= range.begin && token < range.end;
}

/* The token after the `>` that closes `open`, or `open` itself if that does not start template arguments. */
Token *lt_token_after_angles(Token *open);

/* Where the expression that starts here ends: at a comma, a semicolon or a closing bracket. */
Token *lt_token_after_expression(Token *token);

/* Whether the token is this name or keyword. */
bool lt_token_is(const Token *token, const char *word);

/* Whether it is one of these characters. */
bool lt_token_is_any(const Token *token, const char *characters);

#endif
