/* Plays music that has loop points, on the left. The variable MUSIC names the file. */
#include <emscripten.h>
#include <lantern/lantern.h>
#include <stdlib.h>

static void run_frame(void *store) {
    lt_store_update(store);
    BeginDrawing();
    ClearBackground(BLACK);
    EndDrawing();
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(64, 64, "Loop");
    InitAudioDevice();
    LtStore *store = lt_store_open("assets", NULL);
    LtScope *scope = lt_scope_create(store, NULL, "game");
    const LtMusicId music = lt_music_id(store, getenv("MUSIC"));
    lt_acquire(scope, music);
    lt_music_play(scope, music, &(LtPlayOptions){.pan = -1});
    emscripten_set_main_loop_arg(run_frame, store, 0, true);
    return 0;
}
