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

bool lt_is_code_file(const char *path) {
    return is_compiled(path) ||
           lt_word_index_caseless("h hh hpp hxx h++ inl inc ipp tpp def cppm ixx cu ino", lt_path_extension(path)) >= 0;
}

Source *lt_scan_add_source(Program *program, const char *path, LtBytes text) {
    const Source filled = {.path = lt_arena_duplicate_string(&program->arena, path),
                           .text = lt_arena_duplicate(&program->arena, text.data, text.size),
                           .size = text.size,
                           .number = program->sources.count,
                           .is_c = lt_text_equal(lt_path_extension(path), "c"),
                           .is_shared = !is_compiled(path)};

    Source *source = lt_program_allocate(program, 1, sizeof *source);
    if (!program_check(program, source && filled.path && filled.text)) return NULL;
    *source = filled;
    if (!PROGRAM_PUSH(program, &program->sources, source)) return NULL;
    lt_read_tokens(program, source);
    return program->failed ? NULL : source;
}

void lt_scan_add_id(Program *program, const char *spelling, size_t number) {
    const char *colon = strrchr(spelling, ':');
    const char *last = colon ? colon + 1 : spelling;
    Name *name = lt_program_find_name(program, last, strlen(last));
    if (!name) return;

    Definition *owner = NULL;
    for (const char *part = spelling; part < last; part += strcspn(part, ":") + strlen("::")) {
        Name *part_name = lt_program_name(program, part, strcspn(part, ":"));
        if (!part_name) return;
        owner = lt_namespace_in(program, owner, part_name);
    }
    Definition *definition = lt_program_define(program, (Definition){DEFINES_ID, name, owner, .id = number});
    if (definition) lt_enter_definition(program, definition);
}

void lt_scan_link(Program *program) {
    for (size_t i = 0; i < program->sources.count && !program->failed; i++)
        lt_read_macros(program, program->sources.items[i]);
    for (size_t i = 0; i < program->sources.count && !program->failed; i++)
        lt_read_outline(program, program->sources.items[i]);
    if (!program->failed) lt_enter_qualified_definitions(program);
    if (!program->failed) lt_find_scenes(program);
    if (!program->failed) lt_find_mentions(program);
    if (!program->failed) lt_find_parents(program);
}
