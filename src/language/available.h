/* The languages that the mounts have files for. */
#ifndef LT_LANGUAGE_AVAILABLE_H
#define LT_LANGUAGE_AVAILABLE_H

#include "vfs/vfs.h"

typedef struct LtAvailableLanguage {
    LtTag tag;
    LtTag misspelt_folder; /* "" unless it has a folder that is not used */
} LtAvailableLanguage;

typedef LT_ARRAY(LtAvailableLanguage) LtAvailableLanguages;

/* Fills an empty list, sorted by tag. Free its items with the file system's allocator, even on failure. */
LtStatus lt_languages_available(LtVfs *vfs, LtAvailableLanguages *languages, LtError *error);

/* For the tool: has the store look for a language's files as LtOverlay's `follows_path` says. */
void lt_languages_follow_paths(LtStore *store);

#endif
