/* Each C and C++ block of README.md and the manual is a translation unit that compiles with Wick's ids. */
#include "support/window/window.h"

#include "base/text.h"

static const char *folder;
static int compiled, refused;

static Run compile(bool is_cpp, const char *page, int line, const char *code) {
    const char *source =
        format("#include <lantern/lantern.h>\n#include \"assets.h\"\n#line %d \"%s\"\n%s", line, page, code);
    return run("%s -fsyntax-only -Wall -Wextra -Wpedantic -Werror -Wno-unused -Wno-unused-parameter "
               "-Wno-missing-field-initializers -I'%s/include' -I'%s' %s '%s'",
               is_cpp ? "c++ -std=c++20" : "'" C_COMPILER "' -std=c11", SOURCE_DIR, folder, RAYLIB_INCLUDES,
               write_text(folder, is_cpp ? "sample.cpp" : "sample.c", source));
}

static void compile_blocks(const char *page) {
    const char *code = NULL, *language = "";
    int number = 1, first = 0;
    for (const char *line = read_text(page), *end; (end = strchr(line, '\n')); line = end + 1, number++) {
        const char *start = line + strspn(line, " ");
        if (!lt_text_starts_with(start, "```")) continue;
        if (!code) {
            language = format("%.*s", (int)strcspn(start + 3, " \r\n"), start + 3);
            code = end + 1;
            first = number + 1;
            continue;
        }
        if (lt_word_index("c cpp", language) >= 0) {
            const Run result = compile(language[1] != '\0', page, first, format("%.*s", (int)(line - code), code));
            fputs(result.err, stderr);
            *(result.status == 0 ? &compiled : &refused) += 1;
        }
        code = NULL;
    }
    if (code) fail_msg("%s:%d: the block never ends", page, first - 1);
}

static int generate_ids(void **state) {
    (void)state;
    folder = scratch_folder();
    return run("'%s' gen '%s/examples/wick/assets' --out '%s' --namespaces", TOOL, SOURCE_DIR, folder).status;
}

static void compile_pages_in(const char *path) {
    const FilePathList pages = LoadDirectoryFilesEx(path, ".md", false);
    for (unsigned int i = 0; i < pages.count; i++) compile_blocks(pages.paths[i]);
    UnloadDirectoryFiles(pages);
}

TEST(every_sample_compiles) {
    compile_pages_in(SOURCE_DIR);
    compile_pages_in(SOURCE_DIR "/docs");
    assert_int_equal(refused, 0);
    assert_true(compiled > 0);
}

TEST(a_wrong_sample_is_refused_at_its_line) {
    const Run result = compile(false, "page.md", 7, "LtTextureId id = TEX_NO_SUCH_FILE;\n");
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, "page.md:7");
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_compiles),
        cmocka_unit_test(a_wrong_sample_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, generate_ids, NULL);
}
