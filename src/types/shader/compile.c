/* raylib tells why a shader failed only through its log, whose callback and level are global and have no getters. So
 * the driver is asked directly, and nothing of the game's is borrowed. */
#include "types/gl/gl.h"
#include "types/loading.h"
#include "types/shader/work.h"

#include <rlgl.h>
#include <string.h>

enum { SHADER_TYPE = 0x8B4F, COMPILE_STATUS = 0x8B81, LOG_SIZE = 800 };

typedef void(LT_GL_CALL *ReadLog)(unsigned object, int capacity, int *length, char *text);

typedef struct Driver {
    unsigned(LT_GL_CALL *create_shader)(unsigned type);
    void(LT_GL_CALL *shader_source)(unsigned shader, int count, const char *const *parts, const int *lengths);
    void(LT_GL_CALL *compile_shader)(unsigned shader);
    void(LT_GL_CALL *get_shader)(unsigned shader, unsigned name, int *value);
    void(LT_GL_CALL *delete_shader)(unsigned shader);
    unsigned(LT_GL_CALL *create_program)(void);
    void(LT_GL_CALL *attach_shader)(unsigned program, unsigned shader);
    void(LT_GL_CALL *attached_shaders)(unsigned program, int capacity, int *count, unsigned *shaders);
    void(LT_GL_CALL *link_program)(unsigned program);
    void(LT_GL_CALL *delete_program)(unsigned program);
    ReadLog shader_log, program_log;
} Driver;

static const int stage_types[LT_STAGE_COUNT] = {RL_VERTEX_SHADER, RL_FRAGMENT_SHADER};

/* raylib's default stages, in GLSL ES 1.00. On OpenGL ES 3 its own are in 3.00, and the two versions do not link. */
static const char *const glsl_100_defaults[LT_STAGE_COUNT] = {
    [LT_VERTEX_STAGE] = "#version 100\n"
                        "attribute vec3 vertexPosition;\n"
                        "attribute vec2 vertexTexCoord;\n"
                        "attribute vec4 vertexColor;\n"
                        "varying vec2 fragTexCoord;\n"
                        "varying vec4 fragColor;\n"
                        "uniform mat4 mvp;\n"
                        "void main() {\n"
                        "    fragTexCoord = vertexTexCoord;\n"
                        "    fragColor = vertexColor;\n"
                        "    gl_Position = mvp * vec4(vertexPosition, 1.0);\n"
                        "}\n",
    [LT_FRAGMENT_STAGE] =
        "#version 100\n"
        "precision mediump float;\n"
        "varying vec2 fragTexCoord;\n"
        "varying vec4 fragColor;\n"
        "uniform sampler2D texture0;\n"
        "uniform vec4 colDiffuse;\n"
        "void main() { gl_FragColor = texture2D(texture0, fragTexCoord) * colDiffuse * fragColor; }\n",
};

/* NULL for raylib's own default. On OpenGL ES, source without a #version is in 1.00. */
static const char *code_of(const LtShaderWork *work, LtStageKind kind) {
    if (work->stages[kind].code) return work->stages[kind].code;
    const LtStage *other = &work->stages[kind == LT_VERTEX_STAGE ? LT_FRAGMENT_STAGE : LT_VERTEX_STAGE];
    return rlGetVersion() == RL_OPENGL_ES_30 && other->glsl.version <= 100 ? glsl_100_defaults[kind] : NULL;
}

static bool find_driver(Driver *driver) {
    return lt_gl_find_call("glCreateShader", &driver->create_shader) &&
           lt_gl_find_call("glShaderSource", &driver->shader_source) &&
           lt_gl_find_call("glCompileShader", &driver->compile_shader) &&
           lt_gl_find_call("glGetShaderiv", &driver->get_shader) &&
           lt_gl_find_call("glDeleteShader", &driver->delete_shader) &&
           lt_gl_find_call("glCreateProgram", &driver->create_program) &&
           lt_gl_find_call("glAttachShader", &driver->attach_shader) &&
           lt_gl_find_call("glGetAttachedShaders", &driver->attached_shaders) &&
           lt_gl_find_call("glLinkProgram", &driver->link_program) &&
           lt_gl_find_call("glDeleteProgram", &driver->delete_program) &&
           lt_gl_find_call("glGetShaderInfoLog", &driver->shader_log) &&
           lt_gl_find_call("glGetProgramInfoLog", &driver->program_log);
}

/* A report is one line. */
static const char *read_log(ReadLog read, unsigned object, char log[LOG_SIZE]) {
    log[0] = '\0';
    read(object, LOG_SIZE, NULL, log);
    size_t length = strlen(log);
    while (length > 0 && (unsigned char)log[length - 1] <= ' ') log[--length] = '\0';
    for (size_t i = 0; i < length; i++) {
        if (log[i] == '\n' || log[i] == '\r') log[i] = ' ';
    }
    return length > 0 ? log : "the driver gives no reason";
}

static LtStatus compile_stage(LtLoad *load, const Driver *driver, LtStageKind kind, unsigned *object) {
    const LtShaderWork *work = lt_load_work(load);
    const LtStage *stage = &work->stages[kind];
    const char *code = code_of(work, kind);
    if (!code) return LT_OK;
    int is_compiled = 0;
    *object = driver->create_shader((unsigned)stage_types[kind]);
    driver->shader_source(*object, 1, &code, NULL);
    driver->compile_shader(*object);
    driver->get_shader(*object, COMPILE_STATUS, &is_compiled);
    if (is_compiled) return LT_OK;

    char log[LOG_SIZE];
    LtError error;
    const LtError *fault = &stage->glsl.fault;
    lt_fail(&error, LT_BAD_DATA, "the %s stage does not compile: %s%s%s",
            kind == LT_VERTEX_STAGE ? "vertex" : "fragment", read_log(driver->shader_log, *object, log),
            fault->status == LT_OK ? "" : "; ", fault->cause);
    return lt_pass_on(load, lt_stage_file(load, stage), error.status, &error);
}

/* Links again what raylib could not, to hear why. raylib's default program still has its stages attached. */
static LtStatus explain_link(LtLoad *load, const Driver *driver, const unsigned objects[LT_STAGE_COUNT]) {
    unsigned defaults[LT_STAGE_COUNT] = {0};
    int default_count = 0;
    driver->attached_shaders(rlGetShaderIdDefault(), LT_STAGE_COUNT, &default_count, defaults);
    const unsigned program = driver->create_program();
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT; kind++) {
        if (objects[kind]) driver->attach_shader(program, objects[kind]);
        for (int i = 0; i < default_count && !objects[kind]; i++) {
            int type = 0;
            driver->get_shader(defaults[i], SHADER_TYPE, &type);
            if (type == stage_types[kind]) driver->attach_shader(program, defaults[i]);
        }
    }
    driver->link_program(program);
    char log[LOG_SIZE];
    const char *reason = read_log(driver->program_log, program, log);
    driver->delete_program(program);
    const LtStage *stages = ((const LtShaderWork *)lt_load_work(load))->stages;
    const char *partner = !stages[LT_VERTEX_STAGE].code     ? " with raylib's default vertex stage"
                          : !stages[LT_FRAGMENT_STAGE].code ? " with raylib's default fragment stage"
                                                            : "";
    return lt_load_fail(load, LT_BAD_DATA, "the shader does not link%s: %s", partner, reason);
}

LtStatus lt_shader_compile(LtLoad *load, Shader *shader) {
    const LtShaderWork *work = lt_load_work(load);
    Driver driver;
    LT_TRY(lt_require_window(load));
    if (rlGetShaderIdDefault() == 0 || !find_driver(&driver)) {
        return lt_load_fail(load, LT_UNSUPPORTED, "this raylib has no shaders; build it for OpenGL 2.1 or later");
    }

    unsigned objects[LT_STAGE_COUNT] = {0};
    LtStatus status = LT_OK;
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT && status == LT_OK; kind++) {
        status = compile_stage(load, &driver, kind, &objects[kind]);
    }
    if (status == LT_OK) {
        const Shader made = LoadShaderFromMemory(code_of(work, LT_VERTEX_STAGE), code_of(work, LT_FRAGMENT_STAGE));
        if (made.id != 0 && made.id != rlGetShaderIdDefault()) {
            *shader = made;
        } else {
            UnloadShader(made);
            status = explain_link(load, &driver, objects);
        }
    }
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT; kind++) {
        if (objects[kind]) driver.delete_shader(objects[kind]);
    }
    return status;
}
