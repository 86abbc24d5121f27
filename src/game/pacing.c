#define LT_NO_OVERRIDES
#include "game/pacing.h"

#include "base/thread.h"
#include "types/frame_control.h"

#include <lantern/overrides.h>

#include <math.h>

/* The rate is an average over this long, as raylib's is. */
#define RATE_SECONDS 0.5

/* A poll that takes longer has waited for events, as in a minimised window. raylib does not count that time. */
#define LONGEST_POLL_SECONDS 0.1

/* How much of a late waking is still feared one frame later. */
#define OVERSLEEP_DECAY 0.98

typedef enum Pacer { PACER_UNKNOWN, PACER_RAYLIB, PACER_LANTERN } Pacer;

typedef struct Pacing {
    Pacer pacer;
    double target_seconds, frame_seconds;
    double frame_began_at;
    double oversleep_seconds;
    double counted_seconds;
    int counted_frames, fps;
} Pacing;

static Pacing pacing;

void lt_pacing_start(void) {
    /* This sets raylib's clock. On SDL it is still that of an earlier window, whose whole life the first frame would
     * wait. */
    BeginDrawing();
    pacing = (Pacing){.frame_began_at = GetTime()};
}

void lt_pacing_stop(void) {
    pacing = (Pacing){0};
}

/* The option that turns on custom frame control also makes WaitTime spin, so it gets only what a sleep might overrun.
 */
static void wait_until(double deadline) {
    const double before = GetTime();
    const int sleep_ms = (int)((deadline - before - pacing.oversleep_seconds) * 1000);
    pacing.oversleep_seconds *= OVERSLEEP_DECAY;
    if (sleep_ms > 0) {
        lt_sleep_ms(sleep_ms);
        const double late = GetTime() - before - sleep_ms / 1000.0;
        pacing.oversleep_seconds = fmax(pacing.oversleep_seconds, fmin(late, pacing.target_seconds));
    }
    WaitTime(deadline - GetTime());
}

static void count_frame(double seconds) {
    pacing.frame_seconds = seconds;
    pacing.counted_seconds += seconds;
    pacing.counted_frames++;
    if (pacing.counted_seconds < RATE_SECONDS) return;
    pacing.fps = (int)lround(pacing.counted_frames / pacing.counted_seconds);
    pacing.counted_seconds = 0;
    pacing.counted_frames = 0;
}

static void finish_frame(void) {
    SwapScreenBuffer();
    wait_until(pacing.frame_began_at + pacing.target_seconds);
    const double ended_at = GetTime();
    count_frame(ended_at - pacing.frame_began_at);
    PollInputEvents();
    const double polled_at = GetTime();
    pacing.frame_began_at = polled_at - ended_at > LONGEST_POLL_SECONDS ? polled_at : ended_at;
}

void lt_pacing_end_frame(LtStore *store) {
    /* A browser's clock may be too coarse to have moved, and then a frame time of zero proves nothing. */
    const bool can_tell = pacing.pacer == PACER_UNKNOWN && GetTime() > pacing.frame_began_at;
    EndDrawing();
    if (can_tell) {
        pacing.pacer = GetFrameTime() > 0 ? PACER_RAYLIB : PACER_LANTERN;
        if (pacing.pacer == PACER_LANTERN) {
            lt_frame_control_warn(store, "GetFrameTime and GetFPS give 0 in a file that does not include "
                                         "<lantern/lantern.h>; include it wherever you call them");
        }
    }
    if (pacing.pacer == PACER_LANTERN) finish_frame();
}

float lt_get_frame_time(void) {
    return pacing.pacer == PACER_LANTERN ? (float)pacing.frame_seconds : GetFrameTime();
}

int lt_get_fps(void) {
    return pacing.pacer == PACER_LANTERN ? pacing.fps : GetFPS();
}

void lt_draw_fps(int x, int y) {
    if (pacing.pacer == PACER_LANTERN) {
        DrawText(TextFormat("%2i FPS", pacing.fps), x, y, 20, pacing.fps < 15 ? RED : pacing.fps < 30 ? ORANGE : LIME);
    } else {
        DrawFPS(x, y);
    }
}

void lt_set_target_fps(int fps) {
    pacing.target_seconds = fps > 0 ? 1.0 / fps : 0;
    SetTargetFPS(fps);
}
