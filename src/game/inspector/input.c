/* The inspector's keys and clicks. raylib cannot be told that an event has been used, so a press is taken from the game
 * by playing its release. */
#include "game/inspector/inspector.h"

#include <string.h>

/* The kinds of AutomationEvent, which raylib.h does not name. */
typedef enum Event { RELEASE_KEY = 1, RELEASE_BUTTON = 5, PRESS_BUTTON = 6, TURN_WHEEL = 8, RELEASE_TOUCH = 14 } Event;

static void play(Event event, int subject) {
    PlayAutomationEvent((AutomationEvent){.type = event, .params = {subject}});
}

static bool take_key(int key) {
    const bool is_pressed = IsKeyPressed(key) || IsKeyPressedRepeat(key);
    if (IsKeyDown(key)) play(RELEASE_KEY, key);
    while (is_pressed && GetKeyPressed() != 0) {}
    return is_pressed;
}

/* On a desktop, raylib counts each button as a touch too. */
static bool take_button(int button) {
    if (!IsMouseButtonPressed(button)) return false;
    play(RELEASE_BUTTON, button);
    play(RELEASE_TOUCH, button);
    return true;
}

static void take_typing(LtInspector *inspector) {
    char *filter = inspector->filter;
    size_t length = strlen(filter);
    for (int typed = 0; (typed = GetCharPressed()) != 0;) {
        if (length + 4 >= sizeof inspector->filter) continue;
        int size = 0;
        const char *bytes = CodepointToUTF8(typed, &size);
        memcpy(filter + length, bytes, (size_t)size);
        length += (size_t)size;
        lt_inspector_start_over(inspector);
    }
    if (take_key(KEY_BACKSPACE)) {
        while (length > 0 && ((unsigned char)filter[--length] & 0xC0) == 0x80) {}
        lt_inspector_start_over(inspector);
    }
    filter[length] = '\0';
    if (take_key(KEY_ENTER) || take_key(KEY_ESCAPE)) inspector->is_typing = false;
    for (int key = KEY_SPACE; key <= KEY_KB_MENU; key++) {
        /* One of the function keys may close the inspector. */
        if (key < KEY_F1 || key > KEY_F12) take_key(key);
    }
}

void lt_inspector_take_input(LtInspector *inspector) {
    LtInspectorInput *input = &inspector->input;
    if (input->is_taken) return;
    *input = (LtInspectorInput){.is_taken = true, .wheel = GetMouseWheelMove()};
    if (input->wheel != 0) play(TURN_WHEEL, 0);
    input->has_clicked = take_button(MOUSE_BUTTON_LEFT);
    for (int button = MOUSE_BUTTON_RIGHT; button <= MOUSE_BUTTON_BACK; button++) take_button(button);
    input->pages = take_key(KEY_PAGE_DOWN) - take_key(KEY_PAGE_UP);

    /* The filter takes keys only when asked to, so that the game can be played under the inspector. */
    if (take_key(KEY_TAB)) inspector->is_typing = !inspector->is_typing;
    if (inspector->is_typing) take_typing(inspector);
}

bool lt_inspector_is_clicked(const LtInspector *inspector, Rectangle box) {
    return inspector->input.has_clicked && CheckCollisionPointRec(inspector->mouse, box);
}

/* The button is given back to raylib, which alone can tell when it is let go. The game never sees its press. */
bool lt_inspector_drag(LtInspector *inspector, Rectangle box) {
    if (lt_inspector_is_clicked(inspector, box)) {
        play(PRESS_BUTTON, MOUSE_BUTTON_LEFT);
        inspector->is_dragging = true;
    }
    if (!IsMouseButtonDown(MOUSE_BUTTON_LEFT)) inspector->is_dragging = false;
    return inspector->is_dragging;
}
