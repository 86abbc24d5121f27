#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for setenv */

#include "support/testing.h"

#include "base/arena.h"
#include "base/thread.h"
#include "base/whole_file.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#else
#include <sys/wait.h>
#endif

static LtArena kept;
static const char *scratch_root;

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, part) != NULL) == wanted) return;
    print_error("'%s' should %sbe in:\n%s\n", part, wanted ? "" : "not ", text);
    _fail(file, line);
}

const char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = lt_arena_allocate(&kept, size, 1);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

LtBytes bytes_of(const char *text) {
    return (LtBytes){(const unsigned char *)text, strlen(text)};
}

LtBytes keep_bytes(LtBuffer *buffer) {
    require(!buffer->failed);
    const LtBytes bytes = {(unsigned char *)lt_arena_duplicate(&kept, buffer->data, buffer->size), buffer->size};
    lt_buffer_free(buffer);
    return bytes;
}

static void remove_tree(const char *path);

static LtStatus remove_child(const char *name, void *folder) {
    char path[LT_SYSTEM_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    remove_tree(path);
    return LT_OK;
}

/* Removing comes before listing, so that a symbolic link is never followed. */
static void remove_tree(const char *path) {
    LtError error;
    if (!lt_file_remove(path) && lt_folder_list(path, remove_child, (void *)path, &error) == LT_OK)
        lt_file_remove(path);
}

static void remove_scratch(void) {
    remove_tree(scratch_root);
}

const char *scratch_folder(void) {
    static int count;
    if (!scratch_root) {
        scratch_root = format("%s/scratch/%u", BUILD_DIR, (unsigned)lt_process_id());
        remove_scratch();
        atexit(remove_scratch);
    }
    const char *folder = format("%s/%d", scratch_root, ++count);
    LtError error;
    assert_int_equal(lt_folder_create_above(format("%s/", folder), &error), LT_OK);
    return folder;
}

const char *write_file(const char *folder, const char *path, const void *bytes, size_t size) {
    const char *whole = format("%s/%s", folder, path);
    LtError error;
    assert_int_equal(lt_folder_create_above(whole, &error), LT_OK);
    FILE *stream = lt_stream_open(whole, "wb");
    require(stream);
    if (size > 0) assert_int_equal(fwrite(bytes, 1, size, stream), size);
    fclose(stream);
    return whole;
}

const char *write_text(const char *folder, const char *path, const char *text) {
    return write_file(folder, path, text, strlen(text));
}

LtBytes read_file(const char *path) {
    LtBuffer buffer = {0};
    LtError error;
    if (lt_file_read_whole(path, &buffer, &error) != LT_OK) fail_msg("%s: %s", path, error.cause);
    return keep_bytes(&buffer);
}

const char *read_text(const char *path) {
    return (const char *)read_file(path).data;
}

bool file_exists(const char *path) {
    return lt_file_info(path).kind != LT_FILE_MISSING;
}

static const char *if_present(const char *path) {
    return file_exists(path) ? path : NULL;
}

/* The line tells scripts/report-skips.sh that this test compares Lantern with other people's files. */
static const char *outside_data(const char *path) {
    print_message("[ DATA     ] %s\n", path);
    return if_present(path);
}

const char *test_data(const char *path) {
    return outside_data(format("%s/%s", TEST_DATA_DIR, path));
}

const char *cache_folder(void) {
    if (getenv("LANTERN_CACHE")) return getenv("LANTERN_CACHE");
    if (getenv("XDG_CACHE_HOME")) return format("%s/lantern", getenv("XDG_CACHE_HOME"));
    return format("%s/.cache/lantern", getenv("HOME") ? getenv("HOME") : "");
}

const char *package_data(const char *package, const char *path) {
    return outside_data(format("%s/data/%s/%s", cache_folder(), package, path));
}

#ifdef _WIN32

void set_variable(const char *name, const char *value) {
    wchar_t wide[LT_SYSTEM_PATH_SIZE];
    require(MultiByteToWideChar(CP_UTF8, 0, format("%s=%s", name, value ? value : ""), -1, wide, LT_COUNT(wide)) > 0);
    assert_int_equal(_wputenv(wide), 0);
}

/* Under wine the shell is the host's, which cannot be waited for; so it leaves its status in a file. */
static int run_in_shell(const char *command, const char *folder) {
    const char *status = format("%s/status", folder);
    const char *script =
        write_text(folder, "script", format("%s\necho $? >'%s~'\nmv '%s~' '%s'\n", command, status, status, status));
    require(_spawnl(_P_NOWAIT, SHELL, "sh", format("\"%s\"", script), NULL) != -1);
    while (!file_exists(status)) pause_ms(5);
    return atoi(read_text(status));
}

/* Without the carriage returns that printf adds here. */
static const char *read_output(const char *path) {
    char *text = (char *)read_text(path), *end = text;
    for (const char *c = text; *c; c++) {
        if (c[0] != '\r' || c[1] != '\n') *end++ = *c;
    }
    *end = '\0';
    return text;
}

#else

void set_variable(const char *name, const char *value) {
    assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

static int run_in_shell(const char *command, const char *folder) {
    (void)folder;
    const int status = system(command);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const char *read_output(const char *path) {
    return read_text(path);
}

#endif

Run run(const char *pattern, ...) {
    char command[8192];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(command, sizeof command, pattern, arguments);
    va_end(arguments);

    const char *folder = scratch_folder();
    const int status = run_in_shell(format("(%s) >\"%s/out\" 2>\"%s/err\"", command, folder, folder), folder);
    return (Run){status, read_output(format("%s/out", folder)), read_output(format("%s/err", folder))};
}

Run must(Run result) {
    if (result.status != 0) fail_msg("%s%s", result.out, result.err);
    return result;
}

void record_report(const LtReport *report, void *reports) {
    Reports *record = reports;
    record->count++;
    record->of_kind[report->kind]++;
    record->last_status = report->status;
    snprintf(record->last, sizeof record->last, "%s", report->message);
    size_t used = strlen(record->all);
    snprintf(record->all + used, sizeof record->all - used, "%s\n", report->message);
}

void pause_ms(int duration_ms) {
    lt_sleep_ms(duration_ms);
}

const char *on_one_line(const char *json) {
    LtBuffer line = {0};
    for (size_t length; *json; json += length + strspn(json + length, "\r\n ")) {
        length = strcspn(json, "\r\n");
        lt_buffer_append(&line, json, length);
        if (length > 0 && json[length - 1] == ',') lt_buffer_append_string(&line, " ");
    }
    const char *kept = format("%s", lt_buffer_string(&line));
    lt_buffer_free(&line);
    return kept;
}

const char *new_data_folder(void) {
    const char *home = format("%s/Zo\xC3\xAB d'\xE5\xB1\xB1 home", scratch_folder());
#ifdef __APPLE__
    set_variable("HOME", home);
#endif
    set_variable("APPDATA", home);
    set_variable("XDG_DATA_HOME", home);
    char path[LT_SYSTEM_PATH_SIZE];
    LtError error;
    assert_int_equal(lt_user_data_folder(path, &error), LT_OK);
    return format("%s", path);
}
