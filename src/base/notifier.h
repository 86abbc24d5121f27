/* The system's word that something in a folder has changed. It is only a hint: macOS and network disks give none. */
#ifndef LT_BASE_NOTIFIER_H
#define LT_BASE_NOTIFIER_H

#include <lantern/base.h>

/* Zero listens to nothing. For one thread at a time. */
typedef struct LtNotifier {
    intptr_t handle;
    bool is_open;
} LtNotifier;

/* Listens for changes to a file and to its neighbours. `top` is a folder above it, and the same in each call. */
void lt_notifier_listen(LtNotifier *notifier, const char *top, const char *file);

/* Whether there has been a change since the last call. It does not wait. */
bool lt_notifier_has_news(LtNotifier *notifier);

void lt_notifier_close(LtNotifier *notifier);

#endif
