#include "web/html.h"

#include "base/hash.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

#define TITLE_MARK "{{{ TITLE }}}"

static void append_as_text(LtBuffer *page, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text)) {
            lt_buffer_printf(page, "&#%d;", *text);
        } else {
            lt_buffer_append(page, text, 1);
        }
    }
}

/* Within a script's element, nothing is special but what starts with "<". */
static void append_as_json(LtBuffer *page, const char *json) {
    for (; *json; json++) {
        if (*json == '<') {
            lt_buffer_append_string(page, "\\u003c");
        } else {
            lt_buffer_append(page, json, 1);
        }
    }
}

/* The loader compares the release's name with that in the server's page. */
static void append_scripts(LtBuffer *page, const PageContent *content) {
    const uint64_t name =
        lt_hash_string(lt_hash_string(lt_hash_string(0, content->shell), content->release), content->loader);
    lt_buffer_printf(page, "<script id=\"lantern-release\" type=\"application/json\" data-name=\"%016" PRIx64 "\">",
                     name);
    append_as_json(page, content->release);
    lt_buffer_append_string(page, "</script>\n<script>\n(() => {\n");
    lt_buffer_append_string(page, content->loader);
    lt_buffer_append_string(page, "})();\n</script>");
}

void lt_write_html(const PageContent *content, LtBuffer *page) {
    for (const char *at = content->shell; *at;) {
        if (lt_text_starts_with(at, TITLE_MARK)) {
            append_as_text(page, content->title);
            at += strlen(TITLE_MARK);
        } else if (lt_text_starts_with(at, SCRIPT_MARK)) {
            append_scripts(page, content);
            at += strlen(SCRIPT_MARK);
        } else {
            lt_buffer_append(page, at++, 1);
        }
    }
}
