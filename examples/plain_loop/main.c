/* Lantern in a plain raylib game: its own window and loop, string paths, and no generator. */
#include <lantern/lantern.h>

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(480, 270, "Plain loop");
    if (!IsWindowReady()) return 1;
    SetTargetFPS(60);

    LtStore *store = lt_store_open("assets", NULL);
    LtScope *level = lt_scope_create(store, NULL, "level");

    /* Ready on return, like LoadTexture. */
    const Texture2D hero = lt_load_texture(level, "hero.png");

    /* This one loads in the background, while the loop runs. */
    const LtTextureId star = lt_texture_id(store, "star.png");
    lt_acquire(level, star);

    while (!WindowShouldClose()) {
        lt_store_update(store);

        BeginDrawing();
        ClearBackground((Color){18, 24, 68, 255});
        DrawTexture(hero, 120, 70, WHITE);
        if (lt_asset_status(level, star) != LT_PENDING) DrawTexture(lt_texture(level, star), 290, 110, WHITE);
        EndDrawing();
    }

    /* These replace every Unload call. */
    lt_scope_destroy(level);
    lt_store_destroy(store);
    CloseWindow();
    return 0;
}
