/* With a folder, writes a target's seeds there. Without, runs the target over them and over damaged copies. */
#include "fuzz/fuzz.h"
#include "support/testing.h"

#include "base/hash.h"

enum { ROUNDS = 150 };

static const char *seed_folder;
static int seed_count;

static void write_seed(LtBytes seed) {
    write_file(seed_folder, format("seed-%d", ++seed_count), seed.data, seed.size);
}

/* The copy is exactly as long as the input, so that a sanitizer sees a read past its end. */
static void run_copy(LtBytes seed, size_t size, uint64_t damage) {
    unsigned char *copy = lt_allocate(NULL, size);
    require(copy);
    if (size > 0) memcpy(copy, seed.data, size);
    if (size > 0 && damage) copy[(damage >> 8) % size] = (unsigned char)damage;
    fuzz_one((LtBytes){copy, size});
    lt_free(NULL, copy);
}

static void replay_seed(LtBytes seed) {
    seed_count++;
    run_copy(seed, seed.size, 0);
    for (size_t round = 0; round < ROUNDS; round++) {
        run_copy(seed, seed.size * round / ROUNDS, 0);
        run_copy(seed, seed.size, lt_hash_mix((uint64_t)seed_count, round + 1000));
    }
}

TEST(seeds_and_damaged_copies_break_no_rule) {
    fuzz_seeds(replay_seed);
    assert_true(seed_count > 0);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        seed_folder = argv[1];
        fuzz_seeds(write_seed);
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_and_damaged_copies_break_no_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
