#include "types/pixels/parse/gpu_image.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

/* What a header says. Each container's function fills it, and leaves the cursor at the first level. */
typedef struct Header {
    uint32_t width, height, level_count;
    const char *unsupported; /* follows "uses" */
    bool sized_levels;       /* each level starts with its size */
} Header;

/* What one of a container's format numbers stands for. */
typedef struct Code {
    uint64_t code;
    LtBlocks blocks;
    size_t pixel_size;
    uint32_t masks[4];
} Code;

#define BLOCKS(code, kind)           \
    {                                \
        code, LT_BLOCKS_##kind, 0, { \
            0                        \
        }                            \
    }
#define RGBA(code)                             \
    {                                          \
        code, LT_BLOCKS_NONE, 4, {             \
            0xFF, 0xFF00, 0xFF0000, 0xFF000000 \
        }                                      \
    }
#define BGRA(code)                             \
    {                                          \
        code, LT_BLOCKS_NONE, 4, {             \
            0xFF0000, 0xFF00, 0xFF, 0xFF000000 \
        }                                      \
    }
#define RGB(code)                     \
    {                                 \
        code, LT_BLOCKS_NONE, 3, {    \
            0xFF, 0xFF00, 0xFF0000, 0 \
        }                             \
    }

static const char several_images[] = "several faces, layers or slices";
static const char unknown_pixels[] = "a pixel format other than DXT, ETC, PVRTC, ASTC or plain 8-bit colour";

static void look_up(const Code *codes, size_t count, uint64_t code, Header *header, LtGpuImage *image) {
    for (size_t i = 0; i < count; i++) {
        if (codes[i].code != code) continue;
        image->blocks = codes[i].blocks;
        image->pixel_size = codes[i].pixel_size;
        memcpy(image->masks, codes[i].masks, sizeof image->masks);
        return;
    }
    header->unsupported = unknown_pixels;
}

static void read_dds(LtCursor *cursor, Header *header, LtGpuImage *image) {
    enum { HAS_ALPHA = 0x3, HAS_CODE = 0x4, GREY = 0x20000, CUBE_OR_VOLUME = 0x200200 };
    enum { DXT1 = 0x31545844, DXT3 = 0x33545844, DXT5 = 0x35545844, DX10 = 0x30315844 };
    static const Code codes[] = {BLOCKS(DXT1, DXT1), BLOCKS(DXT3, DXT3), BLOCKS(DXT5, DXT5)};
    static const Code dxgi_codes[] = {
        RGBA(28),         RGBA(29),         BLOCKS(71, DXT1_ALPHA), BLOCKS(72, DXT1_ALPHA),
        BLOCKS(74, DXT3), BLOCKS(75, DXT3), BLOCKS(77, DXT5),       BLOCKS(78, DXT5),
        BGRA(87),         BGRA(91)};
    lt_cursor_seek(cursor, 12);
    header->height = lt_cursor_le32(cursor);
    header->width = lt_cursor_le32(cursor);
    lt_cursor_seek(cursor, 28);
    header->level_count = lt_cursor_le32(cursor);
    lt_cursor_seek(cursor, 80);
    const uint32_t flags = lt_cursor_le32(cursor), code = lt_cursor_le32(cursor), bits = lt_cursor_le32(cursor);
    for (int c = 0; c < 4; c++) image->masks[c] = lt_cursor_le32(cursor);
    lt_cursor_seek(cursor, 112);
    if (lt_cursor_le32(cursor) & CUBE_OR_VOLUME) header->unsupported = several_images;
    lt_cursor_seek(cursor, 128);

    if (!(flags & HAS_CODE)) {
        if (bits == 0 || bits > 32 || bits % 8) header->unsupported = unknown_pixels;
        if (flags & GREY) image->masks[1] = image->masks[2] = image->masks[0];
        if (!(flags & HAS_ALPHA)) image->masks[3] = 0;
        image->pixel_size = bits / 8;
    } else if (code == DX10) {
        look_up(dxgi_codes, LT_COUNT(dxgi_codes), lt_cursor_le32(cursor), header, image);
        lt_cursor_skip(cursor, 8);
        if (lt_cursor_le32(cursor) > 1) header->unsupported = several_images;
        lt_cursor_skip(cursor, 4);
    } else {
        look_up(codes, LT_COUNT(codes), code, header, image);
        if (code == DXT1 && flags & HAS_ALPHA) image->blocks = LT_BLOCKS_DXT1_ALPHA;
    }
}

static void read_ktx(LtCursor *cursor, Header *header, LtGpuImage *image) {
    enum { UNSIGNED_BYTE = 0x1401, BIG_ENDIAN_MARK = 0x01020304 };
    static const Code codes[] = {BLOCKS(0x83F0, DXT1),
                                 BLOCKS(0x83F1, DXT1_ALPHA),
                                 BLOCKS(0x83F2, DXT3),
                                 BLOCKS(0x83F3, DXT5),
                                 BLOCKS(0x8D64, ETC1),
                                 BLOCKS(0x9274, ETC2),
                                 BLOCKS(0x9278, ETC2_ALPHA),
                                 BLOCKS(0x8C00, PVRTC),
                                 BLOCKS(0x8C02, PVRTC_ALPHA),
                                 BLOCKS(0x93B0, ASTC_4X4),
                                 BLOCKS(0x93B7, ASTC_8X8),
                                 RGB(0x1907),
                                 RGBA(0x1908),
                                 BGRA(0x80E1)};
    lt_cursor_seek(cursor, 12);
    const uint32_t mark = lt_cursor_le32(cursor), type = lt_cursor_le32(cursor);
    lt_cursor_skip(cursor, 4);
    const uint32_t layout = lt_cursor_le32(cursor), internal_format = lt_cursor_le32(cursor);
    look_up(codes, LT_COUNT(codes), type == UNSIGNED_BYTE ? layout : internal_format, header, image);
    lt_cursor_skip(cursor, 4);
    header->width = lt_cursor_le32(cursor);
    header->height = lt_cursor_le32(cursor);
    for (int i = 0; i < 3; i++) {
        if (lt_cursor_le32(cursor) > 1) header->unsupported = several_images;
    }
    header->level_count = lt_cursor_le32(cursor);
    header->sized_levels = true;
    image->row_alignment = 4;
    if (type != UNSIGNED_BYTE && image->blocks == LT_BLOCKS_NONE) header->unsupported = unknown_pixels;
    if (mark == BIG_ENDIAN_MARK) {
        header->unsupported = "big-endian numbers";
    } else {
        lt_cursor_skip(cursor, lt_cursor_le32(cursor));
    }
}

static void read_pkm(LtCursor *cursor, Header *header, LtGpuImage *image) {
    static const Code codes[] = {BLOCKS(0, ETC1), BLOCKS(1, ETC2), BLOCKS(3, ETC2_ALPHA)};
    lt_cursor_seek(cursor, 6);
    look_up(codes, LT_COUNT(codes), lt_cursor_be16(cursor), header, image);
    lt_cursor_skip(cursor, 4);
    header->width = lt_cursor_be16(cursor);
    header->height = lt_cursor_be16(cursor);
}

static void read_pvr(LtCursor *cursor, Header *header, LtGpuImage *image) {
    static const Code codes[] = {BLOCKS(2, PVRTC),        BLOCKS(3, PVRTC_ALPHA),  BLOCKS(6, ETC1),
                                 BLOCKS(7, DXT1_ALPHA),   BLOCKS(9, DXT3),         BLOCKS(11, DXT5),
                                 BLOCKS(22, ETC2),        BLOCKS(23, ETC2_ALPHA),  BLOCKS(27, ASTC_4X4),
                                 BLOCKS(34, ASTC_8X8),    RGB(0x0008080800626772), RGBA(0x0808080861626772),
                                 BGRA(0x0808080861726762)};
    lt_cursor_seek(cursor, 8);
    look_up(codes, LT_COUNT(codes), lt_cursor_le64(cursor), header, image);
    lt_cursor_skip(cursor, 8);
    header->height = lt_cursor_le32(cursor);
    header->width = lt_cursor_le32(cursor);
    for (int i = 0; i < 3; i++) {
        if (lt_cursor_le32(cursor) > 1) header->unsupported = several_images;
    }
    header->level_count = lt_cursor_le32(cursor);
    lt_cursor_skip(cursor, lt_cursor_le32(cursor));
}

static uint32_t read_le24(LtCursor *cursor) {
    const uint32_t low = lt_cursor_le16(cursor);
    return low | (uint32_t)lt_cursor_u8(cursor) << 16;
}

static void read_astc(LtCursor *cursor, Header *header, LtGpuImage *image) {
    const bool small = lt_cursor_accept(cursor, "\x13\xAB\xA1\x5C\4\4\1", 7);
    if (!small && !lt_cursor_accept(cursor, "\x13\xAB\xA1\x5C\x08\x08\1", 7)) {
        header->unsupported = "blocks other than 4 x 4 or 8 x 8";
    }
    image->blocks = small ? LT_BLOCKS_ASTC_4X4 : LT_BLOCKS_ASTC_8X8;
    lt_cursor_seek(cursor, 7);
    header->width = read_le24(cursor);
    header->height = read_le24(cursor);
    if (read_le24(cursor) > 1) header->unsupported = several_images;
}

static void (*const readers[LT_FORMAT_COUNT])(LtCursor *, Header *, LtGpuImage *) = {
    [LT_FORMAT_DDS] = read_dds, [LT_FORMAT_KTX] = read_ktx,   [LT_FORMAT_PKM] = read_pkm,
    [LT_FORMAT_PVR] = read_pvr, [LT_FORMAT_ASTC] = read_astc,
};

bool lt_gpu_image_is(LtFormat format) {
    return readers[format] != NULL;
}

static size_t row_size(const LtGpuImage *image, size_t width) {
    return (width * image->pixel_size + image->row_alignment - 1) / image->row_alignment * image->row_alignment;
}

LtStatus lt_gpu_image_open(LtBytes file, LtFormat format, const LtLimits *limits, LtGpuImage *image, LtError *error) {
    LtCursor cursor = lt_cursor(file);
    Header header = {0};
    *image = (LtGpuImage){.row_alignment = 1};
    readers[format](&cursor, &header, image);
    if (cursor.overrun) return lt_image_fail_cut(format, error);
    if (header.unsupported) return lt_image_fail_unsupported(format, header.unsupported, error);
    LT_TRY(lt_image_check_size(header.width, header.height, limits, error));

    image->width = header.width;
    image->height = header.height;
    image->level_count = LT_MAX(header.level_count, 1);
    if (image->level_count > lt_level_count(image->width, image->height)) {
        return lt_image_fail_damaged(format, "it has more mipmaps than its size allows", error);
    }
    for (size_t level = 0; level < image->level_count; level++) {
        const size_t width = lt_level_side(image->width, level), height = lt_level_side(image->height, level);
        if (header.sized_levels) lt_cursor_skip(&cursor, 4);
        image->levels[level] = lt_cursor_take(&cursor, image->blocks ? lt_blocks_size(image->blocks, width, height)
                                                                     : row_size(image, width) * height);
    }
    return cursor.overrun ? lt_image_fail_cut(format, error) : LT_OK;
}

static unsigned char channel_of(uint32_t pixel, uint32_t mask, unsigned char absent) {
    return (unsigned char)(mask ? ((uint64_t)(pixel & mask) * 255 + mask / 2) / mask : absent);
}

void lt_gpu_image_unpack(const LtGpuImage *image, unsigned char *pixels) {
    for (size_t y = 0; y < image->height; y++) {
        const unsigned char *row = image->levels[0].data + y * row_size(image, image->width);
        for (size_t x = 0; x < image->width; x++) {
            uint32_t pixel = 0;
            for (size_t i = 0; i < image->pixel_size; i++) pixel |= (uint32_t)*row++ << 8 * i;
            for (int c = 0; c < 4; c++) *pixels++ = channel_of(pixel, image->masks[c], c == 3 ? 255 : 0);
        }
    }
}
