/* Finds the scenes: each LtSceneDef with a literal name, and each class that derives from lt::Scene and has one. */
#ifndef LANTERN_SCAN_SCENES_H
#define LANTERN_SCAN_SCENES_H

#include "scan/program.h"

/* Before lt_find_mentions, which must know where a scene starts. */
void lt_find_scenes(Program *program);

/* After lt_find_mentions. No scene ends up its own ancestor. */
void lt_find_parents(Program *program);

#endif
