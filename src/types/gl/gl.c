#include "types/gl/gl.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "base/web.h"
#include "types/frame_control.h"

#include <math.h>
#include <raylib.h>
#include <rlgl.h>
#include <string.h>

enum {
    RENDERER = 0x1F01,
    VERSION = 0x1F02,
    EXTENSIONS = 0x1F03,
    EXTENSION_COUNT = 0x821D,
    LARGEST_TEXTURE = 0x0D33,
    LARGEST_CUBEMAP = 0x851C,
    TEXTURE_UNITS = 0x8B4D,
    MOST_ANISOTROPY = 0x84FF
};

/* Every GL with labels takes at least this many bytes. */
enum { LONGEST_LABEL = 255 };

typedef struct Driver {
    int version; /* 45 for 4.5 */
    const char *(LT_GL_CALL *get_string)(unsigned name);
    const char *(LT_GL_CALL *get_listed_string)(unsigned name, unsigned position);
} Driver;

/* ISO C has no cast from `void *` to a function pointer. */
bool lt_gl_find_call(const char *name, void *call) {
    void *address = rlGetProcAddress(name);
    memcpy(call, &address, sizeof address);
    return address != NULL;
}

static bool find_calls(LtGl *gl, Driver *driver) {
    return lt_gl_find_call("glGetString", &driver->get_string) && lt_gl_find_call("glGetIntegerv", &gl->get_integers) &&
           lt_gl_find_call("glGetError", &gl->get_error) && lt_gl_find_call("glActiveTexture", &gl->active_texture) &&
           lt_gl_find_call("glGenTextures", &gl->gen_textures) && lt_gl_find_call("glBindTexture", &gl->bind_texture) &&
           lt_gl_find_call("glPixelStorei", &gl->pixel_store) &&
           lt_gl_find_call("glTexParameteri", &gl->tex_parameter) && lt_gl_find_call("glTexImage2D", &gl->tex_image) &&
           lt_gl_find_call("glTexSubImage2D", &gl->tex_sub_image) &&
           lt_gl_find_call("glCompressedTexImage2D", &gl->compressed_tex_image);
}

/* A loader gives an address for any name at all, so only this and the version say what may be called. */
static bool has_extension(const LtGl *gl, const Driver *driver, const char *name) {
    if (gl->embedded || driver->version < 30) return lt_word_index(driver->get_string(EXTENSIONS), name) >= 0;
    for (int i = lt_gl_integer(gl, EXTENSION_COUNT) - 1; i >= 0; i--) {
        const char *extension = driver->get_listed_string(EXTENSIONS, (unsigned)i);
        if (extension && lt_text_equal(extension, name)) return true;
    }
    return false;
}

/* raylib looks only for the extension of desktop GL, and its loader does not ask for that. */
static bool has_etc2(const LtGl *gl, const Driver *driver) {
    if (lt_is_web()) return has_extension(gl, driver, "GL_WEBGL_compressed_texture_etc");
    return driver->version >= (gl->embedded ? 30 : 43) || has_extension(gl, driver, "GL_ARB_ES3_compatibility");
}

static int version_in(const char *text) {
    text += strcspn(text, "0123456789");
    return text[0] && text[1] == '.' && text[2] ? (text[0] - '0') * 10 + text[2] - '0' : 0;
}

static void survey(LtStore *store, LtGl *gl) {
    /* What is assumed of a GL that cannot be asked. */
    *gl = (LtGl){.ready = true, .largest_texture = 4096, .most_anisotropy = 1, .any_size = true};
    Driver driver = {0};
    const char *version = find_calls(gl, &driver) ? driver.get_string(VERSION) : NULL;
    if (!version) return;
    gl->has_calls = true;
    gl->embedded = lt_text_starts_with(version, "OpenGL ES");
    driver.version = version_in(version);
    if (!gl->embedded && driver.version >= 30) lt_gl_find_call("glGetStringi", &driver.get_listed_string);

    gl->largest_texture = lt_gl_integer(gl, LARGEST_TEXTURE);
    gl->largest_cubemap = lt_gl_integer(gl, LARGEST_CUBEMAP);
    gl->texture_units = lt_gl_integer(gl, TEXTURE_UNITS);
    gl->srgb = gl->level_range = !gl->embedded || driver.version >= 30;
    gl->any_size = gl->level_range || has_extension(gl, &driver, "GL_OES_texture_npot");
    gl->smooth_floats = !gl->embedded || has_extension(gl, &driver, "GL_OES_texture_float_linear");
    gl->etc2 = has_etc2(gl, &driver);
    gl->bc7 = !gl->embedded &&
              (driver.version >= 42 || has_extension(gl, &driver, "GL_ARB_texture_compression_bptc")) &&
              lt_gl_find_call("glCompressedTexSubImage2D", &gl->compressed_tex_sub_image);
    if (has_extension(gl, &driver, "GL_EXT_texture_filter_anisotropic")) {
        const int most = lt_gl_integer(gl, MOST_ANISOTROPY);
        gl->most_anisotropy = LT_MAX(most, 1);
    }
    if (has_extension(gl, &driver, "GL_KHR_debug")) {
        lt_gl_find_call(gl->embedded ? "glObjectLabelKHR" : "glObjectLabel", &gl->object_label);
    }
    const char *renderer = driver.get_string(RENDERER);
    lt_store_log(store, "GPU: %s; %s; textures up to %d, cubemaps up to %d, %d units, anisotropy up to %d",
                 renderer ? renderer : "unknown", version, gl->largest_texture, gl->largest_cubemap, gl->texture_units,
                 gl->most_anisotropy);
}

/* ---- The window ---- */

typedef struct Binding {
    bool is_saved;
    unsigned id;
} Binding;

typedef struct State {
    LtGl gl;
    int window_mark;
    size_t objects;
    unsigned screen;     /* a framebuffer, or 0 */
    bool is_lost;        /* the objects' window has gone */
    Binding bindings[2]; /* of textures, and of cubemaps */
} State;

/* raylib has nothing that tells one window from the next. But each gets a new table for the default shader's locations,
 * whose last entry is -1 and is never read. So the first store that sees a window writes a number of its own there. */
static int mark_of_window(void) {
    enum { UNUSED_LOCATION = 31 };
    int *locations = rlGetShaderLocsDefault();
    if (!locations) return 0;
    if (locations[UNUSED_LOCATION] == -1) locations[UNUSED_LOCATION] = -2 - (int)fmod(lt_clock_ms() * 1000, 1e9);
    return locations[UNUSED_LOCATION];
}

static void follow_window(LtStore *store, State *state) {
    if (state->gl.ready && !(IsWindowReady() && mark_of_window() == state->window_mark)) {
        *state = (State){.gl = state->gl, .objects = state->objects, .is_lost = state->objects > 0};
        state->gl.ready = false;
        if (!state->is_lost) return;
        lt_store_report(store, LT_REPORT_MISUSE, NULL,
                        "CloseWindow was called while the store had textures, shaders or models, which are now lost; "
                        "call lt_store_destroy first, and make a new store for a new window");
    }
    if (state->objects == 0) state->is_lost = false;
}

static void update(LtStore *store, void *state) {
    follow_window(store, state);
}

static void flush(LtStore *store, void *untyped) {
    State *state = untyped;
    follow_window(store, state);
    for (size_t i = 0; i < LT_COUNT(state->bindings); i++) {
        if (state->bindings[i].is_saved)
            state->gl.bind_texture(i ? LT_GL_CUBE_MAP : LT_GL_TEXTURE_2D, state->bindings[i].id);
        state->bindings[i].is_saved = false;
    }
}

static State *state_of(LtStore *store) {
    static const LtService service = {.state_size = sizeof(State), .update = update, .stop = update, .flush = flush};
    return lt_store_service(store, &service);
}

const LtGl *lt_gl(LtStore *store) {
    static const LtGl none = {0};
    State *state = state_of(store);
    if (state) follow_window(store, state);
    if (!state || state->is_lost || lt_store_desc(store)->headless || !IsWindowReady()) return &none;
    if (state->gl.ready) return &state->gl;
    survey(store, &state->gl);
    state->window_mark = mark_of_window();
    lt_frame_control_watch(store);
    return &state->gl;
}

void lt_gl_add_object(LtStore *store) {
    lt_gl(store);
    State *state = state_of(store);
    if (state) state->objects++;
}

bool lt_gl_drop_object(LtStore *store) {
    const bool exists = lt_gl(store)->ready;
    State *state = state_of(store);
    if (state && state->objects > 0) state->objects--;
    return exists;
}

void lt_gl_bind_for_work(LtStore *store, unsigned target, unsigned id) {
    State *state = state_of(store);
    if (!state) return;
    Binding *binding = &state->bindings[target == LT_GL_CUBE_MAP];
    if (!binding->is_saved) *binding = (Binding){true, lt_gl_bound(&state->gl, target)};
    state->gl.bind_texture(target, id);
}

void lt_gl_restore_bindings(LtStore *store) {
    State *state = state_of(store);
    if (state) flush(store, state);
}

void lt_gl_set_screen(LtStore *store, unsigned framebuffer) {
    State *state = state_of(store);
    if (state) state->screen = framebuffer;
}

bool lt_gl_draws_to_screen(LtStore *store) {
    enum { FRAMEBUFFER_BINDING = 0x8CA6 };
    const State *state = state_of(store);
    const unsigned target = state && state->gl.has_calls ? (unsigned)lt_gl_integer(&state->gl, FRAMEBUFFER_BINDING) : 0;
    return target == 0 || target == state->screen;
}

/* ---- Calls ---- */

int lt_gl_integer(const LtGl *gl, unsigned name) {
    int value = 0;
    gl->get_integers(name, &value);
    return value;
}

unsigned lt_gl_bound(const LtGl *gl, unsigned target) {
    return (unsigned)lt_gl_integer(gl, target == LT_GL_CUBE_MAP ? LT_GL_BINDING_CUBE_MAP : LT_GL_BINDING_2D);
}

void lt_gl_label(LtStore *store, LtGlObject kind, unsigned id, const char *name) {
    const LtGl *gl = lt_gl(store);
    const size_t length = strlen(name);
    if (gl->object_label && id) gl->object_label(kind, id, (int)LT_MIN(length, (size_t)LONGEST_LABEL), name);
}
