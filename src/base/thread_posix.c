#define _GNU_SOURCE      /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier): for pthread_cond_timedwait_relative_np */

#include "base/thread.h"

#include <errno.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

const char *lt_thread_marker(void) {
    static LT_THREAD_LOCAL char marker;
    return &marker;
}

void lt_mutex_init(LtMutex *mutex) {
    pthread_mutex_init(&mutex->native, NULL);
}

void lt_mutex_destroy(LtMutex *mutex) {
    pthread_mutex_destroy(&mutex->native);
}

void lt_mutex_lock(LtMutex *mutex) {
    pthread_mutex_lock(&mutex->native);
}

void lt_mutex_unlock(LtMutex *mutex) {
    pthread_mutex_unlock(&mutex->native);
}

void lt_condition_init(LtCondition *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    pthread_cond_init(&condition->native, &attributes);
    pthread_condattr_destroy(&attributes);
}

void lt_condition_destroy(LtCondition *condition) {
    pthread_cond_destroy(&condition->native);
}

void lt_condition_wait(LtCondition *condition, LtMutex *mutex) {
    pthread_cond_wait(&condition->native, &mutex->native);
}

/* A deadline on the wall clock would move away when that clock is set back. */
void lt_condition_wait_ms(LtCondition *condition, LtMutex *mutex, int timeout_ms) {
#ifdef __APPLE__
    const struct timespec timeout = {.tv_sec = timeout_ms / 1000, .tv_nsec = timeout_ms % 1000 * 1000000L};
    pthread_cond_timedwait_relative_np(&condition->native, &mutex->native, &timeout);
#else
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    const long nanoseconds = until.tv_nsec + timeout_ms % 1000 * 1000000L;
    until.tv_sec += timeout_ms / 1000 + nanoseconds / 1000000000L;
    until.tv_nsec = nanoseconds % 1000000000L;
    pthread_cond_timedwait(&condition->native, &mutex->native, &until);
#endif
}

void lt_condition_signal(LtCondition *condition) {
    pthread_cond_signal(&condition->native);
}

void lt_condition_broadcast(LtCondition *condition) {
    pthread_cond_broadcast(&condition->native);
}

static void *run_thread(void *argument) {
    const LtThread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool lt_thread_start(LtThread *thread, void (*run)(void *argument), void *argument) {
    *thread = (LtThread){.run = run, .argument = argument};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    /* macOS and musl give a thread far less than raylib's decoders use. */
    pthread_attr_setstacksize(&attributes, (size_t)4 << 20);
    thread->running = pthread_create(&thread->native, &attributes, run_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    return thread->running;
}

void lt_thread_join(LtThread *thread) {
    if (thread->running) pthread_join(thread->native, NULL);
    thread->running = false;
}

int lt_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

double lt_clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void lt_sleep_ms(int duration_ms) {
    struct timespec left = {.tv_sec = duration_ms / 1000, .tv_nsec = duration_ms % 1000 * 1000000L};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {}
}
