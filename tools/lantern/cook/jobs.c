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

typedef struct Crew {
    const Jobs *jobs;
    LtMutex mutex;
    LtCondition changed;
    size_t started, delivered, waiting_bytes;
    bool stopping;
    LtThread threads[MOST_WORKERS];
    Outcome outcomes[MOST_WAITING];
} Crew;

/* Called with the mutex held. False if no job may start now. */
static bool work_once(Crew *crew) {
    const bool has_room = crew->started - crew->delivered < MOST_WAITING && crew->waiting_bytes < MOST_WAITING_BYTES;
    if (crew->started == crew->jobs->count || !has_room) return false;
    const size_t number = crew->started++;
    Outcome *outcome = &crew->outcomes[number % MOST_WAITING];
    lt_mutex_unlock(&crew->mutex);
    outcome->status = crew->jobs->work(crew->jobs->context, number, &outcome->result, &outcome->error);
    lt_mutex_lock(&crew->mutex);
    outcome->done = true;
    crew->waiting_bytes += outcome->result.bytes.capacity;
    lt_condition_broadcast(&crew->changed);
    return true;
}

static void run_worker(void *argument) {
    Crew *crew = argument;
    lt_mutex_lock(&crew->mutex);
    while (!crew->stopping) {
        if (!work_once(crew)) lt_condition_wait(&crew->changed, &crew->mutex);
    }
    lt_mutex_unlock(&crew->mutex);
}

static LtStatus deliver_next(Crew *crew, size_t *failed_job, LtError *error) {
    const Jobs *jobs = crew->jobs;
    const size_t number = crew->delivered;
    Outcome *outcome = &crew->outcomes[number % MOST_WAITING];
    lt_mutex_lock(&crew->mutex);
    while (!outcome->done) {
        if (crew->threads[0].running || !work_once(crew)) lt_condition_wait(&crew->changed, &crew->mutex);
    }
    lt_mutex_unlock(&crew->mutex);

    if (outcome->status != LT_OK) {
        *failed_job = number;
        *error = outcome->error;
        return outcome->status;
    }
    if (jobs->deliver) LT_TRY(jobs->deliver(jobs->context, number, &outcome->result, error));

    lt_mutex_lock(&crew->mutex);
    crew->waiting_bytes -= outcome->result.bytes.capacity;
    lt_buffer_free(&outcome->result.bytes);
    outcome->result = (Payload){0};
    outcome->done = false;
    crew->delivered++;
    lt_condition_broadcast(&crew->changed);
    lt_mutex_unlock(&crew->mutex);
    return LT_OK;
}

LtStatus crew_run(const Jobs *jobs, size_t *failed_job, LtError *error) {
    Crew *crew = lt_allocate_zeroed(NULL, 1, sizeof *crew);
    if (!crew) return lt_fail_memory(error);
    crew->jobs = jobs;
    lt_mutex_init(&crew->mutex);
    lt_condition_init(&crew->changed);
    const int cores = lt_core_count();
    for (int i = 0; i < LT_MIN(cores, MOST_WORKERS); i++) lt_thread_start(&crew->threads[i], run_worker, crew);

    LtStatus status = LT_OK;
    while (status == LT_OK && crew->delivered < jobs->count) {
        show_progress(jobs->verb, crew->delivered, jobs->count);
        status = deliver_next(crew, failed_job, error);
    }
    hide_progress();

    lt_mutex_lock(&crew->mutex);
    crew->stopping = true;
    lt_condition_broadcast(&crew->changed);
    lt_mutex_unlock(&crew->mutex);
    for (size_t i = 0; i < MOST_WORKERS; i++) lt_thread_join(&crew->threads[i]);
    for (size_t i = 0; i < MOST_WAITING; i++) lt_buffer_free(&crew->outcomes[i].result.bytes);
    lt_condition_destroy(&crew->changed);
    lt_mutex_destroy(&crew->mutex);
    lt_free(NULL, crew);
    return status;
}
