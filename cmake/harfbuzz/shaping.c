/* HarfBuzz's main library, which is compiled as C++. */
#include "options.h"

#include "harfbuzz.cc"
