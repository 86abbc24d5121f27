/* What the tests of models look at. */
#ifndef TESTING_MODEL_VIEWS_H
#define TESTING_MODEL_VIEWS_H

#include "types/live_store.h"

/* Writes a small PNG of one colour into the live folder, and returns its bytes. */
LtBytes put_png(const char *path, Color color);

/* Writes one whose left half is red and whose right half is green. */
void put_halves(const char *path);

/* What is seen at a point of the plane z = 0, over black. The first looks down the z axis, and the second up it. */
Color drawn_color(Model model, float x, float y);
Color color_from_behind(Model model, float x, float y);

void assert_floats_near(const void *actual, const void *expected, size_t count);

/* Loads a model, which must give no report; or one warning, with this part. */
Model load_clean(const char *name);
Model load_flawed(const char *name, const char *part);

/* Where the first vertex of a mesh is at the end of an animation. */
Vector3 vertex_after(const char *name, const char *animation, int mesh);

#endif
