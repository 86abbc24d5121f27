/* A real raylib window for tests. */
#ifndef TESTING_WINDOW_H
#define TESTING_WINDOW_H

#include "support/testing.h"

#include <lantern/lantern.h>

enum { WINDOW_WIDTH = 320, WINDOW_HEIGHT = 240 };

/* A group's setup and teardown, for cmocka_run_group_tests. */
int open_window(void **state);
int close_window(void **state);

/* What has been drawn so far, between BeginDrawing and EndDrawing. */
Color screen_pixel(int x, int y);

/* Reads a pixel back from GL. */
Color texture_pixel(Texture2D texture, int x, int y);

/* Writes a PNG of one colour, and returns its whole path. */
const char *write_png(const char *folder, const char *path, int width, int height, Color color);

#define assert_color(actual, expected) check_color(actual, expected, 0, __FILE__, __LINE__)
#define assert_color_near(actual, expected, tolerance) check_color(actual, expected, tolerance, __FILE__, __LINE__)
void check_color(Color actual, Color expected, int tolerance, const char *file, int line);

#endif
