// Lantern for C++17: owners that clean up after themselves, and scenes as classes. The C API is used as it is.
#ifndef LANTERN_LANTERN_HPP
#define LANTERN_LANTERN_HPP

#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#error "lantern.hpp needs C++17 or later"
#endif

#include "lantern.h"

#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>

namespace lt {

// Owns one of Lantern's objects, and converts to its pointer for any C call. It can be moved but not copied, and is
// empty (false) if making the object failed.
template <class Object, void (*destroy)(Object *)> class Owner {
public:
    Owner() noexcept = default;
    explicit Owner(Object *object) noexcept : object_(object) {}
    Owner(Owner &&other) noexcept : object_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        reset(other.release());
        return *this;
    }
    ~Owner() { reset(); }

    Object *get() const noexcept { return object_; }
    operator Object *() const noexcept { return object_; }

    // Gives the object up, for the caller to destroy.
    [[nodiscard]] Object *release() noexcept { return std::exchange(object_, nullptr); }

    void reset(Object *object = nullptr) noexcept {
        if (Object *old = std::exchange(object_, object)) destroy(old);
    }

private:
    Object *object_ = nullptr;
};

class Game : public Owner<LtGame, lt_game_destroy> {
public:
    using Owner::Owner;
    explicit Game(const LtGameDesc &desc) noexcept : Owner(lt_game_create(&desc)) {}

    // Runs one frame. False once the game has ended, or if it is empty.
    bool frame() noexcept { return get() != nullptr && lt_game_frame(get()); }
};

// Declare it before its scopes, so that it outlives them, and let it die before the window closes.
class Store : public Owner<LtStore, lt_store_destroy> {
public:
    using Owner::Owner;
    explicit Store(const char *root, const LtStoreDesc &desc = {}) noexcept : Owner(lt_store_open(root, &desc)) {}

    void update() noexcept { lt_store_update(get()); }
};

class Scope : public Owner<LtScope, lt_scope_destroy> {
public:
    using Owner::Owner;
    Scope(LtStore *store, LtScope *parent, const char *name) noexcept : Owner(lt_scope_create(store, parent, name)) {}
};

namespace detail {
template <class Class> constexpr LtSceneDef describe() noexcept;
}

// The LtSceneDef of a scene class, for `first_scene` and the C calls.
template <class Class> inline constexpr LtSceneDef scene_def = detail::describe<Class>();

// The base of a scene class, which has a `static constexpr const char *name` and a public constructor that takes the
// LtScene *. It is constructed when its assets are ready, and destroyed when the game leaves it. An exception that
// escapes from it ends the program.
class Scene {
public:
    // A scene class may declare its own of these three, which mean what they do in LtSceneDef.
    using Parent = void;
    static constexpr bool runs_under_children = false;
    static void load(LtScene *) {}

    explicit Scene(LtScene *handle) noexcept : scene_(handle) {}
    Scene(const Scene &) = delete;
    Scene &operator=(const Scene &) = delete;
    virtual ~Scene() = default;

    virtual void update() {}
    virtual void draw() {}
    virtual void resumed() {} // LtSceneDef's `resume`

    LtScene *scene() const noexcept { return scene_; }
    LtScope *assets() const noexcept { return scene_->assets; }
    LtGame *game() const noexcept { return scene_->game; }

    // The switch's arguments, or null if it had none of this size.
    template <class Args> const Args *args() const noexcept {
        return scene_->args_size == sizeof(Args) ? static_cast<const Args *>(scene_->args) : nullptr;
    }

    // The object of a parent, at any distance. Asking for a class that is no parent ends the program.
    template <class Class> Class &parent() const noexcept {
        for (const LtScene *above = scene_->parent; above != nullptr; above = above->parent) {
            if (above->def == &scene_def<Class>) return *std::launder(static_cast<Class *>(above->state));
        }
        TraceLog(LOG_ERROR, "lantern: the scene '%s' has no parent '%s'", scene_->def->name, scene_def<Class>.name);
        std::abort();
    }

    template <class Next> void switch_to(const LtSwitch &options = {}) noexcept {
        lt_scene_switch(scene_, &scene_def<Next>, &options);
    }
    template <class Overlay> void push(const LtSwitch &options = {}) noexcept {
        lt_scene_push(scene_, &scene_def<Overlay>, &options);
    }
    template <class Next> void replace_with(const LtSwitch &options = {}) noexcept {
        lt_scene_replace(scene_, &scene_def<Next>, &options);
    }
    void pop(const LtSwitch &options = {}) noexcept { lt_scene_pop_to(scene_, nullptr, &options); }
    template <class Below> void pop_to(const LtSwitch &options = {}) noexcept {
        lt_scene_pop_to(scene_, &scene_def<Below>, &options);
    }
    void quit() noexcept { lt_scene_quit(scene_); }

private:
    LtScene *scene_;
};

// Options for a change of scene, since C++17 has no designated initializers.
constexpr LtSwitch fade(float seconds) noexcept {
    LtSwitch options{};
    options.fade = seconds;
    return options;
}

// Adds arguments to the options. They are copied as bytes by the switch, and must live until then.
template <class Args> constexpr LtSwitch with_args(const Args &args, LtSwitch options = {}) noexcept {
    static_assert(std::is_trivially_copyable_v<Args>, "a scene's arguments are copied as bytes");
    options.args = &args;
    options.args_size = sizeof args;
    return options;
}

namespace detail {

template <class Class> Scene &object_of(LtScene *scene) noexcept {
    return *std::launder(static_cast<Class *>(scene->state));
}

template <class Class> constexpr LtSceneDef describe() noexcept {
    static_assert(std::is_base_of_v<Scene, Class>, "a scene class derives from lt::Scene");
    static_assert(alignof(Class) <= 16, "a scene's state is aligned to 16 bytes");
    LtSceneDef def{};
    def.name = Class::name;
    if constexpr (!std::is_void_v<typename Class::Parent>) def.parent = &scene_def<typename Class::Parent>;
    def.state_size = sizeof(Class);
    def.load = [](LtScene *scene) noexcept { Class::load(scene); };
    def.enter = [](LtScene *scene) noexcept { ::new (scene->state) Class(scene); };
    def.update = [](LtScene *scene) noexcept { object_of<Class>(scene).update(); };
    def.draw = [](LtScene *scene) noexcept { object_of<Class>(scene).draw(); };
    def.leave = [](LtScene *scene) noexcept { object_of<Class>(scene).~Scene(); };
    def.resume = [](LtScene *scene) noexcept { object_of<Class>(scene).resumed(); };
    def.runs_under_children = Class::runs_under_children;
    return def;
}

} // namespace detail
} // namespace lt

#endif
