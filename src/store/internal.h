/* What the files of src/store ask of one another, file by file. Main thread, unless it says otherwise. */
#ifndef LT_STORE_INTERNAL_H
#define LT_STORE_INTERNAL_H

#include "store/model.h"

/* ---- report.c */

/* Each is true if the call may go on, and has otherwise reported the misuse. Any thread. */
bool lt_check_store(const LtStore *store, const char *function);
bool lt_check_scope(const LtScope *scope, const char *function);
bool lt_check_argument(const LtStore *store, const void *argument, const char *function, const char *what);
bool lt_check_not_in_callback(const LtStore *store, const char *function);

/* `about` gives the kind, the status, and whichever of type, name and scope apply. */
void lt_report(const LtStore *store, LtReport about, const char *format, ...) LT_PRINTF(3, 4);
void lt_report_cause(const LtStore *store, LtReport about, const char *cause);
void lt_report_misuse(const LtStore *store, const char *format, ...) LT_PRINTF(2, 3);
void lt_report_asset(const LtStore *store, LtReportKind kind, LtStatus status, const LtSlot *slot, const char *cause);
void lt_report_without_store(const LtStoreDesc *desc, LtStatus status, const char *cause);
void lt_report_out_of_memory(const LtStore *store, const char *function);

/* ---- accounting.c */

/* Makes room for `desc.capacity` assets. */
bool lt_reserve(LtStore *store);

/* Counts it if the room has had to grow since the last call. */
void lt_reserve_check(LtStore *store);
void lt_account_living_scopes(LtStore *store);
void lt_account_totals(LtStore *store);

/* ---- types.c */

const LtType *lt_type_named(const LtStore *store, const char *name);
const void *lt_type_placeholder(LtStore *store, const char *name);
void lt_types_destroy(LtStore *store);
void lt_services_update(LtStore *store);
void lt_services_stop(LtStore *store);
void lt_services_destroy(LtStore *store);

/* ---- slots.c */

LtSlot *lt_slot_find(const LtStore *store, const LtAsset *id);

/* These make the slot if there is none. NULL if memory ran out. */
LtSlot *lt_slot_for_id(LtStore *store, const LtAsset *id);
LtSlot *lt_slot_for_name(LtStore *store, const char *type, const char *name);

const char *lt_slot_error(const LtSlot *slot);

/* ---- holds.c */

LtHold *lt_hold_find(const LtScope *scope, const LtSlot *slot);

/* The hold of the scope, or of its nearest parent that has one. */
LtHold *lt_hold_find_in_chain(const LtScope *scope, const LtSlot *slot);

/* These start the slot's load if it needs one. NULL if memory ran out. */
LtHold *lt_hold_for_scope(LtScope *scope, LtSlot *slot);
LtHold *lt_hold_for_load(LtLoad *load, LtSlot *slot);

void lt_hold_release(LtStore *store, LtHold *hold);
void lt_holds_release(LtStore *store, LtHoldSet *holds);

/* Sets the status, and tells the holders. */
void lt_slot_set_status(LtStore *store, LtSlot *slot, LtStatus status);

/* ---- values.c */

/* Marks a load as having made a value, which will be unloaded. */
void lt_value_count(LtStore *store, LtLoad *load);

/* Makes a load the slot's value. The one before it is retired. */
void lt_value_publish(LtStore *store, LtLoad *load);
void lt_value_sweep_retired(LtStore *store, LtSlot *slot);

void lt_warm_enter(LtStore *store, LtSlot *slot);
void lt_warm_leave(LtStore *store, LtSlot *slot);
bool lt_warm_is_over_budget(const LtStore *store);
void lt_warm_trim(LtStore *store);

/* Evicts the value of a slot that is not in demand, and those of the warm assets that depend on it. */
void lt_value_evict(LtStore *store, LtSlot *slot);

/* A load that is over lets go of its dependencies now, and is unloaded and freed by lt_pending_free_flush. */
void lt_load_defer_free(LtStore *store, LtLoad *load);
void lt_pending_free_flush(LtStore *store);

/* ---- getter.c */

bool lt_shortcuts_reserve(LtStore *store, size_t count);
void lt_shortcut_invalidate(LtStore *store, LtSlot *slot);

/* ---- companions.c */

void lt_companions_defer_free(LtStore *store, LtHold *hold);
void lt_companions_free_pending(LtStore *store);

/* ---- load.c */

/* `slot` is NULL for a placeholder. NULL if memory ran out. */
LtLoad *lt_load_create(LtStore *store, LtSlot *slot, const LtType *type);
void lt_load_destroy(LtLoad *load);

/* Runs one of the type's main-thread callbacks, if it has it. */
void lt_load_call(LtLoad *load, void (*callback)(LtLoad *));

/* Frees what lasts only until after `discard`. */
void lt_load_free_work(LtLoad *load);

/* On the thread that has the load. */
LtStatus lt_load_fail_with(LtLoad *load, const LtError *error);
LtStatus lt_load_fail_memory(LtLoad *load);
bool lt_load_is_out_of_time(const LtLoad *load);
const char *lt_load_cause(const LtLoad *load);

/* ---- load_options.c */

/* Gives the load its path and its options, from its name and lantern.toml. */
LtStatus lt_load_take_options(LtLoad *load);
bool lt_load_options_changed(const LtLoad *load);

/* ---- load_files.c */

void lt_load_close_files(LtLoad *load);
void lt_load_free_blocks(LtLoad *load, bool kept_too);

/* Whether a file is no longer as the load found it. One that is simply gone counts only if `gone_counts`. */
bool lt_load_files_changed(const LtLoad *load, bool gone_counts);

/* ---- dependencies.c */

/* Gives a hold to each dependency that the load has asked for, or on failure to none. */
LtStatus lt_dependencies_link(LtLoad *load);

/* Fails the load if a dependency that it needs has failed. */
LtStatus lt_dependencies_check(LtLoad *load);

/* ---- loader.c */

void lt_loader_start(LtStore *store, LtSlot *slot, bool background, size_t depth);

/* Ends the slot's attempt, whether that is under way or has failed. */
void lt_loader_drop(LtStore *store, LtSlot *slot);

/* Takes the slot's load, and those of its dependencies, out of the background. */
void lt_loader_promote(LtStore *store, LtSlot *slot);

/* Queues a load that was waiting for its dependencies. */
void lt_loader_wake(LtStore *store, LtLoad *load);

/* For workers. */
LtDecodeResult lt_loader_decode(LtJob *job, int thread);

/* Takes a job that the main thread has one step further. `deadline_ms` may be 0. */
void lt_loader_step(LtStore *store, LtJob *job, double deadline_ms);

/* ---- pump.c */

void lt_pump_until(LtStore *store, double deadline_ms);
void lt_pump_slot(LtStore *store, LtSlot *slot);
void lt_pump_scope(LtScope *scope);

/* One step of lt_pump_scope, for a scope that has something pending. */
void lt_pump_scope_step(LtScope *scope);

/* ---- prefetch.c */

void lt_prefetch_update(LtStore *store, double deadline_ms);

/* Gives the slot a part of the warm budget, in place of any that it has. If that does not fit, prefetching stops. */
bool lt_prefetch_reserve(LtStore *store, LtSlot *slot, size_t bytes);
void lt_prefetch_unreserve(LtStore *store, LtSlot *slot);

/* ---- reload.c */

/* Both leave the slot for the next lt_reload_start, which forgets it if it is not in demand. After the second, it is
 * otherwise loaded again. */
void lt_reload_request(LtStore *store, LtSlot *slot);
void lt_reload_outdate(LtStore *store, LtSlot *slot);
void lt_reload_start(LtStore *store);

/* Reloads what a change of mounts or of lantern.toml has outdated. */
void lt_reload_check_all(LtStore *store);
void lt_reload_poll(LtStore *store);

/* ---- mount.c */

/* lt_mount, of exactly this path and under another label. */
LtStatus lt_mount_as(LtStore *store, const char *path, const char *label, const char *at);
void lt_mounts_poll_configs(LtStore *store);

/* ---- scope.c */

/* The hold, or NULL after a report. */
LtHold *lt_scope_hold(LtScope *scope, LtSlot *slot);

/* Whether the id, or lantern.toml, marks the asset lazy. */
bool lt_asset_is_lazy(const LtStore *store, const LtAsset *id);

#endif
