#include "text/ink.h"

static RenderTexture2D paper;

void put_font(const char *path, const char *system_path) {
    if (!file_exists(system_path)) skip();
    int size = 0;
    unsigned char *bytes = LoadFileData(system_path, &size);
    put(path, (LtBytes){bytes, (size_t)size});
    UnloadFileData(bytes);
}

LtFontId font_named(const char *name) {
    const LtFontId id = lt_font_id(live.store, name);
    assert_int_equal(lt_asset_wait(live.scope, id), LT_OK);
    return id;
}

void begin_paper(void) {
    paper = LoadRenderTexture(PAPER_WIDTH, PAPER_HEIGHT);
    BeginTextureMode(paper);
    ClearBackground(BLACK);
}

Ink ink_of_image(Image image) {
    ImageFormat(&image, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    LtBuffer red = {0};
    unsigned char *pixels = lt_buffer_extend(&red, (size_t)image.width * (size_t)image.height);
    require(pixels && image.data);
    for (size_t i = 0; i < red.size; i++) pixels[i] = ((const Color *)image.data)[i].r;
    UnloadImage(image);
    return (Ink){keep_bytes(&red).data, image.width, image.height};
}

Ink end_paper(void) {
    EndTextureMode();
    Image image = LoadImageFromTexture(paper.texture);
    UnloadRenderTexture(paper);
    ImageFlipVertical(&image);
    return ink_of_image(image);
}

Ink ink_of(LtFontId font, const char *text, LtTextStyle style) {
    begin_paper();
    lt_text_draw(live.scope, font, text, (Vector2){MARGIN, MARGIN}, &style, WHITE);
    return end_paper();
}

int ink_at(Ink ink, int x, int y) {
    return x >= 0 && y >= 0 && x < ink.width && y < ink.height ? ink.pixels[y * ink.width + x] : 0;
}

long ink_total(Ink ink) {
    long total = 0;
    for (int i = 0; i < ink.width * ink.height; i++) total += ink.pixels[i];
    return total;
}

Rectangle ink_box(Ink ink) {
    int left = ink.width, top = ink.height, right = 0, bottom = 0;
    for (int i = 0; i < ink.width * ink.height; i++) {
        if (ink.pixels[i] == 0) continue;
        left = LT_MIN(left, i % ink.width);
        right = LT_MAX(right, i % ink.width + 1);
        top = LT_MIN(top, i / ink.width);
        bottom = i / ink.width + 1;
    }
    return bottom > 0 ? (Rectangle){(float)left, (float)top, (float)(right - left), (float)(bottom - top)}
                      : (Rectangle){0};
}

bool is_same_ink(Ink one, Ink other) {
    return memcmp(one.pixels, other.pixels, (size_t)one.width * (size_t)one.height) == 0;
}
