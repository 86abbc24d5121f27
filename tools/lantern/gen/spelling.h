/* How paths and types are spelled in C and C++. Each function appends to a buffer. */
#ifndef LANTERN_GEN_SPELLING_H
#define LANTERN_GEN_SPELLING_H

#include "base/buffer.h"

/* `ui/red-button` is UI_RED_BUTTON, with an underscore before it unless the buffer is empty or ends in a colon. */
void lt_spell_path(LtBuffer *out, const char *path, size_t length);

/* The same, in small letters. */
void lt_spell_path_small(LtBuffer *out, const char *path, size_t length);

/* TEX for "texture", and TILE_MAP for a game's own "tile_map". */
void lt_spell_prefix(LtBuffer *out, const char *type);

/* The middle of LtTextureAsset or LtTileMapAsset. */
void lt_spell_noun(LtBuffer *out, const char *type);

/* A string literal of plain ASCII that is also safe inside a comment. */
void lt_spell_string(LtBuffer *out, const char *text);

/* The path less a top folder that only repeats the type. */
const char *lt_path_below_type_folder(const char *path, const char *type);

/* Words that cannot be declared, because the language, raylib or a common system header has them. */
bool lt_is_keyword(const char *word);
bool lt_is_common_macro(const char *word);
bool lt_is_raylib_constant(const char *word);

/* Whether windows.h declares a word that starts with a built-in type's prefix: always, or without WIN32_LEAN_AND_MEAN.
 */
typedef enum WindowsName { WINDOWS_NEVER, WINDOWS_UNLESS_LEAN, WINDOWS_ALWAYS } WindowsName;
WindowsName lt_windows_name(const char *word);

#endif
