/* The pictures that several scenes draw. Each stands on the point that it is given. */
#ifndef ART_H
#define ART_H

#include "wick.h"

/* Fills the screen. An upright one has room for only a part of the picture. */
void draw_backdrop(Texture2D texture);

/* The sky, the lake and its fireflies. */
void draw_night(LtScope *assets);
void draw_fireflies(LtScope *assets);

/* Adds a soft light to what has been drawn. */
void draw_glow(LtScope *assets, Vector2 centre, float radius, Color color, float strength);

/* Draws a whole texture around a point. */
void draw_sprite(Texture2D texture, Vector2 centre, float scale, Color tint);

/* Any number is a shape. */
void draw_stone(LtScope *assets, Vector2 at, int shape, float scale, Color tint);

/* `burning` goes from 0 to 1. */
void draw_candle(LtScope *assets, Vector2 at, float scale, float burning, Color tint);
void draw_fire(LtScope *assets, Vector2 at, float scale);

/* The clips are "idle", "cheer" and "faint". */
void animate_flame(LtScope *assets, const Skin *skin, LtAnimator *animator, const char *clip);
void draw_flame(LtScope *assets, const Skin *skin, LtAnimator animator, Vector2 at, float scale, float lean);

/* Sways between -1 and 1. */
float wave(float speed, float phase);

/* From 0 to 1, quickly at first. */
float ease_out(float progress);

#endif
