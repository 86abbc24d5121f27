/* The layout in docs/architecture.md, held against what each file really includes. */
#include "support/testing.h"

#include "base/text.h"
#include "types/list.h"
#include "vfs/vfs.h"

typedef struct Layer {
    const char *folder;
    const char *may_include; /* private folders other than its own */
    bool may_know_raylib;
} Layer;

/* A type includes nothing of the store's: it has the public interface, as a game's own type does. Only the list of
 * types, which hands the store its rows, may. */
static const Layer layers[] = {
    {"base", "", false},
    {"formats", "base", false},
    {"vfs", "base formats", false},
    {"store", "base formats vfs", false},
    {"scene", "base formats vfs store", false},
    {"save", "base formats vfs store", false},
    {"language", "base formats vfs store", false},
    {"types", "base formats vfs", true},
    {"text", "base formats vfs store types", true},
    {"game", "base formats vfs store scene save types", true},
};

static const char *const core_headers = "base.h core.h data.h fetch.h id.h inspect.h language.h mount.h save.h scene.h "
                                        "scope.h shortcut.h store.h tool.h type.h";

typedef void LineCheck(const char *path, const char *line);

static void check_lines(const char *pattern, LineCheck *check) {
    LtVfs vfs;
    LtMount *mount = NULL;
    LtPaths paths;
    LtError error;
    lt_vfs_init(&vfs, NULL, NULL);
    assert_int_equal(lt_vfs_mount(&vfs, SOURCE_DIR, "source", NULL, &mount, &error), LT_OK);
    assert_int_equal(lt_vfs_glob(&vfs, pattern, &paths, &error), LT_OK);
    assert_true(paths.list.count > 0);
    for (size_t i = 0; i < paths.list.count; i++) {
        const char *path = paths.list.items[i];
        for (const char *line = read_text(format("%s/%s", SOURCE_DIR, path)); *line; line += strspn(line, "\r\n")) {
            size_t length = strcspn(line, "\r\n");
            if (*line == '#') check(path, format("%.*s", (int)length, line));
            line += length;
        }
    }
    lt_paths_free(&paths);
    lt_vfs_destroy(&vfs);
}

/* The text between `start` and any of `ends`, or NULL. */
static const char *part_after(const char *line, const char *start, const char *ends) {
    if (!lt_text_starts_with(line, start)) return NULL;
    return format("%.*s", (int)strcspn(line + strlen(start), ends), line + strlen(start));
}

static bool brings_in_raylib(const char *line) {
    const char *header = part_after(line, "#include <lantern/", ">");
    return header ? lt_word_index(core_headers, header) < 0 : strstr(line, "<ray") || strstr(line, "<rlgl");
}

static void check_layer(const char *path, const char *line) {
    const char *own = part_after(path, "src/", "/");
    size_t at = 0;
    while (at < LT_COUNT(layers) && !lt_text_equal(layers[at].folder, own)) at++;
    require(at < LT_COUNT(layers));

    const char *folder = part_after(line, "#include \"", "/\"");
    if (lt_text_equal(path, "src/types/list.c") && lt_text_equal(line, "#include \"store/client.h\"")) return;
    const bool is_in_core = strstr(path, "/parse/") || lt_text_ends_with(path, "/row.c");
    if (folder && !lt_text_equal(folder, own) && lt_word_index(layers[at].may_include, folder) < 0)
        fail_msg("%s: %s", path, line);
    if ((!layers[at].may_know_raylib || is_in_core) && brings_in_raylib(line)) fail_msg("%s: %s", path, line);
}

TEST(each_folder_includes_only_from_those_below_it) {
    check_lines("src/**", check_layer);
}

TEST(tool_store_and_mounts_know_no_type_by_name) {
    for (size_t i = 0; i < lt_built_in_rows.count; i++) {
        const char *name = lt_built_in_rows.rows[i]->name;
        const Run found = run("cd '%s' && grep -rnE --exclude-dir=template '\"%s\"|lt_%s_(type|row|tool)|types/%s/' "
                              "tools src/store src/vfs src/scene src/game/inspector | grep -vE '/\\*.*\"%s\"'",
                              SOURCE_DIR, name, name, name, name);
        assert_string_equal(found.out, "");
    }
}

static void check_tool_line(const char *path, const char *line) {
    if (lt_text_starts_with(line, "#include \"store/")) fail_msg("%s: %s", path, line);
}

TEST(tool_has_only_the_public_interface_of_the_store) {
    check_lines("tools/**", check_tool_line);
}

static void check_core_header(const char *path, const char *line) {
    if (lt_word_index(core_headers, lt_path_file_name(path)) < 0) return;
    const char *header = part_after(line, "#include \"", "\"");
    if (brings_in_raylib(line) || (header && lt_word_index(core_headers, header) < 0)) fail_msg("%s: %s", path, line);
}

TEST(core_headers_do_not_know_raylib) {
    check_lines("include/**", check_core_header);
}

static void check_portable(const char *path, const char *line) {
    static const char *const signs[] = {"_WIN32",     "_WIN64",         "_MSC_VER",    "__APPLE__",
                                        "__linux__",  "__EMSCRIPTEN__", "__GNUC__",    "__SSE",
                                        "__ARM",      "<unistd.h>",     "<pthread.h>", "<sys/",
                                        "<dirent.h>", "<strings.h>",    "<windows.h>", "<emscripten"};
    if (lt_text_starts_with(path, "src/base/")) return;
    for (size_t i = 0; i < LT_COUNT(signs); i++) {
        if (strstr(line, signs[i])) fail_msg("%s: %s", path, line);
    }
}

TEST(only_base_knows_the_platform) {
    check_lines("src/**", check_portable);
    check_lines("tools/**.c", check_portable);
}

static const char *library_prefix, *library_user;

static void check_one_user(const char *path, const char *line) {
    if (!lt_text_starts_with(line, format("#include <%s", library_prefix))) return;
    if (library_user && !lt_text_equal(library_user, path)) fail_msg("%s and %s: %s", library_user, path, line);
    library_user = format("%s", path);
}

TEST(each_library_is_used_from_one_file) {
    static const char *const prefixes[] = {
        "libdeflate", "lz4",  "yyjson", "utf8proc",  "freetype",  "vorbis/",   "ogg/",        "dr_mp3",     "expat",
        "zstd",       "hb.h", "hb-",    "SheenBidi", "linebreak", "stb_image", "webp/decode", "webp/encode"};
    for (size_t i = 0; i < LT_COUNT(prefixes); i++) {
        library_prefix = prefixes[i];
        library_user = NULL;
        check_lines("src/**", check_one_user);
        check_lines("tools/**.c", check_one_user);
        assert_non_null(library_user);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_folder_includes_only_from_those_below_it),
        cmocka_unit_test(tool_store_and_mounts_know_no_type_by_name),
        cmocka_unit_test(tool_has_only_the_public_interface_of_the_store),
        cmocka_unit_test(core_headers_do_not_know_raylib),
        cmocka_unit_test(only_base_knows_the_platform),
        cmocka_unit_test(each_library_is_used_from_one_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
