/* What every other header shares: the version, statuses, bytes and the allocator. */
#ifndef LANTERN_BASE_H
#define LANTERN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LT_VERSION_MAJOR 0
#define LT_VERSION_MINOR 1
#define LT_VERSION_PATCH 0
#define LT_VERSION "0.1.0"

/* A program that uses Lantern as a DLL defines LT_SHARED. CMake and pkg-config do that for it. */
#if defined(_WIN32) && defined(LT_BUILDING_SHARED)
#define LT_VISIBLE __declspec(dllexport)
#elif defined(_WIN32) && defined(LT_SHARED)
#define LT_VISIBLE __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LT_VISIBLE __attribute__((visibility("default")))
#else
#define LT_VISIBLE
#endif

/* Marks a public function or constant. */
#ifdef __cplusplus
#define LT_API extern "C" LT_VISIBLE
#else
#define LT_API extern LT_VISIBLE
#endif

/* Has the compiler check a printf-style format, where it can. */
#if defined(__GNUC__) && !defined(_WIN32)
#define LT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define LT_FORMAT_ARGUMENT(text) __attribute__((format_arg(text)))
#else
#define LT_PRINTF(text, first)
#define LT_FORMAT_ARGUMENT(text)
#endif

/* The version of the library that is running, such as "0.1.0". LT_VERSION is the version of the headers.
 * Any thread. */
LT_API const char *lt_version(void);

typedef enum LtStatus {
    LT_OK,
    LT_PENDING,       /* still loading: it has neither succeeded nor failed yet */
    LT_NOT_FOUND,     /* no mount has the file */
    LT_BAD_DATA,      /* the file is damaged, or is not of the type that was asked for */
    LT_BAD_NAME,      /* the path leaves its mount, or an option is unknown or out of range */
    LT_UNSUPPORTED,   /* the file is intact, but this build or machine cannot use its format */
    LT_TOO_LARGE,     /* over one of the LtLimits, or over a limit of the GPU */
    LT_IO_ERROR,      /* the system refused a read or a write */
    LT_OUT_OF_MEMORY, /* the allocator returned NULL */
    LT_CANCELLED,     /* the load was stopped because nothing needed the asset any more */
    LT_NOT_HELD,      /* neither the scope nor any of its parents holds the asset */
    LT_MISUSE         /* the call broke its contract; a report says how */
} LtStatus;

/* A few words for a status, such as "not found". Any thread. */
LT_API const char *lt_status_name(LtStatus status);

/* In the structs of options, a 0 means the default. LT_ZERO means a real zero there, such as no volume or no size.
 * lt_exactly gives LT_ZERO for 0 and any other number as it is: `.volume = lt_exactly(slider)`. Any thread. */
#define LT_ZERO 1e-30F
LT_API float lt_exactly(float number);

/* A view of bytes that something else owns. */
typedef struct LtBytes {
    const unsigned char *data;
    size_t size;
} LtBytes;

/* Where Lantern gets its memory. Zero means malloc and free. Workers call it too, so it must be thread-safe.
 * `allocate` returns memory aligned as malloc's is, or NULL. raylib does not use this allocator. */
typedef struct LtAllocator {
    void *(*allocate)(size_t size, void *user);
    void (*release)(void *memory, void *user);
    void *user;
} LtAllocator;

/* The largest input that is accepted. Past a limit, an asset is refused before the memory is taken.
 * A zero is filled from [limits] in the first mount's lantern.toml, or else with the default that is given here. */
typedef struct LtLimits {
    size_t file_bytes;       /* one file, after inflating. 0: 1 GiB */
    size_t image_side;       /* width or height. 0: 32,768 */
    size_t image_pixels;     /* width times height. 0: 8192 x 8192 */
    size_t sound_bytes;      /* the decoded samples of one sound or wave. 0: 256 MiB */
    size_t mount_entries;    /* files in one archive or folder. 0: 1,000,000 */
    size_t dependency_depth; /* the length of a chain of dependencies. 0: 64 */
    size_t glyphs;           /* in one font. 0: 65,536 */
    size_t frames;           /* in one sheet. 0: 65,536 */
    size_t mod_bytes;        /* all assets of one later mount, unless 100 times its size is more. 0: 1 GiB */
    size_t map_cells;        /* in all the layers of one tilemap. 0: 8192 x 8192 */
    size_t glyph_bytes;      /* the glyphs that lt_text_draw keeps; older ones make room. At least 4 MiB. 0: 32 MiB */
} LtLimits;

typedef struct LtStore LtStore;
typedef struct LtScope LtScope;

#endif
