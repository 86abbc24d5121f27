/* Each fuzz_NAME.c defines these two functions. `make fuzz` links it with libFuzzer; `make test` links it with
 * replay.c, which runs its seeds and a fixed set of damaged copies of them. */
#ifndef FUZZ_H
#define FUZZ_H

#include <lantern/base.h>

/* Gives the input to a parser, and aborts if the result breaks a rule that must always hold. */
void fuzz_one(LtBytes input);

/* Makes a few small valid inputs, and passes each to `add`. */
void fuzz_seeds(void (*add)(LtBytes seed));

#endif
