/* Text, panels and buttons. */
#ifndef UI_H
#define UI_H

#include "input.h"
#include "screen.h"

#define CREAM ((Color){255, 240, 214, 255})
#define AMBER ((Color){255, 178, 84, 255})
#define MIST ((Color){164, 170, 220, 255})

enum { NO_BUTTON = -1 };

typedef struct Button {
    const char *label; /* it is translated as it is drawn */
    Rectangle wide, upright;
} Button;

Rectangle box_of(Button button);
Vector2 centre_of(Rectangle box);

const char *translate(LtScope *assets, const char *text);

/* Both are centred on the point. A text wraps at the edges of the screen. */
void draw_text(LtScope *assets, const char *text, Vector2 centre, Color color);
void draw_heading(LtScope *assets, const char *text, Vector2 centre, float size, Color color);

void draw_panel(LtScope *assets, Rectangle box);
void draw_button(LtScope *assets, Button button, bool lit);
void draw_buttons(LtScope *assets, const Button *buttons, int count, int focus);

/* Moves the focus with the arrow keys and the pointer, and returns the button that was pressed, or NO_BUTTON. */
int update_buttons(LtScene *scene, const Button *buttons, int count, int *focus);

/* For a button that has a key of its own. True if it was pressed. */
bool update_button(LtScene *scene, Button button, int key);

#endif
