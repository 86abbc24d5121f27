#include "base/error.h"

#include "base/memory.h"

#include <stdio.h>

const char *lt_status_name(LtStatus status) {
    static const char *const names[] = {
        [LT_OK] = "ok",
        [LT_PENDING] = "pending",
        [LT_NOT_FOUND] = "not found",
        [LT_BAD_DATA] = "bad data",
        [LT_BAD_NAME] = "bad name",
        [LT_UNSUPPORTED] = "unsupported",
        [LT_TOO_LARGE] = "too large",
        [LT_IO_ERROR] = "input or output error",
        [LT_OUT_OF_MEMORY] = "out of memory",
        [LT_CANCELLED] = "cancelled",
        [LT_NOT_HELD] = "not held",
        [LT_MISUSE] = "misuse",
    };
    return (size_t)status < LT_COUNT(names) ? names[status] : "unknown status";
}

LtStatus lt_fail_list(LtError *error, LtStatus status, const char *format, va_list arguments) {
    LtError filled = {.status = status};
    vsnprintf(filled.cause, sizeof filled.cause, format, arguments);
    *error = filled;
    return status;
}

LtStatus lt_fail(LtError *error, LtStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(error, status, format, arguments);
    va_end(arguments);
    return status;
}

LtStatus lt_fail_at(LtError *error, int line, int column, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lt_fail_list(error, LT_BAD_DATA, format, arguments);
    va_end(arguments);
    error->line = line;
    error->column = column;
    return LT_BAD_DATA;
}

LtStatus lt_fail_memory(LtError *error) {
    return lt_fail(error, LT_OUT_OF_MEMORY, "out of memory");
}
