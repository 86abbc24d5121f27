/* As in types/left_out_web.c. */
#include "text/shaper.h"

const LtShaper *no_shaper(void) __asm__("__wrap_lt_linked_shaper");

const LtShaper *no_shaper(void) {
    return NULL;
}
