#include <lantern/lantern.h>

#include "base/memory.h"
#include "base/page.h"
#include "base/web.h"
#include "game/display.h"
#include "game/inspector/inspector.h"
#include "game/loading_scene.h"
#include "game/pacing.h"
#include "game/picture.h"
#include "game/settings.h"
#include "game/state.h"
#include "scene/stack.h"
#include "store/client.h"

#include <rlgl.h>
#include <stdlib.h>

/* A longer frame, as after the window has been dragged, counts as this much of a fade. */
#define LONGEST_STEP_SECONDS 0.1F

static LtGameDesc with_defaults(const LtGameDesc *given) {
    LtGameDesc desc = *given;
    if (!desc.title) desc.title = "Lantern";
    if (desc.width <= 0) desc.width = 960;
    if (desc.height <= 0) desc.height = 540;
    if (desc.window_width <= 0) desc.window_width = desc.width;
    if (desc.window_height <= 0) desc.window_height = desc.height;
    if (desc.catalog) desc.store.catalog = desc.catalog;
    if (!desc.root && desc.store.catalog) desc.root = desc.store.catalog->root;
    if (!desc.root) desc.root = "assets";
    if (desc.target_fps == 0) desc.target_fps = 60;
    if (!desc.loading_scene) desc.loading_scene = &lt_loading_scene;
    if (desc.inspector_key == 0) desc.inspector_key = lt_is_release(desc.root) ? -1 : KEY_F3;
    if (desc.raylib_log_level == 0) desc.raylib_log_level = LOG_WARNING;
    desc.background.a = desc.letterbox.a = 255;
    return desc;
}

static bool open_window(LtGame *game) {
    const LtGameDesc *desc = &game->desc;
    SetTraceLogLevel(desc->raylib_log_level);
    if (!IsWindowReady()) {
        /* The browser paces the frames. raylib would resize a canvas in points, so the page does that. */
        const unsigned desktop_flags =
            (desc->fixed_window ? 0 : FLAG_WINDOW_RESIZABLE) | (desc->target_fps > 0 ? FLAG_VSYNC_HINT : 0);
        const unsigned flags = desc->window_flags | FLAG_WINDOW_HIGHDPI;
        SetConfigFlags(lt_is_web() ? flags & ~(unsigned)FLAG_WINDOW_RESIZABLE : flags | desktop_flags);
        InitWindow(desc->window_width, desc->window_height, desc->title);
        game->owns_window = IsWindowReady();
        if (game->owns_window) lt_page_take_canvas(desc->fixed_window ? desc->window_width : 0, desc->window_height);
    }
    if (!IsWindowReady()) {
        lt_report_without_store(&desc->store, LT_UNSUPPORTED,
                                "cannot open a window: there is no display, or it has no OpenGL. On a machine without "
                                "a screen, run the game under xvfb-run");
        return false;
    }
    SetExitKey(KEY_NULL);
    lt_display_start(game->owns_window);
    lt_pacing_start();
    if (!lt_is_web()) SetTargetFPS(LT_MAX(desc->target_fps, 0));
    game->viewport = (LtViewport){.always_has_screen = desc->present != NULL};
    lt_viewport_open(&game->viewport);
    return true;
}

/* These two run between frames, when nothing is being drawn and the mouse is raylib's own. */
static void change_window_mode(LtGame *game) {
    if (game->wants_other_mode && game->fullscreen != lt_display_is_fullscreen()) lt_display_toggle_fullscreen();
    game->wants_other_mode = false;
}

static void fit_window(LtGame *game) {
    lt_display_follow_window();
    game->viewport.width = game->desc.width;
    game->viewport.height = game->desc.height;
    lt_viewport_fit(&game->viewport, game->desc.scaling);
}

static void warn_if_unscaled(LtGame *game) {
    if (!game->viewport.cannot_have_screen || game->has_warned_of_scaling) return;
    game->has_warned_of_scaling = true;
    lt_store_report(game->store, LT_REPORT_WARNING, NULL,
                    "OpenGL 1.1 has no render textures, so the game is drawn as with LT_SCALING_NONE, and without "
                    "`present`; ask for that, or configure raylib with -DOPENGL_VERSION=3.3");
}

static void call_once(LtGame *game, void (*callback)(LtGame *), LtPhase phase) {
    if (!callback) return;
    const LtPhase before = lt_store_set_phase(game->store, phase);
    callback(game);
    lt_store_set_phase(game->store, before);
}

static void restore_settings(LtGame *game) {
    lt_game_restore_settings(game);
    lt_viewport_release_mouse(&game->viewport);
    change_window_mode(game);
    fit_window(game);
}

static bool open_store(LtGame *game) {
    const LtGameDesc *desc = &game->desc;
    game->store = lt_store_open(desc->root, &desc->store);
    game->assets = game->store ? lt_scope_create(game->store, NULL, "game") : NULL;
    if (!game->assets) return false;
    if (!IsAudioDeviceReady()) lt_store_log(game->store, "no audio device: playing in silence");
    if (desc->inspector_key > 0) lt_inspector_of(game->store);
    game->has_started = true;
    call_once(game, desc->start, LT_PHASE_START);
    if (desc->remember_settings) restore_settings(game);

    const LtCatalog *catalog = desc->store.catalog;
    for (size_t i = 0; catalog && i < catalog->game_asset_count; i++) lt_acquire(game->assets, catalog->game_assets[i]);
    game->scenes = lt_scene_stack_create(game->store, &(LtSceneStackDesc){
                                                          .first_scene = desc->first_scene,
                                                          .first_switch = &desc->first_switch,
                                                          .assets = game->assets,
                                                          .loading_scene = desc->loading_scene,
                                                          .loading_delay_seconds = desc->loading_delay_seconds,
                                                          .no_prefetch = desc->no_prefetch,
                                                          .game = game,
                                                      });
    if (game->scenes) lt_scene_stack_hold(game->scenes, desc->ready != NULL);
    return game->scenes != NULL;
}

LtGame *lt_game_create(const LtGameDesc *desc) {
    if (!lt_check_argument(NULL, desc, __func__, "descriptor")) return NULL;
    if (desc->store.headless) {
        lt_report_without_store(&desc->store, LT_MISUSE,
                                "lt_game_create: a game draws, so its store cannot be headless; for scenes without a "
                                "window, use lt_scene_stack_create");
        return NULL;
    }
    LtGame *game = lt_allocate(&desc->store.allocator, sizeof *game);
    if (!game) {
        lt_report_without_store(&desc->store, LT_OUT_OF_MEMORY, "lt_game_create: out of memory");
        return NULL;
    }
    *game = (LtGame){.desc = with_defaults(desc),
                     .wants_other_mode = desc->fullscreen,
                     .fullscreen = desc->fullscreen,
                     .is_busy = true};
    const bool has_window = open_window(game);
    if (has_window) {
        /* The player may have chosen a window. */
        if (!desc->remember_settings) change_window_mode(game);
        fit_window(game);
        if (!IsAudioDeviceReady()) {
            InitAudioDevice();
            game->owns_audio = IsAudioDeviceReady();
        }
    }
    const bool is_open = has_window && open_store(game);
    game->is_busy = false;
    if (is_open) return game;
    lt_game_destroy(game);
    return NULL;
}

/* Marks the game as busy, unless it or its store is already. A game that failed to open may have no store. */
static bool occupy(LtGame *game, const char *function) {
    if (!lt_check_argument(NULL, game, function, "game")) return false;
    if (game->store && !lt_check_store(game->store, function)) return false;
    if (game->is_busy || (game->store && lt_store_is_in_callback(game->store))) {
        lt_report_misuse(game->store, "%s: called from a callback; to end the game, call lt_game_quit", function);
        return false;
    }
    game->is_busy = true;
    return true;
}

static void become_ready(LtGame *game) {
    if (game->is_ready || (!lt_game_scene(game) && lt_scope_status(game->assets, NULL) == LT_PENDING)) return;
    game->is_ready = true;
    call_once(game, game->desc.ready, LT_PHASE_SET_UP);
    lt_scene_stack_hold(game->scenes, false);
}

static void play_frame(LtGame *game) {
    if (game->desc.inspector_key > 0 && IsKeyPressed(game->desc.inspector_key))
        game->shows_inspector = !game->shows_inspector;
    lt_store_update(game->store);
    /* The inspector cannot hide a button that is held on its scroll bar. */
    const LtInspector *inspector = game->shows_inspector ? lt_inspector_of(game->store) : NULL;
    if (!inspector || !inspector->is_dragging)
        lt_scene_stack_update(game->scenes, LT_MIN(GetFrameTime(), LONGEST_STEP_SECONDS));
    become_ready(game);

    lt_display_begin_drawing();
    lt_game_draw_picture(game);
    if (game->shows_inspector) {
        lt_viewport_release_mouse(&game->viewport);
        lt_inspector_draw(game->store, game->scenes);
        lt_viewport_map_mouse(&game->viewport);
    }
    if (game->desc.end_frame) {
        rlDrawRenderBatchActive();
        game->desc.end_frame(game);
    }
    lt_viewport_release_mouse(&game->viewport);
    lt_pacing_end_frame(game->store);
    change_window_mode(game);
    fit_window(game);
    warn_if_unscaled(game);
    if (game->desc.remember_settings) lt_game_save_settings(game, false);
    if (lt_scene_stack_has_ended(game->scenes)) game->has_ended = true;
}

bool lt_game_frame(LtGame *game) {
    if (!occupy(game, __func__)) return false;
    /* On the web WindowShouldClose sleeps, which only a build with Asyncify survives. */
    const bool plays = !game->has_ended && (lt_is_web() || !WindowShouldClose());
    if (plays) play_frame(game);
    game->is_busy = false;
    return plays && !game->has_ended;
}

void lt_game_destroy(LtGame *game) {
    if (!game || !occupy(game, __func__)) return;
    lt_scene_stack_destroy(game->scenes);
    game->scenes = NULL;
    if (game->has_started) {
        call_once(game, game->desc.stop, LT_PHASE_SET_UP);
        if (game->desc.remember_settings) lt_game_save_settings(game, true);
    }
    lt_scope_destroy(game->assets);
    lt_store_destroy(game->store);
    if (game->owns_audio) CloseAudioDevice();
    lt_viewport_close(&game->viewport);
    lt_pacing_stop();
    lt_display_stop();
    if (game->owns_window) CloseWindow();
    const LtAllocator allocator = game->desc.store.allocator;
    lt_free(&allocator, game);
}

static bool run_frame(void *game) {
    if (lt_game_frame(game)) return true;
    lt_game_destroy(game);
    return false;
}

int lt_run(const LtGameDesc *desc) {
    LtGame *game = lt_game_create(desc);
    if (!game) return EXIT_FAILURE;
    if (!lt_web_run_loop(run_frame, game, game->desc.target_fps)) {
        while (run_frame(game)) {}
    }
    return EXIT_SUCCESS;
}
