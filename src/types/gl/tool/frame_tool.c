#include "types/gl/tool/frame_tool.h"

void lt_rectangle_describe(LtJson *json, Rectangle rectangle) {
    lt_json_number(json, "x", rectangle.x);
    lt_json_number(json, "y", rectangle.y);
    lt_json_number(json, "w", rectangle.width);
    lt_json_number(json, "h", rectangle.height);
}

void lt_pair_describe(LtJson *json, const char *key, Vector2 pair) {
    lt_json_begin_array(json, key);
    lt_json_number(json, NULL, pair.x);
    lt_json_number(json, NULL, pair.y);
    lt_json_end(json);
}

void lt_center_describe(LtJson *json, Rectangle center) {
    if (center.width <= 0 && center.height <= 0) return;
    lt_json_begin_object(json, "center");
    lt_rectangle_describe(json, center);
    lt_json_end(json);
}

void lt_frame_describe(LtJson *json, const LtFrame *frame) {
    lt_rectangle_describe(json, frame->source);
    if (frame->duration > 0) lt_json_number(json, "duration", frame->duration);
    if (frame->name[0]) lt_json_string(json, "name", frame->name);
    if (frame->page != 0) lt_json_integer(json, "page", frame->page);
    if (frame->rotated) lt_json_bool(json, "rotated", true);
    if (frame->size.x != frame->source.width || frame->size.y != frame->source.height) {
        lt_pair_describe(json, "offset", frame->offset);
        lt_pair_describe(json, "size", frame->size);
    }
    if (frame->triangle_count > 0) lt_json_integer(json, "triangles", frame->triangle_count);
    if (frame->has_pivot) lt_pair_describe(json, "pivot", frame->pivot);
    lt_center_describe(json, frame->center);
}
