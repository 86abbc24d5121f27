/* Checks of Lantern's own logic. A mistake of the game's, or bad input, gets a report instead. */
#ifndef LT_BASE_ASSERT_H
#define LT_BASE_ASSERT_H

#include <assert.h>

/* Ends the program if the condition is false. With NDEBUG the condition is still compiled, so that it cannot go out of
 * date, but it is never evaluated and leaves no code. */
#ifdef NDEBUG
#define LT_ASSERT(condition) ((void)(0 && (condition)))
#else
#define LT_ASSERT(condition) assert(condition)
#endif

#endif
