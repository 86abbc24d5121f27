/* A load's options: those in its name, over the defaults that lantern.toml gives its path. */
#ifndef LT_STORE_LOAD_OPTIONS_H
#define LT_STORE_LOAD_OPTIONS_H

#include "store/model.h"

/* Gives the load its path and its options. */
LtStatus lt_load_take_options(LtLoad *load);

/* Whether the load would get other options now. */
bool lt_load_options_changed(const LtLoad *load);

#endif
