/* What can be seen through rlgl's current matrices. Main thread. */
#ifndef LT_TYPES_TILEMAP_CAMERA_H
#define LT_TYPES_TILEMAP_CAMERA_H

#include "types/tilemap/grid.h"

/* In the coordinates that vertices are given in. */
typedef struct LtSight {
    LtArea area;
    LtPair centre;
    bool has_horizon; /* a 3D camera sees the plane without end; the area is then as large as can be */
} LtSight;

LtSight lt_current_sight(void);

#endif
