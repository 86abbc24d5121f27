/* On the web, a game's pack arrives in parts while the game runs. cmake/web/parts.js downloads them. A browser has one
 * thread, and everywhere else all is here already, so any thread may call these. */
#ifndef LT_BASE_PARTS_H
#define LT_BASE_PARTS_H

#include "base/file.h"

/* A part's number. The first is always here, so 0 also stands for none. */
typedef int LtPart;

/* Call it before reading an entry of an archive. It waits for the part that has this place, which stops the page. */
LtStatus lt_parts_need(const LtFile *file, uint64_t offset, LtError *error);

/* Between these two, lt_parts_need fails in place of waiting. The second gives a part that it has failed for, or 0. */
void lt_parts_forbid_waiting(void);
LtPart lt_parts_allow_waiting(void);

/* An urgent part is downloaded at once. If that fails, the page lets the player try again. */
bool lt_part_has_arrived(LtPart part, bool is_urgent);

/* The same, and urgently, for all that the scan has found for the scene. */
bool lt_parts_have_scene(const char *name);

/* The share that has arrived of the parts that have been urgent since the reset. False if there were none. */
bool lt_parts_progress(float *share);
void lt_parts_reset_progress(void);

#endif
