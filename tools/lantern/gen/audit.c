#include "gen/audit.h"

#include "base/text.h"
#include "gen/audit_findings.h"
#include "gen/dead_patterns.h"
#include "gen/faults.h"

static void print_sets(const char *title, const Findings *findings) {
    if (findings->count > 0) printf("\n%s:", title);
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        fputs(finding->continues ? ", " : "\n  ", stdout);
        lt_print_safely(stdout, "%s", finding->path);
        if (finding->cause) lt_print_safely(stdout, ": %s", finding->cause);
    }
    if (findings->count > 0) putchar('\n');
}

static void write_sets(LtJson *json, const char *key, const Findings *findings) {
    lt_json_begin_array(json, key);
    for (size_t i = 0; i < findings->count; i++) {
        if (!findings->items[i].continues) lt_json_begin_array(json, NULL);
        lt_json_string(json, NULL, findings->items[i].path);
        if (i + 1 == findings->count || !findings->items[i + 1].continues) lt_json_end(json);
    }
    lt_json_end(json);
}

static void write_list(LtJson *json, const char *key, const Findings *findings) {
    lt_json_begin_array(json, key);
    for (size_t i = 0; i < findings->count; i++) {
        const Finding *finding = &findings->items[i];
        if (finding->cause) lt_json_begin_object(json, NULL);
        lt_json_string(json, finding->cause ? "path" : NULL, finding->path);
        if (finding->cause) lt_json_string(json, "cause", finding->cause);
        if (finding->cause) lt_json_end(json);
    }
    lt_json_end(json);
}

typedef struct Report {
    const char *key, *title;
    bool (*find)(Audit *audit, Findings *findings);
    void (*write)(LtJson *json, const char *key, const Findings *findings);
    bool needs_sources;
} Report;

static const Report reports[] = {
    {"case_clashes", "Names that differ only in case, and so are one on Windows and macOS", lt_find_case_clashes,
     write_sets, false},
    {"forbidden_on_windows", "Names that Windows forbids", lt_find_forbidden_names, write_list, false},
    {"unused", "Assets that no code, group or other asset mentions", lt_find_unused, write_list, true},
    {"not_shipped", "Warning: files that the code names, and that a release cannot load", lt_find_not_shipped,
     write_list, true},
    {"identical", "Files with identical content", lt_find_identical, write_sets, true},
};

typedef struct Memory {
    uint64_t own, with_parents;
} Memory;

/* The memory of an asset and of all that it needs, but for those that are counted already. */
static uint64_t count_asset(const Graph *graph, size_t number, bool *is_counted) {
    if (number == NO_ASSET || is_counted[number]) return 0;
    is_counted[number] = true;
    const GraphAsset *asset = &graph->assets.items[number];
    uint64_t bytes = asset->bytes;
    for (size_t i = 0; i < asset->use_count; i++)
        bytes += count_asset(graph, graph->uses.items[asset->first_use + i].asset, is_counted);
    return bytes;
}

/* What the scene holds, and what it shares with its parents and the game, each asset counted once. */
static bool measure_scene(const Audit *audit, const CatalogScene *scene, Memory *memory) {
    const CatalogScene *game = &audit->catalog.game;
    const Graph *graph = audit->input->graph;
    bool *is_counted = lt_allocate_zeroed(audit->allocator, graph->assets.count, sizeof *is_counted);
    if (!is_counted) return false;
    for (const CatalogScene *each = scene;; each = each->parent ? each->parent : game) {
        for (size_t i = 0; i < each->assets.count; i++)
            memory->with_parents += count_asset(graph, graph->asset_of_item[each->assets.items[i]], is_counted);
        if (each == scene) memory->own = memory->with_parents;
        if (each == game) break;
    }
    lt_free(audit->allocator, is_counted);
    return true;
}

static bool report_scene(const Audit *audit, const CatalogScene *scene, LtJson *json) {
    Memory memory = {0};
    if (!measure_scene(audit, scene, &memory)) return false;
    const bool is_game = scene == &audit->catalog.game;
    if (!json) {
        char own[LT_SIZE_TEXT], whole[LT_SIZE_TEXT];
        printf("  %-24s %7zu %10s %14s\n", is_game ? "(main)" : scene->name, scene->assets.count,
               lt_format_size(own, memory.own), lt_format_size(whole, memory.with_parents));
        return true;
    }
    lt_json_begin_object(json, is_game ? "game" : NULL);
    if (!is_game) lt_json_string(json, "name", scene->name);
    lt_json_integer(json, "assets", (int64_t)scene->assets.count);
    lt_json_integer(json, "bytes", (int64_t)memory.own);
    if (!is_game) lt_json_integer(json, "bytes_with_parents", (int64_t)memory.with_parents);
    lt_json_end(json);
    return true;
}

static bool report_scenes(const Audit *audit, LtJson *json) {
    const Catalog *catalog = &audit->catalog;
    if (!json) printf("\nMemory by scene:\n  %-24s %7s %10s %14s\n", "scene", "assets", "memory", "with parents");
    bool fine = report_scene(audit, &catalog->game, json);
    if (json) lt_json_begin_array(json, "scenes");
    for (size_t i = 0; fine && i < catalog->scenes.count; i++)
        fine = report_scene(audit, &catalog->scenes.items[i], json);
    if (json) lt_json_end(json);
    return fine;
}

static bool report_all(Audit *audit, LtJson *json) {
    const bool has_sources = audit->input->sources.count > 0;
    bool fine = true;
    for (const Report *report = reports; fine && report < reports + LT_COUNT(reports); report++) {
        if (report->needs_sources && !has_sources) continue;
        Findings findings = {0};
        fine = report->find(audit, &findings);
        if (fine && json) report->write(json, report->key, &findings);
        if (fine && !json) print_sets(report->title, &findings);
        lt_free(audit->allocator, findings.items);
    }
    fine = fine && (!has_sources || report_scenes(audit, json));
    if (has_sources && !json && audit->input->is_unsure) {
        puts(
            "\nWhat the unchecked assets use is not known. So the list of unmentioned assets may be too long, and the\n"
            "scenes may take more memory.");
    }
    return fine;
}

/* A pack lacks the files that its rules ignore, and `pack` has looked at its patterns. */
static ExitStatus check_own_patterns(const Audit *audit, bool only_warns) {
    const LtMount *mount = LT_OWNER(audit->input->vfs->mounts.last, LtMount, link);
    return mount->is_pack ? EXIT_FINE : lt_check_patterns(&audit->ids, audit->input->root, only_warns);
}

static ExitStatus start(Audit *audit, const AuditInput *input) {
    const LtAllocator *allocator = input->vfs->allocator;
    const LtMount *mount = LT_OWNER(input->vfs->mounts.last, LtMount, link);
    *audit = (Audit){.input = input, .allocator = allocator, .arena.allocator = allocator};
    if (!lt_ids_make(&audit->ids, input->inventory, &mount->config, allocator)) return lt_print_out_of_memory();
    const ExitStatus status = lt_catalog_make(&audit->catalog, &audit->ids, input->sources);
    return status != EXIT_FINE || lt_gather_strings(audit) ? status : lt_print_out_of_memory();
}

static void end(Audit *audit) {
    lt_free(audit->allocator, audit->strings.items);
    lt_catalog_free(&audit->catalog);
    lt_ids_free(&audit->ids);
    lt_arena_free(&audit->arena);
}

ExitStatus lt_audit(const AuditInput *input, LtJson *json) {
    Audit audit;
    ExitStatus status = start(&audit, input);
    if (status == EXIT_FINE) {
        status = report_all(&audit, json) ? check_own_patterns(&audit, false) : lt_print_out_of_memory();
    }
    end(&audit);
    return status;
}

static bool warn_of(Audit *audit, bool (*find)(Audit *audit, Findings *findings)) {
    enum { MOST_NAMED = 50 };
    Findings findings = {0};
    const bool fine = find(audit, &findings);
    for (size_t i = 0; i < LT_MIN(findings.count, (size_t)MOST_NAMED); i++) {
        lt_print_safely(stderr, "%s/%s: warning: %s\n", audit->input->root, findings.items[i].path,
                        findings.items[i].cause);
    }
    if (findings.count > MOST_NAMED) {
        lt_print_safely(stderr, "%s: warning: so it is with %zu more files, which `lantern check --sources` lists\n",
                        audit->input->root, findings.count - MOST_NAMED);
    }
    lt_free(audit->allocator, findings.items);
    return fine;
}

ExitStatus lt_audit_for_pack(const AuditInput *input) {
    Audit audit;
    ExitStatus status = start(&audit, input);
    if (status == EXIT_FINE) status = check_own_patterns(&audit, true);
    if (status == EXIT_FINE && input->sources.count > 0 &&
        !(warn_of(&audit, lt_find_unmentioned_data) && warn_of(&audit, lt_find_not_shipped))) {
        status = lt_print_out_of_memory();
    }
    end(&audit);
    return status;
}
