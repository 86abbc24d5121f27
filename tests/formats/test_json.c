#include "support/random.h"
#include "support/scarce_memory.h"
#include "support/testing.h"

#include "base/json.h"
#include "formats/json_reader.h"
#include "formats/json_text.h"

#include <math.h>

#define BYTES(text) ((LtBytes){(const unsigned char *)(text), sizeof(text) - 1})

/* The member "a" as text, or the error after a "!". */
static const char *member_a(LtBytes text) {
    LtArena arena = {0};
    LtJsonDocument json;
    LtError error;
    const LtStatus status = lt_json_read(text, 100, &arena, &json, &error);
    const LtNode a = lt_node_get(json.root, "a");
    const char *result = a.kind == LT_NODE_STRING ? format("%s", a.text) : format("%g", a.number);
    if (status != LT_OK) result = format("!%d:%d: %s", error.line, error.column, error.cause);
    lt_json_document_free(&json);
    lt_arena_free(&arena);
    return result;
}

TEST(slips_that_the_first_release_read_are_still_read) {
    const struct {
        LtBytes text;
        const char *a;
    } cases[] = {
        {BYTES("{\"a\": 1}\0\0\0"), "1"},
        {BYTES("\xEF\xBB\xBF{\f\"a\"\0:\v1}\x1A"), "1"},
        {BYTES("{\"a\0\0\": 1}"), "1"},
        {BYTES("{\"a\": 007}"), "7"},
        {BYTES("{\"a\": -00.050}"), "-0.05"},
        {BYTES("{\"a\": 100.}"), "100"},
        {BYTES("{\"a\": 1.e002}"), "100"},
        {BYTES("{\"a\": -.5E-01}"), "-0.05"},
        {BYTES("{\"b\": 1e999, \"a\": 1e-999}"), "0"},
        {BYTES("{\"a\": 1000000000000000000000000}"), "1e+24"},
        {BYTES("{\"a\": 1, \"a\": 2}"), "1"},
        {BYTES("{\"a\": \"caf\xE9\"}"), "caf\xE9"},
        {BYTES("{\"a\": \"x\ty\nz 007 1.\"}"), "x\ty\nz 007 1."},
        {BYTES("{\"a\": \"art\\ui.png\"}"), "art\\ui.png"},
        {BYTES("{\"a\": \"\\\\u\\\"\\u00e9\\ud83d\\ude00\"}"), "\\u\"\xC3\xA9\xF0\x9F\x98\x80"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) assert_string_equal(member_a(cases[i].text), cases[i].a);
}

TEST(an_error_has_its_line_and_column_in_the_file_as_it_was_saved) {
    static const char *const cases[][2] = {
        {"{\"a\": 1,\n \"\xC3\xA9\\n\": ?}", "!2:9: this is not valid JSON"},
        {"{\"a\": [007, -.5, 1., ?]}", "!1:22: this is not valid JSON"},
        {"{\"a\": 1}\r\n{}", "!2:1: this is not valid JSON"},
        {"{\"a\": 1\n \"b\": {\n}", "!2:2: this is not valid JSON"},
        {"{\"a\": [1,\n 2", "!2:3: the JSON is cut short"},
        {"{\"a\": \"b", "!1:9: the JSON is cut short"},
        {"{\"a\": \"\\ud83d\"}", "surrogate"},
        {"{\"a\": -.}", "not valid JSON"},
        {"{\"a\": .5}", "!1:7: "},
        {"", "!1:1: "},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) assert_contains(member_a(bytes_of(cases[i][0])), cases[i][1]);
}

TEST(depth_and_values_are_limited) {
    const char *nested = "0", *list = "0";
    for (int i = 0; i < LT_JSON_MOST_DEPTH; i++) nested = format("[%s]", nested);
    assert_string_equal(member_a(bytes_of(nested)), "0");
    assert_contains(member_a(bytes_of(format("[%s]", nested))), "!1:65: the JSON nests deeper than 64 levels");
    for (int i = 1; i < 100; i++) list = format("%s,\"[,\"", list);
    assert_string_equal(member_a(bytes_of(format("[%s]", list))), "0");
    assert_contains(member_a(bytes_of(format("[%s,0]", list))), "over 100 values");
}

TEST(any_number_that_strtod_reads_has_the_same_value) {
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char number[8] = {0}, *end = NULL;
        for (size_t i = 0, length = 1 + (size_t)random_below(&seed, 7); i < length; i++) {
            number[i] = "000129..-+e"[random_below(&seed, 11)];
        }
        const double expected = strtod(number, &end);
        const char *read = member_a(bytes_of(format("{\"a\":%s}", number)));
        if (*end || number[0] == '.' || number[0] == '+') {
            if (read[0] != '!') fail_msg("%s was read as %s", number, read);
        } else if (strtod(read, NULL) != strtod(format("%g", expected), NULL) || read[0] == '!') {
            fail_msg("%s was read as %s", number, read);
        }
    }
}

TEST(members_come_in_order_and_by_number) {
    LtArena arena = {0};
    LtJsonDocument json;
    LtError error;
    assert_int_equal(lt_json_read(bytes_of("{\"z\": [[1], {}], \"a\": null, \"m\": true}"), 9, &arena, &json, &error),
                     LT_OK);
    const char *seen = "";
    for (LtMembers each = lt_members(json.root); lt_members_next(&each);) {
        seen = format("%s%d%s%d ", seen, (int)each.position, each.node.key, (int)each.node.count);
    }
    assert_string_equal(seen, "0z2 1a0 2m0 ");
    LtNodeIndex index;
    require(lt_node_index(lt_node_get(json.root, "z"), &arena, &index));
    assert_int_equal(lt_node_at(index, 1).kind, LT_NODE_OBJECT);
    assert_int_equal(lt_node_at(index, 2).kind, LT_NODE_ABSENT);
    lt_json_document_free(&json);
    lt_arena_free(&arena);
}

TEST(what_is_written_is_valid_whatever_it_is_given) {
    LtBuffer out = {0};
    LtJson json = {0};
    lt_json_begin_array(&json, NULL);
    lt_json_string(&json, NULL, "\"\\\n\xFF");
    const double numbers[] = {0.1F, -2, 0.9999999, 0.05, NAN};
    for (size_t i = 0; i < LT_COUNT(numbers); i++) lt_json_number(&json, NULL, numbers[i]);
    lt_json_end(&json);
    lt_json_finish(&json, LT_JSON_ONE_LINE, &out);
    assert_string_equal(lt_buffer_string(&out), "[\"\\\"\\\\\\n\\uFFFD\",0.1,-2,1,0.05,null]");
    lt_buffer_free(&out);
}

TEST(any_allocation_may_fail_in_writing_and_in_reading) {
    for (ScarceMemory memory = {0}; next_shortage(&memory);) {
        LtBuffer out = {.allocator = &memory.allocator};
        LtJson json = {.allocator = &memory.allocator};
        lt_json_begin_object(&json, NULL);
        lt_json_begin_array(&json, "caf\xC3\xA9");
        for (int i = 0; i < 1000; i++) lt_json_integer(&json, NULL, i % 10);
        lt_json_end(&json);
        lt_json_end(&json);
        lt_json_finish(&json, LT_JSON_ONE_LINE, &out);

        LtArena arena = {.allocator = &memory.allocator};
        LtJsonDocument document = {0};
        LtError error;
        const LtStatus status =
            out.failed ? LT_OUT_OF_MEMORY : lt_json_read(lt_buffer_bytes(&out), 2000, &arena, &document, &error);
        assert_int_equal(status, has_run_short(&memory) ? LT_OUT_OF_MEMORY : LT_OK);
        if (status == LT_OK) assert_int_equal(lt_node_get(document.root, "caf\xC3\xA9").count, 1000);
        lt_json_document_free(&document);
        lt_arena_free(&arena);
        lt_buffer_free(&out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slips_that_the_first_release_read_are_still_read),
        cmocka_unit_test(an_error_has_its_line_and_column_in_the_file_as_it_was_saved),
        cmocka_unit_test(depth_and_values_are_limited),
        cmocka_unit_test(any_number_that_strtod_reads_has_the_same_value),
        cmocka_unit_test(members_come_in_order_and_by_number),
        cmocka_unit_test(what_is_written_is_valid_whatever_it_is_given),
        cmocka_unit_test(any_allocation_may_fail_in_writing_and_in_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
