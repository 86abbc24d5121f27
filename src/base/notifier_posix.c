#include "base/notifier.h"

#include "base/file.h"

#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>

void lt_notifier_listen(LtNotifier *notifier, const char *top, const char *file) {
    (void)top;
    if (!notifier->is_open) notifier->handle = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    notifier->is_open = notifier->handle >= 0;
    const char *slash = strrchr(file, '/');
    if (!notifier->is_open || !slash) return;
    char folder[LT_SYSTEM_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - file), file);
    inotify_add_watch((int)notifier->handle, folder, IN_CLOSE_WRITE | IN_CREATE | IN_MOVE | IN_ATTRIB);
}

#else

void lt_notifier_listen(LtNotifier *notifier, const char *top, const char *file) {
    (void)notifier, (void)top, (void)file;
}

#endif

bool lt_notifier_has_news(LtNotifier *notifier) {
    char events[4096];
    bool has_news = false;
    while (notifier->is_open && read((int)notifier->handle, events, sizeof events) > 0) has_news = true;
    return has_news;
}

void lt_notifier_close(LtNotifier *notifier) {
    if (notifier->is_open) close((int)notifier->handle);
    notifier->is_open = false;
}
