#include "types/frame_control.h"

#include <lantern/type.h>

#include <float.h>
#include <raylib.h>
#include <rlgl.h>

enum { SUSPECT_FRAMES = 10 };

typedef struct Watch {
    bool is_over;
    bool has_marked;
    int frames;
} Watch;

/* raylib has no count of frames, but BeginDrawing resets the model-view matrix. This leaves a mark there that is too
 * small to move a vertex, and says whether the last one has gone. */
static bool has_drawn_since_last_call(Watch *watch) {
    Matrix view = rlGetMatrixModelview();
    const bool has_drawn = watch->has_marked && view.m3 != FLT_MIN;
    view.m3 = FLT_MIN;
    rlSetMatrixModelview(view);
    watch->has_marked = rlGetMatrixModelview().m3 == FLT_MIN;
    return has_drawn;
}

static void look(LtStore *store, void *state) {
    Watch *watch = state;
    if (GetFrameTime() > 0) watch->is_over = true;
    if (watch->is_over || !IsWindowReady()) return;
    if (!has_drawn_since_last_call(watch) || ++watch->frames < SUSPECT_FRAMES) return;

    /* The game may have drawn only to render textures. Ending a frame settles it. */
    EndDrawing();
    if (GetFrameTime() > 0) return;
    lt_frame_control_warn(store, "EndDrawing shows nothing, takes no input and leaves GetFrameTime at 0; call "
                                 "SwapScreenBuffer and PollInputEvents after it and keep time with GetTime");
}

static const LtService service = {.state_size = sizeof(Watch), .update = look};

void lt_frame_control_watch(LtStore *store) {
    lt_store_service(store, &service);
}

void lt_frame_control_warn(LtStore *store, const char *consequence) {
    Watch *watch = lt_store_service(store, &service);
    if (!watch || watch->is_over) return;
    watch->is_over = true;
    lt_store_report(store, LT_REPORT_WARNING, NULL,
                    "this raylib was built with custom frame control, as vcpkg's is, so %s, or configure the game with "
                    "-DLANTERN_FETCH=ALWAYS to have Lantern build raylib",
                    consequence);
}
