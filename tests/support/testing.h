/* What every test includes: cmocka, scratch files, and a record of a store's reports. */
#ifndef TESTING_H
#define TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/buffer.h"

#include <lantern/core.h>

/* Defines a test that needs no state from cmocka. */
#define TEST(name)                   \
    static void name##_body(void);   \
    static void name(void **state) { \
        (void)state;                 \
        name##_body();               \
    }                                \
    static void name##_body(void)

/* What `main` returns when none of its tests can run here. */
enum { SKIPPED = 77 };

/* As assert_non_null, in a way that the static analyser understands. */
#define require(condition)              \
    do {                                \
        if (!(condition)) {             \
            fail_msg("%s", #condition); \
            abort();                    \
        }                               \
    } while (0)

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* printf into a string that lasts until the program ends. */
const char *format(const char *pattern, ...) LT_PRINTF(1, 2);
LtBytes bytes_of(const char *text);

/* JSON on one line, however it was indented: {"a": [1, 2], "b": 3}. */
const char *on_one_line(const char *json);

/* Frees the buffer, and returns its bytes for as long as the program runs. */
LtBytes keep_bytes(LtBuffer *buffer);

/* A new empty folder, removed when the program ends. */
const char *scratch_folder(void);

/* These make the folders above the file, and return its whole path. */
const char *write_file(const char *folder, const char *path, const void *bytes, size_t size);
const char *write_text(const char *folder, const char *path, const char *text);

/* The bytes, with a zero after them, last until the program ends. */
LtBytes read_file(const char *path);
const char *read_text(const char *path);
bool file_exists(const char *path);

/* Where the set-up keeps what it has fetched and built. */
const char *cache_folder(void);

/* A path in the public conformance files, or in a Debian package that the set-up unpacked. NULL if it is absent. */
const char *test_data(const char *path);
const char *package_data(const char *package, const char *path);

/* Sets an environment variable, or with NULL removes it. */
void set_variable(const char *name, const char *value);

/* Gives this program and its commands a new data folder, so that no test meets a real player's saves. Its path has
 * accents and spaces, and it does not exist yet. */
const char *new_data_folder(void);

/* For a test of what Windows lacks, such as symbolic links or permissions. A whole program that needs POSIX is named
 * test_NAME_posix.c instead. */
#ifdef _WIN32
#define skip_on_windows() skip()
#else
#define skip_on_windows() (void)0
#endif

/* Makes the permissions of files count for this thread, its new threads and its commands, even as root. Only for POSIX.
 * False if that cannot be done. */
bool obey_permissions(void);

/* Runs a command in a POSIX shell, and keeps what it printed until the program ends. Put EMULATOR before any program of
 * this build but TOOL. */
typedef struct Run {
    int status;
    const char *out, *err;
} Run;
Run run(const char *pattern, ...) LT_PRINTF(1, 2);

/* Fails the test, with what the command printed, unless it succeeded. */
Run must(Run result);

/* Collects reports: `.report = record_report, .report_user = &reports`. */
typedef struct Reports {
    int count;
    int of_kind[LT_REPORT_LEAK + 1];
    LtStatus last_status;
    char last[2048]; /* the latest message */
    char all[16384]; /* as many as fit, one to a line */
} Reports;
void record_report(const LtReport *report, void *reports);

/* Calls lt_store_update until nothing is loading. */
void settle(LtStore *store);

/* Calls lt_store_update until the condition holds; fails after 20 seconds. */
#define update_until(store, condition)                                   \
    for (int tries = 0; lt_store_update(store), !(condition); tries++) { \
        if (tries > 20000) fail_msg("never came true: %s", #condition);  \
        pause_ms(1);                                                     \
    }
void pause_ms(int duration_ms);

#endif
