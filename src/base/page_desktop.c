#include "base/page.h"

void lt_page_take_canvas(int width, int height) {
    (void)width;
    (void)height;
}

void lt_page_set_fullscreen(bool fullscreen) {
    (void)fullscreen;
}

bool lt_page_is_fullscreen(void) {
    return false;
}
