/* The levels of an LDtk project, in all of its worlds. */
#ifndef LT_TYPES_TILEMAP_PARSE_LEVELS_H
#define LT_TYPES_TILEMAP_PARSE_LEVELS_H

#include "formats/json_reader.h"

bool lt_is_ldtk_project(LtNode root);

/*     for (LtLevels each = lt_levels(root); lt_levels_next(&each);) use(each.level); */
typedef struct LtLevels {
    LtNode level;
    LtNode world;     /* the project itself, if it has no worlds */
    const char *name; /* the level's */
    const char *world_name;
    LtMembers worlds, levels;
} LtLevels;

LtLevels lt_levels(LtNode project);
bool lt_levels_next(LtLevels *each);

/* How names tell the current level from the others. The world counts only where there are several. */
enum { LT_LEVEL_TEXT_SIZE = 512 };
typedef struct LtLevelName {
    char options[LT_LEVEL_TEXT_SIZE]; /* "level=Cave&world=Moon" */
    char label[LT_LEVEL_TEXT_SIZE];   /* "Moon_Cave" */
} LtLevelName;

/* False if the level's name cannot be an option, as none that LDtk allows is. */
bool lt_level_name(const LtLevels *each, LtLevelName *name);

#endif
