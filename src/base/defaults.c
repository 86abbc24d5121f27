#include "base/defaults.h"

#include "base/memory.h"

LtLimits lt_limits_or_defaults(const LtLimits *limits) {
    LtLimits filled = limits ? *limits : (LtLimits){0};
    if (!filled.file_bytes) filled.file_bytes = 1024 * LT_MIB;
    if (!filled.image_side) filled.image_side = 16384;
    if (!filled.image_pixels) filled.image_pixels = (size_t)8192 * 8192;
    if (!filled.sound_bytes) filled.sound_bytes = 256 * LT_MIB;
    if (!filled.mount_entries) filled.mount_entries = 1000000;
    if (!filled.dependency_depth) filled.dependency_depth = 64;
    if (!filled.glyphs) filled.glyphs = 65536;
    if (!filled.frames) filled.frames = 65536;
    return filled;
}
