#include "bench.h"

/* Ten times the assets do not fit the caches that the smaller count does, and timings are noisy. */
static const double GROWTH_ALLOWANCE = 1.5;

/* Half of a frame at 60 Hz, and the default frame budget. */
static const double LONG_FRAME_MUST_MS = 8;
static const double LONG_FRAME_GOAL_MS = 2;

static const char *amount(double value, const char *unit) {
    return text("%.*f %s", value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 4, value, unit);
}

static const char *verdict(bool met) {
    return met ? "met" : "**missed**";
}

static const char *graded_verdict(bool must_met, bool goal_met) {
    if (!must_met) return verdict(false);
    return goal_met ? "goal met" : "must met";
}

void print_heading(Table table) {
    static const char *const headings[][2] = {
        [COMPARISONS] = {"| Work | Baseline | Baseline's | Lantern's | Result | Must | Goal | Verdict |",
                         "|---|---|--:|--:|--:|---|---|---|"},
        [GROWTH] = {"| Growth | Usual size | Ten times that | Factor | In step | Verdict |",
                    "|---|--:|--:|--:|--:|---|"},
        [BUDGETS] = {"| Budget | Measured | At most | Verdict |", "|---|--:|--:|---|"},
        [LONG_FRAMES] = {"| Long frames | Longest call | Must | Goal | The driver's limit | Verdict |",
                         "|---|--:|--:|--:|---|---|"},
    };
    printf("\n%s\n%s\n", headings[table][0], headings[table][1]);
}

void print_comparison(Comparison row) {
    const double ratio = row.is_size ? row.lantern / row.baseline : row.baseline / row.lantern;
    const bool must_met = row.is_size ? ratio <= row.must : ratio >= row.must;
    const bool goal_met = row.is_size ? ratio <= row.goal : ratio >= row.goal;
    const char *times = row.is_size ? "" : "x";
    printf("| %s | %s | %s | %s | %.*f%s | %s%s | %s | %s |\n", row.work, row.baseline_name,
           amount(row.baseline, row.unit), amount(row.lantern, row.unit), ratio < 10 ? 2 : 1, ratio, times,
           row.is_size ? "at most " : "", row.must_text ? row.must_text : text("%g%s", row.must, times),
           row.goal_text ? row.goal_text : text("%g%s", row.goal, times), graded_verdict(must_met, goal_met));
}

void print_growth(const char *work, const char *unit, double small, double large, int power) {
    const int in_step = power ? 10 : 1;
    printf("| %s | %s | %s | %.1f | %d | %s |\n", work, amount(small, unit), amount(large, unit), large / small,
           in_step, verdict(large / small <= in_step * GROWTH_ALLOWANCE));
}

void print_budget(const char *work, const char *unit, double measured, double most) {
    printf("| %s | %s | %s | %s |\n", work, amount(measured, unit), amount(most, unit), verdict(measured <= most));
}

void print_long_frame(LongFrame row) {
    const double goal_ms = row.goal_ms > 0 ? row.goal_ms : LONG_FRAME_GOAL_MS;
    const char *result = graded_verdict(row.longest_ms <= LONG_FRAME_MUST_MS, row.longest_ms <= goal_ms);
    /* The driver's call may begin just before the budget runs out. */
    const bool is_at_limit = row.driver_call && row.longest_ms <= row.driver_ms + LONG_FRAME_GOAL_MS;
    if (row.longest_ms > LONG_FRAME_MUST_MS && is_at_limit) result = "at the driver's limit";
    printf("| %s | %s | %g ms | %g ms | %s | %s |\n", row.work, amount(row.longest_ms, "ms"), LONG_FRAME_MUST_MS,
           goal_ms, row.driver_call ? text("%s: %s", row.driver_call, amount(row.driver_ms, "ms")) : "", result);
}
