#include "scan/lookup.h"

#include "base/hash.h"

#include <string.h>

enum { MOST_LOOKUP_DEPTH = 32, MOST_BASES = 32 };

/* What only one file can see is filed under that file, so that a thousand `static update` are not one long chain. */
typedef struct Key {
    const Definition *owner;
    const Name *name;
    const Source *private_to;
    bool is_macro;
} Key;

static Key key_of(const Definition *definition) {
    const bool is_private = definition->is_local && !definition->source->is_shared;
    return (Key){definition->owner, definition->name, is_private ? definition->source : NULL,
                 definition->kind == DEFINES_MACRO};
}

static uint64_t hash_of(Key key) {
    return lt_hash_mix(lt_hash_mix(key.name->link.hash + key.is_macro, (uintptr_t)key.owner),
                       (uintptr_t)key.private_to);
}

static Definition *next_with_key(const Program *program, Key key, const Definition *after) {
    const uint64_t hash = after ? after->link.hash : hash_of(key);
    for (const LtTableEntry *link = after ? &after->link : NULL;
         (link = lt_table_find(&program->by_name, hash, link));) {
        Definition *definition = LT_OWNER(link, Definition, link);
        const Key its = key_of(definition);
        if (its.owner == key.owner && its.name == key.name && its.private_to == key.private_to) return definition;
    }
    return NULL;
}

void lt_enter_definition(Program *program, Definition *definition) {
    Definition *owner = definition->owner;
    if (is_class(owner)) {
        if (definition->kind == DEFINES_FUNCTION && definition->name == owner->name) definition->name = NULL;
        definition->next_member = owner->first_member;
        owner->first_member = definition;
    }
    Name *name = definition->name;
    if (!name) return;
    if (is_class(owner)) {
        definition->next_of_name = name->members;
        name->members = definition;
    }
    *(definition->kind == DEFINES_MACRO ? &name->is_macro : &name->is_defined) = true;
    program_check(program, lt_table_insert(&program->by_name, &definition->link, hash_of(key_of(definition))));
}

Definition *lt_namespace_in(Program *program, Definition *owner, Name *name) {
    const Key key = {.owner = owner, .name = name};
    Definition *found = NULL;
    while ((found = next_with_key(program, key, found))) {
        if (found->kind == DEFINES_NAMESPACE) return found;
    }
    found = lt_program_define(program, (Definition){DEFINES_NAMESPACE, name, .owner = owner});
    if (found) lt_enter_definition(program, found);
    return found;
}

static bool sees(Program *program, Source *unit, const Source *other) {
    if (!unit->sees) {
        LT_ARRAY(const Source *) waiting = {0};
        unit->sees = lt_program_allocate(program, program->sources.count, sizeof *unit->sees);
        if (!unit->sees || !PROGRAM_PUSH(program, &waiting, unit)) return false;
        while (waiting.count > 0) {
            const Source *source = waiting.items[--waiting.count];
            if (unit->sees[source->number]) continue;
            unit->sees[source->number] = true;
            for (size_t i = 0; i < source->includes.count; i++)
                PROGRAM_PUSH(program, &waiting, source->includes.items[i]);
        }
        lt_free(program->allocator, waiting.items);
    }
    return unit->sees[other->number];
}

/* Of the definitions with one name, a file means those that are nearest to it. */
typedef enum Nearness { HIDDEN, PERHAPS_INCLUDED, GLOBAL, INCLUDED, OWN } Nearness;

static Nearness nearness(Program *program, Source *unit, const Definition *definition) {
    const bool is_member = is_class(definition->owner);
    if (!definition->source || is_member) return GLOBAL;
    if (definition->source == unit && (definition->is_local || definition->kind == DEFINES_VARIABLE)) return OWN;
    if (!definition->is_local) return GLOBAL;
    if (sees(program, unit, definition->source)) return INCLUDED;
    /* A header may use what its includer has included before it, and a precompiled one is included by nobody. */
    return unit->is_shared || !definition->source->is_included ? PERHAPS_INCLUDED : HIDDEN;
}

static bool push_nearest(Program *program, Source *unit, Key key) {
    const size_t start = program->found.count;
    Nearness best = PERHAPS_INCLUDED;
    for (Definition *definition = NULL; (definition = next_with_key(program, key, definition));) {
        const Nearness its = nearness(program, unit, definition);
        if (its < best) continue;
        if (its > best) program->found.count = start;
        best = its;
        PROGRAM_PUSH(program, &program->found, definition);
    }
    return program->found.count > start;
}

static bool push_visible(Program *program, Source *unit, const Definition *owner, const Name *name, bool is_macro) {
    return push_nearest(program, unit, (Key){owner, name, unit, is_macro}) ||
           push_nearest(program, unit, (Key){owner, name, NULL, is_macro});
}

void lt_look_up_macro(Program *program, Source *unit, const Name *name) {
    if (name->is_macro) push_visible(program, unit, NULL, name, true);
}

void lt_look_up_in(Program *program, Source *unit, Definition *scope, const Name *name) {
    if (!name->is_defined) return;
    if (!scope || scope->kind != DEFINES_CLASS) {
        push_visible(program, unit, scope, name, false);
        return;
    }
    for (Definition *const *owner = lt_lineage_of(program, scope); *owner; owner++) {
        if (push_nearest(program, unit, (Key){.owner = *owner, .name = name})) return;
    }
}

void lt_look_up(Program *program, Context context, const Name *name) {
    if (!name->is_defined) return;
    const size_t start = program->found.count;
    for (Definition *scope = context.owner; scope; scope = scope->owner) {
        lt_look_up_in(program, context.unit, scope, name);
        if (program->found.count > start) return;
    }
    lt_look_up_in(program, context.unit, NULL, name);
    for (size_t i = 0; i < context.unit->usings.count; i++) {
        lt_look_up_in(program, context.unit, context.unit->usings.items[i], name);
    }
}

/* Resolves `a::b<...>::c` from `*token`, and leaves that at its last name. */
static Definition *type_at(Program *program, Context context, Token **token, const Token *end) {
    Definition *type = NULL;
    for (bool is_first = true;; is_first = false) {
        const size_t start = program->found.count;
        if (is_first && (*token)[-1].kind != TOKEN_SCOPE) {
            lt_look_up(program, context, (*token)->name);
        } else if (is_first || type) {
            lt_look_up_in(program, context.unit, type, (*token)->name);
        }
        type = NULL;
        for (size_t i = start; i < program->found.count && !type; i++) {
            Definition *found = program->found.items[i];
            if (found->kind != DEFINES_FUNCTION && found->kind != DEFINES_VARIABLE) type = lt_type_of(program, found);
        }
        program->found.count = start;

        Token *next = lt_token_after_angles(*token + 1);
        if (next + 1 >= end || next->kind != TOKEN_SCOPE || next[1].kind != TOKEN_NAME) return type;
        *token = next + 1;
    }
}

Definition *lt_type_named_in(Program *program, Context context, Range range) {
    Definition *last = NULL;
    for (Token *token = range.begin; token != range.end && token < range.end; token++) {
        Definition *type = token->kind == TOKEN_NAME ? type_at(program, context, &token, range.end) : NULL;
        if (type) last = type;
    }
    return last;
}

Definition *lt_type_of(Program *program, Definition *definition) {
    if (definition->kind == DEFINES_CLASS || definition->kind == DEFINES_NAMESPACE) return definition;
    if (!definition->has_resolved_type && definition->source && program->lookup_depth < MOST_LOOKUP_DEPTH) {
        definition->has_resolved_type = true;
        program->lookup_depth++;
        const Context context = {definition->source, definition->owner};
        definition->resolved_type = lt_type_named_in(program, context, definition->type);
        program->lookup_depth--;
    }
    return definition->resolved_type;
}

static size_t add_bases(Program *program, Definition *derived, Definition *lineage[MOST_BASES]) {
    size_t count = 0;
    lineage[count++] = derived;
    for (Token *token = derived->type.begin; token < derived->type.end; token = token_after(token)) {
        if (token->kind != TOKEN_NAME) continue;
        Definition *base = type_at(program, (Context){derived->source, derived->owner}, &token, derived->type.end);
        token = lt_token_after_angles(token + 1) - 1;
        if (!base || base->kind != DEFINES_CLASS) continue;
        for (Definition *const *above = lt_lineage_of(program, base); *above && count < MOST_BASES; above++) {
            lineage[count++] = *above;
        }
    }
    return count;
}

Definition *const *lt_lineage_of(Program *program, Definition *class_definition) {
    static Definition *const none[] = {NULL};
    if (class_definition->lineage) return class_definition->lineage;
    if (program->lookup_depth == MOST_LOOKUP_DEPTH) return none;

    /* While its bases are looked up, it has none, which ends any circle. */
    Definition *alone[] = {class_definition, NULL}, *lineage[MOST_BASES];
    class_definition->lineage = alone;
    program->lookup_depth++;
    const size_t count = add_bases(program, class_definition, lineage);
    program->lookup_depth--;
    class_definition->lineage = lt_program_allocate(program, count + 1, sizeof(Definition *));
    return class_definition->lineage ? memcpy(class_definition->lineage, lineage, count * sizeof(Definition *)) : none;
}

static void add_using(Program *program, Source *source, Definition *used) {
    for (size_t i = 0; i < source->usings.count; i++) {
        if (source->usings.items[i] == used) return;
    }
    PROGRAM_PUSH(program, &source->usings, used);
}

/* A `using namespace` counts for its whole file, wherever it stands. `owner` is a guess at the namespace around it. */
static void find_usings(Program *program, Source *source) {
    Definition *owner = NULL;
    for (Token *token = source->code.items + 1; token->kind != TOKEN_END; token++) {
        if (token->kind != KEYWORD_NAMESPACE) continue;
        Range name = {token + 1, token + 1};
        while (name.end->kind == TOKEN_NAME || name.end->kind == TOKEN_SCOPE) name.end++;
        Definition *named = lt_type_named_in(program, (Context){source, owner}, name);
        if (!named || named->kind != DEFINES_NAMESPACE) continue;
        if (token[-1].kind == KEYWORD_USING) add_using(program, source, named);
        if (name.end->kind == '{') owner = named;
    }
}

static void inherit_usings(Program *program, const Source *header) {
    for (size_t i = 0; header->is_shared && header->usings.count > 0 && i < program->sources.count; i++) {
        Source *unit = program->sources.items[i];
        if (unit == header || !sees(program, unit, header)) continue;
        for (size_t j = 0; j < header->usings.count; j++) add_using(program, unit, header->usings.items[j]);
    }
}

static bool is_within(const Definition *inner, const Definition *outer) {
    int depth = 0;
    for (; inner && inner != outer && depth < 4 * MOST_LOOKUP_DEPTH; depth++) inner = inner->owner;
    return inner != NULL;
}

/* A class that no source defines still keeps its members apart, as a namespace would. */
static void enter_qualified(Program *program, Definition *definition) {
    Token *name = definition->qualifier.begin;
    const Context context = {definition->source, definition->owner};
    Definition *owner = type_at(program, context, &name, definition->qualifier.end);
    if (!owner || is_within(owner, definition)) owner = lt_namespace_in(program, definition->owner, name->name);
    definition->owner = owner;
    definition->is_local = definition->is_local && owner && owner->kind != DEFINES_CLASS;
    definition->is_static = definition->is_static || definition->kind == DEFINES_VARIABLE;
    lt_enter_definition(program, definition);
}

void lt_enter_qualified_definitions(Program *program) {
    for (size_t i = 0; i < program->sources.count; i++) find_usings(program, program->sources.items[i]);
    for (size_t i = 0; i < program->sources.count; i++) inherit_usings(program, program->sources.items[i]);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < program->definitions.count && !program->failed; i++) {
            Definition *definition = program->definitions.items[i];
            const bool is_due = (definition->kind == DEFINES_CLASS) == (pass == 0);
            if (is_due && definition->qualifier.begin != definition->qualifier.end)
                enter_qualified(program, definition);
        }
    }
}
