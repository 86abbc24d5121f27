#include "types/gl/parse/texture_options.h"
#include "types/list.h"
#include "types/pixels/parse/cooked_pixels.h"
#include "types/pixels/parse/placed_pixels.h"
#include "vfs/vfs.h"

static LtStatus read_part(void *file, size_t offset, void *buffer, size_t size, LtError *error) {
    return lt_vfs_read(file, offset, buffer, size, error);
}

static LtStatus take_off_page(LtVfs *vfs, const char *page, const LtPlacedPixels *placed, const LtLimits *limits,
                              LtBuffer *png, LtError *error) {
    LtVfsFile file = {0};
    LtStatus status = lt_vfs_open(vfs, page, &file, error);
    if (status == LT_OK)
        status = lt_placed_pixels_to_png(placed, &(LtPageFile){file.size, read_part, &file}, limits, png, error);
    lt_vfs_close(&file);
    return status == LT_OK ? LT_OK : lt_fail(error, status, "its atlas '%s': %s", page, error->cause);
}

static LtStatus restore(LtVfs *vfs, const char *path, LtBytes cooked, const LtLimits *limits, LtBuffer *png,
                        LtError *error) {
    if (!lt_placed_pixels_is(cooked)) return lt_cooked_pixels_to_png(cooked, limits, png, error);
    LtPlacedPixels placed;
    char page[LT_NAME_SIZE];
    LT_TRY(lt_placed_pixels_parse(cooked, limits, &placed, error));
    LT_TRY(lt_path_beside(path, placed.page, page, error));
    return take_off_page(vfs, page, &placed, limits, png, error);
}

const LtTypeRow lt_texture_row = {
    .name = "texture",
    .phrase = "a texture",
    .id_prefix = "TEX",
    .folder = "textures",
    .options = lt_texture_option_rows,
    .extensions = "png jpg jpeg bmp tga gif qoi dds hdr ktx pkm pvr astc webp",
    .cooked_format = LT_FORMAT_COOKED_PIXELS,
    .restore = restore,
};
