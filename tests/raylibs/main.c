/* Lantern on the raylibs that people have. The argument names the one that this copy is linked against. */
#include "raylibs/variant.h"

#include <rlgl.h>

static const Variant variants[] = {
    {.name = "default"},
    {.name = "vcpkg", .gl = RL_OPENGL_33, .decoders = DECODERS_ALL, .has_custom_frame_control = true},
    {.name = "gl11", .gl = RL_OPENGL_11, .decoders = DECODERS_FEW},
    {.name = "gles2", .gl = RL_OPENGL_ES_20, .gles_version = "2.0", .decoders = DECODERS_JPEG_AND_HDR},
    {.name = "gles3", .gl = RL_OPENGL_ES_30, .gles_version = "3.0", .decoders = DECODERS_JPEG_AND_HDR},
    {.name = "wayland", .gl = RL_OPENGL_33, .is_on_wayland = true},
    {.name = "sdl3", .gl = RL_OPENGL_33},
};

Variant variant;

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < LT_COUNT(variants); i++) {
        if (strcmp(variants[i].name, argv[1]) == 0) variant = variants[i];
    }
    if (!variant.name || (variant.gl && variant.gl != rlGetVersion())) {
        fputs("name the variant that this program is linked against\n", stderr);
        return EXIT_FAILURE;
    }
    if (variant.gles_version) {
        /* Mesa then acts as a phone's driver does. */
        set_variable("MESA_GLES_VERSION_OVERRIDE", variant.gles_version);
        set_variable("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_float_linear");
    }

    int failed = run_frame_tests() + run_asset_tests();
    if (!variant.is_on_wayland) {
        failed += run_picture_tests(1);
        must(run("echo 'Xft.dpi: 192' | xrdb -nocpp -merge"));
    }
    return failed + run_picture_tests(2);
}
