/* lantern check: decodes every asset as the game would. */
#include "base/text.h"
#include "check_files.h"
#include "check_languages.h"
#include "dry_findings.h"
#include "dry_loading.h"
#include "gen/audit.h"
#include "gen/faults.h"

typedef struct TypeTotal {
    const char *type;
    size_t count;
    uint64_t bytes;
} TypeTotal;

typedef struct Check {
    DryStore dry;
    Languages languages;
    LT_ARRAY(TypeTotal) totals;
    size_t count; /* of the assets in them */
} Check;

static bool add_up(Check *check) {
    for (size_t i = 0; i < check->dry.inventory.list.count; i++) {
        if (check->dry.inventory.list.items[i].is_private) continue;
        const char *type = check->dry.inventory.list.items[i].type;
        check->count++;
        size_t at = 0;
        while (at < check->totals.count && !lt_text_equal(check->totals.items[at].type, type)) at++;
        if (at == check->totals.count && !LT_PUSH(NULL, &check->totals, (TypeTotal){.type = type})) return false;
        check->totals.items[at].count++;
        check->totals.items[at].bytes += check->dry.graph.assets.items[check->dry.graph.asset_of_item[i]].bytes;
    }
    return true;
}

static void print_verdict(const DryStore *dry) {
    size_t unchecked = 0;
    for (size_t i = 0; i < dry->unchecked.count; i++) unchecked += dry->unchecked.items[i].count;
    if (dry->faults > 0)
        printf("%zu %s.\n", dry->faults, dry->faults == 1 ? "asset has a fault" : "assets have faults");
    if (unchecked > 0) {
        printf("%zu %s not checked.%s\n", unchecked, unchecked == 1 ? "asset was" : "assets were",
               dry->faults == 0 ? " The others decode." : "");
    } else if (dry->faults == 0) {
        puts("Every asset decodes.");
    }
}

static void print_totals(const Check *check) {
    char size[LT_SIZE_TEXT];
    uint64_t all_bytes = 0;
    printf("%-10s %8s %12s\n", "type", "assets", "in memory");
    for (size_t i = 0; i < check->totals.count; i++) {
        const TypeTotal *total = &check->totals.items[i];
        const bool is_checked = lt_dry_store_can_run(&check->dry, total->type);
        lt_print_safely(stdout, "%-10s %8zu %12s\n", total->type, total->count,
                        is_checked ? lt_format_size(size, total->bytes) : "unchecked");
        if (is_checked) all_bytes += total->bytes;
    }
    printf("%-10s %8zu %12s\n", "all", check->count, lt_format_size(size, all_bytes));
    print_verdict(&check->dry);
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
    lt_json_begin_array(json, "unchecked_types");
    for (size_t i = 0; i < check->dry.unchecked.count; i++)
        lt_json_string(json, NULL, check->dry.unchecked.items[i].name);
    lt_json_end(json);
    write_findings(check, json, "faults", true);
    write_findings(check, json, "warnings", false);
}

static LtStatus decode(Check *check, LtError *error) {
    DryStore *dry = &check->dry;
    LT_TRY(lt_dry_store_take_inventory(dry, error));
    LT_TRY(lt_survey_files(dry, error));
    LT_TRY(lt_languages_start(&check->languages, dry, error));
    LT_TRY(lt_dry_load_items(dry, NULL, error));
    LT_TRY(lt_name_private_files(dry, NULL, error));
    LT_TRY(lt_name_doubtful_junk(dry, error));
    LT_TRY(lt_verify_entries(dry, error));
    lt_dry_print_findings(dry);
    return add_up(check) ? LT_OK : lt_fail_memory(error);
}

static ExitStatus run_audit(Check *check, Words sources, LtJson *json) {
    DryStore *dry = &check->dry;
    if (!lt_languages_report(&check->languages, json)) return lt_print_out_of_memory();
    return lt_audit(
        &(AuditInput){dry->root, &dry->vfs, &dry->inventory, &dry->graph, sources, dry->unchecked.count > 0}, json);
}

static ExitStatus print_report(Check *check, Words sources) {
    print_totals(check);
    return run_audit(check, sources, NULL);
}

static ExitStatus print_json_report(Check *check, Words sources) {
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

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    Check check = {.dry.own_types = own_types};
    Words sources = {0};
    bool as_json = false;
    const Argument arguments[] = {{"ROOT", .value = &check.dry.root},
                                  {"--over", .value = &check.dry.over},
                                  {"--sources", .values = &sources},
                                  {"--json", .is_set = &as_json}};
    if (!lt_parse_arguments(&lt_check_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;

    if (!lt_dry_store_open(&check.dry)) return EXIT_FAULTS;
    LtError error;
    ExitStatus status = decode(&check, &error) == LT_OK ? EXIT_FINE : lt_print_fault(check.dry.root, &error);
    if (status == EXIT_FINE) status = as_json ? print_json_report(&check, sources) : print_report(&check, sources);
    if (check.dry.faults > 0) status = EXIT_FAULTS;
    lt_free(NULL, check.totals.items);
    lt_languages_free(&check.languages);
    lt_dry_store_close(&check.dry);
    return status;
}

const Command lt_check_command = {
    .name = "check",
    .usage = "ROOT [--over GAME] [--sources FILE...] [--json]",
    .summary = "Decodes every asset in a folder, zip or pack; lists each bad one, and sizes by type.",
    .details = "Needs no display, so shaders and models are judged by their structure. For each language,\n"
               "it lists what is not translated, and the characters that no font has.\n\n"
               "  --over GAME        ROOT is a mod of this folder, zip or pack, and may use its files\n"
               "  --sources FILE...  also lists assets that nothing mentions, files with the same content, names that\n"
               "                     break on another system, and each scene's memory\n"
               "  --json             prints the results as JSON\n",
    .run = run,
};
