#include "gen/warnings.h"

#include "gen/faults.h"

static void print_unknown_scenes(const Catalog *catalog, const char *root) {
    for (size_t i = 0; catalog->program.sources.count > 0 && i < catalog->scenes.count; i++) {
        const CatalogScene *scene = &catalog->scenes.items[i];
        if (scene->roots.count > 0) continue;
        const char *nearest = lt_catalog_nearest_scene(catalog, scene->name);
        const LtNamedPatterns *key = scene->listed;
        LtError error;
        if (nearest) {
            lt_fail_at(&error, key->line, key->column, "warning: no scene has the .name '%s'; did you mean '%s'?",
                       scene->name, nearest);
        } else if (catalog->program.warnings.count == 0) {
            lt_fail_at(&error, key->line, key->column, "warning: no scene in the sources has the .name '%s'",
                       scene->name);
        } else {
            continue; /* it may be one whose name the scan could not tell */
        }
        lt_print_config_error(root, &error);
    }
}

ExitStatus lt_print_warnings(Catalog *catalog, const char *root) {
    const Program *program = &catalog->program;
    print_unknown_scenes(catalog, root);
    lt_warn_of_globals(catalog);
    lt_warn_of_pasting(catalog);
    lt_warn_of_windows_names(catalog);
    for (size_t i = 0; i < program->warnings.count; i++) {
        const Warning *warning = &program->warnings.items[i];
        lt_print_safely(stderr, "%s:%d:%d: warning: %s\n", warning->path, warning->line, warning->column,
                        warning->text);
    }
    return program->failed ? lt_print_out_of_memory() : EXIT_FINE;
}
