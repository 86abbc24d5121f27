/* What a zero in LtLimits stands for. */
#ifndef LT_BASE_DEFAULTS_H
#define LT_BASE_DEFAULTS_H

#include <lantern/base.h>

/* The limits with a default in place of each zero. `limits` may be NULL. */
LtLimits lt_limits_or_defaults(const LtLimits *limits);

#endif
