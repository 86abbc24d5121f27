/* Lists the packets of an MP3, so that decoding can start at any of them. */
#include "types/audio/parse/checks.h"

enum { HEADER_SIZE = 4, SMALLEST_PACKET = 24, LARGEST_PACKET = 3456, DECODER_DELAY = 529 };

typedef struct Header {
    uint32_t sample_rate; /* 0 if no packet starts here */
    uint32_t channels, frames, padding;
    uint32_t size;     /* 0 in the "free format", where only the next header tells */
    size_t tag_offset; /* where an encoder's summary would be */
} Header;

static Header peek_header(LtCursor cursor) {
    static const uint16_t kilobits[3][15] = {
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},  /* MPEG 1, layer III */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}, /* MPEG 1, layer II */
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};     /* MPEG 2 and 2.5 */
    static const uint32_t rates[4][4] = {{11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    const uint32_t bits = lt_cursor_be32(&cursor);
    const uint32_t version = bits >> 19 & 3, layer = 4 - (bits >> 17 & 3), bit_rate = bits >> 12 & 15;
    const uint32_t sample_rate = rates[version][bits >> 10 & 3];
    if (bits >> 21 != 0x7FF || (layer != 2 && layer != 3) || bit_rate == 15 || sample_rate == 0) return (Header){0};

    const bool mpeg1 = version == 3, mono = (bits >> 6 & 3) == 3;
    Header header = {sample_rate, mono ? 1 : 2, mpeg1 || layer == 2 ? 1152 : 576, bits >> 9 & 1, 0, HEADER_SIZE};
    if (bit_rate > 0) {
        header.size = header.frames * 125 * kilobits[mpeg1 ? layer == 2 : 2][bit_rate] / sample_rate + header.padding;
    }
    header.tag_offset += mono ? (mpeg1 ? 17 : 9) : (mpeg1 ? 32 : 17);
    return header;
}

/* Packets that belong together. */
typedef struct Stream {
    Header first;
    uint32_t free_size; /* without padding */
} Stream;

/* 0 if no packet of the stream starts here. */
static uint32_t peek_size(LtCursor cursor, const Stream *stream) {
    const Header header = peek_header(cursor);
    if (header.sample_rate != stream->first.sample_rate || header.frames != stream->first.frames) return 0;
    return header.size > 0 || stream->free_size == 0 ? header.size : stream->free_size + header.padding;
}

static uint32_t measure_free_size(LtCursor cursor, Header first) {
    lt_cursor_skip(&cursor, SMALLEST_PACKET);
    for (uint32_t size = SMALLEST_PACKET; size < LARGEST_PACKET && !cursor.overrun; size++) {
        const Header next = peek_header(cursor);
        if (next.sample_rate == first.sample_rate && next.size == 0) return size - first.padding;
        lt_cursor_skip(&cursor, 1);
    }
    return 0;
}

/* Moves to the next place where a few packets follow one another, or run to the end. One header can be chance. */
static bool find_stream(LtCursor *cursor, size_t last_position, Stream *stream) {
    enum { RUN = 3 };
    for (; cursor->position <= last_position && !cursor->overrun; lt_cursor_skip(cursor, 1)) {
        *stream = (Stream){.first = peek_header(*cursor)};
        if (stream->first.sample_rate == 0) continue;
        if (stream->first.size == 0) stream->free_size = measure_free_size(*cursor, stream->first);
        LtCursor ahead = *cursor;
        int run = 0;
        for (; run < RUN && peek_size(ahead, stream) > 0; run++) lt_cursor_skip(&ahead, peek_size(ahead, stream));
        const bool at_end = lt_cursor_left(&ahead) == 0 || lt_cursor_accept(&ahead, "TAG", 3);
        if (run == RUN || (run > 1 && at_end)) return true;
    }
    return false;
}

bool lt_mp3_starts_soon(LtBytes file) {
    LtCursor cursor = lt_cursor(file);
    Stream stream;
    return find_stream(&cursor, LT_SNIFF_BYTES, &stream) && stream.free_size == 0;
}

/* What most encoders write in place of the first packet's sound. */
typedef struct Summary {
    bool is_present, by_lame;
    uint32_t packets;                      /* after this one; 0 if it does not say */
    uint32_t leading_frames, extra_frames; /* that are not sound: at the start, and at both ends together */
} Summary;

static Summary read_summary(LtCursor cursor, Header first) {
    enum { HAS_PACKETS = 1, HAS_BYTES = 2, HAS_CONTENTS = 4, HAS_QUALITY = 8, CHECKSUM_SIZE = 2 };
    lt_cursor_skip(&cursor, first.tag_offset);
    /* LAME does not move it to make room for a checksum, and others do. */
    lt_cursor_accept(&cursor, "\0\0", CHECKSUM_SIZE);
    if (!lt_cursor_accept(&cursor, "Xing", 4) && !lt_cursor_accept(&cursor, "Info", 4)) return (Summary){0};
    const uint32_t flags = lt_cursor_be32(&cursor);
    Summary summary = {.is_present = true, .packets = flags & HAS_PACKETS ? lt_cursor_be32(&cursor) : 0};
    lt_cursor_skip(&cursor,
                   (flags & HAS_BYTES ? 4U : 0) + (flags & HAS_CONTENTS ? 100U : 0) + (flags & HAS_QUALITY ? 4U : 0));
    LtCursor encoder = cursor;
    summary.by_lame = lt_cursor_accept(&encoder, "LAME", 4);
    if (lt_cursor_u8(&cursor) == 0) return summary;
    lt_cursor_skip(&cursor, 19);
    const uint32_t ends = lt_cursor_be32(&cursor);
    summary.leading_frames = (ends >> 12 & 0xFFF) + DECODER_DELAY;
    summary.extra_frames = LT_MAX((ends >> 12 & 0xFFF) + (ends & 0xFFF), summary.leading_frames);
    return summary;
}

/* Moves past tags or damage to where the stream goes on. */
static bool find_more(LtCursor *cursor, Stream *stream, LtAudioInfo *info) {
    const bool at_tag = lt_cursor_accept(cursor, "TAG", 3) || lt_cursor_accept(cursor, "APETAGEX", 8);
    const size_t start = cursor->position;
    Stream next;
    if (!find_stream(cursor, SIZE_MAX, &next)) return false;
    if (next.first.sample_rate != stream->first.sample_rate || next.first.frames != stream->first.frames) {
        lt_audio_warn(info, "changes its sample rate at %.3f seconds, and the rest is left out; encode it again",
                      lt_audio_seconds(info));
        return false;
    }
    if (!at_tag) {
        lt_audio_warn(info, "is damaged at %.3f seconds, where %zu bytes are left out; copy or export it again",
                      lt_audio_seconds(info), cursor->position - start);
    }
    *stream = next;
    return true;
}

/* False if the last packet is cut. */
static bool list_packets(LtCursor cursor, Stream stream, LtAudioInfo *info, LtBuffer *packets) {
    for (;;) {
        lt_audio_skip_tags(&cursor);
        if (peek_size(cursor, &stream) == 0 && !find_more(&cursor, &stream, info)) return true;
        const LtMp3Packet packet = {(uint32_t)cursor.position, (uint16_t)peek_size(cursor, &stream),
                                    (uint16_t)stream.first.frames};
        info->channels = LT_MAX(info->channels, peek_header(cursor).channels);
        lt_cursor_skip(&cursor, packet.size);
        if (cursor.overrun) return false;
        lt_buffer_append(packets, &packet, sizeof packet);
        info->frames += packet.frames;
    }
}

LtStatus lt_mp3_check(LtAudioInfo *info, LtBuffer *made, LtError *error) {
    LtCursor cursor = lt_cursor(info->bytes);
    Stream stream;
    if (!find_stream(&cursor, SIZE_MAX, &stream)) {
        if (info->bytes.size < LT_SNIFF_BYTES) return lt_audio_fail_cut(info, error);
        return lt_audio_fail_damaged(info, "no audio is found in it", error);
    }
    const Summary summary = read_summary(cursor, stream.first);
    if (summary.is_present) lt_cursor_skip(&cursor, peek_size(cursor, &stream));
    info->coding = LT_CODING_MP3;
    info->sample_rate = stream.first.sample_rate;
    info->channels = stream.first.channels;
    const bool ends_well = list_packets(cursor, stream, info, made);
    info->packets = lt_buffer_bytes(made);
    info->leading_frames = summary.leading_frames;

    /* Some other encoders count the summary itself. */
    const uint64_t count = info->frames / stream.first.frames;
    const bool lacks_packets = count + !summary.by_lame < summary.packets;
    const uint64_t stated_frames = (uint64_t)summary.packets * stream.first.frames;
    const uint32_t extra = info->frames == stated_frames ? summary.extra_frames : summary.leading_frames;
    info->frames -= LT_MIN(info->frames, (uint64_t)extra);
    if (lacks_packets || !ends_well) {
        lt_audio_warn_cut(info, stated_frames - LT_MIN(stated_frames, (uint64_t)summary.extra_frames));
    }
    return info->frames == 0 && !ends_well ? lt_audio_fail_cut(info, error) : LT_OK;
}
