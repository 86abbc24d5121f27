/* All of lantern::core: the part of Lantern that needs no raylib. */
#ifndef LANTERN_CORE_H
#define LANTERN_CORE_H

#include "data.h"
#include "inspect.h"
#include "mount.h"
#include "save.h"
#include "scene.h"
#include "scope.h"
#include "store.h"
#include "type.h"

#endif
