/* A small asset of every built-in type, in each format that takes a path of its own through the code. */
#ifndef TESTING_SAMPLES_H
#define TESTING_SAMPLES_H

#include "types/live_store.h"

typedef struct Sample {
    const LtType *type;
    const char *name;
} Sample;

enum { SAMPLE_COUNT = 23 };
extern const Sample samples[SAMPLE_COUNT];

/* Writes them, and the files that they read. */
void write_samples(const char *folder);

#endif
