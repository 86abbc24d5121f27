/* A model's materials. An image in a file of its own is a texture that the model depends on, so that models share it;
 * one inside the model's file, or a single channel of any, is the model's own. */
#include "base/text.h"
#include "types/loading.h"
#include "types/model/work.h"

#include <rlgl.h>
#include <string.h>

/* raylib's MAX_MATERIAL_MAPS is 12 unless its build raises it. DrawMesh reads that many. */
enum { MAPS_PER_MATERIAL = 16 };

static size_t position_of(const LtModelMap *map) {
    return (size_t)map->image * LT_PICTURES_PER_IMAGE + (size_t)map->channel;
}

static void keep_channel(Image *image, int channel) {
    unsigned char *pixels = image->data;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++)
        pixels[i] = pixels[i * 4 + (size_t)channel - 1];
    image->format = PIXELFORMAT_UNCOMPRESSED_GRAYSCALE;
}

static LtStatus decode_own(LtLoad *load, const LtModelMap *map, const char *path, LtModelPicture *picture) {
    LtModelWork *work = lt_load_work(load);
    if (path) {
        LT_TRY(lt_pixels_load(load, path, LT_PIXELS_RGBA8, &picture->pixels));
    } else {
        LtError error;
        const LtStatus status = lt_pixels_decode(work->file.images.items[map->image].bytes, LT_PIXELS_RGBA8,
                                                 lt_allocator_of(load), lt_limits_of(load), &picture->pixels, &error);
        if (status != LT_OK)
            return lt_load_fail(load, status, "image %d inside the model: %s", map->image, error.cause);
    }
    if (map->channel != 0) keep_channel(&picture->pixels.image, map->channel);
    picture->number = ((LtModelValue *)lt_load_value(load))->own_texture_count++;
    picture->source = LT_PICTURE_OWN;
    work->bytes += lt_image_bytes(picture->pixels.image);
    return LT_OK;
}

static LtStatus read_picture(LtLoad *load, const LtModelMap *map, LtModelPicture *picture) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelImage *image = &work->file.images.items[map->image];
    if (!image->path) return decode_own(load, map, NULL, picture);

    char path[LT_NAME_SIZE];
    const bool found = lt_find_side_file(load, image->from ? image->from : lt_load_path(load), image->path, path);
    if (found && map->channel != 0) return decode_own(load, map, path, picture);
    const bool names_image = lt_word_index_caseless("png jpg jpeg tga bmp gif qoi dds", lt_path_extension(path)) >= 0;
    if (!found && image->is_guess && !names_image) return LT_OK;
    picture->number = lt_load_want(load, &lt_texture_type, path);
    picture->source = LT_PICTURE_DEPENDENCY;
    return LT_OK;
}

LtStatus lt_model_read_pictures(LtLoad *load, const LtModelMaterial *material) {
    const LtModelWork *work = lt_load_work(load);
    for (const LtModelMap *map = material->maps; map < material->maps + LT_MAP_COUNT; map++) {
        if (map->image == LT_NONE) continue;
        LtModelPicture *picture = &work->pictures[position_of(map)];
        if (picture->source == LT_PICTURE_UNUSED) LT_TRY(read_picture(load, map, picture));
    }
    return LT_OK;
}

LtStatus lt_model_upload_picture(LtLoad *load, LtModelPicture *picture) {
    const LtModelValue *value = lt_load_value(load);
    if (picture->source != LT_PICTURE_OWN) return LT_OK;
    LT_TRY(lt_pixels_upload(load, picture->pixels.image, LT_FILTER_DEFAULT, &value->own_textures[picture->number]));
    lt_pixels_free(&picture->pixels);
    return LT_OK;
}

LtStatus lt_model_allocate_materials(LtModelWork *work, LtModelValue *value) {
    const size_t count = LT_MAX(work->file.materials.count, 1);
    Material *materials = lt_model_keep(work, value, count, sizeof *materials);
    MaterialMap *maps = lt_model_keep(work, value, count, MAPS_PER_MATERIAL * sizeof *maps);
    value->loaded_maps = lt_model_keep(work, value, count, MAPS_PER_MATERIAL * sizeof *maps);
    value->own_textures =
        lt_model_keep(work, value, work->file.images.count, LT_PICTURES_PER_IMAGE * sizeof(Texture2D));
    work->pictures =
        lt_model_allocate(&work->file, work->file.images.count, LT_PICTURES_PER_IMAGE * sizeof(LtModelPicture));
    if (!materials || !maps || !value->loaded_maps || !value->own_textures || !work->pictures) {
        return work->file.error.status;
    }
    for (size_t i = 0; i < count; i++) materials[i].maps = maps + i * MAPS_PER_MATERIAL;
    value->model.materials = materials;
    value->model.materialCount = (int)count;
    return LT_OK;
}

static MaterialMap make_map(LtLoad *load, const LtModelMap *from, LtMapKind kind) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelValue *value = lt_load_value(load);
    MaterialMap map = {.color = {lt_model_color_byte(from->color[0]), lt_model_color_byte(from->color[1]),
                                 lt_model_color_byte(from->color[2]), lt_model_color_byte(from->color[3])},
                       .value = from->value};
    const LtModelPicture *picture = from->image == LT_NONE ? NULL : &work->pictures[position_of(from)];
    if (picture && picture->source == LT_PICTURE_OWN) {
        map.texture = value->own_textures[picture->number];
    } else if (picture && picture->source == LT_PICTURE_DEPENDENCY) {
        map.texture = *(const Texture2D *)lt_load_dependency(load, picture->number);
    } else if (kind == LT_MAP_DIFFUSE) {
        map.texture = (Texture2D){rlGetTextureIdDefault(), 1, 1, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    }
    return map;
}

/* Whatever differs from how it was loaded is the game's doing. */
static void carry_over(const Material *old, const MaterialMap *as_loaded, Material *material) {
    material->shader = old->shader;
    memcpy(material->params, old->params, sizeof old->params);
    for (size_t i = 0; i <= MATERIAL_MAP_BRDF; i++) {
        if (old->maps[i].texture.id != as_loaded[i].texture.id) material->maps[i].texture = old->maps[i].texture;
        if (!ColorIsEqual(old->maps[i].color, as_loaded[i].color)) material->maps[i].color = old->maps[i].color;
        if (old->maps[i].value != as_loaded[i].value) material->maps[i].value = old->maps[i].value;
    }
}

void lt_model_fill_materials(LtLoad *load) {
    const LtModelWork *work = lt_load_work(load);
    const LtModelValue *value = lt_load_value(load);
    const LtModelValue *previous = lt_load_previous(load);
    const LtModelMaterial plain = lt_model_plain_material("");
    for (size_t i = 0; i < (size_t)value->model.materialCount; i++) {
        const LtModelMaterial *from = i < work->file.materials.count ? &work->file.materials.items[i] : &plain;
        Material *material = &value->model.materials[i];
        material->shader = (Shader){rlGetShaderIdDefault(), rlGetShaderLocsDefault()};
        for (LtMapKind kind = 0; kind < LT_MAP_COUNT; kind++) {
            material->maps[kind] = make_map(load, &from->maps[kind], kind);
            value->loaded_maps[i * MAPS_PER_MATERIAL + kind] = material->maps[kind];
        }
        if (previous && i < (size_t)previous->model.materialCount) {
            carry_over(&previous->model.materials[i], previous->loaded_maps + i * MAPS_PER_MATERIAL, material);
        }
    }
}
