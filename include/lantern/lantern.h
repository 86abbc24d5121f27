/* Lantern: assets and scenes for raylib games. This header brings in all of it. */
#ifndef LANTERN_LANTERN_H
#define LANTERN_LANTERN_H

#include "audio.h"
#include "core.h"
#include "fetch.h"
#include "font.h"
#include "game.h"
#include "inspector.h"
#include "model.h"
#include "shader.h"
#include "sheet.h"
#include "texture.h"

/* A store with all the built-in types and one mount: a folder, zip or pack. Call it after InitWindow. A missing root is
 * reported, and the game runs on placeholders. A NULL root mounts nothing, and `desc` may be NULL. Returns NULL only if
 * memory ran out. */
LT_API LtStore *lt_store_open(const char *root, const LtStoreDesc *desc);

#endif
