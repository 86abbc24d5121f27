/* Generated code and the public headers under real compilers, and lantern_add_assets under real build tools. */
#include "game.h"

typedef struct Compiler {
    const char *program, *flags;
    bool is_cpp;
} Compiler;

static const Compiler compilers[] = {
    {"gcc", "-std=c11 -x c", false},
    {"clang", "-std=c11 -x c", false},
    {"g++", "-std=c++17 -x c++", true},
    {"clang++", "-std=c++17 -x c++", true},
};

#define INCLUDES " -I'" SOURCE_DIR "/include' " RAYLIB_FLAGS " "
#define STRICT " -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Werror "

static bool has_program(const char *name) {
    return run("command -v %s", name).status == 0;
}

/* Steps through those that are installed. */
static bool next_compiler(const Compiler **compiler) {
    *compiler = *compiler ? *compiler + 1 : compilers;
    while (*compiler < compilers + LT_COUNT(compilers) && !has_program((*compiler)->program)) ++*compiler;
    return *compiler < compilers + LT_COUNT(compilers);
}

TEST(a_typo_or_a_wrong_type_fails_to_compile) {
    static const char *const calls[] = {
        "lt_data(s, DATA_INTRO)",
        "lt_data(s, DATA_INTOR)",
        "lt_data(s, FONT_TITLE)",
        "lt_data(s, LEVEL_ONE)",
#if LT_HAS_RAYLIB
        "lt_texture(s, FONT_TITLE)",
#endif
    };
    const char *game = make_game("intro.txt title.ttf levels/one.lvl");
    write_text(game, "assets/lantern.toml", "asset = [{match = 'levels/*', type = 'level'}]\ngroups.all = '**'");
    must(generate(game, *RAYLIB_FLAGS ? "" : "--core"));
    write_text(game, "a.c",
               "#include \"out/assets.h\"\nstatic const LtLevelId table[] = {LEVEL_ONE};\n"
               "void f(LtScope *s) { lt_acquire(s, table[0]); lt_acquire(s, GROUP_ALL); CALL; }\n");
    for (const Compiler *compiler = NULL; next_compiler(&compiler);) {
        for (size_t i = 0; i < LT_COUNT(calls); i++) {
            const Run result = run("cd '%s' && %s %s" INCLUDES "-w -fsyntax-only '-DCALL=%s' a.c", game,
                                   compiler->program, compiler->flags, calls[i]);
            if ((result.status == 0) != (i == 0)) fail_msg("%s, %s: %s", compiler->program, calls[i], result.err);
        }
    }
}

TEST(awkward_names_stay_plain_text) {
    static const char *const names[] = {
        "\"q\" 'n'.txt",    "%s%n.txt",   "a*/*b.txt", "new\nline.txt", "\xE2\x80\xAE-9.txt",
        "default/2d/1.txt", "ui/red.txt", "ui/x.txt",  "ui/x.png",      "~.txt"};
    const char *game = make_game("");
    for (size_t i = 0; i < LT_COUNT(names); i++) write_text(game, format("assets/%s", names[i]), "");
    write_text(game, "assets/lantern.toml", "scenes.'*/ ?\?/ ?\?' = '**'\ngroups.'\\?\?)x' = '**'");
    must(generate(game, "--core --namespaces"));
    write_text(game, "a.c",
               "#define RED 1\n#include \"out/assets.c\"\n#include <stdio.h>\nint main(void) {\n"
               "  for (size_t i = 0; i < assets_catalog.asset_count; i++) puts(assets_catalog.assets[i]->name);\n"
               "  puts(assets_catalog.scenes[0].name);\n#ifdef __cplusplus\n"
               "  static_assert(assets::default_::in_2d::DATA_1 == &DATA_DEFAULT_2D_1[0]);\n"
               "  static_assert(assets::ui::DATA_RED == &DATA_UI_RED[0] && assets::ui::TEX_X == &TEX_UI_X[0]);\n"
               "#endif\n}\n");
    for (const Compiler *compiler = NULL; next_compiler(&compiler);) {
        const Run result =
            must(run("cd '%s' && %s %s" INCLUDES STRICT "a.c -o a && ./a", game, compiler->program, compiler->flags));
        for (size_t i = 0; i < LT_COUNT(names); i++) assert_contains(result.out, format("%s\n", names[i]));
        assert_contains(result.out, "*/ ?\?/ ?\?\n");
    }
}

TEST(each_header_compiles_cleanly_alone) {
    if (!*RAYLIB_FLAGS) skip();
    const char *folder = scratch_folder();
    must(run("cd '" SOURCE_DIR "/include' && for header in lantern/*; do\n"
             "  echo \"#include <$header>\" > '%s'/\"${header#lantern/}.c\"; done",
             folder));
    for (const Compiler *compiler = NULL; next_compiler(&compiler);) {
        const char *command =
            format("cd '%s' && %s %s" INCLUDES STRICT "-fsyntax-only", folder, compiler->program, compiler->flags);
        must(run("%s *.h.c %s", command, compiler->is_cpp ? "*.hpp.c" : ""));
        if (compiler->is_cpp) must(run("%s -std=c++20 *.c", command));
    }
}

static const char project[] = "cmake_minimum_required(VERSION 3.10)\n"
                              "project(game C)\n"
                              "include(\"" SOURCE_DIR "/cmake/LanternAssets.cmake\")\n"
                              "add_executable(game main.c)\n"
                              "lantern_add_assets(game assets CORE)\n"
                              "target_include_directories(game PRIVATE \"" SOURCE_DIR "/include\" headers)\n"
                              "target_sources(game PRIVATE ui.c scene.c)\n";

/* Builds and runs the game. Returns the names of the files that were compiled, and then what it printed. */
static const char *build(const char *game) {
    return must(run("cd '%s' && cmake --build b > log || { cat log; exit 1; }\n"
                    "sed -n 's|.*Building C object.*/\\(.*\\)\\.o$|\\1|p' log | sort | tr '\\n' ' '; b/game",
                    game))
        .out;
}

static void check_generator(const char *generator) {
    const char *game = format("%s/my game", scratch_folder());
    write_text(game, "CMakeLists.txt", project);
    write_text(game, "assets/ui/a.png", "art");
    write_text(game, "assets/map/b.png", "");
    write_text(game, "headers/hud.h", "#define HUD TEX_UI_A\n");
    write_text(game, "ui.c", "#include \"assets_ui.h\"\nconst void *icon = TEX_UI_A;\n");
    write_text(game, "scene.c",
               "#include \"assets.h\"\n#include <hud.h>\n"
               "static void draw(LtScene *s) { s->args = HUD; }\n"
               "const LtSceneDef scene = {.name = \"s\", .draw = draw};\n");
    write_text(game, "main.c",
               "#include \"assets.h\"\n#include <stdio.h>\nint main(void) {\n"
               "  printf(\"%zu %s\", assets_catalog.asset_count, assets_catalog.scenes[0].assets[0]->name); }\n");
    must(run("cd '%s' && cmake -S . -B b -G '%s' -DLANTERN_TOOL=" TOOL, game, generator));
    assert_string_equal(build(game), "assets.c main.c scene.c ui.c 2 ui/a.png");
    assert_string_equal(read_text(format("%s/b/assets/ui/a.png", game)), "art");
    assert_string_equal(build(game), "2 ui/a.png");

    write_text(game, "headers/hud.h", "#define HUD TEX_MAP_B\n");
    assert_string_equal(build(game), "assets.c scene.c 2 map/b.png");
    write_text(game, "assets/map/deep/c.png", "");
    assert_string_equal(build(game), "assets.c main.c scene.c 3 map/b.png");
    assert_string_equal(build(game), "3 map/b.png");

    must(run("rm '%s/assets/ui/a.png'", game));
    assert_int_not_equal(run("cd '%s' && cmake --build b", game).status, 0);
}

TEST(make_regenerates_and_recompiles_no_more_than_it_must) {
    if (!has_program("make")) skip();
    check_generator("Unix Makefiles");
}

TEST(ninja_regenerates_and_recompiles_no_more_than_it_must) {
    if (!has_program("ninja")) skip();
    check_generator("Ninja");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typo_or_a_wrong_type_fails_to_compile),
        cmocka_unit_test(awkward_names_stay_plain_text),
        cmocka_unit_test(each_header_compiles_cleanly_alone),
        cmocka_unit_test(make_regenerates_and_recompiles_no_more_than_it_must),
        cmocka_unit_test(ninja_regenerates_and_recompiles_no_more_than_it_must),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
