/* The 64-bit hash behind ids and tables. Generated code holds its results, so it must never change. It is not meant to
 * withstand an attacker. */
#ifndef LT_BASE_HASH_H
#define LT_BASE_HASH_H

#include <lantern/base.h>

/* Folds one more number into a hash. */
static inline uint64_t lt_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ (hash >> 32)) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ (hash >> 32);
}

uint64_t lt_hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t lt_hash_string(uint64_t seed, const char *string);

/* LtAsset's `hash`. The name is normalized. */
uint64_t lt_hash_asset(const char *type, const char *name);

#endif
