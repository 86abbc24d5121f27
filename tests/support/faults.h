/* Injected read faults. */
#ifndef TESTING_FAULTS_H
#define TESTING_FAULTS_H

#include <lantern/core.h>

/* Makes the `fail_at`th open or read of the store's first mount fail, counted from 1. One store at a time. */
void fail_a_read(LtStore *store, long fail_at);

/* Whether that many were reached. */
bool read_has_failed(void);

#endif
