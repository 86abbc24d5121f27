/* What a game links of each built-in type. */
#ifndef LT_TYPES_BUILT_IN_H
#define LT_TYPES_BUILT_IN_H

#include "types/list.h"

#include <lantern/type.h>

struct Texture; /* raylib's */

typedef struct LtBuiltIn {
    const LtType *type;
    /* The picture that the inspector shows for a value. May be NULL. */
    const struct Texture *(*preview)(const void *value);
} LtBuiltIn;

#define LT_DECLARE_BUILT_IN(name) extern const LtBuiltIn lt_##name##_built_in;
LT_EACH_BUILT_IN_TYPE(LT_DECLARE_BUILT_IN)

/* Each is NULL in a web release that leaves the type out. */
#define LT_DECLARE_GETTER(name) const LtBuiltIn *lt_##name##_if_linked(void);
LT_EACH_BUILT_IN_TYPE(LT_DECLARE_GETTER)

/* NULL for a game's own type, and for one in types/linked.h. */
const LtBuiltIn *lt_built_in_named(const char *name);

#endif
