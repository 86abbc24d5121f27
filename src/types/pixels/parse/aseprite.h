/* Aseprite's own files, as its docs/ase-file-specs.md describes them. aseprite_draw.h turns a frame into pixels. */
#ifndef LT_TYPES_PIXELS_PARSE_ASEPRITE_H
#define LT_TYPES_PIXELS_PARSE_ASEPRITE_H

#include "base/arena.h"
#include "base/error.h"
#include "types/pixels/parse/blend.h"

#define LT_ASEPRITE_EXTENSIONS "aseprite ase"

/* Each is the size of a pixel in bytes. */
typedef enum LtAseColorMode { LT_ASE_INDEXED = 1, LT_ASE_GRAYSCALE = 2, LT_ASE_RGBA = 4 } LtAseColorMode;

typedef enum LtAseLayerKind { LT_ASE_IMAGE_LAYER, LT_ASE_GROUP, LT_ASE_TILEMAP_LAYER } LtAseLayerKind;

typedef struct LtAsePalette {
    LtRgba colors[256];
} LtAsePalette;

typedef struct LtAseTileset {
    uint32_t id;
    size_t tile_width, tile_height, tile_count;
    const unsigned char *pixels; /* the tiles in a column, in the file's colour mode */
    bool zero_is_empty;
} LtAseTileset;

/* Layers are listed from the bottom up, and a group comes before its members. */
typedef struct LtAseLayer {
    LtAseLayerKind kind;
    bool is_shown; /* it and its groups are visible, and it is no reference layer */
    bool is_background;
    LtBlendMode mode;
    int opacity;
    size_t end; /* the first layer after it that is not one of its members */
    uint32_t tileset_id;
    const LtAseTileset *tileset; /* NULL if the file does not have it */
} LtAseLayer;

/* The bits of one tile in a tilemap. */
typedef struct LtAseTileBits {
    uint32_t number, flip_x, flip_y, flip_diagonal;
} LtAseTileBits;

/* What one layer shows in one frame. */
typedef struct LtAseCel {
    size_t layer;
    int x, y, z_index, opacity;
    size_t width, height; /* in pixels, or in tiles */
    size_t item_size;     /* of one of those, in bytes */
    LtAseTileBits tile_bits;
    LtBytes data;
    bool is_deflated;
    size_t offset; /* of the chunk that has the data */
} LtAseCel;

typedef struct LtAseFrame {
    int duration_ms;
    size_t first_cel, cel_count; /* sorted by layer. Only shown layers have any */
    const LtAsePalette *palette;
} LtAseFrame;

typedef struct LtAseTag {
    const char *name;
    int first, count; /* at least one frame, within the file's */
    int direction;    /* forward, reverse, pingpong, pingpong_reverse: from 0 */
    int repeats;      /* 0: it loops */
} LtAseTag;

typedef struct LtAseBox {
    int32_t x, y, width, height;
} LtAseBox;

typedef struct LtAseSliceKey {
    const char *name;
    int frame;
    LtAseBox bounds, center;
    int32_t pivot_x, pivot_y;
} LtAseSliceKey;

/* Zero is empty. */
typedef struct LtAseprite {
    size_t width, height;
    LtAseColorMode color_mode;
    uint8_t transparent_index;
    bool composes_groups; /* a group is drawn by itself first, and has its own opacity and blend mode */
    LT_ARRAY(LtAseLayer) layers;
    LT_ARRAY(LtAseFrame) frames; /* at least one */
    LT_ARRAY(LtAseCel) cels;
    LT_ARRAY(LtAseTag) tags;
    LT_ARRAY(LtAseSliceKey) slice_keys;
    LT_ARRAY(LtAseTileset) tilesets;
    LT_ARRAY(const char *) flaws; /* warnings, each once, that last for ever */
    unsigned unknown_chunk_type;  /* of the first such chunk, */
    size_t unknown_chunk_offset;  /* which is 0 if there is none */
    LtArena arena;
} LtAseprite;

/* The result points into the file. It checks the limits for drawing all the frames, but inflates no cel. `allocator`
 * and `limits` may be NULL. Free the sprite even on failure. */
LtStatus lt_aseprite_parse(LtBytes file, const LtAllocator *allocator, const LtLimits *limits, LtAseprite *sprite,
                           LtError *error);
void lt_aseprite_free(LtAseprite *sprite);

/* LT_BAD_DATA, for the chunk at this offset. `how` follows "the cel chunk at byte 200": "is cut short". */
LtStatus lt_aseprite_fail_chunk(const char *chunk, size_t offset, const char *how, LtError *error);

#endif
