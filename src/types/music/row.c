#include "base/text.h"
#include "types/audio/parse/extensions.h"
#include "types/audio/parse/loop_options.h"
#include "types/list.h"

#include <stdio.h>
#include <string.h>

static bool is_in_music_folder(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; path = slash + 1, slash = strchr(path, '/')) {
        char folder[8];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (lt_text_equal_caseless(folder, "music")) return true;
    }
    return false;
}

static bool is_music(LtVfs *vfs, const char *path, const char *extension) {
    (void)vfs;
    return lt_word_index_caseless(LT_MODULE_EXTENSIONS, extension) >= 0 || is_in_music_folder(path);
}

const LtTypeRow lt_music_row = {
    .name = "music",
    .phrase = "music",
    .id_prefix = "MUS",
    .folder = "music",
    .options = lt_loop_options,
    .extensions = LT_SAMPLED_EXTENSIONS " " LT_MODULE_EXTENSIONS,
    .probe = is_music,
};
