#include "support/audio_files.h"

#include "types/audio/parse/audio.h"

enum { PATTERNS = 2, ROWS = 64, CHANNELS = 4, CYCLE = 32, ONE_TICK_A_ROW = 0xF01 };

/* By its series, which spares the tests that need no raylib from linking the maths library. */
static double sine_of_turns(double turns) {
    const double x = (turns - (double)(long)(turns + 0.5)) * 6.283185307179586;
    double term = x;
    double sum = x;
    for (int n = 3; n < 20; n += 2) sum += term *= -x * x / (n * (n - 1));
    return sum;
}

static LtBytes make_wav(double seconds, uint32_t sample_rate, uint32_t channels) {
    LtBuffer samples = {0};
    LtBuffer wav = {0};
    for (size_t i = 0; i < (size_t)(seconds * sample_rate); i++) {
        const int16_t sample = (int16_t)(16384 * sine_of_turns((double)i * TONE_HZ / sample_rate));
        for (uint32_t channel = 0; channel < channels; channel++) lt_buffer_append_le(&samples, (uint16_t)sample, 2);
    }
    lt_wav_write(&wav, sample_rate, channels, 16, lt_buffer_bytes(&samples));
    lt_buffer_free(&samples);
    return keep_bytes(&wav);
}

LtBytes tone_wav(double seconds, uint32_t sample_rate) {
    return make_wav(seconds, sample_rate, 1);
}

LtBytes encode(LtBytes wav, const char *command) {
    static const char *folder;
    if (!folder) folder = scratch_folder();
    write_file(folder, "in.wav", wav.data, wav.size);
    const Run encoder = run("cd '%s' && { %s; } >out", folder, command);
    if (encoder.status != 0) fail_msg("%s: %s", command, encoder.err);
    return read_file(format("%s/out", folder));
}

LtBytes encode_tone(const char *command) {
    static LtBytes wav;
    if (!wav.data) wav = make_wav(0.5, 44100, 2);
    return encode(wav, command);
}

static void append_zeros(LtBuffer *out, size_t count) {
    for (size_t i = 0; i < count; i++) lt_buffer_append_le(out, 0, 1);
}

LtBytes noise_wav(uint32_t frames, uint32_t sample_rate, uint32_t loop_start, uint32_t loop_end) {
    enum { RIFF_SIZE_OFFSET = 4, LOOP_CHUNK_SIZE = 60 };
    LtBuffer wav = {0};
    lt_wav_write_header(&wav, sample_rate, 1, 16, (size_t)frames * 2);
    for (uint32_t i = 0, state = 1; i < frames; i++) {
        state = state * 1664525 + 1013904223;
        lt_buffer_append_le(&wav, (uint16_t)((state >> 18) - 8192), 2);
    }
    if (loop_end == 0) return keep_bytes(&wav);

    lt_buffer_append_string(&wav, "smpl");
    lt_buffer_append_le(&wav, LOOP_CHUNK_SIZE, 4);
    const uint32_t fields[LOOP_CHUNK_SIZE / 4] = {[7] = 1, [11] = loop_start, [12] = loop_end - 1};
    for (size_t i = 0; i < LT_COUNT(fields); i++) lt_buffer_append_le(&wav, fields[i], 4);
    require(!wav.failed);
    for (int i = 0; i < 4; i++) wav.data[RIFF_SIZE_OFFSET + i] = (unsigned char)((wav.size - 8) >> 8 * i);
    return keep_bytes(&wav);
}

static unsigned effect_at(const ModuleEffect *effects, size_t count, unsigned note) {
    for (size_t i = 0; i < count; i++) {
        if ((effects[i].pattern * ROWS + effects[i].row) * CHANNELS + effects[i].channel == note)
            return effects[i].effect;
    }
    return note == 0 ? ONE_TICK_A_ROW : 0;
}

static int cycle_sample(int i) {
    return (int)(64 * sine_of_turns((i + 0.5) / CYCLE));
}

LtBytes tone_mod(const ModuleEffect *effects, size_t count) {
    enum { SAMPLE_1_AT_MIDDLE_C = 428 << 16 | 1 << 12 };
    LtBuffer mod = {0};
    append_zeros(&mod, 20 + 22);
    lt_buffer_append_be(&mod, (uint64_t)(CYCLE / 2) << 48 | (uint64_t)64 << 32 | CYCLE / 2, 8);
    append_zeros(&mod, 30 * 30);
    lt_buffer_append(&mod, "\3\x7F\0\1\0", 5);
    append_zeros(&mod, 125);
    lt_buffer_append_string(&mod, "M.K.");
    for (unsigned note = 0; note < PATTERNS * ROWS * CHANNELS; note++) {
        lt_buffer_append_be(&mod, (note == 0 ? SAMPLE_1_AT_MIDDLE_C : 0) | effect_at(effects, count, note), 4);
    }
    for (int i = 0; i < CYCLE; i++) lt_buffer_append_le(&mod, (uint8_t)cycle_sample(i), 1);
    return keep_bytes(&mod);
}

static void append_xm_instrument(LtBuffer *xm) {
    lt_buffer_append_le(xm, 263, 4);
    append_zeros(xm, 23);
    lt_buffer_append_le(xm, 40 << 16 | 1, 6);
    append_zeros(xm, 263 - 33);
    lt_buffer_append_le(xm, CYCLE, 8);
    lt_buffer_append_le(xm, CYCLE, 4);
    lt_buffer_append(xm, "\x40\0\1\x80", 4);
    append_zeros(xm, 24);
    for (int i = 0; i < CYCLE; i++)
        lt_buffer_append_le(xm, (uint8_t)(cycle_sample(i) - (i ? cycle_sample(i - 1) : 0)), 1);
}

LtBytes tone_xm(const ModuleEffect *effects, size_t count) {
    enum { MIDDLE_C_ON_INSTRUMENT_1 = 1 << 8 | 49 };
    const unsigned header[] = {0x104, 276, 0, 3, 0, CHANNELS, PATTERNS, 1, 1, 6, 125, 0x100};
    LtBuffer xm = {0};
    lt_buffer_printf(&xm, "Extended Module: %-20s\x1A%-20s", "tone", "tests");
    for (size_t i = 0; i < LT_COUNT(header); i++) lt_buffer_append_le(&xm, header[i], 2);
    append_zeros(&xm, 254);
    for (unsigned note = 0; note < PATTERNS * ROWS * CHANNELS; note++) {
        if (note % (ROWS * CHANNELS) == 0) {
            lt_buffer_append_le(&xm, 9, 5);
            lt_buffer_append_le(&xm, ROWS * CHANNELS * 5 << 16 | ROWS, 4);
        }
        lt_buffer_append_le(&xm, note == 0 ? MIDDLE_C_ON_INSTRUMENT_1 : 0, 3);
        lt_buffer_append_be(&xm, effect_at(effects, count, note), 2);
    }
    append_xm_instrument(&xm);
    return keep_bytes(&xm);
}
