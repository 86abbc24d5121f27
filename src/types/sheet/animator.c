#include <lantern/sheet.h>

#include "base/memory.h"

#include <limits.h>
#include <math.h>

/* Sixty updates of 1/60 s must make a second, whichever way they were rounded. */
#define SLACK_SECONDS 1e-6

/* A clip as the animator plays it: a series of steps, each showing one frame. */
typedef struct Course {
    const int *frames; /* NULL: all the sheet's, in order */
    int count;
    bool bounces, starts_at_end;
    int period;    /* in steps */
    int last_step; /* -1 if there is none */
} Course;

static Course course_of(const LtAnimator *animator, LtSheet sheet) {
    const bool has_clip = animator->clip >= 0 && animator->clip < sheet.clip_count;
    const LtClip clip = has_clip ? sheet.clips[animator->clip] : (LtClip){.frame_count = sheet.frame_count};
    const LtDirection direction = animator->direction != LT_DIRECTION_DEFAULT ? animator->direction : clip.direction;
    const int64_t repeats = animator->repeats != 0 ? animator->repeats : clip.repeats;
    Course course = {
        .frames = clip.frames,
        .count = clip.frame_count,
        .bounces = direction == LT_DIRECTION_PINGPONG || direction == LT_DIRECTION_PINGPONG_REVERSE,
        .starts_at_end = direction == LT_DIRECTION_REVERSE || direction == LT_DIRECTION_PINGPONG_REVERSE,
    };
    course.period = course.bounces ? LT_MAX(2 * (course.count - 1), 1) : course.count;
    const int64_t last_step = course.bounces ? repeats * (course.count - 1) : repeats * course.count - 1;
    course.last_step = repeats > 0 ? (int)LT_MIN(last_step, INT_MAX) : -1;
    return course;
}

static int frame_at(const Course *course, int step) {
    int place = step % course->period;
    if (place >= course->count) place = course->period - place;
    if (course->starts_at_end) place = course->count - 1 - place;
    return course->frames ? course->frames[place] : place;
}

static double seconds_at(const Course *course, LtSheet sheet, int step) {
    return fmax(sheet.frames[frame_at(course, step)].duration, 10 * SLACK_SECONDS);
}

/* After a long pause, whole periods go by in one division. Returns the time that is left. */
static double skip_periods(const Course *course, LtSheet sheet, int *step, double seconds) {
    double period_seconds = 0;
    for (int i = 0; i < course->period; i++) {
        period_seconds += seconds_at(course, sheet, i);
        if (period_seconds > seconds) return seconds;
    }
    if (course->last_step < 0) return fmod(seconds, period_seconds);
    const int periods_left = (course->last_step - *step) / course->period;
    const double periods = fmin(floor(seconds / period_seconds), periods_left);
    *step += (int)periods * course->period;
    return seconds - periods * period_seconds;
}

void lt_animator_update(LtAnimator *animator, LtSheet sheet, float seconds) {
    const Course course = course_of(animator, sheet);
    if (course.count <= 0) return;

    /* The clip may have become shorter in a reload. */
    int step = LT_MAX(animator->step, 0);
    step = course.last_step < 0 ? step % course.period : LT_MIN(step, course.last_step);
    double elapsed = isfinite(animator->elapsed) ? animator->elapsed : 0;
    if (seconds > 0 && isfinite(seconds)) elapsed += seconds;
    elapsed = skip_periods(&course, sheet, &step, elapsed);

    animator->finished = false;
    while (!animator->finished && elapsed + SLACK_SECONDS >= seconds_at(&course, sheet, step)) {
        animator->finished = step == course.last_step;
        if (animator->finished) {
            elapsed = seconds_at(&course, sheet, step);
        } else {
            elapsed -= seconds_at(&course, sheet, step);
            step = course.last_step < 0 ? (step + 1) % course.period : step + 1;
        }
    }
    animator->step = step;
    animator->elapsed = (float)elapsed;
    animator->frame = frame_at(&course, step);
}

void lt_animator_restart(LtAnimator *animator, LtSheet sheet) {
    animator->step = 0;
    animator->elapsed = 0;
    lt_animator_update(animator, sheet, 0);
}

bool lt_animator_play(LtAnimator *animator, LtSheet sheet, const char *clip) {
    const int wanted = lt_sheet_find_clip(sheet, clip);
    if (clip && wanted < 0) return false;
    if (wanted != animator->clip) *animator = (LtAnimator){.clip = wanted};
    lt_animator_update(animator, sheet, 0);
    return true;
}
