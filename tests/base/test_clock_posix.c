/* Timed waits, in a program whose wall clock is set back just after it is read. */
#include "support/testing.h"

#include "base/thread.h"

#include <time.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's names are reserved */
int clock_gettime(clockid_t clock, struct timespec *now) {
    const time_t year_2100 = 4102444800;
    *now = (struct timespec){.tv_sec = clock == CLOCK_REALTIME ? year_2100 : 0};
    return 0;
}

/* A wait for the wall clock would take years, and the alarm would end the program. */
TEST(a_timed_wait_ends_though_the_wall_clock_is_set_back) {
    LtMutex mutex = LT_MUTEX_INITIALIZER;
    LtCondition condition;
    lt_condition_init(&condition);
    alarm(20);
    lt_mutex_lock(&mutex);
    lt_condition_wait_ms(&condition, &mutex, 10);
    lt_mutex_unlock(&mutex);
    assert_true(alarm(0) > 0);
    lt_condition_destroy(&condition);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_timed_wait_ends_though_the_wall_clock_is_set_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
