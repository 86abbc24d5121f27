#include "base/defaults.h"

#include "base/memory.h"

#define FIELD(name) #name, offsetof(LtLimits, name)

static const struct {
    const char *name;
    size_t offset, usual;
} fields[] = {
    {FIELD(file_bytes), 1024 * LT_MIB},
    {FIELD(image_side), 32768},
    {FIELD(image_pixels), (size_t)8192 * 8192},
    {FIELD(sound_bytes), 256 * LT_MIB},
    {FIELD(mount_entries), 1000000},
    {FIELD(dependency_depth), 64},
    {FIELD(glyphs), 65536},
    {FIELD(frames), 65536},
    {FIELD(mod_bytes), 1024 * LT_MIB},
    {FIELD(map_cells), (size_t)8192 * 8192},
    {FIELD(glyph_bytes), 32 * LT_MIB},
};
_Static_assert(LT_COUNT(fields) == LT_LIMIT_COUNT, "each field of LtLimits needs a row");

const char *lt_limit_name(size_t number) {
    return fields[number].name;
}

size_t *lt_limit_in(LtLimits *limits, size_t number) {
    return (size_t *)(void *)((char *)limits + fields[number].offset);
}

LtLimits lt_limits_or(LtLimits limits, LtLimits other) {
    for (size_t i = 0; i < LT_LIMIT_COUNT; i++) {
        if (*lt_limit_in(&limits, i) == 0) *lt_limit_in(&limits, i) = *lt_limit_in(&other, i);
    }
    return limits;
}

LtLimits lt_limits_or_defaults(const LtLimits *limits) {
    LtLimits filled = limits ? *limits : (LtLimits){0};
    for (size_t i = 0; i < LT_LIMIT_COUNT; i++) {
        if (*lt_limit_in(&filled, i) == 0) *lt_limit_in(&filled, i) = fields[i].usual;
    }
    return filled;
}

float lt_exactly(float number) {
    return number == 0 ? LT_ZERO : number;
}
