#include "vfs/top_folder.h"

#include "base/text.h"
#include "vfs/lookup.h"

#include <string.h>

/* Each question may cost a look at the disk, and a mod's first files tell as much as the rest. */
enum { MOST_FILES = 64, MOST_TOP_FOLDERS = 3 };

typedef struct Survey {
    const LtMount *game;
    size_t files;
    char top[LT_NAME_SIZE];      /* the first part of every path so far */
    char needless[LT_NAME_SIZE]; /* the folders without which a file fits the game, or "" */
} Survey;

static bool game_has_folder_of(const Survey *survey, const char *path) {
    char pattern[LT_NAME_SIZE];
    const size_t length = strcspn(path, "/");
    return path[length] && snprintf(pattern, sizeof pattern, "%.*s/**", (int)length, path) < (int)sizeof pattern &&
           lt_mount_has_match(survey->game, pattern);
}

static bool fits_game(const Survey *survey, const char *path) {
    return lt_text_equal(path, LT_CONFIG_FILE) || lt_mount_has(survey->game, path) || game_has_folder_of(survey, path);
}

/* LT_CANCELLED if the mod is as it should be. */
static LtStatus survey_file(const LtEntry *entry, void *context) {
    Survey *survey = context;
    const char *path = entry->path;
    if (entry->kind != LT_ENTRY_FILE) return LT_OK;
    const size_t length = strcspn(path, "/");
    if (!path[length])
        return lt_word_index_caseless("txt md url html pdf", lt_path_extension(path)) >= 0 && !fits_game(survey, path)
                   ? LT_OK
                   : LT_CANCELLED;
    if (survey->files++ == 0) {
        snprintf(survey->top, sizeof survey->top, "%.*s", (int)length, path);
        if (game_has_folder_of(survey, path)) return LT_CANCELLED;
    }
    if (!lt_path_within(path, survey->top)) return LT_CANCELLED;
    if (*survey->needless || survey->files > MOST_FILES) return LT_OK;

    const char *slash = path + length;
    for (int i = 0; slash && i < MOST_TOP_FOLDERS && !*survey->needless; i++, slash = strchr(slash + 1, '/')) {
        if (fits_game(survey, slash + 1))
            snprintf(survey->needless, sizeof survey->needless, "%.*s", (int)(slash - path), path);
    }
    return LT_OK;
}

bool lt_mount_has_top_folder(const LtVfs *vfs, const LtMount *mount, LtError *warning) {
    Survey survey = {.game = lt_mount_root(vfs)};
    if (!survey.game || mount->is_root || mount->is_pack || *mount->at) return false;
    const LtSource *source = mount->source;
    if (source->kind->list(source, "", LT_LIST_FILES, survey_file, &survey, warning) != LT_OK || !*survey.needless)
        return false;
    lt_fail(warning, LT_OK, "all its files are in the folder '%s', so they replace nothing of the game's; %s",
            survey.needless,
            mount->is_folder ? "move them out of that folder" : "make the zip again, from inside that folder");
    return true;
}
