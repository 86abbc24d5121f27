#include "types/model/work.h"

void *lt_model_keep(LtModelWork *work, LtModelValue *value, uint64_t count, size_t size) {
    if (lt_model_spend(&work->file, count, size) != LT_OK) return NULL;
    void *memory = lt_arena_allocate(&value->arena, (size_t)count, size);
    if (!memory) lt_fail_memory(&work->file.error);
    work->bytes += (size_t)count * size;
    return memory;
}

static unsigned char to_byte(float level, bool is_linear) {
    if (!(level > 0)) return 0;
    if (level >= 1) return UINT8_MAX;
    if (is_linear) level = level <= 0.0031308F ? 12.92F * level : 1.055F * powf(level, 1 / 2.4F) - 0.055F;
    return (unsigned char)lroundf(level * UINT8_MAX);
}

Color lt_model_color(const LtModelWork *work, const float levels[4]) {
    const bool is_linear = work->converts_colors;
    return (Color){to_byte(levels[0], is_linear), to_byte(levels[1], is_linear), to_byte(levels[2], is_linear),
                   to_byte(levels[3], false)};
}
