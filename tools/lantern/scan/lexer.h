/* Cuts C and C++ into tokens. Any bytes are accepted. */
#ifndef LANTERN_SCAN_LEXER_H
#define LANTERN_SCAN_LEXER_H

#include "base/buffer.h"
#include "scan/program.h"

typedef struct Lexer {
    Program *program;
    const Source *source;
    const char *at, *end;
    const char *line_start;
    int line;
} Lexer;

Lexer lt_lexer_make(Program *program, const Source *source);

/* TOKEN_END, which starts a line, at the end of the source or of memory. */
Token lt_lexer_next(Lexer *lexer);

/* Appends the content of the string literals that start at this token, and returns the token after them. */
Token *lt_read_strings(Token *token, LtBuffer *content);

#endif
