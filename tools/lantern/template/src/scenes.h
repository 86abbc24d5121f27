#ifndef SCENES_H
#define SCENES_H

#include <lantern/lantern.h>

enum { WIDTH = 960, HEIGHT = 540 };

extern const LtSceneDef title_scene;
extern const LtSceneDef play_scene;

#endif
