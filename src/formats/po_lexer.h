/* The words, strings and comments of a .po file. */
#ifndef LT_FORMATS_PO_LEXER_H
#define LT_FORMATS_PO_LEXER_H

#include "base/buffer.h"
#include "base/cursor.h"

typedef enum LtPoTokenKind {
    LT_PO_END,
    LT_PO_COMMENT, /* its text is the line without the # */
    LT_PO_WORD,    /* such as msgid or msgstr[0] */
    LT_PO_STRING,  /* its text is the content */
    LT_PO_MISTAKE  /* its text is the cause. It takes the rest of its line */
} LtPoTokenKind;

/* Set the cursor and the text's allocator, and zero the rest. Free the text afterwards. */
typedef struct LtPoLexer {
    LtCursor cursor;
    int lines_passed;
    LtPoTokenKind kind;
    int line;
    LtBuffer text;
} LtPoLexer;

/* Moves to the next token. If memory runs out, `text.failed` is set. */
void lt_po_lexer_advance(LtPoLexer *lexer);

#endif
