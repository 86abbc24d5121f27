/* lantern check: decodes every asset as the game would. */
#include "base/text.h"
#include "check_files.h"
#include "gen/audit.h"

typedef struct TypeTotal {
    const char *type;
    size_t count;
    uint64_t bytes;
} TypeTotal;

typedef struct Check {
    DryStore dry;
    LtInventory inventory;
    size_t *bytes; /* of each item */
    LT_ARRAY(TypeTotal) totals;
    size_t count; /* of the assets in them */
} Check;

static bool add_up(Check *check) {
    for (size_t i = 0; i < check->inventory.list.count; i++) {
        if (check->inventory.list.items[i].is_private) continue;
        const char *type = check->inventory.list.items[i].type;
        check->count++;
        size_t at = 0;
        while (at < check->totals.count && !lt_text_equal(check->totals.items[at].type, type)) at++;
        if (at == check->totals.count && !LT_PUSH(NULL, &check->totals, (TypeTotal){.type = type})) return false;
        check->totals.items[at].count++;
        check->totals.items[at].bytes += check->bytes[i];
    }
    return true;
}

static void print_totals(const Check *check) {
    char size[LT_SIZE_TEXT];
    uint64_t all_bytes = 0;
    printf("%-10s %8s %12s\n", "type", "assets", "in memory");
    for (size_t i = 0; i < check->totals.count; i++) {
        const TypeTotal *total = &check->totals.items[i];
        printf("%-10s %8zu %12s\n", total->type, total->count, lt_format_size(size, total->bytes));
        all_bytes += total->bytes;
    }
    printf("%-10s %8zu %12s\n", "all", check->count, lt_format_size(size, all_bytes));
    if (check->dry.faults == 0) {
        puts("Every asset decodes.");
    } else {
        printf("%zu %s.\n", check->dry.faults, check->dry.faults == 1 ? "asset has a fault" : "assets have faults");
    }
}

static void write_findings(const Check *check, LtJson *json, const char *key, bool faults) {
    lt_json_begin_array(json, key);
    for (size_t i = 0; i < check->dry.findings.count; i++) {
        const Finding *finding = &check->dry.findings.items[i];
        if (finding->is_fault != faults) continue;
        lt_json_begin_object(json, NULL);
        lt_json_string(json, "type", finding->type);
        lt_json_string(json, "name", finding->name);
        lt_json_string(json, "cause", finding->cause);
        lt_json_end(json);
    }
    lt_json_end(json);
}

static void write_totals(const Check *check, LtJson *json) {
    lt_json_integer(json, "assets", (int64_t)check->count);
    lt_json_begin_object(json, "types");
    for (size_t i = 0; i < check->totals.count; i++) {
        lt_json_begin_object(json, check->totals.items[i].type);
        lt_json_integer(json, "assets", (int64_t)check->totals.items[i].count);
        lt_json_integer(json, "memory_bytes", (int64_t)check->totals.items[i].bytes);
        lt_json_end(json);
    }
    lt_json_end(json);
    write_findings(check, json, "faults", true);
    write_findings(check, json, "warnings", false);
}

static LtStatus decode(Check *check, LtError *error) {
    LT_TRY(lt_inventory_take(check->dry.vfs, NULL, "**", &check->inventory, error));
    check->bytes = lt_allocate_zeroed(NULL, check->inventory.list.count, sizeof *check->bytes);
    if (!check->bytes) return lt_fail_memory(error);
    LT_TRY(survey_files(&check->dry, &check->inventory, error));
    dry_store_decode_all(&check->dry, &check->inventory, check->bytes);
    LT_TRY(name_private_files(&check->dry, &check->inventory, NULL, error));
    LT_TRY(name_doubtful_junk(&check->dry, error));
    LT_TRY(verify_entries(&check->dry, error));
    dry_store_print_findings(&check->dry);
    return add_up(check) ? LT_OK : lt_fail_memory(error);
}

/* The ids of the items were made in their order, ahead of any dependency's, but two items may share one. */
static size_t item_of(const Check *check, const LtAsset *id) {
    size_t at = LT_MIN((size_t)id->index, check->inventory.list.count);
    const LtInventoryItem *items = check->inventory.list.items;
    while (at < check->inventory.list.count && dry_store_id(&check->dry, items[at].type, items[at].name) != id) at++;
    return at;
}

static ExitStatus run_audit(const Check *check, Words sources, LtJson *json) {
    const DryStore *dry = &check->dry;
    AuditLink *links = lt_allocate_zeroed(NULL, dry->side_files.count, sizeof *links);
    if (!links) return print_fault(dry->root, &(LtError){.cause = "out of memory"});

    size_t count = 0;
    for (size_t i = 0; i < dry->side_files.count; i++) {
        links[count] = (AuditLink){item_of(check, dry->side_files.items[i].reader), dry->side_files.items[i].path};
        if (links[count].item < check->inventory.list.count) count++;
    }
    const ExitStatus status =
        audit(&(AuditInput){dry->root, dry->vfs, &check->inventory, check->bytes, links, count, sources}, json);
    lt_free(NULL, links);
    return status;
}

static ExitStatus print_report(const Check *check, Words sources) {
    print_totals(check);
    return run_audit(check, sources, NULL);
}

static ExitStatus print_json_report(const Check *check, Words sources) {
    LtBuffer text = {0};
    LtJson json = {0};
    lt_json_begin_object(&json, NULL);
    write_totals(check, &json);
    const ExitStatus status = run_audit(check, sources, &json);
    lt_json_end(&json);
    lt_json_finish(&json, LT_JSON_INDENTED, &text);
    const bool printed = !text.failed && puts(lt_buffer_string(&text)) >= 0;
    lt_buffer_free(&text);
    return printed ? status : EXIT_FAULTS;
}

static ExitStatus run(Words words) {
    const char *root = NULL;
    Words sources = {0};
    bool as_json = false;
    const Argument arguments[] = {
        {"ROOT", .value = &root}, {"--sources", .values = &sources}, {"--json", .is_set = &as_json}};
    if (!parse_arguments(&check_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;

    Check check = {0};
    if (!dry_store_open(&check.dry, root)) return EXIT_FAULTS;
    LtError error;
    ExitStatus status = decode(&check, &error) == LT_OK ? EXIT_FINE : print_fault(root, &error);
    if (status == EXIT_FINE) status = (as_json ? print_json_report : print_report)(&check, sources);
    if (check.dry.faults > 0) status = EXIT_FAULTS;
    lt_free(NULL, check.totals.items);
    lt_free(NULL, check.bytes);
    lt_inventory_free(&check.inventory);
    dry_store_close(&check.dry);
    return status;
}

const Command check_command = {
    .name = "check",
    .usage = "ROOT [--sources FILE...] [--json]",
    .summary = "Decodes every asset in a folder, zip or pack; lists each bad one, and sizes by type.",
    .details = "Needs no display, so shaders and models are judged by their structure.\n\n"
               "  --sources FILE...  also lists assets that nothing mentions, files with the same content, names that\n"
               "                     break on another system, and each scene's memory\n"
               "  --json             prints the results as JSON\n",
    .run = run,
};
