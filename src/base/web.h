/* The browser. Everything here can be called on every platform. Main thread. */
#ifndef LT_BASE_WEB_H
#define LT_BASE_WEB_H

#include <lantern/base.h>

bool lt_is_web(void);

/* Has the browser call `frame` until that returns false: at the display's rate, or at `most_fps` if that is positive
 * and lower. On the web this does not return, and the caller's stack stays as it is; elsewhere it is false at once. */
bool lt_web_run_loop(bool (*frame)(void *context), void *context, int most_fps);

/* lt_utf8_compose for valid UTF-8, done by the browser. It does nothing elsewhere. Any thread. */
void lt_web_compose(char *text, size_t capacity);

#endif
