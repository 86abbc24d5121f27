/* The text of the generated files. */
#ifndef LANTERN_GEN_EMIT_H
#define LANTERN_GEN_EMIT_H

#include "gen/catalog.h"
#include "gen/output.h"

typedef struct EmitOptions {
    bool core;        /* include <lantern/core.h>, which needs no raylib */
    bool namespaces;  /* declare the ids' aliases for C++ */
    const char *root; /* the assets folder's own name, or NULL */
    bool draws_text;  /* the game's code uses <lantern/text.h> */
} EmitOptions;

/* Replaces the buffer's text with the name of the header that declares the id, less its ".h". */
void lt_spell_header_stem(LtBuffer *stem, const Id *id);

/* Adds a header for each top folder, assets.h and assets.c. The headers depend on the ids alone, so that editing code
 * never changes one. False if memory ran out. */
bool lt_emit_files(const Ids *ids, const Catalog *catalog, EmitOptions options, Output *output);

#endif
