// Scenes as classes. The build finds what each one draws, through members and methods too.
#include "assets.h"

#include <lantern/lantern.hpp>

#include <cmath>
#include <vector>

struct Firefly {
    float phase;

    void draw(LtScope *scope) const {
        const Vector2 at = {224 + 190 * std::sin(phase), 140 + 80 * std::sin(2.3F * phase)};
        DrawTextureV(lt_texture(scope, assets::garden::FIREFLY), at, WHITE);
    }
};

// The parent of the other two. It stays alive, and draws under them.
struct Night : lt::Scene {
    static constexpr const char *name = "night";
    static constexpr bool runs_under_children = true;
    using Scene::Scene;

    void draw() override {
        ClearBackground(Color{18, 24, 68, 255});
        DrawTexture(lt_texture(assets(), assets::MOON), 390, 20, WHITE);
    }
};

class Garden : public lt::Scene {
public:
    static constexpr const char *name = "garden";
    using Parent = Night;

    explicit Garden(LtScene *scene) : Scene(scene) {
        for (int i = 0; i < *args<int>(); i++) fireflies_.push_back({static_cast<float>(i) * 1.7F});
    }

    void update() override {
        for (Firefly &firefly : fireflies_) firefly.phase += 0.3F * GetFrameTime();
        if (IsKeyPressed(KEY_ESCAPE)) quit();
    }

    void draw() override {
        for (const Firefly &firefly : fireflies_) firefly.draw(assets());
    }

private:
    std::vector<Firefly> fireflies_;
};

struct Title : lt::Scene {
    static constexpr const char *name = "title";
    using Parent = Night;
    using Scene::Scene;

    void update() override {
        const int firefly_count = 24;
        if (IsKeyPressed(KEY_ENTER)) switch_to<Garden>(lt::with_args(firefly_count, lt::fade(0.4F)));
    }

    void draw() override {
        DrawTexture(lt_texture(assets(), assets::ui::RED_BUTTON), 150, 113, WHITE);
        DrawText("Press Enter", 178, 125, 20, RAYWHITE);
    }
};

int main() {
    LtGameDesc desc{};
    desc.title = "Fireflies";
    desc.width = 480;
    desc.height = 270;
    desc.catalog = &assets_catalog;
    desc.first_scene = &lt::scene_def<Title>;
    return lt_run(&desc);
}
