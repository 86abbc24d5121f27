/* The material libraries of Wavefront OBJ. */
#ifndef LT_TYPES_MODEL_PARSE_MTL_H
#define LT_TYPES_MODEL_PARSE_MTL_H

#include "types/model/parse/model_file.h"

/* Adds a library's materials and images to the model. `path` is the library's, and must last as long as the model. */
LtStatus lt_mtl_parse(LtBytes text, const char *path, LtModelFile *model);

#endif
