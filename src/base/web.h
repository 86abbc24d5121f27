/* The browser. Everything here can be called on every platform. Main thread. */
#ifndef LT_BASE_WEB_H
#define LT_BASE_WEB_H

#include "base/error.h"

bool lt_is_web(void);

/* Has the browser call `frame` until that returns false: at the display's rate, or at `most_fps` if that is positive
 * and lower. On the web this does not return, and the caller's stack stays as it is; elsewhere it is false at once. */
bool lt_web_run_loop(bool (*frame)(void *context), void *context, int most_fps);

/* lt_utf8_compose for valid UTF-8, done by the browser. It does nothing elsewhere. Any thread. */
void lt_web_compose(char *text, size_t capacity);

/* A transfer that goes on between frames. The browser holds its state, under this struct's address. */
typedef struct LtDownload {
    char path[32]; /* of the file that it becomes, in the browser's memory */
} LtDownload;

/* `url` may be relative to the page. The download must not move until it is closed. */
void lt_download_start(LtDownload *download, const char *url);

/* LT_PENDING, then LT_OK once the file is whole. LT_UNSUPPORTED where there is no browser. */
LtStatus lt_download_poll(const LtDownload *download, float *progress, LtError *error);

/* Stops the transfer and removes the file. Whoever has that open can go on reading it. Zero is fine. */
void lt_download_close(LtDownload *download);

/* On the web, a reference to such a constant does not link it. Its address is NULL unless something else does. */
#ifdef __EMSCRIPTEN__
#define LT_OPTIONAL_ON_WEB __attribute__((weak))
#else
#define LT_OPTIONAL_ON_WEB
#endif

#endif
