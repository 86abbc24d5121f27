#include "types/sprite/parse/sprite_options.h"

#include "formats/words.h"

/* Returns how many numbers there are between the commas, or 0 if there are too many or something else. */
static size_t read_numbers(const char *text, float *numbers, size_t most) {
    LtCursor rest = lt_cursor((LtBytes){(const unsigned char *)text, strlen(text)});
    size_t count = 0;
    do {
        LtCursor part = lt_cursor(lt_take_until(&rest, ","));
        double number = 0;
        if (count == most || !lt_word_to_number(lt_take_rest(&part), &number)) return 0;
        numbers[count++] = (float)number;
    } while (lt_cursor_accept(&rest, ",", 1));
    return count;
}

bool lt_pivot_read(const char *text, float pivot[2]) {
    return read_numbers(text, pivot, 2) == 2;
}

bool lt_nine_patch_read(const char *text, float borders[4]) {
    const size_t count = read_numbers(text, borders, 4);
    for (size_t i = 1; count == 1 && i < 4; i++) borders[i] = borders[0];
    return (count == 1 || count == 4) && borders[0] >= 0 && borders[1] >= 0 && borders[2] >= 0 && borders[3] >= 0;
}
