#include "types/tilemap/boxes.h"

#include "base/memory.h"

enum { BRANCHES = 8, MOST_LEVELS = 24 };

static LtEdges joined(LtEdges a, LtEdges b) {
    return (LtEdges){LT_MIN(a.left, b.left), LT_MIN(a.top, b.top), LT_MAX(a.right, b.right),
                     LT_MAX(a.bottom, b.bottom)};
}

LtEdges lt_edges_around(const Vector2 *points, int count) {
    LtEdges edges = {points->x, points->y, points->x, points->y};
    for (int i = 1; i < count; i++)
        edges = joined(edges, (LtEdges){points[i].x, points[i].y, points[i].x, points[i].y});
    return edges;
}

static size_t count_above(size_t count) {
    return (count + BRANCHES - 1) / BRANCHES;
}

size_t lt_box_tree_size(size_t count) {
    return count <= 1 ? count : count + lt_box_tree_size(count_above(count));
}

void lt_box_tree_build(LtEdges *tree, size_t count) {
    for (; count > 1; tree += count, count = count_above(count)) {
        LtEdges *above = tree + count;
        for (size_t i = 0; i < count; i++)
            above[i / BRANCHES] = i % BRANCHES == 0 ? tree[i] : joined(above[i / BRANCHES], tree[i]);
    }
}

typedef struct Search {
    LtEdges view;
    void (*visit)(size_t number, void *context);
    void *context;
    const LtEdges *levels[MOST_LEVELS];
    size_t counts[MOST_LEVELS];
} Search;

static void search_from(const Search *search, int level, size_t first) {
    const size_t end = LT_MIN(first + BRANCHES, search->counts[level]);
    for (size_t i = first; i < end; i++) {
        if (!lt_edges_overlap(search->levels[level][i], search->view)) continue;
        if (level > 0) {
            search_from(search, level - 1, i * BRANCHES);
        } else {
            search->visit(i, search->context);
        }
    }
}

void lt_box_tree_visit(const LtEdges *tree, size_t count, LtEdges view, void (*visit)(size_t number, void *context),
                       void *context) {
    Search search = {view, visit, context, {tree}, {count}};
    int top = 0;
    for (; search.counts[top] > 1; top++) {
        search.levels[top + 1] = search.levels[top] + search.counts[top];
        search.counts[top + 1] = count_above(search.counts[top]);
    }
    search_from(&search, top, 0);
}
