/* The public calls on saves: they check their arguments, and report what the storage says. */
#include <lantern/save.h>

#include "base/text.h"
#include "base/unicode.h"
#include "formats/name.h"
#include "save/copies.h"
#include "save/storage.h"
#include "store/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Saves {
    LtSaveStorage *storage; /* NULL until it is needed */
} Saves;

static LtStatus report(LtStore *store, const char *name, const LtError *error) {
    const LtReport about = {.kind = LT_REPORT_FAILURE, .status = error->status, .type = "save", .name = name};
    lt_report_cause(store, about, error->cause);
    return error->status;
}

static void report_failures(LtStore *store, LtSaveStorage *storage) {
    LtSaveName name;
    LtError error;
    while (storage && lt_save_storage_take_failure(storage, &name, &error)) report(store, name.text, &error);
}

static void update(LtStore *store, void *state) {
    report_failures(store, ((Saves *)state)->storage);
}

/* This is `destroy` and not `stop`, since a type's `unload` may still save. */
static void finish(LtStore *store, void *state) {
    LtSaveStorage *storage = ((Saves *)state)->storage;
    if (storage) lt_save_storage_wait(storage, NULL);
    report_failures(store, storage);
    lt_save_storage_close(storage);
}

static const LtService saving = {.state_size = sizeof(Saves), .update = update, .destroy = finish};

static LtStatus open_storage(LtStore *store, const char *function, const char *name, LtSaveStorage **storage) {
    Saves *saves = lt_store_service(store, &saving);
    if (!saves) return LT_OUT_OF_MEMORY;
    *storage = saves->storage;
    if (*storage) return LT_OK;

    const LtStoreDesc *desc = lt_store_desc(store);
    LtSaveName folder;
    LtError error;
    if (!desc->save_folder) {
        lt_report_misuse(store, "%s: there is no folder for saves; set .save_folder in LtStoreDesc to the game's name",
                         function);
        return LT_MISUSE;
    }
    if (lt_save_name_parse(desc->save_folder, &folder, &error) != LT_OK) {
        lt_report_misuse(store, "%s: the .save_folder '%s' must be a name within the user's data folder; %s", function,
                         desc->save_folder, error.cause);
        return LT_MISUSE;
    }
    if (lt_save_storage_open(&folder, &desc->allocator, storage, &error) != LT_OK) return report(store, name, &error);
    saves->storage = *storage;
    return LT_OK;
}

/* What each call on one save starts with. */
typedef struct Call {
    LtSaveStorage *storage;
    LtSaveName name;
    size_t most_bytes;
    LtError error;
} Call;

/* It reports each failure but a bad name. */
static LtStatus begin_quietly(LtStore *store, const char *function, const char *name, Call *call) {
    if (!lt_check_store(store, function) || !lt_check_argument(store, name, function, "name")) return LT_MISUSE;
    call->most_bytes = lt_store_desc(store)->limits.file_bytes;
    LT_TRY(open_storage(store, function, name, &call->storage));
    return lt_save_name_parse(name, &call->name, &call->error);
}

static LtStatus begin(LtStore *store, const char *function, const char *name, Call *call) {
    const LtStatus status = begin_quietly(store, function, name, call);
    if (status == LT_BAD_NAME) report(store, name, &call->error);
    return status;
}

static LtStatus change(LtStore *store, Call *call, const LtBytes *content) {
    const LtStatus status = lt_save_storage_change(call->storage, &call->name, content, call->most_bytes, &call->error);
    return status == LT_OK ? LT_OK : report(store, call->name.text, &call->error);
}

LtStatus lt_save_write(LtStore *store, const char *name, const void *data, size_t size) {
    Call call = {0};
    LT_TRY(begin(store, __func__, name, &call));
    if (size > 0 && !lt_check_argument(store, data, __func__, "data")) return LT_MISUSE;
    if (size > call.most_bytes) {
        char excess[LT_EXCESS_TEXT];
        lt_fail(&call.error, LT_TOO_LARGE, "it has %s; raise limits.file_bytes",
                lt_format_excess(excess, size, call.most_bytes));
        return report(store, name, &call.error);
    }
    return change(store, &call, &(LtBytes){size > 0 ? data : "", size});
}

LtStatus lt_save_remove(LtStore *store, const char *name) {
    Call call = {0};
    LT_TRY(begin(store, __func__, name, &call));
    return change(store, &call, NULL);
}

/* A game that sees a failure has had its report. */
static LtStatus status_of(LtStore *store, const Call *call) {
    const LtStatus status = lt_save_storage_status(call->storage, &call->name);
    report_failures(store, call->storage);
    return status;
}

LtStatus lt_save_status(LtStore *store, const char *name) {
    Call call = {0};
    LT_TRY(begin_quietly(store, __func__, name, &call));
    return status_of(store, &call);
}

LtStatus lt_save_wait(LtStore *store, const char *name) {
    Call call = {0};
    LT_TRY(begin_quietly(store, __func__, name, &call));
    lt_save_storage_wait(call.storage, &call.name);
    return status_of(store, &call);
}

LtStatus lt_save_read(LtScope *owner, const char *name, LtData *data) {
    if (data) *data = (LtData){.bytes = (const unsigned char *)"", .text = ""};
    LtStore *store = lt_scope_store(owner);
    if (!lt_check_scope(owner, __func__) || !lt_check_argument(store, data, __func__, "data") || !data)
        return LT_MISUSE;
    Call call = {0};
    LT_TRY(begin(store, __func__, name, &call));

    LtBuffer content = {.allocator = &lt_store_desc(store)->allocator};
    const LtStatus status = lt_save_storage_read(call.storage, &call.name, call.most_bytes, &content, &call.error);
    if (status == LT_OK && content.size > 0) return lt_save_copy_give(owner, content, data) ? LT_OK : LT_OUT_OF_MEMORY;
    lt_buffer_free(&content);
    return status == LT_OK || status == LT_NOT_FOUND ? status : report(store, name, &call.error);
}

static int compare_names(const void *one, const void *other) {
    return strcmp(((const LtSaveName *)one)->text, ((const LtSaveName *)other)->text);
}

LtStatus lt_save_list(LtStore *store, const char *pattern, void (*visit)(const char *name, void *user), void *user) {
    if (!lt_check_store(store, __func__)) return LT_MISUSE;
    if (!visit) {
        lt_report_misuse(store, "%s: the callback is NULL", __func__);
        return LT_MISUSE;
    }
    char wanted[LT_NAME_SIZE];
    snprintf(wanted, sizeof wanted, "%s", pattern ? pattern : "**");
    lt_utf8_compose(wanted, sizeof wanted);
    LtSaveStorage *storage = NULL;
    LT_TRY(open_storage(store, __func__, wanted, &storage));

    LtSaveNames names = {0};
    LtError error;
    const LtStatus status = lt_save_storage_list(storage, &names, &error);
    if (names.count > 1) qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 0; status == LT_OK && i < names.count; i++) {
        const char *name = names.items[i].text;
        if (lt_glob_match(wanted, name) && !lt_text_equal(name, LT_SETTINGS_SAVE)) visit(name, user);
    }
    lt_free(&lt_store_desc(store)->allocator, names.items);
    return status == LT_OK ? LT_OK : report(store, wanted, &error);
}
