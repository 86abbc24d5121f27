/* Counts what the process holds, by asking GL and the system rather than Lantern. */
#ifndef SOAK_CENSUS_H
#define SOAK_CENSUS_H

typedef enum Measure {
    TEXTURES,
    BUFFERS,
    PROGRAMS, /* and their stages */
    VERTEX_ARRAYS,
    FRAMEBUFFERS,
    OPEN_FILES,
    RESIDENT_KIB,
    MEASURE_COUNT
} Measure;

typedef struct Census {
    long of[MEASURE_COUNT];
} Census;

extern const char *const measure_names[MEASURE_COUNT];

Census take_census(void);

#endif
