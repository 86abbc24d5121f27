/* What SuperTux's sounds cost the main thread. */
#include "bench.h"

#define SOUNDS "supertux/sounds"

/* WAV and OGG, without the one script beside them. */
static Files set_up(const char *folder) {
    InitAudioDevice();
    if (!IsAudioDeviceReady()) give_up("there is no audio device");
    return find_files(folder, "*.???");
}

static Figures raylib_loads(const char *folder) {
    const Files files = set_up(folder);
    const double start = lt_clock_ms();
    for (size_t i = 0; i < files.count; i++) {
        if (!IsSoundValid(LoadSound(text("%s/%s", folder, files.paths[i])))) give_up("cannot load %s", files.paths[i]);
    }
    return (Figures){{lt_clock_ms() - start}};
}

/* Every call that the main thread makes counts, up to having a player for each sound. */
static Figures lantern_loads(const char *folder) {
    const Files files = set_up(folder);
    double start = lt_clock_ms();
    LtScope *scope = open_scope(folder, (LtStoreDesc){0});
    acquire_files(scope, "sound", files);
    double total_ms = lt_clock_ms() - start;
    total_ms += run_frames(scope, 0).total_ms;

    start = lt_clock_ms();
    for (size_t i = 0; i < files.count; i++) {
        if (!IsSoundValid(lt_load_sound(scope, files.paths[i]))) give_up("cannot load %s", files.paths[i]);
    }
    return (Figures){{total_ms + lt_clock_ms() - start}};
}

static void report(const Figures *medians) {
    print_comparison((Comparison){"Main-thread time for SuperTux's sounds", "`LoadSound` loop", "ms", medians[0].of[0],
                                  medians[1].of[0], .must = 20, .goal = 40});
}

const Benchmark sounds_benchmark = {
    .name = "sounds",
    .trials = {{raylib_loads, SOUNDS}, {lantern_loads, SOUNDS}},
    .report = report,
};
