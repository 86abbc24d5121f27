#include "types/gl/parse/sampler.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

LtSamplerText lt_sampler_write(unsigned flags) {
    LtSamplerText written = {""};
    for (const char *word = LT_SAMPLER_WORDS; *word; flags >>= 1) {
        const size_t length = strcspn(word, " "), used = strlen(written.text);
        if (flags & 1) {
            snprintf(written.text + used, sizeof written.text - used, "%s%.*s", used ? "," : "", (int)length, word);
        }
        word += length + (word[length] == ' ');
    }
    return written;
}

bool lt_sampler_read(const char *text, unsigned *flags) {
    *flags = 0;
    while (*text) {
        LtSamplerText word;
        const size_t length = strcspn(text, ",");
        snprintf(word.text, sizeof word.text, "%.*s", (int)LT_MIN(length, sizeof word.text - 1), text);
        const int position = lt_word_index(LT_SAMPLER_WORDS, word.text);
        if (position < 0) return false;
        *flags |= 1U << position;
        text += length + (text[length] == ',');
    }
    return true;
}
