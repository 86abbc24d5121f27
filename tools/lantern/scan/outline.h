/* Finds the definitions of a source: what is at its top level, and in its namespaces and classes. */
#ifndef LANTERN_SCAN_OUTLINE_H
#define LANTERN_SCAN_OUTLINE_H

#include "scan/program.h"

/* Do this for every source first: knowing the macros helps with the rest. */
void lt_read_macros(Program *program, Source *source);

/* Definitions with a qualifier are left for lt_enter_qualified_definitions. */
void lt_read_outline(Program *program, Source *source);

#endif
