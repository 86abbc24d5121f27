#include "types/audio/parse/extensions.h"
#include "types/list.h"

const LtTypeRow lt_sound_row = {
    .name = "sound",
    .phrase = "a sound",
    .id_prefix = "SND",
    .folder = "sounds",
    .extensions = LT_SAMPLED_EXTENSIONS,
};
