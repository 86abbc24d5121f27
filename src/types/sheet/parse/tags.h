/* Which frames of an Aseprite export each tag plays.
 *
 * A tag counts in the frames of its own sprite. The export may lack some of those, such as the empty ones, and may hold
 * several sprites, layers or tags one after another. Only the frames' names tell: "hero 3.aseprite" is frame 3 of hero.
 */
#ifndef LT_TYPES_SHEET_PARSE_TAGS_H
#define LT_TYPES_SHEET_PARSE_TAGS_H

#include "types/sheet/parse/sheet_json.h"

/* The sheet's clips are its tags, with the numbers that the file gives. This turns those into positions in the sheet's
 * frames, as it does for its slices, and removes a tag that has no frame there. It may set the sheet's flaw. */
LtStatus lt_sheet_place_tags(LtJsonSheet *sheet, LtArena *arena, LtError *error);

#endif
