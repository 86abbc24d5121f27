/* The names of saves, and the paths that they are stored under. Any thread. */
#ifndef LT_SAVE_NAMES_H
#define LT_SAVE_NAMES_H

#include "base/error.h"
#include "base/memory.h"

/* The save of LtGameDesc.remember_settings, which lt_save_list leaves out. */
#define LT_SETTINGS_SAVE "lantern-settings"

enum { LT_LONGEST_SAVE_NAME = 200, LT_SAVE_PATH_SIZE = 6 * LT_LONGEST_SAVE_NAME };

/* A name that has been checked, with its accents composed. */
typedef struct LtSaveName {
    char text[LT_LONGEST_SAVE_NAME + 1];
} LtSaveName;

typedef LT_ARRAY(LtSaveName) LtSaveNames;

/* LT_BAD_NAME unless every system allows it as a path that stays within a folder. */
LtStatus lt_save_name_parse(const char *text, LtSaveName *name, LtError *error);

/* The save's path within the save folder. Two names never share one, even on a disk that ignores case. */
void lt_save_name_to_path(const LtSaveName *name, char path[LT_SAVE_PATH_SIZE]);

/* False if that is no save's path. */
bool lt_save_name_from_path(const char *path, LtSaveName *name);

#endif
