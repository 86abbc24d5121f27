#include "types/audio/parse/loop_options.h"

#include "formats/words.h"

bool lt_loop_option_read(const char *text, double *seconds) {
    const LtBytes word = {(const unsigned char *)text, strlen(text)};
    return lt_word_to_number(word, seconds) && *seconds >= 0 && *seconds < 1e9;
}

static bool is_seconds(const char *text) {
    double seconds;
    return lt_loop_option_read(text, &seconds);
}

const LtOptionRow lt_loop_options[] = {
    {.key = "loop_start", .kind = LT_OPTION_OTHER, .accepts = is_seconds, .wanted = LT_LOOP_OPTION_WANTED},
    {.key = "loop_end", .kind = LT_OPTION_OTHER, .accepts = is_seconds, .wanted = LT_LOOP_OPTION_WANTED},
    {0},
};
