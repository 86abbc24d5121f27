/* Keys, and the pointer, which is the mouse or a finger. */
#ifndef INPUT_H
#define INPUT_H

#include "wick.h"

/* The way that an arrow key points, or one of W, A, S and D. Zero for another key, and in a shortcut like Ctrl+D. */
Vector2 direction_of(int key);

/* That of a key which was just pressed. The second also follows a held key as it repeats. */
Vector2 pressed_direction(void);
Vector2 repeated_direction(void);

/* Call it at the end of each frame. */
void pointer_follow(const LtGame *game);

/* False for a moment after a change of scene, since a press then is the second half of a double click. */
bool takes_clicks(const LtScene *scene);

/* Whether the last press was a finger's. */
bool is_touch_screen(void);

/* A finger points at nothing once it has been lifted. */
bool is_pointed_at(Rectangle box);

/* From the frame after a press in the box, up to and including the frame of its release. */
bool is_dragged(Rectangle box);

/* A press and its release were both in the box. So a player who has hit the wrong button can slide off it. */
bool is_clicked(Rectangle box);

/* If a brief press in the box has just ended, this gives its two ends. */
bool is_stroked(Rectangle box, Vector2 *from, Vector2 *to);

#endif
