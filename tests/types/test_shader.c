#include "types/live_store.h"

#include <raymath.h>
#include <rlgl.h>

static const char *fragment(const char *declarations, const char *color) {
    return format("#version 330\n%s\nout vec4 c;\nvoid main() { c = vec4(%s, 1); }\n", declarations, color);
}

static const char *vertex(const char *color) {
    return format("#version 330\nin vec3 vertexPosition; in vec2 vertexTexCoord; uniform mat4 mvp;\n"
                  "out vec3 shade; out vec4 fragColor; out vec2 fragTexCoord;\n"
                  "void main() { shade = vec3(%s); fragColor = vec4(shade, 1); fragTexCoord = vertexTexCoord;\n"
                  "gl_Position = mvp * vec4(vertexPosition, 1); }\n",
                  color);
}

static Color drawn_color(Shader shader) {
    BeginDrawing();
    ClearBackground(BLACK);
    BeginShaderMode(shader);
    DrawRectangle(0, 0, 8, 8, GRAY);
    EndShaderMode();
    const Color color = screen_pixel(4, 4);
    EndDrawing();
    return color;
}

static Color color_of(const char *name) {
    return drawn_color(lt_load_shader(live.scope, name));
}

TEST(source_compiles_however_it_was_saved) {
    const char *green = fragment("", "0, 1, 0");
    put_text("bom.FS", format("\xEF\xBB\xBF%s", green));
    put_text("comment.glsl", format("// caf\xC3\xA9 gl_Position {\r/* ( */ %s", green));
    put_utf16("utf16.fs", green);
    assert_color(color_of("bom.FS"), PURE_GREEN);
    assert_color(color_of("comment.glsl"), PURE_GREEN);
    assert_color(color_of("utf16.fs"), PURE_GREEN);
    assert_int_equal(live.reports.count, 0);
}

TEST(the_vertex_stage_is_the_option_or_the_file_beside_or_stands_alone) {
    put_text("a.fs", fragment("in vec3 shade;", "shade"));
    put_text("a.vs", vertex("1, 0, 0"));
    put_text("lib/other.glsl", vertex("0, 0, 1"));
    assert_color(color_of("a.fs"), PURE_RED);
    assert_color(color_of("a.fs?vertex=lib/other.glsl"), PURE_BLUE);
    assert_color(color_of("a.vs"), PURE_RED);
    assert_color(color_of("lib/other.glsl"), PURE_BLUE);
    assert_int_equal(live.reports.count, 0);
    expect_refusal(&lt_shader_type, "a.fs?vertex=gone.vs", LT_NOT_FOUND, "'gone.vs'");
}

TEST(a_name_stands_for_the_platforms_variant) {
    put_text("shaders/blur.fs", fragment("", "1, 0, 0"));
    put_text("shaders/glsl100/blur.fs", "not for this platform");
    put_text("shaders/glsl330/blur.fs", fragment("in vec3 shade;", "shade"));
    put_text("shaders/glsl330/blur.vs", vertex("0, 1, 0"));
    put_text("shaders/glsl100/web.fs", "not for this platform");
    assert_color(color_of("shaders/blur.fs"), PURE_GREEN);
    assert_color(color_of("shaders/glsl330/blur.fs"), PURE_GREEN);
    expect_refusal(&lt_shader_type, "shaders/web.fs", LT_NOT_FOUND, "needs a variant in glsl330/");
}

static int log_lines;

static void count_log_line(int level, const char *text, va_list arguments) {
    (void)level, (void)text, (void)arguments;
    log_lines++;
}

TEST(errors_have_the_drivers_text_and_the_games_log_is_left_alone) {
    const LtType *type = &lt_shader_type;
    put_text("typo.fs", fragment("/* two\r\nlines */", "misspelt_name"));
    put_text("link.fs", fragment("in vec3 fragTexCoord;", "fragTexCoord"));
    put_text("pair.fs", fragment("", "1, 1, 1"));
    put_text("pair.vs", vertex("other_name"));
    put_text("cut.fs", "#version 330\nout vec4 c;\nvoid main() { c = vec4(");
    SetTraceLogCallback(count_log_line);
    SetTraceLogLevel(LOG_NONE);
    log_lines = 0;
    expect_refusal(type, "typo.fs", LT_BAD_DATA, "misspelt_name");
    assert_contains(live.reports.last, "the fragment stage does not compile: 0:5");
    assert_lacks(live.reports.last, "\n");
    expect_refusal(type, "link.fs", LT_BAD_DATA, "fragTexCoord");
    expect_refusal(type, "pair.fs", LT_BAD_DATA, "'pair.vs': the vertex stage does not compile");
    expect_refusal(type, "cut.fs", LT_BAD_DATA, "cut short");
    expect_accidents_refused(type, "fs");
    TraceLog(LOG_ERROR, "below the game's level");
    assert_int_equal(log_lines, 0);
    SetTraceLogLevel(LOG_ERROR);
    TraceLog(LOG_ERROR, "for the game's callback");
    assert_int_equal(log_lines, 1);
    SetTraceLogCallback(NULL);
    assert_int_equal(lt_load_shader(live.scope, "link.fs").id, rlGetShaderIdDefault());
    assert_color(color_of("typo.fs"), GRAY);
}

TEST(uniforms_set_by_name_survive_a_reload) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    put_text("a.fs", fragment("uniform float level; uniform ivec2 steps[2]; uniform mat4 turn;",
                              "level, float(steps[1].y), turn[3].z"));
    const LtShaderId id = lt_shader_id(live.store, "a.fs");
    const Shader old = lt_load_shader(live.scope, "a.fs");
    assert_true(lt_shader_set_float(live.scope, id, "level", 1));
    assert_true(lt_shader_set_array(live.scope, id, "steps", (int[]){0, 0, 0, 1}, SHADER_UNIFORM_IVEC2, 2));
    assert_true(lt_shader_set_matrix(live.scope, id, "turn", MatrixTranslate(0, 0, 0.2f)));
    assert_false(lt_shader_set(live.scope, id, "later", &(Vector3){0, 0, 0.2f}, SHADER_UNIFORM_VEC3));
    assert_color(drawn_color(old), ((Color){255, 255, 51, 255}));

    put_text("a.fs", "void main() { broken }");
    update_until(live.store, live.reports.count == 1);
    assert_int_equal(lt_shader(live.scope, id).id, old.id);
    put_text("a.fs", fragment("uniform vec3 later; uniform mat4 turn; uniform ivec2 steps[2]; uniform float level;",
                              "turn[3].z + later.z, level, float(steps[1].y)"));
    update_until(live.store, lt_shader(live.scope, id).id != old.id);
    assert_color(drawn_color(lt_shader(live.scope, id)), ((Color){102, 255, 255, 255}));

    lt_shader_set_float(live.scope, id, "level", 0);
    assert_color(drawn_color(old), ((Color){0, 255, 51, 255}));
}

TEST(a_uniform_waits_for_a_shader_that_has_not_arrived) {
    const LtShaderId id = lt_shader_id(live.store, "late.fs");
    lt_asset_wait(live.scope, id);
    assert_false(lt_shader_set(live.scope, id, "colDiffuse", &(Vector4){0, 0, 1, 1}, SHADER_UNIFORM_VEC4));
    assert_false(lt_shader_set_float(live.scope, id, "level", 1));
    assert_color(color_of("late.fs"), GRAY);
    put_text("late.fs", fragment("uniform float level;", "0, level, 0"));
    reload_now(&id->asset);
    assert_color(color_of("late.fs"), PURE_GREEN);

    assert_false(lt_shader_set(live.scope, id, "level", NULL, SHADER_UNIFORM_FLOAT));
    assert_int_equal(live.reports.of_kind[LT_REPORT_MISUSE], 1);
}

TEST(a_sampler_is_set_by_name) {
    put_text("a.fs", fragment("uniform sampler2D mask;", "texture(mask, vec2(0)).rgb"));
    write_png(live.folder, "mask.png", 1, 1, ORANGE);
    const Texture2D mask = lt_load_texture(live.scope, "mask.png");
    const Shader shader = lt_load_shader(live.scope, "a.fs");
    BeginDrawing();
    BeginShaderMode(shader);
    assert_true(lt_shader_set_texture(live.scope, lt_shader_id(live.store, "a.fs"), "mask", mask));
    DrawRectangle(0, 0, 8, 8, GRAY);
    EndShaderMode();
    assert_color(screen_pixel(4, 4), ORANGE);
    EndDrawing();
}

TEST(the_tool_judges_shaders_by_their_structure) {
    put_text("cut.fs", "#version 330\nvoid main() { c = vec4(");
    put_text("half.fs", "#version 330\nout vec4 c;\n");
    put_text("branches.fs", "#ifdef A\nvoid main() {\n#else\nvoid main(void) {\n#endif\n}\n");
    put_text("glsl330/pair.fs", fragment("", "1, 1, 1"));
    put_text("glsl330/pair.vs", vertex("1, 1, 1"));
    const Run check = run("'%s' check '%s'", TOOL, live.folder);
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "cut.fs:2:1: the shader is cut short");
    assert_contains(check.err, "half.fs: there is no main function");
    assert_lacks(check.err, "branches.fs");
    assert_contains(run("'%s' show '%s' pair.fs", TOOL, live.folder).out, "\"vertex\": \"glsl330/pair.vs\"");
}

TEST(the_tool_takes_any_one_variant_and_checks_them_all) {
    const char *sound = "#version 100\nvoid main() {}\n";
    put_text("glsl100/swap.fs", sound);
    put_text("glsl100/swap.vs", sound);
    assert_int_equal(run("'%s' check '%s'", TOOL, live.folder).status, 0);
    assert_int_equal(run("'%s' pack '%s' --out '%s/a.pack'", TOOL, live.folder, scratch_folder()).status, 0);
    assert_contains(run("'%s' show '%s' swap.fs", TOOL, live.folder).out, "\"fragment\": \"glsl100/swap.fs\"");

    const char *const files[] = {"glsl330/swap.fs",   "glsl430/swap.fs", "glsl120/swap.fs",
                                 "glsl300es/swap.fs", "glsl100/swap.fs", "glsl100/swap.vs"};
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        put_text(files[i], "void main() {");
        const Run check = run("'%s' check '%s'", TOOL, live.folder);
        assert_int_equal(check.status, 1);
        assert_contains(check.err, format("'%s': 1:1: the shader is cut short", files[i]));
        put_text(files[i], sound);
    }
    assert_contains(run("'%s' show '%s' swap.fs", TOOL, live.folder).out, "\"fragment\": \"glsl330/swap.fs\"");

    put_text("swap.vs", sound);
    const char *warning = strstr(run("'%s' show '%s' 'swap.vs?vertex=swap.vs'", TOOL, live.folder).err, "does nothing");
    require(warning);
    assert_lacks(warning + 1, "does nothing");
}

TEST(any_allocation_may_fail) {
    put_text("a.fs", fragment("in vec3 shade;", "shade"));
    put_text("a.vs", vertex("1, 0, 0"));
    fail_each_allocation(&lt_shader_type, "a.fs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_compiles_however_it_was_saved),
        cmocka_unit_test(the_vertex_stage_is_the_option_or_the_file_beside_or_stands_alone),
        cmocka_unit_test(a_name_stands_for_the_platforms_variant),
        cmocka_unit_test(errors_have_the_drivers_text_and_the_games_log_is_left_alone),
        cmocka_unit_test(uniforms_set_by_name_survive_a_reload),
        cmocka_unit_test(a_uniform_waits_for_a_shader_that_has_not_arrived),
        cmocka_unit_test(a_sampler_is_set_by_name),
        cmocka_unit_test(the_tool_judges_shaders_by_their_structure),
        cmocka_unit_test(the_tool_takes_any_one_variant_and_checks_them_all),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
