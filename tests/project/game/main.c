/* The game that each way of getting Lantern must build. A miss ends it, so the scan must have seen its scene. */
#include "assets.h"

#include <lantern/lantern.h>

extern const LtSceneDef only_scene;

int main(void) {
    return lt_run(&(LtGameDesc){.width = 64,
                                .height = 64,
                                .scaling = LT_SCALING_NONE,
                                .catalog = &assets_catalog,
                                .first_scene = &only_scene,
                                .store.strict = true});
}
