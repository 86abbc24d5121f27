#include "raylibs/screen.h"

#include "base/memory.h"
#include "support/testing.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

static void include_run(Area *area, int left, int right, int y) {
    if (area->width == 0) *area = (Area){left, y, right - left, 1};
    const int end = LT_MAX(area->x + area->width, right);
    area->x = LT_MIN(area->x, left);
    area->width = end - area->x;
    area->height = y + 1 - area->y;
}

void find_on_screen(const uint32_t *colors, Area *areas, size_t count) {
    Display *display = XOpenDisplay(NULL);
    require(display);
    XImage *image = XGetImage(display, DefaultRootWindow(display), 0, 0, (unsigned)DisplayWidth(display, 0),
                              (unsigned)DisplayHeight(display, 0), AllPlanes, ZPixmap);
    require(image && image->bits_per_pixel == 32);
    memset(areas, 0, count * sizeof *areas);
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = (const uint32_t *)(image->data + (ptrdiff_t)y * image->bytes_per_line);
        for (int left = 0, right = 0; left < image->width; left = right) {
            while (right < image->width && row[right] == row[left]) right++;
            for (size_t i = 0; i < count; i++) {
                if ((row[left] & 0xFFFFFF) == colors[i]) include_run(&areas[i], left, right, y);
            }
        }
    }
    XDestroyImage(image);
    XCloseDisplay(display);
}
