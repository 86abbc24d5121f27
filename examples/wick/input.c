#include "input.h"

#include <raymath.h>

/* ---- Keys -------------------------------------------------------------------------------------------------------- */

static const struct {
    int arrow, letter;
    Vector2 direction;
} ways[] = {
    {KEY_LEFT, KEY_A, {-1, 0}}, {KEY_RIGHT, KEY_D, {1, 0}}, {KEY_UP, KEY_W, {0, -1}}, {KEY_DOWN, KEY_S, {0, 1}}};

Vector2 direction_of(int key) {
    static const int modifiers[] = {KEY_LEFT_CONTROL, KEY_RIGHT_CONTROL, KEY_LEFT_ALT,
                                    KEY_RIGHT_ALT,    KEY_LEFT_SUPER,    KEY_RIGHT_SUPER};
    for (int i = 0; i < COUNT(modifiers); i++) {
        if (IsKeyDown(modifiers[i])) return Vector2Zero();
    }
    for (int i = 0; i < COUNT(ways); i++) {
        if (key == ways[i].arrow || key == ways[i].letter) return ways[i].direction;
    }
    return Vector2Zero();
}

static Vector2 direction_where(bool (*is_active)(int key)) {
    for (int i = 0; i < COUNT(ways); i++) {
        if (is_active(ways[i].arrow) || is_active(ways[i].letter)) return direction_of(ways[i].arrow);
    }
    return Vector2Zero();
}

Vector2 pressed_direction(void) {
    return direction_where(IsKeyPressed);
}

Vector2 repeated_direction(void) {
    return Vector2Add(pressed_direction(), direction_where(IsKeyPressedRepeat));
}

/* ---- The pointer ------------------------------------------------------------------------------------------------- */

/* A finger that stays for longer is only resting on the screen. */
static const double longest_stroke_seconds = 1;

static struct {
    bool is_held, is_finger;
    Vector2 place;
    double time;
} press;

void pointer_follow(const LtGame *game) {
    if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) {
        press.is_held = true;
        press.is_finger = GetTouchPointCount() > 0;
        press.place = GetMousePosition();
        press.time = GetTime();
    }
    const LtScene *scene = lt_game_scene(game);
    if (!IsMouseButtonDown(MOUSE_BUTTON_LEFT) || !scene || !takes_clicks(scene)) press.is_held = false;
}

bool takes_clicks(const LtScene *scene) {
    return lt_scene_seconds_since_change(scene) > 0.3f;
}

bool is_touch_screen(void) {
    return press.is_finger;
}

bool is_pointed_at(Rectangle box) {
    return (press.is_held || !press.is_finger) && CheckCollisionPointRec(GetMousePosition(), box);
}

/* A touch that is cancelled, or that gives way to another finger, ends far outside the screen. */
bool is_dragged(Rectangle box) {
    const bool is_cancelled = Vector2Distance(GetMousePosition(), press.place) > 3 * LONG_SIDE;
    return press.is_held && !is_cancelled && CheckCollisionPointRec(press.place, box);
}

bool is_clicked(Rectangle box) {
    return is_dragged(box) && IsMouseButtonReleased(MOUSE_BUTTON_LEFT) && is_pointed_at(box);
}

bool is_stroked(Rectangle box, Vector2 *from, Vector2 *to) {
    *from = press.place;
    *to = GetMousePosition();
    return is_dragged(box) && IsMouseButtonReleased(MOUSE_BUTTON_LEFT) &&
           GetTime() - press.time < longest_stroke_seconds;
}
