/* Tells a file's format from its content, and words the refusal of a file that is not what a type wants. */
#ifndef LT_FORMATS_SNIFF_H
#define LT_FORMATS_SNIFF_H

#include "base/error.h"

typedef enum LtFormat {
    LT_FORMAT_UNKNOWN, /* binary, with no signature */
    LT_FORMAT_TEXT,    /* any other text, in any encoding: JSON, XML, OBJ, GLSL, BMFont */
    /* Accidents. */
    LT_FORMAT_EMPTY,
    LT_FORMAT_ZEROS,
    LT_FORMAT_LFS_POINTER,
    LT_FORMAT_HTML,
    LT_FORMAT_APPLE_DOUBLE,
    /* Images. */
    LT_FORMAT_PNG,
    LT_FORMAT_JPEG,
    LT_FORMAT_BMP,
    LT_FORMAT_GIF,
    LT_FORMAT_TGA,
    LT_FORMAT_QOI,
    LT_FORMAT_PSD,
    LT_FORMAT_HDR,
    LT_FORMAT_PNM,
    LT_FORMAT_PIC,
    LT_FORMAT_DDS,
    LT_FORMAT_KTX,
    LT_FORMAT_PKM,
    LT_FORMAT_PVR,
    LT_FORMAT_ASTC,
    LT_FORMAT_COOKED_PIXELS,
    LT_FORMAT_WEBP,
    LT_FORMAT_AVIF,
    LT_FORMAT_HEIC,
    LT_FORMAT_JPEG_XL,
    LT_FORMAT_TIFF,
    LT_FORMAT_EXR,
    LT_FORMAT_KTX2,
    LT_FORMAT_SVG,
    LT_FORMAT_XCF,
    LT_FORMAT_ASEPRITE,
    /* Audio. */
    LT_FORMAT_WAV,
    LT_FORMAT_VORBIS,
    LT_FORMAT_MP3,
    LT_FORMAT_QOA,
    LT_FORMAT_FLAC,
    LT_FORMAT_XM,
    LT_FORMAT_MOD,
    LT_FORMAT_OPUS,
    LT_FORMAT_OGG_OTHER,
    LT_FORMAT_AAC,
    LT_FORMAT_MP4,
    LT_FORMAT_AIFF,
    LT_FORMAT_MIDI,
    LT_FORMAT_IT,
    LT_FORMAT_S3M,
    /* Fonts. */
    LT_FORMAT_TTF,
    LT_FORMAT_OTF,
    LT_FORMAT_TTC,
    LT_FORMAT_WOFF,
    LT_FORMAT_WOFF2,
    LT_FORMAT_BINARY_BMFONT,
    /* Models. */
    LT_FORMAT_GLB,
    LT_FORMAT_IQM,
    LT_FORMAT_M3D,
    LT_FORMAT_VOX,
    LT_FORMAT_FBX,
    LT_FORMAT_BLEND,
    /* Archives. */
    LT_FORMAT_ZIP,
    LT_FORMAT_GZIP,
    LT_FORMAT_7Z,
    LT_FORMAT_RAR,
    LT_FORMAT_COUNT
} LtFormat;

/* What a format holds, or what a type wants. */
typedef enum LtMedium {
    LT_MEDIUM_NONE,
    LT_MEDIUM_IMAGE,
    LT_MEDIUM_AUDIO,
    LT_MEDIUM_FONT,
    LT_MEDIUM_MODEL,
    LT_MEDIUM_ARCHIVE,
    LT_MEDIUM_SHADER,
    LT_MEDIUM_SHEET,
    LT_MEDIUM_MAP
} LtMedium;

/* The start of a file is enough to tell by: this many bytes, or for an MP3 that many after its ID3 tag. */
enum { LT_SNIFF_BYTES = 4096 };

/* Goes by signatures alone: the file may still be cut or damaged. */
LtFormat lt_sniff(LtBytes file);

/* Whether a file has nothing but white space or zeros, as a failed save leaves it. */
bool lt_sniff_is_blank(LtBytes file);

LtMedium lt_sniff_medium(LtFormat format);
const char *lt_sniff_name(LtFormat format);      /* "PNG" */
const char *lt_sniff_extension(LtFormat format); /* ".png", as raylib's loaders take it; NULL if raylib has none */

/* Fills the error for a file that a type does not take, with the cause and the way out:
 * "this is a Git LFS pointer, not a font; run 'git lfs pull'". Returns LT_UNSUPPORTED for a sound file of the wanted
 * medium, and otherwise LT_BAD_DATA. */
LtStatus lt_sniff_refuse(LtFormat found, LtMedium wanted, LtError *error);

/* Fills the error for a format that the user's raylib was built without. Returns LT_UNSUPPORTED. */
LtStatus lt_sniff_refuse_left_out(LtFormat found, LtError *error);

#endif
