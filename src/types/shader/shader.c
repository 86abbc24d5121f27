#include "base/memory.h"
#include "base/text.h"
#include "types/built_in.h"
#include "types/gl/gl.h"
#include "types/loading.h"
#include "types/shader/programs.h"

#include <lantern/scope.h>

#include <rlgl.h>
#include <stdio.h>
#include <string.h>

/* raylib's folders for variants. A platform takes its own, or else its fallback's. */
static const struct {
    const char *folder, *fallback;
} variants[LT_PLATFORM_COUNT] = {
    [LT_PLATFORM_GL_33] = {"glsl330", NULL},       [LT_PLATFORM_GL_43] = {"glsl430", "glsl330"},
    [LT_PLATFORM_GL_21] = {"glsl120", NULL},       [LT_PLATFORM_ES_2] = {"glsl100", NULL},
    [LT_PLATFORM_ES_3] = {"glsl300es", "glsl100"},
};

static LtPlatform this_platform(void) {
    switch (rlGetVersion()) {
    case RL_OPENGL_43: return LT_PLATFORM_GL_43;
    case RL_OPENGL_21: return LT_PLATFORM_GL_21;
    case RL_OPENGL_ES_30: return LT_PLATFORM_ES_3;
    case RL_OPENGL_ES_20: return LT_PLATFORM_ES_2;
    default: return LT_PLATFORM_GL_33;
    }
}

static bool has_variant(LtLoad *load, const char *path, const char *variant, char out[LT_NAME_SIZE]) {
    const char *name = lt_path_file_name(path);
    const int length = snprintf(out, LT_NAME_SIZE, "%.*s%s/%s", (int)(name - path), path, variant, name);
    return length < LT_NAME_SIZE && lt_load_exists(load, out);
}

/* The platform's variant of a file, or else the file itself. */
static bool resolve(LtLoad *load, LtPlatform platform, const char *path, char out[LT_NAME_SIZE]) {
    if (has_variant(load, path, variants[platform].folder, out)) return true;
    if (variants[platform].fallback && has_variant(load, path, variants[platform].fallback, out)) return true;
    snprintf(out, LT_NAME_SIZE, "%s", path);
    return lt_load_exists(load, out);
}

static LtStatus read_stage(LtLoad *load, LtPlatform platform, const char *path, LtStage *stage) {
    const bool found = resolve(load, platform, path, stage->path);
    for (size_t i = 0; !found && i < LT_COUNT(variants); i++) {
        char other[LT_NAME_SIZE];
        if (!has_variant(load, path, variants[i].folder, other)) continue;
        return lt_load_fail(load, LT_NOT_FOUND, "there is '%s', but this platform needs a variant in %s/; write one",
                            other, variants[platform].folder);
    }
    LtBytes source;
    LT_TRY(lt_read_source(load, lt_stage_file(load, stage), LT_MEDIUM_SHADER, &source));
    stage->code = lt_load_allocate(load, source.size + 1);
    if (!stage->code) return LT_OUT_OF_MEMORY;
    stage->glsl = lt_glsl_scan(source, stage->code);
    return LT_OK;
}

/* The vertex stage that goes with a fragment stage by its name. */
static bool find_partner(LtLoad *load, LtPlatform platform, char partner[LT_NAME_SIZE]) {
    static const char *const extensions[] = {"vs", "vert", "VS", "VERT"};
    const char *path = lt_load_path(load);
    const char *extension = lt_path_extension(path);
    for (size_t i = 0; extension[0] && i < LT_COUNT(extensions); i++) {
        char resolved[LT_NAME_SIZE];
        const int length = snprintf(partner, LT_NAME_SIZE, "%.*s%s", (int)(extension - path), path, extensions[i]);
        if (length < LT_NAME_SIZE && resolve(load, platform, partner, resolved)) return true;
    }
    return false;
}

static void warn_of_needless_option(LtLoad *load) {
    LtShaderWork *work = lt_load_work(load);
    if (work->has_warned) return;
    work->has_warned = true;
    lt_load_warn(load, "this is a vertex stage, so the vertex option does nothing; give it to the .fs");
}

static LtStatus read_stages(LtLoad *load, LtPlatform platform, LtStage *vertex, LtStage *fragment) {
    LT_TRY(read_stage(load, platform, lt_load_path(load), fragment));
    const char *option = lt_load_option(load, "vertex");
    if (fragment->glsl.sets_position || lt_word_index_caseless("vs vert", lt_path_extension(lt_load_path(load))) >= 0) {
        *vertex = *fragment;
        fragment->code = NULL;
        if (option) warn_of_needless_option(load);
        return LT_OK;
    }
    char path[LT_NAME_SIZE];
    if (!option) return find_partner(load, platform, path) ? read_stage(load, platform, path, vertex) : LT_OK;
    LtError error;
    LT_TRY(lt_pass_on(load, option, lt_path_normalize(option, path, &error), &error));
    return read_stage(load, platform, path, vertex);
}

/* Whether the platform has a file for each stage that the shader's name asks for. */
static bool exists_for(LtLoad *load, LtPlatform platform) {
    char vertex[LT_NAME_SIZE], resolved[LT_NAME_SIZE];
    LtError error;
    const char *option = lt_load_option(load, "vertex");
    if (!resolve(load, platform, lt_load_path(load), resolved)) return false;
    return !option || (lt_path_normalize(option, vertex, &error) == LT_OK && resolve(load, platform, vertex, resolved));
}

static void free_stages(LtLoad *load) {
    LtShaderWork *work = lt_load_work(load);
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT; kind++) {
        lt_load_free(load, work->stages[kind].code);
        work->stages[kind].code = NULL;
    }
}

/* Reads the platform's stages, in place of any that the work has. GL does not tell how much memory a program takes, so
 * its source stands for it. */
static LtStatus decode_for(LtLoad *load, LtPlatform platform) {
    LtStage *stages = ((LtShaderWork *)lt_load_work(load))->stages;
    free_stages(load);
    LT_TRY(read_stages(load, platform, &stages[LT_VERTEX_STAGE], &stages[LT_FRAGMENT_STAGE]));
    size_t bytes = RL_MAX_SHADER_LOCATIONS * sizeof(int);
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT; kind++)
        bytes += stages[kind].code ? strlen(stages[kind].code) : 0;
    lt_load_set_bytes(load, bytes);
    return LT_OK;
}

/* OpenGL ES 3 takes both of its versions of GLSL, but not one stage in each. */
static bool mixes_versions(const LtShaderWork *work) {
    const LtStage *vertex = &work->stages[LT_VERTEX_STAGE], *fragment = &work->stages[LT_FRAGMENT_STAGE];
    return vertex->code && fragment->code && (vertex->glsl.version <= 100) != (fragment->glsl.version <= 100);
}

static LtStatus check_variant(LtLoad *load, LtPlatform platform) {
    LT_TRY(decode_for(load, platform));
    const LtShaderWork *work = lt_load_work(load);
    for (LtStageKind kind = 0; kind < LT_STAGE_COUNT; kind++) {
        const LtStage *stage = &work->stages[kind];
        if (!stage->code) continue;
        LT_TRY(lt_pass_on(load, lt_stage_file(load, stage), stage->glsl.fault.status, &stage->glsl.fault));
    }
    return LT_OK;
}

/* With no driver to ask, the game may be for any platform. So one variant is enough, and all must be sound. The
 * commonest is read last, and stays in the work. */
static LtStatus check_variants(LtLoad *load) {
    bool found = false;
    for (int platform = LT_PLATFORM_COUNT - 1; platform >= 0; platform--) {
        if (!exists_for(load, (LtPlatform)platform)) continue;
        LT_TRY(check_variant(load, (LtPlatform)platform));
        found = true;
    }
    return found ? LT_OK : check_variant(load, LT_PLATFORM_GL_33);
}

static LtStatus decode(LtLoad *load) {
    if (lt_is_headless(load)) return check_variants(load);
    const LtPlatform platform = this_platform();
    LT_TRY(decode_for(load, platform));
    const bool falls_back =
        platform == LT_PLATFORM_ES_3 && mixes_versions(lt_load_work(load)) && exists_for(load, LT_PLATFORM_ES_2);
    return falls_back ? decode_for(load, LT_PLATFORM_ES_2) : LT_OK;
}

static LtStatus finish(LtLoad *load) {
    LtShaderValue *value = lt_load_value(load);
    if (lt_is_headless(load)) return LT_OK;
    LT_TRY(lt_shader_compile(load, &value->shader));
    lt_gl_label(lt_load_store(load), LT_GL_PROGRAM, value->shader.id, lt_load_id(load)->name);
    value->program = lt_program_add(lt_load_store(load), lt_load_id(load), value->shader);
    if (!value->program) value->shader = (Shader){0};
    return value->program ? LT_OK : lt_fail_for_memory(load);
}

static Shader default_shader(void) {
    return (Shader){rlGetShaderIdDefault(), rlGetShaderLocsDefault()};
}

static void make_placeholder(LtLoad *load) {
    if (lt_is_headless(load)) return;
    ((LtShaderValue *)lt_load_value(load))->shader = default_shader();
    if (IsWindowReady()) lt_gl_add_object(lt_load_store(load));
}

static void unload(LtLoad *load) {
    const LtShaderValue *value = lt_load_value(load);
    if (value->program) {
        lt_program_release(lt_load_store(load), value->program);
    } else if (lt_load_id(load) && value->shader.id != 0) {
        lt_shader_delete(value->shader, lt_gl(lt_load_store(load))->ready);
    }
}

static void discard(LtLoad *load) {
    free_stages(load);
    if (lt_load_status(load) != LT_OK) unload(load);
}

const LtType lt_shader_type = {
    .name = "shader",
    .value_size = sizeof(LtShaderValue),
    .work_size = sizeof(LtShaderWork),
    .options = "vertex",
    .placeholder = make_placeholder,
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
};

const LtBuiltIn lt_shader_built_in = {.type = &lt_shader_type};

static Shader shader_of(const LtShaderValue *value) {
    return value ? value->shader : default_shader();
}

LtShaderId lt_shader_id(LtStore *store, const char *name) {
    return (LtShaderId)lt_asset_id(store, lt_shader_type.name, name);
}

Shader(lt_shader)(LtScope *scope, LtShaderId id) {
    return shader_of(lt_asset_value(scope, &lt_shader_type, id));
}

Shader lt_load_shader(LtScope *scope, const char *name) {
    return shader_of(lt_load_asset(scope, &lt_shader_type, name));
}

static bool set(LtScope *scope, LtShaderId id, LtUniformSetting setting) {
    const LtShaderValue *current = lt_asset_value(scope, &lt_shader_type, id);
    return current && id && lt_uniforms_set(lt_scope_store(scope), id, current->program, setting);
}

bool(lt_shader_set)(LtScope *scope, LtShaderId id, const char *uniform, const void *value, ShaderUniformDataType type) {
    return set(scope, id, (LtUniformSetting){uniform, value, (int)type, 1});
}

bool(lt_shader_set_array)(LtScope *scope, LtShaderId id, const char *uniform, const void *values,
                          ShaderUniformDataType type, int count) {
    return set(scope, id, (LtUniformSetting){uniform, values, (int)type, count});
}

bool(lt_shader_set_float)(LtScope *scope, LtShaderId id, const char *uniform, float value) {
    return set(scope, id, (LtUniformSetting){uniform, &value, SHADER_UNIFORM_FLOAT, 1});
}

bool(lt_shader_set_matrix)(LtScope *scope, LtShaderId id, const char *uniform, Matrix value) {
    return set(scope, id, (LtUniformSetting){uniform, &value, LT_UNIFORM_MATRIX, 1});
}

bool(lt_shader_set_texture)(LtScope *scope, LtShaderId id, const char *uniform, Texture2D texture) {
    const LtShaderValue *current = lt_asset_value(scope, &lt_shader_type, id);
    const int location =
        current && current->program && uniform ? rlGetLocationUniform(current->shader.id, uniform) : -1;
    if (location >= 0) SetShaderValueTexture(current->shader, location, texture);
    return location >= 0;
}
