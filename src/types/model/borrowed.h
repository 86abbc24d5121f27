/* A model keeps alive the store's textures and shaders that the game has put in its materials. Main thread. */
#ifndef LT_TYPES_MODEL_BORROWED_H
#define LT_TYPES_MODEL_BORROWED_H

#include "types/model/work.h"

/* Starts to watch a finished model's materials. False if memory ran out. */
bool lt_model_start_borrowing(LtStore *store, LtModelValue *value);

/* Lets go of all that it has borrowed. Does nothing for a model that never started. */
void lt_model_stop_borrowing(LtStore *store, LtModelValue *value);

#endif
