/* How the work of mods, missing files, accents, rules and watching grows. */
#include "bench.h"

#include <stdlib.h>
#include <time.h>

static unsigned number_in(const char *input) {
    return (unsigned)strtoul(input, NULL, 10);
}

static LtScope *load_images(const char *root, size_t count, LtStoreDesc desc) {
    LtScope *scope = open_scope(root, desc);
    acquire_files(scope, "image", (Files){find_files(root, "**").paths, count});
    expect(lt_scope_wait(scope), NULL);
    return scope;
}

/* ---- Mods ---- */

enum { MOST_MODS = 200, ASSETS_UNDER_MODS = 1000 };

static void prepare_mods(void) {
    make_many_files();
    for (unsigned i = 0; i < MOST_MODS; i++) {
        save_png(text("mods/%u/images/set-000/sprite-%05u.png", i, i), GenImageColor(8, 8, BLUE));
    }
}

static Figures mount_one_byte(const char *root) {
    enum { TIMES = 1000 };
    LtStore *store = lt_scope_store(load_images(root, number_in(root), (LtStoreDesc){0}));
    const double start = lt_clock_ms();
    for (int i = 0; i < TIMES; i++) {
        expect(lt_mount_memory(store, "byte", &(LtMemoryFile){"byte", "x", 1}, 1, NULL), NULL);
        expect(lt_unmount(store, "byte"), NULL);
    }
    return (Figures){{(lt_clock_ms() - start) * 1000 / TIMES}};
}

static Figures mount_mods(const char *count) {
    LtScope *scope = load_images("3000", ASSETS_UNDER_MODS, (LtStoreDesc){0});
    LtStore *store = lt_scope_store(scope);
    const Files others = {find_files("3000", "**").paths + ASSETS_UNDER_MODS, ASSETS_UNDER_MODS};
    double start = lt_clock_ms();
    for (unsigned i = 0; i < number_in(count); i++) expect(lt_mount(store, text("mods/%u", i), NULL), NULL);
    Figures figures = {{lt_clock_ms() - start}};

    start = lt_clock_ms();
    acquire_files(scope, "image", others);
    expect(lt_scope_wait(scope), NULL);
    while (lt_store_stats(store).reloads < number_in(count)) lt_store_update(store);
    figures.of[1] = lt_clock_ms() - start;
    return figures;
}

static void report_mods(const Figures *medians) {
    print_growth("Mount and unmount one file, with 3,000 assets loaded", "µs", medians[0].of[0], medians[1].of[0], 0);
    print_growth("Mount 20 mods over 1,000 loaded assets", "ms", medians[2].of[0], medians[3].of[0], 1);
    print_growth("Then reload their files, and load 1,000 more", "ms", medians[2].of[1], medians[3].of[1], 1);
}

const Benchmark mods_benchmark = {
    .name = "mods",
    .table = GROWTH,
    .rounds = 5,
    .prepare = prepare_mods,
    .trials = {{mount_one_byte, "3000"}, {mount_one_byte, "30000"}, {mount_mods, "20"}, {mount_mods, "200"}},
    .report = report_mods,
};

/* ---- Missing files, and accents ---- */

static void make_flat_folder(const char *folder, unsigned count, const char *stem) {
    if (DirectoryExists(folder)) return;
    for (unsigned i = 0; i < count; i++) save_text(text("unfinished/%s-%06u.txt", stem, i), "note");
    shell("mv unfinished %s", folder);
}

static void prepare_missing(void) {
    make_flat_folder("10000-notes", 10000, "note");
    make_flat_folder("100000-notes", 100000, "note");
}

static void ignore_report(const LtReport *report, void *user) {
    (void)report, (void)user;
}

static Figures miss_files(const char *root) {
    LtScope *scope = lt_scope_create(lt_store_open(root, &(LtStoreDesc){.report = ignore_report}), NULL, "bench");
    const double start = lt_clock_ms();
    for (unsigned i = 0; i < number_in(root); i += 10)
        lt_acquire(scope, lt_data_id(lt_scope_store(scope), text("nose-%06u.txt", i)));
    if (lt_scope_wait(scope) != LT_NOT_FOUND) give_up("the files should be missing");
    return (Figures){{lt_clock_ms() - start}};
}

static void report_missing(const Figures *medians) {
    print_growth("1,000 missing files among 10,000, each with its hint", "ms", medians[0].of[0], medians[1].of[0], 1);
}

const Benchmark missing_benchmark = {
    .name = "missing",
    .table = GROWTH,
    .rounds = 3,
    .prepare = prepare_missing,
    .trials = {{miss_files, "10000-notes"}, {miss_files, "100000-notes"}},
    .report = report_missing,
};

static void prepare_accents(void) {
    make_flat_folder("3000-accents", 3000, "cafe\xCC\x81");
    make_flat_folder("30000-accents", 30000, "cafe\xCC\x81");
}

static Figures load_accents(const char *root) {
    const Files files = find_files(root, "*");
    LtScope *scope = open_scope(root, (LtStoreDesc){0});
    const double start = lt_clock_ms();
    acquire_files(scope, "data", files);
    expect(lt_scope_wait(scope), NULL);
    return (Figures){{lt_clock_ms() - start}};
}

static void report_accents(const Figures *medians) {
    print_growth("Load 3,000 files whose names have decomposed accents", "ms", medians[0].of[0], medians[1].of[0], 1);
}

const Benchmark accents_benchmark = {
    .name = "accents",
    .table = GROWTH,
    .rounds = 5,
    .prepare = prepare_accents,
    .trials = {{load_accents, "3000-accents"}, {load_accents, "30000-accents"}},
    .report = report_accents,
};

/* ---- Rules ---- */

static void copy_with_rules(const char *from, const char *suffix, unsigned count, const char *name,
                            const char *setting) {
    const char *folder = text("%s-%s", from, suffix);
    if (!DirectoryExists(folder)) shell("cp -al %s unfinished && mv unfinished %s", from, folder);
    LtBuffer rules = {0};
    for (unsigned i = 0; i < count; i++)
        lt_buffer_printf(&rules, "[[asset]]\nmatch = '**/%s-%05u.png'\n%s\n", name, i, setting);
    save(text("%s/" LT_CONFIG_FILE, folder), lt_buffer_bytes(&rules));
    lt_buffer_free(&rules);
}

static void prepare_rules(void) {
    make_many_files();
    copy_with_rules("3000", "rules", 1000, "sprite", "wrap = 'clamp'");
    copy_with_rules("30000", "rules", 1000, "sprite", "wrap = 'clamp'");
    copy_with_rules("30000", "dead", 500, "absent", "ignore = true");
}

static Figures acquire_all(const char *root) {
    const Files files = find_files(root, "**");
    LtScope *scope = open_scope(root, (LtStoreDesc){.workers = LT_NO_WORKERS});
    const double start = lt_clock_ms();
    acquire_files(scope, "image", files);
    return (Figures){{lt_clock_ms() - start}};
}

static Figures generate(const char *root) {
    shell("rm -rf output");
    const double start = lt_clock_ms();
    shell("'%s' gen %s --out output 2>/dev/null", TOOL, root);
    return (Figures){{lt_clock_ms() - start}};
}

static void report_rules(const Figures *medians) {
    print_growth("Acquire 3,000 assets under 1,000 rules that start with `**/`", "ms", medians[0].of[0],
                 medians[1].of[0], 1);
    print_growth("`gen` of the same", "ms", medians[2].of[0], medians[3].of[0], 1);
}

const Benchmark rules_benchmark = {
    .name = "rules",
    .table = GROWTH,
    .rounds = 5,
    .prepare = prepare_rules,
    .trials = {{acquire_all, "3000-rules"},
               {acquire_all, "30000-rules"},
               {generate, "3000-rules"},
               {generate, "30000-rules"}},
    .report = report_rules,
};

static void report_rule_cost(const Figures *medians) {
    print_budget("Acquiring 3,000 assets under 1,000 rules, against 3 times no rules", "ms", medians[0].of[0],
                 3 * medians[1].of[0]);
    print_budget("`gen` of 30,000 assets under 1,000 rules, against 3 times no rules", "ms", medians[2].of[0],
                 3 * medians[3].of[0]);
    print_budget("`gen` of 30,000 assets with 500 patterns that match nothing", "ms", medians[4].of[0], 2000);
}

const Benchmark rule_cost_benchmark = {
    .name = "rule-cost",
    .table = BUDGETS,
    .rounds = 5,
    .prepare = prepare_rules,
    .trials = {{acquire_all, "3000-rules"},
               {acquire_all, "3000"},
               {generate, "30000-rules"},
               {generate, "30000"},
               {generate, "30000-dead"}},
    .report = report_rule_cost,
};

/* ---- Watching ---- */

/* The share of a core that all threads take while nothing happens, and then how long a save takes to show. */
static Figures watch_idly(const char *root) {
    enum { IDLE_MS = 3000 };
    LtScope *scope = load_images(root, number_in(root), (LtStoreDesc){.hot_reload = true});
    lt_sleep_ms(1000);
    const clock_t before = clock();
    lt_sleep_ms(IDLE_MS);
    Figures figures = {{(double)(clock() - before) / CLOCKS_PER_SEC * 1000 / IDLE_MS * 100}};

    const double start = lt_clock_ms();
    shell("touch %s/images/set-003/sprite-01500.png", root);
    while (lt_store_stats(lt_scope_store(scope)).reloads == 0) run_frames(scope, 1);
    figures.of[1] = lt_clock_ms() - start;
    return figures;
}

static void report_idle_watch(const Figures *medians) {
    print_budget("Watching 3,000 files that do not change, share of a core", "%", medians[0].of[0], 3);
    print_budget("The same, 30,000 files", "%", medians[1].of[0], 3);
    print_budget("From a save to its reload, among 30,000 files", "ms", medians[1].of[1], 500);
}

const Benchmark idle_watch_benchmark = {
    .name = "idle-watch",
    .table = BUDGETS,
    .rounds = 3,
    .prepare = make_many_files,
    .trials = {{watch_idly, "3000"}, {watch_idly, "30000"}},
    .report = report_idle_watch,
};
