/* The preprocessor, as far as the scan needs one. */
#ifndef LANTERN_SCAN_DIRECTIVES_H
#define LANTERN_SCAN_DIRECTIVES_H

#include "scan/program.h"

/* Fills the source's `code` and `macros` from its text, with their brackets paired. An #include stays in the code as a
 * token whose text starts at the quote. The code has every branch of an #if, but for `#if 0`. */
void lt_read_tokens(Program *program, Source *source);

#endif
