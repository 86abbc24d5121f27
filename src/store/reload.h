/* Loading an asset again, because its files, its options or its dependencies have changed. */
#ifndef LT_STORE_RELOAD_H
#define LT_STORE_RELOAD_H

#include "store/model.h"

/* Evicts or loads again each slot that lt_reload_request has queued. */
void lt_reload_start(LtStore *store);

/* Queues the slot if its files or its options have changed. */
void lt_reload_check(LtStore *store, LtSlot *slot);

/* These two reload what the change has outdated. */
void lt_reload_after_mount(LtStore *store, const LtMount *mount);
void lt_reload_after_unmount(LtStore *store, const LtMount *mount);

/* After a lantern.toml has been read again. The next polls find the assets whose options it changes. */
void lt_reload_after_config(LtStore *store);

/* Reloads the assets whose files the watcher has seen saved, or whose options have changed, until the deadline. */
void lt_reload_poll(LtStore *store, double deadline_ms);

/* After the limits have changed: marks the assets that were past one, for lt_reload_start. */
void lt_reload_retry_too_large(LtStore *store);

/* The same after another language's folders have taken the place of `before`. */
void lt_reload_after_language(LtStore *store, const LtOverlay *before);

#endif
