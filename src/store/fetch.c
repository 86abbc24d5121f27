/* Archives that are mounted when they have arrived. */
#include "base/download.h"
#include "base/web.h"
#include "store/model.h"
#include "store/mount.h"
#include "store/report.h"

#include <lantern/fetch.h>

#include <string.h>

struct LtFetch {
    LtLink link;
    LtStore *store;
    const char *url;
    const char *at;
    bool is_on_disk;
    LtDownload download;
    LtStatus status;
    float progress;
    bool abandoned; /* the next update frees it, so that a report's callback may destroy any fetch */
};

static void free_fetch(LtFetch *fetch) {
    const LtAllocator *allocator = fetch->store->allocator;
    lt_download_close(&fetch->download);
    lt_free(allocator, fetch->url);
    lt_free(allocator, fetch->at);
    lt_free(allocator, fetch);
}

static LtStatus mount_if_arrived(LtFetch *fetch) {
    if (lt_is_mounted(fetch->store, fetch->url, fetch->at)) return LT_OK;
    if (fetch->is_on_disk) return lt_mount(fetch->store, fetch->url, fetch->at);

    float progress = 0;
    LtError error;
    const LtStatus status = lt_download_poll(&fetch->download, &progress, &error);
    fetch->progress = LT_MAX(fetch->progress, LT_MIN(progress, 0.999F));
    if (status == LT_OK) return lt_mount_as(fetch->store, fetch->download.path, fetch->url, fetch->at);
    if (status != LT_PENDING) {
        const LtReport about = {.kind = LT_REPORT_FAILURE, .status = status, .type = "mount", .name = fetch->url};
        lt_report_cause(fetch->store, about, error.cause);
    }
    return status;
}

static void advance(LtFetch *fetch) {
    fetch->status = mount_if_arrived(fetch);
    if (fetch->status == LT_PENDING) return;
    fetch->progress = 1;
    lt_download_close(&fetch->download);
}

static void update_fetches(LtStore *store, void *state) {
    (void)store;
    LtList *fetches = state;
    for (LtLink *link = fetches->first, *next = NULL; link; link = next) {
        LtFetch *fetch = LT_OWNER(link, LtFetch, link);
        next = link->next;
        if (fetch->abandoned) {
            lt_list_remove(fetches, link);
            free_fetch(fetch);
        } else if (fetch->status == LT_PENDING) {
            advance(fetch);
        }
    }
}

static void destroy_fetches(LtStore *store, void *state) {
    (void)store;
    for (LtLink *link = lt_list_take(state); link; link = lt_list_take(state))
        free_fetch(LT_OWNER(link, LtFetch, link));
}

static const LtService fetching = {.state_size = sizeof(LtList), .update = update_fetches, .destroy = destroy_fetches};

LtFetch *lt_fetch_start(LtStore *store, const char *url, const char *at) {
    if (!lt_check_store(store, __func__) || !lt_check_argument(store, url, __func__, "URL")) return NULL;
    LtList *fetches = lt_store_service(store, &fetching);
    if (!fetches) return NULL;

    LtFetch *fetch = lt_allocate(store->allocator, sizeof *fetch);
    if (fetch) {
        *fetch = (LtFetch){.store = store,
                           .url = lt_duplicate_string(store->allocator, url),
                           .at = lt_duplicate_string(store->allocator, at ? at : ""),
                           .is_on_disk = !lt_is_web() && !strstr(url, "://"),
                           .status = LT_PENDING};
    }
    if (!fetch || !fetch->url || !fetch->at) {
        if (fetch) free_fetch(fetch);
        lt_report_out_of_memory(store, __func__);
        return NULL;
    }
    if (lt_is_mounted(store, url, fetch->at)) {
        fetch->status = LT_OK;
        fetch->progress = 1;
    } else if (!fetch->is_on_disk) {
        lt_download_start(&fetch->download, url);
    }
    lt_list_append(fetches, &fetch->link);
    return fetch;
}

LtStatus lt_fetch_status(const LtFetch *fetch, float *progress) {
    const bool usable = fetch && lt_check_store(fetch->store, __func__);
    if (progress) *progress = usable ? fetch->progress : 1;
    return usable ? fetch->status : LT_MISUSE;
}

void lt_fetch_destroy(LtFetch *fetch) {
    if (fetch && lt_check_store(fetch->store, __func__)) fetch->abandoned = true;
}
