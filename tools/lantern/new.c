/* `lantern new`: writes the game in template/ to a folder. */
#include "base/text.h"
#include "base/whole_file.h"
#include "command.h"

#include <errno.h>
#include <string.h>

typedef struct TemplateFile {
    const char *path;
    LtBytes bytes; /* with a zero after them */
} TemplateFile;

static const TemplateFile template_files[] = {
#include "template_files.inc"
};

enum { MOST_NAME_BYTES = 48 };

typedef struct Project {
    const char *folder;
    char name[MOST_NAME_BYTES + sizeof "-game"]; /* for @NAME@ */
    char lantern[LT_SYSTEM_PATH_SIZE];           /* for @LANTERN@ */
} Project;

/* Names that CMake, Lantern or the build folder already use. */
static const char *const taken_names =
    "all all_build assets clean cmakefiles depend edit_cache glfw help install lantern lantern_commands lantern_core "
    "lantern_tool m makefile package package_source preinstall rebuild_cache raylib release run_tests serve src test "
    "web zero_check";

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

static bool suits_a_target(char c) {
    return (lt_ascii_lower(c) >= 'a' && lt_ascii_lower(c) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

/* The last part of the folder's path, in the characters that CMake allows: "My game!" gives "My-game". */
static void choose_name(Project *project) {
    char here[LT_SYSTEM_PATH_SIZE];
    const bool is_here = lt_word_index(". ./ .\\", project->folder) >= 0 && lt_working_folder(here);
    const char *path = is_here ? here : project->folder;
    size_t end = strlen(path);
    while (end > 0 && is_separator(path[end - 1])) end--;
    size_t start = end;
    while (start > 0 && !is_separator(path[start - 1])) start--;

    char *name = project->name;
    size_t size = 0;
    for (size_t i = start; i < end && size + 2 <= MOST_NAME_BYTES; i++) {
        if (!suits_a_target(path[i])) continue;
        if (size > 0 && !suits_a_target(path[i - 1])) name[size++] = '-';
        name[size++] = path[i];
    }
    name[size] = '\0';
    if (size == 0) memcpy(name, "game", sizeof "game");
    if (lt_word_index_caseless(taken_names, name) >= 0) memcpy(name + size, "-game", sizeof "-game");
}

static void drop_last_part(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) *slash = '\0';
}

/* An installed tool is in PREFIX/bin. In a build tree, the package is beside the tool. */
static void find_lantern(Project *project) {
    char *folder = project->lantern;
    if (!lt_executable_path(folder)) folder[0] = '\0';
    drop_last_part(folder);
    char package[LT_SYSTEM_PATH_SIZE + sizeof "/lanternConfig.cmake"];
    snprintf(package, sizeof package, "%s/lanternConfig.cmake", folder);
    if (lt_file_info(package).kind == LT_FILE_MISSING) drop_last_part(folder);
}

static void append_for_cmake(LtBuffer *out, const char *text) {
    for (; *text; text++) {
        if (strchr("\"$\\", *text)) lt_buffer_append_string(out, "\\");
        lt_buffer_append(out, text, 1);
    }
}

static void fill_in(const Project *project, const TemplateFile *file, LtBuffer *out) {
    if (lt_text_starts_with(file->path, "assets/")) {
        lt_buffer_append(out, file->bytes.data, file->bytes.size);
        return;
    }
    for (const char *text = (const char *)file->bytes.data; *text;) {
        if (lt_text_starts_with(text, "@NAME@")) {
            lt_buffer_append_string(out, project->name);
            text += strlen("@NAME@");
        } else if (lt_text_starts_with(text, "@LANTERN@")) {
            append_for_cmake(out, project->lantern);
            text += strlen("@LANTERN@");
        } else {
            lt_buffer_append(out, text++, 1);
        }
    }
}

static bool place_of(const Project *project, size_t number, char path[LT_SYSTEM_PATH_SIZE]) {
    const char *separator = lt_text_ends_with(project->folder, "/") ? "" : "/";
    const int size =
        snprintf(path, LT_SYSTEM_PATH_SIZE, "%s%s%s", project->folder, separator, template_files[number].path);
    return size < LT_SYSTEM_PATH_SIZE;
}

/* Names each file that is in the way. */
static bool has_room(const Project *project) {
    const LtFileKind kind = lt_file_info(project->folder).kind;
    if (kind != LT_FILE_MISSING && kind != LT_FILE_FOLDER) {
        fprintf(stderr, "%s: this is a file; name a folder for the game\n", project->folder);
        return false;
    }
    bool is_clear = true;
    for (size_t i = 0; i < LT_COUNT(template_files); i++) {
        char path[LT_SYSTEM_PATH_SIZE];
        if (!place_of(project, i, path)) {
            fprintf(stderr, "%s: the path is too long; choose a shorter one\n", project->folder);
            return false;
        }
        if (lt_file_info(path).kind == LT_FILE_MISSING) continue;
        fprintf(stderr, "%s: exists already, so nothing was written; move it away, or name another folder\n", path);
        is_clear = false;
    }
    return is_clear;
}

/* The "x" refuses what has_room cannot see: a link to nowhere, or a file that has appeared since. */
static LtStatus create_file(const char *path, LtBytes bytes, LtError *error) {
    LT_TRY(lt_folder_create_above(path, error));
    FILE *stream = lt_stream_open(path, "wbx");
    if (!stream) return lt_fail(error, LT_IO_ERROR, "cannot be created: %s", strerror(errno));
    const bool written = fwrite(bytes.data, 1, bytes.size, stream) == bytes.size;
    if (fclose(stream) == 0 && written) return LT_OK;
    lt_fail(error, LT_IO_ERROR, "cannot be written: %s", strerror(errno));
    lt_file_remove(path);
    return LT_IO_ERROR;
}

/* All the files or none, so that the command can be tried again. */
static ExitStatus write_project(const Project *project) {
    char path[LT_SYSTEM_PATH_SIZE];
    for (size_t i = 0; i < LT_COUNT(template_files); i++) {
        LtError error;
        LtBuffer content = {0};
        place_of(project, i, path);
        fill_in(project, &template_files[i], &content);
        const LtStatus status =
            content.failed ? lt_fail_memory(&error) : create_file(path, lt_buffer_bytes(&content), &error);
        lt_buffer_free(&content);
        if (status == LT_OK) continue;

        lt_print_fault(path, &error);
        while (i-- > 0 && place_of(project, i, path)) lt_file_remove(path);
        return EXIT_FAULTS;
    }
    return EXIT_FINE;
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    (void)own_types;
    Project project = {0};
    const Argument arguments[] = {{"DIR", .value = &project.folder}};
    if (!lt_parse_arguments(&lt_new_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;
    if (!project.folder[0]) {
        fputs("lantern new: DIR is empty; name a folder, or . for this one\n", stderr);
        return EXIT_USAGE;
    }
    choose_name(&project);
    find_lantern(&project);
    if (!has_room(&project) || write_project(&project) != EXIT_FINE) return EXIT_FAULTS;

    printf("Wrote a game in '%s'. To play it, run this in that folder:\n\n"
           "    cmake -B build\n    cmake --build build\n    build/%s\n\n"
           "Its README.md says how to release it for the desktop and the web.\n",
           project.folder, project.name);
    return EXIT_FINE;
}

const Command lt_new_command = {
    .name = "new",
    .usage = "DIR",
    .summary = "Writes a small game that builds and runs.",
    .details =
        "The game has two scenes, some assets, a CMake project and a README, and takes its name from DIR. It finds\n"
        "the Lantern that this tool belongs to. If any of its files exists already, nothing is written.\n",
    .run = run,
};
