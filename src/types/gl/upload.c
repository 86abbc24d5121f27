#include "types/gl/upload.h"

#include "base/web.h"
#include "types/loading.h"
#include "types/pixels/pixels.h"

#include <rlgl.h>

/* A larger level is allocated first, and filled in strips of this size. */
#define STRIP_BYTES LT_MIB

typedef struct GlFormat {
    unsigned internal, layout, type;
} GlFormat;

int lt_upload_format(const LtUpload *upload) {
    return upload->is_bc7 ? LT_PIXELFORMAT_BC7 : upload->texture.format;
}

static GlFormat gl_format_of(const LtGl *gl, const LtUpload *upload) {
    GlFormat format;
    rlGetGlTextureFormats(upload->texture.format, &format.internal, &format.layout, &format.type);
    if (upload->srgb) format.internal = LT_GL_SRGB8_ALPHA8;
    if (upload->is_bc7) format.internal = upload->srgb ? LT_GL_BC7_SRGB : LT_GL_BC7;
    const LtBlocks blocks = lt_blocks_of(upload->texture.format);
    if (gl->etc2 && (blocks == LT_BLOCKS_ETC1 || blocks == LT_BLOCKS_ETC2)) format.internal = LT_GL_ETC2;
    if (gl->etc2 && blocks == LT_BLOCKS_ETC2_ALPHA) format.internal = LT_GL_ETC2_ALPHA;
    return format;
}

bool lt_upload_size_is_free(const LtGl *gl, int width, int height) {
    return gl->any_size || ((width & (width - 1)) == 0 && (height & (height - 1)) == 0);
}

static LtStatus check_gpu(LtLoad *load, const LtGl *gl, const LtUpload *upload) {
    const Texture texture = upload->texture;
    if (!gl->ready) return lt_require_window(load);
    if (upload->sampling.cubemap && !gl->has_calls) {
        return lt_load_fail(load, LT_UNSUPPORTED,
                            "OpenGL 1.1 has no cubemaps; configure raylib with -DOPENGL_VERSION=3.3");
    }
    const int largest = upload->sampling.cubemap ? gl->largest_cubemap : gl->largest_texture;
    if (texture.width > largest || texture.height > largest) {
        return lt_load_fail(load, LT_TOO_LARGE,
                            "the image is too large: %d x %d, and this GPU allows %d on a side; scale it down or "
                            "split it",
                            texture.width, texture.height, largest);
    }
    if (gl_format_of(gl, upload).internal == 0) {
        const LtBlocks blocks = lt_blocks_of(texture.format);
        return lt_load_fail(load, LT_UNSUPPORTED, "this GPU has no %s textures; save the image as PNG",
                            blocks ? lt_blocks_name(blocks) : "floating-point");
    }
    return LT_OK;
}

/* Grey needs channel swizzles that differ between versions of GL, which rlgl knows. */
static bool is_made_by_rlgl(const LtGl *gl, const LtUpload *upload) {
    return !gl->has_calls || upload->texture.format <= PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA;
}

static bool has_floats(Texture texture) {
    return texture.format >= PIXELFORMAT_UNCOMPRESSED_R32 && texture.format <= PIXELFORMAT_UNCOMPRESSED_R32G32B32A32;
}

/* Asking for errors makes a browser wait for its GPU process. Every browser takes plain bytes, and one that is out of
 * memory drops the whole context anyway. */
static unsigned take_error(const LtGl *gl, const LtUpload *upload) {
    if (!gl->has_calls || (lt_is_web() && upload->texture.format <= PIXELFORMAT_UNCOMPRESSED_R8G8B8A8)) return 0;
    const unsigned first = gl->get_error();
    for (int left = 8; first && left > 0 && gl->get_error(); left--) continue;
    return first;
}

static LtStatus check_error(LtLoad *load, unsigned error) {
    if (error == LT_GL_OUT_OF_MEMORY) {
        return lt_load_fail(load, LT_OUT_OF_MEMORY, "the GPU is out of memory; use smaller or fewer textures");
    }
    if (error) return lt_load_fail(load, LT_UNSUPPORTED, "GL refused the image (error 0x%04X); save it as PNG", error);
    return LT_OK;
}

static LtStatus create(LtLoad *load, const LtGl *gl, LtUpload *upload, unsigned id) {
    Texture *texture = &upload->texture;
    LT_TRY(check_gpu(load, gl, upload));
    if (!lt_upload_size_is_free(gl, texture->width, texture->height)) {
        upload->sampling.wrap = upload->sampling.wrap_down = LT_WRAP_CLAMP;
        texture->mipmaps = 1;
    }
    if (is_made_by_rlgl(gl, upload)) {
        texture->mipmaps = 1;
        take_error(gl, upload);
        const void *pixels = gl->has_calls ? NULL : upload->faces[0].pixels;
        id = texture->id = rlLoadTexture(pixels, texture->width, texture->height, texture->format, 1);
        LT_TRY(check_error(load, take_error(gl, upload)));
    } else if (id == 0) {
        /* A name stands for no object until it is first bound, and so could not take a label. */
        gl->gen_textures(1, &id);
        lt_gl_bind_for_work(lt_load_store(load), lt_sampling_target(upload->sampling), id);
    }
    if (id == 0) return lt_load_fail(load, LT_UNSUPPORTED, "GL could not make a texture; is its context current?");
    texture->id = id;
    upload->sampling.srgb = upload->srgb;
    upload->sampling.mipmapped = texture->mipmaps > 1;
    upload->sampling.only_point = has_floats(*texture) && !gl->smooth_floats;
    return lt_gl_textures_add(lt_load_store(load), lt_load_id(load), id, upload->sampling) ? LT_OK
                                                                                           : lt_fail_for_memory(load);
}

/* One face of one level. */
typedef struct Piece {
    unsigned target;
    int level, width, height;
    const unsigned char *data; /* may be NULL */
} Piece;

static Piece piece_in_hand(const LtUpload *upload) {
    const Texture texture = upload->texture;
    const int level = upload->piece / lt_upload_face_count(upload), face = upload->piece % lt_upload_face_count(upload);
    const unsigned char *data = level ? upload->faces[face].mipmaps : upload->faces[face].pixels;
    for (int i = 1; i < level; i++) data += lt_level_bytes(lt_upload_format(upload), texture.width, texture.height, i);
    return (Piece){upload->sampling.cubemap ? (unsigned)(LT_GL_FIRST_CUBE_FACE + face) : LT_GL_TEXTURE_2D, level,
                   LT_MAX(texture.width >> level, 1), LT_MAX(texture.height >> level, 1), data};
}

static size_t size_of_rows(const LtUpload *upload, Piece piece, int rows) {
    return rows > 0 ? lt_level_bytes(lt_upload_format(upload), piece.width, rows, 0) : 0;
}

static void send_whole(const LtGl *gl, const LtUpload *upload, Piece piece, const unsigned char *data) {
    const GlFormat format = gl_format_of(gl, upload);
    if (lt_blocks_of(lt_upload_format(upload))) {
        gl->compressed_tex_image(piece.target, piece.level, format.internal, piece.width, piece.height, 0,
                                 (int)size_of_rows(upload, piece, piece.height), data);
    } else {
        gl->tex_image(piece.target, piece.level, (int)format.internal, piece.width, piece.height, 0, format.layout,
                      format.type, data);
    }
}

static void send_rows(const LtGl *gl, const LtUpload *upload, Piece piece, int top, int rows,
                      const unsigned char *data) {
    const GlFormat format = gl_format_of(gl, upload);
    if (upload->is_bc7) {
        gl->compressed_tex_sub_image(piece.target, piece.level, 0, top, piece.width, rows, format.internal,
                                     (int)size_of_rows(upload, piece, rows), data);
    } else {
        gl->tex_sub_image(piece.target, piece.level, 0, top, piece.width, rows, format.layout, format.type, data);
    }
}

static void send_next(const LtGl *gl, LtUpload *upload, bool in_strips) {
    const Piece piece = piece_in_hand(upload);
    const bool is_allocated = is_made_by_rlgl(gl, upload);
    /* Some GLs take no part of a file's own blocks. */
    const bool is_divided =
        in_strips && !lt_blocks_of(upload->texture.format) && size_of_rows(upload, piece, piece.height) > STRIP_BYTES;
    int rows = piece.height;
    if (is_allocated || is_divided) {
        if (upload->row == 0 && !is_allocated) send_whole(gl, upload, piece, NULL);
        rows = LT_MIN(4 * (int)(STRIP_BYTES / size_of_rows(upload, piece, 4) + 1), piece.height - upload->row);
        send_rows(gl, upload, piece, upload->row, rows, piece.data + size_of_rows(upload, piece, upload->row));
    } else {
        send_whole(gl, upload, piece, piece.data);
    }
    upload->row += rows;
    if (upload->row < piece.height) return;
    upload->row = 0;
    upload->piece++;
}

static int piece_count(const LtUpload *upload) {
    return upload->texture.mipmaps * lt_upload_face_count(upload);
}

/* Returns GL's error, or 0. */
static unsigned try_pieces(LtLoad *load, const LtGl *gl, LtUpload *upload, bool may_yield) {
    const unsigned target = lt_sampling_target(upload->sampling);
    lt_gl_bind_for_work(lt_load_store(load), target, upload->texture.id);
    gl->pixel_store(LT_GL_UNPACK_ALIGNMENT, 1);
    /* Said before the first level, this lets the driver allocate the chain once. Left unsaid without mipmaps, it lets
     * the game make them with GenTextureMipmaps. */
    enum { NO_LAST_LEVEL = 1000 };
    const int last_level = upload->texture.mipmaps > 1 ? upload->texture.mipmaps - 1 : NO_LAST_LEVEL;
    if (gl->level_range) gl->tex_parameter(target, LT_GL_MAX_LEVEL, last_level);
    do {
        send_next(gl, upload, may_yield);
    } while (upload->piece < piece_count(upload) && !(may_yield && lt_load_should_yield(load)));
    return take_error(gl, upload);
}

/* An error may be one that the game has left. To ask beforehand as well would make a threaded driver wait twice for
 * each texture, so the step is taken again instead. */
static LtStatus send_pieces(LtLoad *load, const LtGl *gl, LtUpload *upload, bool may_yield) {
    const LtUpload before = *upload;
    if (try_pieces(load, gl, upload, may_yield) != 0) {
        *upload = before;
        LT_TRY(check_error(load, try_pieces(load, gl, upload, may_yield)));
    }
    return upload->piece < piece_count(upload) ? LT_PENDING : LT_OK;
}

/* raylib takes an id of 0 for a failure, and then will not even measure text. No GL counts as far as this one. */
static LtStatus pretend(LtUpload *upload) {
    upload->texture.id = INT32_MAX;
    return LT_OK;
}

LtStatus lt_upload_step(LtLoad *load, LtUpload *upload) {
    if (lt_is_headless(load)) return pretend(upload);
    const LtGl *gl = lt_gl(lt_load_store(load));
    if (upload->texture.id == 0) LT_TRY(create(load, gl, upload, 0));
    if (!gl->ready) return check_gpu(load, gl, upload);
    return gl->has_calls ? send_pieces(load, gl, upload, true) : LT_OK;
}

LtStatus lt_upload_whole(LtLoad *load, LtUpload *upload, unsigned id) {
    if (lt_is_headless(load)) return pretend(upload);
    const LtGl *gl = lt_gl(lt_load_store(load));
    LT_TRY(create(load, gl, upload, id));
    return gl->has_calls ? send_pieces(load, gl, upload, false) : LT_OK;
}

void lt_upload_rows(LtLoad *load, const LtUpload *upload, int top, int rows) {
    const LtGl *gl = lt_gl(lt_load_store(load));
    const Texture texture = upload->texture;
    if (lt_is_headless(load) || !gl->ready) return;
    if (gl->has_calls) {
        lt_gl_bind_for_work(lt_load_store(load), LT_GL_TEXTURE_2D, texture.id);
        send_rows(gl, upload, piece_in_hand(upload), top, rows, upload->faces[0].pixels);
    } else {
        rlUpdateTexture(texture.id, 0, top, texture.width, rows, texture.format, upload->faces[0].pixels);
    }
}

LtStatus lt_pixels_upload(LtLoad *load, Image image, LtFilter filter, Texture2D *texture) {
    const unsigned char *data = image.data;
    LtUpload upload = {
        .texture = {0, image.width, image.height, LT_MAX(image.mipmaps, 1), image.format},
        .faces = {{data, data + lt_level_bytes(image.format, image.width, image.height, 0)}},
        .sampling = {.filter = filter},
    };
    const LtStatus status = lt_upload_whole(load, &upload, 0);
    if (status != LT_OK) lt_pixels_unload(lt_load_store(load), upload.texture);
    *texture = status == LT_OK ? upload.texture : (Texture2D){0};
    return status;
}

void lt_pixels_unload(LtStore *store, Texture2D texture) {
    lt_gl_textures_remove(store, texture.id);
}

Texture2D lt_upload_checker(LtLoad *load, bool cubemap) {
    LtPixels checker;
    const bool can_upload = lt_is_headless(load) || lt_gl(lt_load_store(load))->ready;
    if (!can_upload || !lt_pixels_checker(lt_allocator_of(load), &checker)) return (Texture2D){0};
    LtUpload upload = {.texture = {0, checker.image.width, checker.image.height, 1, checker.image.format},
                       .sampling = {.filter = LT_FILTER_POINT, .wrap = LT_WRAP_REPEAT, .cubemap = cubemap}};
    for (int i = 0; i < LT_CUBE_FACES; i++) upload.faces[i].pixels = checker.image.data;
    const LtStatus status = lt_upload_whole(load, &upload, 0);
    if (status != LT_OK) lt_pixels_unload(lt_load_store(load), upload.texture);
    lt_pixels_free(&checker);
    lt_gl_restore_bindings(lt_load_store(load));
    return status == LT_OK ? upload.texture : (Texture2D){0};
}
