/* What a game holds. game.c runs it, and state.c has the calls that only read or set it. */
#ifndef LT_GAME_STATE_H
#define LT_GAME_STATE_H

#include "game/viewport.h"

struct LtGame {
    LtGameDesc desc;
    bool owns_window, owns_audio;
    LtViewport viewport;
    LtStore *store;
    LtScope *assets;
    LtSceneStack *scenes;
    uint64_t saved_settings; /* a hash of them */
    double next_settings_save_ms;
    bool wants_other_mode, fullscreen; /* from the next frame on */
    bool shows_inspector;
    bool has_warned_of_scaling;
    bool has_started, is_ready; /* the times for those callbacks have come */
    bool is_busy;               /* in a call that runs callbacks */
    bool has_ended;
};

#endif
