/* What a sheet's load keeps from one call to the next. */
#ifndef LT_TYPES_SHEET_WORK_H
#define LT_TYPES_SHEET_WORK_H

#include "types/pixels/parse/aseprite.h"
#include "types/pixels/pixels.h"
#include "types/sheet/own_pages.h"
#include "types/sheet/parse/frame_list.h"

typedef struct LtSheetWork {
    LtStatus (*make_frames)(LtLoad *load); /* the part of `decode` that may return LT_PENDING, or NULL */
    size_t frames_done;
    LtOwnPages pages;
    LtArena scratch;

    LtAseprite aseprite;
    unsigned char *canvas;

    LtNumberedImage *images;
    LtPixels *pixels; /* of those, until they are on the pages */
    uint64_t pixel_count;
} LtSheetWork;

/* Each fills the load's value from its own file, and sets the work's `make_frames`. */
LtStatus lt_sheet_decode_aseprite(LtLoad *load, LtBytes file);
LtStatus lt_sheet_decode_frame_list(LtLoad *load, LtBytes text);

#endif
