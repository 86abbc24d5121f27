#include "examples/wick/playing.h"

Reports reports;

LtGameDesc test_game(void) {
    LtGameDesc desc = wick_game();
    new_data_folder();
    reports = (Reports){0};
    desc.root = ASSETS;
    desc.target_fps = 10;
    desc.store.report = record_report;
    desc.store.report_user = &reports;
    return desc;
}

bool is_in(const LtGame *game, const LtSceneDef *def) {
    const LtScene *scene = lt_game_scene(game);
    return scene && scene->def == def;
}

void play_until(LtGame *game, const LtSceneDef *def) {
    for (int frame = 0; !is_in(game, def) || lt_scene_is_changing(lt_game_scene(game)); frame++) {
        assert_true(lt_game_frame(game) && frame < 300);
    }
}

void go(LtGame *game, const LtSceneDef *def, int level) {
    lt_scene_switch(lt_game_scene(game), def, &(LtSwitch){.args = &level, .args_size = sizeof level});
    play_until(game, def);
}

void inject(unsigned type, int first, int second) {
    PlayAutomationEvent((AutomationEvent){.type = type, .params = {first, second}});
}

void play_with(LtGame *game, unsigned type, int first, int second) {
    inject(type, first, second);
    assert_true(lt_game_frame(game));
}

void press(LtGame *game, int key) {
    play_with(game, KEY_DOWN_EVENT, key, 0);
    play_with(game, KEY_UP_EVENT, key, 0);
}
