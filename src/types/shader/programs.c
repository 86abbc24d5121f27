#include "types/shader/programs.h"

#include "base/hash.h"
#include "base/memory.h"
#include "types/gl/borrower.h"
#include "types/gl/gl.h"

static void start(LtStore *store, void *state) {
    ((LtTable *)state)->allocator = &lt_store_desc(store)->allocator;
}

static void destroy(LtStore *store, void *state) {
    (void)store;
    lt_table_free(state);
}

static LtTable *programs_of(LtStore *store) {
    static const LtService service = {.state_size = sizeof(LtTable), .start = start, .destroy = destroy};
    return lt_store_service(store, &service);
}

void lt_shader_delete(Shader shader, bool exists_in_gl) {
    if (exists_in_gl) {
        UnloadShader(shader);
    } else {
        MemFree(shader.locs);
    }
}

LtProgram *lt_program_add(LtStore *store, const LtAsset *owner, Shader shader) {
    LtTable *programs = programs_of(store);
    LtProgram *program = programs ? lt_allocate_zeroed(programs->allocator, 1, sizeof *program) : NULL;
    if (!program || !lt_table_insert(programs, &program->entry, lt_hash_mix(0, shader.id))) {
        lt_free(&lt_store_desc(store)->allocator, program);
        UnloadShader(shader);
        return NULL;
    }
    program->shader = shader;
    program->users = 1;
    lt_gl_add_object(store);
    if (lt_uniforms_attach(store, owner, program)) return program;
    lt_program_release(store, program);
    return NULL;
}

LtProgram *lt_program_share(LtStore *store, unsigned id) {
    const LtTable *programs = programs_of(store);
    const uint64_t hash = lt_hash_mix(0, id);
    for (LtTableEntry *entry = NULL; programs && (entry = lt_table_find(programs, hash, entry)) != NULL;) {
        LtProgram *program = LT_OWNER(entry, LtProgram, entry);
        if (program->shader.id != id) continue;
        program->users++;
        return program;
    }
    return NULL;
}

void lt_program_release(LtStore *store, LtProgram *program) {
    if (!program) return;
    if (program->users == 1) lt_borrower_ask(store);
    if (--program->users > 0) return;
    LtTable *programs = programs_of(store);
    lt_table_remove(programs, &program->entry);
    lt_uniforms_detach(program);
    lt_shader_delete(program->shader, lt_gl_drop_object(store));
    lt_free(programs->allocator, program);
}
