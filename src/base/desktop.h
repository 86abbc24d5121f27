/* What differs between the systems' windows. */
#ifndef LT_BASE_DESKTOP_H
#define LT_BASE_DESKTOP_H

#include <stdbool.h>

/* macOS and Wayland count a window's size and the mouse in points, and Windows and X11 in pixels. This is true under
 * Wayland even if the window then turns out to be an X11 one. */
bool lt_desktop_may_count_points(void);

#endif
