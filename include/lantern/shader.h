/* Shaders of one or two stages. Main thread.
 *
 * The name "shaders/blur.fs" stands for "shaders/glsl330/blur.fs", "shaders/glsl100/blur.fs" and so on, if there is one
 * for the platform. The vertex stage is the option vertex=PATH, or else the .vs beside the .fs, or else raylib's.
 * The placeholder is raylib's default shader. */
#ifndef LANTERN_SHADER_H
#define LANTERN_SHADER_H

#include "type.h"

#include <raylib.h>

LT_API const LtType lt_shader_type;

/* The scope owns the shader: never pass it to UnloadShader. */
LT_API LtShaderId lt_shader_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API Shader lt_shader(LtScope *scope, LtShaderId id);           /* the getter; never fails */
LT_API Shader lt_load_shader(LtScope *scope, const char *name);   /* ready on return */
#define lt_shader(scope, id) lt_shader(scope, LT_ONLY(LtShaderId, id))

/* These set a uniform by name, and keep a copy for the shader's next version: after a hot reload, or once a shader that
 * was loading or broken has arrived. They return whether the shader has such a uniform now. Only the first call for a
 * name allocates. */
LT_API bool lt_shader_set(LtScope *scope, LtShaderId id, const char *uniform, const void *value,
                          ShaderUniformDataType type);
LT_API bool lt_shader_set_array(LtScope *scope, LtShaderId id, const char *uniform, const void *values,
                                ShaderUniformDataType type, int count);
LT_API bool lt_shader_set_float(LtScope *scope, LtShaderId id, const char *uniform, float value);
LT_API bool lt_shader_set_matrix(LtScope *scope, LtShaderId id, const char *uniform, Matrix value);

/* raylib unbinds a sampler's texture with each batch, so call this after every BeginShaderMode. Nothing is kept. */
LT_API bool lt_shader_set_texture(LtScope *scope, LtShaderId id, const char *uniform, Texture2D texture);

#define lt_shader_set(scope, id, ...) lt_shader_set(scope, LT_ONLY(LtShaderId, id), __VA_ARGS__)
#define lt_shader_set_array(scope, id, ...) lt_shader_set_array(scope, LT_ONLY(LtShaderId, id), __VA_ARGS__)
#define lt_shader_set_float(scope, id, ...) lt_shader_set_float(scope, LT_ONLY(LtShaderId, id), __VA_ARGS__)
#define lt_shader_set_matrix(scope, id, ...) lt_shader_set_matrix(scope, LT_ONLY(LtShaderId, id), __VA_ARGS__)
#define lt_shader_set_texture(scope, id, ...) lt_shader_set_texture(scope, LT_ONLY(LtShaderId, id), __VA_ARGS__)

#endif
