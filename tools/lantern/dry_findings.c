#include "dry_findings.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool add(DryStore *dry, Finding finding) {
    dry->faults += finding.is_fault;
    finding.type = lt_arena_duplicate_string(&dry->arena, finding.type);
    finding.name = lt_arena_duplicate_string(&dry->arena, finding.name);
    finding.cause = lt_arena_duplicate_string(&dry->arena, finding.cause);
    return finding.type && finding.name && finding.cause && LT_PUSH(NULL, &dry->findings, finding);
}

static bool is_about_mount(const char *type) {
    return lt_text_equal(type, "mount");
}

/* The store's words are for a game. They name the mod by its whole path, and advise a call that the tool makes. */
static void reword(const DryStore *dry, const LtReport *report, LtError *cause) {
    lt_fail(cause, report->status, "%s", report->cause);
    const char *advice = strstr(cause->cause, "the store has no type called");
    if (advice) {
        const char *type = strchr(advice, '\'');
        lt_fail(cause, report->status, "%.*sthis tool cannot run the type %.*s; " UNKNOWN_TYPE_ADVICE,
                (int)(advice - cause->cause), cause->cause, (int)strcspn(type, ";"), type);
    }
    const char *label = dry->label ? strstr(cause->cause, dry->label) : NULL;
    if (label)
        lt_fail(cause, report->status, "%.*s%s%s", (int)(label - cause->cause), cause->cause, dry->root,
                label + strlen(dry->label));
}

void lt_dry_take_report(const LtReport *report, void *user) {
    DryStore *dry = user;
    LtError cause;
    reword(dry, report, &cause);
    Finding finding = {report->type, report->name, cause.cause, report->status, report->kind != LT_REPORT_WARNING,
                       true};
    if (is_about_mount(report->type) && dry->label && lt_text_equal(report->name, dry->label)) {
        finding.name = dry->mount->is_root && dry->over && !dry->mount->unpatched ? dry->over : dry->root;
    }
    const bool is_listed = *report->type && !(finding.is_fault && is_about_mount(report->type));
    if (is_listed && add(dry, finding)) return;
    if (!is_listed) dry->faults += finding.is_fault;
    lt_hide_progress();
    lt_print_safely(stderr, "%s: %s\n", dry->root, cause.cause);
}

LtStatus lt_dry_add_finding(DryStore *dry, const char *path, bool is_fault, const char *format, ...) {
    LtError error;
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(&error, is_fault ? LT_BAD_DATA : LT_OK, format, arguments);
    va_end(arguments);
    return add(dry, (Finding){"file", path, error.cause, error.status, is_fault, false}) ? LT_OK : LT_OUT_OF_MEMORY;
}

static void path_of(const Finding *finding, char path[LT_NAME_SIZE]) {
    snprintf(path, LT_NAME_SIZE, "%.*s", (int)strcspn(finding->name, "?"), finding->name);
}

static bool is_the_games_affair(const DryStore *dry, const Finding *finding) {
    if (dry->mount->is_root || !finding->is_from_store || is_about_mount(finding->type)) return false;
    const LtAsset *id = lt_asset_id(dry->store, finding->type, finding->name);
    const GraphAsset *asset = id && id->index < dry->graph.assets.count ? &dry->graph.assets.items[id->index] : NULL;
    return asset && !asset->touches_mod && !(asset->serves_mod && finding->is_fault);
}

/* A file that is not there means little without the asset that asks for it. */
static void name_the_user(DryStore *dry, Finding *finding) {
    char path[LT_NAME_SIZE], cause[LT_CAUSE_SIZE];
    path_of(finding, path);
    const MapEntry *used = lt_map_find(&dry->graph.used_paths, path);
    if (!used || used->first == NO_ASSET || lt_vfs_stamp(&dry->vfs, path) != 0) return;
    snprintf(cause, sizeof cause, "%s ('%s' uses it)", finding->cause, dry->graph.assets.items[used->first].id->name);
    const char *lasting = lt_arena_duplicate_string(&dry->arena, cause);
    if (lasting) finding->cause = lasting;
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->cause, b->cause);
}

static void print_finding(DryStore *dry, const Finding *finding) {
    char path[LT_NAME_SIZE];
    path_of(finding, path);
    const bool is_beneath = !lt_dry_store_owns(dry, path) && lt_vfs_stamp(&dry->vfs, path) != 0;
    const char *root = is_beneath ? dry->over : dry->root;
    const char *slash = lt_text_ends_with(root, "/") ? "" : "/";
    /* A cause that starts with a place in the file reads as "path:3:7: cause". */
    const char *cause = finding->cause;
    const bool has_place = cause[0] >= '1' && cause[0] <= '9' && cause[strspn(cause, "0123456789")] == ':';
    if (is_about_mount(finding->type)) root = slash = "";
    lt_print_safely(stderr, "%s%s%s:%s%s\n", root, slash, finding->name,
                    finding->is_fault ? (has_place ? "" : " ") : " warning: ", cause);
}

static void warn_of_unchecked(const DryStore *dry, const UncheckedType *type) {
    LtNearest nearest = {.wanted = type->name};
    for (size_t i = 0; i < dry->own_types->count; i++) lt_nearest_offer(&nearest, dry->own_types->items[i]->name);
    for (size_t i = 0; i < lt_built_in_rows.count; i++) lt_nearest_offer(&nearest, lt_built_in_rows.rows[i]->name);
    lt_print_safely(stderr, "%s: warning: this tool cannot run the type '%s', so %zu %s not checked, nor what %s; ",
                    dry->root, type->name, type->count, type->count == 1 ? "asset is" : "assets are",
                    type->count == 1 ? "it needs" : "they need");
    if (nearest.best) lt_print_safely(stderr, "did you mean '%s'? If not, ", nearest.best);
    fputs(UNKNOWN_TYPE_ADVICE "\n", stderr);
}

void lt_dry_print_findings(DryStore *dry) {
    size_t kept = 0;
    for (size_t i = 0; i < dry->findings.count; i++) {
        Finding finding = dry->findings.items[i];
        if (is_the_games_affair(dry, &finding)) {
            dry->faults -= finding.is_fault;
            continue;
        }
        if (finding.status == LT_NOT_FOUND) name_the_user(dry, &finding);
        dry->findings.items[kept++] = finding;
    }
    dry->findings.count = kept;
    if (kept > 0) qsort(dry->findings.items, kept, sizeof(Finding), compare_findings);
    lt_hide_progress();
    for (size_t i = 0; i < kept; i++) print_finding(dry, &dry->findings.items[i]);
    for (size_t i = 0; i < dry->unchecked.count; i++) warn_of_unchecked(dry, &dry->unchecked.items[i]);
}
