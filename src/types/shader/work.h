/* A shader between `decode` and `finish`, and once it is loaded. */
#ifndef LT_TYPES_SHADER_WORK_H
#define LT_TYPES_SHADER_WORK_H

#include "base/list.h"
#include "base/table.h"
#include "base/text.h"
#include "formats/name.h"
#include "types/shader/parse/glsl.h"

#include <lantern/shader.h>

/* Each has a folder of variants. The commonest comes first. */
typedef enum LtPlatform {
    LT_PLATFORM_GL_33,
    LT_PLATFORM_GL_43,
    LT_PLATFORM_GL_21,
    LT_PLATFORM_ES_2,
    LT_PLATFORM_ES_3,
    LT_PLATFORM_COUNT
} LtPlatform;

typedef enum LtStageKind { LT_VERTEX_STAGE, LT_FRAGMENT_STAGE, LT_STAGE_COUNT } LtStageKind;

typedef struct LtStage {
    char path[LT_NAME_SIZE];
    char *code; /* NULL where raylib's default stands in */
    LtGlsl glsl;
} LtStage;

typedef struct LtShaderWork {
    LtStage stages[LT_STAGE_COUNT];
    bool has_warned; /* once is enough, however many platforms are read */
} LtShaderWork;

typedef struct LtUniforms LtUniforms;

typedef struct LtProgram {
    Shader shader;
    size_t users;
    LtTableEntry entry;   /* by its GL id */
    LtUniforms *uniforms; /* shared by all living versions of the asset */
    LtLink link;
} LtProgram;

typedef struct LtShaderValue {
    Shader shader;
    LtProgram *program; /* NULL for the placeholder, and for a shader that was adopted */
} LtShaderValue;

/* The stage's path for a message, or NULL if that is the asset's own. */
static inline const char *lt_stage_file(const LtLoad *load, const LtStage *stage) {
    return lt_text_equal(stage->path, lt_load_path(load)) ? NULL : stage->path;
}

/* Compiles and links, or fails the load with the driver's text. */
LtStatus lt_shader_compile(LtLoad *load, Shader *shader);

/* Gives a new shader the uniforms that were set by name, now and from now on. False if memory ran out. */
bool lt_uniforms_attach(LtStore *store, const LtAsset *id, LtProgram *program);
void lt_uniforms_detach(LtProgram *program);

/* Beside raylib's ShaderUniformDataType. */
enum { LT_UNIFORM_MATRIX = -1 };

typedef struct LtUniformSetting {
    const char *name;
    const void *values;
    int type, count;
} LtUniformSetting;

/* Sets a uniform in each living version of the shader, and keeps it for later ones. False if `current` lacks it,
 * or is NULL. */
bool lt_uniforms_set(LtStore *store, LtShaderId id, const LtProgram *current, LtUniformSetting setting);

#endif
