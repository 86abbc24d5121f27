/* Token pasting that may make an id, or the name of something that has ids and that no scene reaches. */
#include "base/text.h"
#include "gen/warnings.h"
#include "scan/reach.h"

#include <string.h>

typedef struct Finder {
    Catalog *catalog;
    Program *program;
    Nodes nodes;
} Finder;

/* An id that starts with the piece, which has at least the whole of its prefix. Or NULL. */
static const char *id_starting_with(const Ids *ids, const Name *piece) {
    if (piece->text[0] > 'Z' || lt_map_find(&ids->symbols, piece->text)) return NULL;
    for (size_t i = 0; i < ids->count; i++) {
        const char *symbol = ids->items[i].symbol;
        if (lt_text_starts_with(symbol, piece->text) && piece->size >= strcspn(symbol, "_")) return symbol;
    }
    return NULL;
}

static bool reaches_an_id(Finder *finder, Node *node) {
    finder->nodes.count = 0;
    PROGRAM_PUSH(finder->program, &finder->nodes, node);
    lt_reach(finder->program, &finder->nodes);
    for (size_t i = 0; i < finder->nodes.count; i++) {
        if (finder->nodes.items[i]->definition->kind == DEFINES_ID) return true;
    }
    return false;
}

/* A function or table with ids, which nothing mentions, and whose name starts or ends with the piece. Or NULL. */
static const char *orphan_named_with(Finder *finder, const Token *piece) {
    const bool is_start = piece[-1].kind != TOKEN_PASTE;
    for (size_t i = 0; piece->name->size > 1 && i < finder->program->definitions.count; i++) {
        const Definition *definition = finder->program->definitions.items[i];
        if (!definition->name || definition->kind > DEFINES_VARIABLE || definition->is_mentioned) continue;
        const char *name = definition->name->text;
        const bool fits = (is_start ? lt_text_starts_with : lt_text_ends_with)(name, piece->name->text);
        if (fits && reaches_an_id(finder, definition->node)) return name;
    }
    return NULL;
}

static bool is_parameter(const Definition *macro, const Token *token) {
    for (int i = 1; macro->parameters && i < macro->parameters->partner; i++) {
        if (macro->parameters[i].kind == TOKEN_NAME && macro->parameters[i].name == token->name) return true;
    }
    return false;
}

/* What the macro may make of its own words. `*paste` becomes its first ##, if it has one. */
static const char *made_of_own_words(Finder *finder, const Definition *macro, const Token **paste) {
    const char *made = NULL;
    for (const Token *token = macro->body.begin; token < macro->body.end && !made; token++) {
        if (token->kind == TOKEN_PASTE && !*paste) *paste = token;
        const bool is_start = token[1].kind == TOKEN_PASTE && token[-1].kind != TOKEN_PASTE;
        const bool is_end = token[-1].kind == TOKEN_PASTE && token[1].kind != TOKEN_PASTE;
        if (token->kind != TOKEN_NAME || !(is_start || is_end) || is_parameter(macro, token)) continue;
        if (is_start) made = id_starting_with(finder->catalog->ids, token->name);
        if (!made) made = orphan_named_with(finder, token);
        if (made) *paste = is_start ? token + 1 : token - 1;
    }
    return made;
}

static void check_use(Finder *finder, const Node *user, const Mention *use) {
    Definition *macro = use->node->definition;
    if (macro->is_reported) return;
    if (!macro->is_examined) macro->pasted_name = made_of_own_words(finder, macro, &macro->paste);
    macro->is_examined = true;

    const char *made = macro->pasted_name;
    if (!made && macro->paste && use->at[1].kind == '(' && use->at[2].kind == TOKEN_NAME && use->at[3].kind == ',' &&
        is_parameter(macro, macro->paste - 1) && macro->paste[-1].name == macro->parameters[1].name) {
        made = id_starting_with(finder->catalog->ids, use->at[2].name);
    }
    if (!made) return;
    macro->is_reported = true;
    lt_program_warn(finder->program, macro->source, macro->paste,
                    "the scan cannot follow token pasting, so it misses names such as %s where %s is used (%s:%d); "
                    "write the name out, or add the assets to [scenes] in " LT_CONFIG_FILE,
                    made, macro->name->text, user->definition->source->path, use->at->line);
}

static void check_uses(Finder *finder, const Node *user) {
    for (size_t i = 0; i < user->mention_count; i++) {
        const Mention *use = &user->mentions[i];
        if (use->kind == MENTIONS_NODE && use->node->definition->kind == DEFINES_MACRO) check_use(finder, user, use);
    }
}

void lt_warn_of_pasting(Catalog *catalog) {
    Program *program = &catalog->program;
    Finder finder = {.catalog = catalog, .program = program};
    for (size_t i = 0; i <= catalog->scenes.count; i++) {
        const CatalogScene *scene = i < catalog->scenes.count ? &catalog->scenes.items[i] : &catalog->game;
        if (lt_scene_has_additions(scene)) continue;
        for (size_t j = 0; j < scene->reached.count; j++) {
            const Node *node = scene->reached.items[j];
            if (j < scene->roots.count || !node->definition->scene) check_uses(&finder, node);
        }
    }
    /* A macro that is called at the top level defines things whose names are not known. */
    for (size_t i = 0; i < program->nodes.count; i++) {
        const Definition *definition = program->nodes.items[i]->definition;
        if (definition->kind != DEFINES_MACRO && !definition->is_mentioned && !definition->scene &&
            definition->type.begin == definition->type.end) {
            check_uses(&finder, program->nodes.items[i]);
        }
    }
    lt_free(program->allocator, finder.nodes.items);
}
