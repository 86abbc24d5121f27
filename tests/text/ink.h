/* Drawing text, and looking at what was drawn. */
#ifndef TESTING_INK_H
#define TESTING_INK_H

#include "types/live_store.h"

#include <lantern/text.h>

#define FONTS "/usr/share/fonts/truetype/"
#define DEJAVU FONTS "dejavu/DejaVuSans.ttf"
#define DROID FONTS "droid/DroidSansFallbackFull.ttf"
#define NOTO(script) FONTS "noto/NotoSans" script "-Regular.ttf"

enum { PAPER_WIDTH = 640, PAPER_HEIGHT = 256, MARGIN = 32 };

/* Copies a font of the system's into the live folder. The test is skipped if there is none. */
void put_font(const char *path, const char *system_path);

/* Waits for the font. */
LtFontId font_named(const char *name);

/* A byte for each pixel, from the top left. It lasts until the program ends. */
typedef struct Ink {
    const unsigned char *pixels;
    int width, height;
} Ink;

/* Draw in white between these two, on a render texture. */
void begin_paper(void);
Ink end_paper(void);

/* Takes the red of an image, and unloads that. */
Ink ink_of_image(Image image);

/* The text, with its top left at the margin. */
Ink ink_of(LtFontId font, const char *text, LtTextStyle style);

int ink_at(Ink ink, int x, int y);
long ink_total(Ink ink);

/* Around all that is not black. */
Rectangle ink_box(Ink ink);
bool is_same_ink(Ink one, Ink other);

#endif
