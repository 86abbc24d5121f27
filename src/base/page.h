/* The page that a web game is shown in. cmake/web/screen.js does the work. Elsewhere these do nothing. Main thread. */
#ifndef LT_BASE_PAGE_H
#define LT_BASE_PAGE_H

#include <lantern/base.h>

/* Gives raylib's open window the screen's own pixels from now on. The size is in points. A width of 0 fills the page.
 */
void lt_page_take_canvas(int width, int height);

/* The browser answers later, and may refuse. */
void lt_page_set_fullscreen(bool fullscreen);
bool lt_page_is_fullscreen(void);

#endif
