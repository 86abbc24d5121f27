#include "types/pixels/parse/gpu_image.h"

#include "base/cursor.h"
#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

/* What a header says. Each container's function fills it, and leaves the cursor at the first level. */
typedef struct Header {
    uint32_t width, height, level_count;
    const char *unsupported; /* follows "uses" */
    bool has_several_images; /* faces, layers or slices */
    bool sized_levels;       /* each level starts with its size */
} Header;

/* What one of a container's format numbers stands for. */
typedef struct Code {
    uint64_t code;
    LtBlocks blocks;
    size_t pixel_size;
    uint32_t masks[4];
} Code;

/* clang-format off */
#define BLOCKS(code, kind) {code, LT_BLOCKS_##kind, 0, {0}}
#define PLAIN(code, size, red, green, blue, alpha) {code, LT_BLOCKS_NONE, size, {red, green, blue, alpha}}
/* clang-format on */
#define RGBA(code) PLAIN(code, 4, 0xFF, 0xFF00, 0xFF0000, 0xFF000000)
#define BGRA(code) PLAIN(code, 4, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
#define BGRX(code) PLAIN(code, 4, 0xFF0000, 0xFF00, 0xFF, 0)
#define RGB(code) PLAIN(code, 3, 0xFF, 0xFF00, 0xFF0000, 0)
#define BGR(code) PLAIN(code, 3, 0xFF0000, 0xFF00, 0xFF, 0)
#define GREY(code) PLAIN(code, 1, 0xFF, 0xFF, 0xFF, 0)
#define GREY_ALPHA(code) PLAIN(code, 2, 0xFF, 0xFF, 0xFF, 0xFF00)
#define RGB565(code) PLAIN(code, 2, 0xF800, 0x7E0, 0x1F, 0)
#define RGBA4444(code) PLAIN(code, 2, 0xF000, 0xF00, 0xF0, 0xF)
#define RGBA5551(code) PLAIN(code, 2, 0xF800, 0x7C0, 0x3E, 0x1)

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
    enum { HAS_ALPHA = 0x3, HAS_CODE = 0x4, IS_GREY = 0x20000, CUBE_OR_VOLUME = 0x200200 };
    enum { DXT1 = 0x31545844, DXT3 = 0x33545844, DXT5 = 0x35545844, DX10 = 0x30315844 };
    /* Direct3D gives DXT1 its transparency whatever the flags say, so Photoshop and others set none. */
    static const Code codes[] = {BLOCKS(DXT1, DXT1_ALPHA), BLOCKS(DXT3, DXT3), BLOCKS(DXT5, DXT5)};
    static const Code dxgi_codes[] = {RGBA(28),
                                      RGBA(29),
                                      BLOCKS(71, DXT1_ALPHA),
                                      BLOCKS(72, DXT1_ALPHA),
                                      BLOCKS(74, DXT3),
                                      BLOCKS(75, DXT3),
                                      BLOCKS(77, DXT5),
                                      BLOCKS(78, DXT5),
                                      BGRA(87),
                                      BGRA(91),
                                      BGRX(88),
                                      BGRX(93),
                                      RGB565(85)};
    lt_cursor_seek(cursor, 12);
    header->height = lt_cursor_le32(cursor);
    header->width = lt_cursor_le32(cursor);
    lt_cursor_seek(cursor, 28);
    header->level_count = lt_cursor_le32(cursor);
    lt_cursor_seek(cursor, 80);
    const uint32_t flags = lt_cursor_le32(cursor), code = lt_cursor_le32(cursor), bits = lt_cursor_le32(cursor);
    for (int c = 0; c < 4; c++) image->masks[c] = lt_cursor_le32(cursor);
    lt_cursor_seek(cursor, 112);
    header->has_several_images = lt_cursor_le32(cursor) & CUBE_OR_VOLUME;
    lt_cursor_seek(cursor, 128);

    if (!(flags & HAS_CODE)) {
        /* Pillow writes the masks of grey as if a pixel had 32 bits. */
        if (flags & IS_GREY && bits <= 16 && (image->masks[0] | image->masks[3]) >> bits) {
            image->masks[0] = 0xFF;
            image->masks[3] = 0xFF00;
        }
        if (flags & IS_GREY) image->masks[1] = image->masks[2] = image->masks[0];
        if (!(flags & HAS_ALPHA)) image->masks[3] = 0;
        const bool has_masks = image->masks[0] || image->masks[3];
        if (bits == 0 || bits > 32 || bits % 8 || !has_masks) header->unsupported = unknown_pixels;
        image->pixel_size = bits / 8;
    } else if (code == DX10) {
        look_up(dxgi_codes, LT_COUNT(dxgi_codes), lt_cursor_le32(cursor), header, image);
        lt_cursor_skip(cursor, 8);
        header->has_several_images |= lt_cursor_le32(cursor) > 1;
        lt_cursor_skip(cursor, 4);
    } else {
        look_up(codes, LT_COUNT(codes), code, header, image);
    }
}

static void read_ktx_pair(LtCursor pair, LtGpuImage *image) {
    if (!lt_cursor_accept(&pair, "KTXorientation\0S=", 17)) return;
    image->from_right = lt_cursor_u8(&pair) == 'l';
    image->from_bottom = lt_cursor_accept(&pair, ",T=u", 4);
}

static void read_ktx(LtCursor *cursor, Header *header, LtGpuImage *image) {
    enum { UNSIGNED_BYTE = 0x1401 };
    /* Each kind of block has a second number for sRGB. The bytes are the same, and the option `srgb` decides. */
    static const Code blocks[] = {BLOCKS(0x83F0, DXT1),        BLOCKS(0x8C4C, DXT1),       BLOCKS(0x83F1, DXT1_ALPHA),
                                  BLOCKS(0x8C4D, DXT1_ALPHA),  BLOCKS(0x83F2, DXT3),       BLOCKS(0x8C4E, DXT3),
                                  BLOCKS(0x83F3, DXT5),        BLOCKS(0x8C4F, DXT5),       BLOCKS(0x9274, ETC2),
                                  BLOCKS(0x9275, ETC2),        BLOCKS(0x9278, ETC2_ALPHA), BLOCKS(0x9279, ETC2_ALPHA),
                                  BLOCKS(0x8C00, PVRTC),       BLOCKS(0x8A55, PVRTC),      BLOCKS(0x8C02, PVRTC_ALPHA),
                                  BLOCKS(0x8A57, PVRTC_ALPHA), BLOCKS(0x93B0, ASTC_4X4),   BLOCKS(0x93D0, ASTC_4X4),
                                  BLOCKS(0x93B7, ASTC_8X8),    BLOCKS(0x93D7, ASTC_8X8),   BLOCKS(0x8D64, ETC1)};
    static const Code layouts[] = {RGB(0x1907),  RGB(0x8C40),  RGBA(0x1908), RGBA(0x8C42),      BGR(0x80E0),
                                   BGRA(0x80E1), GREY(0x1903), GREY(0x1909), GREY_ALPHA(0x190A)};
    static const Code packings[] = {RGB565(0x8363), RGBA4444(0x8033), RGBA5551(0x8034)};
    lt_cursor_seek(cursor, 12);
    const bool little_endian = lt_cursor_le32(cursor) != 0x01020304;
    uint32_t (*read32)(LtCursor *) = lt_cursor_be32;
    if (little_endian) read32 = lt_cursor_le32;
    const uint32_t type = read32(cursor);
    lt_cursor_skip(cursor, 4);
    const uint32_t layout = read32(cursor), internal_format = read32(cursor);
    if (type == UNSIGNED_BYTE) {
        look_up(layouts, LT_COUNT(layouts), layout, header, image);
    } else if (type != 0 && little_endian) {
        look_up(packings, LT_COUNT(packings), type, header, image);
    } else {
        look_up(blocks, LT_COUNT(blocks), internal_format, header, image);
    }
    lt_cursor_skip(cursor, 4);
    header->width = read32(cursor);
    const uint32_t height = read32(cursor);
    header->height = LT_MAX(height, 1); /* 0 means a texture of one dimension */
    for (int i = 0; i < 3; i++) header->has_several_images |= read32(cursor) > 1;
    header->level_count = read32(cursor);
    header->sized_levels = true;
    image->row_alignment = 4;
    for (LtCursor pairs = lt_cursor(lt_cursor_take(cursor, read32(cursor))); lt_cursor_left(&pairs) > 0;) {
        const uint32_t size = read32(&pairs);
        read_ktx_pair(lt_cursor(lt_cursor_take(&pairs, size)), image);
        lt_cursor_skip(&pairs, (4 - size % 4) % 4);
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
    static const Code codes[] = {BLOCKS(2, PVRTC),
                                 BLOCKS(3, PVRTC_ALPHA),
                                 BLOCKS(6, ETC1),
                                 BLOCKS(7, DXT1_ALPHA),
                                 BLOCKS(9, DXT3),
                                 BLOCKS(11, DXT5),
                                 BLOCKS(22, ETC2),
                                 BLOCKS(23, ETC2_ALPHA),
                                 BLOCKS(27, ASTC_4X4),
                                 BLOCKS(34, ASTC_8X8),
                                 RGB(0x0008080800626772),
                                 RGBA(0x0808080861626772),
                                 BGRA(0x0808080861726762),
                                 GREY(0x000000080000006C),
                                 GREY_ALPHA(0x000008080000616C),
                                 RGB565(0x0005060500626772),
                                 RGBA4444(0x0404040461626772),
                                 RGBA5551(0x0105050561626772)};
    lt_cursor_seek(cursor, 8);
    look_up(codes, LT_COUNT(codes), lt_cursor_le64(cursor), header, image);
    lt_cursor_skip(cursor, 8);
    header->height = lt_cursor_le32(cursor);
    header->width = lt_cursor_le32(cursor);
    for (int i = 0; i < 3; i++) header->has_several_images |= lt_cursor_le32(cursor) > 1;
    header->level_count = lt_cursor_le32(cursor);
    for (LtCursor notes = lt_cursor(lt_cursor_take(cursor, lt_cursor_le32(cursor))); lt_cursor_left(&notes) > 0;) {
        const bool is_orientation = lt_cursor_le64(&notes) == 0x303525650; /* "PVR\3", and the key 3 */
        LtCursor note = lt_cursor(lt_cursor_take(&notes, lt_cursor_le32(&notes)));
        if (!is_orientation) continue;
        image->from_right = lt_cursor_u8(&note);
        image->from_bottom = lt_cursor_u8(&note);
    }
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
    header->has_several_images = read_le24(cursor) > 1;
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
    size_t wanted = LT_MIN(LT_MAX(header.level_count, 1), lt_level_count(image->width, image->height));
    if (header.has_several_images) {
        wanted = 1;
        image->flaw = "the file holds several faces, layers or slices, and only the first is used; save each as an "
                      "image of its own, or a cubemap's faces side by side in one image";
    }
    for (; image->level_count < wanted; image->level_count++) {
        const size_t level = image->level_count;
        const size_t width = lt_level_side(image->width, level), height = lt_level_side(image->height, level);
        if (header.sized_levels) lt_cursor_skip(&cursor, 4);
        image->levels[level] = lt_cursor_take(&cursor, image->blocks ? lt_blocks_size(image->blocks, width, height)
                                                                     : row_size(image, width) * height);
        if (!cursor.overrun) continue;
        if (level == 0) return lt_image_fail_cut(format, error);
        image->flaw = "the image has all its pixels, but is cut short in its mipmaps; copy or export it again";
        break;
    }
    return LT_OK;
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
