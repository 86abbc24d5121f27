#include "base/text.h"
#include "types/list.h"
#include "vfs/vfs.h"

#include <string.h>

/* Takes a folder such as glsl330/ or glsl300es/ from in front of the file name. */
static void remove_variant_folder(char *path) {
    char *name = path + (lt_path_file_name(path) - path);
    if (name == path) return;
    char *folder = name - 1;
    while (folder > path && folder[-1] != '/') folder--;
    const size_t digits = lt_text_starts_with(folder, "glsl") ? strspn(folder + 4, "0123456789") : 0;
    const char *end = folder + 4 + digits;
    if (digits == 3 && (*end == '/' || lt_text_starts_with(end, "es/"))) memmove(folder, name, strlen(name) + 1);
}

static bool is_second_stage(LtVfs *vfs, const char *file) {
    const char *extension = lt_path_extension(file);
    const int spelling = lt_word_index("vs vert VS VERT", extension);
    if (spelling < 0) return false;
    static const char *const fragment_extensions[] = {"fs", "frag", "FS", "FRAG"};
    char fragment[LT_NAME_SIZE];
    snprintf(fragment, sizeof fragment, "%.*s%s", (int)(extension - file), file, fragment_extensions[spelling]);
    return lt_vfs_stamp(vfs, fragment) != 0;
}

/* One asset stands for both stages, and for every platform's variant. */
static bool find_shader(LtVfs *vfs, char *path) {
    if (is_second_stage(vfs, path)) return false;
    remove_variant_folder(path);
    return true;
}

static const LtOptionRow options[] = {{.key = "vertex", .kind = LT_OPTION_PATH}, {0}};

const LtTypeRow lt_shader_row = {
    .name = "shader",
    .phrase = "a shader",
    .id_prefix = "SHADER",
    .folder = "shaders",
    .options = options,
    .extensions = "fs vs frag vert",
    .find_asset = find_shader,
};
