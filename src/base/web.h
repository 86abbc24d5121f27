/* The browser. Everything here can be called on every platform. Main thread. */
#ifndef LT_BASE_WEB_H
#define LT_BASE_WEB_H

#include <lantern/base.h>

bool lt_is_web(void);

/* Has the browser call `frame` for each of its own frames, until that returns false. On the web this does not return,
 * and the caller's stack stays as it is; elsewhere it is false at once. */
bool lt_web_run_loop(bool (*frame)(void *context), void *context);

#endif
