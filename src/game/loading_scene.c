#include "game/loading_scene.h"

#include <lantern/game.h>

#include <math.h>

typedef struct Loading {
    float presence; /* rises to 1, so that a load which ends just after the delay does not flash */
} Loading;

static void enter(LtScene *scene) {
    *(Loading *)scene->state = (Loading){0};
}

static void update(LtScene *scene) {
    Loading *loading = scene->state;
    loading->presence = fminf(loading->presence + GetFrameTime() * 5, 1);
}

static void draw(LtScene *scene) {
    const Loading *loading = scene->state;
    const Vector2 screen = lt_game_size(scene->game);
    const float unit = fmaxf(roundf(screen.y / 270), 1);
    const Rectangle track = {roundf(screen.x * 0.3F), roundf(screen.y * 0.8F), roundf(screen.x * 0.4F), 3 * unit};
    const Rectangle bar = {track.x, track.y, track.width * lt_scene_progress(scene), track.height};

    DrawRectangleV((Vector2){0}, screen, Fade(BLACK, 0.55F * loading->presence));
    DrawText("Loading", (int)track.x, (int)(track.y - 14 * unit), (int)(10 * unit), Fade(RAYWHITE, loading->presence));
    DrawRectangleRec(track, Fade(RAYWHITE, 0.25F * loading->presence));
    DrawRectangleRec(bar, Fade(RAYWHITE, loading->presence));
}

const LtSceneDef lt_loading_scene = {
    .name = "lantern-loading", .state_size = sizeof(Loading), .enter = enter, .update = update, .draw = draw};
