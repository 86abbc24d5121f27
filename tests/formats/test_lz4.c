/* The reader of LZ4 blocks in pieces, against the library. */
#include "support/testing.h"

#include "formats/lz4.h"

enum { MOST_BYTES = 3000 };

static uint32_t next_number(uint32_t *seed, uint32_t below) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % below;
}

/* Runs of noise, and repeats of any length from any distance. */
static size_t fill(unsigned char *bytes, uint32_t *seed) {
    const size_t size = 1 + next_number(seed, MOST_BYTES);
    for (size_t at = 0; at < size;) {
        const size_t distance = next_number(seed, 2) ? next_number(seed, (uint32_t)LT_MIN(at, 40) + 1) : 0;
        const size_t length = 1 + next_number(seed, next_number(seed, 8) ? 20 : 600);
        for (const size_t end = LT_MIN(at + length, size); at < end; at++) {
            bytes[at] = distance ? bytes[at - distance] : (unsigned char)next_number(seed, 256);
        }
    }
    return size;
}

/* NULL if the block is refused. The result has exactly its size, so that a sanitizer sees any overrun. */
static unsigned char *read_in_pieces(LtBytes block, size_t size, size_t amount) {
    LtLz4Reader reader = {lt_cursor(block), malloc(size), size, 0};
    LtError error;
    LtStatus status = LT_PENDING;
    while (status == LT_PENDING) status = lt_lz4_read(&reader, amount, &error);
    if (status == LT_OK) return reader.out;
    free(reader.out);
    return NULL;
}

TEST(pieces_of_any_size_give_the_bytes_and_a_damaged_block_never_gives_others_than_the_librarys) {
    for (uint32_t round = 0, seed = 1; round < 500; round++) {
        unsigned char bytes[MOST_BYTES];
        const size_t size = fill(bytes, &seed);
        LtBuffer block = {0};
        LtError error;
        assert_int_equal(lt_lz4_compress((LtBytes){bytes, size}, &block, &error), LT_OK);
        unsigned char *read = read_in_pieces(lt_buffer_bytes(&block), size, 1 + next_number(&seed, 200));
        assert_non_null(read);
        assert_memory_equal(read, bytes, size);
        free(read);
        assert_null(read_in_pieces(lt_buffer_bytes(&block), size + 1, 64));
        assert_null(read_in_pieces((LtBytes){block.data, next_number(&seed, (uint32_t)block.size)}, size, 64));

        block.data[next_number(&seed, (uint32_t)block.size)] ^= (unsigned char)(1 << next_number(&seed, 8));
        read = read_in_pieces(lt_buffer_bytes(&block), size, 64);
        if (read && lt_lz4_decompress(lt_buffer_bytes(&block), bytes, size, &error) == LT_OK) {
            assert_memory_equal(read, bytes, size);
        }
        free(read);
        lt_buffer_free(&block);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_of_any_size_give_the_bytes_and_a_damaged_block_never_gives_others_than_the_librarys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
