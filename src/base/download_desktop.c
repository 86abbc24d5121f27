#include "base/download.h"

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
