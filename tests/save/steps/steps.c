/* Each step of writing a save is made to fail, to be the last, or to take a long time. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): strict C11 hides POSIX */

#include "save/saving.h"
#include "support/heap.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum Fault { NO_FAULT, DISK_FULL, POWER_CUT, SLOW_DISK } Fault;

/* The header, the bytes, their flush, the close, the rename, and its flush. */
enum { RENAME_STEP = 5, STEP_COUNT = 6, WAS_CUT = 42 };

static _Atomic Fault fault;
static atomic_int steps, fault_at;
static char trace[256];
static int unflushed = -1; /* the file whose bytes have not reached the disk */

static void plan(Fault kind, int at) {
    trace[0] = '\0';
    steps = 0;
    fault_at = at;
    fault = kind;
}

/* A power cut keeps the worst mixture: each rename, but no bytes that were not flushed. */
static bool step(const char *name) {
    const size_t used = strlen(trace);
    snprintf(trace + used, sizeof trace - used, "%s ", name);
    if (++steps != fault_at) return true;
    if (fault == POWER_CUT) _exit(unflushed < 0 || ftruncate(unflushed, 0) == 0 ? WAS_CUT : 1);
    while (fault == SLOW_DISK) pause_ms(1);
    errno = ENOSPC;
    return fault != DISK_FULL;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
size_t __real_fwrite(const void *bytes, size_t size, size_t count, FILE *stream);
int __real_fsync(int handle);
int __real_fclose(FILE *stream);
int __real_rename(const char *from, const char *to);

size_t __wrap_fwrite(const void *bytes, size_t size, size_t count, FILE *stream) {
    if (fault == POWER_CUT && unflushed < 0) unflushed = dup(fileno(stream));
    return step("write") ? __real_fwrite(bytes, size, count, stream) : 0;
}

int __wrap_fsync(int handle) {
    struct stat status;
    const bool is_folder = fstat(handle, &status) == 0 && S_ISDIR(status.st_mode);
    if (!step(is_folder ? "flush-folder" : "flush")) return -1;
    if (!is_folder) unflushed = -1;
    return __real_fsync(handle);
}

int __wrap_fclose(FILE *stream) {
    const int result = __real_fclose(stream);
    return step("close") ? result : EOF;
}

int __wrap_rename(const char *from, const char *to) {
    return step("rename") ? __real_rename(from, to) : -1;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void save_old(void) {
    plan(NO_FAULT, 0);
    move_to_new_home();
    start_run(NULL);
    write_numbered("slot", 1);
    end_run();
}

TEST(save_counts_as_written_only_once_its_bytes_its_name_and_its_new_folders_are_flushed) {
    save_old();
    start_run(NULL);
    plan(NO_FAULT, 0);
    assert_int_equal(save("new/folders/slot", "text"), LT_OK);
    assert_string_equal(trace, "flush-folder flush-folder write write flush close rename flush-folder ");
    end_run();
}

TEST(full_disk_at_any_step_gives_a_status_and_one_report) {
    for (int at = 1; at <= STEP_COUNT; at++) {
        save_old();
        start_run(NULL);
        plan(DISK_FULL, at);
        assert_int_equal(write_numbered("slot", 2), LT_OK);
        assert_int_equal(lt_save_wait(store, "slot"), LT_IO_ERROR);
        assert_contains(reports.last, strerror(ENOSPC));
        assert_int_equal(read_numbered("slot"), at <= RENAME_STEP ? 1 : 2);
        assert_string_equal(files(), "slot.save|");
        assert_int_equal(save("slot", "there is room again"), LT_OK);
        end_run();
        assert_int_equal(reports.count, 1);
    }
}

TEST(damaged_save_stays_in_its_place_if_the_new_one_cannot_take_it) {
    save_old();
    write_text(folder, "slot.save", "damaged");
    start_run(NULL);
    plan(DISK_FULL, RENAME_STEP + 1);
    assert_int_equal(save("slot", "new"), LT_IO_ERROR);
    assert_string_equal(files(), "slot.save|");
    assert_string_equal(read_text(format("%s/slot.save", folder)), "damaged");
    end_run();
}

TEST(power_cut_at_any_step_leaves_the_old_save_or_the_new_one) {
    for (int at = 1; at <= STEP_COUNT; at++) {
        save_old();
        const pid_t game = fork();
        if (game == 0) {
            start_run(NULL);
            plan(POWER_CUT, at);
            write_numbered("slot", 2);
            end_run();
            _exit(0);
        }
        int status = 0;
        waitpid(game, &status, 0);
        assert_int_equal(WEXITSTATUS(status), WAS_CUT);
        start_run(NULL);
        assert_int_equal(read_numbered("slot"), at <= RENAME_STEP ? 1 : 2);
        save("slot", "next");
        assert_string_equal(files(), "slot.save|");
        end_run();
    }
}

TEST(while_the_disk_stalls_no_call_waits_and_memory_does_not_grow) {
    save_old();
    Heap heap = {0};
    start_run(&(LtStoreDesc){.allocator = heap_allocator(&heap)});
    save("doomed", "text");
    plan(SLOW_DISK, 1);
    write_numbered("slot", 2);
    update_until(store, steps == 1);
    assert_int_equal(read_numbered("slot"), 2);
    lt_save_remove(store, "doomed");
    lt_save_write(store, "fresh", "text", 4);
    write_numbered("slot", 3);
    lt_store_update(store);

    const long living = heap_now(&heap).living;
    for (int number = 4; number <= 200; number++) write_numbered("slot", number);
    assert_int_equal(heap_now(&heap).living, living);
    assert_int_equal(read_numbered("slot"), 200);
    assert_string_equal(load("doomed"), "not found");
    assert_string_equal(list(NULL), "fresh|slot|");
    assert_int_equal(lt_save_status(store, "slot"), LT_PENDING);
    assert_int_equal(lt_save_status(store, "doomed"), LT_PENDING);

    fault = NO_FAULT;
    end_run();
    assert_int_equal(steps, 3 * STEP_COUNT + 1);
    start_run(NULL);
    assert_int_equal(read_numbered("slot"), 200);
    assert_string_equal(files(), "fresh.save|slot.save|");
    end_run();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(save_counts_as_written_only_once_its_bytes_its_name_and_its_new_folders_are_flushed),
        cmocka_unit_test(full_disk_at_any_step_gives_a_status_and_one_report),
        cmocka_unit_test(damaged_save_stays_in_its_place_if_the_new_one_cannot_take_it),
        cmocka_unit_test(power_cut_at_any_step_leaves_the_old_save_or_the_new_one),
        cmocka_unit_test(while_the_disk_stalls_no_call_waits_and_memory_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
