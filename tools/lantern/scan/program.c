#include "scan/program.h"

#include "base/error.h"
#include "base/hash.h"

#include <stdio.h>
#include <string.h>

static void add_keywords(Program *program, unsigned char kind, const char *words) {
    while (*words) {
        const size_t size = strcspn(words, " ");
        Name *name = lt_program_name(program, words, size);
        if (name) name->kind = kind;
        words += size + (words[size] == ' ');
    }
}

void lt_program_init(Program *program, const LtAllocator *allocator) {
    *program = (Program){.allocator = allocator,
                         .arena.allocator = allocator,
                         .names.allocator = allocator,
                         .by_name.allocator = allocator,
                         .instances.allocator = allocator};
    add_keywords(program, KEYWORD_TYPE, "auto bool _Bool char double float int long short signed unsigned void");
    add_keywords(program, KEYWORD_CONST, "const constexpr");
    add_keywords(program, KEYWORD_STATIC, "static");
    add_keywords(program, KEYWORD_SPECIFIER,
                 "consteval constinit explicit inline __inline __forceinline mutable _Noreturn register restrict "
                 "__restrict thread_local _Thread_local typename volatile");
    add_keywords(program, KEYWORD_EXTERN, "extern");
    add_keywords(program, KEYWORD_TYPEDEF, "typedef");
    add_keywords(program, KEYWORD_CLASS, "class struct union");
    add_keywords(program, KEYWORD_ENUM, "enum");
    add_keywords(program, KEYWORD_ATTRIBUTE,
                 "alignas _Alignas asm __asm__ __attribute__ __declspec decltype noexcept _Pragma requires "
                 "static_assert _Static_assert throw typeof __typeof__");
    add_keywords(program, KEYWORD_STATEMENT,
                 "case co_await co_return co_yield do else for goto if return sizeof switch while");
    add_keywords(program, KEYWORD_NAMESPACE, "namespace");
    add_keywords(program, KEYWORD_USING, "using");
    add_keywords(program, KEYWORD_TEMPLATE, "template");
    add_keywords(program, KEYWORD_OPERATOR, "operator");
    add_keywords(program, KEYWORD_ACCESS, "private protected public");
    add_keywords(program, KEYWORD_VIRTUAL, "virtual");
    add_keywords(program, KEYWORD_FRIEND, "friend");
    add_keywords(program, KEYWORD_THIS, "this");
    add_keywords(program, KEYWORD_NEW, "and catch delete new not or try");
}

void lt_program_free(Program *program) {
    const LtAllocator *allocator = program->allocator;
    for (size_t i = 0; i < program->sources.count; i++) {
        const Source *source = program->sources.items[i];
        lt_free(allocator, source->code.items);
        lt_free(allocator, source->macros.items);
        lt_free(allocator, source->includes.items);
        lt_free(allocator, source->usings.items);
    }
    lt_free(allocator, program->sources.items);
    lt_free(allocator, program->definitions.items);
    lt_free(allocator, program->nodes.items);
    lt_free(allocator, program->scenes.items);
    lt_free(allocator, program->warnings.items);
    lt_free(allocator, program->found.items);
    lt_table_free(&program->names);
    lt_table_free(&program->by_name);
    lt_table_free(&program->instances);
    lt_arena_free(&program->arena);
    *program = (Program){0};
}

void *lt_program_allocate(Program *program, size_t count, size_t size) {
    void *memory = lt_arena_allocate(&program->arena, count, size);
    program_check(program, memory != NULL);
    return memory;
}

static Name *find_name(const Program *program, const char *text, size_t size, uint64_t hash) {
    for (LtTableEntry *link = NULL; (link = lt_table_find(&program->names, hash, link));) {
        Name *name = LT_OWNER(link, Name, link);
        if (name->size == size && memcmp(name->text, text, size) == 0) return name;
    }
    return NULL;
}

Name *lt_program_find_name(const Program *program, const char *text, size_t size) {
    return find_name(program, text, size, lt_hash_bytes(0, text, size));
}

Name *lt_program_name(Program *program, const char *text, size_t size) {
    const uint64_t hash = lt_hash_bytes(0, text, size);
    Name *name = find_name(program, text, size, hash);
    if (name) return name;
    name = lt_program_allocate(program, 1, sizeof *name);
    if (!name) return NULL;
    *name = (Name){.text = lt_arena_duplicate(&program->arena, text, size), .size = size, .kind = TOKEN_NAME};
    return program_check(program, name->text && lt_table_insert(&program->names, &name->link, hash)) ? name : NULL;
}

Definition *lt_program_define(Program *program, Definition definition) {
    Definition *kept = lt_program_allocate(program, 1, sizeof *kept);
    if (!kept || !PROGRAM_PUSH(program, &program->definitions, kept)) return NULL;
    *kept = definition;
    return kept;
}

void lt_program_warn(Program *program, const Source *source, const Token *at, const char *format, ...) {
    char text[LT_CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Warning warning = {source->path, at->line, at->column, lt_arena_duplicate_string(&program->arena, text)};
    if (program_check(program, warning.text != NULL)) PROGRAM_PUSH(program, &program->warnings, warning);
}

static bool has_token(const Tokens *tokens, const Name *name) {
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->items[i].kind == TOKEN_NAME && tokens->items[i].name == name) return true;
    }
    return false;
}

bool lt_program_has_any(const Program *program, const char *names) {
    for (size_t length = 0; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        const Name *name = lt_program_find_name(program, names, length);
        for (size_t i = 0; name && i < program->sources.count; i++) {
            const Source *source = program->sources.items[i];
            if (has_token(&source->code, name) || has_token(&source->macros, name)) return true;
        }
    }
    return false;
}
