#include "fuzz/fuzz.h"
#include "support/testing.h"

#include "types/shader/parse/glsl.h"

void fuzz_one(LtBytes input) {
    char *clean = lt_allocate(NULL, input.size + 1);
    const LtGlsl glsl = lt_glsl_scan(input, clean);
    if (strlen(clean) > input.size || strchr(clean, '\r') || glsl.version < 0) abort();
    if (glsl.fault.status == LT_OK && !strstr(clean, "main")) abort();
    lt_free(NULL, clean);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(bytes_of("#version 330\r\n// a\nout vec4 c; /* b */\nvoid main() { c = vec4(1); }\n"));
    add(bytes_of("#ifdef A\nvoid main() {\n#else\nvoid main(void) {\n#endif\ngl_Position = v[0]; }"));
}
