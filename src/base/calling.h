/* The calling convention of OpenGL's functions. */
#ifndef LT_BASE_CALLING_H
#define LT_BASE_CALLING_H

#if defined(_WIN32) && !defined(_WIN64)
#define LT_GL_CALL __stdcall
#else
#define LT_GL_CALL
#endif

#endif
