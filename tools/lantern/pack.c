/* lantern pack: cooks a folder of assets into one file. */
#include "base/text.h"
#include "check_files.h"
#include "check_languages.h"
#include "cook/batches.h"
#include "cook/cook.h"
#include "cook/planning.h"
#include "dry_findings.h"
#include "gen/audit.h"
#include "gen/output.h"
#include "scan/sources.h"
#include "vfs/patches.h"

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

static void print_patch_summary(const Plan *plan, const Cooked *cooked) {
    char text[LT_SIZE_TEXT];
    printf("%s: a patch of %s; %zu changed, %zu added, %zu removed\n", plan->out, lt_format_size(text, cooked->size),
           cooked->changed, cooked->added, cooked->removed);
    if (lt_word_index_caseless(LT_PATCH_EXTENSIONS, lt_path_extension(plan->out)) >= 0) return;
    lt_print_safely(stderr, "%s: warning: a release finds a patch only if its name ends in .pack or .patch\n",
                    plan->out);
}

static ExitStatus run_audit(DryStore *dry, Words sources) {
    return lt_audit_for_pack(&(AuditInput){dry->root, &dry->vfs, &dry->inventory, &dry->graph, .sources = sources});
}

static LtStatus make_plan(Plan *plan, LtError *error) {
    LT_TRY(lt_plan_make(plan, error));
    if (!plan->originals && plan->dry.faults == 0) LT_TRY(lt_batches_cook(plan, error));
    LT_TRY(lt_plan_complete(plan, error));
    LT_TRY(lt_warn_of_translations(&plan->dry, error));
    return plan->is_release ? lt_name_outside_links(&plan->dry, error) : LT_OK;
}

static ExitStatus write_pack(Plan *plan, Cooked *cooked) {
    LtError error;
    if (lt_cook_pack(plan, cooked, &error) != LT_OK) {
        if (!cooked->culprit) return lt_print_fault(plan->out, &error);
        char path[LT_SYSTEM_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", plan->dry.root, cooked->culprit);
        return lt_print_fault(path, &error);
    }
    if (plan->since) {
        print_patch_summary(plan, cooked);
    } else {
        print_summary(plan, cooked->size);
    }
    lt_tally_print(&cooked->tally);
    return EXIT_FINE;
}

static ExitStatus pack(Plan *plan, Words sources) {
    LtError error;
    if (lt_plan_open_old(plan, &error) != LT_OK) return lt_print_fault(plan->since, &error);
    if (make_plan(plan, &error) != LT_OK) return lt_print_fault(plan->dry.root, &error);
    lt_dry_print_findings(&plan->dry);
    if (run_audit(&plan->dry, sources) != EXIT_FINE) return EXIT_FAULTS;
    if (plan->dry.faults > 0) {
        lt_fail(&error, LT_BAD_DATA,
                "not written, because %zu %s; mend or remove each, or ignore it in " LT_CONFIG_FILE, plan->dry.faults,
                plan->dry.faults == 1 ? "asset has a fault" : "assets have faults");
        return lt_print_fault(plan->out, &error);
    }
    Cooked cooked;
    const ExitStatus status = write_pack(plan, &cooked);
    lt_tally_free(&cooked.tally);
    return status;
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    Words sources = {0};
    const char *platform = NULL;
    Plan plan = {.dry.own_types = own_types};
    const Argument arguments[] = {
        {"ASSETS", .value = &plan.dry.root},        {"--out", .value = &plan.out, .required = true},
        {"--over", .value = &plan.dry.over},        {"--since", .value = &plan.since},
        {"--originals", .is_set = &plan.originals}, {"--release", .is_set = &plan.is_release},
        {"--sources", .values = &sources},          {"--for", .value = &platform}};
    if (!lt_parse_arguments(&lt_pack_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;
    if (platform && lt_word_index("desktop web", platform) < 0) {
        lt_print_safely(stderr, "lantern pack: --for takes desktop or web, not '%s'\n", platform);
        return EXIT_USAGE;
    }
    plan.is_for_web = platform && lt_text_equal(platform, "web");
    if (lt_file_info(plan.out).kind == LT_FILE_FOLDER) {
        fprintf(stderr, "%s: is a folder; --out names the pack's file, such as assets.pack\n", plan.out);
        return EXIT_USAGE;
    }
    if (plan.dry.over && lt_is_same_file(plan.dry.over, plan.out)) {
        lt_print_safely(stderr, "%s: is the game that the mod is for; give --out another name\n", plan.out);
        return EXIT_USAGE;
    }
    if (!lt_dry_store_open(&plan.dry)) return EXIT_FAULTS;
    Program code;
    lt_program_init(&code, NULL);
    ExitStatus status = lt_add_sources(&code, sources, GENERATED_MARK);
    if (code.sources.count > 0 && !code.failed) plan.code = &code;
    if (status == EXIT_FINE) status = pack(&plan, sources);
    lt_plan_free(&plan);
    lt_program_free(&code);
    return status;
}

const Command lt_pack_command = {
    .name = "pack",
    .usage = "ASSETS --out FILE [--for desktop|web] [--over GAME] [--since OLD] [--originals] [--release] [--sources "
             "FILE...]",
    .summary = "Cooks a folder of assets into one file that mounts like it and loads faster.",
    .details =
        "Images are stored decoded, sprites joined into atlases, and fonts baked at the sizes in lantern.toml.\n"
        "Nothing is written if an asset is broken. Only what has changed since FILE was made is cooked again.\n\n"
        "  --out FILE         the pack, which is a zip\n"
        "  --for PLATFORM     desktop, the default, loads fastest, and keeps lossy images as BC7. web is the\n"
        "                     smallest, and keeps them as WebP\n"
        "  --over GAME        ASSETS is a mod of this folder, zip or pack. It may use the game's files, and\n"
        "                     only its own are packed\n"
        "  --since OLD        writes a patch for the pack OLD: only what was changed, added or removed\n"
        "  --originals        cooks nothing and compresses the files as they are\n"
        "  --release          marks the pack as the players' own, so that it wins over a folder of its name,\n"
        "                     and names the links that bring files from outside ASSETS\n"
        "  --sources FILE...  names the data files that nothing mentions, and the files that the code names\n"
        "                     and the pack leaves out. A font that the code uses only as it is baked loses its file\n",
    .run = run,
};
