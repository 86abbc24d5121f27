/* The GL calls and limits that rlgl does not offer. Main thread. */
#ifndef LT_TYPES_GL_GL_H
#define LT_TYPES_GL_GL_H

#include "base/calling.h"

#include <lantern/type.h>

/* GL's own numbers. */
enum {
    LT_GL_TEXTURE_2D = 0x0DE1,
    LT_GL_CUBE_MAP = 0x8513,
    LT_GL_FIRST_CUBE_FACE = 0x8515,
    LT_GL_BINDING_2D = 0x8069,
    LT_GL_BINDING_CUBE_MAP = 0x8514,
    LT_GL_ACTIVE_TEXTURE = 0x84E0,
    LT_GL_FIRST_UNIT = 0x84C0,
    LT_GL_UNPACK_ALIGNMENT = 0x0CF5,
    LT_GL_MAX_LEVEL = 0x813D,
    LT_GL_ANISOTROPY = 0x84FE,
    LT_GL_SRGB8_ALPHA8 = 0x8C43,
    LT_GL_ETC2 = 0x9274,
    LT_GL_ETC2_ALPHA = 0x9278,
    LT_GL_BC7 = 0x8E8C,
    LT_GL_BC7_SRGB = 0x8E8D,
    LT_GL_OUT_OF_MEMORY = 0x0505
};

/* What a debug label can be put on. */
typedef enum LtGlObject { LT_GL_TEXTURE = 0x1702, LT_GL_PROGRAM = 0x82E2, LT_GL_VERTEX_ARRAY = 0x8074 } LtGlObject;

typedef struct LtGl {
    bool ready;     /* there is a window; without one, all else is zero */
    bool has_calls; /* raylib for OpenGL 1.1 gives none, and then only rlgl can be used */
    int largest_texture, largest_cubemap;
    int texture_units;
    int most_anisotropy; /* 1 if there is none */
    bool any_size;       /* mipmaps and repeat work on sizes that are not powers of two; OpenGL ES 2 lacks this */
    bool srgb;
    bool smooth_floats; /* floating-point pixels can be filtered; without this such a texture draws black */
    bool level_range;   /* a chain of mipmaps may stop short of 1 x 1 */
    bool etc2;          /* which reads ETC1 too */
    bool bc7;           /* at any size, and GL can read it back */
    bool embedded;      /* OpenGL ES or WebGL */

    void(LT_GL_CALL *get_integers)(unsigned name, int *values);
    unsigned(LT_GL_CALL *get_error)(void);
    void(LT_GL_CALL *active_texture)(unsigned unit);
    void(LT_GL_CALL *gen_textures)(int count, unsigned *ids);
    void(LT_GL_CALL *bind_texture)(unsigned target, unsigned id);
    void(LT_GL_CALL *pixel_store)(unsigned name, int value);
    void(LT_GL_CALL *tex_parameter)(unsigned target, unsigned name, int value);
    void(LT_GL_CALL *tex_image)(unsigned target, int level, int internal_format, int width, int height, int border,
                                unsigned format, unsigned type, const void *pixels);
    void(LT_GL_CALL *tex_sub_image)(unsigned target, int level, int x, int y, int width, int height, unsigned format,
                                    unsigned type, const void *pixels);
    void(LT_GL_CALL *compressed_tex_image)(unsigned target, int level, unsigned internal_format, int width, int height,
                                           int border, int size, const void *blocks);
    void(LT_GL_CALL *compressed_tex_sub_image)(unsigned target, int level, int x, int y, int width, int height,
                                               unsigned internal_format, int size, const void *blocks); /* with `bc7` */
    void(LT_GL_CALL *object_label)(unsigned kind, unsigned id, int length, const char *label); /* may be NULL */
} LtGl;

/* The store's view of GL, made at first use. Never NULL. The first call logs the GPU's name and limits. */
const LtGl *lt_gl(LtStore *store);

/* Counts the store's objects in GL. If the window is closed while there are any, that is reported, and GL is not
 * `ready` again until they have all gone: in a new window their ids would be other objects'. */
void lt_gl_add_object(LtStore *store);

/* Returns whether the object still exists, and so has to be deleted. */
bool lt_gl_drop_object(LtStore *store);

/* Binds a texture in order to work on it. Asking GL what was bound makes a threaded driver wait, so that is put back
 * only once, when the store's loading is over, or by lt_gl_restore_bindings. Needs `has_calls`. */
void lt_gl_bind_for_work(LtStore *store, unsigned target, unsigned id);
void lt_gl_restore_bindings(LtStore *store);

/* Names the framebuffer that stands for the window, as a game's virtual screen does. 0 is none. */
void lt_gl_set_screen(LtStore *store, unsigned framebuffer);

/* Whether the current target is the window or that framebuffer, which are drawn anew in each frame. */
bool lt_gl_draws_to_screen(LtStore *store);

/* Puts a GL function's address in the function pointer at `call`. False if the driver lacks it. */
bool lt_gl_find_call(const char *name, void *call);

/* One number of GL's state. Needs `has_calls`. */
int lt_gl_integer(const LtGl *gl, unsigned name);

/* The id that the active unit holds for LT_GL_TEXTURE_2D or LT_GL_CUBE_MAP. Needs `has_calls`. */
unsigned lt_gl_bound(const LtGl *gl, unsigned target);

/* Gives an object the name that GL debuggers show, where the driver has labels. */
void lt_gl_label(LtStore *store, LtGlObject kind, unsigned id, const char *name);

#endif
