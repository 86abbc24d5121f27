/* lantern pack: cooks a folder of assets into one file. */
#include "base/text.h"
#include "check_files.h"
#include "cook/cook.h"
#include "gen/audit.h"
#include "gen/faults.h"

static void print_summary(const Plan *plan, uint64_t size) {
    size_t files = 0, unchanged = 0;
    for (size_t i = 0; i < plan->files.count; i++) {
        const PlannedFile *file = &plan->files.items[i];
        if (lt_text_starts_with(file->path, LT_COOKED_FOLDER "/")) continue;
        files++;
        unchanged += file->unchanged;
    }
    char text[LT_SIZE_TEXT];
    printf("%s: %zu %s, %s; %zu unchanged\n", plan->out, files, files == 1 ? "file" : "files",
           lt_format_size(text, size), unchanged);
}

static ExitStatus run_audit(const Plan *plan, Words sources) {
    const DryStore *dry = &plan->dry;
    AuditLink *links = lt_allocate_zeroed(NULL, dry->side_files.count, sizeof *links);
    if (!links) return print_out_of_memory();
    for (size_t i = 0; i < dry->side_files.count; i++) links[i] = (AuditLink){SIZE_MAX, dry->side_files.items[i].path};
    const ExitStatus status = audit_for_pack(
        &(AuditInput){dry->root, dry->vfs, &plan->inventory, NULL, links, dry->side_files.count, sources});
    lt_free(NULL, links);
    return status;
}

static ExitStatus pack(Plan *plan, Words sources) {
    LtError error;
    if (plan_make(plan, &error) != LT_OK || (plan->is_release && name_outside_links(&plan->dry, &error) != LT_OK)) {
        return print_fault(plan->dry.root, &error);
    }
    dry_store_print_findings(&plan->dry);
    if (run_audit(plan, sources) != EXIT_FINE) return EXIT_FAULTS;
    if (plan->dry.faults > 0) {
        lt_fail(&error, LT_BAD_DATA,
                "not written, because %zu %s; mend or remove each, or ignore it in " LT_CONFIG_FILE, plan->dry.faults,
                plan->dry.faults == 1 ? "asset has a fault" : "assets have faults");
        return print_fault(plan->out, &error);
    }
    uint64_t size = 0;
    const char *culprit = NULL;
    if (cook_pack(plan, &size, &culprit, &error) == LT_OK) {
        print_summary(plan, size);
        return EXIT_FINE;
    }
    if (!culprit) return print_fault(plan->out, &error);
    char path[LT_SYSTEM_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", plan->dry.root, culprit);
    return print_fault(path, &error);
}

static ExitStatus run(Words words) {
    const char *assets = NULL;
    Words sources = {0};
    Plan plan = {0};
    const Argument arguments[] = {{"ASSETS", .value = &assets},
                                  {"--out", .value = &plan.out, .required = true},
                                  {"--originals", .is_set = &plan.originals},
                                  {"--release", .is_set = &plan.is_release},
                                  {"--sources", .values = &sources}};
    if (!parse_arguments(&pack_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;
    if (lt_file_info(plan.out).kind == LT_FILE_FOLDER) {
        fprintf(stderr, "%s: is a folder; --out names the pack's file, such as assets.pack\n", plan.out);
        return EXIT_USAGE;
    }
    if (!dry_store_open(&plan.dry, assets)) return EXIT_FAULTS;
    const ExitStatus status = pack(&plan, sources);
    plan_free(&plan);
    return status;
}

const Command pack_command = {
    .name = "pack",
    .usage = "ASSETS --out FILE [--originals] [--release] [--sources FILE...]",
    .summary = "Cooks a folder of assets into one file that mounts like it and loads faster.",
    .details =
        "Images are stored decoded, and fonts baked at the sizes in lantern.toml. Nothing is written if an asset\n"
        "is broken. Only what has changed since FILE was made is cooked again.\n\n"
        "  --out FILE         the pack, which is a zip\n"
        "  --originals        cooks nothing and compresses the files as they are, for the smallest download\n"
        "  --release          marks the pack as the players' own, so that it wins over a folder of its name,\n"
        "                     and names the links that bring files from outside ASSETS\n"
        "  --sources FILE...  names the data files that nothing mentions, and the files that the code names\n"
        "                     and the pack leaves out\n",
    .run = run,
};
