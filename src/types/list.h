/* The built-in types. A new one is a line here, and a folder of that name which defines three constants:
 *
 *   lt_NAME_row        in row.c         what is known of it without loading; needs no raylib (vfs/type_row.h)
 *   lt_NAME_built_in   in NAME.c        its loading and its preview (types/built_in.h)
 *   lt_NAME_tool       in tool/tool.c   its description and its cooking, which only the tool links (types/tool.h)
 */
#ifndef LT_TYPES_LIST_H
#define LT_TYPES_LIST_H

#include "vfs/type_row.h"

#define LT_EACH_BUILT_IN_TYPE(X) \
    X(data)                      \
    X(texture)                   \
    X(image)                     \
    X(cubemap)                   \
    X(font)                      \
    X(sound)                     \
    X(wave)                      \
    X(music)                     \
    X(shader)                    \
    X(model)                     \
    X(sheet)

#define LT_DECLARE_ROW(name) extern const LtTypeRow lt_##name##_row;
LT_EACH_BUILT_IN_TYPE(LT_DECLARE_ROW)

/* Their rows, in that order. */
extern const LtTypeTable lt_built_in_rows;

#endif
