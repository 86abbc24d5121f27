#include "types/audio/codecs.h"

#include <math.h>

/* ---- Opening ---- */

static LtStatus check_format(LtAudioInfo *info, LtBuffer *made, LtError *error) {
    switch (info->format) {
    case LT_FORMAT_WAV: return lt_wav_check(info, made, error);
    case LT_FORMAT_VORBIS:
    case LT_FORMAT_OGG_OTHER: return lt_vorbis_check(info, error);
    case LT_FORMAT_MP3: return lt_mp3_check(info, made, error);
    case LT_FORMAT_QOA: return lt_qoa_check(info, error);
    case LT_FORMAT_FLAC: return lt_flac_check(info, error);
    case LT_FORMAT_XM: return lt_xm_check(info, made, error);
    case LT_FORMAT_MOD: return lt_mod_check(info, made, error);
    default: return lt_sniff_refuse(info->format, LT_MEDIUM_AUDIO, error);
    }
}

/* Tag editors put MP3's tags before audio of any format. */
static LtAudioInfo identify(LtBytes file) {
    LtCursor cursor = lt_cursor(file);
    lt_audio_skip_tags(&cursor);
    const LtBytes rest = lt_cursor_take(&cursor, lt_cursor_left(&cursor));
    LtFormat format = lt_sniff(rest);
    if (lt_sniff_medium(format) != LT_MEDIUM_AUDIO) format = lt_sniff(file);
    if (format == LT_FORMAT_UNKNOWN && lt_mp3_starts_soon(rest)) format = LT_FORMAT_MP3;
    return (LtAudioInfo){.format = format, .bytes = rest};
}

static LtStatus check_limits(const LtAudioInfo *info, LtError *error) {
    enum { LOWEST_RATE = 1000, HIGHEST_RATE = 768000, MOST_BYTES = INT32_MAX - 1024 };
    const char *name = lt_sniff_name(info->format);
    if (info->channels == 0 || info->channels > LT_MOST_AUDIO_CHANNELS) {
        return lt_fail(error, LT_UNSUPPORTED,
                       "this %s file has %u channels, and the limit is 1 to %d; export it as mono or stereo", name,
                       (unsigned)info->channels, LT_MOST_AUDIO_CHANNELS);
    }
    if (info->frames == 0) {
        return lt_fail(error, LT_BAD_DATA, "this %s file is empty: it has no samples; export it again", name);
    }
    if (info->sample_rate < LOWEST_RATE || info->sample_rate > HIGHEST_RATE) {
        return lt_fail(error, LT_UNSUPPORTED,
                       "this %s file has a sample rate of %u Hz, and the limit is %d to %d; export it at 48000", name,
                       (unsigned)info->sample_rate, LOWEST_RATE, HIGHEST_RATE);
    }
    if (info->frames > MOST_BYTES / (lt_device_sample_bits(info) / 8) / info->channels ||
        info->bytes.size > INT32_MAX) {
        return lt_fail(error, LT_TOO_LARGE, "this %s file has more than 2 GiB of samples; split it", name);
    }
    return LT_OK;
}

LtStatus lt_audio_open(LtBytes file, LtBuffer *made, LtAudioInfo *info, LtError *error) {
    *info = identify(file);
    LT_TRY(check_format(info, made, error));
    return made->failed ? lt_fail_memory(error) : check_limits(info, error);
}

/* ---- Plain samples ---- */

static uint64_t bits_at(const LtAudioInfo *info, uint64_t sample) {
    const uint32_t size = info->sample_bytes;
    const unsigned char *bytes = info->bytes.data + sample * size;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < size; i++) bits = bits << 8 | bytes[info->is_big_endian ? i : size - 1 - i];
    return bits;
}

static float float_at(const LtAudioInfo *info, uint64_t sample) {
    enum { LOUDEST = 1000 };
    const uint64_t bits = bits_at(info, sample);
    if (info->coding == LT_CODING_INTEGER) return (float)(int64_t)(bits << (64 - 8 * info->sample_bytes)) * 0x1p-63F;
    const uint32_t narrow_bits = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    const double value = info->sample_bytes == sizeof narrow ? narrow : wide;
    /* One sample that is infinite, or not a number, would stay in raylib's filters and silence the rest. */
    return isnan(value) ? 0 : (float)fmin(fmax(value, -LOUDEST), LOUDEST);
}

/* It rounds as raylib does. */
static int16_t integer_at(const LtAudioInfo *info, uint64_t sample) {
    if (info->coding == LT_CODING_FLOAT) {
        return (int16_t)((int)((fminf(fmaxf(float_at(info, sample), -1), 1) + 1) * 32767.5F) - 32768);
    }
    const uint64_t bits = bits_at(info, sample);
    return (int16_t)(info->sample_bytes < 2 ? (bits ^ 0x80) << 8 : bits >> (8 * info->sample_bytes - 16));
}

static void read_plain(const LtAudioInfo *info, uint64_t first, size_t count, int16_t *samples) {
    const uint64_t start = first * info->channels;
    if (info->sample_bytes == sizeof *samples && !info->is_big_endian) {
        memcpy(samples, info->bytes.data + start * sizeof *samples, count * info->channels * sizeof *samples);
        return;
    }
    for (size_t i = 0; i < count * info->channels; i++) samples[i] = integer_at(info, start + i);
}

/* ---- Decoding ---- */

bool lt_decoder_read(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples) {
    const LtAudioInfo *info = decoder->info;
    memset(samples, 0, count * info->channels * sizeof *samples);
    switch (info->coding) {
    case LT_CODING_VORBIS: return lt_vorbis_read(decoder, first, count, samples);
    case LT_CODING_MP3: return lt_mp3_read(decoder, first, count, samples);
    case LT_CODING_QOA: lt_qoa_read(info, first, count, samples); break;
    case LT_CODING_INTEGER:
    case LT_CODING_FLOAT: read_plain(info, first, count, samples); break;
    case LT_CODING_WHOLE:
    case LT_CODING_MODULE: break;
    }
    return true;
}

bool lt_decoder_read_for_device(LtDecoder *decoder, uint64_t first, size_t count, void *samples) {
    const LtAudioInfo *info = decoder->info;
    if (!lt_audio_is_deep(info)) return lt_decoder_read(decoder, first, count, samples);
    float *floats = samples;
    for (size_t i = 0; i < count * info->channels; i++) floats[i] = float_at(info, first * info->channels + i);
    return true;
}

void lt_decoder_close(LtDecoder *decoder) {
    lt_vorbis_close(decoder->vorbis);
    lt_free(NULL, decoder->mp3);
    *decoder = (LtDecoder){0};
}
