/* Says a word and a motto in the player's language, with the word's width. */
#include "assets.h"

#include <lantern/language.h>
#include <lantern/text.h>
#include <stdio.h>

static void start(LtGame *game) {
    lt_language_set(lt_game_store(game), NULL);
}

static void enter(LtScene *scene) {
    const char *word = lt_translate(lt_game_store(scene->game), "Hello");
    const float width = lt_text_measure(scene->assets, FONT_FONT, word, &(LtTextStyle){.size = 100}).x;
    printf("%s, %s, %.0f\n", word, lt_data(scene->assets, DATA_MOTTO).text, width);
}

static void draw(LtScene *scene) {
    const char *word = lt_translate(lt_game_store(scene->game), "Hello");
    lt_text_draw(scene->assets, FONT_FONT, word, (Vector2){50, 50}, &(LtTextStyle){.size = 100}, WHITE);
}

int main(void) {
    static const LtSceneDef words = {.name = "words", .enter = enter, .draw = draw};
    return lt_run(&(LtGameDesc){.catalog = &assets_catalog, .first_scene = &words, .start = start});
}
