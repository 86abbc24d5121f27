/* The game's own types of asset. */
#ifndef GARDEN_TYPES_H
#define GARDEN_TYPES_H

#include <lantern/lantern.h>

enum { COLUMNS = 15, ROWS = 7, TILE = 32, MOST_ENEMIES = 32, MOST_LEVELS = 64 };

typedef struct Enemy {
    Texture2D picture;
    float speed; /* in tiles a second */
} Enemy;

typedef struct Placed {
    const Enemy *enemy;
    int column;
} Placed;

typedef struct Level {
    char title[64];
    Texture2D tiles;
    LtMusicId music;
    int cells[ROWS][COLUMNS];
    Placed enemies[MOST_ENEMIES];
    int enemy_count;
} Level;

/* The names of all the levels, in order. */
typedef struct Campaign {
    char levels[MOST_LEVELS][128];
    int level_count;
} Campaign;

extern const LtType enemy_type, level_type, campaign_type;

#endif
