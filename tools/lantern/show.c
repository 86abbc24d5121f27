/* lantern show: one asset, as the game would get it. */
#include "base/text.h"
#include "base/whole_file.h"
#include "dry_findings.h"
#include "dry_loading.h"
#include "types/loading.h"

#include <string.h>

typedef struct Showing {
    const LtAsset *id;
    bool wants_file, has_file;
    LtBuffer json, file;
} Showing;

static void write_inputs(LtJson *json, const char *key, const LtOutcome *outcome, LtInputKind kind) {
    lt_json_begin_array(json, key);
    for (const LtInput *input = outcome->inputs; input < outcome->inputs + outcome->input_count; input++) {
        if (input->kind != kind) continue;
        if (input->type) lt_json_begin_object(json, NULL);
        if (input->type) lt_json_string(json, "type", input->type);
        lt_json_string(json, input->type ? "name" : NULL, input->name);
        if (input->type) lt_json_end(json);
    }
    lt_json_end(json);
}

/* The tool cannot look into the value of a game's own type, but it has seen what went into it. */
static LtStatus describe_own(const LtOutcome *outcome, LtJson *json) {
    write_inputs(json, "reads", outcome, LT_INPUT_FILE);
    write_inputs(json, "lists", outcome, LT_INPUT_LISTING);
    write_inputs(json, "needs", outcome, LT_INPUT_ASSET);
    return LT_OK;
}

static LtStatus take_asset(LtLoad *load, const LtOutcome *outcome, const LtTypeTool *tool, void *context) {
    Showing *showing = context;
    if (lt_load_id(load) != showing->id) return LT_OK;

    LtJson json = {0};
    lt_json_begin_object(&json, NULL);
    lt_json_string(&json, "type", showing->id->type);
    lt_json_string(&json, "name", showing->id->name);
    const LtStatus status = tool ? tool->describe(load, &json) : describe_own(outcome, &json);
    lt_json_integer(&json, "memory_bytes", (int64_t)outcome->bytes);
    lt_json_end(&json);
    lt_json_finish(&json, LT_JSON_INDENTED, &showing->json);
    LT_TRY(status);

    showing->has_file = showing->wants_file && tool && tool->write;
    if (showing->has_file) LT_TRY(tool->write(load, &showing->file));
    return showing->json.failed || showing->file.failed ? lt_fail_for_memory(load) : LT_OK;
}

static const char *type_of(DryStore *dry, const char *name) {
    LtName parsed;
    LtError error;
    /* The load will say what is wrong with a bad name. */
    return lt_inventory_type(&dry->vfs, dry->own_types,
                             lt_name_parse(name, &parsed, &error) == LT_OK ? parsed.path : "");
}

static bool is_in_root(const DryStore *dry, const char *name, const char *out) {
    char path[LT_SYSTEM_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%.*s", dry->root, (int)strcspn(name, "?"), name);
    return lt_is_same_file(path, out);
}

static bool is_input(const DryStore *dry, const Showing *showing, const char *out) {
    for (size_t i = 0; i < dry->graph.uses.count; i++) {
        if (is_in_root(dry, dry->graph.uses.items[i].path, out)) return true;
    }
    return lt_is_same_file(dry->root, out) || is_in_root(dry, showing->id->name, out) ||
           is_in_root(dry, LT_CONFIG_FILE, out);
}

static ExitStatus write_results(const DryStore *dry, const Showing *showing, const char *out) {
    LtError error;
    if (out && is_input(dry, showing, out)) {
        lt_fail(&error, LT_BAD_NAME, "not replaced, because the asset is read from it; give --out another name");
        return lt_print_fault(out, &error);
    }
    if (out && !showing->has_file) {
        fprintf(stderr, "lantern show: a %s has no form for --out to write\n", showing->id->type);
        return EXIT_USAGE;
    }
    if (out && lt_file_write_whole(out, lt_buffer_bytes(&showing->file), &error) != LT_OK)
        return lt_print_fault(out, &error);
    puts(lt_buffer_string(&showing->json));
    return EXIT_FINE;
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    const char *root = NULL;
    const char *name = NULL;
    const char *out = NULL;
    const char *type = NULL;
    const Argument arguments[] = {
        {"ROOT", .value = &root}, {"NAME", .value = &name}, {"--out", .value = &out}, {"--type", .value = &type}};
    if (!lt_parse_arguments(&lt_show_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;

    DryStore dry = {.root = root, .own_types = own_types};
    if (!lt_dry_store_open(&dry)) return EXIT_FAULTS;
    Showing showing = {.wants_file = out != NULL};
    const char *usual_type = type_of(&dry, name);
    showing.id = type ? lt_asset_id(dry.store, type, name) : lt_dry_store_id(&dry, usual_type, name);
    dry.on_loaded = take_asset;
    dry.context = &showing;
    if (!type && !lt_dry_store_can_run(&dry, usual_type)) {
        lt_print_safely(
            stderr,
            "%s: warning: this tool cannot run the type '%s', so the file is only read; " UNKNOWN_TYPE_ADVICE "\n",
            root, usual_type);
    }

    const bool loaded = lt_dry_load(&dry, showing.id) == LT_OK;
    lt_dry_print_findings(&dry);
    ExitStatus status = loaded ? write_results(&dry, &showing, out) : EXIT_FAULTS;
    if (status == EXIT_FINE && dry.faults > 0) status = EXIT_FAULTS;
    lt_buffer_free(&showing.json);
    lt_buffer_free(&showing.file);
    lt_dry_store_close(&dry);
    return status;
}

const Command lt_show_command = {
    .name = "show",
    .usage = "ROOT NAME [--out FILE] [--type TYPE]",
    .summary = "Prints one asset of a folder, zip or pack as JSON.",
    .details = "NAME may have options, as in 'fonts/title.ttf?size=96'.\n\n"
               "  --out FILE   also writes it: an image as RGBA PNG, audio as WAV, data as it is\n"
               "  --type TYPE  decodes it as this type, such as texture, music or data\n",
    .run = run,
};
