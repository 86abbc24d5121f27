#include "types/pictures.h"

#include "types/image_files.h"

static const char letters[] = ".rgbyw";
static const Color colors[] = {{0, 0, 0, 0},     {255, 0, 0, 255},   {0, 255, 0, 255},
                               {0, 0, 255, 255}, {255, 255, 0, 255}, {255, 255, 255, 255}};

Image image_of_text(const char *text) {
    const size_t width = strcspn(text, " ");
    const Image image = GenImageColor((int)width, (int)((strlen(text) + 1) / (width + 1)), BLANK);
    for (Color *pixel = image.data; *text; text++) {
        if (*text != ' ') *pixel++ = colors[strcspn(letters, (char[]){*text, '\0'})];
    }
    return image;
}

void write_picture(const char *folder, const char *path, const char *text) {
    const Image image = image_of_text(text);
    write_image(folder, path, image, LT_FORMAT_PNG);
    UnloadImage(image);
}

void begin_picture(void) {
    BeginDrawing();
    ClearBackground(BLACK);
}

Image end_image(int width, int height) {
    rlDrawRenderBatchActive();
    Image screen = LoadImageFromScreen();
    EndDrawing();
    ImageCrop(&screen, (Rectangle){0, 0, (float)width, (float)height});
    return screen;
}

static char letter_of(Color color) {
    for (size_t i = 0; i < LT_COUNT(colors); i++) {
        if (color.r == colors[i].r && color.g == colors[i].g && color.b == colors[i].b) return letters[i];
    }
    return '?';
}

const char *end_picture(int width, int height) {
    const Image screen = end_image(width, height);
    LtBuffer text = {0};
    for (int y = 0; y < height; y++) {
        if (y > 0) lt_buffer_append_string(&text, " ");
        for (int x = 0; x < width; x++) lt_buffer_printf(&text, "%c", letter_of(GetImageColor(screen, x, y)));
    }
    UnloadImage(screen);
    return (const char *)keep_bytes(&text).data;
}

const char *picture_of_frame(LtSheet sheet, int frame) {
    require(frame < sheet.frame_count);
    begin_picture();
    lt_sheet_draw(sheet, frame, (Vector2){0, 0}, NULL, WHITE);
    return end_picture((int)sheet.frames[frame].size.x, (int)sheet.frames[frame].size.y);
}
