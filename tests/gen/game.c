#include "game.h"

#include "gen/warnings.h"

const char *make_game(const char *assets) {
    const char *game = scratch_folder();
    write_text(game, "assets/.keep", "");
    for (size_t length; *assets; assets += length + (assets[length] == ' ')) {
        length = strcspn(assets, " ");
        write_text(game, format("assets/%.*s", (int)length, assets), "");
    }
    return game;
}

Run generate(const char *game, const char *arguments) {
    return run("cd '%s' && " TOOL " gen assets --out out %s", game, arguments);
}

static void describe_scene(LtBuffer *text, const Catalog *catalog, const CatalogScene *scene) {
    lt_buffer_append_string(text, scene->name);
    if (scene->parent) lt_buffer_printf(text, "(%s)", scene->parent->name);
    lt_buffer_append_string(text, ":");
    for (size_t i = 0; i < scene->assets.count; i++) {
        lt_buffer_printf(text, " %s", catalog->ids->items[scene->assets.items[i]].symbol);
    }
    for (size_t i = 0; i < scene->next.count && scene != &catalog->game; i++) {
        lt_buffer_printf(text, "%s %s", i == 0 ? " ->" : "", catalog->scenes.items[scene->next.items[i]].name);
    }
    lt_buffer_append_string(text, "\n");
}

const char *scan_game(const char *game) {
    Project project;
    char *const sources[] = {(char *)game};
    require(lt_project_open(&project, format("%s/assets", game), NULL, (Words){sources, 1}, NULL) == EXIT_FINE);
    Catalog *catalog = &project.catalog;
    LtBuffer text = {0};
    for (size_t i = 0; i < catalog->scenes.count; i++) describe_scene(&text, catalog, &catalog->scenes.items[i]);
    if (catalog->game.assets.count > 0) describe_scene(&text, catalog, &catalog->game);

    lt_warn_of_globals(catalog);
    lt_warn_of_pasting(catalog);
    for (size_t i = 0; i < catalog->program.warnings.count; i++) {
        const Warning *warning = &catalog->program.warnings.items[i];
        lt_buffer_printf(&text, "%s:%d: %s\n", lt_path_file_name(warning->path), warning->line, warning->text);
    }
    const char *result = format("%s", lt_buffer_string(&text));
    lt_buffer_free(&text);
    lt_project_close(&project);
    return result;
}
