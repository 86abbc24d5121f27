/* The built-in loading scene: a progress bar over whatever is on the screen. It needs no assets. */
#ifndef LT_GAME_LOADING_SCENE_H
#define LT_GAME_LOADING_SCENE_H

#include <lantern/scene.h>

extern const LtSceneDef lt_loading_scene;

#endif
