/* Assets whose fate depends on how raylib was built, or on its GL. */
#include "raylibs/variant.h"

#include "support/audio_files.h"
#include "types/image_files.h"
#include "types/model_files.h"
#include "types/pixels/by_raylib.h"

enum { TEXTURE_MIN_FILTER = 0x2801, INVALID_VALUE = 0x0501 };

static int open_store(void **state) {
    (void)state;
    open_live(scratch_folder(), (LtStoreDesc){0});
    return 0;
}

static int close_store(void **state) {
    (void)state;
    lt_scope_destroy(live.scope);
    lt_store_destroy(live.store);
    live = (Live){0};
    return 0;
}

static Color drawn_color(Texture2D texture) {
    BeginDrawing();
    ClearBackground(BLUE);
    DrawTextureEx(texture, (Vector2){0}, 0, 16, WHITE);
    const Color color = screen_pixel(8, 8);
    EndDrawing();
    return color;
}

TEST(a_png_is_drawn) {
    write_png(live.folder, "a.png", 3, 5, ORANGE);
    assert_color(drawn_color(lt_load_texture(live.scope, "a.png")), ORANGE);
    assert_int_equal(live.reports.count, 0);
}

TEST(a_jpeg_always_loads_and_an_hdr_does_or_the_report_names_the_flag_for_it) {
    if (variant.decoders == DECODERS_UNKNOWN) skip();
    put("a.jpg", tiny_jpeg());
    put("grey.hdr", lt_pixels_sample(LT_FORMAT_HDR));
    assert_color(drawn_color(lt_load_texture(live.scope, "a.jpg")), ((Color){128, 128, 128, 255}));
    if (variant.decoders == DECODERS_FEW) {
        expect_refusal(&lt_image_type, "grey.hdr", LT_UNSUPPORTED, " -DCMAKE_C_FLAGS=-DSUPPORT_FILEFORMAT_HDR=1,");
        assert_contains(live.reports.last, "-DLANTERN_FETCH=ALWAYS");
    } else {
        assert_int_equal(lt_load_image(live.scope, "grey.hdr").width, 1);
    }
}

static void put_white_hdr(const char *path, int width, int height) {
    const Image white = GenImageColor(width, height, WHITE);
    put(path, encode_image(white, LT_FORMAT_HDR));
    UnloadImage(white);
}

static int filter_of_cubemap(TextureCubemap cubemap) {
    int filter = 0;
    rlEnableTextureCubemap(cubemap.id);
    GL("glGetTexParameteriv", void, (unsigned, unsigned, int *))(LT_GL_CUBE_MAP, TEXTURE_MIN_FILTER, &filter);
    rlDisableTextureCubemap();
    return filter;
}

TEST(floats_that_the_gpu_cannot_filter_get_point_filtering_and_one_warning_each) {
    if (variant.decoders < DECODERS_JPEG_AND_HDR) skip();
    const int warnings = variant.gles_version ? 1 : 0;
    put_white_hdr("a.hdr", 8, 8);
    put_white_hdr("sky.hdr", 48, 8);
    const Texture2D plain = lt_load_texture(live.scope, "a.hdr");
    assert_int_equal(live.reports.count, 0);

    assert_color_near(drawn_color(lt_load_texture(live.scope, "a.hdr?filter=bilinear")), WHITE, 2);
    assert_int_equal(live.reports.count, warnings);
    assert_int_equal(filter_of_cubemap(lt_load_cubemap(live.scope, "sky.hdr")),
                     warnings ? RL_TEXTURE_FILTER_NEAREST : RL_TEXTURE_FILTER_LINEAR);
    assert_int_equal(live.reports.count, 2 * warnings);

    lt_texture_set_filtering(live.store, LT_FILTER_BILINEAR, 1);
    lt_texture_set_filtering(live.store, LT_FILTER_TRILINEAR, 4);
    assert_color_near(drawn_color(plain), WHITE, 2);
    assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], 3 * warnings);
    if (warnings)
        assert_contains(live.reports.last, "'a.hdr' (scope 'test'): this GPU cannot filter floating-point pixels");
}

static LtGl real_gl;

/* GL takes no border that wide. */
static void LT_GL_CALL send_with_border(unsigned target, int level, int internal_format, int width, int height,
                                        int border, unsigned layout, unsigned type, const void *pixels) {
    real_gl.tex_image(target, level, internal_format, width, height, border + 2, layout, type, pixels);
}

static unsigned LT_GL_CALL always_refuse(void) {
    return INVALID_VALUE;
}

TEST(an_upload_that_gl_refuses_fails) {
    LtGl *gl = (LtGl *)lt_gl(live.store);
    if (!gl->has_calls) skip();
    real_gl = *gl;
    write_png(live.folder, "a.png", 4, 4, ORANGE);
    gl->tex_image = send_with_border;
    expect_refusal(&lt_texture_type, "a.png", LT_UNSUPPORTED, "GL refused the image");

    /* A font's atlas is grey, and goes through rlgl. */
    put("a.ttf", read_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"));
    gl->get_error = always_refuse;
    expect_refusal(&lt_font_type, "a.ttf", LT_UNSUPPORTED, "GL refused the image");
}

TEST(a_cubemap_on_opengl_1_1_is_refused_with_the_option_that_helps) {
    if (rlGetVersion() != RL_OPENGL_11) skip();
    write_png(live.folder, "sky.png", 24, 4, ORANGE);
    expect_refusal(&lt_cubemap_type, "sky.png", LT_UNSUPPORTED, "-DOPENGL_VERSION=3.3");
}

/* raylib would free a FLAC stream twice, which ends the program. */
TEST(flac_music_loads_and_unloads) {
    if (variant.decoders != DECODERS_ALL) skip();
    InitAudioDevice();
    put("a.flac", encode_tone("sox in.wav a.flac && cat a.flac"));
    const Music music = lt_load_music(live.scope, "a.flac");
    assert_int_equal(music.frameCount, 22050);
    PlayMusicStream(music);
    UpdateMusicStream(music);
    assert_int_equal(live.reports.count, 0);
    close_store(NULL);
    CloseAudioDevice();
}

/* raylib's own loader leaves such a model still, unless the game brings a shader. */
TEST(a_model_is_animated_though_raylib_was_built_to_skin_on_the_gpu) {
    if (variant.decoders != DECODERS_ALL) skip();
    write_png(live.folder, "skin.png", 4, 4, ORANGE);
    put("a.iqm", make_iqm("skin.png"));
    const Model model = lt_load_model(live.scope, "a.iqm");
    const ModelAnimation rise = lt_model_animation(live.scope, lt_model_id(live.store, "a.iqm"), "rise");
    assert_int_equal(live.reports.count, 0);
    UpdateModelAnimation(model, rise, (float)rise.keyframeCount - 1);
    assert_float_equal(model.meshes[0].animVertices[7], 2, 0.01F);
}

static const char green_100[] = "#version 100\nprecision mediump float;\nvarying vec4 fragColor;\n"
                                "void main() { gl_FragColor = vec4(0.0, fragColor.g, 0.0, 1.0); }\n";

static Color color_through(const char *name) {
    const Shader shader = lt_load_shader(live.scope, name);
    assert_string_equal(live.reports.all, "");
    BeginDrawing();
    ClearBackground(BLUE);
    BeginShaderMode(shader);
    DrawRectangle(0, 0, 16, 16, WHITE);
    EndShaderMode();
    const Color color = screen_pixel(8, 8);
    EndDrawing();
    return color;
}

TEST(opengl_es_draws_with_either_stage_or_both_in_glsl_100) {
    if (!variant.gles_version) skip();
    const Color green = {0, 255, 0, 255};
    const char *vertex = "#version 100\nattribute vec3 vertexPosition;\nattribute vec2 vertexTexCoord;\n"
                         "varying vec2 fragTexCoord;\nvarying vec4 fragColor;\nuniform mat4 mvp;\n"
                         "void main() { fragTexCoord = vertexTexCoord;"
                         "fragColor = vec4(0.0, 1.0, 0.0, 1.0); gl_Position = mvp * vec4(vertexPosition, 1.0); }\n";
    put_text("glsl100/fragment.fs", green_100);
    put_text("unversioned.fs", replaced(green_100, "#version 100\n", ""));
    put_text("glsl100/vertex.vs", vertex);
    put_text("glsl100/both.vs", vertex);
    put_text("glsl100/both.fs", green_100);
    put_text("glsl300es/both.fs",
             "#version 300 es\nprecision mediump float;\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n");
    assert_color(color_through("fragment.fs"), green);
    assert_color(color_through("unversioned.fs"), green);
    assert_color(color_through("vertex.vs"), green);
    assert_color(color_through("both.fs"), green);
}

TEST(a_model_keeps_its_mesh_if_raylib_cannot_decode_its_image) {
    if (variant.decoders != DECODERS_FEW) skip();
    put("a.glb", make_glb(lt_pixels_sample(LT_FORMAT_HDR)));
    assert_int_equal(lt_load_model(live.scope, "a.glb").meshes[0].triangleCount, 1);
    assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], 1);
    assert_contains(live.reports.all, "image 0 inside the model was left out");
    assert_contains(live.reports.all, "SUPPORT_FILEFORMAT_HDR");
}

#define store_test(name) cmocka_unit_test_setup_teardown(name, open_store, close_store)

int run_asset_tests(void) {
    const struct CMUnitTest tests[] = {
        store_test(a_png_is_drawn),
        store_test(a_jpeg_always_loads_and_an_hdr_does_or_the_report_names_the_flag_for_it),
        store_test(floats_that_the_gpu_cannot_filter_get_point_filtering_and_one_warning_each),
        store_test(an_upload_that_gl_refuses_fails),
        store_test(a_cubemap_on_opengl_1_1_is_refused_with_the_option_that_helps),
        store_test(opengl_es_draws_with_either_stage_or_both_in_glsl_100),
        store_test(a_model_keeps_its_mesh_if_raylib_cannot_decode_its_image),
        store_test(flac_music_loads_and_unloads),
        store_test(a_model_is_animated_though_raylib_was_built_to_skin_on_the_gpu),
    };
    return cmocka_run_group_tests_name("assets", tests, open_window, close_window);
}
