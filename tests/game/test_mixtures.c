/* Random runs of two stores with a real window and audio device: every type, mods, reloads, voices and adopted
 * textures, and then a shutdown in any order. The sanitizers judge the memory, and a model says what must be held and
 * heard. */
#include "support/heap.h"
#include "support/random.h"
#include "support/store_invariants.h"
#include "types/live_store.h"
#include "types/samples.h"

enum { SEEDS = 12, STEPS = 120, STORES = 2, SCOPES = 3 };

typedef struct Side {
    LtStore *store;
    Heap heap;
    Reports reports;
    LtScope *scopes[SCOPES];
    bool holds[SCOPES][SAMPLE_COUNT];
    bool has_mod;
    LtVoice loop; /* it must play until it is stopped, whatever else happens */
} Side;

static uint64_t seed;
static Side sides[STORES];
static const char *root, *mod;

static int pick(int bound) {
    return random_below(&seed, bound);
}

/* Under the id of either store. */
static const LtAsset *id_of(int sample) {
    return lt_asset_id(sides[pick(STORES)].store, samples[sample].type->name, samples[sample].name);
}

static void open_side(Side *side) {
    *side = (Side){0};
    side->store = lt_store_open(root, &(LtStoreDesc){.workers = pick(2) ? 2 : LT_NO_WORKERS,
                                                     .warm_bytes = pick(2) ? LT_NO_WARM_CACHE : 0,
                                                     .hot_reload = pick(2),
                                                     .allocator = heap_allocator(&side->heap),
                                                     .report = record_report,
                                                     .report_user = &side->reports});
    for (int s = 0; s < SCOPES; s++) side->scopes[s] = lt_scope_create(side->store, NULL, "scope");
}

static void close_side(Side *side) {
    for (int s = 0; s < SCOPES; s++) lt_scope_destroy(side->scopes[s]);
    lt_store_destroy(side->store);
    assert_int_equal(side->heap.living, 0);
    assert_int_equal(side->reports.count, side->reports.of_kind[LT_REPORT_MISUSE]);
}

static void toggle_mod(Side *side) {
    side->has_mod = !side->has_mod;
    assert_int_equal(side->has_mod ? lt_mount(side->store, mod, NULL) : lt_unmount(side->store, mod), LT_OK);
}

/* A model is given whatever shader and texture its scope has, which may go before it does. */
static void draw_model(Side *side, int s, LtModelId id) {
    const Model model = lt_model(side->scopes[s], id);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        if (!side->holds[s][i] || lt_asset_status(side->scopes[s], id_of(i)) != LT_OK) continue;
        Material *material = &model.materials[model.meshMaterial[0]];
        if (samples[i].type == &lt_shader_type) material->shader = lt_shader(side->scopes[s], (LtShaderId)id_of(i));
        if (samples[i].type == &lt_texture_type)
            material->maps[0].texture = lt_texture(side->scopes[s], (LtTextureId)id_of(i));
    }
    DrawModel(model, (Vector3){0}, 8, WHITE);
}

static void use(Side *side, int s, int sample) {
    LtScope *scope = side->scopes[s];
    const LtType *type = samples[sample].type;
    const LtAsset *id = id_of(sample);
    side->holds[s][sample] = true;
    assert_int_equal(lt_asset_wait(scope, id), LT_OK);
    BeginDrawing();
    if (type == &lt_texture_type) DrawTexture(lt_texture_copy(scope, lt_texture(scope, (LtTextureId)id)), 0, 0, WHITE);
    if (type == &lt_font_type) DrawTextEx(lt_font(scope, (LtFontId)id), "ABC", (Vector2){0}, 16, 0, WHITE);
    if (type == &lt_model_type) draw_model(side, s, (LtModelId)id);
    if (type == &lt_music_type) lt_music_play(scope, (LtMusicId)id, &(LtPlayOptions){.fade = 0.01F});
    if (type == &lt_sound_type) {
        PlaySound(lt_sound(scope, (LtSoundId)id));
        lt_voice_stop(side->loop, 0);
        side->loop = lt_sound_play(scope, (LtSoundId)id, &(LtPlayOptions){.loop = true});
    }
    EndDrawing();
}

static void take_a_step(Side *side) {
    const int s = pick(SCOPES), sample = pick(SAMPLE_COUNT), action = pick(20);
    if (action < 4) {
        lt_acquire(side->scopes[s], id_of(sample));
        side->holds[s][sample] = true;
    } else if (action < 10) {
        use(side, s, sample);
    } else if (action < 12) {
        lt_release(side->scopes[s], id_of(sample));
        side->holds[s][sample] = false;
    } else if (action < 13) {
        lt_scope_destroy(side->scopes[s]);
        side->scopes[s] = lt_scope_create(side->store, NULL, "scope");
        memset(side->holds[s], 0, sizeof side->holds[s]);
    } else if (action < 14) {
        toggle_mod(side);
    } else if (action < 15) {
        lt_asset_reload(side->scopes[s], id_of(sample));
    } else if (action < 16 && pick(4) == 0) {
        close_side(side);
        open_side(side);
    } else {
        lt_store_update(side->store);
    }
}

static void check_side(const Side *side) {
    assert_store_is_valid(side->store);
    assert_string_equal(side->reports.all, "");
    assert_int_equal(lt_voice_is_playing(side->loop), side->loop.store != NULL);
    for (int i = 0; i < SCOPES * SAMPLE_COUNT; i++) {
        const LtStatus status = lt_asset_status(side->scopes[i % SCOPES], id_of(i / SCOPES));
        assert_int_equal(status == LT_OK || status == LT_PENDING, side->holds[i % SCOPES][i / SCOPES]);
    }
}

/* The two stores, the window and the device, in any order. Whatever is left goes on updating in between. */
static void shut_down(void) {
    enum { WINDOW = STORES, DEVICE, PARTS };
    bool is_closed[PARTS] = {0};
    for (int left = PARTS; left > 0; left--) {
        int part = pick(PARTS);
        while (is_closed[part]) part = (part + 1) % PARTS;
        is_closed[part] = true;
        if (part == WINDOW) CloseWindow();
        if (part == DEVICE) CloseAudioDevice();
        if (part < STORES) close_side(&sides[part]);
        if (part < STORES && !is_closed[WINDOW] && !is_closed[DEVICE]) assert_string_equal(sides[part].reports.all, "");
        for (int i = 0; i < STORES; i++) {
            if (!is_closed[i] && lt_store_stats(sides[i].store).pending == 0 &&
                !lt_store_desc(sides[i].store)->hot_reload) {
                lt_store_update(sides[i].store);
            }
        }
    }
}

static void open_devices(void) {
    open_window(NULL);
    InitAudioDevice();
}

TEST(stores_agree_with_the_model_and_shut_down_in_any_order) {
    for (int run = 1; run <= SEEDS; run++) {
        seed = (uint64_t)run;
        open_devices();
        for (int i = 0; i < STORES; i++) open_side(&sides[i]);
        for (int step = 0; step < STEPS; step++) {
            Side *side = &sides[pick(STORES)];
            take_a_step(side);
            check_side(side);
        }
        shut_down();
    }
}

static size_t bytes_after_switching(Side *side, int times) {
    for (int i = 0; i < 2 * times; i++) {
        toggle_mod(side);
        settle(side->store);
        lt_store_update(side->store);
    }
    return lt_store_stats(side->store).resident_bytes;
}

TEST(memory_after_switching_a_mod_ten_times_is_as_after_once) {
    open_devices();
    for (int i = 0; i < STORES; i++) open_side(&sides[i]);
    for (int i = 0; i < SAMPLE_COUNT; i++) use(sides, 0, i);
    const size_t bytes = bytes_after_switching(sides, 1);
    const int textures = count_gl_textures();
    assert_int_equal(bytes_after_switching(sides, 9), bytes);
    assert_int_equal(count_gl_textures(), textures);
    const LtTextureId id = lt_texture_id(sides->store, "p0.png");
    assert_int_equal(lt_asset_wait(sides->scopes[0], id), LT_OK);
    for (int i = 0; i < 4; i++) {
        toggle_mod(sides);
        settle(sides->store);
        assert_int_equal(ColorIsEqual(texture_pixel(lt_texture(sides->scopes[0], id), 0, 0), MAGENTA), sides->has_mod);
    }
    shut_down();
}

TEST(closing_the_window_first_is_reported_and_spares_what_a_new_window_has) {
    for (int reopens = 0; reopens < 2; reopens++) {
        open_devices();
        for (int i = 0; i < STORES; i++) open_side(&sides[i]);
        for (int i = 0; i < SAMPLE_COUNT; i++) use(sides, 0, i);
        CloseWindow();
        Texture2D own[20];
        if (reopens) open_window(NULL);
        for (size_t i = 0; reopens && i < LT_COUNT(own); i++) own[i] = LoadTexture(format("%s/hero.png", root));
        const int textures = reopens ? count_gl_textures() : 0;
        for (int i = 0; i < STORES; i++) close_side(&sides[i]);
        assert_contains(sides[0].reports.all, "CloseWindow was called while the store had");
        assert_int_equal(sides[0].reports.count, 1);
        assert_int_equal(sides[1].reports.count, 0);
        CloseAudioDevice();
        if (!reopens) continue;
        assert_int_equal(count_gl_textures(), textures);
        CloseWindow();
    }
}

TEST(a_store_that_holds_nothing_of_gl_goes_on_in_a_new_window) {
    open_window(NULL);
    open_live(root, (LtStoreDesc){0});
    const Color color = texture_pixel(lt_load_texture(live.scope, "hero.png"), 0, 0);
    lt_release(live.scope, lt_texture_id(live.store, "hero.png"));
    update_until(live.store, lt_store_stats(live.store).unloads == 1);
    CloseWindow();
    open_window(NULL);
    assert_color(texture_pixel(lt_load_texture(live.scope, "hero.png"), 0, 0), color);
    assert_string_equal(live.reports.all, "");
    lt_scope_destroy(live.scope);
    lt_store_destroy(live.store);
    CloseWindow();
}

static int write_files(void **state) {
    (void)state;
    SetTraceLogLevel(LOG_ERROR);
    set_variable("ALSA_CONFIG_PATH", write_text(scratch_folder(), "alsa.conf", "pcm.!default { type null }"));
    root = scratch_folder();
    mod = scratch_folder();
    write_samples(root);
    write_samples(mod);
    write_png(mod, "hero.png", 96, 64, BLUE);
    Image same_size = LoadImage(format("%s/p0.png", root));
    ImageClearBackground(&same_size, MAGENTA);
    ExportImage(same_size, format("%s/p0.png", mod));
    UnloadImage(same_size);
    write_text(root, "level.txt", "ABC");
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stores_agree_with_the_model_and_shut_down_in_any_order),
        cmocka_unit_test(memory_after_switching_a_mod_ten_times_is_as_after_once),
        cmocka_unit_test(closing_the_window_first_is_reported_and_spares_what_a_new_window_has),
        cmocka_unit_test(a_store_that_holds_nothing_of_gl_goes_on_in_a_new_window),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
