/* Pairs up brackets. */
#ifndef LANTERN_SCAN_BRACKETS_H
#define LANTERN_SCAN_BRACKETS_H

#include "scan/token.h"

/* What was left over. */
typedef struct Unpaired {
    bool openers, closers;
} Unpaired;

/* Sets each bracket's `partner`, so that all pairs nest, and turns those that have none into TOKEN_OTHER. Where they do
 * not add up, it goes by indentation, so that one odd function does not swallow the rest of the file. */
Unpaired lt_pair_brackets(Range range);

#endif
