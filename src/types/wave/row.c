#include "types/list.h"

const LtTypeRow lt_wave_row = {
    .name = "wave",
    .phrase = "a wave",
    .id_prefix = "WAVE",
    .folder = "waves",
};
