/* The textures of a sheet that makes them itself, from an Aseprite file or from separate images. */
#ifndef LT_TYPES_SHEET_OWN_PAGES_H
#define LT_TYPES_SHEET_OWN_PAGES_H

#include "types/gl/upload.h"
#include "types/pixels/parse/layout.h"
#include "types/pixels/parse/mipmaps.h"

#define LT_SHEET_OPTIONS "filter srgb premultiply"

/* Zero is none. */
typedef struct LtOwnPages {
    LtLayout layout;
    LtSpot *spots; /* one for each frame */
    LtFilter filter;
    LtColorSpace space;
    size_t refined, uploaded; /* counts of pages */
    LtMipmapper mipmapper;
    LtUpload upload;
} LtOwnPages;

/* In `decode`, once the value's frames have their `size`: gives each its place, and the sheet its empty pages. */
LtStatus lt_own_pages_start(LtLoad *load, LtOwnPages *pages, LtArena *scratch);

/* Copies a frame's RGBA8 pixels to its place. */
void lt_own_pages_put(const LtOwnPages *pages, size_t frame, const unsigned char *pixels);

/* The end of `decode`, and all of `finish`. Each may return LT_PENDING. */
LtStatus lt_own_pages_refine(LtLoad *load, LtOwnPages *pages);
LtStatus lt_own_pages_upload(LtLoad *load, LtOwnPages *pages);

size_t lt_own_pages_bytes(const LtOwnPages *pages);

/* Frees the pixels. The textures are the value's. */
void lt_own_pages_free(LtLoad *load, LtOwnPages *pages);

#endif
