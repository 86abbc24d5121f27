/* Without the system's headers nobody can tell a type from a variable, so this goes by shape: the last name before the
 * parameters, the `=` or the `;` is the one that is declared. */
#include "scan/outline.h"

#include "base/text.h"
#include "scan/lookup.h"

enum { MOST_NESTED_BLOCKS = 64 };

/* A file, namespace or class. */
typedef struct Block {
    Program *program;
    Source *source;
    Definition *owner;
    Token *end;
    bool is_local;
    int depth;
} Block;

/* A declaration, as far as it has been read. */
typedef struct Head {
    Range type; /* it has no end until the first name is declared */
    bool is_static, is_extern, is_typedef, is_virtual, is_friend;
    Definition *defined_class;

    Token *name, *parameters;
    Token *qualifier; /* or the name, if it has none */
    bool is_function_pointer;
} Head;

static void read_block(Block block, Token *token);

static Token *after_statement(const Block *block, Token *token) {
    while (token < block->end && token->kind != ';') token = token_after(token);
    return token;
}

static void read_inner_block(Block block, Token *open) {
    block.end = token_inside(open).end;
    if (++block.depth <= MOST_NESTED_BLOCKS) read_block(block, open + 1);
}

static Range ordered(Range range) {
    return range.begin == range.end || range.begin < range.end ? range : (Range){range.end, range.end};
}

/* Code that would not compile may leave the ends of a range crossed. */
static Definition *define(const Block *block, Definition definition) {
    definition.type = ordered(definition.type);
    definition.qualifier = ordered(definition.qualifier);
    definition.body = ordered(definition.body);
    definition.source = block->source;
    Definition *kept = lt_program_define(block->program, definition);
    if (kept && kept->qualifier.begin == kept->qualifier.end) lt_enter_definition(block->program, kept);
    return kept;
}

/* For `SCENE_FUNCTION(title_draw) { ... }` and `DEFINE_TABLE(skins, ...)`, guesses that the first argument is defined.
 */
static void define_by_macro(const Block *block, Token *macro, Token *end) {
    Token *first = macro + 2;
    if (first->kind != TOKEN_NAME || !lt_token_is_any(first + 1, ",)")) first = macro;
    define(block, (Definition){DEFINES_FUNCTION, first == macro ? NULL : first->name, .owner = block->owner,
                               .at = first, .body = {macro, end}});
}

static bool is_macro_call(const Block *block, const Head *head) {
    if (!head->parameters || head->name != head->type.begin || head->parameters != head->name + 1) return false;
    const bool is_constructor = is_class(block->owner) && block->owner->name == head->name->name;
    return head->name->kind == TOKEN_NAME && !is_constructor && !lt_token_is(head->name, "main");
}

/* Defines the name that the head has reached, with a body up to `end`. */
static void define_declared(const Block *block, Head *head, Token *end) {
    if (!head->type.end) head->type.end = head->qualifier;
    const bool in_class = is_class(block->owner);
    Definition definition = {
        .kind = head->is_typedef   ? DEFINES_ALIAS
                : head->parameters ? DEFINES_FUNCTION
                                   : DEFINES_VARIABLE,
        .name = head->name->kind == TOKEN_NAME && head->name[-1].kind != '~' ? head->name->name : NULL,
        .owner = head->is_friend && in_class ? block->owner->owner : block->owner,
        .at = head->name,
        .type = head->type,
        .qualifier = {head->qualifier, head->name},
        .body = {head->is_function_pointer ? head->qualifier : head->name + 1, end},
        .parameters = head->parameters,
        .is_local =
            !in_class && (block->is_local || head->is_static || (head->is_typedef && !block->source->is_shared)),
        .is_static = head->is_static,
        .is_virtual = head->is_virtual,
        .resolved_type = head->defined_class,
        .has_resolved_type = head->defined_class != NULL,
    };
    if (head->is_function_pointer) {
        definition.qualifier.end = definition.qualifier.begin;
        definition.body.begin = LT_MIN(token_after(head->qualifier), end);
    }
    define(block, definition);
}

/* `Hud hud(TEX_FRAME);` makes an object, where `Hud make(int size);` only declares a function. */
static bool has_arguments(const Block *block, const Head *head) {
    if (block->source->is_c || is_class(block->owner)) return false;
    Token *token = head->parameters + 1;
    while (token->kind == TOKEN_NAME && token[1].kind == TOKEN_SCOPE) token += 2;
    if (token->kind == TOKEN_NAME) return lt_token_is_any(token + 1, ",)({[.");
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING || lt_token_is_any(token, "&{-");
}

static bool has_default_argument(Token *parameters) {
    Token *token = parameters + 1;
    while (token->partner >= 0 && token->kind != '=') token = token_after(token);
    return token->kind == '=';
}

/* At the comma or semicolon after a declarator. */
static void end_declarator(const Block *block, Head *head, Token *end, bool has_value) {
    if (head->name && is_macro_call(block, head)) {
        define_by_macro(block, head->name, end);
    } else if (head->name && head->parameters) {
        const bool says_more = head->is_virtual || head->is_typedef || has_default_argument(head->parameters);
        if (says_more || has_arguments(block, head)) define_declared(block, head, end);
    } else if (head->name && (head->qualifier > head->type.begin || head->type.end)) {
        const bool is_forward = head->qualifier[-1].kind == KEYWORD_CLASS || head->qualifier[-1].kind == KEYWORD_ENUM;
        if (!is_forward && !head->is_friend && (has_value || !head->is_extern)) define_declared(block, head, end);
    }
    head->name = head->parameters = NULL;
    head->is_function_pointer = false;
}

static Token *read_namespace(const Block *outer, Token *token) {
    Block block = *outer;
    if (token[1].kind == TOKEN_NAME && token[2].kind == '=') {
        Token *end = after_statement(outer, token);
        define(outer, (Definition){DEFINES_ALIAS, token[1].name, outer->owner, .at = token + 1,
                                   .type = {token + 3, end}, .is_local = true});
        return end;
    }
    const bool is_inline = lt_token_is(token - 1, "inline");
    block.is_local = block.is_local || token[1].kind == '{';
    for (token++; token->kind == TOKEN_NAME || token->kind == TOKEN_SCOPE; token++) {
        if (token->kind != TOKEN_NAME || is_inline || ++block.depth > MOST_NESTED_BLOCKS) continue;
        block.owner = lt_namespace_in(block.program, block.owner, token->name);
    }
    if (token->kind != '{') return token;
    read_inner_block(block, token);
    return token_after(token);
}

/* `using A = B;` and `using a::b;`. */
static Token *read_using(const Block *block, Token *token) {
    Token *end = after_statement(block, token);
    const bool has_equals = token[1].kind == TOKEN_NAME && token[2].kind == '=';
    Token *name = has_equals ? token + 1 : end - 1;
    if (name->kind == TOKEN_NAME && token[1].kind != KEYWORD_NAMESPACE) {
        define(block, (Definition){DEFINES_ALIAS, name->name, block->owner, .at = name,
                                   .type = {has_equals ? token + 3 : token + 1, end},
                                   .is_local = !is_class(block->owner) && !block->source->is_shared});
    }
    return end;
}

static void note_name(Head *head, Token *name, Token *previous_end) {
    Token *start = name - (name[-1].kind == '~');
    const bool continues = head->name && start[-1].kind == TOKEN_SCOPE && previous_end == start - 1;
    if (!continues) head->qualifier = name;
    head->name = name;
}

/* From `struct`, `class`, `union` or `enum`. Returns the token after the body, or after the keyword if there is none.
 */
static Token *read_class(const Block *outer, Head *head, Token *keyword) {
    Token *token = keyword + 1 + (keyword[1].kind == KEYWORD_CLASS);
    Head named = {0};
    int names = 0;
    for (Token *name_end = NULL;;) {
        if (token->kind == TOKEN_NAME && !(named.name && lt_token_is(token, "final"))) {
            note_name(&named, token, name_end);
            names += named.qualifier == token && !token->name->is_macro;
            token = name_end = lt_token_after_angles(token + 1);
        } else if (token->kind == KEYWORD_ATTRIBUTE && token[1].kind == '(') {
            token = token_after(token + 1);
        } else if (token->kind == TOKEN_SCOPE || token->kind == TOKEN_NAME || (token->kind == '[' && !named.name)) {
            token = token_after(token);
        } else {
            break;
        }
    }
    Range bases = {token, token};
    while (bases.begin->kind == ':' && bases.end < outer->end && !lt_token_is_any(bases.end, "{;")) {
        bases.end = token_after(bases.end);
    }
    Token *open = bases.end;
    if (open->kind != '{' || (names > 1 && bases.begin == bases.end)) return keyword + 1;

    head->name = head->parameters = NULL;
    head->type = (Range){keyword, keyword + 1};
    if (keyword->kind == KEYWORD_ENUM) return token_after(open);
    Block block = *outer;
    block.owner = head->defined_class = define(
        outer,
        (Definition){DEFINES_CLASS, named.name ? named.name->name : NULL, outer->owner,
                     .at = named.name ? named.name : keyword, .type = bases, .qualifier = {named.qualifier, named.name},
                     .is_local = !is_class(outer->owner) && (outer->is_local || !outer->source->is_shared)});
    if (block.owner) read_inner_block(block, open);
    return token_after(open);
}

/* A bracket holds parameters, or the name itself as in `void (*hook)(int)` and `int (max)(int, int)`. */
static Token *read_parentheses(Head *head, Token *open) {
    const Range inside = token_inside(open);
    const bool wraps = lt_token_is_any(inside.end + 1, "([") && !head->parameters;
    if (wraps && lt_token_is_any(inside.begin, "*&")) {
        for (Token *token = inside.begin; token < inside.end; token = token_after(token)) {
            if (token->kind == TOKEN_NAME) head->name = token;
        }
        head->qualifier = open;
        head->is_function_pointer = true;
        if (range_has(inside, head->name) && head->name[1].kind == '(') head->parameters = head->name + 1;
    } else if (wraps && inside.end == inside.begin + 1 && inside.begin->kind == TOKEN_NAME) {
        head->name = inside.begin;
        head->qualifier = open;
        head->is_function_pointer = true;
        head->parameters = inside.end[1].kind == '(' ? inside.end + 1 : NULL;
    } else if (head->name && !head->parameters && !head->is_function_pointer) {
        head->parameters = open;
    }
    return inside.end + 1;
}

static Token *read_operator(const Block *block, Head *head, Token *keyword, Token *previous_end) {
    note_name(head, keyword, previous_end);
    Token *token = keyword + 1 < block->end ? token_after(keyword + 1) : block->end;
    while (token < block->end && !lt_token_is_any(token, "(;{")) token = token_after(token);
    return token;
}

/* From the colon of a constructor to its body. A brace right after a name gives a member its value. */
static Token *skip_initializers(const Block *block, Token *token) {
    while (token < block->end && token->kind != ';' &&
           (token->kind != '{' || token[-1].kind == TOKEN_NAME || token[-1].kind == '>')) {
        token = token_after(token);
    }
    return token;
}

static void note_specifier(Head *head, const Token *token) {
    switch (token->kind) {
    case KEYWORD_STATIC: head->is_static = true; break;
    case KEYWORD_EXTERN: head->is_extern = true; break;
    case KEYWORD_TYPEDEF: head->is_typedef = true; break;
    case KEYWORD_VIRTUAL: head->is_virtual = true; break;
    case KEYWORD_FRIEND: head->is_friend = true; break;
    default: break;
    }
}

/* After parameters, a name is `override`, a trailing type or an attribute, unless the "parameters" were a macro's. */
static bool follows_macro(const Head *head, const Token *token) {
    return head->parameters && token[-1].kind != TOKEN_ARROW && token[-1].kind != TOKEN_SCOPE && token[1].kind == '(' &&
           !token->name->is_macro;
}

/* Reads one piece of what stands before a value or body. `*name_end` is where the last name ended. */
static Token *read_head_piece(const Block *block, Head *head, Token *token, Token **name_end) {
    switch (token->kind) {
    case TOKEN_NAME:
        if (follows_macro(head, token)) head->parameters = NULL;
        if (!head->parameters && !head->is_function_pointer) note_name(head, token, *name_end);
        head->is_virtual = head->is_virtual || (head->parameters && lt_token_is(token, "override"));
        return *name_end = lt_token_after_angles(token + 1);
    case KEYWORD_CLASS:
    case KEYWORD_ENUM: return read_class(block, head, token);
    case KEYWORD_OPERATOR: return read_operator(block, head, token, *name_end);
    case KEYWORD_ATTRIBUTE: return token[1].kind == '(' ? token_after(token + 1) : token + 1;
    case KEYWORD_TEMPLATE:
        return token == head->type.begin ? head->type.begin = lt_token_after_angles(token + 1) : token + 1;
    case '(': return read_parentheses(head, token);
    case ':': return head->parameters ? skip_initializers(block, token) : lt_token_after_expression(token);
    default: note_specifier(head, token); return token_after(token);
    }
}

static Token *read_body(const Block *block, Head *head, Token *open) {
    Token *end = token_after(open);
    while (lt_token_is(end, "catch") && end[1].kind == '(' && token_after(end + 1)->kind == '{') {
        end = token_after(token_after(end + 1));
    }
    if (is_macro_call(block, head)) {
        define_by_macro(block, head->name, end);
    } else {
        define_declared(block, head, end);
    }
    return end;
}

/* A macro that is called without a semicolon ends where a line starts something new. */
static bool ends_macro_call(const Block *block, const Head *head, const Token *token) {
    return token->starts_line && (token->kind == TOKEN_NAME || token->kind >= TOKEN_INCLUDE) && head->name &&
           is_macro_call(block, head) && token == token_after(head->parameters);
}

static Token *read_declaration(const Block *block, Token *token) {
    Head head = {.type.begin = token};
    Token *name_end = NULL;
    bool has_value = false;
    while (token < block->end && token->kind != ';' && !ends_macro_call(block, &head, token)) {
        if (token->kind == KEYWORD_NAMESPACE && !lt_token_is_any(token + 1, ";,)")) return read_namespace(block, token);
        if (token->kind == KEYWORD_USING) return read_using(block, token);
        if (token->kind == KEYWORD_ACCESS && token[1].kind == ':') return token + 2;
        if (token->kind == '{' && head.parameters) return read_body(block, &head, token);
        if (token->kind == '{' && !head.name) {
            read_inner_block(*block, token); /* extern "C" */
            return token_after(token);
        }
        if (token->kind == ',') {
            end_declarator(block, &head, token++, has_value);
            has_value = false;
        } else if (token->kind == '{' && !lt_token_is_any(token_after(token), ",;")) {
            return read_body(block, &head, token);
        } else if (token->kind == '=' || token->kind == '{') {
            token = lt_token_after_expression(token);
            has_value = true;
        } else {
            token = read_head_piece(block, &head, token, &name_end);
        }
    }
    end_declarator(block, &head, token, has_value);
    return token;
}

static void read_block(Block block, Token *token) {
    while (token < block.end && !block.program->failed) {
        token = token->kind == ';' || token->kind == TOKEN_INCLUDE ? token + 1 : read_declaration(&block, token);
    }
}

void lt_read_macros(Program *program, Source *source) {
    const Block block = {program, source, .is_local = true};
    for (Token *name = source->macros.items + 1, *end; name < source->macros.items + source->macros.count;
         name = end + 1) {
        for (end = name; end->kind != TOKEN_END;) end++;
        Token *parameters = name[1].kind == '(' && name[1].text == name->text + name->name->size ? name + 1 : NULL;
        define(&block, (Definition){DEFINES_MACRO, name->name, .at = name, .parameters = parameters, .is_local = true,
                                    .body = {parameters ? token_after(parameters) : name + 1, end}});
    }
}

void lt_read_outline(Program *program, Source *source) {
    Token *end = source->code.items + source->code.count - 1;
    read_block((Block){program, source, .end = end}, source->code.items + 1);
}
