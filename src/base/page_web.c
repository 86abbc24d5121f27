#include "base/page.h"

#include <emscripten.h>

/* clang-format off */
EM_JS(void, lt_js_take_canvas, (int width, int height), {
    Module["lanternScreen"].take(width, height);
})

EM_JS(void, lt_js_set_fullscreen, (bool fullscreen), {
    Module["lanternScreen"].setFullscreen(fullscreen);
})

EM_JS(bool, lt_js_is_fullscreen, (void), {
    return Boolean(document.fullscreenElement);
})
/* clang-format on */

void lt_page_take_canvas(int width, int height) {
    lt_js_take_canvas(width, height);
}

void lt_page_set_fullscreen(bool fullscreen) {
    lt_js_set_fullscreen(fullscreen);
}

bool lt_page_is_fullscreen(void) {
    return lt_js_is_fullscreen();
}
