/* Finds what a name means. */
#ifndef LANTERN_SCAN_LOOKUP_H
#define LANTERN_SCAN_LOOKUP_H

#include "scan/program.h"

/* Where a name is written. */
typedef struct Context {
    Source *unit;      /* the file that is being compiled */
    Definition *owner; /* the class or namespace around it, or NULL */
} Context;

/* Makes a definition findable under its owner and name. */
void lt_enter_definition(Program *program, Definition *definition);

/* Once every source's outline is read: finds their `using namespace`, and then the owners of `Hud::draw` and the like.
 */
void lt_enter_qualified_definitions(Program *program);

/* Makes the namespace if it is new. */
Definition *lt_namespace_in(Program *program, Definition *owner, Name *name);

/* These push what they find onto the program's `found`, for the caller to pop. `scope` is NULL for the top level. */
void lt_look_up(Program *program, Context context, const Name *name);
void lt_look_up_macro(Program *program, Source *unit, const Name *name);
void lt_look_up_in(Program *program, Source *unit, Definition *scope, const Name *name);

/* The last class or namespace that the tokens name, so `Enemy` for `std::vector<Enemy *>`. Or NULL. */
Definition *lt_type_named_in(Program *program, Context context, Range range);

/* The class or namespace that a definition is, stands for, holds or returns. Or NULL. */
Definition *lt_type_of(Program *program, Definition *definition);

/* A class and then its bases, the nearest first, ending with NULL. */
Definition *const *lt_lineage_of(Program *program, Definition *class_definition);

#endif
