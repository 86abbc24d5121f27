/* An id or a callback that one piece of code puts in a global, and another scene's code takes out. */
#include "base/text.h"
#include "gen/warnings.h"
#include "scan/reach.h"

/* What one assignment brings to a global. */
typedef struct Value {
    Node *node; /* an id, a table, or a function */
    const Source *source;
    const Token *at;
} Value;

/* A global variable, or one field of it. */
typedef struct Holder {
    struct Holder *next; /* of the same variable */
    const Definition *variable;
    const Name *field; /* or NULL */
    bool holds_id;
    LT_ARRAY(Value) values;
    Value unknown;  /* an assignment of an id that cannot be traced, if it has a source */
    Value setter;   /* an assignment of a parameter, likewise */
    Numbers assets; /* that the values reach */
    const CatalogScene *acquired_by, *checked_for;
    bool is_reported;
} Holder;

/* A function that puts a parameter in a global. */
typedef struct Setter {
    struct Setter *next; /* of the same function */
    Holder *holder;
    size_t parameter;
} Setter;

typedef struct Finder {
    Catalog *catalog;
    Program *program;
    LT_ARRAY(Holder *) holders;
    Nodes nodes;
} Finder;

static bool has_id_type(const Definition *definition) {
    for (const Token *token = definition->type.begin; token != definition->type.end; token++) {
        const char *word = token->kind == TOKEN_NAME ? token->name->text : "";
        const bool is_id = lt_text_ends_with(word, "Id") || lt_text_ends_with(word, "Asset");
        if (is_id && lt_text_starts_with(word, "Lt")) return true;
    }
    return false;
}

static bool is_field(const Definition *definition) {
    return is_class(definition->owner) && !definition->is_static;
}

static bool is_id_field(const Name *name) {
    for (const Definition *member = name->members; member; member = member->next_of_name) {
        if (member->kind == DEFINES_VARIABLE && has_id_type(member)) return true;
    }
    return false;
}

static Definition *global_of(const Mention *mention) {
    Definition *definition = mention->kind == MENTIONS_NODE ? mention->node->definition : NULL;
    const bool is_variable = definition && definition->kind == DEFINES_VARIABLE && mention->at->kind == TOKEN_NAME;
    return is_variable && !is_field(definition) && mention->at->name == definition->name ? definition : NULL;
}

/* Steps over `[i].player->skin`, and gives the last field, or NULL. */
static Token *after_access(Token *token, const Name **field) {
    for (*field = NULL;;) {
        if (token->kind == '[') {
            token = token_after(token);
        } else if ((token->kind == '.' || token->kind == TOKEN_ARROW) && token[1].kind == TOKEN_NAME) {
            *field = token[1].name;
            token += 2;
        } else {
            return token;
        }
    }
}

static Holder *holder_of(Finder *finder, Definition *variable, const Name *field) {
    Holder *holder = variable->holders;
    while (holder && holder->field != field) holder = holder->next;
    if (holder) return holder;
    holder = lt_program_allocate(finder->program, 1, sizeof *holder);
    if (!holder || !PROGRAM_PUSH(finder->program, &finder->holders, holder)) return NULL;
    *holder =
        (Holder){variable->holders, variable, field, .holds_id = field ? is_id_field(field) : has_id_type(variable)};
    return variable->holders = holder;
}

static bool is_argument(Range value, const Token *at) {
    for (Token *token = value.begin; token < at; token++) {
        const bool is_call =
            token->kind == '(' && (token[-1].kind == TOKEN_NAME || token[-1].kind == KEYWORD_STATEMENT);
        if ((is_call || token->kind == '[') && at < token + token->partner) return true;
    }
    return false;
}

/* Into a variable that is not an id go only a function's address, a table's, or a struct with an id in it. */
static bool is_carried(const Holder *holder, Range value, const Mention *mention) {
    const Definition *definition = mention->node->definition;
    const Name *field;
    if (definition->scene) return false;
    const bool is_lambda = value.begin->kind == '[';
    if (holder->holds_id || is_lambda) return true;
    if (mention->at->kind != TOKEN_NAME || after_access(mention->at + 1, &field)->kind == '(' || field) return false;
    return definition->kind != DEFINES_CLASS && !lt_token_is(mention->at - 1, "sizeof") &&
           !is_argument(value, mention->at);
}

/* Adds what the node mentions in these tokens, from its mention number `first` on. */
static void add_values(Finder *finder, Holder *holder, const Node *node, size_t first, Range value) {
    const Source *source = node->definition->source;
    const Token *at = node->mentions[first].at;
    const size_t count = holder->values.count;
    for (size_t i = first + 1; i < node->mention_count && node->mentions[i].at < value.end; i++) {
        const Mention *mention = &node->mentions[i];
        if (mention->kind != MENTIONS_NODE || mention->at < value.begin || !is_carried(holder, value, mention))
            continue;
        PROGRAM_PUSH(finder->program, &holder->values, (Value){mention->node, source, at});
    }
    const bool is_null = lt_token_is(value.begin, "NULL") || lt_token_is(value.begin, "nullptr") ||
                         value.begin->kind == TOKEN_NUMBER || value.begin->kind == '{';
    if (holder->holds_id && holder->values.count == count && !is_null && !holder->unknown.source) {
        holder->unknown = (Value){NULL, source, at};
    }
}

/* Whether the token is one of the function's parameters, and which. */
static bool is_parameter(const Definition *function, const Token *name, size_t *number) {
    if (!function->parameters || name->kind != TOKEN_NAME) return false;
    const Range inside = token_inside(function->parameters);
    *number = 0;
    for (Token *token = inside.begin, *end; token < inside.end; token = end + 1, ++*number) {
        for (end = lt_token_after_expression(token); token < end; token++) {
            if (token->kind == TOKEN_NAME && token->name == name->name) return true;
        }
    }
    return false;
}

/* Looks for parameters that are the whole value, or a whole member of a struct in braces. */
static bool add_setters(Finder *finder, Holder *holder, Definition *function, Range value) {
    const Setter *before = function->setters;
    for (const Token *token = value.begin; token < value.end; token++) {
        const bool is_whole =
            lt_token_is_any(token - 1, "={,") && (token + 1 == value.end || lt_token_is_any(token + 1, ",}"));
        size_t parameter;
        if (!is_whole || !is_parameter(function, token, &parameter) || is_argument(value, token)) continue;
        Setter *setter = lt_program_allocate(finder->program, 1, sizeof *setter);
        if (!setter) break;
        *setter = (Setter){function->setters, holder, parameter};
        function->setters = setter;
    }
    return function->setters != before;
}

static void find_assignments(Finder *finder, const Node *node) {
    for (size_t i = 0; i < node->mention_count; i++) {
        Definition *variable = global_of(&node->mentions[i]);
        const Name *field;
        Token *equals = variable ? after_access(node->mentions[i].at + 1, &field) : NULL;
        Holder *holder = equals && equals->kind == '=' ? holder_of(finder, variable, field) : NULL;
        if (!holder) continue;
        const Range value = {equals + 1, lt_token_after_expression(equals + 1)};
        const bool is_handed_on = add_setters(finder, holder, node->definition, value);
        if (is_handed_on) holder->setter = (Value){NULL, node->definition->source, node->mentions[i].at};
        if (!is_handed_on || value.end > value.begin + 1) add_values(finder, holder, node, i, value);
    }
}

static void find_setter_calls(Finder *finder, const Node *node) {
    for (size_t i = 0; i < node->mention_count; i++) {
        const Mention *mention = &node->mentions[i];
        if (mention->kind != MENTIONS_NODE || mention->at[1].kind != '(') continue;
        for (const Setter *setter = mention->node->definition->setters; setter; setter = setter->next) {
            Range argument = {NULL, mention->at + 1};
            size_t number = 0;
            for (; number <= setter->parameter && lt_token_is_any(argument.end, "(,"); number++) {
                argument = (Range){argument.end + 1, lt_token_after_expression(argument.end + 1)};
            }
            if (number > setter->parameter) add_values(finder, setter->holder, node, i, argument);
        }
    }
}

static void reach_from_values(Finder *finder, const Holder *holder) {
    finder->nodes.count = 0;
    for (size_t i = 0; i < holder->values.count; i++) {
        PROGRAM_PUSH(finder->program, &finder->nodes, holder->values.items[i].node);
    }
    lt_reach(finder->program, &finder->nodes);
}

/* The assignment by which the asset gets into the holder. */
static Value value_bringing(Finder *finder, const Holder *holder, size_t asset) {
    reach_from_values(finder, holder);
    const Node *root = NULL;
    for (size_t i = 0; i < finder->nodes.count && !root; i++) {
        const Definition *definition = finder->nodes.items[i]->definition;
        if (definition->kind == DEFINES_ID && definition->id == asset) root = finder->nodes.items[i];
    }
    while (root && root->from) root = root->from;
    for (size_t i = 0; i < holder->values.count; i++) {
        if (holder->values.items[i].node == root) return holder->values.items[i];
    }
    return holder->values.items[0];
}

static void check_holder(Finder *finder, Holder *holder, const CatalogScene *scene) {
    size_t missing = 0;
    while (missing < holder->assets.count && lt_catalog_holds(finder->catalog, scene, holder->assets.items[missing]))
        missing++;
    const Id *id = missing < holder->assets.count ? &finder->catalog->ids->items[holder->assets.items[missing]] : NULL;
    if (id ? scene->acquires_by_pattern : !holder->unknown.source || lt_scene_has_additions(scene)) return;

    const Value value = id ? value_bringing(finder, holder, holder->assets.items[missing]) : holder->unknown;
    const Definition *variable = holder->variable;
    holder->is_reported = true;
    lt_program_warn(
        finder->program, value.source, value.at,
        "the scan cannot follow %s through the global '%s%s%s' (%s:%d), so the scene '%s' does not preload %s; "
        "acquire it in the scene's load, or add to [scenes] in " LT_CONFIG_FILE ": %s = [\"%s\"]",
        holder->holds_id ? "an id" : "what is kept", variable->name->text, holder->field ? "." : "",
        holder->field ? holder->field->text : "", variable->source->path, variable->at->line, scene->name,
        id ? id->symbol : "the asset", scene->name, id ? id->item->path : "PATTERN");
}

static bool goes_through(Range access, const Name *field) {
    for (Token *token = access.begin; token < access.end; token = token_after(token)) {
        if (token->kind == TOKEN_NAME && token->name == field) return true;
    }
    return false;
}

typedef void HolderVisitor(Finder *finder, Holder *holder, const CatalogScene *scene);

static void mark_acquired(Finder *finder, Holder *holder, const CatalogScene *scene) {
    (void)finder;
    holder->acquired_by = scene;
}

static void visit_holders_used(Finder *finder, const Nodes *nodes, const CatalogScene *scene, HolderVisitor *visit) {
    for (size_t i = 0; i < nodes->count; i++) {
        const Node *node = nodes->items[i];
        const Scene *its_scene = node->definition->scene;
        if (its_scene && !lt_text_equal(its_scene->name, scene->name)) continue;
        for (size_t j = 0; j < node->mention_count; j++) {
            const Definition *variable = global_of(&node->mentions[j]);
            if (!variable || !variable->holders) continue;
            const Name *last_field;
            const Range access = {node->mentions[j].at + 1, after_access(node->mentions[j].at + 1, &last_field)};
            if (access.end->kind == '=' && !(visit == mark_acquired && node->acquires)) continue;
            for (Holder *holder = variable->holders; holder; holder = holder->next) {
                if (!holder->field || goes_through(access, holder->field)) visit(finder, holder, scene);
            }
        }
    }
}

static void check_once(Finder *finder, Holder *holder, const CatalogScene *scene) {
    if (holder->is_reported || holder->acquired_by == scene || holder->checked_for == scene) return;
    holder->checked_for = scene;
    check_holder(finder, holder, scene);
}

static void add_acquirers(Finder *finder, const CatalogScene *scene) {
    for (size_t i = 0; i < scene->reached.count; i++) {
        Node *node = scene->reached.items[i];
        if (node->acquires) PROGRAM_PUSH(finder->program, &finder->nodes, node);
    }
}

/* A function that calls lt_acquire is trusted to acquire whatever it reads or sets. */
static void check_scene(Finder *finder, const CatalogScene *scene) {
    finder->nodes.count = 0;
    add_acquirers(finder, scene);
    for (const CatalogScene *above = scene->parent; above; above = above->parent) add_acquirers(finder, above);
    lt_reach(finder->program, &finder->nodes);
    visit_holders_used(finder, &finder->nodes, scene, mark_acquired);
    visit_holders_used(finder, &scene->reached, scene, check_once);
}

void lt_warn_of_globals(Catalog *catalog) {
    Program *program = &catalog->program;
    Finder finder = {.catalog = catalog, .program = program};
    for (size_t i = 0; i < program->nodes.count; i++) find_assignments(&finder, program->nodes.items[i]);
    for (size_t i = 0; i < program->nodes.count; i++) find_setter_calls(&finder, program->nodes.items[i]);
    for (size_t i = 0; i < finder.holders.count; i++) {
        Holder *holder = finder.holders.items[i];
        if (holder->holds_id && holder->values.count == 0 && !holder->unknown.source) holder->unknown = holder->setter;
        reach_from_values(&finder, holder);
        program_check(program, lt_catalog_assets_among(catalog, &finder.nodes, &holder->assets));
    }
    for (size_t i = 0; i < catalog->scenes.count && !program->failed; i++)
        check_scene(&finder, &catalog->scenes.items[i]);

    for (size_t i = 0; i < finder.holders.count; i++) {
        lt_free(program->allocator, finder.holders.items[i]->values.items);
        lt_free(program->allocator, finder.holders.items[i]->assets.items);
    }
    lt_free(program->allocator, finder.holders.items);
    lt_free(program->allocator, finder.nodes.items);
}
