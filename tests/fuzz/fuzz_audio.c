#include "fuzz/fuzz.h"
#include "support/audio_files.h"

#include "types/audio/decoder.h"

/* The end comes first, so that the decoder has to seek both ways. */
static void decode_both_ends(const LtAudioInfo *info) {
    enum { FRAMES = 600 };
    static float samples[FRAMES * LT_MOST_AUDIO_CHANNELS];
    const size_t count = (size_t)LT_MIN(info->frames, (uint64_t)FRAMES);
    LtDecoder decoder = {.info = info};
    lt_decoder_read_for_device(&decoder, info->frames - count, count, samples);
    lt_decoder_read_for_device(&decoder, 0, count, samples);
    lt_decoder_close(&decoder);
}

void fuzz_one(LtBytes input) {
    LtBuffer made = {0};
    LtAudioInfo info;
    LtError error = {0};
    if (lt_audio_open(input, &made, &info, &error) == LT_OK) {
        if (info.frames == 0 || info.channels == 0 || info.sample_rate == 0 || !lt_sniff_extension(info.format))
            abort();
        decode_both_ends(&info);
    } else if (error.cause[0] == '\0') {
        abort();
    }
    lt_buffer_free(&made);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static const unsigned char qoa[40] = {'q', 'o', 'a', 'f', 0, 0, 0, 20, 1, 0, 0x1F, 0x40, 0, 20, 0, 32};
    const ModuleEffect effects[] = {{0, 3, 1, 0xE62}, {0, 9, 2, 0xD02}, {1, 5, 3, 0xB00}};
    add(noise_wav(80, 8000, 10, 70));
    add(encode_tone("sox in.wav -e ms-adpcm -r 8000 a.wav trim 0 0.02 && cat a.wav"));
    add(encode_tone("sox in.wav -b 24 -t w64 a.w64 trim 0 0.001 && cat a.w64"));
    add(encode_tone("sox in.wav -r 8000 -c 1 -t wav - trim 0 0.05 | oggenc -Q -c LOOP_START=0:00.01 - -o -"));
    add(encode_tone("lame --quiet -V9 --resample 8 --tt Tone --add-id3v2 in.wav a.mp3 && cat a.mp3"));
    add(encode_tone("sox in.wav a.flac trim 0 0.001 && cat a.flac"));
    add((LtBytes){qoa, sizeof qoa});
    add(tone_xm(effects, LT_COUNT(effects)));
    add(tone_mod(effects, LT_COUNT(effects)));
}
