#include "types/list.h"

static const LtOptionRow options[] = {{"skinning", LT_OPTION_CHOICE, .choices = "cpu gpu"}, {0}};

const LtTypeRow lt_model_row = {
    .name = "model",
    .phrase = "a model",
    .id_prefix = "MODEL",
    .folder = "models",
    .options = options,
    .extensions = "gltf glb obj iqm m3d",
};
