#include "support/window/window.h"

#include <rlgl.h>

int open_window(void **state) {
    (void)state;
    SetTraceLogLevel(LOG_ERROR);
    InitWindow(WINDOW_WIDTH, WINDOW_HEIGHT, "test");
    return IsWindowReady() ? 0 : -1;
}

int close_window(void **state) {
    (void)state;
    CloseWindow();
    return 0;
}

static Color take_pixel(Image image, int x, int y) {
    Color color = GetImageColor(image, x, y);
    UnloadImage(image);
    return color;
}

Color screen_pixel(int x, int y) {
    rlDrawRenderBatchActive();
    return take_pixel(LoadImageFromScreen(), x, y);
}

Color texture_pixel(Texture2D texture, int x, int y) {
    return take_pixel(LoadImageFromTexture(texture), x, y);
}

const char *write_png(const char *folder, const char *path, int width, int height, Color color) {
    Image image = GenImageColor(width, height, color);
    int size = 0;
    unsigned char *png = ExportImageToMemory(image, ".png", &size);
    const char *whole = write_file(folder, path, png, (size_t)size);
    MemFree(png);
    UnloadImage(image);
    return whole;
}

void check_color(Color actual, Color expected, int tolerance, const char *file, int line) {
    if (abs(actual.r - expected.r) <= tolerance && abs(actual.g - expected.g) <= tolerance &&
        abs(actual.b - expected.b) <= tolerance && abs(actual.a - expected.a) <= tolerance) {
        return;
    }
    print_error("the colour is %d %d %d %d, not %d %d %d %d\n", actual.r, actual.g, actual.b, actual.a, expected.r,
                expected.g, expected.b, expected.a);
    _fail(file, line);
}
