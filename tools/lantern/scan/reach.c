/* Where the class of an object cannot be told, `object.draw()` means the `draw` of each class that the search meets. */
#include "scan/reach.h"

#include "base/text.h"
#include "scan/lookup.h"

typedef struct Search {
    Program *program;
    Nodes *nodes;
    size_t number;
    const Scene *scene; /* that the search starts from, or NULL */
} Search;

static void visit(const Search *search, Node *node, Node *from, const Token *at) {
    if (!node || node->search == search->number) return;
    node->search = search->number;
    node->from = from;
    node->at = at;
    PROGRAM_PUSH(search->program, search->nodes, node);
}

/* The only scenes whose objects a scene's code can have are itself and its parents. */
static bool is_other_scene(const Search *search, const Definition *class_definition) {
    const Scene *scene = search->scene;
    while (scene && scene != class_definition->scene) scene = scene->parent;
    return class_definition->scene && !scene;
}

static void meet_class(const Search *search, Definition *class_definition) {
    if (class_definition->known_in_search == search->number || is_other_scene(search, class_definition)) return;
    for (Definition *const *owner = lt_lineage_of(search->program, class_definition); *owner; owner++) {
        if ((*owner)->known_in_search == search->number) continue;
        (*owner)->known_in_search = search->number;
        for (const Definition *member = (*owner)->first_member; member; member = member->next_member) {
            const Name *name = member->name;
            if (name && name->wanted.search == search->number)
                visit(search, member->node, name->wanted.by, name->wanted.at);
        }
    }
}

static void want_member(const Search *search, Node *by, const Token *at) {
    Name *name = at->name;
    if (name->wanted.search == search->number) return;
    name->wanted.search = search->number;
    name->wanted.by = by;
    name->wanted.at = at;
    for (const Definition *member = name->members; member; member = member->next_of_name) {
        if (member->owner->known_in_search == search->number) visit(search, member->node, by, at);
    }
}

static void follow(const Search *search, Node *node) {
    for (size_t i = 0; i < node->mention_count; i++) {
        const Mention *mention = &node->mentions[i];
        switch (mention->kind) {
        case MENTIONS_NODE: visit(search, mention->node, node, mention->at); break;
        case MENTIONS_CLASS: meet_class(search, mention->node->definition); break;
        case MENTIONS_MEMBER: want_member(search, node, mention->at); break;
        }
    }
}

void lt_reach(Program *program, Nodes *nodes) {
    const size_t given = nodes->count;
    const Search search = {program, nodes, ++program->searches, given ? nodes->items[0]->definition->scene : NULL};
    nodes->count = 0;
    for (size_t i = 0; i < given; i++) visit(&search, nodes->items[i], NULL, NULL);
    for (size_t i = 0; i < nodes->count; i++) {
        Node *node = nodes->items[i];
        if (node->definition->kind == DEFINES_CLASS) meet_class(&search, node->definition);
        if (!node->from || !node->definition->scene) follow(&search, node);
    }
}

void lt_add_entry_points(Program *program, Nodes *nodes) {
    for (size_t i = 0; i < program->definitions.count; i++) {
        const Definition *definition = program->definitions.items[i];
        if (definition->kind == DEFINES_FUNCTION && definition->name && !definition->owner &&
            lt_word_index("main wmain WinMain wWinMain SDL_main", definition->name->text) >= 0) {
            PROGRAM_PUSH(program, nodes, definition->node);
        }
    }
}
