#include "types/built_in.h"
#include "types/gl/texture_load.h"
#include "types/loading.h"

#include <string.h>

/* Where the faces lie in a grid of squares, in GL's order: +X, -X, +Y, -Y, +Z, -Z. */
typedef struct Layout {
    int columns, rows;
    struct {
        size_t column, row;
    } faces[LT_CUBE_FACES];
} Layout;

static const Layout layouts[] = {
    {1, 6, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}},
    {6, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
    {4, 3, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}},
    {3, 4, {{1, 1}, {1, 3}, {1, 0}, {1, 2}, {0, 1}, {2, 1}}},
};

typedef struct CubemapWork {
    LtTextureWork texture;
    LtPixels column; /* the faces, while they are being gathered */
    size_t row;
} CubemapWork;

static const Layout *layout_of(Image image) {
    for (size_t i = 0; i < LT_COUNT(layouts); i++) {
        if (image.width * layouts[i].rows == image.height * layouts[i].columns) return &layouts[i];
    }
    return NULL;
}

/* Replaces the file's pixels with the six faces in a column. */
static LtStatus gather_faces(LtLoad *load, CubemapWork *work) {
    LtPixels *pixels = &work->texture.reader.pixels;
    const Image image = pixels->image;
    const Layout *layout = layout_of(image);
    if (lt_blocks_of(image.format)) {
        return lt_load_fail(load, LT_UNSUPPORTED, "%s blocks cannot be cut into faces; save the image as PNG",
                            lt_blocks_name(lt_blocks_of(image.format)));
    }
    if (!layout) {
        return lt_load_fail(load, LT_BAD_DATA,
                            "%d x %d is not six square faces; lay them out in a row, a column, or a cross of 4 x 3 "
                            "or 3 x 4",
                            image.width, image.height);
    }
    if (layout->columns == 1) return LT_OK;

    const size_t side = (size_t)(image.width / layout->columns), rows = LT_CUBE_FACES * side;
    const size_t row_size = lt_level_bytes(image.format, (int)side, 1, 0);
    work->column.allocator = pixels->allocator;
    if (!work->column.image.data && !lt_pixels_allocate(&work->column, side, rows, image.format, rows * row_size)) {
        return lt_fail_for_memory(load);
    }
    while (work->row < rows) {
        const size_t face = work->row / side, y = layout->faces[face].row * side + work->row % side;
        const size_t offset = (y * (size_t)layout->columns + layout->faces[face].column) * row_size;
        memcpy((char *)work->column.image.data + work->row * row_size, (const char *)image.data + offset, row_size);
        if (++work->row % 64 == 0 && lt_load_should_yield(load)) return LT_PENDING;
    }
    lt_pixels_free(pixels);
    *pixels = work->column;
    work->column = (LtPixels){0};
    return LT_OK;
}

static void make_placeholder(LtLoad *load) {
    *(Texture *)lt_load_value(load) = lt_upload_checker(load, true);
}

static LtStatus decode(LtLoad *load) {
    LT_TRY(lt_texture_read(load, true));
    LT_TRY(gather_faces(load, lt_load_work(load)));
    return lt_texture_refine(load);
}

static void discard(LtLoad *load) {
    CubemapWork *work = lt_load_work(load);
    lt_pixels_free(&work->column);
    lt_texture_discard(load);
}

const LtType lt_cubemap_type = {
    .name = "cubemap",
    .value_size = sizeof(TextureCubemap),
    .work_size = sizeof(CubemapWork),
    .options = LT_TEXTURE_OPTIONS,
    .placeholder = make_placeholder,
    .prepare = lt_texture_prepare,
    .revive = lt_texture_revive,
    .decode = decode,
    .finish = lt_texture_finish,
    .discard = discard,
    .unload = lt_texture_unload,
};

const LtBuiltIn lt_cubemap_built_in = {.type = &lt_cubemap_type};

static TextureCubemap cubemap_of(const TextureCubemap *value) {
    return value ? *value : (TextureCubemap){0};
}

LtCubemapId lt_cubemap_id(LtStore *store, const char *name) {
    return (LtCubemapId)lt_asset_id(store, lt_cubemap_type.name, name);
}

TextureCubemap(lt_cubemap)(LtScope *scope, LtCubemapId id) {
    return cubemap_of(lt_asset_value(scope, &lt_cubemap_type, id));
}

TextureCubemap lt_load_cubemap(LtScope *scope, const char *name) {
    return cubemap_of(lt_load_asset(scope, &lt_cubemap_type, name));
}
