/* The options of the FreeType that Lantern builds, in place of FreeType's own file of this name.
 * Hinting, embedded bitmaps, colour and the list of glyph names are left out: Lantern does not use them. */
#ifndef FTOPTION_H_
#define FTOPTION_H_

#define FT_CONFIG_OPTION_INLINE_MULFIX
#define FT_CONFIG_OPTION_POSTSCRIPT_NAMES /* the CFF driver needs them */
#define FT_CONFIG_OPTION_USE_ZLIB         /* for WOFF */
#define FT_MAX_MODULES 8
#define FT_RENDER_POOL_SIZE 16384L

#define TT_CONFIG_CMAP_FORMAT_0
#define TT_CONFIG_CMAP_FORMAT_2
#define TT_CONFIG_CMAP_FORMAT_4
#define TT_CONFIG_CMAP_FORMAT_6
#define TT_CONFIG_CMAP_FORMAT_10
#define TT_CONFIG_CMAP_FORMAT_12
#define TT_CONFIG_CMAP_FORMAT_13
#define TT_CONFIG_OPTION_GPOS_KERNING /* for a web build without HarfBuzz */
#define TT_CONFIG_OPTION_GX_VAR_SUPPORT
#define TT_CONFIG_OPTION_POSTSCRIPT_NAMES
#define TT_CONFIG_OPTION_SFNT_NAMES

/* FreeType does not compile without these. They serve hinting and Type 1 fonts, so their values have no effect. */
#define T1_MAX_SUBRS_CALLS 16
#define T1_MAX_CHARSTRINGS_OPERANDS 256
#define T1_CONFIG_OPTION_NO_AFM
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_X1 0
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_Y1 0
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_X2 0
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_Y2 0
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_X3 0
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_Y3 0
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_X4 0
#define CFF_CONFIG_OPTION_DARKENING_PARAMETER_Y4 0

#endif
