#include "types/tool.h"

#include "types/font/work.h"
#include "types/loading.h"
#include "types/pixels/parse/png.h"

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtFontWork *work = lt_load_work(load);
    const Font *font = lt_load_value(load);
    lt_json_string(json, "format", work->format);
    lt_json_integer(json, "size", font->baseSize);
    lt_json_integer(json, "glyphs", font->glyphCount);
    lt_json_integer(json, "width", work->atlas.width);
    lt_json_integer(json, "height", work->atlas.height);
    return LT_OK;
}

/* The atlas, as an RGBA PNG. */
static LtStatus write_atlas(LtLoad *load, LtBuffer *file) {
    Image atlas = ImageCopy(((const LtFontWork *)lt_load_work(load))->atlas);
    ImageFormat(&atlas, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    if (!atlas.data) return lt_fail_for_memory(load);
    LtError error;
    const LtStatus status = lt_png_write(atlas.data, (size_t)atlas.width, (size_t)atlas.height, true, file, &error);
    UnloadImage(atlas);
    return lt_pass_on(load, NULL, status, &error);
}

static LtStatus bake(LtLoad *load, LtCookedList *outputs) {
    LtCooked baked = {0};
    if (!lt_font_cook_key(load, baked.key)) return LT_OK;
    if (!LT_PUSH(NULL, outputs, baked)) return lt_fail_for_memory(load);
    return lt_font_cook(load, &outputs->items[outputs->count - 1].bytes);
}

const LtTypeTool lt_font_tool = {
    .type = &lt_font_type, .describe = describe, .write = write_atlas, .cook = bake, .uses_other_files = true};
