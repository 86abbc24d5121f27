/* What `check` and `show` know of each type. They run a type's `prepare`, `decode` and `discard` with no window and no
 * audio device, and call these in place of its `finish`. The load's work is as `decode` left it, and a dependency's
 * value is as its own `decode` and `describe` left it. */
#ifndef LT_TYPES_TOOL_H
#define LT_TYPES_TOOL_H

#include "base/json.h"

#include <lantern/type.h>

typedef struct Describer {
    const LtType *type;
    /* Makes any check that `finish` would make without GL, and adds the asset's members to the open JSON object. */
    LtStatus (*describe)(LtLoad *load, LtJson *json);
    /* Appends what `show --out` writes. NULL if the type has no such form. */
    LtStatus (*write)(LtLoad *load, LtBuffer *file);
    /* Runs in place of the type's `decode`, if that depends on the platform. May be NULL. */
    LtStatus (*decode)(LtLoad *load);
} Describer;

extern const Describer data_describer;
extern const Describer texture_describer;
extern const Describer image_describer;
extern const Describer cubemap_describer;
extern const Describer font_describer;
extern const Describer sound_describer;
extern const Describer wave_describer;
extern const Describer music_describer;
extern const Describer shader_describer;
extern const Describer model_describer;
extern const Describer sheet_describer;

#endif
