#include "types/gl/gl.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/web.h"
#include "types/frame_control.h"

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

const LtGl *lt_gl(LtStore *store) {
    static const LtService service = {.state_size = sizeof(LtGl)};
    static const LtGl none = {0};
    LtGl *gl = IsWindowReady() ? lt_store_service(store, &service) : NULL;
    if (!gl) return &none;
    if (gl->ready) return gl;
    survey(store, gl);
    lt_frame_control_watch(store);
    return gl;
}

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
