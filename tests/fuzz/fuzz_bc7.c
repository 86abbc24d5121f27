#include "fuzz/fuzz.h"

#include "support/testing.h"
#include "types/pixels/parse/bc7.h"
#include "types/pixels/tool/bc7_encode.h"

/* The input is taken for a row of blocks, and then for a column of pixels. */
void fuzz_one(LtBytes input) {
    const size_t count = LT_MIN(input.size / LT_BC7_BLOCK_SIZE, (size_t)16), width = 4 * count - (count > 0);
    unsigned char *pixels = lt_allocate(NULL, 4 * width * 3), blocks[4 * LT_BC7_BLOCK_SIZE], decoded[16][4][4];
    LtError error;
    require(lt_bc7_decode(input.data, width, 3, pixels, &error) ==
            lt_bc7_check(input.data, count * LT_BC7_BLOCK_SIZE, &error));
    lt_free(NULL, pixels);

    lt_bc7_encode((LtPicture){input.data, 4, count}, input.size % 2, blocks);
    require(lt_bc7_decode(blocks, 4, count, decoded[0][0], &error) == LT_OK);
    for (size_t i = 0; i < 4 * count; i++) {
        const unsigned char alpha = input.data[4 * i + 3];
        require((alpha != 0 && alpha != 255) || decoded[i / 4][i % 4][3] == alpha);
    }
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static unsigned char blocks[6][LT_BC7_BLOCK_SIZE] = {{2, 7, 9, 255}, {8, 1},    {0xB0, 3},
                                                         {0x60, 200},    {0x40, 5}, {0x80, 255}};
    add((LtBytes){blocks[0], sizeof blocks});
}
