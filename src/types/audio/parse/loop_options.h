/* The options loop_start and loop_end, which sounds and music share. */
#ifndef LT_TYPES_AUDIO_PARSE_LOOP_OPTIONS_H
#define LT_TYPES_AUDIO_PARSE_LOOP_OPTIONS_H

#include "vfs/type_row.h"

#define LT_LOOP_OPTION_KEYS "loop_start loop_end"
#define LT_LOOP_OPTION_WANTED "a number of seconds, such as 12.5"

extern const LtOptionRow lt_loop_options[];

/* False unless the text is a number of seconds that a loop point may have. */
bool lt_loop_option_read(const char *text, double *seconds);

#endif
