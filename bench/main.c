/* Runs the benchmarks that are named, or all, and prints their tables as Markdown. */
#include "bench.h"

#include "base/text.h"

#include <stdlib.h>

enum { USUAL_ROUNDS = 7 };

#define ADDRESS_OF(name) &name##_benchmark,
static const Benchmark *const benchmarks[] = {EACH_BENCHMARK(ADDRESS_OF)};

static const Benchmark *find_benchmark(const char *name) {
    const char *names = "";
    for (size_t i = 0; i < LT_COUNT(benchmarks); i++) {
        if (lt_text_equal(benchmarks[i]->name, name)) return benchmarks[i];
        names = text("%s %s", names, benchmarks[i]->name);
    }
    give_up("there is no benchmark called '%s'; there are:%s", name, names);
}

/* `lantern_bench --trial NAME NUMBER` is the fresh process, and the thing to give a profiler. */
static int run_trial(const Benchmark *benchmark, unsigned long number) {
    if (number >= MOST_TRIALS || !benchmark->trials[number].run)
        give_up("%s has no trial %lu", benchmark->name, number);
    const Figures figures = benchmark->trials[number].run(benchmark->trials[number].input);
    for (size_t i = 0; i < MOST_FIGURES; i++) printf("%.9g ", figures.of[i]);
    printf("\n");
    return 0;
}

static Figures measure(const char *program, const Benchmark *benchmark, size_t number) {
    const char *command = text("'%s' --trial %s %zu", program, benchmark->name, number);
    char line[256];
    FILE *child = popen(command, "r");
    if (!child || !fgets(line, sizeof line, child) || pclose(child) != 0) give_up("failed: %s", command);
    Figures figures;
    char *rest = line;
    for (size_t i = 0; i < MOST_FIGURES; i++) figures.of[i] = strtod(rest, &rest);
    return figures;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Figures median(const Figures *rounds, size_t count) {
    Figures middle;
    for (size_t figure = 0; figure < MOST_FIGURES; figure++) {
        double values[USUAL_ROUNDS];
        for (size_t i = 0; i < count; i++) values[i] = rounds[i].of[figure];
        qsort(values, count, sizeof *values, compare_numbers);
        middle.of[figure] = values[count / 2];
    }
    return middle;
}

static void run_benchmark(const char *program, const Benchmark *benchmark) {
    const size_t rounds = benchmark->rounds ? (size_t)benchmark->rounds : USUAL_ROUNDS;
    Figures results[MOST_TRIALS][USUAL_ROUNDS] = {0};
    if (benchmark->prepare) benchmark->prepare();
    for (size_t round = 0; round < rounds; round++) {
        for (size_t trial = 0; trial < MOST_TRIALS && benchmark->trials[trial].run; trial++) {
            results[trial][round] = measure(program, benchmark, trial);
        }
    }
    Figures medians[MOST_TRIALS];
    for (size_t trial = 0; trial < MOST_TRIALS; trial++) medians[trial] = median(results[trial], rounds);
    benchmark->report(medians);
}

int main(int argc, char **argv) {
    SetTraceLogLevel(LOG_ERROR);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 4 && lt_text_equal(argv[1], "--trial"))
        return run_trial(find_benchmark(argv[2]), strtoul(argv[3], NULL, 10));
    for (int i = 1; i < argc; i++) find_benchmark(argv[i]);

    const Benchmark *last = NULL;
    const size_t count = argc > 1 ? (size_t)argc - 1 : LT_COUNT(benchmarks);
    for (size_t i = 0; i < count; i++) {
        const Benchmark *benchmark = argc > 1 ? find_benchmark(argv[i + 1]) : benchmarks[i];
        if (!last || last->table != benchmark->table) print_heading(benchmark->table);
        run_benchmark(argv[0], benchmark);
        last = benchmark;
    }
    return 0;
}
