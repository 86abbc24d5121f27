#include "base/web.h"

#ifdef __EMSCRIPTEN__

#include "base/memory.h"

#include <emscripten.h>

typedef struct Loop {
    bool (*frame)(void *context);
    void *context;
    double interval_ms, due_ms;
} Loop;

bool lt_is_web(void) {
    return true;
}

static void run_frame(void *argument) {
    Loop *loop = argument;
    const double now_ms = emscripten_get_now();
    if (now_ms < loop->due_ms) return;
    loop->due_ms = LT_MAX(loop->due_ms, now_ms - loop->interval_ms / 2) + loop->interval_ms;
    if (!loop->frame(loop->context)) emscripten_cancel_main_loop();
}

bool lt_web_run_loop(bool (*frame)(void *context), void *context, int most_fps) {
    /* A little short, so that a display whose rate is the limit, give or take, never drops a frame. */
    Loop loop = {.frame = frame, .context = context, .interval_ms = most_fps > 0 ? 990.0 / most_fps : 0};
    emscripten_set_main_loop_arg(run_frame, &loop, 0, true);
    return true;
}

/* clang-format off */
EM_JS_DEPS(lt_compose, "$UTF8ToString,$stringToUTF8,$lengthBytesUTF8")

EM_JS(void, lt_js_compose, (char *text, size_t capacity), {
    const composed = UTF8ToString(text).normalize("NFC");
    if (lengthBytesUTF8(composed) < capacity) stringToUTF8(composed, text, capacity);
})
/* clang-format on */

void lt_web_compose(char *text, size_t capacity) {
    lt_js_compose(text, capacity);
}

#else

bool lt_is_web(void) {
    return false;
}

bool lt_web_run_loop(bool (*frame)(void *context), void *context, int most_fps) {
    (void)frame;
    (void)context;
    (void)most_fps;
    return false;
}

void lt_web_compose(char *text, size_t capacity) { /* NOLINT(readability-non-const-parameter): the browser writes */
    (void)text;
    (void)capacity;
}

#endif
