/* A mod over a zip. The game's files are in game.zip, and the folder `mod` has one file, which takes the place of the
 * game's while it is mounted. Space turns it on and off. */
#include <lantern/lantern.h>

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    InitWindow(480, 270, "Mod");
    if (!IsWindowReady()) return 1;
    SetTargetFPS(60);

    LtStore *store = lt_store_open("game.zip", NULL);
    bool modded = lt_mount(store, "mod", NULL) == LT_OK; /* later mounts win; a mod may be a zip too */

    LtScope *scope = lt_scope_create(store, NULL, "game");
    const LtTextureId hero = lt_texture_id(store, "hero.png"); /* in both */
    const LtTextureId star = lt_texture_id(store, "star.png"); /* only in the zip */
    lt_acquire_glob(scope, "*.png");
    lt_scope_wait(scope);

    while (!WindowShouldClose()) {
        /* Assets whose files now come from somewhere else are loaded again. */
        if (IsKeyPressed(KEY_SPACE)) {
            if (modded) lt_unmount(store, "mod");
            modded = !modded && lt_mount(store, "mod", NULL) == LT_OK;
        }
        lt_store_update(store);

        BeginDrawing();
        ClearBackground((Color){18, 24, 68, 255});
        DrawTexture(lt_texture(scope, hero), 120, 70, WHITE);
        DrawTexture(lt_texture(scope, star), 290, 110, WHITE);
        DrawText(modded ? "Space turns the mod off" : "Space turns the mod on", 16, 16, 20, RAYWHITE);
        EndDrawing();
    }

    lt_scope_destroy(scope);
    lt_store_destroy(store);
    CloseWindow();
    return 0;
}
