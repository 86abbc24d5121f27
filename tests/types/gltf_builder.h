/* Writes a glTF file and its buffer. In all JSON here, ' stands for ". */
#ifndef TESTING_GLTF_BUILDER_H
#define TESTING_GLTF_BUILDER_H

#include "types/live_store.h"

/* Zero is an empty one. */
typedef struct Gltf {
    LtBuffer data, views, accessors;
    int count;
} Gltf;

/* Each adds an accessor of `count` numbers, `width` to an element, and returns its index. */
int gltf_floats(Gltf *gltf, int width, const float *numbers, size_t count);
int gltf_shorts(Gltf *gltf, int width, const uint16_t *numbers, size_t count);
#define GLTF_FLOATS(gltf, width, ...) \
    gltf_floats(gltf, width, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))
#define GLTF_SHORTS(gltf, width, ...) \
    gltf_shorts(gltf, width, (const uint16_t[]){__VA_ARGS__}, sizeof((const uint16_t[]){__VA_ARGS__}) / 2)

/* Adds a buffer view and returns its index, which is also that of an accessor with these members. */
int gltf_view(Gltf *gltf, LtBytes bytes, const char *accessor);

/* Writes the file into the live folder, with these members beside its data, and empties `gltf`. */
void gltf_put(Gltf *gltf, const char *path, const char *members);

#endif
