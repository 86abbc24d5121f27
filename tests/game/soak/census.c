#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for sysconf */

#include "game/soak/census.h"

#include "types/image_files.h"

#include "base/file.h"

#include <malloc.h>
#include <unistd.h>

const char *const measure_names[MEASURE_COUNT] = {
    "textures", "buffers", "programs", "arrays", "targets", "files", "resident KiB",
};

/* GL cannot list its objects, so this tries each name up to well past a new one. */
static long count_names(const char *test, unsigned new_name) {
    unsigned char (*const is_alive)(unsigned) = GL(test, unsigned char, (unsigned));
    long count = 0;
    for (unsigned name = 1; name < new_name + 4096; name++) count += is_alive(name);
    return count;
}

static long count_objects(const char *generate, const char *release, const char *test) {
    unsigned name = 0;
    GL(generate, void, (int, unsigned *))(1, &name);
    GL(release, void, (int, const unsigned *))(1, &name);
    return count_names(test, name);
}

static long count_programs(void) {
    const unsigned name = GL("glCreateProgram", unsigned, (void))();
    GL("glDeleteProgram", void, (unsigned))(name);
    return count_names("glIsProgram", name) + count_names("glIsShader", name);
}

static LtStatus count_entry(const char *name, void *count) {
    (void)name;
    ++*(long *)count;
    return LT_OK;
}

/* The watcher opens a file for a moment when it has changed, so the least of a few looks counts. */
static long count_open_files(void) {
    long least = 0;
    for (int look = 0; look < 3; look++) {
        long count = 0;
        LtError error;
        assert_int_equal(lt_folder_list("/proc/self/fd", count_entry, &count, &error), LT_OK);
        least = look == 0 ? count : LT_MIN(least, count);
        pause_ms(1);
    }
    return least;
}

static long resident_kib(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    char line[256];
    FILE *figures = fopen("/proc/self/statm", "r");
    require(figures && fgets(line, sizeof line, figures));
    fclose(figures);
    return strtol(line + strcspn(line, " "), NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

Census take_census(void) {
    GL("glFinish", void, (void))();
    return (Census){{
        [TEXTURES] = count_objects("glGenTextures", "glDeleteTextures", "glIsTexture"),
        [BUFFERS] = count_objects("glGenBuffers", "glDeleteBuffers", "glIsBuffer"),
        [PROGRAMS] = count_programs(),
        [VERTEX_ARRAYS] = count_objects("glGenVertexArrays", "glDeleteVertexArrays", "glIsVertexArray"),
        [FRAMEBUFFERS] = count_objects("glGenFramebuffers", "glDeleteFramebuffers", "glIsFramebuffer"),
        [OPEN_FILES] = count_open_files(),
        [RESIDENT_KIB] = resident_kib(),
    }};
}
