#include "sparks.h"

#include "art.h"
#include "assets.h"

#include <raymath.h>

static float random_between(float low, float high) {
    return Lerp(low, high, (float)GetRandomValue(0, 1000) / 1000);
}

void sparks_add(Sparks *sparks, Vector2 at, int count, float speed, Color color) {
    for (int i = 0; i < count; i++) {
        const Vector2 velocity =
            Vector2Rotate((Vector2){random_between(0.3f, 1) * speed, 0}, random_between(0, 2 * PI));
        sparks->items[sparks->next] = (Spark){at, velocity, random_between(0.6f, 1), color};
        sparks->next = (sparks->next + 1) % COUNT(sparks->items);
    }
}

void sparks_update(Sparks *sparks, float seconds) {
    const Vector2 updraught = {0, -36};
    for (int i = 0; i < COUNT(sparks->items); i++) {
        Spark *spark = &sparks->items[i];
        spark->velocity = Vector2Lerp(updraught, spark->velocity, expf(-3 * seconds));
        spark->position = Vector2Add(spark->position, Vector2Scale(spark->velocity, seconds));
        spark->life = fmaxf(spark->life - 0.7f * seconds, 0);
    }
}

void sparks_draw(const Sparks *sparks, LtScope *assets) {
    const Texture2D texture = lt_texture(assets, TEX_EFFECTS_SPARK);
    BeginBlendMode(BLEND_ADDITIVE);
    for (int i = 0; i < COUNT(sparks->items); i++) {
        const Spark spark = sparks->items[i];
        if (spark.life > 0) draw_sprite(texture, spark.position, spark.life, spark.color);
    }
    EndBlendMode();
}
