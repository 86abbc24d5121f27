/* A doubly linked list whose links live inside the items, so that it never allocates. */
#ifndef LT_BASE_LIST_H
#define LT_BASE_LIST_H

#include <lantern/base.h>

typedef struct LtLink {
    struct LtLink *previous, *next;
} LtLink;

/* Zero is empty. */
typedef struct LtList {
    LtLink *first, *last;
    size_t count;
} LtList;

static inline void *lt_link_owner(const void *link, size_t offset) {
    return link ? (char *)link - offset : NULL;
}

/* The item whose `member` a link is, or NULL for NULL. */
#define LT_OWNER(link, Type, member) ((Type *)lt_link_owner(link, offsetof(Type, member)))

/* Visits each item. The body must not remove the one it is at. */
#define LT_EACH(Type, item, list, member)                                    \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                         \
    for (Type *item = LT_OWNER((list)->first, Type, member); (item) != NULL; \
         (item) = LT_OWNER((item)->member.next, Type, member))

static inline void lt_list_insert(LtList *list, LtLink *link, LtLink *previous, LtLink *next) {
    *link = (LtLink){previous, next};
    *(previous ? &previous->next : &list->first) = link;
    *(next ? &next->previous : &list->last) = link;
    list->count++;
}

static inline void lt_list_append(LtList *list, LtLink *link) {
    lt_list_insert(list, link, list->last, NULL);
}

static inline void lt_list_prepend(LtList *list, LtLink *link) {
    lt_list_insert(list, link, NULL, list->first);
}

/* Puts a link that is in no list in the place of one that is. */
static inline void lt_list_replace(LtList *list, LtLink *old, LtLink *link) {
    *link = *old;
    *(link->previous ? &link->previous->next : &list->first) = link;
    *(link->next ? &link->next->previous : &list->last) = link;
}

static inline void lt_list_remove(LtList *list, LtLink *link) {
    *(link == list->first ? &list->first : &link->previous->next) = link->next;
    *(link == list->last ? &list->last : &link->next->previous) = link->previous;
    *link = (LtLink){0};
    list->count--;
}

/* Removes and returns the first link, or NULL. */
static inline LtLink *lt_list_take(LtList *list) {
    LtLink *first = list->first;
    if (first) lt_list_remove(list, first);
    return first;
}

#endif
