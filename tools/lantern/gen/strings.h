/* The assets that a string in a game's code may stand for. */
#ifndef LANTERN_GEN_STRINGS_H
#define LANTERN_GEN_STRINGS_H

#include "gen/ids.h"

/* Adds those that it names, or matches as a pattern or as a format of printf. False if memory ran out. */
bool lt_ids_match_string(const Ids *ids, const char *text, Numbers *numbers);

#endif
