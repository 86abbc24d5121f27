#include "types/samples.h"

#include "support/audio_files.h"
#include "types/font_files.h"
#include "types/image_files.h"
#include "types/model_files.h"
#include "types/sheet_files.h"

const Sample samples[SAMPLE_COUNT] = {
    {&lt_data_type, "level.txt"},
    {&lt_texture_type, "hero.png"},
    {&lt_texture_type, "hero.png?mipmaps=1&premultiply=1"},
    {&lt_texture_type, "tiles.qoi"},
    {&lt_image_type, "hero.png"},
    {&lt_cubemap_type, "sky.png?mipmaps=1"},
    {&lt_font_type, "title.ttf"},
    {&lt_font_type, "title.ttf?size=12&chars=65&chars_from=level.txt"},
    {&lt_font_type, "pages.fnt"},
    {&lt_font_type, "keyed.png"},
    {&lt_sound_type, "tone.wav"},
    {&lt_wave_type, "tone.wav"},
    {&lt_music_type, "tone.wav"},
    {&lt_music_type, "tune.xm"},
    {&lt_music_type, "tune.mod"},
    {&lt_shader_type, "tint.fs"},
    {&lt_model_type, "tri.gltf"},
    {&lt_model_type, "tri.glb"},
    {&lt_model_type, "tri.obj"},
    {&lt_model_type, "tri.iqm"},
    {&lt_model_type, "tri.m3d"},
    {&lt_sheet_type, "run.toml"},
    {&lt_sheet_type, "hero.json"},
    {&lt_sheet_type, "page0.json"},
};

static const char vertex_stage[] = "#version 330\nin vec3 vertexPosition; uniform mat4 mvp;\n"
                                   "void main() { gl_Position = mvp * vec4(vertexPosition, 1); }\n";
static const char fragment_stage[] = "#version 330\nuniform float level; out vec4 color;\n"
                                     "void main() { color = vec4(level); }\n";

void write_samples(const char *folder) {
    const char *const pictures[] = {"hero.png", "art/hero.png", "p0.png", "p 1.png", "page0.png", "page1.png"};
    for (size_t i = 0; i < LT_COUNT(pictures); i++) write_png(folder, pictures[i], 72, 56, ORANGE);
    write_png(folder, "sky.png", 48, 8, SKYBLUE);
    const LtBytes skin = read_file(write_png(folder, "my tex.png", 4, 4, GREEN));
    const Image tiles = busy_image(16, 16, true);
    write_image(folder, "tiles.qoi", tiles, LT_FORMAT_QOI);
    UnloadImage(tiles);
    Image keyed = GenImageColor(16, 16, MAGENTA);
    ImageDrawRectangle(&keyed, 2, 2, 8, 10, WHITE);
    write_image(folder, "keyed.png", keyed, LT_FORMAT_PNG);
    UnloadImage(keyed);

    const struct {
        const char *path;
        LtBytes bytes;
    } files[] = {
        {"level.txt", bytes_of("ABC")},
        {"title.ttf", make_ttf(' ', '~')},
        {"pages.fnt", bytes_of(bmfont_text)},
        {"tone.wav", tone_wav(0.1, 22050)},
        {"tune.xm", tone_xm(NULL, 0)},
        {"tune.mod", tone_mod(NULL, 0)},
        {"tint.vs", bytes_of(vertex_stage)},
        {"tint.fs", bytes_of(fragment_stage)},
        {"tri.gltf", bytes_of(gltf_text)},
        {"tri.bin", gltf_buffer()},
        {"tri.glb", make_glb(skin)},
        {"tri.obj", bytes_of(obj_text)},
        {"tri.mtl", bytes_of(mtl_text)},
        {"tri.iqm", make_iqm("my tex.png")},
        {"tri.m3d", make_m3d(skin, true)},
        {"run.toml", bytes_of(frame_table)},
        {"hero.json", bytes_of(aseprite_json)},
        {"page0.json", bytes_of(packer_json)},
        {"page1.json", bytes_of(packer_page_json)},
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        write_file(folder, files[i].path, files[i].bytes.data, files[i].bytes.size);
    }
}
