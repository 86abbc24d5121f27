/* Cooks the images inside a lossy model's file. Those in files of their own are textures, and are cooked as such. */
#ifndef LT_TYPES_MODEL_TOOL_COOK_H
#define LT_TYPES_MODEL_TOOL_COOK_H

#include "types/tool.h"

LtStatus lt_model_cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs);

#endif
