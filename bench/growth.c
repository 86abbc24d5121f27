/* How time and memory grow from 10,000 assets to 100,000. */
#include "bench.h"

/* ---- The store. The files load as images, so that the driver's own tables are not what is measured. ---- */

enum { ACQUIRE, LOAD, IDLE, RELEASE, STORE_MEMORY };

static Figures use_store(const char *folder) {
    enum { IDLE_UPDATES = 200000 };
    const Files files = find_files(folder, "**");
    Figures figures = {0};
    LtScope *scope = open_scope(folder, (LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE});
    LtStore *store = lt_scope_store(scope);

    double start = lt_clock_ms();
    acquire_files(scope, "image", files);
    figures.of[ACQUIRE] = lt_clock_ms() - start;
    expect(lt_scope_wait(scope), NULL);
    figures.of[LOAD] = lt_clock_ms() - start;

    start = lt_clock_ms();
    for (int i = 0; i < IDLE_UPDATES; i++) lt_store_update(store);
    figures.of[IDLE] = (lt_clock_ms() - start) * 1e6 / IDLE_UPDATES;

    start = lt_clock_ms();
    lt_scope_destroy(scope);
    while (lt_store_stats(store).unloads < files.count) lt_store_update(store);
    figures.of[RELEASE] = lt_clock_ms() - start;
    figures.of[STORE_MEMORY] = peak_memory_mb();
    return figures;
}

static void report_store(const Figures *medians) {
    print_growth("Acquire, 10,000 assets", "ms", medians[0].of[ACQUIRE], medians[1].of[ACQUIRE], 1);
    print_growth("Acquire and load", "ms", medians[0].of[LOAD], medians[1].of[LOAD], 1);
    print_growth("Idle update", "ns", medians[0].of[IDLE], medians[1].of[IDLE], 0);
    print_growth("Release and free", "ms", medians[0].of[RELEASE], medians[1].of[RELEASE], 1);
    print_growth("Peak memory of those", "MB", medians[0].of[STORE_MEMORY], medians[1].of[STORE_MEMORY], 1);
}

const Benchmark growth_benchmark = {
    .name = "growth",
    .table = GROWTH,
    .prepare = make_many_files,
    .trials = {{use_store, "10000"}, {use_store, "100000"}},
    .report = report_store,
};

/* ---- The tool, with no earlier output to reuse ---- */

static Figures run_tool(const char *arguments) {
    shell("rm -rf output");
    const double start = lt_clock_ms();
    shell("'%s' %s --out output", TOOL, arguments);
    return (Figures){{lt_clock_ms() - start, peak_memory_mb()}};
}

static void report_tools(const Figures *medians) {
    print_growth("`gen`, 10,000 assets", "ms", medians[0].of[0], medians[1].of[0], 1);
    print_growth("Peak memory of `gen`", "MB", medians[0].of[1], medians[1].of[1], 1);
    print_growth("`pack`", "ms", medians[2].of[0], medians[3].of[0], 1);
    print_growth("Peak memory of `pack`", "MB", medians[2].of[1], medians[3].of[1], 1);
}

const Benchmark tools_benchmark = {
    .name = "tools",
    .table = GROWTH,
    .rounds = 3,
    .prepare = make_many_files,
    .trials = {{run_tool, "gen 10000"}, {run_tool, "gen 100000"}, {run_tool, "pack 10000"}, {run_tool, "pack 100000"}},
    .report = report_tools,
};
