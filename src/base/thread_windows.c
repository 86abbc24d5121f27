#include "base/thread.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(LtMutex) == sizeof(SRWLOCK), "a mutex holds an SRWLOCK");
_Static_assert(sizeof(LtCondition) == sizeof(CONDITION_VARIABLE), "a condition holds a CONDITION_VARIABLE");

const char *lt_thread_marker(void) {
    static LT_THREAD_LOCAL char marker;
    return &marker;
}

static SRWLOCK *native_lock(LtMutex *mutex) {
    return (SRWLOCK *)&mutex->native;
}

static CONDITION_VARIABLE *native_condition(LtCondition *condition) {
    return (CONDITION_VARIABLE *)&condition->native;
}

void lt_mutex_init(LtMutex *mutex) {
    InitializeSRWLock(native_lock(mutex));
}

void lt_mutex_destroy(LtMutex *mutex) {
    (void)mutex;
}

void lt_mutex_lock(LtMutex *mutex) {
    AcquireSRWLockExclusive(native_lock(mutex));
}

void lt_mutex_unlock(LtMutex *mutex) {
    ReleaseSRWLockExclusive(native_lock(mutex));
}

void lt_condition_init(LtCondition *condition) {
    InitializeConditionVariable(native_condition(condition));
}

void lt_condition_destroy(LtCondition *condition) {
    (void)condition;
}

void lt_condition_wait(LtCondition *condition, LtMutex *mutex) {
    SleepConditionVariableSRW(native_condition(condition), native_lock(mutex), INFINITE, 0);
}

void lt_condition_wait_ms(LtCondition *condition, LtMutex *mutex, int timeout_ms) {
    SleepConditionVariableSRW(native_condition(condition), native_lock(mutex), (DWORD)timeout_ms, 0);
}

void lt_condition_signal(LtCondition *condition) {
    WakeConditionVariable(native_condition(condition));
}

void lt_condition_broadcast(LtCondition *condition) {
    WakeAllConditionVariable(native_condition(condition));
}

static unsigned __stdcall run_thread(void *argument) {
    const LtThread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool lt_thread_start(LtThread *thread, void (*run)(void *argument), void *argument) {
    *thread = (LtThread){.run = run, .argument = argument};
    const unsigned stack_size = 4U << 20; /* the default is less than raylib's decoders use */
    const uintptr_t made =
        _beginthreadex(NULL, stack_size, run_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    thread->native = (HANDLE)made; /* NOLINT(performance-no-int-to-ptr): the C runtime keeps handles as integers */
    thread->running = thread->native != NULL;
    return thread->running;
}

void lt_thread_join(LtThread *thread) {
    if (!thread->running) return;
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
    thread->running = false;
}

int lt_core_count(void) {
    DWORD_PTR allowed = 0, present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    int count = 0;
    for (; allowed != 0; allowed &= allowed - 1) count++;
    return count > 0 ? count : 1;
}

double lt_clock_ms(void) {
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart * 1e3 / (double)ticks_per_second.QuadPart;
}

void lt_sleep_ms(int duration_ms) {
    Sleep((DWORD)duration_ms);
}
