#include "art.h"

#include "assets.h"
#include "ui.h"

#include <raymath.h>

void draw_backdrop(Texture2D texture) {
    const Rectangle screen = whole_screen();
    const float height = (float)texture.height, width = height * screen.width / screen.height;
    const Rectangle part = {0.2f * ((float)texture.width - width), 0, width, height};
    DrawTexturePro(texture, part, screen, Vector2Zero(), 0, WHITE);
}

void draw_night(LtScope *assets) {
    draw_backdrop(lt_texture(assets, TEX_BACKDROPS_NIGHT));
    draw_fireflies(assets);
}

void draw_fireflies(LtScope *assets) {
    const Color green = {214, 255, 140, 255};
    for (int i = 0; i < 18; i++) {
        const float own = (float)i;
        const Vector2 at = {fmodf(own * 367, whole_screen().width) + 44 * wave(0.31f, own * 2),
                            190 + fmodf(own * 131, whole_screen().height - 210) + 26 * wave(0.47f, own * 5)};
        const float brightness = 0.5f + 0.5f * wave(1.3f, own * 1.7f);
        draw_glow(assets, at, 18, green, 0.4f * brightness);
        draw_glow(assets, at, 4, CREAM, brightness);
    }
}

void draw_glow(LtScope *assets, Vector2 centre, float radius, Color color, float strength) {
    const Texture2D glow = lt_texture(assets, TEX_EFFECTS_GLOW);
    BeginBlendMode(BLEND_ADDITIVE);
    draw_sprite(glow, centre, 2 * radius / (float)glow.width, Fade(color, strength));
    EndBlendMode();
}

void draw_sprite(Texture2D texture, Vector2 centre, float scale, Color tint) {
    const Vector2 half = {(float)texture.width * scale / 2, (float)texture.height * scale / 2};
    DrawTextureEx(texture, Vector2Subtract(centre, half), 0, scale, tint);
}

void draw_stone(LtScope *assets, Vector2 at, int shape, float scale, Color tint) {
    const Rectangle source = lt_grid_cell((LtGrid){.width = 80, .height = 80, .columns = 4}, shape % 4);
    const Rectangle box = {at.x - 40 * scale, at.y - 38 * scale, 80 * scale, 80 * scale};
    DrawTexturePro(lt_texture(assets, TEX_POND_STONES), source, box, Vector2Zero(), 0, tint);
}

void draw_candle(LtScope *assets, Vector2 at, float scale, float burning, Color tint) {
    draw_sprite(lt_texture(assets, TEX_POND_CANDLE), (Vector2){at.x, at.y - 34 * scale}, scale, tint);
    if (burning > 0.01f) draw_fire(assets, (Vector2){at.x, at.y - 63 * scale}, scale * burning);
}

void draw_fire(LtScope *assets, Vector2 at, float scale) {
    const int frame = (int)(GetTime() * 11) + (int)at.x;
    draw_glow(assets, (Vector2){at.x, at.y - 18 * scale}, (110 + 6 * wave(9, at.x)) * scale, AMBER, 0.55f);
    lt_sheet_draw(lt_sheet(assets, SHEET_POND_FIRE), frame, at, &(LtFrameStyle){.scale = scale, .origin = {24, 60}},
                  WHITE);
}

void animate_flame(LtScope *assets, const Skin *skin, LtAnimator *animator, const char *clip) {
    const LtSheet sheet = lt_sheet(assets, skin->sheet);
    lt_animator_play(animator, sheet, clip);
    lt_animator_update(animator, sheet, GetFrameTime());
}

void draw_flame(LtScope *assets, const Skin *skin, LtAnimator animator, Vector2 at, float scale, float lean) {
    const LtFrameStyle style = {.scale = scale, .rotation = lean, .origin = {48, 122}};
    draw_glow(assets, (Vector2){at.x, at.y - 36 * scale}, (150 + 6 * wave(7, 0)) * scale, skin->glow, 0.5f);
    lt_sheet_draw(lt_sheet(assets, skin->sheet), animator.frame, at, &style, WHITE);
}

float wave(float speed, float phase) {
    return (float)sin(GetTime() * speed + phase);
}

float ease_out(float progress) {
    return 1 - powf(1 - Clamp(progress, 0, 1), 3);
}
