#include "types/tilemap/parse/document.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/json_text.h"

#include <string.h>

LtStatus lt_document_parse_json(LtDocument *document, size_t most_values, LtError *error) {
    return lt_json_read(document->text, most_values, &document->arena, &document->json, error);
}

void lt_document_free(LtDocument *document) {
    lt_json_document_free(&document->json);
    lt_arena_free(&document->arena);
}

const char *lt_node_place(LtNode node) {
    if (*node.key) return node.key;
    LtMembers members = lt_members(node);
    return lt_members_next(&members) && members.has_keys ? members.node.key : NULL;
}

/* JSON's strings lie in one copy of the text, so the first key ties a place in that copy to the text. */
static size_t offset_of(const LtDocument *document, const char *place) {
    const char *text = (const char *)document->text.data;
    if (document->json.root.kind == LT_NODE_ABSENT) return (size_t)(place - text);
    const char *first_key = lt_node_place(document->json.root);
    const char *first_quote = memchr(text, '"', document->text.size);
    if (!first_key || !first_quote) return 0;
    return lt_json_original_offset(document->text, (size_t)(first_quote - text) + (size_t)(place - first_key));
}

void lt_document_locate(const LtDocument *document, const char *place, LtError *error) {
    const size_t offset = place ? offset_of(document, place) : 0;
    error->line = error->column = 1;
    lt_utf8_advance((LtBytes){document->text.data, LT_MIN(offset, document->text.size)}, &error->line, &error->column);
}

LtElement *lt_document_add(LtDocument *document, LtElement *parent, const char *name, size_t room, LtError *error) {
    if (document->element_count++ >= LT_MOST_ELEMENTS) {
        lt_fail(error, LT_TOO_LARGE, "the file has over %d elements; split the map", LT_MOST_ELEMENTS);
        return NULL;
    }
    LtElement *element = lt_arena_allocate(&document->arena, 1, sizeof *element);
    LtAttribute *attributes = lt_arena_allocate(&document->arena, room, sizeof *attributes);
    if (!element || !attributes || !name) {
        lt_fail_memory(error);
        return NULL;
    }
    *element = (LtElement){.name = name, .place = parent ? parent->place : NULL, .attributes = attributes, .text = ""};
    if (!parent) return document->root = element;
    if (parent->last) {
        parent->last->next = element;
    } else {
        parent->first = element;
    }
    return parent->last = element;
}

const LtAttribute *lt_element_attribute(const LtElement *element, const char *key) {
    for (size_t i = 0; element && i < element->attribute_count; i++) {
        if (lt_text_equal(element->attributes[i].key, key)) return &element->attributes[i];
    }
    return NULL;
}

static const LtElement *first_named(const LtElement *element, const char *name) {
    while (element && !lt_text_equal(element->name, name)) element = element->next;
    return element;
}

const LtElement *lt_element_child(const LtElement *element, const char *name) {
    return element ? first_named(element->first, name) : NULL;
}

const LtElement *lt_element_next(const LtElement *child) {
    return first_named(child->next, child->name);
}

size_t lt_element_count(const LtElement *element, const char *name) {
    size_t count = 0;
    for (const LtElement *child = lt_element_child(element, name); child; child = lt_element_next(child)) count++;
    return count;
}
