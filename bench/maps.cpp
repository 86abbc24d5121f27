/* The keys are made beforehand, and the compiler may inline each cache into the loop, as it does Lantern's getter. */
#include "maps.h"

#include <chrono>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

struct Asset {
    virtual ~Asset() = default;
};

struct TextureAsset : Asset {
    explicit TextureAsset(Texture2D value) : texture(value) {}
    Texture2D texture;
};

struct Identity {
    size_t operator()(uint64_t hash) const noexcept { return static_cast<size_t>(hash); }
};

template <class Find> Found time_lookups(const Lookups &lookups, Find find) {
    uint64_t sum = 0;
    const auto start = std::chrono::steady_clock::now();
    for (int pass = 0; pass < lookups.passes; pass++) {
        for (size_t i = 0; i < lookups.order_count; i++) {
            const Texture2D texture = find(lookups.order[i]);
            sum += texture.id + static_cast<unsigned>(texture.width);
        }
    }
    return {std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(), sum};
}

} // namespace

Found find_by_path(const Lookups *lookups) {
    std::vector<std::string> paths;
    std::unordered_map<std::string, std::shared_ptr<Asset>> cache;
    for (size_t i = 0; i < lookups->asset_count; i++) {
        paths.emplace_back(lookups->ids[i]->name);
        cache.emplace(paths.back(), std::make_shared<TextureAsset>(lookups->textures[i]));
    }
    return time_lookups(*lookups, [&](size_t i) {
        const auto found = cache.find(paths[i]);
        const auto asset = found == cache.end() ? nullptr : std::dynamic_pointer_cast<TextureAsset>(found->second);
        return asset ? asset->texture : Texture2D{};
    });
}

Found find_by_hash(const Lookups *lookups) {
    std::vector<uint64_t> hashes;
    std::unordered_map<uint64_t, Texture2D, Identity> cache;
    for (size_t i = 0; i < lookups->asset_count; i++) {
        hashes.push_back(lookups->ids[i]->hash);
        cache.emplace(hashes.back(), lookups->textures[i]);
    }
    return time_lookups(*lookups, [&](size_t i) {
        const auto found = cache.find(hashes[i]);
        return found == cache.end() ? Texture2D{} : found->second;
    });
}
