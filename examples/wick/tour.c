#include "tour.h"

#include "ui.h"

#include <rlgl.h>
#include <stdio.h>
#include <string.h>

/* Each step waits for its scene, then presses keys or clicks, and then poses for a picture. */
typedef struct Step {
    const char *scene;
    const char *keys; /* < > ^ v are the arrows, E is Enter and X is Escape */
    Vector2 click;
    float pose_seconds;
    const char *picture;
} Step;

static const Step steps[] = {
    {"title", .pose_seconds = 0.2f, .picture = "01-title"},
    {"title", .keys = "E"},
    {"menu", .click = {480, 494}},
    {"skins", .keys = ">", .picture = "02-skins"},
    {"skins", .keys = "E"},
    {"menu", .click = {268, 194}},
    {"level", .keys = ">>^>>v", .picture = "03-level-1"},
    {"level", .keys = "X"},
    {"pause", .keys = "vv", .picture = "04-pause"},
    {"pause", .keys = "E"},
    {"settings", .keys = "v<vvE", .picture = "05-settings-sharp"},
    {"settings", .keys = "E", .picture = "06-settings-smooth"},
    {"settings", .keys = "vv>", .picture = "07-settings-german"},
    {"settings", .keys = ">", .picture = "08-settings-chinese"},
    {"settings", .keys = "X"},
    {"pause", .keys = "X"},
    {"level", .click = {556, 356}},
    {"level", .keys = "^>>"},
    {"win", .pose_seconds = 0.5f, .picture = "09-win"},
    {"win", .keys = "E"},
    {"level", .keys = "^^<>>>vv<", .picture = "10-level-2"},
    {"level", .keys = "<<<"},
    {"win", .keys = "<E"},
    {"menu", .picture = "11-menu"},
};

/* The kinds of AutomationEvent, which raylib.h does not name. */
enum { KEY_UP_EVENT = 1, KEY_DOWN_EVENT = 2, BUTTON_UP_EVENT = 5, BUTTON_DOWN_EVENT = 6, POINTER_EVENT = 7 };

static const float seconds_between_inputs = 0.18f, most_seconds_lost = 20;

static void inject(unsigned int type, int first, int second) {
    PlayAutomationEvent((AutomationEvent){.type = type, .params = {first, second}});
}

static void press(Tour *tour, char symbol) {
    static const char symbols[] = "<>^vEX";
    static const int keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_ENTER, KEY_ESCAPE};
    tour->key_down = keys[strchr(symbols, symbol) - symbols];
    inject(KEY_DOWN_EVENT, tour->key_down, 0);
}

/* An event is in the window's coordinates. Two trial positions show how raylib maps those to the game's. */
static void click(Tour *tour, Vector2 at) {
    inject(POINTER_EVENT, 0, 0);
    const Vector2 low = GetMousePosition();
    inject(POINTER_EVENT, 1000, 1000);
    const Vector2 high = GetMousePosition();
    inject(POINTER_EVENT, (int)(1000 * (at.x - low.x) / (high.x - low.x)),
           (int)(1000 * (at.y - low.y) / (high.y - low.y)));
    inject(BUTTON_DOWN_EVENT, MOUSE_BUTTON_LEFT, 0);
    tour->button_down = true;
}

/* True if anything was held. */
static bool let_go(Tour *tour) {
    const bool held = tour->key_down || tour->button_down;
    if (tour->key_down) inject(KEY_UP_EVENT, tour->key_down, 0);
    if (tour->button_down) inject(BUTTON_UP_EVENT, MOUSE_BUTTON_LEFT, 0);
    tour->key_down = 0;
    tour->button_down = false;
    return held;
}

TourStatus tour_advance(Tour *tour, LtGame *game) {
    tour->picture = NULL;
    tour->waited += GetFrameTime();
    if (let_go(tour)) return TOUR_PLAYING;
    if (tour->step == COUNT(steps)) return TOUR_DONE;

    const Step *step = &steps[tour->step];
    const LtScene *scene = lt_game_scene(game);
    if (!scene || lt_scene_is_changing(scene) || strcmp(scene->def->name, step->scene) != 0) {
        tour->waited = 0;
        tour->lost += GetFrameTime();
        if (tour->lost < most_seconds_lost) return TOUR_PLAYING;
        fprintf(stderr, "wick: step %d of the tour never reached the scene '%s'\n", tour->step + 1, step->scene);
        return TOUR_STUCK;
    }
    if (tour->waited < seconds_between_inputs + step->pose_seconds) return TOUR_PLAYING;
    if (step->click.x > 0 && !takes_clicks(scene)) return TOUR_PLAYING;

    const char *keys = step->keys ? step->keys + tour->keys_pressed : "";
    if (keys[0]) press(tour, keys[0]);
    if (step->click.x > 0) click(tour, step->click);
    if (!keys[0]) tour->picture = step->picture;

    const bool has_more = keys[0] && (keys[1] || step->picture);
    tour->keys_pressed = has_more ? tour->keys_pressed + 1 : 0;
    if (!has_more) tour->step++;
    if (!tour->picture) tour->waited = 0;
    tour->lost = 0;
    return TOUR_PLAYING;
}

/* ---- The report and the screenshots ------------------------------------------------------------------------------ */

static Tour tour;
static char pictures[1024];
static bool has_lost_a_picture;
static void (*games_own_end_frame)(LtGame *game);

static void save_picture(LtGame *game) {
    games_own_end_frame(game);
    if (!tour.picture) return;
    rlDrawRenderBatchActive();
    const Image image = LoadImageFromScreen();
    if (!ExportImage(image, TextFormat("%s/%s.png", pictures, tour.picture))) has_lost_a_picture = true;
    UnloadImage(image);
}

static void print_report(LtStats stats, double longest_ms) {
    printf("loads: %lu\n", (unsigned long)stats.loads);
    printf("repeated loads: %lu\n", (unsigned long)stats.repeated_loads);
    printf("misses: %lu\n", (unsigned long)stats.misses);
    printf("longest loading time in a frame: %.1f ms\n", longest_ms);
    if (has_lost_a_picture) {
        fprintf(stderr, "wick: cannot save screenshots in %s; name another folder after --tour\n", pictures);
    } else {
        printf("screenshots: %s\n", pictures);
    }
}

int tour_run(LtGameDesc desc, const char *folder) {
    Player *player = desc.user;
    player->is_guest = true;
    desc.remember_settings = false;
    desc.store.strict = true;
    games_own_end_frame = desc.end_frame;
    desc.end_frame = save_picture;
    desc.target_fps = 20; /* with no GPU, each frame is costly */
    LtGame *game = lt_game_create(&desc);
    if (!game) return 1;
    lt_language_set(lt_game_store(game), "");
    snprintf(pictures, sizeof pictures, "%s", folder ? folder : TextFormat("%stour", GetApplicationDirectory()));
    MakeDirectory(pictures);

    LtStats stats = {0};
    double longest_ms = 0;
    TourStatus status;
    while ((status = tour_advance(&tour, game)) == TOUR_PLAYING && lt_game_frame(game)) {
        const double before_ms = stats.main_thread_ms;
        stats = lt_store_stats(lt_game_store(game));
        if (stats.main_thread_ms - before_ms > longest_ms) longest_ms = stats.main_thread_ms - before_ms;
    }
    lt_game_destroy(game);
    print_report(stats, longest_ms);
    return status == TOUR_DONE && !has_lost_a_picture ? 0 : 1;
}
