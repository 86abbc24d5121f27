#include "cook/planning.h"

#include "base/hash.h"
#include "base/text.h"
#include "base/thread.h"
#include "check_files.h"
#include "cook/jobs.h"
#include "cook/outputs.h"
#include "dry_loading.h"
#include "types/loading.h"
#include "vfs/manifest.h"
#include "vfs/shipping.h"

/* Raise it when the same input cooks to other bytes, so that nothing older is reused. */
enum { COOKING_REVISION = 3 };

#define USUAL_MIN_QUALITY_DB 36.0

/* ---- Listing ----------------------------------------------------------------------------------------------------- */

static bool is_pack_or_empty(const char *path) {
    unsigned char start[LT_PACK_MARK_SIZE];
    LtFile file;
    LtError error;
    if (lt_file_open(path, &file, &error) != LT_OK) return false;
    const LtBytes bytes = {start, (size_t)LT_MIN(file.info.size, (uint64_t)sizeof start)};
    const bool is_read = lt_file_read(&file, 0, start, bytes.size, &error) == LT_OK;
    lt_file_close(&file);
    return is_read && (bytes.size == 0 || lt_starts_as_pack(bytes));
}

/* The output's path among the assets, or NULL if it does not exist or lies elsewhere. */
static const char *output_among_assets(const Plan *plan, char resolved[LT_SYSTEM_PATH_SIZE]) {
    char root[LT_SYSTEM_PATH_SIZE];
    if (lt_file_info(plan->out).kind != LT_FILE_REGULAR || !lt_path_resolve(plan->out, resolved)) return NULL;
    const char *inside = lt_path_resolve(plan->dry.root, root) ? lt_path_within(resolved, root) : NULL;
    for (size_t i = 0; !inside && i < plan->dry.inventory.files.list.count; i++) {
        const char *path = plan->dry.inventory.files.list.items[i];
        if (!lt_text_ends_with(resolved, lt_path_file_name(path))) continue;
        snprintf(root, sizeof root, "%s/%s", plan->dry.root, path);
        if (lt_is_same_file(root, plan->out)) inside = path; /* through a link */
    }
    return inside;
}

/* Of the input, only an earlier pack may be replaced. */
static LtStatus find_output(Plan *plan, LtError *error) {
    char resolved[LT_SYSTEM_PATH_SIZE];
    const char *inside = output_among_assets(plan, resolved);
    if (!inside) return LT_OK;
    if (!is_pack_or_empty(plan->out)) {
        return lt_fail(error, LT_BAD_NAME,
                       "the pack would replace '%s', which it is made from; give --out another name", plan->out);
    }
    plan->out_among_assets = lt_arena_duplicate_string(&plan->dry.arena, inside);
    return plan->out_among_assets ? LT_OK : lt_fail_memory(error);
}

static LtStatus list_files(Plan *plan, LtError *error) {
    LtInventory *inventory = &plan->dry.inventory;
    LT_TRY(lt_dry_store_take_inventory(&plan->dry, error));
    LT_TRY(find_output(plan, error));
    LT_TRY(lt_survey_files(&plan->dry, error));
    for (size_t i = 0; i < inventory->files.list.count; i++) {
        const char *path = inventory->files.list.items[i];
        if (lt_vfs_settings(&plan->dry.vfs, path).ignore == LT_ON) continue;
        if (!LT_PUSH(NULL, &plan->files, (PlannedFile){.path = path})) return lt_fail_memory(error);
    }
    for (size_t i = 0; i < inventory->list.count; i++) {
        LtInventoryItem *item = &inventory->list.items[i];
        if (plan->out_among_assets && lt_text_equal(item->file, plan->out_among_assets)) item->is_private = true;
        PlannedFile *file = lt_plan_find(plan, item->file);
        if (file) *file = (PlannedFile){.path = file->path, .type = item->type, .is_private = item->is_private};
    }
    size_t kept = 0;
    for (size_t i = 0; i < plan->files.count; i++) {
        if (!plan->files.items[i].is_private) plan->files.items[kept++] = plan->files.items[i];
    }
    plan->files.count = kept;
    return LT_OK;
}

/* A folder on a disk that is not plugged in, or that a checkout has emptied, looks like a game without assets. */
static LtStatus refuse_if_emptied(const Plan *plan, LtError *error) {
    const LtZipIndex *index = &plan->old.index;
    for (size_t i = 0; plan->files.count == 0 && i < index->list.count; i++) {
        const char *entry = lt_zip_index_path(index, &index->list.items[i]);
        if (lt_path_is_junk(entry) || lt_text_equal(entry, LT_CONFIG_FILE)) continue;
        if (plan->since)
            return lt_fail(error, LT_NOT_FOUND, "there are no assets here, so a patch would remove them all");
        return lt_fail(error, LT_NOT_FOUND,
                       "there are no assets here, so '%s' was not replaced; if that is meant, delete it first",
                       plan->out);
    }
    return LT_OK;
}

/* ---- Comparing with the earlier pack ----------------------------------------------------------------------------- */

/* 0 if it cannot be read, which is for the later steps to report. */
static uint64_t hash_file(Plan *plan, const char *path) {
    LtBuffer bytes = {0};
    LtError error;
    const bool read = lt_vfs_read_whole(&plan->dry.vfs, path, &bytes, &error) == LT_OK;
    const uint64_t hash = read ? lt_content_hash(lt_buffer_bytes(&bytes)) : 0;
    lt_buffer_free(&bytes);
    return hash;
}

/* The file that a setting's option names, if the file's type takes a path there. */
static bool find_input(const PlannedFile *file, LtOption option, char path[LT_NAME_SIZE]) {
    const LtTypeRow *row = file->type ? lt_type_row_named(&lt_built_in_rows, file->type) : NULL;
    const LtOptionRow *known = row ? lt_type_row_option(row, option.key) : NULL;
    LtError error;
    return known && known->kind == LT_OPTION_PATH && lt_path_normalize(option.value, path, &error) == LT_OK;
}

/* A hash of all that is known to decide the entry: the file, its settings, and the files that those name. */
static uint64_t recipe_of(Plan *plan, const PlannedFile *file, const LtSettings *settings) {
    uint64_t recipe = lt_hash_string(lt_hash_mix(COOKING_REVISION, plan->originals), LT_VERSION);
    recipe = lt_hash_string(lt_hash_string(recipe, file->path), file->type ? file->type : "");
    for (size_t i = 0; i < settings->option_count; i++) {
        recipe = lt_hash_string(lt_hash_string(recipe, settings->options[i].key), settings->options[i].value);
        char input[LT_NAME_SIZE];
        if (find_input(file, settings->options[i], input)) recipe = lt_hash_mix(recipe, hash_file(plan, input));
    }
    for (size_t i = 0; i < settings->size_count; i++) recipe = lt_hash_mix(recipe, (uint64_t)settings->sizes[i]);
    if (plan->is_for_web) recipe = lt_hash_string(recipe, "web");
    if (file->min_quality_db > 0) recipe = lt_hash_bytes(recipe, &file->min_quality_db, sizeof file->min_quality_db);
    return lt_hash_mix(recipe, file->content) | 1;
}

/* Types that this tool cannot run might ask for anything, and so might the game beneath a mod. */
static bool may_get_stand_in(const Plan *plan, const LtTypeTool *tool) {
    return tool && tool->stand_in && plan->code && plan->dry.unchecked.count == 0 && !plan->dry.over &&
           !lt_program_has_any(plan->code, tool->calls_by_name);
}

static double min_quality_of(const Plan *plan, const LtSettings *settings, const LtTypeTool *tool) {
    if (settings->lossy != LT_ON || plan->originals || !tool || !tool->is_lossy) return 0;
    return settings->min_quality_db > 0 ? settings->min_quality_db : USUAL_MIN_QUALITY_DB;
}

static LtStatus compare_file(void *context, size_t number, Payload *result, LtError *error) {
    (void)result, (void)error;
    Plan *plan = context;
    PlannedFile *file = &plan->files.items[number];
    file->content = hash_file(plan, file->path);
    const LtTypeTool *tool = file->type ? lt_dry_store_tool(file->type) : NULL;
    const LtSettings settings = lt_vfs_settings(&plan->dry.vfs, file->path);
    file->min_quality_db = min_quality_of(plan, &settings, tool);
    if (file->content && !may_get_stand_in(plan, tool)) file->recipe = recipe_of(plan, file, &settings);
    if (tool && tool->pack_version) file->pack_version = tool->pack_version(&plan->dry.vfs, file->path);
    if (file->min_quality_db > 0 || plan->is_for_web) file->pack_version = LT_NEWEST_PACK_VERSION;
    lt_plan_compare_recipe(plan, file);
    file->is_checked_by_recipe = lt_old_pack_has_recipe(&plan->old, lt_checked_recipe(file->recipe));
    return LT_OK;
}

/* The unchanged file that an entry of the earlier pack was baked from, or NULL. */
static PlannedFile *unchanged_source_of(const Plan *plan, const char *entry) {
    char room[LT_NAME_SIZE];
    const char *path = lt_file_of_entry(entry, room);
    if (path == entry || lt_text_starts_with(lt_path_file_name(entry), LT_CONVERTED_KEY)) return NULL;
    PlannedFile *file = lt_plan_find(plan, path);
    return file && file->unchanged ? file : NULL;
}

static bool keep_baked_entries(Plan *plan) {
    const LtZipIndex *index = &plan->old.index;
    for (size_t i = 0; i < index->list.count; i++) {
        const char *entry = lt_zip_index_path(index, &index->list.items[i]);
        PlannedFile *source = unchanged_source_of(plan, entry);
        if (source && !lt_old_pack_has_whole(&plan->old, entry)) source->unchanged = false;
    }
    for (size_t i = 0; i < index->list.count; i++) {
        const char *entry = lt_zip_index_path(index, &index->list.items[i]);
        if (!unchanged_source_of(plan, entry)) continue;
        if (!lt_plan_add_extra(plan, (PlannedFile){.path = entry, .unchanged = true})) return false;
    }
    return true;
}

/* ---- Decoding ---------------------------------------------------------------------------------------------------- */

static bool recipe_covers(const Plan *plan, const PlannedFile *file, const char *path) {
    const LtSettings settings = lt_vfs_settings(&plan->dry.vfs, file->path);
    for (size_t i = 0; i < settings.option_count; i++) {
        char input[LT_NAME_SIZE];
        if (find_input(file, settings.options[i], input) && lt_text_equal(input, path)) return true;
    }
    return lt_text_equal(path, file->path);
}

static bool recipe_covers_load(const Plan *plan, const PlannedFile *file, const LtOutcome *outcome) {
    for (const LtInput *input = outcome->inputs; input < outcome->inputs + outcome->input_count; input++) {
        if (input->kind != LT_INPUT_FILE || !recipe_covers(plan, file, input->name)) return false;
    }
    return true;
}

static LtStatus cook_own_use(Plan *plan, PlannedFile *file, LtLoad *load, const LtTypeTool *tool) {
    /* Entries that are converted under a key stay only if they are asked for again. */
    if (!tool->cook || plan->originals || (file->unchanged && file->min_quality_db == 0)) return LT_OK;
    LT_TRY(lt_outputs_of_own_use(plan, file, load, tool));
    if (file->stand_in.size == 0 && may_get_stand_in(plan, tool)) tool->stand_in(load, &file->stand_in);
    return LT_OK;
}

/* A recipe knows nothing of the game's code, so an asset of the game's own type is loaded in every run. */
static LtStatus note_loaded(LtLoad *load, const LtOutcome *outcome, const LtTypeTool *tool, void *context) {
    Plan *plan = context;
    PlannedFile *file = lt_plan_find(plan, lt_load_path(load));
    if (!file || !file->type) return LT_OK;
    /* Another asset may have asked for this file as another type, or with options of its own. */
    const bool has_options = !lt_text_equal(lt_load_id(load)->name, file->path);
    if (!tool || !lt_text_equal(file->type, tool->type->name) ||
        (has_options && !lt_type_row_named(&lt_built_in_rows, file->type)->has_sizes)) {
        return lt_outputs_of_other_use(plan, file, load);
    }
    file->is_checked_by_recipe = recipe_covers_load(plan, file, outcome);
    return cook_own_use(plan, file, load, tool);
}

/* An asset passed when it was last packed, and passes again if its recipe covers all that it reads. */
static LtStatus decode_changes(Plan *plan, LtError *error) {
    const LtInventory *inventory = &plan->dry.inventory;
    bool *is_wanted = lt_allocate_zeroed(NULL, inventory->list.count, sizeof *is_wanted);
    if (!is_wanted) return lt_fail_memory(error);
    for (size_t i = 0; i < inventory->list.count; i++) {
        const PlannedFile *file = lt_plan_find(plan, inventory->list.items[i].file);
        is_wanted[i] = file && !(file->unchanged && file->is_checked_by_recipe);
    }
    plan->dry.on_loaded = note_loaded;
    plan->dry.context = plan;
    const LtStatus status = lt_dry_load_items(&plan->dry, is_wanted, error);
    lt_free(NULL, is_wanted);
    LT_TRY(status);
    lt_outputs_settle(plan);

    /* The next run is to give the same warnings. */
    for (size_t i = 0; i < plan->dry.findings.count; i++) {
        const char *name = plan->dry.findings.items[i].name;
        char path[LT_NAME_SIZE];
        snprintf(path, sizeof path, "%.*s", (int)strcspn(name, "?"), name);
        PlannedFile *file = lt_plan_find(plan, path);
        if (file) file->is_checked_by_recipe = false;
    }
    return LT_OK;
}

/* ---- What assets read, though it is ignored, private or junk ---- */

static bool keep_side_file(Plan *plan, const char *path) {
    return lt_plan_find(plan, path) || !lt_mount_has(plan->dry.mount, path) ||
           lt_plan_add_extra(plan, (PlannedFile){.path = path});
}

/* An asset that was not loaded again has not said which files its options name. */
static bool keep_inputs(Plan *plan, const PlannedFile *file) {
    const LtSettings settings = lt_vfs_settings(&plan->dry.vfs, file->path);
    for (size_t i = 0; i < settings.option_count; i++) {
        char input[LT_NAME_SIZE];
        if (!find_input(file, settings.options[i], input)) continue;
        if (!lt_map_add(&plan->dry.graph.used_paths, input, NO_ASSET) || !keep_side_file(plan, input)) return false;
    }
    return true;
}

static bool keep_side_files(Plan *plan) {
    const Graph *graph = &plan->dry.graph;
    bool fine = keep_side_file(plan, LT_CONFIG_FILE);
    for (size_t i = 0; fine && i < plan->files.count; i++) fine = keep_inputs(plan, &plan->files.items[i]);
    for (size_t i = 0; fine && i < graph->uses.count; i++) {
        fine = graph->uses.items[i].kind == LT_INPUT_LISTING || keep_side_file(plan, graph->uses.items[i].path);
    }
    return fine;
}

static void put_stand_ins(const Plan *plan) {
    for (size_t i = 0; i < plan->files.count; i++) {
        PlannedFile *file = &plan->files.items[i];
        if (file->stand_in.size == 0 || lt_map_find(&plan->dry.graph.used_paths, file->path)) continue;
        lt_buffer_free(&file->baked);
        file->baked = file->stand_in;
        file->stand_in = (LtBuffer){0};
        file->pack_version = LT_NEWEST_PACK_VERSION;
    }
}

/* With fewer files to convert than there are cores, each file gets several. */
static void share_threads(Plan *plan) {
    const int cores = lt_core_count();
    int count = 0;
    for (size_t i = 0; i < plan->files.count && count < cores; i++)
        count += plan->files.items[i].conversion.convert && !plan->files.items[i].unchanged;
    plan->threads_per_file = cores / LT_MAX(count, 1);
}

LtStatus lt_plan_open_old(Plan *plan, LtError *error) {
    lt_old_pack_open(&plan->old, plan->since ? plan->since : plan->out, &plan->dry.vfs.limits);
    if (!plan->since) return LT_OK;
    LtManifest manifest;
    if (!lt_manifest_peek(plan->since, NULL, &manifest)) return lt_fail_memory(error);
    if (lt_file_info(plan->since).kind == LT_FILE_MISSING) return lt_fail(error, LT_NOT_FOUND, "not found");
    if (manifest.since) {
        return lt_fail(error, LT_BAD_DATA,
                       "this is a patch; give --since the whole pack of the version that players have");
    }
    if (!plan->old.is_open || manifest.version == 0 || manifest.version > LT_NEWEST_PACK_VERSION) {
        return lt_fail(error, LT_BAD_DATA,
                       "this is no pack, or a damaged one; give --since the pack that players have");
    }
    if (lt_is_same_file(plan->since, plan->out)) {
        return lt_fail(error, LT_BAD_NAME, "the patch would replace the pack that it is for; give --out another name");
    }
    plan->originals = !manifest.is_cooked;
    plan->is_for_web = manifest.is_for_web;
    return LT_OK;
}

LtStatus lt_plan_make(Plan *plan, LtError *error) {
    LT_TRY(list_files(plan, error));
    LT_TRY(refuse_if_emptied(plan, error));
    size_t failed_job = 0;
    const Jobs comparing = {.verb = "reading", .count = plan->files.count, .context = plan, .work = compare_file};
    LT_TRY(lt_jobs_run(&comparing, &failed_job, error));
    if (!keep_baked_entries(plan)) return lt_fail_memory(error);
    return decode_changes(plan, error);
}

LtStatus lt_plan_complete(Plan *plan, LtError *error) {
    if (!keep_side_files(plan) || !lt_plan_merge_extras(plan)) return lt_fail_memory(error);
    put_stand_ins(plan);
    share_threads(plan);
    return lt_name_private_files(&plan->dry, plan->out_among_assets, error);
}
