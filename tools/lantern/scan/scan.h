/* Reads a game's C and C++: add the sources, then the ids, and then link. program.h describes the result. */
#ifndef LANTERN_SCAN_SCAN_H
#define LANTERN_SCAN_SCAN_H

#include "scan/program.h"

/* Copies and tokenises a file's text. Its extension tells C from C++, and headers from the rest.
 * NULL if memory ran out. */
Source *lt_scan_add_source(Program *program, const char *path, LtBytes text);

/* Says that `spelling`, such as TEX_HERO or assets::ui::HERO, means the id with this number. */
void lt_scan_add_id(Program *program, const char *spelling, size_t number);

void lt_scan_link(Program *program);

bool lt_is_code_file(const char *path);

#endif
