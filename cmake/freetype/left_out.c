/* The parts of FreeType that a web release can do without. src/types/left_out_web.c says how these take their place. */
#include <freetype/ftgzip.h>
#include <freetype/ftmodapi.h>

extern const FT_Module_Class tt_driver_class, sfnt_module_class, ft_smooth_renderer_class;

__typeof__(FT_Add_Default_Modules) add_truetype_modules __asm__("__wrap_FT_Add_Default_Modules");
__typeof__(FT_Gzip_Uncompress) refuse_to_uncompress __asm__("__wrap_FT_Gzip_Uncompress");

/* Those of ftmodule.h, but for the three that read an OTF's outlines. */
void add_truetype_modules(FT_Library library) {
    FT_Add_Module(library, &tt_driver_class);
    FT_Add_Module(library, &sfnt_module_class);
    FT_Add_Module(library, &ft_smooth_renderer_class);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is FreeType's */
FT_Error refuse_to_uncompress(FT_Memory memory, FT_Byte *output, FT_ULong *output_size, const FT_Byte *input,
                              FT_ULong input_size) {
    (void)memory, (void)output, (void)input, (void)input_size;
    *output_size = 0;
    return FT_Err_Unimplemented_Feature;
}
