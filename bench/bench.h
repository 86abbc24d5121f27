/* A benchmark is a few trials, each of which runs in a fresh process, and the rows that compare their medians.
 * The working directory holds the inputs; `supertux` in it is Debian's supertux-data. */
#ifndef BENCH_H
#define BENCH_H

#include "base/thread.h"
#include "vfs/vfs.h"

#include <lantern/lantern.h>

enum { MOST_TRIALS = 8, MOST_FIGURES = 6 };

/* What one trial measured. The first figure is its main one. */
typedef struct Figures {
    double of[MOST_FIGURES];
} Figures;

typedef struct Trial {
    Figures (*run)(const char *input);
    const char *input;
} Trial;

typedef enum Table { COMPARISONS, GROWTH, BUDGETS, LONG_FRAMES } Table;

typedef struct Benchmark {
    const char *name;
    Table table;
    int rounds;            /* 0: 7 */
    void (*prepare)(void); /* makes the inputs; may be NULL */
    Trial trials[MOST_TRIALS];
    void (*report)(const Figures *medians); /* in the order of the trials */
} Benchmark;

/* In the order that they run in. */
/* clang-format off */
#define EACH_BENCHMARK(X) \
    X(png) X(scene) X(cooking) X(jpeg) X(models) \
    X(sprites) X(atlas) X(map) X(sounds) X(fonts) X(text) X(lookup) X(zip) X(mount) \
    X(growth) X(ignored_case) X(tools) X(multipack) X(map_loading) X(own_types) X(mods) X(missing) X(accents) X(rules) \
    X(queue) X(watch) X(idle_watch) X(scan) X(rule_cost) X(seek) X(patch) X(save) \
    X(scene_frames) X(freeing) X(glob) X(large_model) X(large_font) X(new_glyphs) X(config_edit)
/* clang-format on */

#define DECLARE_BENCHMARK(name) extern const Benchmark name##_benchmark;
EACH_BENCHMARK(DECLARE_BENCHMARK)

/* ---- Rows: tables.c ---- */

void print_heading(Table table);

typedef struct Comparison {
    const char *work, *baseline_name, *unit;
    double baseline, lantern;
    double must, goal;                 /* how many times less than the baseline */
    const char *goal_text, *must_text; /* for those that are not stated that way */
    bool is_size; /* `must` and `goal` are the most that Lantern may take, as a multiple of the baseline */
} Comparison;

void print_comparison(Comparison row);

/* The same work at its usual size and at ten times that. `power` is 1 if it may grow with the count, and 0 if it may
 * not. */
void print_growth(const char *work, const char *unit, double small, double large, int power);

void print_budget(const char *work, const char *unit, double measured, double most);

/* The longest call that some work makes on the main thread, in that thread's CPU time: see `time_call`. */
typedef struct LongFrame {
    const char *work;
    double longest_ms;
    const char *driver_call; /* may be NULL: a call of the driver that the work needs, and that cannot be split */
    double driver_ms;        /* that call alone */
    double goal_ms;          /* 0: the frame budget */
} LongFrame;

void print_long_frame(LongFrame row);

/* ---- What trials share: support.c. Each ends the program if it fails. ---- */

_Noreturn void give_up(const char *format, ...) LT_PRINTF(1, 2);
void expect(LtStatus status, const LtError *error);
void shell(const char *format, ...) LT_PRINTF(1, 2);

/* printf into a string that lasts until the program ends. */
const char *text(const char *format, ...) LT_PRINTF(1, 2);

/* The files that match, as paths within the folder. They last until the program ends. */
typedef struct Files {
    const char *const *paths;
    size_t count;
} Files;
Files find_files(const char *folder, const char *pattern);

void save(const char *path, LtBytes bytes);
void save_png(const char *path, Image image);

void save_text(const char *path, const char *content);

/* The folders `3000`, `10000`, `30000` and `100000`, with as many small PNGs. */
void make_many_files(void);

/* Frees the buffers. It is in models.c. */
void save_glb(const char *path, LtBuffer *json, LtBuffer *data);

/* The folder `scene`, with the benchmark scene. It is in textures.c. */
void copy_scene(void);

void open_window(void);

/* Returns the time once GL has done all that it was asked to. */
double clock_after_gl_ms(void);

/* The CPU time that the calling thread has used. Waiting does not count, so other programs hardly change it. */
double thread_cpu_ms(void);

/* Call this after a call that began at `start_ms` of thread_cpu_ms. It raises `longest_ms` to what the call took. */
void time_call(double *longest_ms, double start_ms);

/* A scope in a new strict store. */
LtScope *open_scope(const char *root, LtStoreDesc desc);
void acquire_files(LtScope *scope, const char *type, Files files);

/* Runs frames at 60 Hz until the scope has loaded and `fewest` have passed, and times their calls of lt_store_update.
 */
typedef struct Updates {
    double total_ms, longest_ms; /* by the clock */
    double longest_cpu_ms;       /* by thread_cpu_ms */
    int count;
} Updates;
Updates run_frames(LtScope *scope, int fewest);

/* The most that this process, or any that it has run, has had resident. */
double peak_memory_mb(void);

#endif
