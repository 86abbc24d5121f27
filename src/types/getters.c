/* These are functions, and are apart from their callers, so that the linker can put others in their place. */
#include "types/built_in.h"

#define DEFINE_GETTER(name)                        \
    const LtBuiltIn *lt_##name##_if_linked(void) { \
        return &lt_##name##_built_in;              \
    }
LT_EACH_BUILT_IN_TYPE(DEFINE_GETTER)
