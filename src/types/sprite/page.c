#include "types/sprite/page.h"

#include "types/loading.h"

#include <stdio.h>

#define OPTIONS "filter srgb premultiply band width height blocks"

enum { RGBA8 = PIXELFORMAT_UNCOMPRESSED_R8G8B8A8, BAND_BYTES = 2 * LT_MIB };

/* Gives the options that say how pixels are stored, so that no rule for other files reaches them. */
static void need(LtLoad *load, const LtType *type, const char *path, const LtTextureOptions *options,
                 const char *more) {
    static const char *const filters[] = {"", "&filter=point", "&filter=bilinear", "&filter=trilinear"};
    char name[2 * LT_NAME_SIZE];
    snprintf(name, sizeof name, "%s?premultiply=%d&srgb=%d%s%s", path, options->space.premultiplied,
             options->space.srgb, filters[options->filter], more);
    lt_load_need(load, type, name);
}

/* ---- The texture ---- */

static LtStatus make_texture(LtLoad *load) {
    LtTextureOptions options;
    LtUpload upload = {.texture = {.mipmaps = 1, .format = RGBA8}};
    LT_TRY(lt_texture_read_options(load, &options));
    LT_TRY(lt_load_option_int(load, "width", 1, UINT16_MAX, &upload.texture.width));
    LT_TRY(lt_load_option_int(load, "height", 1, UINT16_MAX, &upload.texture.height));
    LT_TRY(lt_load_option_bool(load, "blocks", &upload.is_bc7));
    const size_t size = lt_level_bytes(lt_upload_format(&upload), upload.texture.width, upload.texture.height, 0);
    LT_TRY(lt_load_set_bytes(load, size));

    const LtGl *gl = lt_gl(lt_load_store(load));
    if (options.space.srgb && gl->ready && !gl->srgb)
        lt_load_warn(load, "this GL has no sRGB textures, so it is sampled as it is stored");
    upload.sampling = (LtSampling){.filter = options.filter, .wrap = LT_WRAP_CLAMP};
    upload.srgb = options.space.srgb && gl->srgb;
    const LtStatus status = lt_upload_whole(load, &upload, 0);
    *(Texture2D *)lt_load_value(load) = upload.texture;
    return status;
}

static void discard_texture(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) lt_texture_unload(load);
}

static const LtType texture_type = {
    .name = "atlas_texture",
    .value_size = sizeof(Texture2D),
    .options = OPTIONS,
    .finish = make_texture,
    .discard = discard_texture,
    .unload = lt_texture_unload,
};

/* ---- The page's file ---- */

typedef struct Work {
    bool gpu_has_bc7;
    LtTextureOptions options;
    LtLoadFile *file;
    LtCookedPixels cooked;
    LtBuffer section, pixels;
    size_t top, rows; /* of a band */
} Work;

static void prepare(LtLoad *load) {
    ((Work *)lt_load_work(load))->gpu_has_bc7 = lt_gl(lt_load_store(load))->bc7;
}

static LtStatus read_section(LtLoad *load, Work *work, size_t offset, size_t size) {
    lt_buffer_truncate(&work->section, 0);
    unsigned char *room = lt_buffer_extend(&work->section, size);
    return room ? lt_load_file_read(work->file, offset, room, size) : lt_fail_for_memory(load);
}

/* Reads the header, and makes the texture dependency 0. */
static LtStatus open_page(LtLoad *load, Work *work) {
    work->section.allocator = work->pixels.allocator = lt_allocator_of(load);
    LT_TRY(lt_texture_read_options(load, &work->options));
    LT_TRY(lt_load_open(load, NULL, &work->file));
    const size_t size = lt_load_file_size(work->file);
    LT_TRY(read_section(load, work, 0, LT_MIN(size, (size_t)LT_COOKED_HEADER_SIZE)));
    LtError error;
    const LtStatus status =
        lt_cooked_pixels_open(lt_buffer_bytes(&work->section), size, lt_limits_of(load), &work->cooked, &error);
    LT_TRY(lt_pass_on(load, NULL, status, &error));

    LtCookedPixels *cooked = &work->cooked;
    cooked->allocator = lt_allocator_of(load);
    cooked->keeps_blocks = work->gpu_has_bc7 && lt_blocks_suit(cooked, work->options.space);
    char shape[96];
    snprintf(shape, sizeof shape, "&width=%zu&height=%zu%s", cooked->width, cooked->height,
             cooked->keeps_blocks ? "&blocks=1" : "");
    need(load, &texture_type, lt_load_path(load), &work->options, shape);
    return LT_OK;
}

static size_t rows_in_band(const LtCookedPixels *cooked) {
    /* A band of WebP is one strip, since that takes a browser's one thread a frame's budget. */
    if (cooked->coding == LT_STRIPS_WEBP) return lt_cooked_pixels_strip_rows(cooked, 0);
    return LT_MAX(BAND_BYTES / (cooked->keeps_blocks ? cooked->width : 4 * cooked->width), 1);
}

static void discard_work(LtLoad *load) {
    Work *work = lt_load_work(load);
    lt_buffer_free(&work->section);
    lt_buffer_free(&work->pixels);
}

/* ---- A band: the strips of the file that start within its rows ---- */

static bool next_strip_is_above(const LtCookedPixels *cooked, size_t row) {
    return cooked->level == 0 && cooked->row < row;
}

static LtStatus skip_strip(LtLoad *load, Work *work) {
    LtCookedPixels *cooked = &work->cooked;
    LT_TRY(read_section(load, work, cooked->offset + cooked->size - LT_COOKED_TRAILER_SIZE, LT_COOKED_TRAILER_SIZE));
    LtError error;
    return lt_pass_on(load, NULL, lt_cooked_pixels_skip_strip(cooked, work->section.data, &error), &error);
}

static LtStatus decode_strip(LtLoad *load, Work *work) {
    LtCookedPixels *cooked = &work->cooked;
    const size_t rows = lt_cooked_pixels_next_rows(cooked);
    unsigned char *strip = lt_buffer_extend(&work->pixels, lt_cooked_pixels_size(cooked, 0, rows));
    if (!strip) return lt_fail_for_memory(load);
    work->rows += rows;
    LT_TRY(read_section(load, work, cooked->offset, cooked->size));
    LtError error;
    return lt_pass_on(load, NULL, lt_cooked_pixels_decode_strip(cooked, work->section.data, strip, &error), &error);
}

static LtStatus decode_band(LtLoad *load) {
    Work *work = lt_load_work(load);
    const LtCookedPixels *cooked = &work->cooked;
    int band = 0;
    LT_TRY(lt_load_option_int(load, "band", 0, UINT16_MAX, &band));
    LT_TRY(open_page(load, work));
    const size_t rows = rows_in_band(cooked), first = (size_t)band * rows;
    while (next_strip_is_above(cooked, first)) LT_TRY(skip_strip(load, work));

    work->top = cooked->row;
    const size_t most_rows = LT_MIN(rows + lt_cooked_pixels_next_rows(cooked), cooked->height);
    if (!lt_buffer_extend(&work->pixels, lt_cooked_pixels_size(cooked, 0, most_rows))) return lt_fail_for_memory(load);
    lt_buffer_truncate(&work->pixels, 0);
    while (next_strip_is_above(cooked, first + rows)) LT_TRY(decode_strip(load, work));
    lt_load_file_close(work->file);

    LtMipmapper premultiplier = {
        .pixels = work->pixels.data, .width = cooked->width, .height = work->rows, .space = work->options.space};
    while (work->rows > 0 && !cooked->keeps_blocks && !lt_mipmapper_step(&premultiplier)) continue;
    return lt_load_set_bytes(load, work->pixels.size);
}

static LtStatus finish_band(LtLoad *load) {
    const Work *work = lt_load_work(load);
    const LtUpload upload = {.texture = *(const Texture2D *)lt_load_dependency(load, 0),
                             .faces = {{work->pixels.data, NULL}},
                             .srgb = work->options.space.srgb,
                             .is_bc7 = work->cooked.keeps_blocks};
    if (work->rows > 0) lt_upload_rows(load, &upload, (int)work->top, (int)work->rows);
    return lt_load_set_bytes(load, 0);
}

static const LtType band_type = {
    .name = "atlas_band",
    .value_size = 1,
    .work_size = sizeof(Work),
    .options = OPTIONS,
    .prepare = prepare,
    .decode = decode_band,
    .finish = finish_band,
    .discard = discard_work,
};

/* ---- The page ---- */

static LtStatus decode_page(LtLoad *load) {
    Work *work = lt_load_work(load);
    LT_TRY(open_page(load, work));
    lt_load_file_close(work->file);
    for (size_t band = 0; band * rows_in_band(&work->cooked) < work->cooked.height; band++) {
        char number[32];
        snprintf(number, sizeof number, "&band=%zu", band);
        need(load, &band_type, lt_load_path(load), &work->options, number);
    }
    return lt_load_set_bytes(load, 0);
}

static LtStatus finish_page(LtLoad *load) {
    *(Texture2D *)lt_load_value(load) = *(const Texture2D *)lt_load_dependency(load, 0);
    return LT_OK;
}

static const LtType page_type = {
    .name = "atlas_page",
    .value_size = sizeof(Texture2D),
    .work_size = sizeof(Work),
    .options = OPTIONS,
    .prepare = prepare,
    .decode = decode_page,
    .finish = finish_page,
    .discard = discard_work,
};

LtStatus lt_page_add_types(LtStore *store) {
    LT_TRY(lt_store_add_type(store, &texture_type));
    LT_TRY(lt_store_add_type(store, &band_type));
    return lt_store_add_type(store, &page_type);
}

void lt_page_need(LtLoad *load, const char *path, const LtTextureOptions *options) {
    need(load, &page_type, path, options, "");
}
