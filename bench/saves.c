/* What a large save costs the main thread, beside writing it there as safely. */
#include "bench.h"

#include "base/whole_file.h"

#include <stdlib.h>
#include <string.h>

enum { SAVE_BYTES = 10 * 1000 * 1000, WRITES = 5, MOST_MS = 8 };

static LtBytes make_save(void) {
    static unsigned char bytes[SAVE_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned char)(i * i >> 7);
    return (LtBytes){bytes, sizeof bytes};
}

static Figures write_in_place(const char *path) {
    const LtBytes bytes = make_save();
    double longest = 0;
    for (int i = 0; i < WRITES; i++) {
        LtError error;
        const double start = lt_clock_ms();
        expect(lt_file_write_whole(path, bytes, &error), &error);
        const double took = lt_clock_ms() - start;
        longest = LT_MAX(longest, took);
    }
    return (Figures){{longest}};
}

/* The first write counts too. It starts the thread, and its memory is new to the process. */
static Figures write_saves(const char *name) {
    char here[LT_SYSTEM_PATH_SIZE];
    if (!lt_working_folder(here)) give_up("there is no working folder");
    setenv("XDG_DATA_HOME", here, 1);
    const LtBytes bytes = make_save();
    LtStore *store = lt_store_create(&(LtStoreDesc){.strict = true, .save_folder = "saves"});
    double longest = 0;
    for (int i = 0; i < WRITES; i++) {
        double start = lt_clock_ms();
        expect(lt_save_write(store, name, bytes.data, bytes.size), NULL);
        for (LtStatus status = LT_PENDING; status == LT_PENDING; start = lt_clock_ms()) {
            lt_store_update(store);
            status = lt_save_status(store, name);
            const double took = lt_clock_ms() - start;
            longest = LT_MAX(longest, took);
            lt_sleep_ms(16);
        }
    }
    lt_store_destroy(store);
    return (Figures){{longest}};
}

static void report(const Figures *medians) {
    const double in_place_ms = medians[0].of[0], lantern_ms = medians[1].of[0];
    print_budget(
        text("Longest frame's share of writing a save of 10 MB (writing and flushing it in the frame: %.1f ms, "
             "or %.1f times as long)",
             in_place_ms, in_place_ms / lantern_ms),
        "ms", lantern_ms, MOST_MS);
}

const Benchmark save_benchmark = {
    .name = "save",
    .table = BUDGETS,
    .trials = {{write_in_place, "saves/plain"}, {write_saves, "slot"}},
    .report = report,
};
