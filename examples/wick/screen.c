#include "screen.h"

void screen_follow_window(LtGame *game) {
    if (GetScreenHeight() > GetScreenWidth()) {
        lt_game_set_size(game, SHORT_SIDE, LONG_SIDE);
    } else {
        lt_game_set_size(game, LONG_SIDE, SHORT_SIDE);
    }
}

bool is_upright(void) {
    return lt_get_screen_height() > lt_get_screen_width();
}

Rectangle whole_screen(void) {
    return (Rectangle){0, 0, (float)lt_get_screen_width(), (float)lt_get_screen_height()};
}

float either(float wide, float upright) {
    return is_upright() ? upright : wide;
}

Vector2 centred_at(float wide_y, float upright_y) {
    return (Vector2){whole_screen().width / 2, either(wide_y, upright_y)};
}
