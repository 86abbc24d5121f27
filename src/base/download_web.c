/* The browser never calls back into C, which could be suspended under Asyncify: it is asked. */
#include "base/download.h"

#include <emscripten.h>
#include <stdio.h>

enum { STILL_LOADING = -1, HTTP_OK = 200, HTTP_NOT_FOUND = 404 };

/* clang-format off */
EM_JS_DEPS(lt_download, "$FS,$UTF8ToString,$stringToUTF8")

/* The page knows the release's own packs, under the names that follow their content. */
EM_JS(void, lt_js_download_start, (const LtDownload *key, const char *url, const char *path), {
    const name = UTF8ToString(url).replace(new RegExp("^([.]/)+"), "");
    const files = Module["lantern"]?.files ?? (Module["lanternFiles"] ||= new Map());
    if (!files.has(name)) files.set(name, {url: name});
    const download = {transfer: new AbortController(), path: UTF8ToString(path), progress: 0, status: -1};
    (Module["lanternDownloads"] ||= new Map()).set(key, download);
    lanternDownload(files.get(name), download.transfer.signal, (share) => { download.progress = share; })
        .then((bytes) => {
            if (!download.transfer.signal.aborted) FS.writeFile(download.path, bytes, {canOwn: true});
            download.status = 200;
        })
        .catch((error) => Object.assign(download, {status: error.status ?? 0, cause: error.message}));
})

EM_JS(int, lt_js_download_status, (const LtDownload *key, char *cause, size_t capacity), {
    const download = Module["lanternDownloads"].get(key);
    stringToUTF8(download.cause ?? "", cause, capacity);
    return download.status;
})

EM_JS(float, lt_js_download_progress, (const LtDownload *key), {
    return Module["lanternDownloads"].get(key).progress;
})

EM_JS(void, lt_js_download_stop, (const LtDownload *key), {
    Module["lanternDownloads"].get(key).transfer.abort();
    Module["lanternDownloads"].delete(key);
})
/* clang-format on */

void lt_download_start(LtDownload *download, const char *url) {
    snprintf(download->path, sizeof download->path, "/tmp/lantern-%p", (void *)download);
    lt_js_download_start(download, url, download->path);
}

LtStatus lt_download_poll(const LtDownload *download, float *progress, LtError *error) {
    char cause[LT_CAUSE_SIZE];
    *progress = lt_js_download_progress(download);
    const int status = lt_js_download_status(download, cause, sizeof cause);
    if (status == STILL_LOADING) return LT_PENDING;
    if (status == HTTP_OK) return LT_OK;
    return lt_fail(error, status == HTTP_NOT_FOUND ? LT_NOT_FOUND : LT_IO_ERROR, "%s", cause);
}

void lt_download_close(LtDownload *download) {
    if (!download->path[0]) return;
    lt_js_download_stop(download);
    remove(download->path);
    *download = (LtDownload){0};
}
