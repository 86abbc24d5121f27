/* Random numbers that are the same for a seed on every system. */
#ifndef TESTING_RANDOM_H
#define TESTING_RANDOM_H

#include "base/hash.h"

/* From 0 up to, but not including, `bound`. */
static inline int random_below(uint64_t *state, int bound) {
    *state = lt_hash_mix(*state, 0x9E37);
    return (int)(*state % (uint64_t)bound);
}

#endif
