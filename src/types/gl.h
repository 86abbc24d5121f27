/* The GL calls and limits that rlgl does not offer. Main thread. */
#ifndef LT_TYPES_GL_H
#define LT_TYPES_GL_H

#include <lantern/type.h>

#if defined(_WIN32) && !defined(_WIN64)
#define LT_GL_CALL __stdcall
#else
#define LT_GL_CALL
#endif

/* What a debug label can be put on. */
typedef enum LtGlObject {
    LT_GL_TEXTURE = 0x1702,
    LT_GL_BUFFER = 0x82E0,
    LT_GL_PROGRAM = 0x82E2,
    LT_GL_VERTEX_ARRAY = 0x8074
} LtGlObject;

typedef struct LtGl {
    bool ready; /* there is a window; without one, all else is zero */
    int largest_texture, largest_cubemap;
    int texture_units;
    int most_anisotropy; /* 1 if there is none */
    bool any_size;       /* mipmaps and repeat work on sizes that are not powers of two; WebGL 1 lacks this */
    bool srgb;
    bool level_range; /* a chain of mipmaps may stop short of 1 x 1 */
    bool embedded;    /* OpenGL ES or WebGL */
    int major_version;

    void(LT_GL_CALL *get_integers)(unsigned name, int *values);
    unsigned(LT_GL_CALL *get_error)(void);
    void(LT_GL_CALL *active_texture)(unsigned unit); /* NULL before OpenGL 1.3 */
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
    void(LT_GL_CALL *object_label)(unsigned kind, unsigned id, int length, const char *label); /* may be NULL */
} LtGl;

/* The store's view of GL, made at first use. Never NULL. The first call logs the GPU's name and limits. */
const LtGl *lt_gl(LtStore *store);

/* Gives an object the name that GL debuggers show, where the driver has labels. */
void lt_gl_label(LtStore *store, LtGlObject kind, unsigned id, const char *name);

#endif
