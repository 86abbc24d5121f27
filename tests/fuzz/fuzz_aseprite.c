#include "fuzz/fuzz.h"
#include "types/aseprite_files.h"

#include "types/pixels/parse/aseprite_draw.h"

static void draw_all(const LtAseprite *sprite) {
    unsigned char *pixels = lt_allocate(NULL, 4 * sprite->width * sprite->height);
    LtError error;
    if (!pixels || sprite->frames.count == 0) abort();
    for (size_t i = 0; i < sprite->frames.count; i++) {
        if (sprite->frames.items[i].duration_ms <= 0) abort();
        if (lt_aseprite_draw(sprite, i, pixels, &error) != LT_OK && !strstr(error.cause, "chunk at byte")) abort();
    }
    lt_free(NULL, pixels);
    for (size_t i = 0; i < sprite->tags.count; i++) {
        const LtAseTag tag = sprite->tags.items[i];
        if (tag.first < 0 || tag.count < 1 || (size_t)tag.first + (size_t)tag.count > sprite->frames.count) abort();
    }
}

void fuzz_one(LtBytes input) {
    LtAseprite sprite;
    LtError error;
    if (lt_aseprite_parse(input, NULL, &(LtLimits){.image_pixels = 1 << 14}, &sprite, &error) == LT_OK) {
        draw_all(&sprite);
    } else if (!strstr(error.cause, "; ")) {
        abort();
    }
    lt_aseprite_free(&sprite);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(ase_sample());
    for (int bits = 8; bits <= 16; bits += 8) {
        AseFile file = {2, 2, .bits = bits};
        ase_palette(&file, 0, (Color[]){RED, GREEN}, 2);
        ase_layer(&file, (AseLayer){.flags = ASE_BACKGROUND});
        ase_layer(&file, (AseLayer){.mode = 9});
        ase_cel(&file, (AseCel){.width = 2, .height = 1}, (uint8_t[]){0, 1, 2, 200});
        /* A raw cel, whose pixels a fuzzer can change. */
        ase_chunk(&file, 0x2005, "222122522", (int[]){1, 0, 0, 200, 0, 0, 0, 2, 1}, bytes_of("\1\xFF\2\x80"));
        add(ase_finish(&file));
    }
}
