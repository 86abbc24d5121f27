/* The worker pool and its job queue. The queue has one list, or lane, for each step that a job can wait for.
 * These functions are for the main thread, but for lt_queue_is_cancelled. */
#ifndef LT_STORE_QUEUE_H
#define LT_STORE_QUEUE_H

#include "base/list.h"
#include "base/thread.h"

enum { LT_MOST_WORKERS = 64 };

typedef enum LtLane {
    LT_LANE_NONE, /* a thread has the job, or it waits for its dependencies, or it is over */
    LT_LANE_DECODE,
    LT_LANE_FINISH,
    LT_LANE_BACKGROUND_DECODE,
    LT_LANE_BACKGROUND_FINISH,
    LT_LANE_NEXT_UPDATE,
    LT_LANE_COUNT
} LtLane;

/* Guarded by the queue's mutex while the job is under way. After that, `link` is free for the store's own lists. */
typedef struct LtJob {
    LtLink link;
    LtLane lane;
    bool decoded, cancelled;
    bool background;      /* a prefetch */
    size_t decoded_bytes; /* that it holds for the main thread */
} LtJob;

typedef struct LtDecodeResult {
    bool done;
    size_t bytes;
} LtDecodeResult;

typedef LtDecodeResult LtDecoder(LtJob *job, int thread);

typedef struct LtWorker {
    LtThread thread;
    struct LtQueue *queue;
    int number;
    LtLane lane;
} LtWorker;

typedef struct LtQueue {
    LtMutex mutex;
    LtCondition has_work, has_background_work, has_result;
    LtList lanes[LT_LANE_COUNT];
    size_t waiting_bytes[LT_LANE_COUNT]; /* decoded */
    size_t most_waiting_bytes;           /* in a finishing lane, before its decoding lane pauses */
    uint64_t results;                    /* jobs that workers have handed back */
    bool stopping;

    size_t foreground_jobs; /* under way, and not in the background */
    LtDecoder *decode;
    int worker_count;
    LtWorker workers[LT_MOST_WORKERS + 1]; /* the last in use takes the background, so that it never delays the rest */
} LtQueue;

/* `worker_count` ends up as the number of threads that the system gave. */
void lt_queue_start(LtQueue *queue, int workers, size_t most_waiting_bytes, LtDecoder *decode);

/* Joins the workers. The lanes stay as they are. */
void lt_queue_stop(LtQueue *queue);
void lt_queue_destroy(LtQueue *queue);

/* False if the main thread has to do a decoding lane's work. */
bool lt_queue_has_thread_for(const LtQueue *queue, LtLane lane);

void lt_queue_add(LtQueue *queue, LtJob *job, bool first);

/* Hands a job that the main thread has back to the lane that it now belongs in. */
void lt_queue_requeue(LtQueue *queue, LtJob *job, LtDecodeResult result, bool first);
void lt_queue_defer(LtQueue *queue, LtJob *job);

/* Returns those that were deferred to their lanes. */
void lt_queue_resume(LtQueue *queue);

/* For a job that the main thread has, once it is over. */
void lt_queue_remove(LtQueue *queue, const LtJob *job);

void lt_queue_cancel(LtQueue *queue, LtJob *job);
bool lt_queue_is_cancelled(LtQueue *queue, const LtJob *job);

/* Takes a job out of the background, and with `first` to the head of its lane. */
void lt_queue_promote(LtQueue *queue, LtJob *job, bool first);

/* Gives the main thread a lane's first job, or NULL. */
LtJob *lt_queue_take(LtQueue *queue, LtLane lane);

/* Gives the main thread this job, if it is in a lane. */
bool lt_queue_claim(LtQueue *queue, LtJob *job);

/* Look for work between these two, and the second returns as soon as a worker has handed back anything new. */
uint64_t lt_queue_results(LtQueue *queue);
void lt_queue_wait(LtQueue *queue, uint64_t results);

#endif
