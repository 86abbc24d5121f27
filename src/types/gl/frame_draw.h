/* Draws a sheet's frame or a sprite. Main thread. */
#ifndef LT_TYPES_GL_FRAME_DRAW_H
#define LT_TYPES_GL_FRAME_DRAW_H

#include <lantern/sheet.h>

/* The texel of a point that is measured from the top left of the upright `source`. */
static inline Vector2 lt_frame_texel(const LtFrame *frame, Vector2 point) {
    const Rectangle at = frame->source;
    if (frame->rotated) return (Vector2){at.x + at.height - point.y, at.y + point.x};
    return (Vector2){at.x + point.x, at.y + point.y};
}

/* `style` may be NULL. */
void lt_frame_draw(Texture2D texture, const LtFrame *frame, Vector2 position, const LtFrameStyle *style, Color tint);

#endif
