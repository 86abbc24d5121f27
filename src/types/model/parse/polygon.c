#include "types/model/parse/polygon.h"

#include <math.h>

/* Drops the axis along which the polygon faces most, so that it winds anticlockwise in the other two. */
static void flatten(LtPolygonCorner *corners, size_t count) {
    double normal[3] = {0};
    for (size_t i = 0; i < count; i++) {
        const float *a = corners[i].position;
        const float *b = corners[(i + 1) % count].position;
        for (int axis = 0; axis < 3; axis++) {
            const int u = (axis + 1) % 3;
            const int v = (axis + 2) % 3;
            normal[axis] += ((double)a[u] - b[u]) * ((double)a[v] + b[v]);
        }
    }
    int facing = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    if (fabs(normal[2]) > fabs(normal[facing])) facing = 2;
    for (size_t i = 0; i < count; i++) {
        corners[i].x = corners[i].position[(facing + 1) % 3] * (normal[facing] < 0 ? -1.0 : 1.0);
        corners[i].y = corners[i].position[(facing + 2) % 3];
        corners[i].previous = (i + count - 1) % count;
        corners[i].next = (i + 1) % count;
    }
}

/* Positive for a turn to the left. */
static double turn(const LtPolygonCorner *a, const LtPolygonCorner *b, const LtPolygonCorner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const LtPolygonCorner *a, const LtPolygonCorner *b) {
    return a->x == b->x && a->y == b->y;
}

static bool is_convex(const LtPolygonCorner *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (turn(&corners[corners[i].previous], &corners[i], &corners[corners[i].next]) < 0) return false;
    }
    return true;
}

/* An ear is a corner that turns left, and whose triangle holds no other. */
static bool is_ear(const LtPolygonCorner *corners, size_t at) {
    const LtPolygonCorner *b = &corners[at];
    const LtPolygonCorner *a = &corners[b->previous];
    const LtPolygonCorner *c = &corners[b->next];
    if (turn(a, b, c) <= 0) return false;
    for (const LtPolygonCorner *other = &corners[c->next]; other != a; other = &corners[other->next]) {
        if (coincide(other, a) || coincide(other, b) || coincide(other, c)) continue;
        if (turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0) return false;
    }
    return true;
}

void lt_polygon_triangulate(LtPolygonCorner *corners, size_t count, size_t *steps_left, size_t *triangles) {
    flatten(corners, count);
    const bool is_fan = count == 3 || is_convex(corners, count);
    size_t at = 1;
    for (size_t left = count; left >= 3; left--) {
        /* A polygon that crosses itself may have no ear; then any corner will do. */
        for (size_t tries = 0; !is_fan && *steps_left > 0 && tries < left && !is_ear(corners, at); tries++) {
            *steps_left -= left < *steps_left ? left : *steps_left;
            at = corners[at].next;
        }
        if (!is_fan) *steps_left -= left < *steps_left ? left : *steps_left;
        const LtPolygonCorner *ear = &corners[at];
        *triangles++ = ear->previous;
        *triangles++ = at;
        *triangles++ = ear->next;
        corners[ear->previous].next = ear->next;
        corners[ear->next].previous = ear->previous;
        at = ear->next;
    }
}
