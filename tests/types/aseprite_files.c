#include "types/aseprite_files.h"

#include "formats/deflate.h"

static void append_numbers(LtBuffer *out, const char *sizes, const int *numbers) {
    for (; *sizes; sizes++) lt_buffer_append_le(out, (uint32_t)*numbers++, (size_t)(*sizes - '0'));
}

static LtBytes deflated(const void *bytes, size_t size) {
    LtBuffer out = {0};
    LtError error;
    assert_int_equal(lt_deflate((LtBytes){bytes, size}, LT_DEFLATE_ZLIB, 1, &out, &error), LT_OK);
    return keep_bytes(&out);
}

void ase_chunk(AseFile *file, int type, const char *sizes, const int *numbers, LtBytes rest) {
    LtBuffer body = {0};
    append_numbers(&body, sizes, numbers);
    lt_buffer_append(&body, rest.data, rest.size);
    append_numbers(&file->chunks, "42", (int[]){(int)body.size + 6, type});
    lt_buffer_append(&file->chunks, body.data, body.size);
    lt_buffer_free(&body);
    file->chunk_count++;
}

void ase_layer(AseFile *file, AseLayer layer) {
    const int numbers[] = {layer.flags ^ ASE_HIDDEN, layer.kind, layer.depth, 0, layer.mode,
                           255 - layer.transparency, 0,          0,           0};
    ase_chunk(file, 0x2004, layer.kind == ASE_TILEMAP ? "222421324" : "22242132", numbers, (LtBytes){0});
}

static void add_cel(AseFile *file, AseCel cel, int kind, LtBuffer *rest) {
    const int numbers[] = {cel.layer, cel.x, cel.y, 255 - cel.transparency, kind, cel.z_index, 0};
    ase_chunk(file, 0x2005, "2221225", numbers, keep_bytes(rest));
}

void ase_cel(AseFile *file, AseCel cel, const void *pixels) {
    const LtBytes data = deflated(pixels, (size_t)(cel.width * cel.height * (file->bits ? file->bits : 32) / 8));
    LtBuffer rest = {0};
    append_numbers(&rest, "22", (int[]){cel.width, cel.height});
    lt_buffer_append(&rest, data.data, data.size);
    add_cel(file, cel, 2, &rest);
}

void ase_filled_cel(AseFile *file, AseCel cel, Color color) {
    const Image image = GenImageColor(cel.width, cel.height, color);
    ase_cel(file, cel, image.data);
    UnloadImage(image);
}

void ase_link(AseFile *file, AseCel cel, int frame) {
    LtBuffer rest = {0};
    append_numbers(&rest, "2", &frame);
    add_cel(file, cel, 1, &rest);
}

void ase_tiles(AseFile *file, AseCel cel, const uint32_t *tiles) {
    const LtBytes data = deflated(tiles, (size_t)(cel.width * cel.height) * sizeof *tiles);
    LtBuffer rest = {0};
    append_numbers(&rest, "222444455",
                   (int[]){cel.width, cel.height, 32, 0x1FFFFFFF, INT32_MIN, 1 << 30, 1 << 29, 0, 0});
    lt_buffer_append(&rest, data.data, data.size);
    add_cel(file, cel, 3, &rest);
}

void ase_tileset(AseFile *file, int side, int count, const Color *pixels) {
    const LtBytes data = deflated(pixels, (size_t)(side * side * count) * sizeof *pixels);
    ase_chunk(file, 0x2023, "444228824", (int[]){0, 6, count, side, side, 0, 0, 0, (int)data.size}, data);
}

void ase_palette(AseFile *file, int first, const Color *colors, int count) {
    LtBuffer entries = {0};
    for (int i = 0; i < count; i++) {
        append_numbers(&entries, "21111", (int[]){0, colors[i].r, colors[i].g, colors[i].b, colors[i].a});
    }
    ase_chunk(file, 0x2019, "4448", (int[]){first + count, first, first + count - 1, 0}, keep_bytes(&entries));
}

void ase_tag(AseFile *file, const char *name, int first, int last, int direction, int repeats) {
    const int numbers[] = {1, 0, first, last, direction, repeats, 0, 0, (int)strlen(name)};
    ase_chunk(file, 0x2018, "282212552", numbers, bytes_of(name));
}

void ase_slice(AseFile *file, LtSlice key) {
    const Rectangle at = key.bounds, center = key.center;
    LtBuffer rest = {0};
    lt_buffer_append_string(&rest, key.name);
    append_numbers(&rest, "44444", (int[]){key.frame, (int)at.x, (int)at.y, (int)at.width, (int)at.height});
    append_numbers(&rest, "4444", (int[]){(int)center.x, (int)center.y, (int)center.width, (int)center.height});
    append_numbers(&rest, "44", (int[]){(int)key.pivot.x, (int)key.pivot.y});
    ase_chunk(file, 0x2022, "4442", (int[]){1, 3, 0, (int)strlen(key.name)}, keep_bytes(&rest));
}

void ase_end_frame(AseFile *file, int duration_ms) {
    const int numbers[] = {(int)file->chunks.size + 16, 0xF1FA, file->chunk_count, duration_ms, 0, file->chunk_count};
    append_numbers(&file->frames, "422224", numbers);
    lt_buffer_append(&file->frames, file->chunks.data, file->chunks.size);
    lt_buffer_free(&file->chunks);
    file->chunks = (LtBuffer){0};
    file->chunk_count = 0;
    file->frame_count++;
}

LtBytes ase_finish(AseFile *file) {
    enum { HEADER_SIZE = 128 };
    if (file->chunk_count > 0) ase_end_frame(file, 100);
    LtBuffer out = {0};
    append_numbers(&out, "4222224281",
                   (int[]){HEADER_SIZE + (int)file->frames.size, 0xA5E0, file->frame_count, file->width, file->height,
                           file->bits ? file->bits : 32, file->flags | 1, 100, 0, file->transparent_index});
    for (size_t size = out.size; size < HEADER_SIZE; size++) lt_buffer_append_le(&out, 0, 1);
    lt_buffer_append(&out, file->frames.data, file->frames.size);
    lt_buffer_free(&file->frames);
    return keep_bytes(&out);
}

LtBytes ase_sample(void) {
    AseFile file = {4, 4, .flags = ASE_COMPOSED_GROUPS};
    const Color colors[8] = {BLANK, BLANK, BLANK, BLANK, RED, GREEN, BLUE, GOLD};
    ase_chunk(&file, 0x0004, "2113", (int[]){1, 0, 1, 0x102030}, (LtBytes){0});
    ase_palette(&file, 0, colors, 8);
    ase_tileset(&file, 2, 2, colors);
    ase_layer(&file, (AseLayer){.kind = ASE_TILEMAP});
    ase_layer(&file, (AseLayer){.kind = ASE_GROUP, .transparency = 100});
    ase_layer(&file, (AseLayer){.depth = 1, .mode = 12});
    ase_tag(&file, "walk", 0, 1, 2, 3);
    ase_slice(&file, (LtSlice){"body", 0, {0, 0, 4, 4}, {1, 1, 2, 2}, {2, 4}});
    ase_tiles(&file, (AseCel){.width = 2, .height = 1}, (uint32_t[]){1, 1U << 29 | 1});
    ase_filled_cel(&file, (AseCel){.layer = 2, .x = -1, .width = 3, .height = 3}, SKYBLUE);
    ase_end_frame(&file, 50);
    ase_link(&file, (AseCel){.layer = 2, .x = 2, .z_index = -1}, 0);
    return ase_finish(&file);
}
