#include "support/testing.h"

#include "base/pool.h"
#include "base/table.h"
#include "base/text.h"
#include "base/unicode.h"
#include "base/whole_file.h"

TEST(table_finds_entries_that_share_a_hash_across_growth) {
    static LtTableEntry entries[1000];
    LtTable table = {0};
    for (uint64_t i = 0; i < 1000; i++) assert_true(lt_table_insert(&table, &entries[i], i / 2));
    lt_table_remove(&table, &entries[6]);
    for (uint64_t hash = 0; hash <= 500; hash++) {
        int found = 0;
        for (LtTableEntry *entry = NULL; (entry = lt_table_find(&table, hash, entry)) != NULL; found++) {
            assert_int_equal((entry - entries) / 2, hash);
        }
        assert_int_equal(found, hash == 500 ? 0 : hash == 3 ? 1 : 2);
    }
    lt_table_free(&table);
}

TEST(pool_reuses_blocks_zeroed) {
    LtPool pool = {0};
    char *block = lt_pool_take(&pool, 200);
    memset(block, 1, 200);
    lt_pool_give_back(&pool, block, 200);
    assert_ptr_equal(lt_pool_take(&pool, 150), block);
    assert_int_equal(block[0] + block[149], 0);
    lt_arena_free(&pool.arena);
}

static const char *as_utf8(const char *bytes, size_t size) {
    LtBuffer converted = {0};
    LtBytes text;
    LtError error;
    LtStatus status = lt_utf8_from_file((LtBytes){(const unsigned char *)bytes, size}, &converted, &text, &error);
    const char *result = status == LT_OK ? format("%.*s", (int)text.size, text.data) : format("! %s", error.cause);
    lt_buffer_free(&converted);
    return result;
}

TEST(marked_text_becomes_utf8_and_no_encoding_is_guessed) {
    assert_string_equal(as_utf8("\xEF\xBB\xBFhi", 5), "hi");
    assert_string_equal(as_utf8("\xFF\xFEh\0\x3D\xD8\x00\xDE", 8), "h\xF0\x9F\x98\x80");
    assert_string_equal(as_utf8("\xFE\xFF\0h\0i", 6), "hi");
    assert_string_equal(as_utf8("\xFF\xFE\x38\x6E\x0F\x62", 6), "\xE6\xB8\xB8\xE6\x88\x8F");
    assert_string_equal(as_utf8("\xFF\xFE", 2), "");
    assert_string_equal(as_utf8("caf\xE9", 4), "caf\xE9");
    assert_contains(as_utf8("h\0i\0", 4), "! this text is UTF-16 without a byte order mark");
    assert_contains(as_utf8("\0h\0i", 4), "! this text is UTF-16 without a byte order mark");
    assert_contains(as_utf8("\xFF\xFE\0\0h\0\0\0", 8), "or UTF-32; save it as UTF-8");
    assert_contains(as_utf8("\xFF\xFEh\0\x3D\xD8", 6), "! this UTF-16 text is damaged");
    assert_contains(as_utf8("\xFF\xFE\x01\xDEh\0", 6), "! this UTF-16 text is damaged");
    assert_contains(as_utf8("\xFF\xFEh\0i", 5), "! this UTF-16 text is damaged");
    assert_contains(as_utf8("\xFF\xFE\x3D\xD8h\0", 6), "! this UTF-16 text is damaged");
}

TEST(overlong_and_surrogate_sequences_are_not_utf8) {
    assert_true(lt_utf8_is_valid(bytes_of("\xE6\xB8\xB8")));
    assert_false(lt_utf8_is_valid(bytes_of("\xC0\xAF")));
    assert_false(lt_utf8_is_valid(bytes_of("\xED\xA0\x80")));
    assert_false(lt_utf8_is_valid(bytes_of("\xE6\xB8")));
}

TEST(nearest_spelling_is_offered_only_when_it_is_near) {
    LtNearest nearest = {.wanted = "mipmpas"};
    lt_nearest_offer(&nearest, "filter");
    assert_null(nearest.best);
    lt_nearest_offer(&nearest, "mipmap");
    lt_nearest_offer(&nearest, "mipmaps");
    assert_string_equal(nearest.best, "mipmaps");
}

TEST(new_file_takes_the_old_ones_place_only_when_it_is_committed) {
    const char *path = write_text(scratch_folder(), "a", "old");
    LtNewFile file;
    LtError error;
    assert_int_equal(lt_new_file_open(&file, path, &error), LT_OK);
    assert_int_equal(lt_new_file_write(&file, bytes_of("new"), &error), LT_OK);
    lt_new_file_abandon(&file);
    assert_string_equal(read_text(path), "old");
    assert_false(file_exists(file.draft_path));
    assert_int_equal(lt_file_write_whole(path, bytes_of("new"), &error), LT_OK);
    assert_string_equal(read_text(path), "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_finds_entries_that_share_a_hash_across_growth),
        cmocka_unit_test(pool_reuses_blocks_zeroed),
        cmocka_unit_test(marked_text_becomes_utf8_and_no_encoding_is_guessed),
        cmocka_unit_test(overlong_and_surrogate_sequences_are_not_utf8),
        cmocka_unit_test(nearest_spelling_is_offered_only_when_it_is_near),
        cmocka_unit_test(new_file_takes_the_old_ones_place_only_when_it_is_committed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
