#include "types/tilemap/camera.h"

#include <math.h>
#include <rlgl.h>

typedef struct Point {
    double x, y, z, w;
} Point;

static Point through(Matrix m, Point p) {
    return (Point){
        m.m0 * p.x + m.m4 * p.y + m.m8 * p.z + m.m12 * p.w, m.m1 * p.x + m.m5 * p.y + m.m9 * p.z + m.m13 * p.w,
        m.m2 * p.x + m.m6 * p.y + m.m10 * p.z + m.m14 * p.w, m.m3 * p.x + m.m7 * p.y + m.m11 * p.z + m.m15 * p.w};
}

/* Where the two axes and the origin of the plane z = 0 are in clip space. */
typedef struct Plane {
    Point across, down, origin;
} Plane;

/* Finds the point of the plane that is seen at (x, y), where the target spans -1 to 1. False if none is. */
static bool unproject(const Plane *plane, double x, double y, LtPair *point) {
    const Point a = plane->across, d = plane->down, o = plane->origin;
    const LtPair across = {a.x - x * a.w, a.y - y * a.w}, down = {d.x - x * d.w, d.y - y * d.w};
    const LtPair wanted = {x * o.w - o.x, y * o.w - o.y};
    const double determinant = across.x * down.y - across.y * down.x;
    *point = (LtPair){(wanted.x * down.y - wanted.y * down.x) / determinant,
                      (across.x * wanted.y - across.y * wanted.x) / determinant};
    return isfinite(point->x) && isfinite(point->y) && a.w * point->x + d.w * point->y + o.w > 0;
}

LtSight lt_current_sight(void) {
    Plane plane = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};
    const Matrix matrices[] = {rlGetMatrixTransform(), rlGetMatrixModelview(), rlGetMatrixProjection()};
    for (int i = 0; i < 3; i++) {
        const Matrix m = matrices[i];
        plane = (Plane){through(m, plane.across), through(m, plane.down), through(m, plane.origin)};
    }

    const double endless = 4.0 * LT_LARGEST_PICTURE;
    const LtSight everything = {{-endless, -endless, endless, endless}, .has_horizon = true};
    LtSight sight = {.area = {endless, endless, -endless, -endless}};
    if (!unproject(&plane, 0, 0, &sight.centre)) return everything;
    for (int i = 0; i < 4; i++) {
        LtPair corner;
        if (!unproject(&plane, i & 1 ? 1 : -1, i & 2 ? 1 : -1, &corner)) return everything;
        sight.area = (LtArea){fmin(sight.area.left, corner.x), fmin(sight.area.top, corner.y),
                              fmax(sight.area.right, corner.x), fmax(sight.area.bottom, corner.y)};
    }
    return sight;
}
