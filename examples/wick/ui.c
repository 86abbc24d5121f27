#include "ui.h"

#include "assets.h"

#include <raymath.h>

Rectangle box_of(Button button) {
    return is_upright() ? button.upright : button.wide;
}

Vector2 centre_of(Rectangle box) {
    return (Vector2){box.x + box.width / 2, box.y + box.height / 2};
}

const char *translate(LtScope *assets, const char *text) {
    return lt_translate(lt_scope_store(assets), text);
}

static float text_size(void) {
    return either(22, 26);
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
    const LtTextStyle style = {
        .size = text_size(), .wrap_width = whole_screen().width - 40, .alignment = LT_TEXT_CENTER};
    const float height = lt_text_measure(assets, FONT_TEXT, text, &style).y;
    lt_text_draw(assets, FONT_TEXT, text, (Vector2){centre.x - style.wrap_width / 2, centre.y - height / 2}, &style,
                 color);
}

void draw_heading(LtScope *assets, const char *text, Vector2 centre, float size, Color color) {
    const float room = whole_screen().width - 40;
    const Color shadow = Fade(BLACK, (float)color.a / 600);
    draw_centred(assets, FONT_TITLE, text, (Vector2){centre.x, centre.y + size / 24}, size, room, shadow);
    draw_centred(assets, FONT_TITLE, text, centre, size, room, color);
}

void draw_panel(LtScope *assets, Rectangle box) {
    const NPatchInfo patch = {{0, 0, 64, 64}, 24, 24, 24, 24, NPATCH_NINE_PATCH};
    DrawTextureNPatch(lt_texture(assets, TEX_UI_PANEL), patch, box, Vector2Zero(), 0, WHITE);
}

void draw_button(LtScope *assets, Button button, bool lit) {
    const Rectangle box = box_of(button);
    const NPatchInfo patch = {{lit ? 48.0f : 0.0f, 0, 48, 48}, 18, 18, 18, 18, NPATCH_NINE_PATCH};
    DrawTextureNPatch(lt_texture(assets, TEX_UI_BUTTON), patch, box, Vector2Zero(), 0, WHITE);
    const char *label = translate(assets, button.label);
    draw_centred(assets, FONT_TEXT, label, centre_of(box), text_size(), box.width - 16, lit ? CREAM : MIST);
}

void draw_buttons(LtScope *assets, const Button *buttons, int count, int focus) {
    for (int i = 0; i < count; i++) draw_button(assets, buttons[i], i == focus);
}

/* The nearest button that lies in that direction, or else the same one. */
static int neighbour(const Button *buttons, int count, int from, Vector2 direction) {
    int nearest = from;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        const Vector2 way = Vector2Subtract(centre_of(box_of(buttons[i])), centre_of(box_of(buttons[from])));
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
    const bool is_hovering = Vector2Length(GetMouseDelta()) > 0 && !is_dragged(whole_screen());
    bool pressed = IsKeyPressed(KEY_ENTER) || IsKeyPressed(KEY_SPACE);
    *focus = neighbour(buttons, count, *focus, pressed_direction());
    for (int i = 0; i < count; i++) {
        const Rectangle box = box_of(buttons[i]);
        if (is_clicked(box)) pressed = true;
        if (is_dragged(box) || (is_hovering && is_pointed_at(box))) *focus = i;
    }
    if (pressed) {
        lt_sound_play(scene->assets, SND_CLICK, NULL);
    } else if (*focus != before) {
        lt_sound_play(scene->assets, SND_CLICK, &(LtPlayOptions){.volume = 0.4f, .pitch = 0.75f});
    }
    return pressed ? *focus : NO_BUTTON;
}

bool update_button(LtScene *scene, Button button, int key) {
    const bool pressed = IsKeyPressed(key) || is_clicked(box_of(button));
    if (pressed) lt_sound_play(scene->assets, SND_CLICK, NULL);
    return pressed;
}
