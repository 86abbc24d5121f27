/* Warnings about code that defeats the scan, or clashes with an id. Each is given only where it matters. */
#ifndef LANTERN_GEN_WARNINGS_H
#define LANTERN_GEN_WARNINGS_H

#include "gen/catalog.h"

/* These add to the program's warnings. */
void lt_warn_of_globals(Catalog *catalog);
void lt_warn_of_pasting(Catalog *catalog);
void lt_warn_of_windows_names(Catalog *catalog);

/* Finds and prints them all. EXIT_FAULTS only if memory ran out. */
ExitStatus lt_print_warnings(Catalog *catalog, const char *root);

#endif
