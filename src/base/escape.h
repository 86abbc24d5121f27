/* Makes text safe to show: a name from a file or a mod must not start a new line, or give orders to a terminal. */
#ifndef LT_BASE_ESCAPE_H
#define LT_BASE_ESCAPE_H

#include <lantern/base.h>

/* Rewrites the text in place. Control characters, those that turn the direction of text, and bytes that are not UTF-8
 * become \n, \r, \t or \xHH. What no longer fits in `capacity` bytes is cut off. Doing it twice changes nothing. */
void lt_escape(char *text, size_t capacity);

/* The capacity with which lt_escape cuts nothing off. */
size_t lt_escaped_size(const char *text);

#endif
