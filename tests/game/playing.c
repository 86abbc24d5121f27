#include "game/playing.h"

LtGame *game;

static Image shot;
static bool wants_shot;
static void (*own_start)(LtGame *game);

static void keep_shot(LtGame *drawn) {
    (void)drawn;
    if (!wants_shot) return;
    UnloadImage(shot);
    shot = LoadImageFromScreen();
}

void look(void) {
    wants_shot = true;
    assert_true(lt_game_frame(game));
    wants_shot = false;
}

Color pixel(int x, int y) {
    return GetImageColor(shot, x, y);
}

void point_at(int x, int y) {
    PlayAutomationEvent((AutomationEvent){.type = 7, .params = {x, y}});
}

static void start(LtGame *starting) {
    lt_store_add_type(lt_game_store(starting), &node_type);
    if (own_start) own_start(starting);
}

void create_game(LtGameDesc desc) {
    reset_nodes();
    write_png(root, "red.png", 4, 4, RED);
    write_text(root, "slow", "gate");
    own_start = desc.start;
    desc.root = root;
    desc.width = desc.width ? desc.width : WIDTH;
    desc.height = desc.height ? desc.height : HEIGHT;
    desc.target_fps = -1;
    desc.store.report = record_report;
    desc.store.report_user = &reports;
    desc.start = start;
    desc.end_frame = keep_shot;
    game = lt_game_create(&desc);
    require(game);
}

void start_game(LtGameDesc desc) {
    create_game(desc);
    while (!lt_game_scene(game)) assert_true(lt_game_frame(game));
}

void end_game(void) {
    lt_game_destroy(game);
    UnloadImage(shot);
    shot = (Image){0};
}
