/* What it costs the main thread to seek in a long MP3, and to have the file saved while it plays. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

enum { SEEKS = 40, FRAME_BUDGET_MS = 2 };

/* An MP3 without a summary is only its packets, so copies of a short one make a long one. */
static void prepare(void) {
    shell("test -f mp3/50.mp3 || { mkdir -p mp3 && cd mp3 && sox -R -n -r 44100 -c 2 -b 16 part.wav synth 30 pinknoise "
          "vol 0.3 && "
          "lame --quiet -t -b 128 part.wav part.mp3 && for i in $(seq 10); do cat part.mp3; done >5.mp3 && "
          "for i in $(seq 10); do cat 5.mp3; done >50.mp3; }");
}

static double longest_seek_ms(LtScope *scope, LtVoice voice, float length) {
    double longest = 0;
    for (int i = 0; i < SEEKS; i++) {
        const float target = length * (float)((i * 17 + 39) % SEEKS) / SEEKS;
        const double start = lt_clock_ms();
        lt_voice_seek(voice, target);
        const double took = lt_clock_ms() - start;
        /* The update comes at once, so it also waits for whatever the seek has made the feeder do. */
        const double update_ms = run_frames(scope, 1).longest_ms;
        longest = LT_MAX(longest, took + update_ms);
        const float position = lt_voice_position(voice);
        if (position < target - 0.01F || position > target + 1)
            give_up("a seek to %.1f reached %.1f", target, position);
    }
    return longest;
}

static double longest_reload_ms(LtScope *scope, LtMusicId id, const char *path) {
    const uint32_t revision = lt_asset_revision(scope, id);
    shell("cat mp3/part.mp3 %s >playing/new && mv playing/new playing/song.mp3", path);
    double longest = 0;
    for (int tries = 0; lt_asset_revision(scope, id) == revision; tries++) {
        if (tries == 100) give_up("the saved file was not reloaded");
        const double update_ms = run_frames(scope, 10).longest_ms;
        longest = LT_MAX(longest, update_ms);
    }
    const double after_ms = run_frames(scope, 10).longest_ms;
    return LT_MAX(longest, after_ms);
}

static Figures seek_and_save(const char *path) {
    InitAudioDevice();
    if (!IsAudioDeviceReady()) give_up("there is no audio device");
    shell("mkdir -p playing && cp %s playing/song.mp3", path);
    LtScope *scope = open_scope("playing", (LtStoreDesc){.hot_reload = true});
    const LtMusicId id = lt_music_id(lt_scope_store(scope), "song.mp3");
    expect(lt_asset_wait(scope, id), NULL);
    const float length = 60 * strtof(path + strlen("mp3/"), NULL);
    const LtVoice voice = lt_music_play(scope, id, NULL);
    const double seek_ms = longest_seek_ms(scope, voice, length);
    lt_voice_seek(voice, length * 0.9F);
    return (Figures){{seek_ms, longest_reload_ms(scope, id, path)}};
}

static void report(const Figures *medians) {
    for (int i = 0; i < 2; i++) {
        const int minutes = i == 0 ? 5 : 50;
        print_budget(text("Longest seek in an MP3 of %d minutes", minutes), "ms", medians[i].of[0], FRAME_BUDGET_MS);
        print_budget(text("Longest update when that MP3 of %d minutes is saved while it plays", minutes), "ms",
                     medians[i].of[1], FRAME_BUDGET_MS);
    }
}

const Benchmark seek_benchmark = {
    .name = "seek",
    .table = BUDGETS,
    .rounds = 3,
    .prepare = prepare,
    .trials = {{seek_and_save, "mp3/5.mp3"}, {seek_and_save, "mp3/50.mp3"}},
    .report = report,
};
