/* Finds which of many boxes are in view, in their own order. Each box of the tree is around a few consecutive ones of
 * the level below. Editors write tiles row by row, so those are near one another. */
#ifndef LT_TYPES_TILEMAP_BOXES_H
#define LT_TYPES_TILEMAP_BOXES_H

#include <lantern/base.h>

#include <raylib.h>

typedef struct LtEdges {
    float left, top, right, bottom;
} LtEdges;

/* There must be one point at least. */
LtEdges lt_edges_around(const Vector2 *points, int count);

static inline Rectangle lt_edges_rectangle(LtEdges edges) {
    return (Rectangle){edges.left, edges.top, edges.right - edges.left, edges.bottom - edges.top};
}

static inline bool lt_edges_overlap(LtEdges a, LtEdges b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* How many boxes the tree over that many has, with those. */
size_t lt_box_tree_size(size_t count);

/* The first `count` boxes are given, and this fills the rest. */
void lt_box_tree_build(LtEdges *tree, size_t count);

void lt_box_tree_visit(const LtEdges *tree, size_t count, LtEdges view, void (*visit)(size_t number, void *context),
                       void *context);

#endif
