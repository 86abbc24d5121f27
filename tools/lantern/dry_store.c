#include "dry_store.h"

#include "base/text.h"
#include "store/load.h"
#include "store/load_files.h"
#include "store/mount.h"
#include "store/pump.h"
#include "store/slots.h"
#include "store/types.h"

#include <raylib.h>
#include <stdlib.h>
#include <string.h>

#define TYPE_TOOL(name) &lt_##name##_tool,
static const LtTypeTool *const tools[DRY_TYPE_COUNT] = {LT_EACH_BUILT_IN_TYPE(TYPE_TOOL)};

static const DryType *dry_type_of(const LtLoad *load) {
    return (const DryType *)load->type;
}

static bool note_side_file(DryStore *dry, const LtLoad *load, const char *name) {
    const char *path = lt_arena_duplicate(&dry->arena, name, strcspn(name, "?"));
    return path &&
           (lt_text_equal(path, load->path) || LT_PUSH(NULL, &dry->side_files, (SideFile){load->slot->id, path}));
}

static LtStatus note_side_files(DryStore *dry, LtLoad *load) {
    for (const LtWatch *watch = load->watches; watch; watch = watch->next) {
        if (watch->path != load->path && !note_side_file(dry, load, watch->path)) return lt_load_fail_memory(load);
    }
    for (size_t i = 0; i < load->linked; i++) {
        if (!note_side_file(dry, load, lt_load_dependency_id(load, i)->name)) return lt_load_fail_memory(load);
    }
    return LT_OK;
}

static LtStatus finish_dry(LtLoad *load) {
    const DryType *type = dry_type_of(load);
    DryStore *dry = type->dry;
    LT_TRY(note_side_files(dry, load));

    LtJson unread = {0};
    lt_json_begin_object(&unread, NULL);
    const LtStatus status = type->tool->describe(load, &unread);
    lt_json_free(&unread);
    return status == LT_OK && dry->on_decoded ? dry->on_decoded(load, type->tool, dry->context) : status;
}

/* The type is told that the load was cancelled, so that it frees all that `decode` made and `unload` is never needed.
 * The value's own bytes are put back, since a dependent may look at a size in them. */
static void discard_dry(LtLoad *load) {
    const LtType *real = dry_type_of(load)->tool->type;
    const LtStatus status = load->status;
    char *value = lt_duplicate(NULL, load->value, real->value_size);
    if (status == LT_OK) load->status = LT_CANCELLED;
    if (real->discard) real->discard(load);
    lt_load_free_blocks(load, true);
    load->status = status;
    if (value) memcpy(load->value, value, real->value_size);
    lt_free(NULL, value);
}

static bool is_about_mount(const char *type) {
    return lt_text_equal(type, "mount");
}

static void print_finding(const char *root, const Finding *finding) {
    const char *slash = lt_text_ends_with(root, "/") ? "" : "/";
    /* A cause that starts with a place in the file reads as "path:3:7: cause". */
    const char *cause = finding->cause;
    const bool has_place = cause[0] >= '1' && cause[0] <= '9' && cause[strspn(cause, "0123456789")] == ':';
    hide_progress();
    if (is_about_mount(finding->type)) root = slash = "";
    print_safely(stderr, "%s%s%s:%s%s\n", root, slash, finding->name,
                 finding->is_fault ? (has_place ? "" : " ") : " warning: ", cause);
}

static void take_report(const LtReport *report, void *user) {
    DryStore *dry = user;
    const bool is_fault = report->kind != LT_REPORT_WARNING;
    if (is_fault) dry->faults++;
    const Finding finding = {lt_arena_duplicate_string(&dry->arena, report->type),
                             lt_arena_duplicate_string(&dry->arena, report->name),
                             lt_arena_duplicate_string(&dry->arena, report->cause), report->status, is_fault};
    const bool is_listed = *report->type && (!is_fault || !is_about_mount(report->type));
    if (is_listed && finding.type && finding.name && finding.cause && LT_PUSH(NULL, &dry->findings, finding)) return;
    hide_progress();
    print_safely(stderr, "%s%s%s\n", dry->root, lt_text_starts_with(report->cause, LT_CONFIG_FILE) ? "/" : ": ",
                 report->cause);
}

bool dry_store_open(DryStore *dry, const char *root) {
    *dry = (DryStore){.root = root};
    SetTraceLogLevel(LOG_NONE); /* raylib logs to stdout, where results go */
    dry->store = lt_store_create(&(LtStoreDesc){.report = take_report, .report_user = dry});
    if (!dry->store) return false;
    dry->store->desc.strict = false; /* LANTERN_STRICT is meant for the game: here every fault is to be listed */
    dry->vfs = &dry->store->vfs;
    dry->scope = lt_scope_create(dry->store, NULL, "tool");

    for (size_t i = 0; i < LT_COUNT(tools); i++) {
        DryType *type = &dry->types[i];
        *type = (DryType){*tools[i]->type, tools[i], dry};
        type->type.placeholder = type->type.unload = NULL;
        if (tools[i]->decode) type->type.decode = tools[i]->decode;
        type->type.finish = finish_dry;
        type->type.discard = discard_dry;
        lt_type_add_stand_in(dry->store, &type->type, tools[i]->type);
    }
    lt_mount_as(dry->store, root, root, NULL);
    if (dry->faults == 0) return true;
    dry_store_close(dry);
    return false;
}

void dry_store_close(DryStore *dry) {
    lt_scope_destroy(dry->scope);
    lt_store_destroy(dry->store);
    lt_free(NULL, dry->findings.items);
    lt_free(NULL, dry->side_files.items);
    lt_arena_free(&dry->arena);
    *dry = (DryStore){0};
}

const LtAsset *dry_store_id(const DryStore *dry, const char *type, const char *name) {
    if (lt_type_named(dry->store, type)) return lt_asset_id(dry->store, type, name);
    char path[LT_NAME_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(name, "?"), name);
    return lt_asset_id(dry->store, lt_type_row_of_fallback(&lt_built_in_rows)->name, path);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->cause, b->cause);
}

/* A file that is not there means little without the asset that asks for it. */
static void name_the_reader(DryStore *dry, Finding *finding) {
    const size_t length = strcspn(finding->name, "?");
    for (size_t i = 0; i < dry->side_files.count; i++) {
        const SideFile *side = &dry->side_files.items[i];
        if (strlen(side->path) != length || memcmp(side->path, finding->name, length) != 0) continue;
        char cause[LT_CAUSE_SIZE];
        snprintf(cause, sizeof cause, "%s ('%s' uses it)", finding->cause, side->reader->name);
        const char *lasting = lt_arena_duplicate_string(&dry->arena, cause);
        if (lasting) finding->cause = lasting;
        return;
    }
}

void dry_store_decode_all(DryStore *dry, const LtInventory *inventory, size_t *bytes) {
    const LtInventoryItem *items = inventory->list.items;
    const size_t count = inventory->list.count;
    for (DryType *type = dry->types; type < dry->types + DRY_TYPE_COUNT; type++) {
        if (type->tool->check) type->type.decode = type->tool->check;
    }
    for (size_t i = 0; i < count; i++) {
        const LtAsset *id = dry_store_id(dry, items[i].type, items[i].name);
        if (!items[i].is_private) lt_acquire(dry->scope, id);
    }
    while (lt_scope_status(dry->scope, NULL) == LT_PENDING) {
        show_progress("decoding", count - LT_MIN(dry->scope->holds.pending, count), count);
        lt_pump_scope_step(dry->scope);
    }
    hide_progress();

    for (size_t i = 0; bytes && i < count; i++) {
        const LtAsset *id = dry_store_id(dry, items[i].type, items[i].name);
        const LtSlot *slot = id ? lt_slot_find(dry->store, id) : NULL;
        bytes[i] = slot && slot->current ? slot->current->bytes : 0;
    }
    for (size_t i = 0; i < dry->findings.count; i++) {
        if (dry->findings.items[i].status == LT_NOT_FOUND) name_the_reader(dry, &dry->findings.items[i]);
    }
}

LtStatus dry_store_add_finding(DryStore *dry, const char *path, bool is_fault, const char *format, ...) {
    LtError error;
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&error, is_fault ? LT_BAD_DATA : LT_OK, format, arguments);
    va_end(arguments);
    const Finding finding = {"file", lt_arena_duplicate_string(&dry->arena, path),
                             lt_arena_duplicate_string(&dry->arena, error.cause), error.status, is_fault};
    dry->faults += is_fault;
    return finding.name && finding.cause && LT_PUSH(NULL, &dry->findings, finding) ? LT_OK : LT_OUT_OF_MEMORY;
}

void dry_store_print_findings(DryStore *dry) {
    if (dry->findings.count > 0) qsort(dry->findings.items, dry->findings.count, sizeof(Finding), compare_findings);
    for (size_t i = 0; i < dry->findings.count; i++) print_finding(dry->root, &dry->findings.items[i]);
}
