/* Loading an asset again, because its files, its options or its dependencies have changed. */
#ifndef LT_STORE_RELOAD_H
#define LT_STORE_RELOAD_H

#include "store/model.h"

/* Evicts or loads again each slot that lt_reload_request has queued. */
void lt_reload_start(LtStore *store);

/* Reloads what a change of mounts or of lantern.toml has outdated. */
void lt_reload_check_all(LtStore *store);

/* Queues the slots whose files the watcher has seen saved. */
void lt_reload_poll(LtStore *store);

/* After the limits have changed: marks the assets that were past one, for lt_reload_start. */
void lt_reload_retry_too_large(LtStore *store);

#endif
