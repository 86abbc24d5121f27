#include "support/faults.h"

#include "store/model.h"

static LtMutex mutex = LT_MUTEX_INITIALIZER;
static LtSourceKind real, faulty;
static long calls_left;

static bool is_due(void) {
    lt_mutex_lock(&mutex);
    bool due = --calls_left == 0;
    lt_mutex_unlock(&mutex);
    return due;
}

static LtStatus open_or_fail(const LtSource *source, const char *path, LtSourceFile *file, LtError *error) {
    return is_due() ? lt_fail(error, LT_IO_ERROR, "injected fault") : real.open(source, path, file, error);
}

static LtStatus read_or_fail(const LtSource *source, const LtSourceFile *file, uint64_t offset, void *buffer,
                             size_t size, LtError *error) {
    return is_due() ? lt_fail(error, LT_IO_ERROR, "injected fault")
                    : real.read(source, file, offset, buffer, size, error);
}

void fail_a_read(LtStore *store, long fail_at) {
    LtSource *source = LT_OWNER(store->vfs.mounts.first, LtMount, link)->source;
    real = faulty = *source->kind;
    faulty.open = open_or_fail;
    faulty.read = read_or_fail;
    source->kind = &faulty;
    calls_left = fail_at;
}

bool read_has_failed(void) {
    lt_mutex_lock(&mutex);
    bool failed = calls_left <= 0;
    lt_mutex_unlock(&mutex);
    return failed;
}
