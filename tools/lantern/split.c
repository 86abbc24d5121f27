/* `lantern split`: the step of a web build before linking. */
#include "base/whole_file.h"
#include "web/left_out.h"
#include "web/parts.h"

#include <string.h>

/* The build links again when the options have been touched. */
static LtStatus write_if_changed(const char *folder, const char *name, const LtBuffer *text, LtError *error) {
    if (text->failed) return lt_fail_memory(error);
    char path[LT_SYSTEM_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    LtBuffer old = {0};
    const bool is_same =
        lt_file_read_whole(path, &old, error) == LT_OK && strcmp(lt_buffer_string(&old), lt_buffer_string(text)) == 0;
    lt_buffer_free(&old);
    return is_same ? LT_OK : lt_file_write_whole(path, lt_buffer_bytes(text), error);
}

static LtStatus write_link_options(WebGame *game, Kept kept, const char *folder, LtError *error) {
    LtBuffer options = {0};
    LtStatus status = lt_leave_out_unused(game, kept, &options, error);
    if (status == LT_OK) status = write_if_changed(folder, "link.rsp", &options, error);
    lt_buffer_free(&options);
    return status;
}

static LtStatus write_parts(const WebGame *game, const Placing *placing, const char *folder, LtError *error) {
    char parts_folder[LT_SYSTEM_PATH_SIZE];
    snprintf(parts_folder, sizeof parts_folder, "%s/parts", folder);
    LtJson json = {0};
    uint64_t start_size = 0;
    lt_json_begin_object(&json, NULL);
    LtStatus status = lt_write_parts(game, placing, parts_folder, &json, &start_size, error);

    LtBuffer text = {0};
    lt_web_game_title(game, &text);
    lt_json_string(&json, "title", lt_buffer_string(&text));
    lt_json_integer(&json, "start_size", (int64_t)start_size);
    lt_json_end(&json);
    lt_buffer_truncate(&text, 0);
    lt_json_finish(&json, LT_JSON_ONE_LINE, &text);
    if (status == LT_OK) status = write_if_changed(folder, "parts.json", &text, error);
    lt_buffer_free(&text);
    return status;
}

static ExitStatus split(WebGame *game, Kept kept, const char *folder) {
    Placing placing = {0};
    LtError error;
    LtStatus status = lt_place_entries(game, &placing) ? LT_OK : lt_fail_memory(&error);
    if (status == LT_OK) status = write_parts(game, &placing, folder, &error);
    if (status == LT_OK) status = write_link_options(game, kept, folder, &error);
    lt_placing_free(&placing);
    return status == LT_OK ? EXIT_FINE : lt_print_fault(folder, &error);
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    WebGame game = {.dry.own_types = own_types};
    const char *folder = NULL;
    Words sources = {0};
    Kept kept = {0};
    const Argument arguments[] = {
        {"PACK", .value = &game.dry.root},      {"--out", .value = &folder, .required = true},
        {"--sources", .values = &sources},      {"--all-formats", .is_set = &kept.all_formats},
        {"--shaping", .is_set = &kept.shaping},
    };
    if (!lt_parse_arguments(&lt_split_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;
    ExitStatus status = lt_web_game_open(&game, sources);
    if (status == EXIT_FINE) status = split(&game, kept, folder);
    lt_web_game_close(&game);
    return status;
}

const Command lt_split_command = {
    .name = "split",
    .usage = "PACK --out DIR [--sources FILE...] [--all-formats] [--shaping]",
    .summary = "Cuts a pack into downloads for the web. A web build runs this before it links.",
    .details = "It writes the parts into DIR/parts, describes them in DIR/parts.json, and lists in DIR/link.rsp the\n"
               "options with which the linker leaves out what the game does not use.\n\n"
               "  --out DIR          where they go\n"
               "  --sources FILE...  the game's code, as for gen. Without it, all is downloaded at the start\n"
               "  --all-formats      keeps every type and decoder\n"
               "  --shaping          keeps the shaping of text, even if no translation needs it\n",
    .run = run,
};
