/* Finds a game's code on the disk. */
#ifndef LANTERN_SCAN_SOURCES_H
#define LANTERN_SCAN_SOURCES_H

#include "command.h"
#include "scan/program.h"

/* Adds the sources that the words name, and the headers that they include. A word is a file, a folder of code,
 * -IFOLDER to look for headers in, or @LIST, a file with one word on each line. Files that start with `skipped_mark`,
 * and Lantern's own headers, are left out. Code in another language is a fault if a word names it, or if there is no
 * C or C++. Prints what goes wrong, but for running out of memory. */
ExitStatus lt_add_sources(Program *program, Words words, const char *skipped_mark);

#endif
