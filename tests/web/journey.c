/* Three scenes in a row, whose pictures arrive one after another. Right goes on. The digits load assets that the scan
 * cannot place: 1 waits for its file, and 2 does not. */
#include "assets.h"

#include <stdio.h>

static const LtSceneDef cave, tower;
static LtTextureId extra;

static const char *hidden_name(const char *start, const char *end) {
    static char name[32];
    snprintf(name, sizeof name, "%s%s", start, end);
    return name;
}

static void enter(LtScene *scene) {
    printf("entered %s\n", scene->def->name);
}

static void update_hall(LtScene *scene) {
    LtStore *store = lt_game_store(scene->game);
    if (IsKeyPressed(KEY_RIGHT)) lt_scene_switch(scene, &cave, NULL);
    if (IsKeyPressed(KEY_ONE)) printf("waited: %s\n", lt_load_data(scene->assets, hidden_name("sec", "ret.txt")).text);
    if (IsKeyPressed(KEY_TWO)) lt_acquire(scene->assets, extra = lt_texture_id(store, hidden_name("ext", "ra/2.png")));
}

static void update_cave(LtScene *scene) {
    if (IsKeyPressed(KEY_RIGHT)) lt_scene_switch(scene, &tower, NULL);
}

static void draw_hall(LtScene *scene) {
    DrawTexture(lt_texture(scene->assets, TEX_HALL), 0, 0, WHITE);
    if (extra && lt_scope_status(scene->assets, NULL) == LT_OK)
        DrawTexture(lt_texture(scene->assets, extra), 0, 0, WHITE);
}

static void draw_cave(LtScene *scene) {
    DrawTexture(lt_texture(scene->assets, TEX_CAVE), 0, 0, WHITE);
}

static void draw_tower(LtScene *scene) {
    DrawTexture(lt_texture(scene->assets, TEX_TOWER), 0, 0, WHITE);
}

static void update_loading(LtScene *scene) {
    static float last = -1;
    if (lt_scene_progress(scene) != last) printf("loading %.3f\n", last = lt_scene_progress(scene));
}

static const LtSceneDef hall = {.name = "hall", .enter = enter, .update = update_hall, .draw = draw_hall};
static const LtSceneDef cave = {.name = "cave", .enter = enter, .update = update_cave, .draw = draw_cave};
static const LtSceneDef tower = {.name = "tower", .enter = enter, .draw = draw_tower};
static const LtSceneDef loading = {.name = "loading", .update = update_loading};

int main(void) {
    return lt_run(&(LtGameDesc){.title = "</title><script>alert(1)</script> & \"Söhne\"",
                                .catalog = &assets_catalog,
                                .first_scene = &hall,
                                .loading_scene = &loading});
}
