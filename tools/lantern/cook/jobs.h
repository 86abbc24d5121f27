/* Works through numbered jobs on all cores, and hands in the results in order, so that timing cannot change them. */
#ifndef LANTERN_JOBS_H
#define LANTERN_JOBS_H

#include "cook/zip_writer.h"

typedef struct Jobs {
    const char *verb; /* for the progress line */
    size_t count;
    void *context;
    /* Any thread. `result` starts empty, and is freed afterwards. */
    LtStatus (*work)(void *context, size_t number, Payload *result, LtError *error);
    /* The calling thread, in order. May be NULL. */
    LtStatus (*deliver)(void *context, size_t number, const Payload *result, LtError *error);
} Jobs;

/* Stops at the first failure. `*failed_job` is then the job's number if its `work` failed, and is otherwise left
 * alone. */
LtStatus lt_jobs_run(const Jobs *jobs, size_t *failed_job, LtError *error);

#endif
