/* The materials are looked at only when a texture or a shader is about to be deleted, and then once for the update. */
#include "types/model/borrowed.h"

#include "types/gl/borrower.h"
#include "types/shader/programs.h"

#include <rlgl.h>

typedef struct Models {
    LtList all;
    bool are_checked; /* and the game has not run since */
} Models;

static void forget_check(LtStore *store, void *state) {
    (void)store;
    ((Models *)state)->are_checked = false;
}

static Models *models_of(LtStore *store) {
    static const LtService service = {.state_size = sizeof(Models), .update = forget_check, .flush = forget_check};
    return lt_store_service(store, &service);
}

/* Adds the model as a user of whatever a material has now. It reads the model's own maps, since the game may have
 * pointed the material at maps that it has freed since. */
static LtBorrowed borrow(LtStore *store, const LtModelValue *value, size_t material) {
    LtBorrowed borrowed = {0};
    const unsigned shader = value->model.materials[material].shader.id;
    if (shader != rlGetShaderIdDefault()) borrowed.program = lt_program_share(store, shader);
    for (size_t i = 0; i < LT_COUNT(borrowed.textures); i++) {
        const size_t at = material * LT_MAPS_PER_MATERIAL + i;
        const unsigned id = value->maps[at].texture.id;
        if (id != value->loaded_maps[at].texture.id && lt_gl_textures_share(store, id)) borrowed.textures[i] = id;
    }
    return borrowed;
}

static void give_back(LtStore *store, const LtBorrowed *borrowed) {
    lt_program_release(store, borrowed->program);
    for (size_t i = 0; i < LT_COUNT(borrowed->textures); i++) lt_gl_textures_remove(store, borrowed->textures[i]);
}

/* All take what they need before any gives back, because the game may have moved a thing from one to another. */
static void check_models(LtStore *store) {
    Models *models = models_of(store);
    if (!models || models->are_checked) return;
    models->are_checked = true;
    LT_EACH (LtModelValue, value, &models->all, link) {
        for (size_t i = 0; i < (size_t)value->model.materialCount; i++) {
            value->borrowings[i].before = value->borrowings[i].now;
            value->borrowings[i].now = borrow(store, value, i);
        }
    }
    LT_EACH (const LtModelValue, value, &models->all, link) {
        for (size_t i = 0; i < (size_t)value->model.materialCount; i++) give_back(store, &value->borrowings[i].before);
    }
}

bool lt_model_start_borrowing(LtStore *store, LtModelValue *value) {
    Models *models = models_of(store);
    if (!models || !lt_borrower_set(store, check_models)) return false;
    if (!value->is_borrowing) lt_list_append(&models->all, &value->link);
    value->is_borrowing = true;
    models->are_checked = false;
    return true;
}

void lt_model_stop_borrowing(LtStore *store, LtModelValue *value) {
    if (!value->is_borrowing) return;
    lt_list_remove(&models_of(store)->all, &value->link);
    for (size_t i = 0; i < (size_t)value->model.materialCount; i++) give_back(store, &value->borrowings[i].now);
}
