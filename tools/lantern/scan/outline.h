/* Finds the definitions of a source: what is at its top level, and in its namespaces and classes. */
#ifndef LANTERN_SCAN_OUTLINE_H
#define LANTERN_SCAN_OUTLINE_H

#include "scan/program.h"

/* Do this for every source first: knowing the macros helps with the rest. */
void read_macros(Program *program, Source *source);

/* Definitions with a qualifier are left for enter_qualified_definitions. */
void read_outline(Program *program, Source *source);

#endif
