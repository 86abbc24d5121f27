/* A small asset of every built-in type, in several formats. */
#ifndef TESTING_SAMPLES_H
#define TESTING_SAMPLES_H

#include "types/live_store.h"

typedef struct Sample {
    const LtType *type;
    const char *name;
} Sample;

enum { SAMPLE_COUNT = 24 };
extern const Sample samples[SAMPLE_COUNT];

/* Writes them, and the files that they read. */
void write_samples(const char *folder);

#endif
