/* MP3: a run of frames, each of which must be whole and start where the last one ended. */
#include "types/audio/parse/checks.h"

enum { HEADER_SIZE = 4, FEWEST_FRAMES = 2 };

typedef struct Frame {
    uint32_t sample_rate, channels, length;
    size_t size;       /* 0 if no frame starts here */
    size_t tag_offset; /* where an encoder's summary would be */
} Frame;

static Frame peek_frame(LtCursor cursor) {
    static const uint16_t kilobits[3][16] = {
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},  /* MPEG 1, layer III */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}, /* MPEG 1, layer II */
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};     /* MPEG 2 and 2.5 */
    static const uint32_t rates[4] = {44100, 48000, 32000};
    const uint32_t header = lt_cursor_be32(&cursor);
    const uint32_t version = header >> 19 & 3;
    const uint32_t layer = 4 - (header >> 17 & 3);
    const bool mpeg1 = version == 3;
    const uint32_t bit_rate = kilobits[mpeg1 ? layer == 2 : 2][header >> 12 & 15] * 1000U;

    Frame frame = {.sample_rate = rates[header >> 10 & 3] / (mpeg1          ? 1
                                                             : version == 2 ? 2
                                                                            : 4),
                   .channels = (header >> 6 & 3) == 3 ? 1 : 2,
                   .length = mpeg1 || layer == 2 ? 1152 : 576};
    if (header >> 21 != 0x7FF || version == 1 || (layer != 2 && layer != 3) || !bit_rate || !frame.sample_rate)
        return frame;
    frame.size = frame.length / 8 * bit_rate / frame.sample_rate + (header >> 9 & 1);
    frame.tag_offset = HEADER_SIZE + (size_t)(frame.channels == 1 ? (mpeg1 ? 17 : 9) : (mpeg1 ? 32 : 17));
    return frame;
}

/* Moves to the next place where a few frames follow one another, or run to the end. One header can be chance. */
static bool find_frames(LtCursor *cursor) {
    enum { RUN = 3 };
    for (; lt_cursor_left(cursor) >= HEADER_SIZE; lt_cursor_skip(cursor, 1)) {
        LtCursor ahead = *cursor;
        int run = 0;
        for (; run < RUN && peek_frame(ahead).size > 0; run++) lt_cursor_skip(&ahead, peek_frame(ahead).size);
        if (run == RUN || (run > 1 && lt_cursor_left(&ahead) == 0)) return true;
    }
    return false;
}

/* What most encoders write in place of the first frame's sound. */
typedef struct Summary {
    uint32_t frames;  /* after this one; 0 if there is no summary */
    uint32_t padding; /* samples that the encoder added at the two ends */
    bool by_lame;
} Summary;

static Summary read_summary(LtCursor cursor, Frame first) {
    enum { HAS_FRAMES = 1, HAS_BYTES = 2, HAS_CONTENTS = 4, HAS_QUALITY = 8 };
    lt_cursor_skip(&cursor, first.tag_offset);
    if (!lt_cursor_accept(&cursor, "Xing", 4) && !lt_cursor_accept(&cursor, "Info", 4)) return (Summary){0};
    const uint32_t flags = lt_cursor_be32(&cursor);
    Summary summary = {.frames = flags & HAS_FRAMES ? lt_cursor_be32(&cursor) : 0};
    lt_cursor_skip(&cursor,
                   (flags & HAS_BYTES ? 4U : 0) + (flags & HAS_CONTENTS ? 100U : 0) + (flags & HAS_QUALITY ? 4U : 0));
    LtCursor encoder = cursor;
    summary.by_lame = lt_cursor_accept(&encoder, "LAME", 4);
    if (lt_cursor_u8(&cursor) == 0) return summary;
    lt_cursor_skip(&cursor, 19);
    const uint32_t ends = lt_cursor_be32(&cursor);
    summary.padding = (ends >> 12 & 0xFFF) + (ends & 0xFFF);
    return summary;
}

static bool at_closing_tag(LtCursor cursor) {
    return lt_cursor_accept(&cursor, "TAG", 3) || lt_cursor_accept(&cursor, "APETAGEX", 8) ||
           lt_cursor_accept(&cursor, "LYRICSBEGIN", 11);
}

LtStatus lt_mp3_check(LtAudioInfo *info, LtError *error) {
    LtCursor cursor = lt_cursor(info->bytes);
    lt_audio_skip_tags(&cursor);
    if (!find_frames(&cursor)) {
        if (info->bytes.size < LT_SNIFF_BYTES || cursor.overrun) return lt_audio_fail_cut(info, error);
        return lt_audio_fail_damaged(info, "it has no frames at a standard bit rate", error);
    }
    const Frame first = peek_frame(cursor);
    const Summary summary = read_summary(cursor, first);

    uint64_t count = 0;
    for (Frame frame = first; frame.size > 0; frame = peek_frame(cursor), count++) {
        if (frame.sample_rate != first.sample_rate)
            return lt_audio_fail_damaged(info, "its sample rate changes", error);
        lt_cursor_skip(&cursor, frame.size);
        lt_audio_skip_tags(&cursor);
    }
    if (cursor.overrun) return lt_audio_fail_cut(info, error);
    if (!at_closing_tag(cursor) && find_frames(&cursor))
        return lt_audio_fail_damaged(info, "frames are missing", error);
    /* Some other encoders count the summary itself. */
    if (count < (uint64_t)summary.frames + summary.by_lame || count < FEWEST_FRAMES)
        return lt_audio_fail_cut(info, error);

    const uint64_t padded = (summary.frames > 0 ? summary.frames : count) * first.length;
    info->frames = padded > summary.padding ? padded - summary.padding : 0;
    info->sample_rate = first.sample_rate;
    info->channels = first.channels;
    return LT_OK;
}
