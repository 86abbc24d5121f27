/* Particles. */
#ifndef SPARKS_H
#define SPARKS_H

#include "wick.h"

typedef struct Spark {
    Vector2 position, velocity;
    float life; /* from 1 down to 0 */
    Color color;
} Spark;

/* Zero is none. A new spark takes the place of the oldest. */
typedef struct Sparks {
    Spark items[160];
    int next;
} Sparks;

void sparks_add(Sparks *sparks, Vector2 at, int count, float speed, Color color);
void sparks_update(Sparks *sparks, float seconds);
void sparks_draw(const Sparks *sparks, LtScope *assets);

#endif
