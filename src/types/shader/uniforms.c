/* Uniforms that were set by name. They are kept beside the shader's values, so that they outlive any one of them. */
#include "base/buffer.h"
#include "base/table.h"
#include "base/text.h"
#include "types/shader/work.h"

#include <rlgl.h>
#include <string.h>

typedef struct Uniform {
    char *name;
    int type, count;
    LtBuffer values;
} Uniform;

typedef struct Registry {
    LtTable by_asset;
    LtList all;
} Registry;

struct LtUniforms {
    Registry *registry;
    LtTableEntry entry;
    LtLink link;
    LtList shaders; /* of LtProgram: games may still hold the versions from before a reload */
    LT_ARRAY(Uniform) list;
};

static void free_uniforms(LtUniforms *uniforms) {
    Registry *registry = uniforms->registry;
    const LtAllocator *allocator = registry->by_asset.allocator;
    for (size_t i = 0; i < uniforms->list.count; i++) {
        lt_free(allocator, uniforms->list.items[i].name);
        lt_buffer_free(&uniforms->list.items[i].values);
    }
    lt_table_remove(&registry->by_asset, &uniforms->entry);
    lt_list_remove(&registry->all, &uniforms->link);
    lt_free(allocator, uniforms->list.items);
    lt_free(allocator, uniforms);
}

static void start(LtStore *store, void *state) {
    ((Registry *)state)->by_asset.allocator = &lt_store_desc(store)->allocator;
}

static void destroy(LtStore *store, void *state) {
    (void)store;
    Registry *registry = state;
    for (LtLink *link = registry->all.first; link;) {
        LtUniforms *uniforms = LT_OWNER(link, LtUniforms, link);
        link = link->next;
        free_uniforms(uniforms);
    }
    lt_table_free(&registry->by_asset);
}

static const LtService service = {.state_size = sizeof(Registry), .start = start, .destroy = destroy};

/* NULL if memory ran out. */
static LtUniforms *uniforms_of(LtStore *store, const LtAsset *id) {
    Registry *registry = lt_store_service(store, &service);
    if (!registry) return NULL;
    LtUniforms *uniforms = LT_OWNER(lt_table_find(&registry->by_asset, id->hash, NULL), LtUniforms, entry);
    if (uniforms) return uniforms;

    uniforms = lt_allocate_zeroed(registry->by_asset.allocator, 1, sizeof *uniforms);
    if (!uniforms || !lt_table_insert(&registry->by_asset, &uniforms->entry, id->hash)) {
        lt_free(registry->by_asset.allocator, uniforms);
        return NULL;
    }
    uniforms->registry = registry;
    lt_list_append(&registry->all, &uniforms->link);
    return uniforms;
}

static bool apply(Shader shader, LtUniformSetting setting) {
    const int location = rlGetLocationUniform(shader.id, setting.name);
    if (setting.type == LT_UNIFORM_MATRIX) {
        Matrix matrix;
        memcpy(&matrix, setting.values, sizeof matrix);
        SetShaderValueMatrix(shader, location, matrix);
    } else {
        SetShaderValueV(shader, location, setting.values, setting.type, setting.count);
    }
    return location >= 0;
}

bool lt_uniforms_attach(LtStore *store, const LtAsset *id, LtProgram *program) {
    program->uniforms = uniforms_of(store, id);
    if (!program->uniforms) return false;
    lt_list_append(&program->uniforms->shaders, &program->link);
    for (size_t i = 0; i < program->uniforms->list.count; i++) {
        const Uniform *kept = &program->uniforms->list.items[i];
        if (kept->count > 0)
            apply(program->shader, (LtUniformSetting){kept->name, kept->values.data, kept->type, kept->count});
    }
    return true;
}

void lt_uniforms_detach(LtProgram *program) {
    if (!program->uniforms) return;
    lt_list_remove(&program->uniforms->shaders, &program->link);
    if (program->uniforms->shaders.count == 0) free_uniforms(program->uniforms);
}

/* raylib lists floats, ints and unsigned ints, each in vectors of one to four, and then the sampler. */
static size_t size_of(LtUniformSetting setting) {
    if (setting.type == LT_UNIFORM_MATRIX) return sizeof(Matrix);
    return (size_t)setting.count * (size_t)(setting.type % 4 + 1) * sizeof(float);
}

static bool remember(LtUniforms *uniforms, LtUniformSetting setting) {
    const LtAllocator *allocator = uniforms->registry->by_asset.allocator;
    size_t position = 0;
    while (position < uniforms->list.count && !lt_text_equal(uniforms->list.items[position].name, setting.name))
        position++;
    if (position == uniforms->list.count) {
        const Uniform added = {.name = lt_duplicate_string(allocator, setting.name), .values.allocator = allocator};
        if (!added.name || !LT_PUSH(allocator, &uniforms->list, added)) {
            lt_free(allocator, added.name);
            return false;
        }
    }
    Uniform *kept = &uniforms->list.items[position];
    if (kept->values.failed) lt_buffer_free(&kept->values);
    lt_buffer_truncate(&kept->values, 0);
    lt_buffer_append(&kept->values, setting.values, size_of(setting));
    kept->type = setting.type;
    kept->count = kept->values.failed ? 0 : setting.count;
    return !kept->values.failed;
}

bool lt_uniforms_set(LtStore *store, LtShaderId id, const LtProgram *current, LtUniformSetting setting) {
    if (!setting.name || !setting.values || setting.count < 1 || setting.type < LT_UNIFORM_MATRIX ||
        setting.type > SHADER_UNIFORM_SAMPLER2D) {
        lt_store_report(store, LT_REPORT_MISUSE, &id->asset,
                        "a uniform needs a name, a value, one of raylib's SHADER_UNIFORM types, and a count above 0");
        return false;
    }
    LtUniforms *uniforms = current ? current->uniforms : uniforms_of(store, &id->asset);
    if (!uniforms || !remember(uniforms, setting)) {
        lt_store_report(store, LT_REPORT_WARNING, &id->asset, "out of memory, so '%s' will not survive a reload",
                        setting.name);
    }
    if (!current || !uniforms) return false;
    LT_EACH (LtProgram, other, &uniforms->shaders, link) {
        if (other != current) apply(other->shader, setting);
    }
    return apply(current->shader, setting);
}
