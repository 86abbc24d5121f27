#include "types/list.h"

static const LtOptionRow options[] = {
    {.key = "skinning", .kind = LT_OPTION_CHOICE, .choices = "cpu gpu"},
    {.key = "colors", .kind = LT_OPTION_CHOICE, .choices = "srgb linear"},
    {.key = "back_faces", .kind = LT_OPTION_FLAG},
    {0},
};

const LtTypeRow lt_model_row = {
    .name = "model",
    .phrase = "a model",
    .id_prefix = "MODEL",
    .folder = "models",
    .options = options,
    /* A .vox loads as a model too, but games know it by its DATA_ id. */
    .extensions = "gltf glb obj iqm m3d",
};
