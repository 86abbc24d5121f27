#include "scan/mentions.h"

#include "base/hash.h"
#include "base/text.h"
#include "scan/lookup.h"

#include <string.h>

typedef struct Bracket {
    Token *open;
    Definition *type_before; /* `enemies[i]` and `enemy_at(i)` have the type of what stands before the bracket */
} Bracket;

/* One pass over one definition's tokens. */
typedef struct Walk {
    Program *program;
    Node *node;
    Context context;
    LT_ARRAY(Mention) mentions;
    LT_ARRAY(Bracket) brackets;
    Definition *type; /* of the expression or qualifier that has just been read, if that is known */
} Walk;

Node *lt_node_of(Program *program, Definition *definition, Source *unit) {
    const bool is_per_unit =
        (definition->is_local && definition->kind != DEFINES_CLASS) || definition->kind == DEFINES_BLOCK;
    if (!is_per_unit || definition->scene) unit = definition->source;
    if (unit == definition->source && definition->node) return definition->node;

    const uint64_t hash = lt_hash_mix((uintptr_t)definition, (uintptr_t)unit);
    for (LtTableEntry *link = NULL; (link = lt_table_find(&program->instances, hash, link));) {
        Node *node = LT_OWNER(link, Node, link);
        if (node->definition == definition && node->unit == unit) return node;
    }
    Node *node = lt_program_allocate(program, 1, sizeof *node);
    if (!node || !PROGRAM_PUSH(program, &program->nodes, node)) return NULL;
    *node = (Node){.definition = definition, .unit = unit};
    if (unit == definition->source) return definition->node = node;
    return program_check(program, lt_table_insert(&program->instances, &node->link, hash)) ? node : NULL;
}

static void mention(Walk *walk, MentionKind kind, Token *at, Definition *definition) {
    Node *node = lt_node_of(walk->program, definition, walk->context.unit);
    definition->is_mentioned = true;
    if (node) PROGRAM_PUSH(walk->program, &walk->mentions, (Mention){kind, at, node});
}

static bool is_local(const Walk *walk, const Token *token) {
    return token->name->local.walk == walk->program->walks && token < token->name->local.end;
}

static void declare_local(Walk *walk, const Token *token, const Token *end, Definition *type) {
    Name *name = token->name;
    if (!is_local(walk, token) || end > name->local.end) name->local.end = end;
    name->local.walk = walk->program->walks;
    name->local.type = type;
}

/* Steps over `const struct ns::Type<...>` or `unsigned int`. NULL if no type starts here. */
static Token *after_type(Token *token) {
    bool has_type = false;
    for (;; token++) {
        if (token->kind == KEYWORD_TYPE) {
            has_type = true;
        } else if (token->kind == TOKEN_NAME && (!has_type || token[-1].kind == TOKEN_SCOPE)) {
            has_type = true;
            token = lt_token_after_angles(token + 1) - 1;
        } else if (token->kind != TOKEN_SCOPE && token->kind != KEYWORD_CLASS && token->kind != KEYWORD_ENUM &&
                   (token->kind < KEYWORD_CONST || token->kind > KEYWORD_SPECIFIER)) {
            return has_type ? token : NULL;
        }
    }
}

/* The name that a declaration at this token declares, or NULL. `a * b` is taken for one only where it cannot be a
 * product, and `FOR_ALL draw();` never. */
static Token *declared_at(const Walk *walk, Token *start, bool is_parameter) {
    Token *type_end = after_type(start);
    if (!type_end || (type_end[-1].kind == TOKEN_NAME && (type_end[-1].name->is_macro || type_end->starts_line)))
        return NULL;
    Token *name = type_end;
    while (lt_token_is_any(name, "*&") || name->kind == KEYWORD_CONST || (is_parameter && name->kind == TOKEN_LOGIC))
        name++;
    if (is_parameter && name->kind == '(' && name[1].kind == '*' && name[2].kind == TOKEN_NAME) return name + 2;
    if (name->kind != TOKEN_NAME) return NULL;

    const bool has_own_type = type_end[-1].kind != KEYWORD_TYPE;
    if (name[1].kind == '(') return name == type_end && has_own_type && !walk->context.unit->is_c ? name : NULL;
    const bool is_plain = name == type_end || is_parameter || !has_own_type;
    return lt_token_is_any(name + 1, is_plain ? "=;:,)[{" : "=;:") ? name : NULL;
}

static const Token *end_of_scope(const Walk *walk, bool is_parameter) {
    if (is_parameter || walk->brackets.count == 0) return walk->node->definition->body.end;
    Token *after = token_after(walk->brackets.items[walk->brackets.count - 1].open);
    return after[-1].kind == ')' && after->kind == '{' ? token_after(after) : after;
}

static void note_declaration(Walk *walk, Token *start) {
    const Token *parameters = walk->node->definition->parameters;
    const bool is_parameter = walk->brackets.count == 1 && walk->brackets.items[0].open == parameters;
    const bool is_alias = start->kind == KEYWORD_NAMESPACE && start[1].kind == TOKEN_NAME && start[2].kind == '=';
    Token *name = is_alias ? start + 1 : declared_at(walk, start, is_parameter);
    if (!name) return;
    const Range type = is_alias ? (Range){name + 2, lt_token_after_expression(name + 2)} : (Range){start, name};
    Definition *resolved = walk->context.unit->is_c ? NULL : lt_type_named_in(walk->program, walk->context, type);
    declare_local(walk, name, end_of_scope(walk, is_parameter), resolved);
}

/* A pointer or reference to a class does not make an object of it. */
static bool only_refers(Token *token) {
    const Token *next = lt_token_after_angles(token + 1);
    next += next->kind == KEYWORD_CONST;
    return lt_token_is_any(next, "*&") || next->kind == TOKEN_SCOPE || next->kind == TOKEN_LOGIC;
}

/* Mentions and pops what has been found since `start`, and returns its type. */
static Definition *mention_found(Walk *walk, Token *token, size_t start) {
    Program *program = walk->program;
    Definition *type = NULL;
    for (size_t i = start; i < program->found.count; i++) {
        Definition *found = program->found.items[i];
        Definition *its_type = walk->context.unit->is_c ? NULL : lt_type_of(program, found);
        if (!type) type = its_type;
        const bool is_type = found->kind == DEFINES_CLASS || found->kind == DEFINES_ALIAS;
        if (is_type && is_class(its_type) && only_refers(token)) {
            mention(walk, MENTIONS_CLASS, token, its_type);
        } else if (found->kind != DEFINES_NAMESPACE && !(is_type && walk->context.unit->is_c)) {
            mention(walk, MENTIONS_NODE, token, found);
        }
    }
    program->found.count = start;
    return type;
}

static Definition *read_member(Walk *walk, Token *token) {
    Program *program = walk->program;
    const bool is_designator = token[-1].kind == '.' && lt_token_is_any(token - 2, "{,");
    if (walk->context.unit->is_c || is_designator || !token->name->members) return NULL;
    const size_t start = program->found.count;
    if (walk->type) lt_look_up_in(program, walk->context.unit, walk->type, token->name);
    if (program->found.count == start) PROGRAM_PUSH(program, &walk->mentions, (Mention){MENTIONS_MEMBER, token, NULL});
    return mention_found(walk, token, start);
}

static Definition *read_qualified(Walk *walk, Token *token) {
    const size_t start = walk->program->found.count;
    const bool has_qualifier = token[-2].kind == TOKEN_NAME || token[-2].kind == '>';
    if (has_qualifier && !walk->type) return read_member(walk, token);
    lt_look_up_in(walk->program, walk->context.unit, has_qualifier ? walk->type : NULL, token->name);
    return mention_found(walk, token, start);
}

static Definition *read_name(Walk *walk, Token *token) {
    Program *program = walk->program;
    const Name *name = token->name;
    if (token[-1].kind == '.' || token[-1].kind == TOKEN_ARROW) return read_member(walk, token);
    if (token[-1].kind == TOKEN_SCOPE) return read_qualified(walk, token);
    const bool names_a_scope = token[1].kind == TOKEN_SCOPE;
    if (is_local(walk, token) &&
        (!names_a_scope || (name->local.type && name->local.type->kind == DEFINES_NAMESPACE))) {
        return name->local.type;
    }
    if (token[-1].kind == TOKEN_PASTE || token[1].kind == TOKEN_PASTE || lt_token_is(token - 1, "goto")) return NULL;
    if (token[1].kind == ':' && lt_token_is_any(token - 1, ";{}")) return NULL;
    if (walk->context.unit->is_c && token[-1].kind == KEYWORD_CLASS) return NULL;

    if (lt_text_starts_with(name->text, "lt_a")) {
        walk->node->acquires |= lt_word_index("lt_acquire lt_asset_wait", name->text) >= 0;
        walk->node->acquires_by_pattern |= lt_text_equal(name->text, "lt_acquire_glob");
    }
    const size_t start = program->found.count;
    lt_look_up_macro(program, walk->context.unit, name);
    lt_look_up(program, walk->context, name);
    return mention_found(walk, token, start);
}

static void read_include(Walk *walk, Token *token) {
    Source *file = token->included;
    if (file && !file->whole) {
        const Range code = {file->code.items + 1, file->code.items + file->code.count - 1};
        file->whole = lt_program_define(walk->program,
                                        (Definition){DEFINES_BLOCK, .source = file, .at = code.begin, .body = code});
    }
    if (file && file->whole) mention(walk, MENTIONS_NODE, token, file->whole);
}

/* Returns the type that the expression has with this token. */
static Definition *read_token(Walk *walk, Token *token) {
    if (token->partner > 0) {
        PROGRAM_PUSH(walk->program, &walk->brackets, (Bracket){token, walk->type});
        return NULL;
    }
    if (token->partner < 0)
        return walk->brackets.count > 0 ? walk->brackets.items[--walk->brackets.count].type_before : NULL;
    switch (token->kind) {
    case TOKEN_NAME: return read_name(walk, token);
    case TOKEN_INCLUDE: read_include(walk, token); return NULL;
    case KEYWORD_THIS: return walk->context.owner;
    case '.':
    case TOKEN_ARROW:
    case TOKEN_SCOPE: return walk->type;
    default: return NULL;
    }
}

static void read_range(Walk *walk, Range range, bool may_declare) {
    if (!range.begin) return;
    walk->type = NULL;
    walk->brackets.count = 0;
    for (Token *token = range.begin; token < range.end; token++) {
        if (token->kind == '{' && token->scene && token->scene != walk->node->definition) {
            mention(walk, MENTIONS_NODE, token, token->scene);
            token += token->partner;
            continue;
        }
        if (may_declare && lt_token_is_any(token - 1, ";{}(,")) note_declaration(walk, token);
        walk->type = read_token(walk, token);
    }
}

static void mention_member_named(Walk *walk, Definition *class_definition, const Name *name) {
    const size_t start = walk->program->found.count;
    if (name) lt_look_up_in(walk->program, walk->context.unit, class_definition, name);
    mention_found(walk, class_definition->at, start);
}

/* An object brings along what may run or be read without being named: its constructors, destructor and operators, its
 * virtual functions and its fields' values. */
static void read_class(Walk *walk, Definition *class_definition) {
    static const char *const callbacks[] = {"load", "update", "draw"};
    for (Definition *const *owner = lt_lineage_of(walk->program, class_definition); *owner; owner++) {
        for (Definition *member = (*owner)->first_member; member; member = member->next_member) {
            if (!member->name || (member->kind == DEFINES_VARIABLE && !member->is_static)) {
                mention(walk, MENTIONS_NODE, class_definition->at, member);
            } else if (member->is_virtual) {
                mention_member_named(walk, class_definition, member->name);
            }
        }
    }
    for (size_t i = 0; class_definition->scene && i < LT_COUNT(callbacks); i++) {
        mention_member_named(walk, class_definition,
                             lt_program_find_name(walk->program, callbacks[i], strlen(callbacks[i])));
    }
}

static void read_definition(Walk *walk, Definition *definition) {
    if (definition->kind == DEFINES_CLASS) {
        read_class(walk, definition);
        return;
    }
    if (definition->kind == DEFINES_MACRO && definition->parameters) {
        const Range parameters = token_inside(definition->parameters);
        for (const Token *token = parameters.begin; token < parameters.end; token++) {
            if (token->kind == TOKEN_NAME) declare_local(walk, token, definition->body.end, NULL);
        }
    }
    if (is_class(definition->owner)) {
        mention(walk, MENTIONS_CLASS, definition->at, definition->owner);
    }
    /* `struct { ... } hud;` has no name for its type. */
    if (definition->type.begin && definition->type.begin->kind == KEYWORD_CLASS &&
        lt_type_of(walk->program, definition) && definition->resolved_type->kind == DEFINES_CLASS &&
        definition->type.end == definition->type.begin + 1) {
        mention(walk, MENTIONS_NODE, definition->at, definition->resolved_type);
    }
    read_range(walk, definition->type, false);
    read_range(walk, definition->body, true);
}

void lt_find_mentions(Program *program) {
    for (size_t i = 0; i < program->definitions.count; i++) {
        lt_node_of(program, program->definitions.items[i], program->definitions.items[i]->source);
    }
    Walk walk = {.program = program};
    for (size_t i = 0; i < program->nodes.count && !program->failed; i++) {
        Node *node = walk.node = program->nodes.items[i];
        if (!node->unit) continue;
        program->walks++;
        walk.context = (Context){node->unit, node->definition->owner};
        walk.mentions.count = 0;
        read_definition(&walk, node->definition);

        Mention *kept = walk.mentions.count ? lt_program_allocate(program, walk.mentions.count, sizeof *kept) : NULL;
        if (!kept) continue;
        node->mentions = memcpy(kept, walk.mentions.items, walk.mentions.count * sizeof *kept);
        node->mention_count = walk.mentions.count;
    }
    lt_free(program->allocator, walk.mentions.items);
    lt_free(program->allocator, walk.brackets.items);
}
