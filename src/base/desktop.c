#include "base/desktop.h"

#include <stdlib.h>

bool lt_desktop_may_count_points(void) {
#if defined(__APPLE__)
    return true;
#elif defined(_WIN32)
    return false;
#else
    return getenv("WAYLAND_DISPLAY") != NULL;
#endif
}
