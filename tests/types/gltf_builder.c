#include "types/gltf_builder.h"

int gltf_view(Gltf *gltf, LtBytes bytes, const char *accessor) {
    const char *comma = gltf->count > 0 ? "," : "";
    lt_buffer_printf(&gltf->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma, gltf->data.size,
                     bytes.size);
    lt_buffer_printf(&gltf->accessors, "%s{%s}", comma, accessor);
    lt_buffer_append(&gltf->data, bytes.data, bytes.size);
    lt_buffer_append(&gltf->data, "\0\0\0", -bytes.size % 4);
    return gltf->count++;
}

static int add_accessor(Gltf *gltf, int component, int width, LtBytes bytes, size_t count) {
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    return gltf_view(gltf, bytes,
                     format("'bufferView':%d,'componentType':%d,'count':%zu,'type':'%s'", gltf->count, component,
                            count / (size_t)width, types[width]));
}

int gltf_floats(Gltf *gltf, int width, const float *numbers, size_t count) {
    return add_accessor(gltf, 5126, width, (LtBytes){(const unsigned char *)numbers, count * 4}, count);
}

int gltf_shorts(Gltf *gltf, int width, const uint16_t *numbers, size_t count) {
    return add_accessor(gltf, 5123, width, (LtBytes){(const unsigned char *)numbers, count * 2}, count);
}

void gltf_put(Gltf *gltf, const char *path, const char *members) {
    LtBuffer text = {0};
    lt_buffer_printf(&text, "{'asset':{'version':'2.0'},'buffers':[{'uri':'%s.bin','byteLength':%zu}],", path,
                     gltf->data.size);
    lt_buffer_printf(&text, "'bufferViews':[%.*s],'accessors':[%.*s],%s}", (int)gltf->views.size, gltf->views.data,
                     (int)gltf->accessors.size, gltf->accessors.data, members);
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\'') text.data[i] = '"';
    }
    put(format("%s.bin", path), lt_buffer_bytes(&gltf->data));
    put(path, lt_buffer_bytes(&text));
    LtBuffer *const buffers[] = {&text, &gltf->data, &gltf->views, &gltf->accessors};
    for (size_t i = 0; i < LT_COUNT(buffers); i++) lt_buffer_free(buffers[i]);
    *gltf = (Gltf){0};
}
