/* Aseprite files, made chunk by chunk. */
#ifndef TESTING_ASEPRITE_FILES_H
#define TESTING_ASEPRITE_FILES_H

#include "support/window/window.h"

/* Set the first five, and zero the rest. */
typedef struct AseFile {
    int width, height;
    int bits;  /* 0: 32 */
    int flags; /* of the header, besides "layers have an opacity" */
    int transparent_index;

    LtBuffer frames, chunks;
    int frame_count, chunk_count;
} AseFile;

enum { ASE_COMPOSED_GROUPS = 2 };
enum { ASE_HIDDEN = 1, ASE_BACKGROUND = 8, ASE_REFERENCE = 64 };
enum { ASE_GROUP = 1, ASE_TILEMAP = 2 };

/* Zero is a visible, opaque image layer. */
typedef struct AseLayer {
    int flags, kind, depth, mode;
    int transparency; /* 255 less its opacity */
} AseLayer;

typedef struct AseCel {
    int layer, x, y, width, height, z_index, transparency;
} AseCel;

/* Adds a chunk of little-endian numbers, each as wide as its digit in `sizes`, followed by `rest`. */
void ase_chunk(AseFile *file, int type, const char *sizes, const int *numbers, LtBytes rest);

void ase_layer(AseFile *file, AseLayer layer);
void ase_cel(AseFile *file, AseCel cel, const void *pixels);
void ase_filled_cel(AseFile *file, AseCel cel, Color color);
void ase_link(AseFile *file, AseCel cel, int frame);
void ase_palette(AseFile *file, int first, const Color *colors, int count);
void ase_tag(AseFile *file, const char *name, int first, int last, int direction, int repeats);
void ase_slice(AseFile *file, LtSlice key);

/* Tileset 0, of square tiles, and a cel whose tiles have their flips in the top three bits: x, y and diagonal. */
void ase_tileset(AseFile *file, int side, int count, const Color *pixels);
void ase_tiles(AseFile *file, AseCel cel, const uint32_t *tiles);

void ase_end_frame(AseFile *file, int duration_ms);

/* The bytes last until the program ends. */
LtBytes ase_finish(AseFile *file);

/* Two frames of 4 x 4 with every kind of chunk that is read, and a group that is composed by itself. */
LtBytes ase_sample(void);

#endif
