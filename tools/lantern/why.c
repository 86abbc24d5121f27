/* `lantern why`: how a scene comes to preload an asset. */
#include "base/text.h"
#include "gen/faults.h"
#include "gen/project.h"
#include "scan/reach.h"
#include "why_needs.h"

static const Id *find_id(const Ids *ids, const char *word, const char *root) {
    LtNearest nearest = {.wanted = word};
    for (size_t i = 0; i < ids->count; i++) {
        const Id *id = &ids->items[i];
        const bool is_alias = id->alias && lt_text_equal(id->alias, word);
        if (lt_text_equal(id->symbol, word) || (id->item && lt_text_equal(id->name, word)) || is_alias) return id;
    }
    for (size_t i = 0; i < ids->count; i++) {
        const Id *id = &ids->items[i];
        lt_nearest_offer(&nearest, id->symbol);
        lt_nearest_offer(&nearest, id->name);
    }
    lt_print_safely(stderr, "%s: no asset has the id '%s'", root, word);
    if (nearest.best) lt_print_safely(stderr, "; did you mean '%s'?", nearest.best);
    fputc('\n', stderr);
    return NULL;
}

static const CatalogScene *find_scene(const Catalog *catalog, const char *name) {
    const CatalogScene *scene = lt_catalog_scene(catalog, name);
    if (scene) return scene;
    if (lt_text_equal(name, catalog->game.name)) return &catalog->game;
    const char *nearest = lt_catalog_nearest_scene(catalog, name);
    lt_print_safely(stderr, "lantern why: no scene in the sources has the .name '%s'", name);
    if (nearest) lt_print_safely(stderr, "; did you mean '%s'?", nearest);
    fputc('\n', stderr);
    return NULL;
}

static void print_name(const Definition *definition) {
    const Definition *owner = definition->owner;
    if (definition->kind == DEFINES_BLOCK && !definition->scene) {
        fputs(definition->source->path, stdout);
    } else if (definition->scene) {
        lt_print_safely(stdout, "scene '%s'", definition->scene->name);
    } else {
        if (owner && owner->name) lt_print_safely(stdout, "%s::", owner->name->text);
        lt_print_safely(stdout, "%s%s", definition->at[-1].kind == '~' ? "~" : "", definition->at->name->text);
    }
}

/* Prints one line for each step from a root to the node. */
static bool print_chain(const Catalog *catalog, Node *last) {
    Nodes chain = {0};
    bool fine = true;
    for (Node *node = last; fine && node->from; node = node->from)
        fine = LT_PUSH(catalog->ids->allocator, &chain, node);
    for (size_t i = chain.count; fine && i-- > 0;) {
        const Node *node = chain.items[i];
        lt_print_safely(stdout, "%s:%d: ", node->from->definition->source->path, node->at->line);
        print_name(node->from->definition);
        fputs(node->from->definition->kind == DEFINES_CLASS ? " has " : " mentions ", stdout);
        if (node->definition->kind == DEFINES_ID) {
            const Id *id = &catalog->ids->items[node->definition->id];
            lt_print_safely(stdout, "%s (%s '%s')", id->symbol, id->type, id->name);
        } else {
            print_name(node->definition);
        }
        putchar('\n');
    }
    lt_free(catalog->ids->allocator, chain.items);
    return fine;
}

/* Prints the pattern of the list that matches the asset. False if none does. */
static bool print_pattern(const char *root, const char *table, const LtNamedPatterns *list, const Id *id) {
    for (size_t i = 0; list && id->item && i < list->patterns.count; i++) {
        const LtPattern *pattern = &list->patterns.items[i];
        if (!lt_id_matches(id, pattern->text)) continue;
        lt_print_safely(stdout, "%s/" LT_CONFIG_FILE ":%d: [%s] %s has '%s', which matches %s (%s '%s')\n", root,
                        pattern->line, table, list->name, pattern->text, id->symbol, id->type, id->name);
        return true;
    }
    return false;
}

/* The id's node among these, or else that of a group with it. */
static Node *find_node(const Ids *ids, const Nodes *nodes, size_t number) {
    Node *group = NULL;
    for (size_t i = 0; i < nodes->count; i++) {
        const Definition *definition = nodes->items[i]->definition;
        if (definition->kind != DEFINES_ID) continue;
        if (definition->id == number) return nodes->items[i];
        if (!group && lt_numbers_have(&ids->items[definition->id].members, number)) group = nodes->items[i];
    }
    return group;
}

static ExitStatus refute(const Catalog *catalog, const CatalogScene *scene, const Id *id) {
    const size_t number = (size_t)(id - catalog->ids->items);
    const CatalogScene *holder = scene->parent;
    while (holder && !lt_numbers_have(&holder->assets, number)) holder = holder->parent;
    lt_print_safely(stderr, "lantern why: '%s' does not reach %s", scene->name, id->symbol);
    if (holder) {
        lt_print_safely(stderr, ", but may use it, because its parent '%s' does", holder->name);
    } else if (lt_numbers_have(&catalog->game.assets, number)) {
        fputs(", but may use it, because 'main' does", stderr);
    }
    fputc('\n', stderr);
    return EXIT_FAULTS;
}

static ExitStatus explain(Catalog *catalog, const CatalogScene *scene, const Id *id, const char *root) {
    const Ids *ids = catalog->ids;
    Node *node = find_node(ids, &scene->reached, (size_t)(id - ids->items));
    if (node) {
        Nodes again = {0};
        for (size_t i = 0; i < scene->roots.count; i++) PROGRAM_PUSH(&catalog->program, &again, scene->roots.items[i]);
        lt_reach(&catalog->program, &again);
        lt_free(ids->allocator, again.items);
        if (catalog->program.failed || !print_chain(catalog, node)) return lt_print_out_of_memory();
        print_pattern(root, "groups", ids->items[node->definition->id].group, id);
    } else if (!print_pattern(root, "scenes", scene->listed, id)) {
        return refute(catalog, scene, id);
    }
    if (id->item && id->item->lazy)
        lt_print_safely(stdout, "%s is lazy, so it loads at its first use instead\n", id->symbol);
    return EXIT_FINE;
}

/* An asset that the code does not mention may be one that another asset reads or needs. */
static ExitStatus explain_at_any_depth(Catalog *catalog, const CatalogScene *scene, const Id *id, const char *root,
                                       const LtStoreTypes *own_types) {
    LtBuffer steps = {0};
    const Id *user = NULL;
#if LT_HAS_RAYLIB
    const size_t number = (size_t)(id - catalog->ids->items);
    const bool is_direct = lt_numbers_have(&scene->assets, number) || find_node(catalog->ids, &scene->reached, number);
    if (!is_direct) user = lt_why_find_user(catalog->ids, scene, id, root, own_types, &steps);
#else
    (void)own_types;
#endif
    const ExitStatus status = explain(catalog, scene, user ? user : id, root);
    fputs(lt_buffer_string(&steps), stdout);
    lt_buffer_free(&steps);
    return status;
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    const char *scene_name = NULL, *id_word = NULL, *root = NULL;
    Words sources = {0};
    const Argument arguments[] = {
        {"SCENE", .value = &scene_name},
        {"ID", .value = &id_word},
        {"ASSETS", .value = &root},
        {"--sources", .values = &sources, .required = true},
    };
    if (!lt_parse_arguments(&lt_why_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;

    Project project;
    ExitStatus status = lt_project_open(&project, root, own_types, sources, NULL);
    if (status == EXIT_FINE) {
        const CatalogScene *scene = find_scene(&project.catalog, scene_name);
        const Id *id = find_id(&project.ids, id_word, root);
        status = scene && id ? explain_at_any_depth(&project.catalog, scene, id, root, own_types) : EXIT_FAULTS;
    }
    lt_project_close(&project);
    return status;
}

const Command lt_why_command = {
    .name = "why",
    .usage = "SCENE ID ASSETS --sources FILE...",
    .summary = "Prints the chain by which a scene reaches an asset.",
    .details = "The exit status is 1 if the scene does not reach it.\n\n"
               "  SCENE              a scene's .name, or main\n"
               "  ID                 an id such as TEX_HERO, or an asset's name\n"
               "  --sources FILE...  the game's C and C++, as for `lantern gen`\n",
    .run = run,
};
