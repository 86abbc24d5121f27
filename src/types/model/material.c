/* A model's materials, and which textures they need. */
#include "types/model/work.h"

#include <rlgl.h>
#include <string.h>

static bool use_image_alike(const LtModelMap *a, const LtModelMap *b) {
    return a->channel == b->channel && a->sampler == b->sampler && a->alpha_cutoff == b->alpha_cutoff;
}

/* `newest` is the latest texture of the map's image, or LT_NONE. */
static int texture_for(LtModelWork *work, const LtModelMap *map, int *newest) {
    for (int i = *newest; i != LT_NONE; i = work->textures[i].next_of_image) {
        if (use_image_alike(work->textures[i].use, map)) return i;
    }
    work->textures[work->texture_count] = (LtModelTexture){.use = map, .next_of_image = *newest};
    *newest = (int)work->texture_count++;
    return *newest;
}

static const LtModelMap *map_at(const LtModelFile *file, size_t position) {
    return &file->materials.items[position / LT_MAP_COUNT].maps[position % LT_MAP_COUNT];
}

static LtStatus list_textures(LtModelWork *work) {
    LtModelFile *file = &work->file;
    const size_t map_count = file->materials.count * LT_MAP_COUNT;
    size_t most = 0;
    for (size_t i = 0; i < map_count; i++) most += map_at(file, i)->image != LT_NONE;
    int *newest = lt_model_allocate(file, file->images.count, sizeof *newest);
    if (!newest) return file->error.status;
    LT_TRY(lt_model_spend(file, most, sizeof *work->textures + sizeof(LtTextureWork)));
    work->map_textures = lt_arena_allocate(&work->arena, map_count, sizeof *work->map_textures);
    work->textures = lt_arena_allocate(&work->arena, most, sizeof *work->textures);
    if (!work->map_textures || !work->textures) return lt_fail_memory(&file->error);
    for (size_t i = 0; i < file->images.count; i++) newest[i] = LT_NONE;
    for (size_t i = 0; i < map_count; i++) {
        const LtModelMap *map = map_at(file, i);
        work->map_textures[i] = map->image == LT_NONE ? LT_NONE : texture_for(work, map, &newest[map->image]);
    }
    return LT_OK;
}

LtStatus lt_model_make_materials(LtModelWork *work, LtModelValue *value) {
    LtModelFile *file = &work->file;
    if (file->materials.count == 0) LT_TRY(LT_MODEL_ADD(file, &file->materials, lt_model_plain_material("")));
    LT_TRY(list_textures(work));
    const size_t count = file->materials.count, maps_size = LT_MAPS_PER_MATERIAL * sizeof(MaterialMap);
    Material *materials = lt_model_keep(work, value, count, sizeof *materials);
    value->maps = lt_model_keep(work, value, count, maps_size);
    value->loaded_maps = lt_model_keep(work, value, count, maps_size);
    value->borrowings = lt_model_keep(work, value, count, sizeof *value->borrowings);
    value->own_textures = lt_model_keep(work, value, work->texture_count, sizeof(Texture2D));
    if (!materials || !value->maps || !value->loaded_maps || !value->borrowings || !value->own_textures) {
        return file->error.status;
    }
    value->own_texture_count = work->texture_count;
    for (size_t i = 0; i < count; i++) {
        materials[i].maps = value->maps + i * LT_MAPS_PER_MATERIAL;
        for (LtMapKind kind = 0; kind < LT_MAP_COUNT; kind++) {
            const LtModelMap *from = &file->materials.items[i].maps[kind];
            materials[i].maps[kind] = (MaterialMap){.color = lt_model_color(work, from->color), .value = from->value};
        }
    }
    memcpy(value->loaded_maps, value->maps, count * maps_size);
    value->model.materials = materials;
    value->model.materialCount = (int)count;
    return LT_OK;
}

static Texture2D texture_of(LtLoad *load, size_t material, LtMapKind kind) {
    const LtModelWork *work = lt_load_work(load);
    const int number = work->map_textures[material * LT_MAP_COUNT + kind];
    const LtImageSource source = number == LT_NONE ? LT_IMAGE_LEFT_OUT : work->textures[number].source;
    if (source == LT_IMAGE_OWN) return ((const LtModelValue *)lt_load_value(load))->own_textures[number];
    if (source == LT_IMAGE_DEPENDENCY) {
        return *(const Texture2D *)lt_load_dependency(load, work->textures[number].dependency);
    }
    if (kind != LT_MAP_DIFFUSE) return (Texture2D){0};
    return (Texture2D){rlGetTextureIdDefault(), 1, 1, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
}

void lt_model_fill_materials(LtLoad *load) {
    const LtModelValue *value = lt_load_value(load);
    for (size_t i = 0; i < (size_t)value->model.materialCount; i++) {
        value->model.materials[i].shader = (Shader){rlGetShaderIdDefault(), rlGetShaderLocsDefault()};
        for (LtMapKind kind = 0; kind < LT_MAP_COUNT; kind++) {
            const size_t at = i * LT_MAPS_PER_MATERIAL + kind;
            value->maps[at].texture = value->loaded_maps[at].texture = texture_of(load, i, kind);
        }
    }
}

/* Whatever differs from how it was loaded is the game's doing. */
static MaterialMap carry_map_over(MaterialMap old, MaterialMap old_as_loaded, MaterialMap map) {
    if (old.texture.id != old_as_loaded.texture.id) map.texture = old.texture;
    if (!ColorIsEqual(old.color, old_as_loaded.color)) map.color = old.color;
    if (old.value != old_as_loaded.value) map.value = old.value;
    return map;
}

void lt_model_carry_over(const LtModelValue *previous, const LtModelValue *value) {
    for (size_t i = 0; i < (size_t)LT_MIN(previous->model.materialCount, value->model.materialCount); i++) {
        const Material old = previous->model.materials[i];
        const size_t first = i * LT_MAPS_PER_MATERIAL;
        value->model.materials[i] = old;
        value->model.materials[i].maps = value->maps + first;
        for (size_t k = 0; k < LT_USUAL_MAPS; k++) {
            value->maps[first + k] =
                carry_map_over(old.maps[k], previous->loaded_maps[first + k], value->loaded_maps[first + k]);
        }
    }
}
