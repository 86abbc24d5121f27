#include <lantern/base.h>

const char *lt_version(void) {
    return LT_VERSION;
}
