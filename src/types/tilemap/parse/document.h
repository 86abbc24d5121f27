/* One of Tiled's files as a tree of elements. Its JSON is given the shape of its XML, so one reader serves both. */
#ifndef LT_TYPES_TILEMAP_PARSE_DOCUMENT_H
#define LT_TYPES_TILEMAP_PARSE_DOCUMENT_H

#include "formats/json_reader.h"

enum { LT_MOST_ELEMENTS = 1 << 22, LT_MOST_ELEMENT_DEPTH = 64 };

typedef struct LtAttribute {
    const char *key;
    LtNodeKind kind; /* in XML, each is a string */
    const char *text;
    double number;
} LtAttribute;

typedef struct LtElement {
    const char *name;
    const char *place; /* for lt_document_locate */
    LtAttribute *attributes;
    size_t attribute_count;
    const char *text;   /* that it holds, or "" */
    const LtNode *list; /* JSON's array of tiles or points, where XML has text; or NULL */
    struct LtElement *first, *last, *next;
} LtElement;

/* Set the text and the arena's allocator, and zero the rest. */
typedef struct LtDocument {
    LtBytes text; /* UTF-8, which must outlive the document */
    LtArena arena;
    LtJsonDocument json; /* its root is absent for XML */
    LtElement *root;
    size_t element_count;
} LtDocument;

/* Fills `root`. Tiles that are written as elements become their parent's text, with commas. Nothing outside the text is
 * ever read. Expat takes its own memory from malloc. */
LtStatus lt_document_parse_xml(LtDocument *document, LtError *error);

/* The first fills `json`, and the second makes `root` from that. */
LtStatus lt_document_parse_json(LtDocument *document, size_t most_values, LtError *error);
LtStatus lt_document_from_tiled_json(LtDocument *document, LtError *error);

void lt_document_free(LtDocument *document);

/* Gives an error the line and column of a place. That is an element's, or one from lt_node_place, or NULL. */
void lt_document_locate(const LtDocument *document, const char *place, LtError *error);

/* Where a JSON value is: at its key, or else at its first member's. */
const char *lt_node_place(LtNode node);

/* Appends an element with room for that many attributes. `parent` is NULL for the root. NULL after an error. */
LtElement *lt_document_add(LtDocument *document, LtElement *parent, const char *name, size_t room, LtError *error);

/* Each gives the first of that name, or NULL. The element may be NULL. */
const LtAttribute *lt_element_attribute(const LtElement *element, const char *key);
const LtElement *lt_element_child(const LtElement *element, const char *name);

/* Counts the children of that name. */
size_t lt_element_count(const LtElement *element, const char *name);

/* The next child of the same name as this one, or NULL. */
const LtElement *lt_element_next(const LtElement *child);

#endif
