/* What compilers need to be told about other people's functions. */
#ifndef LT_BASE_CALLING_H
#define LT_BASE_CALLING_H

#if defined(_WIN32) && !defined(_WIN64)
#define LT_GL_CALL __stdcall
#else
#define LT_GL_CALL
#endif

/* For a file that compiles a part of a library privately. gcc warns, at the file's end, of the rest being declared. */
#ifdef __GNUC__
#define LT_HOLDS_PRIVATE_LIBRARY _Pragma("GCC diagnostic ignored \"-Wunused-function\"")
#else
#define LT_HOLDS_PRIVATE_LIBRARY
#endif

#endif
