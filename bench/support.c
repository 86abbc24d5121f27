#include "bench.h"

#include "base/whole_file.h"

#include <rlgl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    exit(1);
}

void expect(LtStatus status, const LtError *error) {
    if (status != LT_OK) give_up("%s", error ? error->cause : lt_status_name(status));
}

static const char *text_from_list(const char *format, va_list arguments) LT_PRINTF(1, 0);
static const char *text_from_list(const char *format, va_list arguments) {
    static LtArena strings;
    char buffer[LT_SYSTEM_PATH_SIZE];
    vsnprintf(buffer, sizeof buffer, format, arguments);
    const char *string = lt_arena_duplicate_string(&strings, buffer);
    if (!string) give_up("out of memory");
    return string;
}

const char *text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *string = text_from_list(format, arguments);
    va_end(arguments);
    return string;
}

void shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = text_from_list(format, arguments);
    va_end(arguments);
    if (system(text("{ %s; } >log 2>&1 || { cat log >&2; exit 1; }", command)) != 0) give_up("failed: %s", command);
}

Files find_files(const char *folder, const char *pattern) {
    LtVfs vfs;
    LtMount *mount = NULL;
    LtPaths paths = {0};
    LtError error;
    lt_vfs_init(&vfs, NULL, NULL);
    expect(lt_vfs_mount(&vfs, folder, folder, NULL, &mount, &error), &error);
    expect(lt_vfs_glob(&vfs, pattern, &paths, &error), &error);
    lt_vfs_destroy(&vfs);
    if (paths.list.count == 0) give_up("%s has no %s", folder, pattern);
    return (Files){paths.list.items, paths.list.count};
}

void save(const char *path, LtBytes bytes) {
    LtError error;
    expect(lt_folder_create_above(path, &error), &error);
    if (!SaveFileData(path, (void *)bytes.data, (int)bytes.size)) give_up("cannot write %s", path);
}

void save_text(const char *path, const char *content) {
    save(path, (LtBytes){(const unsigned char *)content, strlen(content)});
}

void save_png(const char *path, Image image) {
    int size = 0;
    unsigned char *png = ExportImageToMemory(image, ".png", &size);
    save(path, (LtBytes){png, (size_t)size});
    MemFree(png);
    UnloadImage(image);
}

void make_many_files(void) {
    for (unsigned count = 10000; count <= 100000; count *= 10) {
        if (DirectoryExists(text("%u", count))) continue;
        for (unsigned i = 0; i < count; i++) {
            save_png(text("unfinished/images/set-%03u/sprite-%05u.png", i / 500, i),
                     GenImageColor(8, 8, GetColor(i << 8 | 255)));
        }
        shell("mv unfinished %u", count);
    }
    for (unsigned count = 3000; count <= 30000; count *= 10) {
        if (DirectoryExists(text("%u", count))) continue;
        shell("mkdir -p unfinished/images && cp -al $(ls -d 100000/images/* | head -n %u) unfinished/images",
              count / 500);
        shell("mv unfinished %u", count);
    }
}

void open_window(void) {
    InitWindow(320, 180, "bench");
    if (!IsWindowReady()) give_up("there is no display");
    /* The driver starts up in the first frame. */
    BeginDrawing();
    ClearBackground(BLACK);
    EndDrawing();
}

double clock_after_gl_ms(void) {
    void (*finish)(void) = NULL;
    const void *address = rlGetProcAddress("glFinish");
    memcpy(&finish, &address, sizeof finish);
    finish();
    return lt_clock_ms();
}

double thread_cpu_ms(void) {
    struct timespec used;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) != 0) give_up("cannot read the thread's CPU time");
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

void time_call(double *longest_ms, double start_ms) {
    const double took_ms = thread_cpu_ms() - start_ms;
    *longest_ms = LT_MAX(*longest_ms, took_ms);
}

LtScope *open_scope(const char *root, LtStoreDesc desc) {
    desc.strict = true;
    LtScope *scope = lt_scope_create(lt_store_open(root, &desc), NULL, "bench");
    if (!scope) give_up("cannot open %s", root);
    return scope;
}

void acquire_files(LtScope *scope, const char *type, Files files) {
    for (size_t i = 0; i < files.count; i++)
        lt_acquire(scope, lt_asset_id(lt_scope_store(scope), type, files.paths[i]));
}

Updates run_frames(LtScope *scope, int fewest) {
    const double frame_ms = 1000.0 / 60;
    Updates updates = {0};
    for (; updates.count < fewest || lt_scope_status(scope, NULL) == LT_PENDING; updates.count++) {
        const double cpu_start = thread_cpu_ms();
        const double start = lt_clock_ms();
        lt_store_update(lt_scope_store(scope));
        const double took = lt_clock_ms() - start;
        time_call(&updates.longest_cpu_ms, cpu_start);
        updates.total_ms += took;
        updates.longest_ms = LT_MAX(updates.longest_ms, took);
        if (IsWindowReady()) {
            BeginDrawing();
            ClearBackground(BLACK);
            EndDrawing();
        }
        const int spare_ms = (int)(start + frame_ms - lt_clock_ms());
        if (spare_ms > 0) lt_sleep_ms(spare_ms);
    }
    expect(lt_scope_status(scope, NULL), NULL);
    return updates;
}

double peak_memory_mb(void) {
    struct rusage own;
    struct rusage children;
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    return (double)LT_MAX(own.ru_maxrss, children.ru_maxrss) * 1024 / 1e6;
}
