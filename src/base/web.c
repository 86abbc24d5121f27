#include "base/web.h"

#ifdef __EMSCRIPTEN__

#include "base/memory.h"

#include <emscripten.h>
#include <stdio.h>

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

enum { STILL_LOADING = -1, NO_ANSWER = 0, HTTP_OK = 200, HTTP_NOT_FOUND = 404 };

/* The browser never calls back into C, which could be suspended under Asyncify: it is asked. */
/* clang-format off */
EM_JS_DEPS(lt_download, "$FS,$UTF8ToString")

EM_JS(void, lt_js_download_start, (const LtDownload *key, const char *url, const char *path), {
    const request = new XMLHttpRequest();
    const download = {request, path: UTF8ToString(path), progress: 0, status: -1};
    Module["lanternDownloads"] = (Module["lanternDownloads"] || new Map()).set(key, download);
    request.responseType = "arraybuffer";
    request.onprogress = (event) => { if (event.total > 0) download.progress = event.loaded / event.total; };
    request.onerror = () => { download.status = 0; };
    request.onload = () => {
        if (request.status == 200) FS.writeFile(download.path, new Uint8Array(request.response), {canOwn: true});
        download.status = request.status;
    };
    try {
        request.open("GET", UTF8ToString(url));
        request.send();
    } catch (error) {
        download.status = 0;
    }
})

EM_JS(int, lt_js_download_status, (const LtDownload *key), {
    return Module["lanternDownloads"].get(key).status;
})

EM_JS(float, lt_js_download_progress, (const LtDownload *key), {
    return Module["lanternDownloads"].get(key).progress;
})

EM_JS(void, lt_js_download_stop, (const LtDownload *key), {
    Module["lanternDownloads"].get(key).request.abort();
    Module["lanternDownloads"].delete(key);
})
/* clang-format on */

void lt_download_start(LtDownload *download, const char *url) {
    snprintf(download->path, sizeof download->path, "/tmp/lantern-%p", (void *)download);
    lt_js_download_start(download, url, download->path);
}

LtStatus lt_download_poll(const LtDownload *download, float *progress, LtError *error) {
    *progress = lt_js_download_progress(download);
    const int status = lt_js_download_status(download);
    switch (status) {
    case STILL_LOADING: return LT_PENDING;
    case HTTP_OK: return LT_OK;
    case HTTP_NOT_FOUND:
        return lt_fail(error, LT_NOT_FOUND, "not found on the server (HTTP 404); upload it with the page");
    case NO_ANSWER:
        return lt_fail(error, LT_IO_ERROR,
                       "the download failed: the connection broke, the address is wrong, or the server is another "
                       "site's and does not allow it (CORS)");
    default: return lt_fail(error, LT_IO_ERROR, "the server did not send it (HTTP %d)", status);
    }
}

void lt_download_close(LtDownload *download) {
    if (!download->path[0]) return;
    lt_js_download_stop(download);
    remove(download->path);
    *download = (LtDownload){0};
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

void lt_download_start(LtDownload *download, const char *url) {
    (void)url;
    *download = (LtDownload){0};
}

LtStatus lt_download_poll(const LtDownload *download, float *progress, LtError *error) {
    (void)download;
    *progress = 0;
    return lt_fail(error, LT_UNSUPPORTED, "only a web build can download; ship the pack beside the executable");
}

void lt_download_close(LtDownload *download) {
    (void)download;
}

#endif
