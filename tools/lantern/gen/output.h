/* The folder of generated files. */
#ifndef LANTERN_GEN_OUTPUT_H
#define LANTERN_GEN_OUTPUT_H

#include "base/buffer.h"
#include "command.h"

/* The first line of each generated file, by which it is known later. */
#define GENERATED_MARK "/* Written by `lantern gen`."

enum { OUTPUT_NAME_SIZE = 96 };

typedef struct OutputFile {
    char name[OUTPUT_NAME_SIZE];
    LtBuffer text;
    bool is_drafted;
} OutputFile;

/* Zero with an allocator is empty. */
typedef struct Output {
    const LtAllocator *allocator;
    LT_ARRAY(OutputFile) files;
} Output;

/* Replaces the files that differ, and removes generated headers that are no longer among them. Nothing is replaced
 * until all are safely on the disk, and a file that `gen` did not write is never touched. Runs on one folder
 * take turns. */
ExitStatus lt_output_write(Output *output, const char *folder);
void lt_output_free(Output *output);

#endif
