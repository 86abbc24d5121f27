/* Records what each definition mentions. */
#ifndef LANTERN_SCAN_MENTIONS_H
#define LANTERN_SCAN_MENTIONS_H

#include "scan/program.h"

/* The definition as `unit` sees it. A new node has no mentions until lt_find_mentions. NULL if memory ran out. */
Node *lt_node_of(Program *program, Definition *definition, Source *unit);

/* Gives every definition a node, and every node its mentions. */
void lt_find_mentions(Program *program);

#endif
