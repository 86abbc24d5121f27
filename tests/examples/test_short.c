/* The short examples, from their own source. examples.cmake routes the end of each of their frames here. */
#include "support/window/window.h"

#if HAS_SDL
#define SDL_MAIN_HANDLED
#include <SDL.h>
#endif

int plain_loop_main(void);
int mod_main(void);
int sdl_main(void);
int post_processing_main(void);

/* A pixel that an example should come to draw. Once it has, the key is pressed. */
typedef struct Sight {
    int x, y;
    Color color;
    int key;
} Sight;

enum { MOST_FRAMES = 1200, KEY_DOWN_EVENT = 2, KEY_UP_EVENT = 1 };

static const Sight *awaited, *end_of_sights;
static int frames;
static Color last_seen;

/* Says what to press, if anything. */
static int see(Color color) {
    frames++;
    last_seen = color;
    return ColorIsEqual(color, awaited->color) ? awaited++->key : 0;
}

bool has_seen_enough(void) {
    return awaited == end_of_sights || frames > MOST_FRAMES;
}

static int key_to_press;

static void look_at_game(LtGame *game) {
    (void)game;
    key_to_press = see(screen_pixel(awaited->x, awaited->y));
}

int run_watched(const LtGameDesc *desc) {
    LtGameDesc watched = *desc;
    watched.end_frame = look_at_game;
    watched.store.strict = true;
    LtGame *game = lt_game_create(&watched);
    while (!has_seen_enough() && lt_game_frame(game)) {
        PlayAutomationEvent(
            (AutomationEvent){.type = key_to_press ? KEY_DOWN_EVENT : KEY_UP_EVENT, .params = {KEY_SPACE}});
    }
    lt_game_destroy(game);
    return 0;
}

void watch_frame(void) {
    const int key = see(screen_pixel(awaited->x, awaited->y));
    PlayAutomationEvent((AutomationEvent){.type = KEY_UP_EVENT, .params = {KEY_SPACE}});
    EndDrawing();
    if (key) PlayAutomationEvent((AutomationEvent){.type = KEY_DOWN_EVENT, .params = {key}});
}

static void watch(int (*example)(void), const char *folder, const Sight *sights, size_t count) {
    awaited = sights;
    end_of_sights = sights + count;
    frames = 0;
    assert_true(ChangeDirectory(format(BUILD_DIR "/examples/%s", folder)));
    assert_int_equal(example(), 0);
    if (awaited != end_of_sights) assert_color(last_seen, awaited->color);
}

/* The pixel of an image, in the place where an example draws that image. */
static Sight sight_of(const char *path, int left, int top, int x, int y) {
    const Image image = LoadImage(format(SOURCE_DIR "/examples/%s", path));
    const Color color = GetImageColor(image, x, y);
    UnloadImage(image);
    assert_int_equal(color.a, 255);
    return (Sight){left + x, top + y, color, 0};
}

TEST(plain_loop_draws_a_blocking_load_and_a_background_one) {
    const Sight sights[] = {
        sight_of("plain_loop/assets/hero.png", 120, 70, 48, 60),
        sight_of("plain_loop/assets/star.png", 290, 110, 32, 32),
    };
    watch(plain_loop_main, "plain_loop", sights, LT_COUNT(sights));
}

TEST(mod_replaces_only_its_own_file_and_comes_off_again) {
    Sight sights[] = {
        sight_of("mod/assets/star.png", 290, 110, 32, 32),
        sight_of("mod/mod/hero.png", 120, 70, 48, 60),
        sight_of("mod/assets/hero.png", 120, 70, 48, 60),
        sight_of("mod/mod/hero.png", 120, 70, 48, 60),
    };
    assert_false(ColorIsEqual(sights[1].color, sights[2].color));
    sights[1].key = sights[2].key = KEY_SPACE;
    watch(mod_main, "mod", sights, LT_COUNT(sights));
}

#if HAS_SDL
void watch_sdl_frame(SDL_Renderer *renderer) {
    Color color = BLANK;
    if (!has_seen_enough()) {
        SDL_RenderReadPixels(renderer, &(SDL_Rect){awaited->x, awaited->y, 1, 1}, SDL_PIXELFORMAT_RGBA32, &color, 4);
        see(color);
    }
    SDL_RenderPresent(renderer);
    if (has_seen_enough()) SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}
#endif

TEST(core_draws_under_sdl) {
#if HAS_SDL
    /* SDL would otherwise talk to the desktop of whoever runs the tests. */
    set_variable("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    set_variable("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    const Sight sight = sight_of("sdl/assets/hero.bmp", 192, 70, 48, 60);
    watch(sdl_main, "sdl", &sight, 1);
#else
    skip();
#endif
}

TEST(post_processing_darkens_the_corner_until_it_is_turned_off) {
    const Sight sights[] = {{2, 2, BLACK, KEY_SPACE}, {2, 2, {40, 56, 130, 255}, 0}};
    watch(post_processing_main, "post_processing", sights, LT_COUNT(sights));
}

int main(void) {
    SetTraceLogLevel(LOG_WARNING);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_loop_draws_a_blocking_load_and_a_background_one),
        cmocka_unit_test(mod_replaces_only_its_own_file_and_comes_off_again),
        cmocka_unit_test(core_draws_under_sdl),
        cmocka_unit_test(post_processing_darkens_the_corner_until_it_is_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
