/* Finds the scenes: each LtSceneDef with a literal name, and each class that derives from lt::Scene and has one. */
#ifndef LANTERN_SCAN_SCENES_H
#define LANTERN_SCAN_SCENES_H

#include "scan/program.h"

/* Before find_mentions, which must know where a scene starts. */
void find_scenes(Program *program);

/* After find_mentions. No scene ends up its own ancestor. */
void find_parents(Program *program);

#endif
