/* What a loaded sheet is made of. */
#ifndef LT_TYPES_SHEET_VALUE_H
#define LT_TYPES_SHEET_VALUE_H

#include "base/arena.h"
#include "formats/name.h"

#include <lantern/sheet.h>

/* The sheet's pointers are read-only for games; these are the same arrays, for filling. All lie in the arena. */
typedef struct LtSheetValue {
    LtSheet sheet;
    Texture2D *pages; /* unless `owns_pages`, page N is the load's dependency N */
    LtFrame *frames;
    LtClip *clips;
    LtSlice *slices;
    size_t clip_frames; /* of all the clips */
    bool owns_pages;
    LtArena arena;
} LtSheetValue;

/* Makes the arrays for the counts in the sheet. False if memory ran out. */
bool lt_sheet_allocate(LtSheetValue *value);

/* Gives a clip of the load's value room for this many frames, and a copy of its name. */
LtStatus lt_sheet_start_clip(LtLoad *load, LtClip *clip, const char *name, int frame_count, int **frames);

/* If just one slice is a nine-patch, makes each frame one with the same centre. */
void lt_sheet_share_nine_patch(LtSheetValue *value);

/* The name of the load's file, without its folder and its extension. */
void lt_sheet_stem(const LtLoad *load, char stem[LT_NAME_SIZE]);

#endif
