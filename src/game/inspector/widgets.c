/* Boxes and text, with raylib's own font. */
#include "game/inspector/inspector.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FONT_SIZE = 10 };

Rectangle lt_cut_top(Rectangle *area, float height) {
    const Rectangle cut = {area->x, area->y, area->width, fminf(height, area->height)};
    area->y += cut.height;
    area->height -= cut.height;
    return cut;
}

Rectangle lt_cut_bottom(Rectangle *area, float height) {
    height = fminf(height, area->height);
    area->height -= height;
    return (Rectangle){area->x, area->y + area->height, area->width, height};
}

Rectangle lt_cut_left(Rectangle *area, float width) {
    const Rectangle cut = {area->x, area->y, fminf(width, area->width), area->height};
    area->x += cut.width;
    area->width -= cut.width;
    return cut;
}

Rectangle lt_cut_right(Rectangle *area, float width) {
    width = fminf(width, area->width);
    area->width -= width;
    return (Rectangle){area->x + area->width, area->y, width, area->height};
}

static const char *shorten(char *text, float width, bool keep_end) {
    static const char dots[3] = {'.', '.', '.'};
    size_t length = strlen(text);
    while (length > sizeof dots) {
        const float excess = (float)MeasureText(text, FONT_SIZE) - width;
        if (excess <= 0) break;
        const size_t dropped = LT_MIN((size_t)(excess / FONT_SIZE) + 1, length - sizeof dots);
        length -= dropped;
        if (keep_end) text += dropped;
        memcpy(keep_end ? text : text + length - sizeof dots, dots, sizeof dots);
        text[length] = '\0';
    }
    return text;
}

void lt_label(Rectangle box, LtAlign align, Color color, const char *format, ...) {
    if (box.height < FONT_SIZE) return;
    char text[LT_CAUSE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *c = text; (c = strchr(c, '\n')) != NULL;) *c = ' ';

    const char *shown = shorten(text, box.width, align == LT_ALIGN_PATH);
    const float x = align == LT_ALIGN_RIGHT ? box.x + box.width - (float)MeasureText(shown, FONT_SIZE) : box.x;
    DrawText(shown, (int)x, (int)(box.y + (box.height - FONT_SIZE) / 2), FONT_SIZE, color);
}

float lt_label_width(const char *text) {
    return (float)MeasureText(text, FONT_SIZE);
}

void lt_heading(Rectangle *area, const char *title, const char *remark) {
    const Rectangle line = lt_cut_top(area, LT_LINE_HEIGHT + 2);
    lt_label(line, LT_ALIGN_LEFT, LT_INK, "%s", title);
    lt_label(line, LT_ALIGN_RIGHT, LT_INK_FAINT, "%s", remark);
    DrawRectangleRec(lt_cut_top(area, 1), Fade(LT_INK_FAINT, 0.5F));
    lt_cut_top(area, 3);
}
