/* The fields of LtLimits, and what a zero in each stands for. */
#ifndef LT_BASE_DEFAULTS_H
#define LT_BASE_DEFAULTS_H

#include <lantern/base.h>

enum { LT_LIMIT_COUNT = sizeof(LtLimits) / sizeof(size_t) };

/* A field by its number. */
const char *lt_limit_name(size_t number);
size_t *lt_limit_in(LtLimits *limits, size_t number);

/* The limits with the other's field in place of each zero. */
LtLimits lt_limits_or(LtLimits limits, LtLimits other);

/* The limits with a default in place of each zero. `limits` may be NULL. */
LtLimits lt_limits_or_defaults(const LtLimits *limits);

#endif
