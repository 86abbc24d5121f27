// lantern.hpp and the C++ example, in a real window and in strict mode, where a miss ends the program.
#include "assets.h"

#include <lantern/lantern.hpp>

#include <csetjmp>
#include <cstdarg>
#include <string>

extern "C" {
#include <cmocka.h>
}

int example_main();

namespace {

std::string events;
int garden_frames;

struct World : lt::Scene {
    static constexpr const char *name = "world";
    explicit World(LtScene *scene) : Scene(scene) { events += "+world "; }
    ~World() override { events += "-world "; }
    std::string secret = "a string too long to be kept inside the object";
};

struct Room;

struct Options : lt::Scene {
    static constexpr const char *name = "options";
    explicit Options(LtScene *scene) : Scene(scene) { events += "+options "; }
    void update() override;
};

struct Pause : lt::Scene {
    static constexpr const char *name = "pause";
    explicit Pause(LtScene *scene) : Scene(scene) { events += "+pause "; }
    ~Pause() override { events += "-pause "; }
    void update() override {
        if (std::exchange(has_replaced, true)) {
            pop();
        } else {
            replace_with<Options>();
        }
    }
    static inline bool has_replaced = false;
};

struct Room : lt::Scene {
    static constexpr const char *name = "room";
    using Parent = World;

    static void load(LtScene *) { events += "load "; }
    explicit Room(LtScene *scene) : Scene(scene), number(args<int>() ? *args<int>() : 1) {
        events += "+room" + std::to_string(number) + " ";
        assert_int_equal(lt_texture(assets(), assets::MOON).width, 64);
        assert_int_equal(parent<World>().secret.front(), 'a');
    }
    ~Room() override { events += "-room" + std::to_string(number) + " "; }

    void update() override {
        if (lt_scene_is_changing(scene())) return;
        if (number == 1) {
            switch_to<Room>(lt::with_args(2));
        } else if (pauses++ == 2) {
            quit();
        } else {
            push<Pause>();
        }
    }

    void resumed() override { events += "back "; }

    int number;
    int pauses = 0;
};

void Options::update() {
    pop_to<Room>();
}

LtGameDesc describe_game() {
    LtGameDesc desc{};
    desc.width = desc.height = 64;
    desc.target_fps = -1;
    desc.catalog = &assets_catalog;
    desc.first_scene = &lt::scene_def<Room>;
    return desc;
}

void objects_live_from_enter_to_leave(void **) {
    events.clear();
    {
        lt::Game game(describe_game());
        assert_non_null(game.get());
        while (game.frame()) {}
    }
    assert_string_equal(
        events.c_str(),
        "load +world +room1 load -room1 +room2 +pause -pause +options back +pause -pause back -room2 -world ");
}

void owners_move_and_destroy_once(void **) {
    static_assert(!std::is_copy_constructible_v<lt::Game> && !std::is_copy_assignable_v<lt::Store> &&
                  !std::is_copy_constructible_v<lt::Scope> && std::is_nothrow_move_constructible_v<lt::Scope>);
    const lt::Game window(describe_game());
    lt::Store store("assets");
    lt::Scope kept;
    {
        lt::Scope scope(store, nullptr, "first");
        assert_int_equal(lt_load_texture(scope, "moon.png").width, 64);
        kept = std::move(scope);
    }
    const LtTextureId moon = lt_texture_id(store, "moon.png");
    assert_int_equal(lt_asset_status(kept, moon), LT_OK);
    kept = lt::Scope(store, nullptr, "second");
    store.update();
    assert_int_equal(lt_store_stats(store).scopes, 1);
}

void the_example_plays_with_no_miss(void **) {
    assert_int_equal(example_main(), 0);
    assert_true(garden_frames > 20);
}

} // namespace

// Only the title asks for Enter, and only the garden for Escape.
extern "C" bool scripted_key(int key) {
    static bool has_started;
    return key == KEY_ENTER ? !std::exchange(has_started, true) : ++garden_frames > 20;
}

int main() {
    SetTraceLogLevel(LOG_WARNING);
    const CMUnitTest tests[] = {
        cmocka_unit_test(objects_live_from_enter_to_leave),
        cmocka_unit_test(owners_move_and_destroy_once),
        cmocka_unit_test(the_example_plays_with_no_miss),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
