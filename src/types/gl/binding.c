/* Binding textures to units. Nothing is remembered, because raylib binds to any unit without telling anyone. */
#include "types/gl/textures.h"

static LtBindStats *stats_of(LtStore *store) {
    static const LtService service = {.state_size = sizeof(LtBindStats)};
    return lt_store_service(store, &service);
}

/* NULL, after a report, if there is no such unit. */
static const LtGl *gl_with_unit(LtStore *store, int unit, const char *caller) {
    const LtGl *gl = lt_gl(store);
    if (unit >= 0 && unit < gl->texture_units) return gl;
    lt_store_report(store, LT_REPORT_MISUSE, NULL, "%s: there is no unit %d; this GL has %d, counted from 0", caller,
                    unit, gl->texture_units);
    return NULL;
}

/* Returns the unit that was active. */
static int activate(const LtGl *gl, int unit) {
    const int active = lt_gl_integer(gl, LT_GL_ACTIVE_TEXTURE) - LT_GL_FIRST_UNIT;
    if (active != unit) gl->active_texture((unsigned)(LT_GL_FIRST_UNIT + unit));
    return active;
}

static void bind_to(LtStore *store, int unit, unsigned target, unsigned id, const char *caller) {
    LtBindStats *stats = stats_of(store);
    const LtGl *gl = stats ? gl_with_unit(store, unit, caller) : NULL;
    if (!gl) return;
    const int active = activate(gl, unit);
    if (lt_gl_bound(gl, target) == id) {
        stats->skipped++;
    } else {
        gl->bind_texture(target, id);
        stats->binds++;
    }
    if (active != unit) activate(gl, active);
}

void lt_bind_texture(LtStore *store, int unit, Texture texture) {
    if (!stats_of(store)) return;
    const unsigned target = lt_sampling_target(lt_gl_textures_sampling(store, texture.id));
    bind_to(store, unit, target, texture.id, __func__);
}

void lt_bind_cubemap(LtStore *store, int unit, TextureCubemap cubemap) {
    bind_to(store, unit, LT_GL_CUBE_MAP, cubemap.id, __func__);
}

LtTextureUnit lt_texture_unit(LtStore *store, int unit) {
    const LtGl *gl = stats_of(store) ? gl_with_unit(store, unit, __func__) : NULL;
    if (!gl) return (LtTextureUnit){0};
    const int active = activate(gl, unit);
    const LtTextureUnit held = {lt_gl_bound(gl, LT_GL_TEXTURE_2D), lt_gl_bound(gl, LT_GL_CUBE_MAP)};
    if (active != unit) activate(gl, active);
    return held;
}

LtBindStats lt_bind_stats(LtStore *store) {
    const LtBindStats *stats = stats_of(store);
    return stats ? *stats : (LtBindStats){0};
}
