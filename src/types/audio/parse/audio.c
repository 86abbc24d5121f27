#include "types/audio/parse/checks.h"

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 768000, MOST_CHANNELS = 16 };

static LtStatus check_qoa(LtAudioInfo *info, LtBuffer *mended, LtError *error) {
    enum { FRAME_LENGTH = 5120, SLICE_LENGTH = 20, HEADER_SIZE = 8, STATE_SIZE = 16, SLICE_SIZE = 8, CHANNELS = 8 };
    LtCursor cursor = lt_cursor(info->bytes);
    lt_cursor_skip(&cursor, 4);
    info->frames = lt_cursor_be32(&cursor);
    LtCursor first = cursor;
    const uint32_t layout = lt_cursor_be32(&first);
    info->channels = layout >> 24;
    info->sample_rate = layout & 0xFFFFFF;

    size_t largest = 0;
    for (uint64_t done = 0; done < info->frames && !cursor.overrun; done += FRAME_LENGTH) {
        const size_t length = (size_t)LT_MIN(info->frames - done, (uint64_t)FRAME_LENGTH);
        const size_t slices = (length + SLICE_LENGTH - 1) / SLICE_LENGTH;
        const size_t size = HEADER_SIZE + info->channels * (STATE_SIZE + slices * SLICE_SIZE);
        const bool fits = lt_cursor_be32(&cursor) == layout && lt_cursor_be16(&cursor) == length &&
                          lt_cursor_be16(&cursor) == size && info->channels <= CHANNELS;
        if (!fits && !cursor.overrun) return lt_audio_fail_damaged(info, "a frame's header is wrong", error);
        lt_cursor_skip(&cursor, size - HEADER_SIZE);
        largest = HEADER_SIZE + info->channels * (STATE_SIZE + (size_t)FRAME_LENGTH / SLICE_LENGTH * SLICE_SIZE);
    }
    if (first.overrun || cursor.overrun) return lt_audio_fail_cut(info, error);

    /* raylib finds the end by reading a header one whole frame after the last one, so that must be there, and empty. */
    lt_buffer_append(mended, info->bytes.data, cursor.position);
    unsigned char *padding = lt_buffer_extend(mended, largest + HEADER_SIZE);
    if (padding) memset(padding, 0, largest + HEADER_SIZE);
    info->player_bytes = mended->size;
    return LT_OK;
}

/* Only decoding can tell whether all of a FLAC file is there. */
static LtStatus check_flac(LtAudioInfo *info, LtError *error) {
    LtCursor cursor = lt_cursor(info->bytes);
    lt_audio_skip_tags(&cursor);
    lt_cursor_skip(&cursor, 18);
    const uint32_t packed = lt_cursor_be32(&cursor);
    info->sample_rate = packed >> 12;
    info->channels = (packed >> 9 & 7) + 1;
    info->frames = (uint64_t)(packed & 15) << 32 | lt_cursor_be32(&cursor);
    info->streams = false; /* raylib frees a FLAC stream twice */
    return cursor.overrun ? lt_audio_fail_cut(info, error) : LT_OK;
}

static LtStatus check_format(LtAudioInfo *info, LtBuffer *mended, LtError *error) {
    switch (info->format) {
    case LT_FORMAT_WAV: return lt_wav_check(info, mended, error);
    case LT_FORMAT_VORBIS: return lt_vorbis_check(info, error);
    case LT_FORMAT_MP3: return lt_mp3_check(info, error);
    case LT_FORMAT_QOA: return check_qoa(info, mended, error);
    case LT_FORMAT_FLAC: return check_flac(info, error);
    case LT_FORMAT_XM: return lt_xm_check(info, error);
    case LT_FORMAT_MOD: return lt_mod_check(info, mended, error);
    default: return lt_sniff_refuse(info->format, LT_MEDIUM_AUDIO, error);
    }
}

LtStatus lt_audio_check(LtBytes file, LtBuffer *mended, LtAudioInfo *info, LtError *error) {
    *info = (LtAudioInfo){.format = lt_sniff(file), .bytes = file, .streams = true};
    LT_TRY(check_format(info, mended, error));
    if (mended->failed) return lt_fail_memory(error);
    if (mended->size > 0) info->bytes = lt_buffer_bytes(mended);

    const char *name = lt_sniff_name(info->format);
    if (info->frames == 0)
        return lt_fail(error, LT_BAD_DATA, "this %s file is empty: it has no samples; export it again", name);
    if (info->channels == 0 || info->channels > MOST_CHANNELS) {
        return lt_fail(error, LT_UNSUPPORTED, "this %s file has %u channels; export it as mono or stereo", name,
                       (unsigned)info->channels);
    }
    if (info->sample_rate < LOWEST_RATE || info->sample_rate > HIGHEST_RATE) {
        return lt_fail(error, LT_UNSUPPORTED, "this %s file has a sample rate of %u Hz; export it at 44100 or 48000",
                       name, (unsigned)info->sample_rate);
    }
    if (info->frames > INT32_MAX || info->bytes.size > INT32_MAX) {
        return lt_fail(error, LT_TOO_LARGE, "this %s file is longer than raylib can count; split it", name);
    }
    return LT_OK;
}
