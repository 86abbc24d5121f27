#include "support/testing.h"

#include "base/escape.h"
#include "base/unicode.h"
#include "formats/redact.h"

static const char *escaped(const char *text, size_t capacity) {
    char room[256];
    snprintf(room, sizeof room, "%s", text);
    lt_escape(room, capacity);
    return format("%s", room);
}

TEST(only_what_could_mislead_is_escaped) {
    static const char *const cases[][2] = {
        {"João/游戏 \\ %s.png", "João/游戏 \\ %s.png"},
        {"a\nb\r\t", "a\\nb\\r\\t"},
        {"\x1B]0;x\a\x7F", "\\x1B]0;x\\x07\\x7F"},
        {"\xC2\x9BJ", "\\xC2\\x9BJ"},
        {"\xE2\x80\xA8", "\\xE2\\x80\\xA8"},
        {"\xFF\xE6\xB8", "\\xFF\\xE6\\xB8"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        assert_string_equal(escaped(cases[i][0], 256), cases[i][1]);
        assert_string_equal(escaped(cases[i][1], 256), cases[i][1]);
        assert_int_equal(lt_escaped_size(cases[i][0]), strlen(cases[i][1]) + 1);
    }
}

TEST(what_does_not_fit_is_cut_between_characters) {
    const char *text = "é\n游\x1Bz\xC2\x9B", *whole = escaped(text, 256);
    for (size_t capacity = strlen(text) + 1; capacity <= strlen(whole) + 1; capacity++) {
        const char *cut = escaped(text, capacity);
        assert_in_range(strlen(cut), capacity - 4, capacity - 1);
        assert_memory_equal(cut, whole, strlen(cut));
        assert_true(lt_utf8_is_valid(bytes_of(cut)));
    }
}

TEST(absolute_paths_lose_their_folders) {
    static const char *const cases[][3] = {
        {"mounted '/home/ann/game/assets' at '/'", "", "mounted '.../assets' at '/'"},
        {"in '/home/ann' and \"/home/ann/a\"", "/home/ann/", "in '~' and \"~/a\""},
        {"saved /home/ann/x/y.sav in 3 ms", "/home/ann", "saved .../y.sav in 3 ms"},
        {"dir=C:\\Users\\Ann Lee\\save ok", "C:/Users/Ann Lee", "dir=~\\save ok"},
        {"(C:/Program Files (x86)/Ann/) or", "", "(.../) or"},
        {"'\\\\server\\ann\\mod.zip'", "", "'...\\mod.zip'"},
        {"'/home/anna'", "/home/ann", "'.../anna'"},
        {"'levels/1/a.txt', 3 / 4, http://host/a/b", "/", "'levels/1/a.txt', 3 / 4, http://host/a/b"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        char line[128];
        snprintf(line, sizeof line, "%s", cases[i][0]);
        lt_redact_paths(line, cases[i][1]);
        assert_string_equal(line, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_could_mislead_is_escaped),
        cmocka_unit_test(what_does_not_fit_is_cut_between_characters),
        cmocka_unit_test(absolute_paths_lose_their_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
