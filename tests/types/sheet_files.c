#include "types/sheet_files.h"

#include "support/testing.h"

const char frame_table[] = "[FrameTable]\n"
                           "x = 2\n"
                           "y = 2.0\n"
                           "w = 16\n"
                           "h = 16\n"
                           "spacing = 1\n"
                           "columns = 4.0\n"
                           "rows = 3\n"
                           "order = \"row\"\n"
                           "first = 5\n"
                           "count = 3\n"
                           "frame_durations = [0.25, 0]\n"
                           "m_OriginAsset = \"art/hero.png\"\n";

const char aseprite_json[] =
    "{\"frames\": {\n"
    "  \"z\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}, \"duration\": 100},\n"
    "  \"a\": {\"frame\": {\"x\": 4, \"y\": 0, \"w\": 4, \"h\": 4}, \"duration\": 200},\n"
    "  \"m\": {\"frame\": {\"x\": 8, \"y\": 0, \"w\": 4, \"h\": 4}, \"duration\": 300}},\n"
    " \"meta\": {\"image\": \"hero.png\", \"frameTags\": [\n"
    "  {\"name\": \"walk\", \"from\": 0, \"to\": 2, \"direction\": \"forward\"},\n"
    "  {\"name\": \"back\", \"from\": 1, \"to\": 2, \"direction\": \"reverse\", \"repeat\": \"2\"},\n"
    "  {\"name\": \"sway\", \"from\": 0, \"to\": 2, \"direction\": \"pingpong\", \"repeat\": \"3\"},\n"
    "  {\"name\": \"swing\", \"from\": 0, \"to\": 2, \"direction\": \"pingpong_reverse\"},\n"
    "  {\"name\": \"blink\", \"from\": 1, \"to\": 1, \"direction\": \"pingpong\", \"repeat\": \"2\"}],\n"
    " \"slices\": [{\"name\": \"hit\", \"keys\": [\n"
    "  {\"frame\": 1, \"bounds\": {\"x\": 1, \"y\": 1, \"w\": 2, \"h\": 2}},\n"
    "  {\"frame\": 2, \"bounds\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 3},\n"
    "   \"center\": {\"x\": 1, \"y\": 1, \"w\": 1, \"h\": 1}, \"pivot\": {\"x\": 2, \"y\": 3}}]}]}}\n";

const char packer_json[] =
    "{\"frames\": [\n"
    "  {\"filename\": \"turned\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 2}, \"rotated\": true,\n"
    "   \"spriteSourceSize\": {\"x\": 1, \"y\": 3, \"w\": 4, \"h\": 2}, \"sourceSize\": {\"w\": 8, \"h\": 6}}],\n"
    " \"animations\": {\"both\": [\"far\", \"turned\", \"far\"]},\n"
    " \"meta\": {\"image\": \"page0.png\", \"related_multi_packs\": [\"page1.json\"]}}\n";

const char packer_page_json[] = "{\"frames\": {\"far\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}, "
                                "\"anchor\": {\"x\": 0.25, \"y\": 1}}},\n"
                                " \"meta\": {\"image\": \"page1.png\", \"related_multi_packs\": [\"page0.json\"]}}\n";

const char polygon_json[] =
    "{\"textures\": [{\"image\": \"a.png\", \"frames\": [\n"
    "  {\"filename\": \"red\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 3},\n"
    "   \"vertices\": [[0, 0], [4, 0], [0, 3]], \"triangles\": [[0, 1, 2]]},\n"
    "  {\"filename\": \"blue\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 3, \"h\": 4}, \"rotated\": true,\n"
    "   \"spriteSourceSize\": {\"x\": 2, \"y\": 1}, \"sourceSize\": {\"w\": 6, \"h\": 6},\n"
    "   \"verticesUV\": [[4, 0], [0, 3], [4, 3]], \"triangles\": [[0, 1, 2]]}]},\n"
    " {\"image\": \"b.png\", \"frames\": [{\"filename\": \"far\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": "
    "1}}]}],\n"
    " \"meta\": {\"version\": \"3.0\"}}\n";

const char *make_aseprite_json(const char *names, const char *tags) {
    LtBuffer json = {0};
    lt_buffer_append_string(&json, "{\"frames\": [");
    for (int x = 0; *names; x++) {
        const int length = (int)strcspn(names, ",");
        lt_buffer_printf(&json, "%s{\"filename\": \"%.*s\", \"frame\": {\"x\": %d, \"y\": 0, \"w\": 1, \"h\": 1}}",
                         x > 0 ? ", " : "", length, names, x);
        names += length + (names[length] == ',');
    }
    lt_buffer_append_string(&json, "], \"meta\": {\"image\": \"strip.png\", \"frameTags\": [");
    while (*tags) {
        const int length = (int)strcspn(tags, " ");
        char *end = NULL;
        const long from = strtol(tags + length, &end, 10);
        const long to = strtol(end, &end, 10);
        lt_buffer_printf(&json, "{\"name\": \"%.*s\", \"from\": %ld, \"to\": %ld}%s", length, tags, from, to,
                         *end ? ", " : "");
        tags = *end ? end + 1 : end;
    }
    lt_buffer_append_string(&json, "]}}");
    return (const char *)keep_bytes(&json).data;
}
