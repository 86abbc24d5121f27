#include "text/target.h"

#include <math.h>
#include <raymath.h>
#include <rlgl.h>

enum { GL_VIEWPORT_NAME = 0x0BA2 };

/* A scaled window has its sides rounded to pixels, so its two scales differ a little. */
#define MOST_DISTORTION 0.02F
#define MOST_SLANT 1e-5F

static Vector2 viewport_size(const LtGl *gl) {
    int viewport[4] = {0, 0, GetRenderWidth(), GetRenderHeight()};
    if (gl->has_calls) gl->get_integers(GL_VIEWPORT_NAME, viewport);
    return (Vector2){(float)viewport[2], (float)viewport[3]};
}

LtTarget lt_current_target(const LtGl *gl) {
    const Matrix m =
        MatrixMultiply(MatrixMultiply(rlGetMatrixTransform(), rlGetMatrixModelview()), rlGetMatrixProjection());
    if (m.m3 != 0 || m.m7 != 0 || m.m15 != 1) return (LtTarget){0};

    const Vector2 size = viewport_size(gl);
    const Vector2 across = {m.m0 * size.x / 2, m.m1 * size.y / 2}, down = {m.m4 * size.x / 2, m.m5 * size.y / 2};
    const Vector2 scale = {Vector2Length(across), Vector2Length(down)};
    const float larger = fmaxf(scale.x, scale.y);
    const bool is_upright =
        fabsf(across.y) + fabsf(down.x) < MOST_SLANT * larger && fabsf(scale.x - scale.y) < MOST_DISTORTION * larger;
    if (!is_upright) return (LtTarget){.scale = {larger, larger}};

    /* Along an axis that is mirrored, the pixels are counted from the other edge. */
    const Vector2 origin = {(1 + (across.x > 0 ? m.m12 : -m.m12)) * size.x / 2,
                            (1 + (down.y > 0 ? m.m13 : -m.m13)) * size.y / 2};
    return (LtTarget){scale, origin, true, {0, 0, size.x, size.y}};
}
