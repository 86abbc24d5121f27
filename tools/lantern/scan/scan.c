#include "scan/scan.h"

#include "base/text.h"
#include "formats/name.h"
#include "scan/directives.h"
#include "scan/lookup.h"
#include "scan/mentions.h"
#include "scan/outline.h"
#include "scan/scenes.h"

#include <string.h>

static bool is_compiled(const char *path) {
    return lt_word_index_caseless("c cc cpp cxx c++ m mm", lt_path_extension(path)) >= 0;
}

bool is_code_file(const char *path) {
    return is_compiled(path) ||
           lt_word_index_caseless("h hh hpp hxx h++ inl inc ipp tpp def cppm ixx cu ino", lt_path_extension(path)) >= 0;
}

Source *scan_add_source(Program *program, const char *path, LtBytes text) {
    const Source filled = {.path = lt_arena_duplicate_string(&program->arena, path),
                           .text = lt_arena_duplicate(&program->arena, text.data, text.size),
                           .size = text.size,
                           .number = program->sources.count,
                           .is_c = lt_text_equal(lt_path_extension(path), "c"),
                           .is_shared = !is_compiled(path)};

    Source *source = program_allocate(program, 1, sizeof *source);
    if (!program_check(program, source && filled.path && filled.text)) return NULL;
    *source = filled;
    if (!PROGRAM_PUSH(program, &program->sources, source)) return NULL;
    read_tokens(program, source);
    return program->failed ? NULL : source;
}

void scan_add_id(Program *program, const char *spelling, size_t number) {
    const char *colon = strrchr(spelling, ':');
    const char *last = colon ? colon + 1 : spelling;
    Name *name = program_find_name(program, last, strlen(last));
    if (!name) return;

    Definition *owner = NULL;
    for (const char *part = spelling; part < last; part += strcspn(part, ":") + strlen("::")) {
        Name *part_name = program_name(program, part, strcspn(part, ":"));
        if (!part_name) return;
        owner = namespace_in(program, owner, part_name);
    }
    Definition *definition = program_define(program, (Definition){DEFINES_ID, name, owner, .id = number});
    if (definition) enter_definition(program, definition);
}

void scan_link(Program *program) {
    for (size_t i = 0; i < program->sources.count && !program->failed; i++)
        read_macros(program, program->sources.items[i]);
    for (size_t i = 0; i < program->sources.count && !program->failed; i++)
        read_outline(program, program->sources.items[i]);
    if (!program->failed) enter_qualified_definitions(program);
    if (!program->failed) find_scenes(program);
    if (!program->failed) find_mentions(program);
    if (!program->failed) find_parents(program);
}
