/* What a loaded sheet is made of. */
#ifndef LT_TYPES_SHEET_VALUE_H
#define LT_TYPES_SHEET_VALUE_H

#include "base/arena.h"

#include <lantern/sheet.h>

/* The sheet's pointers are read-only for games; these are the same arrays, for filling. All lie in the arena. */
typedef struct LtSheetValue {
    LtSheet sheet;
    Texture2D *pages; /* page N is the load's dependency N */
    LtFrame *frames;
    LtClip *clips;
    LtSlice *slices;
    LtArena arena;
} LtSheetValue;

/* Makes the arrays for the counts in the sheet. False if memory ran out. */
bool lt_sheet_allocate(LtSheetValue *value);

/* Gives a clip room for this many frames, and a copy of its name. NULL if memory ran out. */
int *lt_sheet_start_clip(LtSheetValue *value, LtClip *clip, const char *name, int frame_count);

#endif
