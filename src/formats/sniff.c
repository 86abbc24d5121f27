#include "formats/sniff.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/unicode.h"

/* ---- Telling ----------------------------------------------------------------------------------------------------- */

typedef struct Mark {
    size_t offset, size;
    const char *bytes;
} Mark;

#define AT(offset, text) \
    { offset, sizeof(text) - 1, text }

/* A file has the format of the first row whose marks it all bears. */
static const struct {
    LtFormat format;
    Mark marks[2];
} signatures[] = {
    {LT_FORMAT_PNG, {AT(0, "\x89PNG")}},
    {LT_FORMAT_COOKED_PIXELS, {AT(0, "\x89LTPIX\r\n")}},
    {LT_FORMAT_JPEG, {AT(0, "\xFF\xD8\xFF")}},
    {LT_FORMAT_LFS_POINTER, {AT(0, "version https://git-lfs")}},
    {LT_FORMAT_APPLE_DOUBLE, {AT(0, "\0\x05\x16\x07")}},
    {LT_FORMAT_BMP, {AT(0, "BM"), AT(15, "\0\0\0")}},
    {LT_FORMAT_GIF, {AT(0, "GIF8"), AT(5, "a")}},
    {LT_FORMAT_QOI, {AT(0, "qoif")}},
    {LT_FORMAT_PSD, {AT(0, "8BPS\0")}},
    {LT_FORMAT_HDR, {AT(0, "#?RADIANCE")}},
    {LT_FORMAT_HDR, {AT(0, "#?RGBE")}},
    {LT_FORMAT_PIC, {AT(0, "\x53\x80\xF6\x34")}},
    {LT_FORMAT_DDS, {AT(0, "DDS |")}},
    {LT_FORMAT_KTX, {AT(0, "\xABKTX 11")}},
    {LT_FORMAT_KTX2, {AT(0, "\xABKTX 20")}},
    {LT_FORMAT_PKM, {AT(0, "PKM "), AT(5, "0\0")}},
    {LT_FORMAT_PVR, {AT(0, "PVR\x03")}},
    {LT_FORMAT_ASTC, {AT(0, "\x13\xAB\xA1\x5C")}},
    {LT_FORMAT_WEBP, {AT(0, "RIFF"), AT(8, "WEBP")}},
    {LT_FORMAT_AVIF, {AT(4, "ftypavi")}},
    {LT_FORMAT_HEIC, {AT(4, "ftyphei")}},
    {LT_FORMAT_HEIC, {AT(4, "ftypmif1")}},
    {LT_FORMAT_JPEG_XL, {AT(0, "\xFF\x0A")}},
    {LT_FORMAT_JPEG_XL, {AT(0, "\0\0\0\x0CJXL ")}},
    {LT_FORMAT_TIFF, {AT(0, "II*\0")}},
    {LT_FORMAT_TIFF, {AT(0, "MM\0*")}},
    {LT_FORMAT_EXR, {AT(0, "v/1\x01")}},
    {LT_FORMAT_XCF, {AT(0, "gimp xcf")}},
    {LT_FORMAT_WAV, {AT(0, "RIFF"), AT(8, "WAVE")}},
    {LT_FORMAT_WAV, {AT(0, "RIFX"), AT(8, "WAVE")}},
    {LT_FORMAT_WAV, {AT(0, "RF64"), AT(8, "WAVE")}},
    {LT_FORMAT_WAV, {AT(0, "riff\x2E\x91\xCF\x11")}},
    {LT_FORMAT_VORBIS, {AT(0, "OggS"), AT(28, "\x01vorbis")}},
    {LT_FORMAT_OPUS, {AT(0, "OggS"), AT(28, "OpusHead")}},
    {LT_FORMAT_OGG_OTHER, {AT(0, "OggS\0")}},
    {LT_FORMAT_QOA, {AT(0, "qoaf")}},
    {LT_FORMAT_FLAC, {AT(0, "fLaC")}},
    {LT_FORMAT_XM, {AT(0, "Extended Module:")}},
    {LT_FORMAT_MP4, {AT(0, "\0"), AT(4, "ftyp")}},
    {LT_FORMAT_AIFF, {AT(0, "FORM"), AT(8, "AIF")}},
    {LT_FORMAT_MIDI, {AT(0, "MThd\0")}},
    {LT_FORMAT_IT, {AT(0, "IMPM")}},
    {LT_FORMAT_OTF, {AT(0, "OTTO\0")}},
    {LT_FORMAT_TTC, {AT(0, "ttcf\0")}},
    {LT_FORMAT_TTF, {AT(0, "\0\x01\0\0\0")}},
    {LT_FORMAT_TTF, {AT(0, "true\0")}},
    {LT_FORMAT_WOFF, {AT(0, "wOFF")}},
    {LT_FORMAT_WOFF2, {AT(0, "wOF2")}},
    {LT_FORMAT_BINARY_BMFONT, {AT(0, "BMF\x03")}},
    {LT_FORMAT_GLB, {AT(0, "glTF"), AT(5, "\0\0\0")}},
    {LT_FORMAT_IQM, {AT(0, "INTERQUAKEMODEL")}},
    {LT_FORMAT_M3D, {AT(0, "3DMO")}},
    {LT_FORMAT_VOX, {AT(0, "VOX "), AT(6, "\0\0")}},
    {LT_FORMAT_FBX, {AT(0, "Kaydara FBX")}},
    {LT_FORMAT_FBX, {AT(0, "; FBX ")}},
    {LT_FORMAT_BLEND, {AT(0, "BLENDER")}},
    {LT_FORMAT_ZIP, {AT(0, "PK\x03\x04")}},
    {LT_FORMAT_ZIP, {AT(0, "PK\x05\x06")}},
    {LT_FORMAT_GZIP, {AT(0, "\x1F\x8B\x08")}},
    {LT_FORMAT_7Z, {AT(0, "7z\xBC\xAF")}},
    {LT_FORMAT_RAR, {AT(0, "Rar!\x1A")}},
    {LT_FORMAT_S3M, {AT(29, "\x10"), AT(44, "SCRM")}},
    {LT_FORMAT_ASEPRITE, {AT(4, "\xE0\xA5"), AT(132, "\xFA\xF1")}},
};

static bool bears(LtBytes file, Mark mark) {
    return mark.size == 0 ||
           (file.size >= mark.offset + mark.size && memcmp(file.data + mark.offset, mark.bytes, mark.size) == 0);
}

static bool is_text(LtBytes start) {
    if (lt_unicode_is_wide_text(start)) return true;
    for (size_t i = 0; i < start.size; i++) {
        const unsigned char c = start.data[i];
        if (c < ' ' && !lt_ascii_is_space(c) && c != 0x1A && c != 0x1B) return false;
    }
    return true;
}

static bool accept_caseless(LtCursor *cursor, const char *word) {
    LtCursor ahead = *cursor;
    for (; *word; word++) {
        if (lt_ascii_lower((char)lt_cursor_u8(&ahead)) != *word) return false;
    }
    *cursor = ahead;
    return true;
}

/* Markup is told by its first element, after any declaration and comments. */
static LtFormat sniff_text(LtBytes start) {
    LtCursor cursor = lt_cursor(start);
    lt_cursor_accept(&cursor, "\xEF\xBB\xBF", 3);
    while (!cursor.overrun) {
        const unsigned char c = lt_cursor_u8(&cursor);
        if (lt_ascii_is_space(c)) continue;
        if (c != '<') break;
        accept_caseless(&cursor, "!doctype ");
        if (accept_caseless(&cursor, "html") || accept_caseless(&cursor, "head>")) return LT_FORMAT_HTML;
        if (accept_caseless(&cursor, "svg")) return LT_FORMAT_SVG;
        if (!accept_caseless(&cursor, "?") && !accept_caseless(&cursor, "!--")) break;
        while (!cursor.overrun && lt_cursor_u8(&cursor) != '>') continue;
    }
    return LT_FORMAT_TEXT;
}

static bool is_pnm(LtBytes file) {
    const unsigned char *b = file.data;
    return file.size > 4 && b[0] == 'P' && b[1] >= '1' && b[1] <= '6' && lt_ascii_is_space(b[2]) &&
           (lt_ascii_is_digit(b[3]) || lt_ascii_is_space(b[3]) || b[3] == '#');
}

static bool is_mod(LtBytes file) {
    enum { TAG_OFFSET = 1080 };
    if (file.size < TAG_OFFSET + 4) return false;
    char tag[5] = {0};
    memcpy(tag, file.data + TAG_OFFSET, 4);
    const unsigned char *b = file.data + TAG_OFFSET;
    return lt_word_index("M.K. M!K! M&K! FLT4 FLT8 CD81 OKTA OCTA", tag) >= 0 ||
           (lt_ascii_is_digit(b[0]) && lt_text_equal(tag + 1, "CHN")) ||
           (lt_ascii_is_digit(b[0]) && lt_ascii_is_digit(b[1]) && lt_word_index("CH CN", tag + 2) >= 0);
}

/* TGA has no signature, so its header must make sense in every field. */
static bool is_tga(LtBytes file) {
    if (file.size < 18) return false;
    const unsigned char *b = file.data;
    const int kind = b[2] & ~8, depth = b[16];
    const bool known_depth = depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32;
    return kind >= 1 && kind <= 3 && b[1] == (kind == 1) && known_depth && (b[12] || b[13]) && (b[14] || b[15]) &&
           b[17] < 0x40;
}

/* MP3 and AAC are bare runs of frames, perhaps after an ID3 tag and its padding. */
static LtFormat sniff_frames(LtBytes file) {
    LtCursor cursor = lt_cursor(file);
    const bool tagged = lt_cursor_accept(&cursor, "ID3", 3) && lt_cursor_u8(&cursor) <= 4 && !cursor.overrun;
    size_t start = 0;
    if (tagged) {
        lt_cursor_skip(&cursor, 2);
        for (int i = 0; i < 4; i++) start = start << 7 | (lt_cursor_u8(&cursor) & 0x7FU);
        start += cursor.position;
    }
    while (start < file.size && file.data[start] == 0) start++;
    lt_cursor_seek(&cursor, start);
    if (tagged && lt_cursor_accept(&cursor, "fLaC", 4)) return LT_FORMAT_FLAC;

    const uint32_t header = lt_cursor_be32(&cursor);
    const uint32_t layer = header >> 17 & 3, bit_rate = header >> 12 & 15, sample_rate = header >> 10 & 3;
    if (header >> 20 == 0xFFF && layer == 0) return LT_FORMAT_AAC;
    /* Layer I is left out: its first two bytes are also the byte order mark of UTF-16. */
    const bool framed = header >> 21 == 0x7FF && (layer == 1 || layer == 2) && bit_rate != 15 && sample_rate != 3;
    return framed || tagged ? LT_FORMAT_MP3 : LT_FORMAT_UNKNOWN;
}

static bool is_all_zeros(LtBytes file) {
    return file.data[0] == 0 && memcmp(file.data, file.data + 1, file.size - 1) == 0;
}

bool lt_sniff_is_blank(LtBytes file) {
    size_t at = file.size >= 3 && memcmp(file.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < file.size && (file.data[at] == 0 || lt_ascii_is_space(file.data[at]))) at++;
    return at == file.size;
}

LtFormat lt_sniff(LtBytes file) {
    if (file.size == 0) return LT_FORMAT_EMPTY;
    for (size_t i = 0; i < LT_COUNT(signatures); i++) {
        if (bears(file, signatures[i].marks[0]) && bears(file, signatures[i].marks[1])) return signatures[i].format;
    }
    if (is_all_zeros(file)) return LT_FORMAT_ZEROS;
    if (is_pnm(file)) return LT_FORMAT_PNM;
    const LtBytes start = {file.data, LT_MIN(file.size, (size_t)LT_SNIFF_BYTES)};
    if (is_text(start)) return sniff_text(start);
    if (is_mod(file)) return LT_FORMAT_MOD;
    if (is_tga(file)) return LT_FORMAT_TGA;
    return sniff_frames(file);
}

/* ---- Wording ----------------------------------------------------------------------------------------------------- */

static const struct {
    LtMedium medium;
    const char *name;
    const char *phrase;    /* follows "this is" */
    const char *extension; /* raylib's */
    const char *advice;    /* where there is better than the medium's */
} formats[LT_FORMAT_COUNT] = {
    [LT_FORMAT_UNKNOWN] = {LT_MEDIUM_NONE, "unknown", "a file of no known format", NULL, NULL},
    [LT_FORMAT_TEXT] = {LT_MEDIUM_NONE, "text", "text", NULL, NULL},
    [LT_FORMAT_EMPTY] = {LT_MEDIUM_NONE, "empty", "an empty file", NULL, "save or copy it again"},
    [LT_FORMAT_ZEROS] = {LT_MEDIUM_NONE, "zeros", "a file of nothing but zeros", NULL, "save or copy it again"},
    [LT_FORMAT_LFS_POINTER] = {LT_MEDIUM_NONE, "Git LFS", "a Git LFS pointer", NULL, "run 'git lfs pull'"},
    [LT_FORMAT_HTML] = {LT_MEDIUM_NONE, "HTML", "an HTML page", NULL, "download the file itself, not its web page"},
    [LT_FORMAT_APPLE_DOUBLE] = {LT_MEDIUM_NONE, "AppleDouble", "macOS metadata", NULL, "copy the file without '._'"},
    [LT_FORMAT_PNG] = {LT_MEDIUM_IMAGE, "PNG", "a PNG image", ".png", NULL},
    [LT_FORMAT_JPEG] = {LT_MEDIUM_IMAGE, "JPEG", "a JPEG image", ".jpg", NULL},
    [LT_FORMAT_BMP] = {LT_MEDIUM_IMAGE, "BMP", "a BMP image", ".bmp", NULL},
    [LT_FORMAT_GIF] = {LT_MEDIUM_IMAGE, "GIF", "a GIF image", ".gif", NULL},
    [LT_FORMAT_TGA] = {LT_MEDIUM_IMAGE, "TGA", "a TGA image", ".tga", NULL},
    [LT_FORMAT_QOI] = {LT_MEDIUM_IMAGE, "QOI", "a QOI image", ".qoi", NULL},
    [LT_FORMAT_PSD] = {LT_MEDIUM_IMAGE, "PSD", "a Photoshop image", ".psd", NULL},
    [LT_FORMAT_HDR] = {LT_MEDIUM_IMAGE, "HDR", "a Radiance HDR image", ".hdr", NULL},
    [LT_FORMAT_PNM] = {LT_MEDIUM_IMAGE, "PNM", "a PNM image", ".ppm", NULL},
    [LT_FORMAT_PIC] = {LT_MEDIUM_IMAGE, "PIC", "a Softimage PIC image", NULL, NULL},
    [LT_FORMAT_DDS] = {LT_MEDIUM_IMAGE, "DDS", "a DDS image", ".dds", NULL},
    [LT_FORMAT_KTX] = {LT_MEDIUM_IMAGE, "KTX", "a KTX image", ".ktx", NULL},
    [LT_FORMAT_PKM] = {LT_MEDIUM_IMAGE, "PKM", "a PKM image", ".pkm", NULL},
    [LT_FORMAT_PVR] = {LT_MEDIUM_IMAGE, "PVR", "a PVR image", ".pvr", NULL},
    [LT_FORMAT_ASTC] = {LT_MEDIUM_IMAGE, "ASTC", "an ASTC image", ".astc", NULL},
    [LT_FORMAT_COOKED_PIXELS] = {LT_MEDIUM_IMAGE, "cooked", "a cooked image", NULL, NULL},
    [LT_FORMAT_WEBP] = {LT_MEDIUM_IMAGE, "WebP", "a WebP image", NULL, NULL},
    [LT_FORMAT_AVIF] = {LT_MEDIUM_IMAGE, "AVIF", "an AVIF image", NULL, NULL},
    [LT_FORMAT_HEIC] = {LT_MEDIUM_IMAGE, "HEIC", "a HEIC image", NULL, NULL},
    [LT_FORMAT_JPEG_XL] = {LT_MEDIUM_IMAGE, "JPEG XL", "a JPEG XL image", NULL, NULL},
    [LT_FORMAT_TIFF] = {LT_MEDIUM_IMAGE, "TIFF", "a TIFF image", NULL, NULL},
    [LT_FORMAT_EXR] = {LT_MEDIUM_IMAGE, "OpenEXR", "an OpenEXR image", NULL, NULL},
    [LT_FORMAT_KTX2] = {LT_MEDIUM_IMAGE, "KTX2", "a KTX2 image", NULL, NULL},
    [LT_FORMAT_SVG] = {LT_MEDIUM_IMAGE, "SVG", "an SVG drawing", NULL, NULL},
    [LT_FORMAT_XCF] = {LT_MEDIUM_IMAGE, "XCF", "a GIMP project", NULL, NULL},
    [LT_FORMAT_ASEPRITE] = {LT_MEDIUM_IMAGE, "Aseprite", "an Aseprite project", NULL, "load it as a sheet"},
    [LT_FORMAT_WAV] = {LT_MEDIUM_AUDIO, "WAV", "WAV audio", ".wav", NULL},
    [LT_FORMAT_VORBIS] = {LT_MEDIUM_AUDIO, "Ogg Vorbis", "Ogg Vorbis audio", ".ogg", NULL},
    [LT_FORMAT_MP3] = {LT_MEDIUM_AUDIO, "MP3", "MP3 audio", ".mp3", NULL},
    [LT_FORMAT_QOA] = {LT_MEDIUM_AUDIO, "QOA", "QOA audio", ".qoa", NULL},
    [LT_FORMAT_FLAC] = {LT_MEDIUM_AUDIO, "FLAC", "FLAC audio", ".flac", NULL},
    [LT_FORMAT_XM] = {LT_MEDIUM_AUDIO, "XM", "an XM module", ".xm", NULL},
    [LT_FORMAT_MOD] = {LT_MEDIUM_AUDIO, "MOD", "a MOD module", ".mod", NULL},
    [LT_FORMAT_OPUS] = {LT_MEDIUM_AUDIO, "Opus", "Opus audio", NULL, NULL},
    [LT_FORMAT_OGG_OTHER] = {LT_MEDIUM_AUDIO, "Ogg", "an Ogg file with no Vorbis audio", NULL, NULL},
    [LT_FORMAT_AAC] = {LT_MEDIUM_AUDIO, "AAC", "AAC audio", NULL, NULL},
    [LT_FORMAT_MP4] = {LT_MEDIUM_AUDIO, "MP4", "an MP4 or M4A file", NULL, NULL},
    [LT_FORMAT_AIFF] = {LT_MEDIUM_AUDIO, "AIFF", "AIFF audio", NULL, NULL},
    [LT_FORMAT_MIDI] = {LT_MEDIUM_AUDIO, "MIDI", "a MIDI score", NULL, NULL},
    [LT_FORMAT_IT] = {LT_MEDIUM_AUDIO, "IT", "an Impulse Tracker module", NULL, "convert it to XM or Ogg Vorbis"},
    [LT_FORMAT_S3M] = {LT_MEDIUM_AUDIO, "S3M", "a Scream Tracker module", NULL, "convert it to XM or Ogg Vorbis"},
    [LT_FORMAT_TTF] = {LT_MEDIUM_FONT, "TTF", "a TrueType font", ".ttf", NULL},
    [LT_FORMAT_OTF] = {LT_MEDIUM_FONT, "OTF", "an OpenType font", ".otf", NULL},
    [LT_FORMAT_TTC] = {LT_MEDIUM_FONT, "TTC", "a font collection", ".ttf", NULL},
    [LT_FORMAT_WOFF] = {LT_MEDIUM_FONT, "WOFF", "a WOFF web font", ".woff", NULL},
    [LT_FORMAT_WOFF2] = {LT_MEDIUM_FONT, "WOFF2", "a WOFF2 web font", NULL, NULL},
    [LT_FORMAT_BINARY_BMFONT] = {LT_MEDIUM_FONT, "binary BMFont", "a binary BMFont", NULL, "export it as text or XML"},
    [LT_FORMAT_GLB] = {LT_MEDIUM_MODEL, "GLB", "a GLB model", ".glb", NULL},
    [LT_FORMAT_IQM] = {LT_MEDIUM_MODEL, "IQM", "an IQM model", ".iqm", NULL},
    [LT_FORMAT_M3D] = {LT_MEDIUM_MODEL, "M3D", "an M3D model", ".m3d", NULL},
    [LT_FORMAT_VOX] = {LT_MEDIUM_MODEL, "VOX", "a MagicaVoxel model", ".vox", NULL},
    [LT_FORMAT_FBX] = {LT_MEDIUM_MODEL, "FBX", "an FBX model", NULL, NULL},
    [LT_FORMAT_BLEND] = {LT_MEDIUM_MODEL, "Blender", "a Blender project", NULL, NULL},
    [LT_FORMAT_ZIP] = {LT_MEDIUM_ARCHIVE, "zip", "a zip archive", NULL, "mount it, or unpack it"},
    [LT_FORMAT_GZIP] = {LT_MEDIUM_ARCHIVE, "gzip", "a gzip archive", NULL, "unpack it"},
    [LT_FORMAT_7Z] = {LT_MEDIUM_ARCHIVE, "7z", "a 7z archive", NULL, "unpack it"},
    [LT_FORMAT_RAR] = {LT_MEDIUM_ARCHIVE, "RAR", "a RAR archive", NULL, "unpack it"},
};

static const struct {
    const char *phrase; /* follows "not" */
    const char *advice;
} media[] = {
    [LT_MEDIUM_NONE] = {"what was asked for", "replace it"},
    [LT_MEDIUM_IMAGE] = {"an image", "save it as PNG"},
    [LT_MEDIUM_AUDIO] = {"audio", "convert it to Ogg Vorbis or WAV"},
    [LT_MEDIUM_FONT] = {"a font", "use the font's TTF, OTF or WOFF file"},
    [LT_MEDIUM_MODEL] = {"a model", "export it as glTF or GLB"},
    [LT_MEDIUM_ARCHIVE] = {"a zip or a pack", "use a zip, or a pack from 'lantern pack'"},
    [LT_MEDIUM_SHADER] = {"a shader", "use GLSL source"},
    [LT_MEDIUM_SHEET] = {"a sheet", "use an Aseprite file, a frame table, or JSON from Aseprite or TexturePacker"},
    [LT_MEDIUM_MAP] = {"a map", "use a map from Tiled, or a project from LDtk"},
};

LtMedium lt_sniff_medium(LtFormat format) {
    return formats[format].medium;
}

const char *lt_sniff_name(LtFormat format) {
    return formats[format].name;
}

const char *lt_sniff_extension(LtFormat format) {
    return formats[format].extension;
}

LtStatus lt_sniff_refuse(LtFormat found, LtMedium wanted, LtError *error) {
    const LtMedium medium = formats[found].medium;
    const char *phrase = formats[found].phrase;
    const char *advice = formats[found].advice ? formats[found].advice : media[wanted].advice;
    if (medium == wanted && medium != LT_MEDIUM_NONE) {
        return lt_fail(error, LT_UNSUPPORTED, "this is %s, which is not supported; %s", phrase, advice);
    }
    if (medium != LT_MEDIUM_NONE && !formats[found].advice) advice = "check the name, or load it as what it is";
    return lt_fail(error, LT_BAD_DATA, "this is %s, not %s; %s", phrase, media[wanted].phrase, advice);
}

LtStatus lt_sniff_refuse_left_out(LtFormat found, LtError *error) {
    /* raylib names each switch after the extension, but for these. */
    const char *extension = formats[found].extension ? formats[found].extension + 1 : "";
    if (found == LT_FORMAT_PNM) extension = "pnm";
    if (found == LT_FORMAT_GLB) extension = "gltf";
    char option[8] = {0};
    for (size_t i = 0; extension[i]; i++) option[i] = lt_ascii_upper(extension[i]);
    /* The switch is no CMake option of raylib's, and the raylib that Lantern fetches lacks only FLAC. */
    const char *fetching =
        found == LT_FORMAT_FLAC ? "" : "let Lantern replace an installed raylib with -DLANTERN_FETCH=ALWAYS, ";
    return lt_fail(error, LT_UNSUPPORTED,
                   "this is %s, and this raylib was built without that format; %sconfigure the project that builds "
                   "raylib with -DCMAKE_C_FLAGS=-DSUPPORT_FILEFORMAT_%s=1, or %s",
                   formats[found].phrase, fetching, option, media[formats[found].medium].advice);
}
