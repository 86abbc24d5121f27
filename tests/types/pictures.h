/* Small pictures as text: a letter for each pixel, and a space between rows. r, g, b, y and w are pure colours, a dot
 * is transparent or black, and any other colour reads as a question mark. */
#ifndef TESTING_PICTURES_H
#define TESTING_PICTURES_H

#include "support/window/window.h"

/* RGBA8. Unload it. */
Image image_of_text(const char *text);
void write_picture(const char *folder, const char *path, const char *text);

/* Draw between these two. The second gives the top left of the screen, as RGBA8 to unload or as text. */
void begin_picture(void);
Image end_image(int width, int height);
const char *end_picture(int width, int height);

/* A frame, drawn at the top left. */
const char *picture_of_frame(LtSheet sheet, int frame);

#endif
