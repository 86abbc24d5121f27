#include "types/model/parse/texcoords.h"

static const char *const map_names[LT_MAP_COUNT] = {
    "diffuse", "specular or metalness", "normal", "roughness", "occlusion", "emission", "height"};

static LtUvMapping plain_mapping(int set) {
    return (LtUvMapping){set, {1, 0, 0}, {0, 1, 0}};
}

static bool are_same(LtUvMapping a, LtUvMapping b) {
    for (size_t i = 0; i < 3; i++) {
        if (a.u[i] != b.u[i] || a.v[i] != b.v[i]) return false;
    }
    return a.set == b.set;
}

static LtUvMapping first_mapping(const LtModelMaterial *material) {
    for (LtMapKind kind = 0; kind < LT_MAP_COUNT; kind++) {
        const LtModelMap *map = &material->maps[kind];
        if (map->image != LT_NONE && (kind == LT_MAP_DIFFUSE || map->mapping.set == 0)) return map->mapping;
    }
    return plain_mapping(0);
}

/* A shader expects the file's second set in `texcoords2`, so only other uses of it are worth a warning. */
static LtStatus find_second_mapping(LtModelFile *model, int number, LtUvMapping first, LtUvMapping *second) {
    const LtModelMaterial *material = &model->materials.items[number];
    bool is_taken = false;
    *second = plain_mapping(1);
    for (LtMapKind kind = 0; kind < LT_MAP_COUNT; kind++) {
        const LtModelMap *map = &material->maps[kind];
        if (map->image == LT_NONE || are_same(map->mapping, first)) continue;
        if (is_taken && are_same(map->mapping, *second)) continue;
        const LtModelLabel label = lt_model_label(material->name, (size_t)number);
        if (is_taken) {
            return lt_model_warn(model,
                                 "raylib's meshes hold two sets of UVs, and the %s map of the material %s needs a "
                                 "third; give it the UVs and transform of another map",
                                 map_names[kind], label.text);
        }
        is_taken = true;
        *second = map->mapping;
        if (second->set == 1) continue;
        LT_TRY(lt_model_warn(model, "the %s map of the material %s has UVs of its own, which are in texcoords2",
                             map_names[kind], label.text));
    }
    return LT_OK;
}

static LtStatus apply(LtModelFile *model, const float *set, LtUvMapping mapping, LtModelMesh *mesh, LtAttribute into) {
    mesh->attributes[into] = set;
    if (!set || are_same(mapping, plain_mapping(mapping.set))) return LT_OK;
    float *out = lt_model_allocate(model, mesh->vertex_count, 2 * sizeof *out);
    if (!out) return model->error.status;
    for (size_t i = 0; i < mesh->vertex_count * 2; i += 2) {
        out[i] = mapping.u[0] * set[i] + mapping.u[1] * set[i + 1] + mapping.u[2];
        out[i + 1] = mapping.v[0] * set[i] + mapping.v[1] * set[i + 1] + mapping.v[2];
    }
    mesh->attributes[into] = out;
    return LT_OK;
}

static const float *set_of(const float *const sets[LT_MOST_UV_SETS], LtUvMapping mapping) {
    return mapping.set < LT_MOST_UV_SETS ? sets[mapping.set] : NULL;
}

LtStatus lt_model_map_texcoords(LtModelFile *model, const float *const sets[LT_MOST_UV_SETS], LtModelMesh *mesh) {
    const LtModelMaterial *material = &model->materials.items[mesh->material];
    LtUvMapping first = first_mapping(material);
    LtUvMapping second;
    LT_TRY(find_second_mapping(model, mesh->material, first, &second));
    if (first.set != 0 && !set_of(sets, first)) {
        const LtModelLabel label = lt_model_label(material->name, (size_t)mesh->material);
        LT_TRY(lt_model_warn(model,
                             "a mesh lacks the UV set %d that its material %s asks for, so set 0 is used; "
                             "export it with its UVs",
                             first.set, label.text));
        first.set = 0;
    }
    LT_TRY(apply(model, set_of(sets, first), first, mesh, LT_TEXCOORDS));
    return apply(model, set_of(sets, second), second, mesh, LT_TEXCOORDS2);
}
