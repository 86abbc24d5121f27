#include "cook/jobs.h"

#include "base/thread.h"
#include "command.h"

/* How far the workers may run ahead of a slow job, or a slow disk. */
enum { MOST_WORKERS = 64, MOST_WAITING = 512 };
#define MOST_WAITING_BYTES (128 * LT_MIB)

typedef struct Outcome {
    bool done;
    LtStatus status;
    Payload result;
    LtError error;
} Outcome;

typedef struct WorkerPool {
    const Jobs *jobs;
    LtMutex mutex;
    LtCondition changed;
    size_t started, delivered, waiting_bytes;
    bool stopping;
    LtThread threads[MOST_WORKERS];
    Outcome outcomes[MOST_WAITING];
} WorkerPool;

/* Called with the mutex held. False if no job may start now. */
static bool work_once(WorkerPool *pool) {
    const bool has_room = pool->started - pool->delivered < MOST_WAITING && pool->waiting_bytes < MOST_WAITING_BYTES;
    if (pool->started == pool->jobs->count || !has_room) return false;
    const size_t number = pool->started++;
    Outcome *outcome = &pool->outcomes[number % MOST_WAITING];
    lt_mutex_unlock(&pool->mutex);
    outcome->status = pool->jobs->work(pool->jobs->context, number, &outcome->result, &outcome->error);
    lt_mutex_lock(&pool->mutex);
    outcome->done = true;
    pool->waiting_bytes += outcome->result.bytes.capacity;
    lt_condition_broadcast(&pool->changed);
    return true;
}

static void run_worker(void *argument) {
    WorkerPool *pool = argument;
    lt_mutex_lock(&pool->mutex);
    while (!pool->stopping) {
        if (!work_once(pool)) lt_condition_wait(&pool->changed, &pool->mutex);
    }
    lt_mutex_unlock(&pool->mutex);
}

static LtStatus deliver_next(WorkerPool *pool, size_t *failed_job, LtError *error) {
    const Jobs *jobs = pool->jobs;
    const size_t number = pool->delivered;
    Outcome *outcome = &pool->outcomes[number % MOST_WAITING];
    lt_mutex_lock(&pool->mutex);
    while (!outcome->done) {
        if (pool->threads[0].running || !work_once(pool)) lt_condition_wait(&pool->changed, &pool->mutex);
    }
    lt_mutex_unlock(&pool->mutex);

    if (outcome->status != LT_OK) {
        *failed_job = number;
        *error = outcome->error;
        return outcome->status;
    }
    if (jobs->deliver) LT_TRY(jobs->deliver(jobs->context, number, &outcome->result, error));

    lt_mutex_lock(&pool->mutex);
    pool->waiting_bytes -= outcome->result.bytes.capacity;
    lt_buffer_free(&outcome->result.bytes);
    outcome->result = (Payload){0};
    outcome->done = false;
    pool->delivered++;
    lt_condition_broadcast(&pool->changed);
    lt_mutex_unlock(&pool->mutex);
    return LT_OK;
}

LtStatus lt_jobs_run(const Jobs *jobs, size_t *failed_job, LtError *error) {
    WorkerPool *pool = lt_allocate_zeroed(NULL, 1, sizeof *pool);
    if (!pool) return lt_fail_memory(error);
    pool->jobs = jobs;
    lt_mutex_init(&pool->mutex);
    lt_condition_init(&pool->changed);
    const int cores = lt_core_count();
    for (int i = 0; i < LT_MIN(cores, MOST_WORKERS); i++) lt_thread_start(&pool->threads[i], run_worker, pool);

    LtStatus status = LT_OK;
    while (status == LT_OK && pool->delivered < jobs->count) {
        lt_show_progress(jobs->verb, pool->delivered, jobs->count);
        status = deliver_next(pool, failed_job, error);
    }
    lt_hide_progress();

    lt_mutex_lock(&pool->mutex);
    pool->stopping = true;
    lt_condition_broadcast(&pool->changed);
    lt_mutex_unlock(&pool->mutex);
    for (size_t i = 0; i < MOST_WORKERS; i++) lt_thread_join(&pool->threads[i]);
    for (size_t i = 0; i < MOST_WAITING; i++) lt_buffer_free(&pool->outcomes[i].result.bytes);
    lt_condition_destroy(&pool->changed);
    lt_mutex_destroy(&pool->mutex);
    lt_free(NULL, pool);
    return status;
}
