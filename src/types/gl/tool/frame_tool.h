/* What sheets and sprites share in the tool. Each adds members to the open JSON object. */
#ifndef LT_TYPES_GL_TOOL_FRAME_TOOL_H
#define LT_TYPES_GL_TOOL_FRAME_TOOL_H

#include "base/json.h"

#include <lantern/sheet.h>

void lt_rectangle_describe(LtJson *json, Rectangle rectangle);
void lt_pair_describe(LtJson *json, const char *key, Vector2 pair);
void lt_center_describe(LtJson *json, Rectangle center); /* nothing, unless it is a nine-patch's */
void lt_frame_describe(LtJson *json, const LtFrame *frame);

#endif
