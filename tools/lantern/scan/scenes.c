#include "scan/scenes.h"

#include "scan/lexer.h"
#include "scan/lookup.h"

#include <string.h>

enum { NAME_FIELD, PARENT_FIELD, MOST_HOPS = 4 };

/* What is assigned to a field of LtSceneDef, by its name or its position. Empty if nothing is. */
static Range field_value(const Definition *definition, int field) {
    const Range body = definition->body;
    for (Token *token = body.begin; token < body.end; token++) {
        if (token->kind == '{' && token->scene && token->scene != definition) token += token->partner;
        if (token->kind == '.' && lt_token_is(token + 1, field == NAME_FIELD ? "name" : "parent") &&
            token[2].kind == '=') {
            return (Range){token + 3, lt_token_after_expression(token + 3)};
        }
    }
    Range value = {NULL, body.begin};
    for (int i = 0; definition->kind == DEFINES_BLOCK && lt_token_is_any(value.end, "{,") && value.end[1].kind != '.';
         i++) {
        value = (Range){value.end + 1, lt_token_after_expression(value.end + 1)};
        if (i == field) return value;
    }
    return (Range){0};
}

static Range value_of(const Definition *definition) {
    if (definition->kind == DEFINES_MACRO) return definition->body;
    if (definition->kind != DEFINES_VARIABLE) return (Range){0};
    Token *token = definition->body.begin;
    while (token < definition->body.end && !lt_token_is_any(token, "={")) token = token_after(token);
    if (token >= definition->body.end) return (Range){0};
    return token->kind == '{' ? token_inside(token) : (Range){token + 1, definition->body.end};
}

/* The string that the tokens spell, perhaps through a macro or a constant. Or NULL. */
static const char *literal_in(Program *program, Context context, Range value, int hops) {
    if (value.begin == value.end || hops == MOST_HOPS) return NULL;
    if (value.begin->kind == TOKEN_NAME && value.begin + 1 == value.end) {
        const size_t start = program->found.count;
        lt_look_up_macro(program, context.unit, value.begin->name);
        lt_look_up(program, context, value.begin->name);
        const Definition *found = program->found.count > start ? program->found.items[start] : NULL;
        program->found.count = start;
        return found ? literal_in(program, context, value_of(found), hops + 1) : NULL;
    }
    LtBuffer text = {.allocator = program->allocator};
    const char *kept = NULL;
    if (lt_read_strings(value.begin, &text) == value.end && program_check(program, !text.failed)) {
        kept = lt_arena_duplicate_string(&program->arena, lt_buffer_string(&text));
        program_check(program, kept != NULL);
    }
    lt_buffer_free(&text);
    return kept;
}

static bool add_scene(Program *program, Definition *definition, Range name_value) {
    const char *name = literal_in(program, (Context){definition->source, definition->owner}, name_value, 0);
    Scene *scene = name ? lt_program_allocate(program, 1, sizeof *scene) : NULL;
    if (!scene || !PROGRAM_PUSH(program, &program->scenes, scene)) return false;
    *scene = (Scene){.name = name, .definition = definition};
    definition->scene = scene;
    return true;
}

static bool has_scene_type(const Definition *definition) {
    const Range type = definition->type;
    return type.begin != type.end && lt_token_is(type.end - 1 - (type.end[-1].kind == KEYWORD_CONST), "LtSceneDef");
}

/* `around` is the definition that the braces are part of. */
static void read_braces(Program *program, Definition *around, Token *open) {
    const Definition braces = {DEFINES_BLOCK, .owner = around->owner, .source = around->source, .at = open,
                               .body = {open, token_after(open)}};
    const Range name = field_value(&braces, NAME_FIELD);
    if (literal_in(program, (Context){around->source, around->owner}, name, 0)) {
        Definition *kept = lt_program_define(program, braces);
        if (kept && add_scene(program, kept, name)) open->scene = kept;
        return;
    }
    /* C++17 has no designators, so there a lambda or function may fill in the fields one by one. */
    if (around->scene || (has_scene_type(around) && add_scene(program, around, field_value(around, NAME_FIELD))))
        return;
    lt_program_warn(program, around->source, open,
                    "the scan cannot tell this scene's name, so it gets no preload list of its own; "
                    "write its definition out, with .name = \"a literal\"");
}

static void read_initializer(Program *program, Definition *around, Token *open, bool is_array, int depth) {
    if (!is_array) {
        read_braces(program, around, open);
        return;
    }
    const Range inside = token_inside(open);
    for (Token *token = inside.begin; token < inside.end && depth < MOST_HOPS; token = token_after(token)) {
        if (token->kind != '{' || !lt_token_is_any(token - 1, "{,=")) continue;
        read_initializer(program, around, token, lt_token_is_any(token + 1, "{["), depth + 1);
    }
}

/* What may follow the word LtSceneDef: `a = {...}, b = {...}`, `all[] = {...}`, `){...}` or `{...}`. */
static void read_after_type(Program *program, Definition *around, Token *token) {
    bool is_array = false;
    if (token->kind == ',' && token[1].kind != TOKEN_END && token[2].kind == '>') {
        is_array = true;
        token += 3;
    }
    for (;; token += 1, is_array = false) {
        while (token->kind == KEYWORD_CONST || token->kind == TOKEN_NAME || token->kind == TOKEN_SCOPE ||
               token->kind == TOKEN_PASTE) {
            token++;
        }
        for (; token->kind == '['; token = token_after(token)) is_array = true;
        const bool is_cast = token->kind == ')' && token[-1].kind != KEYWORD_CONST &&
                             (token[-1].kind != TOKEN_NAME || lt_token_is(token - 1, "LtSceneDef")) &&
                             token[token->partner - 1].kind != TOKEN_NAME;
        token += is_cast || token->kind == '=';
        if (token->kind != '{' || token->scene) return;
        read_initializer(program, around, token, is_array, 0);
        token = token_after(token);
        if (is_cast || token->kind != ',' || token[1].kind != TOKEN_NAME || token[2].kind != '=') return;
        if (!range_has(around->body, token)) return;
    }
}

static void find_initializers(Program *program, Definition *definition, const Name *type_name) {
    for (Token *token = definition->type.begin; token != definition->type.end; token++) {
        if (token->kind != TOKEN_NAME || token->name != type_name || definition->kind != DEFINES_VARIABLE) continue;
        const bool is_in_array = token[1].kind == ',' || token[1].kind == '>';
        Token *value = definition->body.begin;
        const bool is_array = is_in_array || value->kind == '[';
        while (value->kind == '[') value = token_after(value);
        value += value->kind == '=';
        if (value->kind == '{' && (is_in_array || has_scene_type(definition)) && definition->at[-1].kind != '*') {
            read_initializer(program, definition, value, is_array, 0);
        }
    }
    for (Token *token = definition->body.begin; token != definition->body.end; token++) {
        if (token->kind == TOKEN_NAME && token->name == type_name && token[-1].kind != TOKEN_ARROW) {
            read_after_type(program, definition, token + 1);
        }
    }
}

static Definition *member_named(Program *program, Definition *class_definition, const char *text) {
    const Name *name = lt_program_find_name(program, text, strlen(text));
    const size_t start = program->found.count;
    if (name) lt_look_up_in(program, class_definition->source, class_definition, name);
    Definition *member = program->found.count > start ? program->found.items[start] : NULL;
    program->found.count = start;
    return member;
}

static bool derives_from_scene(Program *program, Definition *class_definition) {
    for (Definition *const *each = lt_lineage_of(program, class_definition); *each; each++) {
        for (Token *token = (*each)->type.begin; token < (*each)->type.end; token++) {
            if (!lt_token_is(token, "Scene")) continue;
            const bool is_qualified = token[-1].kind == TOKEN_SCOPE;
            const Context context = {(*each)->source, (*each)->owner};
            const Definition *own = is_qualified ? NULL : lt_type_named_in(program, context, (Range){token, token + 1});
            if (is_qualified ? lt_token_is(token - 2, "lt") : !own) return true;
        }
    }
    return false;
}

/* One without a name is a base for others. */
static void read_scene_class(Program *program, Definition *class_definition) {
    const Definition *name = member_named(program, class_definition, "name");
    if (!name || !name->is_static || add_scene(program, class_definition, value_of(name))) return;
    lt_program_warn(program, name->source, name->at,
                    "the scan cannot tell this scene's name, so it gets no preload list of its own; "
                    "write static constexpr const char *name = \"a literal\"");
}

void lt_find_scenes(Program *program) {
    const Name *type_name = lt_program_find_name(program, "LtSceneDef", strlen("LtSceneDef"));
    const size_t count = program->definitions.count;
    for (size_t i = 0; i < count && !program->failed; i++) {
        Definition *definition = program->definitions.items[i];
        if (definition->kind == DEFINES_CLASS) {
            if (derives_from_scene(program, definition)) read_scene_class(program, definition);
        } else if (type_name) {
            find_initializers(program, definition, type_name);
        }
    }
}

/* The one scene that the node's mentions within these tokens lead to, through variables and macros. Or NULL. */
static const Scene *scene_named_in(const Node *node, Range range, int hops) {
    const Scene *only = NULL;
    for (size_t i = 0; i < node->mention_count && hops < MOST_HOPS; i++) {
        const Mention *mention = &node->mentions[i];
        if (mention->kind != MENTIONS_NODE || !range_has(range, mention->at)) continue;
        const Definition *named = mention->node->definition;
        const Scene *scene = named->scene ? named->scene : scene_named_in(mention->node, named->body, hops + 1);
        if (scene && only && strcmp(scene->name, only->name) != 0) return NULL;
        if (scene) only = scene;
    }
    return only;
}

static const Scene *parent_of(Program *program, Definition *definition) {
    if (definition->kind != DEFINES_CLASS)
        return scene_named_in(definition->node, field_value(definition, PARENT_FIELD), 0);
    Definition *alias = member_named(program, definition, "Parent");
    const Definition *parent = alias ? lt_type_of(program, alias) : NULL;
    return parent ? parent->scene : NULL;
}

void lt_find_parents(Program *program) {
    for (size_t i = 0; i < program->scenes.count && !program->failed; i++) {
        Scene *scene = program->scenes.items[i];
        const Scene *parent = parent_of(program, scene->definition);
        const Scene *ancestor = parent;
        while (ancestor && ancestor != scene) ancestor = ancestor->parent;
        if (!ancestor) scene->parent = parent;
    }
}
