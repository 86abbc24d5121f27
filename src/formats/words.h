/* Lines, words and numbers in the plain text formats: BMFont, OBJ and MTL. Nothing here depends on the locale. */
#ifndef LT_FORMATS_WORDS_H
#define LT_FORMATS_WORDS_H

#include "base/cursor.h"

/* The two arguments of "%.*s" for a word in a message. */
#define LT_WORD_TEXT(word) (int)((word).size < 60 ? (word).size : 60), (word).size ? (const char *)(word).data : ""

/* The next line, without its LF, CRLF or CR. */
LtBytes lt_take_line(LtCursor *text);

/* The next byte, or 0 at the end. */
unsigned char lt_peek(const LtCursor *text);

void lt_skip_spaces(LtCursor *text);

/* All up to the first of these characters, or to the end. */
LtBytes lt_take_until(LtCursor *text, const char *stops);

/* The next run of what is not white space. Empty at the end. */
LtBytes lt_take_word(LtCursor *text);

/* All that is left, without white space around it. */
LtBytes lt_take_rest(LtCursor *text);

/* Ignores ASCII case. */
bool lt_word_is(LtBytes word, const char *expected);

/* False unless the whole word is a decimal number, with or without a fraction and an exponent, that a float can hold.
 */
bool lt_word_to_number(LtBytes word, double *number);

#endif
