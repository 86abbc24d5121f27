/* Reading and mounting zips, against PhysFS and libzip. */
#include "bench.h"

#include <physfs.h>
#include <stdlib.h>
#include <zip.h>

/* ---- Reading. The figures are the time, and the bytes that were read. ---- */

static void zip_game_data(void) {
    if (!FileExists("data.zip")) shell("cd supertux && zip -qr \"$OLDPWD/data.zip\" levels scripts sounds");
}

static Figures physfs_reads(const char *path) {
    const Files files = find_files(path, "**");
    if (!PHYSFS_init(NULL) || !PHYSFS_mount(path, NULL, 1)) give_up("PhysFS cannot mount %s", path);
    double bytes = 0;
    const double start = lt_clock_ms();
    for (size_t i = 0; i < files.count; i++) {
        PHYSFS_File *file = PHYSFS_openRead(files.paths[i]);
        if (!file) give_up("PhysFS cannot open %s", files.paths[i]);
        const size_t size = (size_t)PHYSFS_fileLength(file);
        void *buffer = malloc(size);
        bytes += (double)PHYSFS_readBytes(file, buffer, size);
        PHYSFS_close(file);
        free(buffer);
    }
    return (Figures){{lt_clock_ms() - start, bytes}};
}

static Figures lantern_reads(const char *path) {
    const Files files = find_files(path, "**");
    LtVfs vfs;
    LtMount *mount = NULL;
    LtError error;
    lt_vfs_init(&vfs, NULL, NULL);
    expect(lt_vfs_mount(&vfs, path, path, NULL, &mount, &error), &error);
    double bytes = 0;
    const double start = lt_clock_ms();
    for (size_t i = 0; i < files.count; i++) {
        LtBuffer buffer = {0};
        expect(lt_vfs_read_whole(&vfs, files.paths[i], &buffer, &error), &error);
        bytes += (double)buffer.size;
        lt_buffer_free(&buffer);
    }
    return (Figures){{lt_clock_ms() - start, bytes}};
}

static void report_reading(const Figures *medians) {
    if (medians[0].of[1] != medians[1].of[1]) give_up("PhysFS and Lantern read different amounts");
    print_comparison((Comparison){text("Reading a deflated zip, %.0f MB", medians[0].of[1] / 1e6), "PhysFS", "ms",
                                  medians[0].of[0], medians[1].of[0], .must = 1.6, .goal = 1.9});
}

const Benchmark zip_benchmark = {
    .name = "zip",
    .prepare = zip_game_data,
    .trials = {{physfs_reads, "data.zip"}, {lantern_reads, "data.zip"}},
    .report = report_reading,
};

/* ---- Mounting ---- */

#define LAST_ENTRY "images/set-199/sprite-99999.png"

static void zip_many_files(void) {
    make_many_files();
    if (!FileExists("100000.zip")) shell("cd 100000 && zip -qrD ../100000.zip .");
}

static Figures libzip_mounts(const char *path) {
    const double start = lt_clock_ms();
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    const Figures figures = {{lt_clock_ms() - start}};
    if (!zip || zip_name_locate(zip, LAST_ENTRY, 0) < 0) give_up("libzip cannot mount %s", path);
    return figures;
}

static Figures lantern_mounts(const char *path) {
    LtScope *scope = open_scope(NULL, (LtStoreDesc){0});
    const double start = lt_clock_ms();
    expect(lt_mount(lt_scope_store(scope), path, NULL), NULL);
    const Figures figures = {{lt_clock_ms() - start}};
    lt_load_data(scope, LAST_ENTRY);
    return figures;
}

static void report_mounting(const Figures *medians) {
    print_comparison((Comparison){"Mounting 100,000 entries", "libzip", "ms", medians[0].of[0], medians[1].of[0],
                                  .must = 20, .goal = 40});
}

const Benchmark mount_benchmark = {
    .name = "mount",
    .prepare = zip_many_files,
    .trials = {{libzip_mounts, "100000.zip"}, {lantern_mounts, "100000.zip"}},
    .report = report_mounting,
};
