/* A transfer that goes on between frames. Only a browser has them. Main thread. */
#ifndef LT_BASE_DOWNLOAD_H
#define LT_BASE_DOWNLOAD_H

#include "base/error.h"

/* The browser holds its state, under this struct's address. */
typedef struct LtDownload {
    char path[32]; /* of the file that it becomes, in the browser's memory */
} LtDownload;

/* `url` may be relative to the page. The download must not move until it is closed. */
void lt_download_start(LtDownload *download, const char *url);

/* LT_PENDING, then LT_OK once the file is whole. LT_UNSUPPORTED where there is no browser. */
LtStatus lt_download_poll(const LtDownload *download, float *progress, LtError *error);

/* Stops the transfer and removes the file. Whoever has that open can go on reading it. Zero is fine. */
void lt_download_close(LtDownload *download);

#endif
