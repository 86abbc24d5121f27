/* The GL programs that a store owns. One lives for as long as its asset's value or any model uses it. Main thread. */
#ifndef LT_TYPES_SHADER_PROGRAMS_H
#define LT_TYPES_SHADER_PROGRAMS_H

#include "types/shader/work.h"

/* Takes a shader over, with one user. If memory runs out, it is unloaded and this returns NULL. */
LtProgram *lt_program_add(LtStore *store, const LtAsset *owner, Shader shader);

/* Adds a user to the program with this GL id. NULL if that is not one of the store's. */
LtProgram *lt_program_share(LtStore *store, unsigned id);

/* Unloads the program, unless it has another user. `program` may be NULL. */
void lt_program_release(LtStore *store, LtProgram *program);

void lt_shader_delete(Shader shader, bool exists_in_gl);

#endif
