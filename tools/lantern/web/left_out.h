/* What a web release need not link. src/types/left_out_web.c has what it links in its place. */
#ifndef LANTERN_WEB_LEFT_OUT_H
#define LANTERN_WEB_LEFT_OUT_H

#include "web/web_game.h"

typedef struct Kept {
    bool all_formats, shaping; /* whatever the pack holds */
} Kept;

/* Appends the linker's options, one to a line. */
LtStatus lt_leave_out_unused(WebGame *game, Kept kept, LtBuffer *options, LtError *error);

#endif
