/* A status with its cause, as parsers and mounts return it. */
#ifndef LT_BASE_ERROR_H
#define LT_BASE_ERROR_H

#include <lantern/base.h>

#include <stdarg.h>

enum { LT_CAUSE_SIZE = 1024 };

typedef struct LtError {
    LtStatus status;
    int line, column; /* from 1 in a text file, and otherwise 0 */
    char cause[LT_CAUSE_SIZE];
} LtError;

/* These fill the error and return `status`. A cause does not name the file: whoever opened it adds that.
 * The error's own cause may be an argument. */
LtStatus lt_fail(LtError *error, LtStatus status, const char *format, ...) LT_PRINTF(3, 4);
LtStatus lt_fail_at(LtError *error, int line, int column, const char *format, ...) LT_PRINTF(4, 5); /* LT_BAD_DATA */
LtStatus lt_fail_list(LtError *error, LtStatus status, const char *format, va_list arguments) LT_PRINTF(3, 0);
LtStatus lt_fail_memory(LtError *error);

/* Returns from the calling function unless the expression is LT_OK. */
#define LT_TRY(...)                              \
    do {                                         \
        const LtStatus lt_tried = (__VA_ARGS__); \
        if (lt_tried != LT_OK) return lt_tried;  \
    } while (0)

#endif
