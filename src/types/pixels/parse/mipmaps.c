#include "types/pixels/parse/mipmaps.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { STEP_PIXELS = 32768, WHOLE = 256 };

size_t lt_level_side(size_t side, size_t level) {
    return LT_MAX(side >> level, 1);
}

size_t lt_level_count(size_t width, size_t height) {
    size_t count = 1;
    while ((width | height) >> count) count++;
    return count;
}

static size_t level_size(size_t width, size_t height, size_t level) {
    return 4 * lt_level_side(width, level) * lt_level_side(height, level);
}

size_t lt_mipmaps_size(size_t width, size_t height) {
    size_t size = 0;
    for (size_t level = lt_level_count(width, height) - 1; level > 0; level--) size += level_size(width, height, level);
    return size;
}

static void fill_light(LtMipmapper *mipmapper) {
    for (int i = 0; i < 256; i++) {
        double light = i;
        if (mipmapper->space.srgb)
            light = 65535 * (i <= 10 ? i / 255.0 / 12.92 : pow((i / 255.0 + 0.055) / 1.055, 2.4));
        mipmapper->light[i] = (uint16_t)(light + 0.5);
    }
}

/* The byte whose light is nearest. */
static unsigned char from_light(const LtMipmapper *mipmapper, unsigned light) {
    if (!mipmapper->space.srgb) return (unsigned char)light;
    unsigned byte = 0;
    for (unsigned bit = 128; bit > 0; bit /= 2) {
        byte += 2 * light >= (unsigned)mipmapper->light[byte + bit - 1] + mipmapper->light[byte + bit] ? bit : 0;
    }
    return (unsigned char)byte;
}

static void premultiply_row(const LtMipmapper *mipmapper, unsigned char *pixel) {
    for (size_t x = 0; x < mipmapper->width; x++, pixel += 4) {
        const unsigned alpha = pixel[3];
        if (alpha == 255) continue;
        for (int c = 0; c < 3; c++) pixel[c] = from_light(mipmapper, (mipmapper->light[pixel[c]] * alpha + 127) / 255);
    }
}

void lt_unpremultiply(unsigned char *pixels, size_t count, bool srgb) {
    LtMipmapper tables = {.space.srgb = srgb};
    fill_light(&tables);
    for (unsigned char *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        const unsigned alpha = pixel[3];
        for (int c = 0; c < 3 && alpha != 0 && alpha != 255; c++) {
            const unsigned light = (tables.light[pixel[c]] * 255U + alpha / 2) / alpha;
            pixel[c] = from_light(&tables, LT_MIN(light, tables.light[255]));
        }
    }
}

/* The pixels of a row or column that one pixel of the next level covers, and how much of each, out of WHOLE. */
typedef struct Span {
    size_t first, count;
    uint32_t shares[3];
} Span;

static Span span_of(size_t side, size_t position) {
    if (side == 1) return (Span){0, 1, {WHOLE}};
    if (side % 2 == 0) return (Span){2 * position, 2, {WHOLE / 2, WHOLE / 2}};
    const uint32_t before = (uint32_t)((WHOLE * (side / 2 - position) + side / 2) / side);
    const uint32_t after = (uint32_t)((WHOLE * (position + 1) + side / 2) / side);
    return (Span){2 * position, 3, {before, WHOLE - before - after, after}};
}

static void mix(const LtMipmapper *mipmapper, const unsigned char *source, size_t width, Span across, Span down,
                unsigned char *out) {
    uint64_t plain[3] = {0}, weighted[3] = {0}, opacity = 0;
    for (size_t y = 0; y < down.count; y++) {
        const unsigned char *pixel = source + 4 * ((down.first + y) * width + across.first);
        for (size_t x = 0; x < across.count; x++, pixel += 4) {
            const uint64_t share = down.shares[y] * across.shares[x];
            opacity += share * pixel[3];
            for (int c = 0; c < 3; c++) {
                const uint64_t light = share * mipmapper->light[pixel[c]];
                plain[c] += light;
                weighted[c] += light * pixel[3];
            }
        }
    }
    const uint64_t area = WHOLE * WHOLE;
    const bool by_opacity = !mipmapper->space.premultiplied && opacity != 0 && opacity != 255 * area;
    for (int c = 0; c < 3; c++) {
        const uint64_t light = by_opacity ? (weighted[c] + opacity / 2) / opacity : (plain[c] + area / 2) / area;
        out[c] = from_light(mipmapper, (unsigned)light);
    }
    out[3] = (unsigned char)((opacity + area / 2) / area);
}

/* What `mix` gives for two pixels over two more that count alike, with two channels to each addition. */
static void mix_evenly(const unsigned char *upper, const unsigned char *lower, unsigned char *out) {
    const uint32_t mask = 0x00FF00FF;
    uint32_t pixels[4], even = 0x00020002, odd = 0x00020002;
    memcpy(pixels, upper, 8);
    memcpy(pixels + 2, lower, 8);
    for (int i = 0; i < 4; i++) {
        even += pixels[i] & mask;
        odd += pixels[i] >> 8 & mask;
    }
    const uint32_t mean = (even >> 2 & mask) | (odd >> 2 & mask) << 8;
    memcpy(out, &mean, 4);
}

static void shrink_row(const LtMipmapper *mipmapper) {
    const size_t above = mipmapper->level - 1, y = mipmapper->row;
    const size_t width = lt_level_side(mipmapper->width, above), height = lt_level_side(mipmapper->height, above);
    unsigned char *level = mipmapper->mipmaps + mipmapper->offset;
    const unsigned char *source = above ? level - 4 * width * height : mipmapper->pixels;
    const size_t count = lt_level_side(width, 1);
    const bool in_squares = width % 2 == 0 && height % 2 == 0 && !mipmapper->space.srgb;
    const Span down = span_of(height, y);

    unsigned char *out = level + 4 * y * count;
    for (size_t x = 0; x < count; x++, out += 4) {
        if (in_squares) {
            const unsigned char *upper = source + 8 * (y * width + x), *lower = upper + 4 * width;
            const bool alike = upper[3] == upper[7] && upper[3] == lower[3] && upper[3] == lower[7];
            if (alike || mipmapper->space.premultiplied) {
                mix_evenly(upper, lower, out);
                continue;
            }
        }
        mix(mipmapper, source, width, span_of(width, x), down, out);
    }
}

bool lt_mipmapper_step(LtMipmapper *mipmapper) {
    const size_t width = mipmapper->width, height = mipmapper->height;
    const size_t levels = mipmapper->mipmaps ? lt_level_count(width, height) : 1;
    if (mipmapper->level == 0 && !mipmapper->space.premultiplied) mipmapper->level = 1;
    if (mipmapper->level < levels && mipmapper->light[255] == 0) fill_light(mipmapper);

    for (size_t done = 0; done < STEP_PIXELS && mipmapper->level < levels;) {
        if (mipmapper->level == 0) {
            premultiply_row(mipmapper, mipmapper->pixels + 4 * width * mipmapper->row);
        } else {
            shrink_row(mipmapper);
        }
        done += lt_level_side(width, mipmapper->level);
        if (++mipmapper->row < lt_level_side(height, mipmapper->level)) continue;
        if (mipmapper->level > 0) mipmapper->offset += level_size(width, height, mipmapper->level);
        mipmapper->level++;
        mipmapper->row = 0;
    }
    return mipmapper->level >= levels;
}
