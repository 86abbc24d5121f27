#include "fuzz/fuzz.h"
#include "support/audio_files.h"

#include "types/audio/parse/audio.h"

void fuzz_one(LtBytes input) {
    LtBuffer mended = {0};
    LtAudioInfo info;
    LtError error = {0};
    if (lt_audio_check(input, &mended, &info, &error) == LT_OK) {
        if (info.frames == 0 || info.channels == 0 || info.sample_rate == 0 || !lt_sniff_extension(info.format))
            abort();
        if (mended.size == 0 && (info.bytes.data != input.data || info.bytes.size > input.size)) abort();
    } else if (error.cause[0] == '\0') {
        abort();
    }
    lt_buffer_free(&mended);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static const unsigned char qoa[40] = {'q', 'o', 'a', 'f', 0, 0, 0, 20, 1, 0, 0x1F, 0x40, 0, 20, 0, 32};
    const ModuleEffect effects[] = {{0, 3, 1, 0xE62}, {0, 9, 2, 0xD02}, {1, 5, 3, 0xB00}};
    add(tone_wav(0.01, 8000));
    add(encode_tone("sox in.wav -e ms-adpcm -r 8000 a.wav trim 0 0.02 && cat a.wav"));
    add(encode_tone("sox in.wav -b 24 -t w64 a.w64 trim 0 0.001 && cat a.w64"));
    add(encode_tone("sox in.wav -r 8000 -c 1 -t wav - trim 0 0.05 | oggenc -Q - -o -"));
    add(encode_tone("lame --quiet -V9 --resample 8 --tt Tone --add-id3v2 in.wav a.mp3 && cat a.mp3"));
    add(encode_tone("sox in.wav a.flac trim 0 0.001 && cat a.flac"));
    add((LtBytes){qoa, sizeof qoa});
    add(tone_xm(effects, LT_COUNT(effects)));
    add(tone_mod(effects, LT_COUNT(effects)));
}
