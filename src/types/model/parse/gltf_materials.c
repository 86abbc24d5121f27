/* glTF's images, samplers and materials. */
#include "types/model/parse/gltf.h"

#include "base/text.h"

#include <math.h>

/* GL's own numbers. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

/* One that cannot be read keeps its place, with no bytes. */
static LtStatus read_image(const LtGltf *gltf, LtNode node) {
    LtModelImage image = {0};
    const LtNode uri = lt_node_get(node, "uri");
    size_t stride = 0;
    const LtStatus status = lt_gltf_has(uri)
                                ? lt_gltf_read_uri(gltf, uri.text, &image.bytes, &image.path)
                                : lt_gltf_read_view(gltf, lt_node_get(node, "bufferView"), &image.bytes, &stride);
    const LtModelLabel label = lt_model_label(lt_node_get(node, "name").text, gltf->model->images.count);
    LT_TRY(lt_model_excuse(gltf->model, status, "the image", label.text));
    if (status != LT_OK) image = (LtModelImage){.is_damaged = true};
    return LT_MODEL_ADD(gltf->model, &gltf->model->images, image);
}

static int constant_of(LtNode sampler, const char *key) {
    int constant = 0;
    lt_node_to_int(lt_node_get(sampler, key), 0, UINT16_MAX, &constant);
    return constant;
}

/* A texture has one filter, so the magnifying one, which shows most, goes before the minifying one. */
static unsigned sampler_flags(LtNode sampler) {
    const int minifying = constant_of(sampler, "minFilter");
    const int magnifying = constant_of(sampler, "magFilter");
    const int filter = magnifying ? magnifying : minifying;
    const int across = constant_of(sampler, "wrapS"), down = constant_of(sampler, "wrapT");
    unsigned flags = 0;
    if (filter == NEAREST || filter == NEAREST_MIPMAP_NEAREST || filter == NEAREST_MIPMAP_LINEAR)
        flags |= LT_SAMPLER_POINT;
    if (filter == LINEAR || filter == LINEAR_MIPMAP_NEAREST || filter == LINEAR_MIPMAP_LINEAR)
        flags |= LT_SAMPLER_LINEAR;
    if (minifying >= NEAREST_MIPMAP_NEAREST && minifying <= LINEAR_MIPMAP_LINEAR) flags |= LT_SAMPLER_MIPMAPS;
    if (across == CLAMP_TO_EDGE) flags |= LT_SAMPLER_CLAMP_U;
    if (down == CLAMP_TO_EDGE) flags |= LT_SAMPLER_CLAMP_V;
    if (across == MIRRORED_REPEAT) flags |= LT_SAMPLER_MIRROR_U;
    if (down == MIRRORED_REPEAT) flags |= LT_SAMPLER_MIRROR_V;
    return flags;
}

/* KHR_texture_transform scales, then turns anticlockwise, then moves. v points down. */
static LtStatus read_mapping(const LtGltf *gltf, LtNode reference, LtUvMapping *mapping) {
    const LtNode transform = lt_gltf_extension(reference, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = 0;
    int set = 0;
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(transform, "offset"), 2, offset));
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(transform, "scale"), 2, scale));
    lt_node_to_float(lt_node_get(transform, "rotation"), &angle);
    lt_node_to_int(lt_node_get(reference, "texCoord"), 0, INT32_MAX, &set);
    lt_node_to_int(lt_node_get(transform, "texCoord"), 0, INT32_MAX, &set);
    *mapping = (LtUvMapping){set,
                             {cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                             {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}};
    return LT_OK;
}

static LtStatus read_texture(const LtGltf *gltf, LtNode reference, LtModelMap *map) {
    LtNode texture;
    LtNode found;
    int number = 0;
    LT_TRY(lt_gltf_follow(gltf, lt_node_get(reference, "index"), LT_GLTF_TEXTURES, &texture, &number));
    LT_TRY(read_mapping(gltf, reference, &map->mapping));
    if (lt_gltf_has(lt_node_get(texture, "sampler"))) {
        LT_TRY(lt_gltf_follow(gltf, lt_node_get(texture, "sampler"), LT_GLTF_SAMPLERS, &found, NULL));
        map->sampler |= sampler_flags(found);
    }
    LtNode source = lt_node_get(texture, "source");
    if (!lt_gltf_has(source))
        source = lt_node_get(lt_node_get(lt_node_get(texture, "extensions"), "EXT_texture_webp"), "source");
    if (lt_gltf_has(source)) return lt_gltf_follow(gltf, source, LT_GLTF_IMAGES, &found, &map->image);
    const LtModelLabel label = lt_model_label(lt_node_get(texture, "name").text, (size_t)number);
    return lt_model_warn(gltf->model,
                         "the texture %s has no PNG, JPEG or WebP image, so it was left out; export it with one",
                         label.text);
}

static LtStatus read_map(const LtGltf *gltf, LtNode reference, int channel, LtModelMap *map) {
    if (!lt_gltf_has(reference)) return LT_OK;
    map->channel = channel;
    map->sampler = LT_SAMPLER_AS_STORED;
    return lt_model_excuse(gltf->model, read_texture(gltf, reference, map), "a material's", reference.key);
}

/* raylib blends whatever it draws, so a material that must not be blended has its alpha made solid or clear. */
static LtStatus read_alpha_mode(const LtGltf *gltf, LtNode node, LtModelMaterial *material) {
    const char *mode = lt_node_get(node, "alphaMode").text;
    LtModelMap *diffuse = &material->maps[LT_MAP_DIFFUSE];
    if (lt_text_equal(mode, "BLEND")) return LT_OK;
    if (mode[0] && lt_word_index("OPAQUE MASK", mode) < 0) {
        return lt_model_warn(
            gltf->model, "the alphaMode '%s' is not OPAQUE, MASK or BLEND, so it is drawn as BLEND; correct it", mode);
    }
    float cutoff = 0;
    if (lt_text_equal(mode, "MASK")) {
        cutoff = 0.5F;
        lt_node_to_float(lt_node_get(node, "alphaCutoff"), &cutoff);
    }
    const bool is_seen = cutoff <= 0 || diffuse->color[3] >= cutoff;
    diffuse->alpha_cutoff = is_seen && cutoff > 0 ? (int)ceilf(cutoff / diffuse->color[3] * UINT8_MAX) : 0;
    diffuse->color[3] = is_seen ? 1 : 0;
    material->ignores_alpha = cutoff <= 0;
    if (material->ignores_alpha) diffuse->sampler |= LT_SAMPLER_OPAQUE;
    return LT_OK;
}

static LtStatus read_material(const LtGltf *gltf, LtNode node) {
    enum { GREEN = 2, BLUE = 3 };
    LtModelMaterial material = lt_model_plain_material(lt_node_get(node, "name").text);
    LtModelMap *maps = material.maps;
    const LtNode metal = lt_node_get(node, "pbrMetallicRoughness");
    const LtNode gloss = lt_gltf_extension(node, "KHR_materials_pbrSpecularGlossiness");
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(gloss, "diffuseFactor"), 4, maps[LT_MAP_DIFFUSE].color));
    LT_TRY(read_map(gltf, lt_node_get(gloss, "diffuseTexture"), 0, &maps[LT_MAP_DIFFUSE]));
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(metal, "baseColorFactor"), 4, maps[LT_MAP_DIFFUSE].color));
    LT_TRY(read_map(gltf, lt_node_get(metal, "baseColorTexture"), 0, &maps[LT_MAP_DIFFUSE]));
    LT_TRY(read_map(gltf, lt_node_get(metal, "metallicRoughnessTexture"), BLUE, &maps[LT_MAP_SPECULAR]));
    LT_TRY(read_map(gltf, lt_node_get(metal, "metallicRoughnessTexture"), GREEN, &maps[LT_MAP_ROUGHNESS]));
    LT_TRY(read_map(gltf, lt_node_get(node, "normalTexture"), 0, &maps[LT_MAP_NORMAL]));
    LT_TRY(read_map(gltf, lt_node_get(node, "occlusionTexture"), 0, &maps[LT_MAP_OCCLUSION]));
    LT_TRY(read_map(gltf, lt_node_get(node, "emissiveTexture"), 0, &maps[LT_MAP_EMISSION]));
    LT_TRY(lt_gltf_read_numbers(gltf, lt_node_get(node, "emissiveFactor"), 3, maps[LT_MAP_EMISSION].color));
    LT_TRY(read_alpha_mode(gltf, node, &material));
    material.is_double_sided = lt_node_get(node, "doubleSided").number != 0;
    maps[LT_MAP_EMISSION].color[3] = 1;
    maps[LT_MAP_SPECULAR].value = maps[LT_MAP_ROUGHNESS].value = 1;
    lt_node_to_float(lt_node_get(metal, "metallicFactor"), &maps[LT_MAP_SPECULAR].value);
    lt_node_to_float(lt_node_get(metal, "roughnessFactor"), &maps[LT_MAP_ROUGHNESS].value);
    return LT_MODEL_ADD(gltf->model, &gltf->model->materials, material);
}

LtStatus lt_gltf_read_materials(const LtGltf *gltf) {
    const LtNodeIndex images = gltf->lists[LT_GLTF_IMAGES], materials = gltf->lists[LT_GLTF_MATERIALS];
    LtModelMaterial plain = lt_model_plain_material("");
    plain.ignores_alpha = true;
    LT_TRY(LT_MODEL_ADD(gltf->model, &gltf->model->materials, plain));
    for (size_t i = 0; i < images.count; i++) LT_TRY(read_image(gltf, lt_node_at(images, i)));
    for (size_t i = 0; i < materials.count; i++) LT_TRY(read_material(gltf, lt_node_at(materials, i)));
    return LT_OK;
}
