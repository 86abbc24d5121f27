#include "types/audio/parse/extensions.h"
#include "types/audio/parse/loop_options.h"
#include "types/list.h"

const LtTypeRow lt_sound_row = {
    .name = "sound",
    .phrase = "a sound",
    .id_prefix = "SND",
    .folder = "sounds",
    .options = lt_loop_options,
    .extensions = LT_SAMPLED_EXTENSIONS,
};
