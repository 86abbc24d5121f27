/* The bytes that lt_save_read has given out. Each copy is an adopted value, which its scope frees. Main thread. */
#ifndef LT_SAVE_COPIES_H
#define LT_SAVE_COPIES_H

#include "base/buffer.h"

#include <lantern/data.h>

/* Gives the scope the buffer's bytes, or frees them if it has the same ones already. So a menu that reads a save in
 * each frame does not grow. False, after a report, if memory ran out. */
bool lt_save_copy_give(LtScope *owner, LtBuffer content, LtData *data);

#endif
