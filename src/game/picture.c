#include "game/picture.h"

#include "game/display.h"
#include "game/state.h"
#include "scene/stack.h"
#include "store/report.h"
#include "types/gl/gl.h"

#include <stdio.h>

/* What the game draws while the window is the target is lost, since the screen is then put over it. */
static void return_to_screen(LtGame *game, const char *callback) {
    const unsigned screen = game->viewport.screen.id, target = screen ? lt_display_target() : 0;
    if (target == screen) return;
    const char *cause = target == 0 ? "EndTextureMode does that, and so do LoadRenderTexture and UnloadRenderTexture"
                                    : "a BeginTextureMode was not ended";
    lt_report_warning_once(game->store,
                           "%s stopped drawing to the game's screen, so the rest of its picture is lost: %s; call "
                           "lt_end_texture_mode there",
                           callback, cause);
    lt_end_texture_mode(NULL);
}

static void check_scene(LtGame *game, const char *name) {
    char callback[128];
    snprintf(callback, sizeof callback, "the draw of the scene '%.100s'", name);
    return_to_screen(game, callback);
}

void lt_game_draw_picture(LtGame *game) {
    const LtGameDesc *desc = &game->desc;
    lt_gl_set_screen(game->store, game->viewport.screen.id);
    lt_viewport_begin(&game->viewport);
    ClearBackground(desc->background);
    lt_scene_stack_draw_checked(game->scenes, check_scene);
    const float darkness = lt_scene_stack_fade(game->scenes);
    if (darkness > 0) DrawRectangleV((Vector2){0}, lt_game_size(game), Fade(desc->fade_color, darkness));
    if (game->is_ready && desc->draw_over) {
        desc->draw_over(game);
        return_to_screen(game, "draw_over");
    }

    LtPresentation frame;
    if (!lt_viewport_end(&game->viewport, desc->letterbox, &frame)) return;
    if (game->is_ready && desc->present) {
        desc->present(game, &frame);
        lt_viewport_make_opaque();
    } else {
        lt_viewport_present(&frame);
    }
}
