/* QOA: blocks of 5,120 frames, each of which decodes alone. raylib can only start at the start of one. */
#include "types/audio/codecs.h"

enum { BLOCK_FRAMES = 5120, SLICE_FRAMES = 20, HEADER_SIZE = 8, PREDICTOR_SIZE = 16, SLICE_SIZE = 8, TAPS = 4 };

static size_t block_size(const LtAudioInfo *info, size_t frames) {
    return HEADER_SIZE + info->channels * (PREDICTOR_SIZE + (frames + SLICE_FRAMES - 1) / SLICE_FRAMES * SLICE_SIZE);
}

LtStatus lt_qoa_check(LtAudioInfo *info, LtError *error) {
    LtCursor cursor = lt_cursor(info->bytes);
    lt_cursor_skip(&cursor, 4);
    const uint32_t stated_frames = lt_cursor_be32(&cursor);
    LtCursor first = cursor;
    const uint32_t layout = lt_cursor_be32(&first);
    info->coding = LT_CODING_QOA;
    info->channels = layout >> 24;
    info->sample_rate = layout & 0xFFFFFF;

    for (size_t frames = BLOCK_FRAMES; frames == BLOCK_FRAMES && lt_cursor_be32(&cursor) == layout;) {
        frames = lt_cursor_be16(&cursor);
        if (frames > BLOCK_FRAMES || lt_cursor_be16(&cursor) != block_size(info, frames)) break;
        lt_cursor_skip(&cursor, block_size(info, frames) - HEADER_SIZE);
        if (!cursor.overrun) info->frames += frames;
    }
    if (info->frames == 0 && cursor.overrun) return lt_audio_fail_cut(info, error);
    if (info->frames < stated_frames) lt_audio_warn_cut(info, stated_frames);
    return LT_OK;
}

/* Guesses a sample from the four before it. */
typedef struct Predictor {
    int64_t history[TAPS], weights[TAPS];
} Predictor;

static int16_t next_sample(Predictor *predictor, int residual) {
    int64_t guess = 0;
    for (int i = 0; i < TAPS; i++) guess += predictor->history[i] * predictor->weights[i];
    const int64_t sample = LT_MIN(LT_MAX((guess >> 13) + residual, INT16_MIN), INT16_MAX);
    for (int i = 0; i < TAPS; i++) {
        predictor->weights[i] += predictor->history[i] < 0 ? -(residual >> 4) : residual >> 4;
        predictor->history[i] = i + 1 < TAPS ? predictor->history[i + 1] : sample;
    }
    return (int16_t)sample;
}

/* A slice is a scale of 4 bits, and then 3 bits for each frame. */
static int residual_of(uint64_t slice, size_t frame) {
    static const int scales[16] = {1, 7, 21, 45, 84, 138, 211, 304, 421, 562, 731, 928, 1157, 1419, 1715, 2048};
    static const int quarters[4] = {3, 10, 18, 28};
    const unsigned code = slice >> (57 - 3 * frame) & 7;
    const int size = (scales[slice >> 60] * quarters[code >> 1] + 2) / 4;
    return code & 1 ? -size : size;
}

/* Gives one channel of a block's frames from `first` up to `end`. */
static void read_channel(LtCursor block, size_t channel, size_t channels, size_t first, size_t end, int16_t *samples) {
    Predictor predictor;
    lt_cursor_skip(&block, HEADER_SIZE + channel * PREDICTOR_SIZE);
    for (int i = 0; i < TAPS; i++) predictor.history[i] = (int16_t)lt_cursor_be16(&block);
    for (int i = 0; i < TAPS; i++) predictor.weights[i] = (int16_t)lt_cursor_be16(&block);
    lt_cursor_skip(&block, (channels - 1 - channel) * PREDICTOR_SIZE + channel * SLICE_SIZE);

    uint64_t slice = 0;
    for (size_t frame = 0; frame < end; frame++) {
        if (frame % SLICE_FRAMES == 0) {
            slice = (uint64_t)lt_cursor_be32(&block) << 32;
            slice |= lt_cursor_be32(&block);
            lt_cursor_skip(&block, (channels - 1) * SLICE_SIZE);
        }
        const int16_t sample = next_sample(&predictor, residual_of(slice, frame % SLICE_FRAMES));
        if (frame >= first) samples[(frame - first) * channels + channel] = sample;
    }
}

void lt_qoa_read(const LtAudioInfo *info, uint64_t first, size_t count, int16_t *samples) {
    while (count > 0) {
        const size_t skipped = (size_t)(first % BLOCK_FRAMES);
        const size_t taken = LT_MIN(count, BLOCK_FRAMES - skipped);
        LtCursor block = lt_cursor(info->bytes);
        lt_cursor_skip(&block, HEADER_SIZE + first / BLOCK_FRAMES * block_size(info, BLOCK_FRAMES));
        for (size_t channel = 0; channel < info->channels; channel++) {
            read_channel(block, channel, info->channels, skipped, skipped + taken, samples);
        }
        first += taken;
        count -= taken;
        samples += taken * info->channels;
    }
}
