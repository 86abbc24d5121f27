#include "store/queue.h"

#include "base/assert.h"
#include "base/memory.h"

static bool is_full(const LtQueue *queue, LtLane lane) {
    return queue->waiting_bytes[lane] >= queue->most_waiting_bytes;
}

static bool may_decode(const LtQueue *queue, LtLane lane) {
    return queue->lanes[lane].first &&
           !is_full(queue, lane == LT_LANE_DECODE ? LT_LANE_FINISH : LT_LANE_BACKGROUND_FINISH);
}

static void enter_lane(LtQueue *queue, LtJob *job, LtLane lane, bool first) {
    LT_ASSERT(job->lane == LT_LANE_NONE);
    job->lane = lane;
    (first ? lt_list_prepend : lt_list_append)(&queue->lanes[lane], &job->link);
    queue->waiting_bytes[lane] += job->decoded_bytes;
}

static void leave_lane(LtQueue *queue, LtJob *job) {
    LT_ASSERT(job->lane != LT_LANE_NONE && queue->waiting_bytes[job->lane] >= job->decoded_bytes);
    if (is_full(queue, job->lane)) {
        lt_condition_broadcast(job->lane == LT_LANE_FINISH ? &queue->has_work : &queue->has_background_work);
    }
    lt_list_remove(&queue->lanes[job->lane], &job->link);
    queue->waiting_bytes[job->lane] -= job->decoded_bytes;
    job->lane = LT_LANE_NONE;
}

static LtLane lane_for(const LtJob *job) {
    if (job->cancelled) return LT_LANE_FINISH;
    if (job->background) return job->decoded ? LT_LANE_BACKGROUND_FINISH : LT_LANE_BACKGROUND_DECODE;
    return job->decoded ? LT_LANE_FINISH : LT_LANE_DECODE;
}

static void join_lane(LtQueue *queue, LtJob *job, bool first) {
    enter_lane(queue, job, lane_for(job), first);
    if (job->lane == LT_LANE_DECODE) lt_condition_signal(&queue->has_work);
    if (job->lane == LT_LANE_BACKGROUND_DECODE) lt_condition_signal(&queue->has_background_work);
}

static void change_lane(LtQueue *queue, LtJob *job, bool first) {
    if (job->lane == LT_LANE_NONE) return;
    leave_lane(queue, job);
    join_lane(queue, job, first);
}

static LtJob *take_first(LtQueue *queue, LtLane lane) {
    LtJob *job = LT_OWNER(queue->lanes[lane].first, LtJob, link);
    if (job) leave_lane(queue, job);
    return job;
}

static void hand_back(LtQueue *queue, LtJob *job, LtDecodeResult result, bool first) {
    job->decoded = result.done;
    job->decoded_bytes = result.bytes;
    join_lane(queue, job, first);
}

static void work(void *argument) {
    const LtWorker *worker = argument;
    LtQueue *queue = worker->queue;
    LtCondition *wake = worker->lane == LT_LANE_DECODE ? &queue->has_work : &queue->has_background_work;

    lt_mutex_lock(&queue->mutex);
    while (!queue->stopping) {
        if (!may_decode(queue, worker->lane)) {
            lt_condition_wait(wake, &queue->mutex);
            continue;
        }
        LtJob *job = take_first(queue, worker->lane);
        lt_mutex_unlock(&queue->mutex);
        const LtDecodeResult result = queue->decode(job, worker->number);
        lt_mutex_lock(&queue->mutex);
        hand_back(queue, job, result, false);
        queue->results++;
        lt_condition_signal(&queue->has_result);
    }
    lt_mutex_unlock(&queue->mutex);
}

static bool start_worker(LtQueue *queue, LtLane lane) {
    LtWorker *worker = &queue->workers[queue->worker_count];
    *worker = (LtWorker){.queue = queue, .number = queue->worker_count + 1, .lane = lane};
    return lt_thread_start(&worker->thread, work, worker);
}

void lt_queue_start(LtQueue *queue, int workers, size_t most_waiting_bytes, LtDecoder *decode) {
    *queue = (LtQueue){.most_waiting_bytes = most_waiting_bytes, .decode = decode};
    lt_mutex_init(&queue->mutex);
    lt_condition_init(&queue->has_work);
    lt_condition_init(&queue->has_background_work);
    lt_condition_init(&queue->has_result);
    while (queue->worker_count < LT_MIN(workers, LT_MOST_WORKERS) && start_worker(queue, LT_LANE_DECODE)) {
        queue->worker_count++;
    }
}

void lt_queue_stop(LtQueue *queue) {
    lt_mutex_lock(&queue->mutex);
    queue->stopping = true;
    lt_condition_broadcast(&queue->has_work);
    lt_condition_broadcast(&queue->has_background_work);
    lt_mutex_unlock(&queue->mutex);
    for (int i = 0; i <= queue->worker_count; i++) lt_thread_join(&queue->workers[i].thread);
}

void lt_queue_destroy(LtQueue *queue) {
    lt_condition_destroy(&queue->has_result);
    lt_condition_destroy(&queue->has_background_work);
    lt_condition_destroy(&queue->has_work);
    lt_mutex_destroy(&queue->mutex);
}

bool lt_queue_has_thread_for(const LtQueue *queue, LtLane lane) {
    return lane == LT_LANE_DECODE ? queue->worker_count > 0 : queue->workers[queue->worker_count].thread.running;
}

void lt_queue_add(LtQueue *queue, LtJob *job, bool first) {
    if (!job->background) {
        queue->foreground_jobs++;
    } else if (queue->worker_count > 0 && !lt_queue_has_thread_for(queue, LT_LANE_BACKGROUND_DECODE)) {
        start_worker(queue, LT_LANE_BACKGROUND_DECODE);
    }
    lt_queue_requeue(queue, job, (LtDecodeResult){.done = job->decoded}, first);
}

void lt_queue_requeue(LtQueue *queue, LtJob *job, LtDecodeResult result, bool first) {
    lt_mutex_lock(&queue->mutex);
    hand_back(queue, job, result, first);
    lt_mutex_unlock(&queue->mutex);
}

void lt_queue_defer(LtQueue *queue, LtJob *job) {
    lt_mutex_lock(&queue->mutex);
    enter_lane(queue, job, LT_LANE_NEXT_UPDATE, false);
    lt_mutex_unlock(&queue->mutex);
}

void lt_queue_resume(LtQueue *queue) {
    lt_mutex_lock(&queue->mutex);
    while (queue->lanes[LT_LANE_NEXT_UPDATE].first) join_lane(queue, take_first(queue, LT_LANE_NEXT_UPDATE), false);
    lt_mutex_unlock(&queue->mutex);
}

void lt_queue_remove(LtQueue *queue, const LtJob *job) {
    LT_ASSERT(job->lane == LT_LANE_NONE && (job->background || queue->foreground_jobs > 0));
    if (!job->background) queue->foreground_jobs--;
}

void lt_queue_cancel(LtQueue *queue, LtJob *job) {
    lt_mutex_lock(&queue->mutex);
    job->cancelled = true;
    change_lane(queue, job, false);
    lt_mutex_unlock(&queue->mutex);
}

bool lt_queue_is_cancelled(LtQueue *queue, const LtJob *job) {
    lt_mutex_lock(&queue->mutex);
    const bool cancelled = job->cancelled;
    lt_mutex_unlock(&queue->mutex);
    return cancelled;
}

void lt_queue_promote(LtQueue *queue, LtJob *job, bool first) {
    lt_mutex_lock(&queue->mutex);
    if (job->background) queue->foreground_jobs++;
    job->background = false;
    change_lane(queue, job, first);
    lt_mutex_unlock(&queue->mutex);
}

LtJob *lt_queue_take(LtQueue *queue, LtLane lane) {
    lt_mutex_lock(&queue->mutex);
    LtJob *job = take_first(queue, lane);
    lt_mutex_unlock(&queue->mutex);
    return job;
}

bool lt_queue_claim(LtQueue *queue, LtJob *job) {
    lt_mutex_lock(&queue->mutex);
    const bool in_lane = job->lane != LT_LANE_NONE;
    if (in_lane) leave_lane(queue, job);
    lt_mutex_unlock(&queue->mutex);
    return in_lane;
}

uint64_t lt_queue_results(LtQueue *queue) {
    lt_mutex_lock(&queue->mutex);
    const uint64_t results = queue->results;
    lt_mutex_unlock(&queue->mutex);
    return results;
}

void lt_queue_wait(LtQueue *queue, uint64_t results) {
    lt_mutex_lock(&queue->mutex);
    while (queue->results == results) lt_condition_wait(&queue->has_result, &queue->mutex);
    lt_mutex_unlock(&queue->mutex);
}
