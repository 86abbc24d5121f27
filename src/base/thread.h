/* Threads, locks and the clock. */
#ifndef LT_BASE_THREAD_H
#define LT_BASE_THREAD_H

#include <lantern/shortcut.h>

#ifdef _WIN32
/* SRWLOCK, CONDITION_VARIABLE and HANDLE are each one pointer; <windows.h> clashes with raylib's names. */
typedef struct LtMutex {
    void *native;
} LtMutex;
typedef struct LtCondition {
    void *native;
} LtCondition;
typedef void *LtNativeThread;
#else
#include <pthread.h>
typedef struct LtMutex {
    pthread_mutex_t native;
} LtMutex;
typedef struct LtCondition {
    pthread_cond_t native;
} LtCondition;
typedef pthread_t LtNativeThread;
#endif

/* For a mutex with static storage, which needs neither init nor destroy. */
#ifdef _WIN32
#define LT_MUTEX_INITIALIZER \
    { 0 }
#else
#define LT_MUTEX_INITIALIZER \
    { PTHREAD_MUTEX_INITIALIZER }
#endif

void lt_mutex_init(LtMutex *mutex);
void lt_mutex_destroy(LtMutex *mutex);
void lt_mutex_lock(LtMutex *mutex);
void lt_mutex_unlock(LtMutex *mutex);

void lt_condition_init(LtCondition *condition);
void lt_condition_destroy(LtCondition *condition);
void lt_condition_wait(LtCondition *condition, LtMutex *mutex);
void lt_condition_wait_ms(LtCondition *condition, LtMutex *mutex, int timeout_ms);
void lt_condition_signal(LtCondition *condition);
void lt_condition_broadcast(LtCondition *condition);

/* It must not move while it runs. */
typedef struct LtThread {
    LtNativeThread native;
    void (*run)(void *argument);
    void *argument;
    bool running;
} LtThread;

/* False if the system has no thread to give, as on the web. */
bool lt_thread_start(LtThread *thread, void (*run)(void *argument), void *argument);

/* Does nothing to a zeroed thread, or one that failed to start. */
void lt_thread_join(LtThread *thread);

/* Tells living threads apart. */
typedef const char *LtThreadId;
static inline LtThreadId lt_thread_id(void) {
    return lt_thread_marker();
}

/* The cores that this process may use. */
int lt_core_count(void);

/* Milliseconds from some fixed moment. It never goes back. */
double lt_clock_ms(void);
void lt_sleep_ms(int duration_ms);

#endif
