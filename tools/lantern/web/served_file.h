/* A file of a web release. Its name follows its content, so two releases at one address never mix. */
#ifndef LANTERN_WEB_SERVED_FILE_H
#define LANTERN_WEB_SERVED_FILE_H

#include "base/error.h"
#include "base/json.h"

/* Writes "game.wasm" into the folder as "game.HASH.wasm", and adds its `url`, `size` and `crc` to the open object. */
LtStatus lt_serve_file(const char *folder, const char *name, LtBytes bytes, LtJson *json, LtError *error);

/* The bytes that a server sends for it, with gzip at its usual level. */
LtStatus lt_gzipped_size(LtBytes bytes, uint64_t *size, LtError *error);

#endif
