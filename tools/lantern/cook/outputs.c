#include "cook/outputs.h"

#include "base/hash.h"
#include "base/text.h"
#include "types/loading.h"

/* The file's recipe covers the source and its quality, and the rest is in the output. */
static bool add_converted(Plan *plan, PlannedFile *file, const char *path, const LtCooked *output) {
    PlannedFile extra = {.path = path,
                         .content = file->content,
                         .conversion = *output,
                         .source = file->path,
                         .min_quality_db = file->min_quality_db};
    const uint64_t recipe = lt_hash_string(lt_hash_mix(file->recipe, output->settings), output->key);
    extra.recipe = lt_hash_bytes(recipe, lt_buffer_string(&output->bytes), output->bytes.size) | 1;
    lt_plan_compare_recipe(plan, &extra);
    return lt_plan_add_extra(plan, extra);
}

/* Takes the output's bytes, even if it fails. */
static bool add_keyed(Plan *plan, PlannedFile *file, LtCooked *output) {
    char path[LT_NAME_SIZE];
    if (snprintf(path, sizeof path, LT_COOKED_FOLDER "/%s/%s", file->path, output->key) >= (int)sizeof path) {
        lt_buffer_free(&output->bytes); /* the game will make it as it loads */
        return true;
    }
    if (output->convert) return add_converted(plan, file, path, output);
    return lt_plan_add_extra(plan, (PlannedFile){.path = path, .baked = output->bytes});
}

/* Takes the output's bytes. */
static void add_conversion(PlannedFile *file, const LtCooked *output) {
    const unsigned settings = file->conversion.settings | output->settings;
    lt_buffer_free(&file->conversion.bytes);
    file->conversion = *output;
    file->conversion.settings = settings;
}

static bool add_own(Plan *plan, PlannedFile *file, LtCooked *output) {
    /* Bytes in the file's place are made again in each run, and a converted key must be asked for in each. */
    if (*output->key ? output->convert != NULL : !output->convert) file->is_checked_by_recipe = false;
    if (*output->key) return add_keyed(plan, file, output);
    if (output->convert) {
        add_conversion(file, output);
    } else {
        lt_buffer_free(&file->baked);
        file->baked = output->bytes;
    }
    return true;
}

LtStatus lt_outputs_of_own_use(Plan *plan, PlannedFile *file, LtLoad *load, const LtTypeTool *tool) {
    const LtCooking cooking = lt_plan_cooking(plan, file);
    LtCookedList outputs = {0};
    LtStatus status = tool->cook(load, &cooking, &outputs);
    bool has_baked = false;
    for (size_t i = 0; i < outputs.count; i++) {
        has_baked = has_baked || !outputs.items[i].convert;
        if (!add_own(plan, file, &outputs.items[i])) status = lt_fail_for_memory(load);
    }
    if (has_baked && !file->is_checked_by_recipe) file->recipe = 0;
    lt_free(NULL, outputs.items);
    return status;
}

static const LtTypeTool *tool_for_other_use(const char *type) {
    for (size_t i = 0; i < lt_built_in_rows.count; i++) {
        const LtTypeTool *tool = lt_dry_store_tool(lt_built_in_rows.rows[i]->name);
        if (tool->helper && lt_text_equal(tool->helper->type->name, type)) return tool->helper;
    }
    return lt_dry_store_tool(type);
}

LtStatus lt_outputs_of_other_use(Plan *plan, PlannedFile *file, LtLoad *load) {
    const LtTypeTool *own = lt_dry_store_tool(file->type), *tool = tool_for_other_use(lt_load_id(load)->type);
    /* A file that is cooked with others, or that only holds images, has no entry that another use could shape. */
    if (file->min_quality_db == 0 || own->holds_images || own->find_batch || !tool || !tool->cook) return LT_OK;
    const LtCooking cooking = lt_plan_cooking(plan, file);
    LtCookedList outputs = {0};
    LtStatus status = tool->cook(load, &cooking, &outputs);
    for (LtCooked *output = outputs.items; output < outputs.items + outputs.count; output++) {
        if (!output->convert) {
            lt_buffer_free(&output->bytes);
        } else if (*output->key) {
            if (!add_keyed(plan, file, output)) status = lt_fail_for_memory(load);
        } else {
            add_conversion(file, output);
            file->has_other_uses = true;
        }
    }
    lt_free(NULL, outputs.items);
    return status;
}

void lt_outputs_settle(Plan *plan) {
    for (size_t i = 0; i < plan->files.count; i++) {
        PlannedFile *file = &plan->files.items[i];
        if (!file->has_other_uses) continue;
        file->recipe = lt_hash_mix(file->recipe, file->conversion.settings) | 1;
        file->is_checked_by_recipe = false;
        lt_plan_compare_recipe(plan, file);
    }
}
