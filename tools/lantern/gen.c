/* `lantern gen`: writes the ids, and what each scene preloads. */
#include "base/file.h"
#include "base/text.h"
#include "dry_store.h"
#include "gen/dead_patterns.h"
#include "gen/emit.h"
#include "gen/faults.h"
#include "gen/project.h"
#include "gen/warnings.h"

#include <string.h>

/* The last name in a folder's path, once "." and ".." are followed. It is kept in `path`. NULL if there is none. */
static const char *own_name(const char *folder, char path[2 * LT_SYSTEM_PATH_SIZE]) {
    char working[LT_SYSTEM_PATH_SIZE];
    const bool is_relative = !lt_path_is_absolute(folder) && lt_working_folder(working);
    snprintf(path, (size_t)2 * LT_SYSTEM_PATH_SIZE, "%s/%s", is_relative ? working : "", folder);
    size_t steps_up = 0;
    for (char *end = path + strlen(path); end-- > path;) {
        if (*end != '/' && *end != '\\') continue;
        *end = '\0';
        const char *name = end + 1;
        if (lt_text_equal(name, "..")) {
            steps_up++;
        } else if (*name && !lt_text_equal(name, ".") && steps_up-- == 0) {
            return name;
        }
    }
    return NULL;
}

/* The types' own code needs raylib. */
static void print_advice(Project *project, const char *root) {
#if LT_HAS_RAYLIB
    for (size_t i = 0; i < project->inventory.list.count; i++) {
        const LtInventoryItem *item = &project->inventory.list.items[i];
        const LtTypeTool *tool = lt_dry_store_tool(item->type);
        if (!tool || !tool->advise || item->is_private || lt_vfs_settings(&project->vfs, item->file).type) continue;
        LtError advice;
        if (tool->advise(&project->vfs, item->file, &advice)) {
            lt_print_safely(stderr, "%s/%s: warning: %s\n", root, item->file, advice.cause);
        }
    }
#else
    (void)project;
    (void)root;
#endif
}

static ExitStatus generate(Project *project, const char *root, const char *folder, EmitOptions options) {
    if (options.namespaces && !lt_ids_add_aliases(&project->ids)) return lt_print_out_of_memory();
    const CollisionOptions against = {.with_raylib = !options.core, .with_aliases = options.namespaces};
    const ExitStatus patterns = lt_check_patterns(&project->ids, root, false);
    if (lt_check_collisions(&project->ids, root, against) != EXIT_FINE || patterns != EXIT_FINE) return EXIT_FAULTS;
    if (lt_print_warnings(&project->catalog, root) != EXIT_FINE) return EXIT_FAULTS;
    print_advice(project, root);
    options.draws_text = !options.core && lt_program_has_any(&project->catalog.program, "lt_text_draw lt_text_measure");

    Output output = {.allocator = project->ids.allocator};
    const bool emitted = lt_emit_files(&project->ids, &project->catalog, options, &output);
    const ExitStatus status = emitted ? lt_output_write(&output, folder) : lt_print_out_of_memory();
    lt_output_free(&output);
    return status;
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    const char *root = NULL, *folder = NULL;
    Words sources = {0};
    EmitOptions options = {0};
    const Argument arguments[] = {
        {"ASSETS", .value = &root},
        {"--out", .value = &folder, .required = true},
        {"--sources", .values = &sources},
        {"--core", .is_set = &options.core},
        {"--namespaces", .is_set = &options.namespaces},
    };
    if (!lt_parse_arguments(&lt_gen_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;

    char path[2 * LT_SYSTEM_PATH_SIZE];
    options.root = own_name(root, path);
    Project project;
    ExitStatus status = lt_project_open(&project, root, own_types, sources, NULL);
    if (status == EXIT_FINE) status = generate(&project, root, *folder ? folder : ".", options);
    lt_project_close(&project);
    return status;
}

const Command lt_gen_command = {
    .name = "gen",
    .usage = "ASSETS --out DIR [--sources FILE...] [--core] [--namespaces]",
    .summary = "Writes an id for each asset, and finds what each scene uses.",
    .details = "It writes assets.h, assets.c and a header for each top folder, each only if it has changed.\n\n"
               "  --out DIR          where they go\n"
               "  --sources FILE...  the game's C and C++; the headers that they include are read too.\n"
               "                     A folder stands for all the code in it, -IFOLDER is a place to look for\n"
               "                     headers, and @LIST is a file with one of these on each line\n"
               "  --core             include <lantern/core.h>, for a program without raylib\n"
               "  --namespaces       also declare C++ names such as assets::ui::RED_BUTTON\n",
    .run = run,
};
