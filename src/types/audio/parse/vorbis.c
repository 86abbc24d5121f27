/* Ogg Vorbis: every page must be there, in order, with the right checksum. */
#include "types/audio/parse/checks.h"

enum { LAST_PAGE = 4, CRC_OFFSET = 22, CRC_SIZE = 4, HEADER_PACKETS = 3 };

typedef struct CrcTable {
    uint32_t of_byte[256];
} CrcTable;

/* Ogg's CRC has the polynomial of zip's, with the bits in the other order. */
static void fill_crc_table(CrcTable *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte << 24;
        for (int bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc >> 31 ? 0x04C11DB7U : 0);
        table->of_byte[byte] = crc;
    }
}

static uint32_t page_crc(const CrcTable *table, LtBytes page) {
    uint32_t crc = 0;
    for (size_t i = 0; i < page.size; i++) {
        const unsigned char byte = i >= CRC_OFFSET && i < CRC_OFFSET + CRC_SIZE ? 0 : page.data[i];
        crc = crc << 8 ^ table->of_byte[crc >> 24 ^ byte];
    }
    return crc;
}

typedef struct Page {
    uint8_t flags;
    uint64_t frames_so_far;
    uint32_t stream, number;
    size_t packets; /* that end on this page */
    LtBytes body;
} Page;

static LtStatus read_page(LtCursor *cursor, const CrcTable *table, const LtAudioInfo *info, Page *page,
                          LtError *error) {
    const size_t start = cursor->position;
    LtCursor mark = lt_cursor(lt_cursor_take(cursor, 5));
    if (!cursor->overrun && !lt_cursor_accept(&mark, "OggS", 5)) {
        return lt_audio_fail_damaged(info, "a page is missing", error);
    }
    page->flags = lt_cursor_u8(cursor);
    page->frames_so_far = lt_cursor_le64(cursor);
    page->stream = lt_cursor_le32(cursor);
    page->number = lt_cursor_le32(cursor);
    const uint32_t crc = lt_cursor_le32(cursor);

    const LtBytes segments = lt_cursor_take(cursor, lt_cursor_u8(cursor));
    size_t size = 0;
    page->packets = 0;
    for (size_t i = 0; i < segments.size; i++) {
        size += segments.data[i];
        page->packets += segments.data[i] < 255;
    }
    page->body = lt_cursor_take(cursor, size);
    if (cursor->overrun) return lt_audio_fail_cut(info, error);
    if (page_crc(table, (LtBytes){cursor->bytes.data + start, cursor->position - start}) == crc) return LT_OK;
    return lt_audio_fail_damaged(info, "a page fails its checksum", error);
}

/* Returns the most frames that one packet can hold. */
static uint64_t read_identification(LtBytes packet, LtAudioInfo *info) {
    LtCursor cursor = lt_cursor(packet);
    lt_cursor_skip(&cursor, 11);
    info->channels = lt_cursor_u8(&cursor);
    info->sample_rate = lt_cursor_le32(&cursor);
    lt_cursor_skip(&cursor, 12);
    return ((uint64_t)1 << (lt_cursor_u8(&cursor) >> 4)) / 2;
}

static LtStatus fail_several_streams(LtError *error) {
    return lt_fail(error, LT_UNSUPPORTED, "this Ogg file holds several streams, and raylib plays one; encode it again");
}

LtStatus lt_vorbis_check(LtAudioInfo *info, LtError *error) {
    CrcTable table;
    fill_crc_table(&table);
    LtCursor cursor = lt_cursor(info->bytes);
    Page page = {0};
    LT_TRY(read_page(&cursor, &table, info, &page, error));
    const uint64_t packet_frames = read_identification(page.body, info);

    uint64_t packets = page.packets;
    while (!(page.flags & LAST_PAGE)) {
        const Page before = page;
        LT_TRY(read_page(&cursor, &table, info, &page, error));
        if (page.stream != before.stream) return fail_several_streams(error);
        if (page.number != before.number + 1) return lt_audio_fail_damaged(info, "a page is missing", error);
        if (page.frames_so_far != UINT64_MAX) info->frames = page.frames_so_far;
        packets += page.packets;
    }
    LtCursor next = cursor;
    if (lt_cursor_accept(&next, "OggS\0\2", 6)) return fail_several_streams(error);
    if (packets < HEADER_PACKETS || info->frames > (packets - HEADER_PACKETS) * packet_frames) {
        return lt_audio_fail_damaged(info, "it claims more samples than it holds", error);
    }
    info->bytes.size = cursor.position;
    return LT_OK;
}
