#include "types/list.h"

const LtTypeRow lt_data_row = {
    .name = "data",
    .phrase = "data",
    .id_prefix = "DATA",
    .folder = "data",
    .is_fallback = true,
};
