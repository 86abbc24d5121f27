#include "base/hash.h"

#include "base/cursor.h"

uint64_t lt_hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    LtCursor cursor = lt_cursor((LtBytes){bytes, size});
    uint64_t hash = lt_hash_mix(seed + 1, size);
    while (lt_cursor_left(&cursor) >= 8) hash = lt_hash_mix(hash, lt_cursor_le64(&cursor));

    uint64_t tail = 0;
    while (lt_cursor_left(&cursor) > 0) tail = tail << 8 | lt_cursor_u8(&cursor);
    return lt_hash_mix(hash, tail);
}

uint64_t lt_hash_string(uint64_t seed, const char *string) {
    return lt_hash_bytes(seed, string, strlen(string));
}

uint64_t lt_hash_asset(const char *type, const char *name) {
    return lt_hash_string(lt_hash_string(0, type), name);
}
