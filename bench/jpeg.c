/* One JPEG, beside raylib's loader. */
#include "bench.h"

#define PHOTOGRAPH "christmas/intro.jpg"
#define FOLDER "supertux/images/background"

static Figures raylib_loads(const char *folder) {
    const double start = lt_clock_ms();
    if (!IsImageValid(LoadImage(text("%s/" PHOTOGRAPH, folder)))) give_up("this raylib cannot load a JPEG");
    return (Figures){{lt_clock_ms() - start}};
}

static Figures lantern_loads(const char *folder) {
    const double start = lt_clock_ms();
    lt_load_image(open_scope(folder, (LtStoreDesc){0}), PHOTOGRAPH);
    return (Figures){{lt_clock_ms() - start}};
}

static void report(const Figures *medians) {
    print_comparison((Comparison){"A JPEG of 1280 x 800", "`LoadImage`", "ms", medians[0].of[0], medians[1].of[0],
                                  .must = 1, .goal = 1});
}

const Benchmark jpeg_benchmark = {
    .name = "jpeg",
    .trials = {{raylib_loads, FOLDER}, {lantern_loads, FOLDER}},
    .report = report,
};
