/* A headless store gives what one with a window does, less the GL objects and the sound. */
#include "types/samples.h"

static const char *folder;

/* All the sizes that a game might ask of the samples. */
static const char *describe_samples(bool headless) {
    Reports reports = {0};
    LtStore *store =
        lt_store_open(folder, &(LtStoreDesc){.headless = headless, .report = record_report, .report_user = &reports});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    LtBuffer text = {0};
    for (const Sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        const LtAsset *id = lt_asset_id(store, sample->type->name, sample->name);
        assert_int_equal(lt_asset_wait(scope, id), LT_OK);
        lt_asset_reload(scope, id);
        settle(store);
        const void *value = lt_asset_value(scope, sample->type, id);
        lt_buffer_printf(&text, "\n%s:", sample->name);
        if (sample->type == &lt_texture_type || sample->type == &lt_cubemap_type) {
            const Texture *texture = value;
            lt_buffer_printf(&text, " %d %d %d %d", texture->width, texture->height, texture->mipmaps,
                             IsTextureValid(*texture));
        } else if (sample->type == &lt_font_type) {
            lt_buffer_printf(&text, " %g", MeasureTextEx(lt_font(scope, (LtFontId)id), "ABBA", 20, 1).x);
        } else if (sample->type == &lt_model_type) {
            const Model model = lt_model(scope, (LtModelId)id);
            lt_buffer_printf(&text, " %g %d", GetModelBoundingBox(model).max.y,
                             model.materials[model.meshMaterial[0]].maps[0].texture.width);
        } else if (sample->type == &lt_sheet_type) {
            const LtSheet sheet = lt_sheet(scope, (LtSheetId)id);
            lt_buffer_printf(&text, " %d %d", sheet.frame_count, sheet.texture.width);
        } else if (sample->type == &lt_shader_type) {
            lt_shader_set_float(scope, (LtShaderId)id, "time", 1);
        }
    }
    assert_string_equal(reports.all, "");
    lt_buffer_printf(&text, "\nmissing: %d", lt_load_texture(scope, "missing.png").width);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    assert_int_equal(reports.count, 1);
    return (const char *)keep_bytes(&text).data;
}

TEST(every_type_has_its_true_sizes_with_no_window_and_beside_one) {
    const char *without_window = describe_samples(true);
    assert_int_equal(open_window(NULL), 0);
    assert_string_equal(without_window, describe_samples(false));

    const int textures = count_gl_textures();
    LtStore *store = lt_store_open(folder, &(LtStoreDesc){.headless = true});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    for (int i = 0; i < SAMPLE_COUNT; i++) lt_load_asset(scope, samples[i].type, samples[i].name);
    assert_int_equal(count_gl_textures(), textures);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    close_window(NULL);
}

TEST(it_leaves_an_open_audio_device_alone_and_its_voices_keep_time) {
    InitAudioDevice();
    LtStore *store = lt_store_open(folder, &(LtStoreDesc){.headless = true, .strict = true});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    const Sound sound = lt_load_sound(scope, "tone.wav");
    assert_null(sound.stream.buffer);
    assert_int_equal(sound.frameCount, lt_load_wave(scope, "tone.wav").frameCount);
    assert_null(lt_load_music(scope, "tone.wav").stream.buffer);
    const LtVoice voice = lt_sound_play(scope, lt_sound_id(store, "tone.wav"), NULL);
    update_until(store, !lt_voice_is_playing(voice));
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    CloseAudioDevice();
}

TEST(a_game_cannot_have_one) {
    static const LtSceneDef scene = {.name = "scene"};
    Reports reports = {0};
    assert_null(lt_game_create(&(LtGameDesc){
        .first_scene = &scene, .store = {.headless = true, .report = record_report, .report_user = &reports}}));
    assert_contains(reports.last, "cannot be headless");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_has_its_true_sizes_with_no_window_and_beside_one),
        cmocka_unit_test(it_leaves_an_open_audio_device_alone_and_its_voices_keep_time),
        cmocka_unit_test(a_game_cannot_have_one),
    };
    SetTraceLogLevel(LOG_ERROR);
    folder = scratch_folder();
    write_samples(folder);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
