/* Lantern's results against those of msgfmt and the C library's gettext, for the translations of a real game. */
#include "formats/po.h"
#include "speaking.h"

#include <libintl.h>
#include <locale.h>

static size_t compared, compared_plurals;

static void compare_entry(const char *domain, const LtPoEntry *entry) {
    const char *key = entry->context ? format("%s\4%s", entry->context, entry->source) : entry->source;
    const char *right = dgettext(domain, key);
    assert_string_equal(lt_translate_in(store, entry->context, entry->source), right == key ? entry->source : right);
    compared += right != key;
    for (unsigned long count = 0; entry->source_plural && !entry->context && count < 250; count++) {
        assert_string_equal(lt_translate_count(store, entry->source, entry->source_plural, count),
                            dngettext(domain, entry->source, entry->source_plural, count));
        compared_plurals++;
    }
}

/* Returns how many entries were refused. */
static size_t compare_file(const char *path) {
    static int count;
    const char *domain = format("domain%d", ++count);
    must(run("mkdir -p '%s/languages' '%s/xx/LC_MESSAGES' && cp '%s' '%s/languages/xx.po' && msgfmt '%s' -o "
             "'%s/xx/LC_MESSAGES/%s.mo'",
             root, root, path, root, path, root, domain));
    bindtextdomain(domain, root);
    reopen((LtStoreDesc){0});
    assert_int_equal(lt_language_set(store, "xx"), LT_OK);

    LtPo po;
    LtError error;
    assert_int_equal(lt_po_parse(read_file(path), NULL, &po, &error), LT_OK);
    size_t refused = 0;
    for (size_t i = 0; i < po.entries.count; i++) {
        refused += po.entries.items[i].is_faulty;
        if (!po.entries.items[i].is_faulty) compare_entry(domain, &po.entries.items[i]);
    }
    assert_int_equal(po.fault_count, refused);
    lt_po_free(&po);
    return refused;
}

static void need_gettext(void) {
#ifndef __GLIBC__
    skip(); /* other C libraries have a gettext of their own, which finds its files in another way */
#endif
    if (run("command -v msgfmt").status != 0) skip();
    const char *locales = scratch_folder();
    if (run("localedef -i en_US -f UTF-8 '%s/en_US.UTF-8'", locales).status != 0) skip();
    set_variable("LOCPATH", locales);
    set_variable("LANGUAGE", "xx");
    require(setlocale(LC_ALL, "en_US.UTF-8"));
}

static void compare_real_game(void) {
    const char *folder = package_data("pingus-data", "usr/share/games/pingus/data/po");
    if (!folder) skip();
    for (const char *line = run("ls '%s'/*.po", folder).out; *line; line = strchr(line, '\n') + 1) {
        assert_int_equal(compare_file(format("%.*s", (int)strcspn(line, "\n"), line)), 0);
    }
    assert_true(compared > 3000);
}

/* msginit knows the rule of each language. */
static void compare_plural_rules(void) {
    const char *folder = scratch_folder();
    write_text(folder, "game.c",
               "lt_translate_count(store, \"%d ox\", \"%d oxen\", n); lt_translate_in(store, \"a\", \"b\");");
    must(run("cd '%s' && xgettext -klt_translate_in:2c,3 -klt_translate_count:2,3 -o game.pot game.c", folder));
    static const char *const tags[] = {"ja", "fr", "de", "lv", "ga", "ro", "lt", "ru", "cs", "pl", "sl"};
    for (size_t i = 0; i < LT_COUNT(tags); i++) {
        must(run("cd '%s' && msginit --no-translator -l %s.UTF-8 -o - | sed -E 's/^(msgstr\\[(.)\\]) .*/\\1 \"%%d form "
                 "\\2\"/; "
                 "s/charset=[^\\\\]*/charset=UTF-8/' | msgmerge -q -w 20 - game.pot > x.po",
                 folder, tags[i]));
        assert_int_equal(compare_file(format("%s/x.po", folder)), 0);
    }
    assert_int_equal(compared_plurals, 250 * LT_COUNT(tags));
}

TEST(each_result_is_what_gettext_gives) {
    need_gettext();
    compare_plural_rules();
    compare_real_game();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_result_is_what_gettext_gives),
    };
    return run_speaking_tests(tests, LT_COUNT(tests));
}
