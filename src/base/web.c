#include "base/web.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

typedef struct Loop {
    bool (*frame)(void *context);
    void *context;
} Loop;

bool lt_is_web(void) {
    return true;
}

static void run_frame(void *argument) {
    const Loop *loop = argument;
    if (!loop->frame(loop->context)) emscripten_cancel_main_loop();
}

bool lt_web_run_loop(bool (*frame)(void *context), void *context) {
    Loop loop = {frame, context};
    emscripten_set_main_loop_arg(run_frame, &loop, 0, true);
    return true;
}

#else

bool lt_is_web(void) {
    return false;
}

bool lt_web_run_loop(bool (*frame)(void *context), void *context) {
    (void)frame;
    (void)context;
    return false;
}

#endif
