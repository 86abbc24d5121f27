/* Loading from one folder of a disk that ignores case, as macOS's does. Here each name has a link in the other case,
 * which makes the store take the same steps as on such a disk. */
#include "bench.h"

#include <unistd.h>

static const char *folder_for(unsigned count) {
    return text("ignored-case-%u", count);
}

static void make_folders(void) {
    for (unsigned count = 10000; count <= 100000; count *= 10) {
        if (DirectoryExists(folder_for(count))) continue;
        shell("rm -rf unfinished");
        for (unsigned i = 0; i < count; i++) {
            const char *name = text("note-%06u.txt", i);
            save(text("unfinished/%s", name), (LtBytes){(const unsigned char *)"note", 4});
            if (symlink(name, text("unfinished/NOTE-%06u.TXT", i)) != 0) give_up("cannot link '%s'", name);
        }
        shell("mv unfinished %s", folder_for(count));
    }
}

static Figures load_folder(const char *folder) {
    const Files files = find_files(folder, "*.txt");
    LtScope *scope = open_scope(folder, (LtStoreDesc){0});
    const double start = lt_clock_ms();
    acquire_files(scope, "data", files);
    expect(lt_scope_wait(scope), NULL);
    return (Figures){{lt_clock_ms() - start}};
}

static void report(const Figures *medians) {
    print_growth("Load 10,000 files from a disk that ignores case (simulated)", "ms", medians[0].of[0],
                 medians[1].of[0], 1);
}

const Benchmark ignored_case_benchmark = {
    .name = "case",
    .table = GROWTH,
    .rounds = 3,
    .prepare = make_folders,
    .trials = {{load_folder, "ignored-case-10000"}, {load_folder, "ignored-case-100000"}},
    .report = report,
};
