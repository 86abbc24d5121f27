/* Fills in a game's page. */
#ifndef LANTERN_WEB_HTML_H
#define LANTERN_WEB_HTML_H

#include "base/buffer.h"

#define SCRIPT_MARK "{{{ SCRIPT }}}"

typedef struct PageContent {
    const char *shell;   /* the page, with its marks */
    const char *title;   /* plain text */
    const char *release; /* JSON that describes the files */
    const char *loader;  /* the script that downloads them */
} PageContent;

void lt_write_html(const PageContent *content, LtBuffer *page);

#endif
