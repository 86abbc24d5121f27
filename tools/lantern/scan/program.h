/* What the scan knows about a game's code. It is built in stages, one file each:
 *
 *   sources.c     finds the files, following #include
 *   lexer.c       cuts text into tokens
 *   directives.c  sets macros aside, and keeps every branch of an #if
 *   outline.c     finds the definitions
 *   lookup.c      resolves names as the compiler would, nearly
 *   scenes.c      finds which definitions are scenes
 *   mentions.c    records what each definition mentions
 *   reach.c       follows the mentions
 *
 * Once memory has run out, `failed` stays set and each stage does as little as it can. */
#ifndef LANTERN_SCAN_PROGRAM_H
#define LANTERN_SCAN_PROGRAM_H

#include "base/arena.h"
#include "base/table.h"
#include "scan/token.h"

typedef struct Definition Definition;
typedef struct Node Node;
typedef struct Source Source;
typedef LT_ARRAY(Token) Tokens;
typedef LT_ARRAY(Definition *) Definitions;
typedef LT_ARRAY(Node *) Nodes;

/* One spelling. Tokens that are spelled alike share it. */
typedef struct Name {
    LtTableEntry link;
    const char *text;
    size_t size;
    unsigned char kind; /* of its tokens */
    bool is_defined, is_macro;
    Definition *members; /* those of any class that have this name */

    struct {
        size_t walk;
        const Token *end;
        Definition *type;
    } local; /* a variable that hides the name, in one walk of mentions.c */
    struct {
        size_t search;
        Node *by;
        const Token *at;
    } wanted; /* as a member of an unknown class, in one search of reach.c */
} Name;

struct Source {
    const char *path;
    const char *text; /* ends with a zero byte */
    size_t size;
    size_t number; /* its place in the program */
    bool is_c;
    bool is_shared;   /* a header, or included as if it were one */
    bool is_included; /* by another of the sources */
    Tokens code;
    Tokens macros; /* each one's name, parameters and body, and then TOKEN_END */
    LT_ARRAY(Source *) includes;
    Definitions usings; /* the namespaces of its `using namespace` */
    bool *sees;         /* by source number: whether it includes that one, at any depth. NULL until needed */
    Definition *whole;  /* all of its code, for an #include in the middle of a definition */
};

typedef enum DefinitionKind {
    DEFINES_FUNCTION,
    DEFINES_VARIABLE,
    DEFINES_MACRO,
    DEFINES_CLASS,
    DEFINES_NAMESPACE,
    DEFINES_ALIAS,
    DEFINES_BLOCK, /* the braces of a scene, or a whole file */
    DEFINES_ID
} DefinitionKind;

typedef struct Scene {
    const char *name;
    Definition *definition;
    const struct Scene *parent;
} Scene;

struct Definition {
    DefinitionKind kind;
    Name *name;        /* NULL if it cannot be called by name, as with a constructor */
    Definition *owner; /* a class or namespace, or NULL */
    Source *source;    /* NULL for an id or a namespace */
    Token *at;
    Range type;        /* what stands before the name; for a class, its bases */
    Range qualifier;   /* the `Hud::` of `Hud::draw` */
    Range body;        /* all that follows the name */
    Token *parameters; /* their opening bracket, or NULL */
    bool is_local;     /* known only to its own file, and those that include it */
    bool is_static, is_virtual;
    size_t id; /* of DEFINES_ID: the number that it was declared with */
    Scene *scene;

    LtTableEntry link;
    Definition *first_member, *next_member, *next_of_name;
    Definition *resolved_type; /* once has_resolved_type */
    Definition **lineage;      /* of a class: itself and then its bases, ending with NULL. NULL until needed */
    bool has_resolved_type;
    Node *node;
    size_t known_in_search;
    bool is_mentioned;

    /* What the warnings work out. */
    struct Holder *holders;
    struct Setter *setters;
    const Token *paste;
    const char *pasted_name;
    bool is_examined, is_reported;
};

typedef enum MentionKind {
    MENTIONS_NODE,
    MENTIONS_CLASS, /* without making one: through a pointer or a reference */
    MENTIONS_MEMBER /* of an object whose class cannot be told */
} MentionKind;

typedef struct Mention {
    MentionKind kind;
    Token *at;
    Node *node; /* NULL for MENTIONS_MEMBER */
} Mention;

/* A definition as one file sees it. What a header's macro or static function mentions depends on who includes it. */
struct Node {
    LtTableEntry link;
    Definition *definition;
    Source *unit;
    const Mention *mentions; /* in the order of their tokens */
    size_t mention_count;
    bool acquires, acquires_by_pattern;

    size_t search;   /* the last that reached it, */
    Node *from;      /* from this node or NULL, */
    const Token *at; /* through this token of that node's */
};

typedef struct Warning {
    const char *path;
    int line, column;
    const char *text;
} Warning;

typedef struct Program {
    const LtAllocator *allocator;
    LtArena arena;
    bool failed;
    LT_ARRAY(Source *) sources;
    LtTable names;
    Definitions definitions;
    LtTable by_name;   /* definitions, by owner and name */
    LtTable instances; /* nodes, by definition and unit */
    Nodes nodes;
    LT_ARRAY(Scene *) scenes;
    LT_ARRAY(Warning) warnings;
    Definitions found; /* a stack of the results of look-ups */
    int lookup_depth;
    size_t walks, searches;
} Program;

/* Pushes onto one of the program's arrays. False, with `failed` set, if memory ran out. */
#define PROGRAM_PUSH(program, array, ...) program_check(program, LT_PUSH((program)->allocator, array, __VA_ARGS__))

static inline bool program_check(Program *program, bool had_memory) {
    if (!had_memory) program->failed = true;
    return had_memory;
}

/* Free it even if it has failed. */
void lt_program_init(Program *program, const LtAllocator *allocator);
void lt_program_free(Program *program);

/* These give NULL if memory ran out. */
void *lt_program_allocate(Program *program, size_t count, size_t size);
Name *lt_program_name(Program *program, const char *text, size_t size);
Definition *lt_program_define(Program *program, Definition definition);

/* NULL if no source has the name. */
Name *lt_program_find_name(const Program *program, const char *text, size_t size);

/* Whether the code has any of these names, such as "lt_text_draw lt_text_measure". */
bool lt_program_has_any(const Program *program, const char *names);

void lt_program_warn(Program *program, const Source *source, const Token *at, const char *format, ...) LT_PRINTF(4, 5);

/* NULL is fine. */
static inline bool is_class(const Definition *definition) {
    return definition && definition->kind == DEFINES_CLASS;
}

#endif
