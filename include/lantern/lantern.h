/* Lantern: assets and scenes for raylib games. This header brings in all of it. */
#ifndef LANTERN_LANTERN_H
#define LANTERN_LANTERN_H

#include "core.h"
#include "game.h"
#if __has_include(<lantern/audio.h>)
#include "audio.h"
#endif
#if __has_include(<lantern/fetch.h>)
#include "fetch.h"
#endif
#if __has_include(<lantern/font.h>)
#include "font.h"
#endif
#if __has_include(<lantern/inspector.h>)
#include "inspector.h"
#endif
#if __has_include(<lantern/model.h>)
#include "model.h"
#endif
#if __has_include(<lantern/shader.h>)
#include "shader.h"
#endif
#if __has_include(<lantern/sheet.h>)
#include "sheet.h"
#endif
#if __has_include(<lantern/texture.h>)
#include "texture.h"
#endif

/* A store with all the built-in types and one mount: a folder, zip or pack. Call it after InitWindow. A missing root is
 * reported, and the game runs on placeholders. `desc` may be NULL. Returns NULL only if memory ran out. */
LT_API LtStore *lt_store_open(const char *root, const LtStoreDesc *desc);

#endif
