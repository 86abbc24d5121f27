#include "types/tilemap/image.h"

#include "types/gl/texture_load.h"
#include "types/loading.h"
#include "types/pixels/parse/image_faults.h"

#include <stdio.h>

typedef struct Work {
    LtTextureWork texture; /* first, for the texture's own callbacks */
    bool is_cut;
} Work;

void lt_tile_image_name(char name[LT_TILE_IMAGE_NAME_SIZE], const char *path, LtTileCut cut, Color clear) {
    const struct {
        const char *key;
        int value;
        bool is_given;
    } options[] = {
        {"clear", clear.r << 16 | clear.g << 8 | clear.b, clear.a > 0},
        {"height", cut.height, cut.height != cut.width},
        {"margin", cut.margin, cut.margin > 0},
        {"spacing", cut.spacing, cut.spacing > 0},
        {"tile", cut.width, cut.width > 0},
    };
    int used = snprintf(name, LT_TILE_IMAGE_NAME_SIZE, "%s", path);
    char mark = '?';
    for (size_t i = 0; i < LT_COUNT(options); i++) {
        if (!options[i].is_given) continue;
        used += snprintf(name + used, LT_TILE_IMAGE_NAME_SIZE - (size_t)used, "%c%s=%d", mark, options[i].key,
                         options[i].value);
        mark = '&';
    }
}

static LtStatus read_options(LtLoad *load, LtTileCut *cut, int *key) {
    LT_TRY(lt_load_option_int(load, "tile", 0, LT_LARGEST_TILE, &cut->width));
    cut->height = cut->width;
    LT_TRY(lt_load_option_int(load, "height", 0, LT_LARGEST_TILE, &cut->height));
    LT_TRY(lt_load_option_int(load, "margin", 0, LT_LARGEST_TILE, &cut->margin));
    LT_TRY(lt_load_option_int(load, "spacing", 0, LT_LARGEST_TILE, &cut->spacing));
    return lt_load_option_int(load, "clear", 0, 0xFFFFFF, key);
}

static void clear_color(Image image, int key) {
    Color *pixel = image.data;
    for (size_t left = (size_t)image.width * (size_t)image.height; left > 0; left--, pixel++) {
        if ((pixel->r << 16 | pixel->g << 8 | pixel->b) == key) *pixel = BLANK;
    }
}

static int count_tiles(int length, int tile, LtTileCut cut) {
    const int pitch = tile + cut.spacing;
    return LT_MAX((length - cut.margin + pitch - 1) / pitch, 1);
}

/* The pixel of the file that one of the texture's shows, along either side. */
static int source_of(int at, int tile, LtTileCut cut) {
    const int pitch = tile + 2 * LT_TILE_BORDER;
    return cut.margin + at / pitch * (tile + cut.spacing) + LT_MIN(LT_MAX(at % pitch - LT_TILE_BORDER, 0), tile - 1);
}

/* Returns the end of what it has written. */
static Color *copy_row(Color *out, Image from, int y, LtTileCut cut, int columns) {
    const int width = y < from.height ? from.width : 0;
    const Color *row = (const Color *)from.data + (size_t)y * (size_t)width;
    for (int left = cut.margin; columns-- > 0; left += cut.width + cut.spacing) {
        for (int x = -LT_TILE_BORDER; x < cut.width + LT_TILE_BORDER; x++) {
            const int source = left + LT_MIN(LT_MAX(x, 0), cut.width - 1);
            *out++ = source < width ? row[source] : BLANK;
        }
    }
    return out;
}

static LtStatus add_borders(LtLoad *load, LtPixels *pixels, LtTileCut cut, LtTileImage *value) {
    value->columns = count_tiles(value->width, cut.width, cut);
    value->rows = count_tiles(value->height, cut.height, cut);
    const size_t width = (size_t)value->columns * (size_t)(cut.width + 2 * LT_TILE_BORDER);
    const size_t height = (size_t)value->rows * (size_t)(cut.height + 2 * LT_TILE_BORDER);
    LtError error;
    if (lt_image_check_size(width, height, lt_limits_of(load), &error) != LT_OK)
        return lt_load_fail(load, error.status, "with a border around each tile, %s", error.cause);
    const size_t size = width * height * sizeof(Color);
    LT_TRY(lt_load_set_bytes(load, size));

    LtPixels bordered = {.allocator = lt_allocator_of(load)};
    if (!lt_pixels_allocate(&bordered, width, height, pixels->image.format, size)) return lt_fail_for_memory(load);
    Color *out = bordered.image.data;
    for (int y = 0; y < (int)height; y++)
        out = copy_row(out, pixels->image, source_of(y, cut.height, cut), cut, value->columns);
    lt_pixels_free(pixels);
    *pixels = bordered;
    return LT_OK;
}

static LtStatus cut_tiles(LtLoad *load, LtTextureWork *work) {
    LtTileImage *value = lt_load_value(load);
    LtPixels *pixels = &work->reader.pixels;
    LtTileCut cut = {0};
    int key = -1;
    LT_TRY(read_options(load, &cut, &key));
    value->width = pixels->image.width;
    value->height = pixels->image.height;
    if (!work->options.wrap) work->options.wrap = LT_WRAP_CLAMP;
    const bool has_tiles = cut.width > 0 && cut.height > 0;
    if (!has_tiles && key < 0) return LT_OK;

    LtError error;
    LT_TRY(lt_pass_on(load, NULL, lt_pixels_to_rgba8(pixels, &error), &error));
    lt_load_free(load, work->reader.mipmaps); /* a pack's, which were made from the pixels as they were */
    work->reader.mipmaps = NULL;
    if (key >= 0) clear_color(pixels->image, key);
    if (!has_tiles) return LT_OK;

    /* A smaller level would mix each tile with its neighbours. */
    work->options.mipmaps = false;
    work->options.sampler &= ~(unsigned)LT_SAMPLER_MIPMAPS;
    return add_borders(load, pixels, cut, value);
}

static LtStatus decode(LtLoad *load) {
    Work *work = lt_load_work(load);
    LT_TRY(lt_texture_read(load, false));
    if (!work->is_cut) LT_TRY(cut_tiles(load, &work->texture));
    work->is_cut = true;
    return lt_texture_refine(load);
}

static void make_placeholder(LtLoad *load) {
    ((LtTileImage *)lt_load_value(load))->texture = lt_upload_checker(load, false);
}

const LtType lt_tile_image_type = {
    .name = "tilemap_image",
    .value_size = sizeof(LtTileImage),
    .work_size = sizeof(Work),
    .options = LT_TEXTURE_OPTIONS " tile height margin spacing clear",
    .placeholder = make_placeholder,
    .prepare = lt_texture_prepare,
    .revive = lt_texture_revive,
    .decode = decode,
    .finish = lt_texture_finish,
    .discard = lt_texture_discard,
    .unload = lt_texture_unload,
};
