#include "ui.h"

#include "assets.h"

#include <raymath.h>

const char *translate(LtScope *assets, const char *text) {
    return lt_translate(lt_scope_store(assets), text);
}

/* A translation may be longer than its place, and is then made smaller. */
static void draw_centred(LtScope *assets, LtFontId font, const char *text, Vector2 centre, float size, float room,
                         Color color) {
    LtTextStyle style = {.size = size};
    style.size *= fminf(room / lt_text_measure(assets, font, text, &style).x, 1);
    const Vector2 extent = lt_text_measure(assets, font, text, &style);
    lt_text_draw(assets, font, text, Vector2Subtract(centre, Vector2Scale(extent, 0.5f)), &style, color);
}

void draw_text(LtScope *assets, const char *text, Vector2 centre, Color color) {
    draw_centred(assets, FONT_TEXT, text, centre, 22, WIDTH - 40, color);
}

void draw_heading(LtScope *assets, const char *text, Vector2 centre, float size, Color color) {
    const Color shadow = Fade(BLACK, (float)color.a / 600);
    draw_centred(assets, FONT_TITLE, text, (Vector2){centre.x, centre.y + size / 24}, size, WIDTH - 40, shadow);
    draw_centred(assets, FONT_TITLE, text, centre, size, WIDTH - 40, color);
}

void draw_panel(LtScope *assets, Rectangle box) {
    const NPatchInfo patch = {{0, 0, 64, 64}, 24, 24, 24, 24, NPATCH_NINE_PATCH};
    DrawTextureNPatch(lt_texture(assets, TEX_UI_PANEL), patch, box, Vector2Zero(), 0, WHITE);
}

void draw_button(LtScope *assets, Button button, bool lit) {
    const NPatchInfo patch = {{lit ? 48.0f : 0.0f, 0, 48, 48}, 18, 18, 18, 18, NPATCH_NINE_PATCH};
    DrawTextureNPatch(lt_texture(assets, TEX_UI_BUTTON), patch, button.box, Vector2Zero(), 0, WHITE);
    const char *label = translate(assets, button.label);
    draw_centred(assets, FONT_TEXT, label, centre_of(button.box), 22, button.box.width - 16, lit ? CREAM : MIST);
}

void draw_buttons(LtScope *assets, const Button *buttons, int count, int focus) {
    for (int i = 0; i < count; i++) draw_button(assets, buttons[i], i == focus);
}

bool takes_clicks(const LtScene *scene) {
    return lt_scene_seconds_since_change(scene) > 0.3f;
}

static bool is_clicked(const LtScene *scene, Rectangle box) {
    return takes_clicks(scene) && IsMouseButtonPressed(MOUSE_BUTTON_LEFT) && is_pointed_at(box);
}

/* The nearest button that lies in that direction, or else the same one. */
static int neighbour(const Button *buttons, int count, int from, Vector2 direction) {
    int nearest = from;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        const Vector2 way = Vector2Subtract(centre_of(buttons[i].box), centre_of(buttons[from].box));
        const float ahead = Vector2DotProduct(way, direction);
        const float aside = Vector2Distance(way, Vector2Scale(direction, ahead));
        if (ahead < 1 || ahead + 3 * aside >= least) continue;
        least = ahead + 3 * aside;
        nearest = i;
    }
    return nearest;
}

int update_buttons(LtScene *scene, const Button *buttons, int count, int *focus) {
    if (lt_scene_is_changing(scene)) return NO_BUTTON;

    const int before = *focus;
    const bool mouse_moved = Vector2Length(GetMouseDelta()) > 0;
    bool pressed = IsKeyPressed(KEY_ENTER) || IsKeyPressed(KEY_SPACE);
    *focus = neighbour(buttons, count, *focus, pressed_direction());
    for (int i = 0; i < count; i++) {
        if (is_clicked(scene, buttons[i].box)) pressed = true;
        if (is_clicked(scene, buttons[i].box) || (mouse_moved && is_pointed_at(buttons[i].box))) *focus = i;
    }
    if (pressed) {
        lt_sound_play(scene->assets, SND_CLICK, NULL);
    } else if (*focus != before) {
        lt_sound_play(scene->assets, SND_CLICK, &(LtPlayOptions){.volume = 0.4f, .pitch = 0.75f});
    }
    return pressed ? *focus : NO_BUTTON;
}

bool update_button(LtScene *scene, Button button, int key) {
    const bool pressed = IsKeyPressed(key) || is_clicked(scene, button.box);
    if (pressed) lt_sound_play(scene->assets, SND_CLICK, NULL);
    return pressed;
}

Vector2 pressed_direction(void) {
    if (IsKeyPressed(KEY_LEFT) || IsKeyPressed(KEY_A)) return (Vector2){-1, 0};
    if (IsKeyPressed(KEY_RIGHT) || IsKeyPressed(KEY_D)) return (Vector2){1, 0};
    if (IsKeyPressed(KEY_UP) || IsKeyPressed(KEY_W)) return (Vector2){0, -1};
    if (IsKeyPressed(KEY_DOWN) || IsKeyPressed(KEY_S)) return (Vector2){0, 1};
    return Vector2Zero();
}

bool is_pointed_at(Rectangle box) {
    return CheckCollisionPointRec(GetMousePosition(), box);
}

Vector2 centre_of(Rectangle box) {
    return (Vector2){box.x + box.width / 2, box.y + box.height / 2};
}
