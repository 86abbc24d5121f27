/* Writes a pack as the parts that cmake/web/parts.js puts together again. */
#ifndef LANTERN_WEB_PARTS_H
#define LANTERN_WEB_PARTS_H

#include "web/placing.h"

/* Writes the files into the folder, and adds the members that describe the pack to the open object. `start_size` gets
 * what the parts of the start come to, with gzip. */
LtStatus lt_write_parts(const WebGame *game, const Placing *placing, const char *folder, LtJson *json,
                        uint64_t *start_size, LtError *error);

#endif
