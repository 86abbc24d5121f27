/* The options of the HarfBuzz that Lantern builds. It shapes by OpenType's tables, and FreeType draws. */
#define HB_NO_AAT
#define HB_NO_BITMAP
#define HB_NO_BORING_EXPANSION
#define HB_NO_BUFFER_MESSAGE
#define HB_NO_BUFFER_SERIALIZE
#define HB_NO_BUFFER_VERIFY
#define HB_NO_COLOR
#define HB_NO_DRAW
#define HB_NO_GETENV
#define HB_NO_HINTING
#define HB_NO_MATH
#define HB_NO_META
#define HB_NO_OT_FONT_GLYPH_NAMES
#define HB_NO_PAINT
#define HB_NO_SETLOCALE

/* Its other locks would need the C++ library. */
#if defined(__EMSCRIPTEN__)
#define HB_NO_MT
#elif !defined(_WIN32)
#define HAVE_PTHREAD
#endif

#ifndef NDEBUG
#define NDEBUG
#endif
