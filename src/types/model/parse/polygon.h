/* Cutting a polygon into triangles. */
#ifndef LT_TYPES_MODEL_PARSE_POLYGON_H
#define LT_TYPES_MODEL_PARSE_POLYGON_H

#include <lantern/base.h>

/* The caller sets `position` and `label`; the rest is room to work in. */
typedef struct LtPolygonCorner {
    const float *position; /* x, y and z */
    uint32_t label[3];     /* the caller's own */
    double x, y;
    size_t previous, next;
} LtPolygonCorner;

/* Writes three positions in `corners` for each of the count - 2 triangles, which wind as the polygon does. It may be
 * concave, and need not be flat. That takes up to count squared steps or more, which are taken from `*steps_left`; when
 * there are none left, the rest becomes a fan. */
void lt_polygon_triangulate(LtPolygonCorner *corners, size_t count, size_t *steps_left, size_t *triangles);

#endif
