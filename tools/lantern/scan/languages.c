#include "scan/languages.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/name.h"

/* D and F# are not told by .d and .fs, which are also make's dependencies and fragment shaders. */
static const Language languages[] = {
    {"Zig", "zig", false},
    {"Odin", "odin", false},
    {"C#", "cs", false},
    {"Visual Basic", "vb", false},
    {"Rust", "rs", false},
    {"Go", "go", false},
    {"Nim", "nim", false},
    {"Jai", "jai", false},
    {"C3", "c3", false},
    {"Beef", "bf", false},
    {"Swift", "swift", false},
    {"Java", "java", false},
    {"Kotlin", "kt", false},
    {"Pascal", "pas", false},
    {"Ada", "adb", false},
    {"Fortran", "f90", false},
    {"Haskell", "hs", false},
    {"OCaml", "ml", false},
    {"Crystal", "cr", false},
    {"Haxe", "hx", false},
    {"Dart", "dart", false},
    {"V", "v", false},
    {"Python", "py pyw pyx", true},
    {"Lua", "lua", true},
    {"Ruby", "rb", true},
    {"JavaScript", "js mjs", true},
    {"TypeScript", "ts", true},
    {"Julia", "jl", true},
    {"Lisp", "lisp scm janet", true},
};

const Language *lt_other_language_of(const char *path) {
    if (lt_text_equal(lt_path_file_name(path), "build.zig")) return NULL; /* it builds games in C too */
    for (size_t i = 0; i < LT_COUNT(languages); i++) {
        if (lt_word_index_caseless(languages[i].extensions, lt_path_extension(path)) >= 0) return &languages[i];
    }
    return NULL;
}
