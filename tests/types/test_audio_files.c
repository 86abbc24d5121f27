/* Opening and decoding audio files, whole and flawed. */
#include "support/audio_files.h"

#include "types/audio/decoder.h"

#include <raylib.h>

static LtAudioInfo info;
static LtError error;
static LtBuffer made;

static LtStatus check(LtBytes file) {
    lt_buffer_free(&made);
    return lt_audio_open(file, &made, &info, &error);
}

static LtBytes patched(LtBytes file, size_t offset, const char *bytes, size_t size) {
    LtBuffer copy = {0};
    lt_buffer_append(&copy, file.data, file.size);
    require(!copy.failed);
    memcpy(copy.data + offset, bytes, size);
    return keep_bytes(&copy);
}

static LtStatus check_with(LtBytes file, size_t offset, const char *bytes, size_t size) {
    return check(patched(file, offset, bytes, size));
}

/* `warning` is a part of it, or NULL for none. */
static void assert_opens(LtBytes file, uint64_t frames, const char *warning) {
    if (check(file) != LT_OK) fail_msg("%s", error.cause);
    assert_int_equal(info.frames, frames);
    if (warning) assert_contains(info.warning, warning);
    if (!warning) assert_string_equal(info.warning, "");
}

/* All the samples of the file that was opened last. */
static LtBytes decode_all(void) {
    LtBuffer samples = {0};
    void *room = lt_buffer_extend(&samples, (size_t)info.frames * info.channels * sizeof(int16_t));
    LtDecoder decoder = {.info = &info};
    require(room && lt_decoder_read(&decoder, 0, (size_t)info.frames, room));
    lt_decoder_close(&decoder);
    return keep_bytes(&samples);
}

static void assert_samples_near(LtBytes actual, LtBytes expected, int tolerance) {
    assert_int_equal(actual.size, expected.size);
    const int16_t *ours = (const void *)actual.data, *theirs = (const void *)expected.data;
    for (size_t i = 0; i < actual.size / 2; i++) {
        if (abs(ours[i] - theirs[i]) > tolerance) fail_msg("sample %zu is %d, not %d", i, ours[i], theirs[i]);
    }
}

static LtBytes qoa_of(LtBytes wav) {
    const Wave wave = LoadWaveFromMemory(".wav", wav.data, (int)wav.size);
    const char *path = format("%s/a.qoa", scratch_folder());
    assert_true(ExportWave(wave, path));
    UnloadWave(wave);
    return read_file(path);
}

/* ---- Whole files ---- */

TEST(the_samples_are_those_that_raylib_decodes) {
    const LtBytes stereo =
        encode(noise_wav(30000, 44100, 0, 0), "sox in.wav b.wav reverse && sox -M in.wav b.wav a.wav && cat a.wav");
    const LtBytes files[] = {
        encode(stereo, "sox in.wav -b 8 a.wav && cat a.wav"),
        encode(stereo, "sox in.wav -b 24 a.wav vol 0.7 && cat a.wav"),
        encode(stereo, "sox in.wav -b 32 -e float a.wav vol 0.7 && cat a.wav"),
        encode(stereo, "sox in.wav -B a.wav && cat a.wav"),
        encode(stereo, "oggenc -Q in.wav -o -"),
        encode(stereo, "lame --quiet -V2 in.wav a.mp3 && cat a.mp3"),
        qoa_of(stereo),
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_opens(files[i], 30000, NULL);
        Wave wave = LoadWaveFromMemory(lt_sniff_extension(info.format), files[i].data, (int)files[i].size);
        if (wave.sampleSize != 16) WaveFormat(&wave, 44100, 16, 2);
        assert_samples_near(decode_all(), (LtBytes){wave.data, (size_t)wave.frameCount * 4}, 1);
        UnloadWave(wave);
    }
}

TEST(any_part_decodes_as_it_does_within_the_whole) {
    enum { FRAMES = 60000, PART = 1500 };
    const LtBytes wav = noise_wav(FRAMES, 44100, 0, 0);
    const LtBytes files[] = {
        encode(wav, "oggenc -Q in.wav -o -"),
        encode(wav, "lame --quiet -V5 in.wav a.mp3 && cat a.mp3"),
        encode(wav, "lame --quiet -b 8 --resample 24 in.wav a.mp3 && cat a.mp3"),
        qoa_of(wav),
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_int_equal(check(files[i]), LT_OK);
        const LtBytes whole = decode_all();
        LtDecoder decoder = {.info = &info};
        for (size_t step = 40; step-- > 0;) {
            int16_t part[PART];
            const size_t first = step * 7919 * 3 % (size_t)(info.frames - PART);
            assert_true(lt_decoder_read(&decoder, first, PART, part));
            assert_memory_equal(part, whole.data + first * 2, sizeof part);
        }
        lt_decoder_close(&decoder);
    }
}

TEST(a_wav_of_more_than_16_bits_reaches_the_device_with_all_of_them) {
    const LtBytes wav = encode(noise_wav(100, 8000, 0, 0), "sox -D in.wav -b 24 a.wav vol 0.00390625 && cat a.wav");
    assert_opens(noise_wav(100, 8000, 0, 0), 100, NULL);
    const int16_t *loud = (const void *)decode_all().data;
    assert_opens(wav, 100, NULL);
    float quiet[100];
    assert_true(lt_decoder_read_for_device(&(LtDecoder){.info = &info}, 0, 100, quiet));
    for (size_t i = 0; i < LT_COUNT(quiet); i++) assert_int_equal((int)(quiet[i] * (1 << 23)), loud[i]);
}

TEST(unusual_files_load_whole_with_no_warning) {
    assert_opens(tone_wav(0.01, 768000), 7680, NULL);
    assert_opens(encode_tone("sox in.wav -e ima-adpcm a.wav && cat a.wav"), 22050, NULL);
    assert_opens(encode_tone("sox in.wav -e ms-adpcm a.wav && cat a.wav"), 22050, NULL);
    assert_opens(encode_tone("lame --quiet -p in.wav a.mp3 && cat a.mp3"), 22050, NULL);
    assert_opens(encode_tone("lame --quiet --freeformat -b 200 in.wav a.mp3 && cat a.mp3"), 22050, NULL);
    assert_opens(encode_tone("lame --quiet --tt Tone --add-id3v2 in.wav a.mp3 && cat a.mp3"), 22050, NULL);
    assert_opens(encode_tone("printf 'ID3\\3\\0\\0\\0\\0\\0\\2ab' && oggenc -Q in.wav -o -"), 22050, NULL);
    assert_opens(encode_tone("oggenc -Q in.wav -o - && printf 'TAG%125s' tone"), 22050, NULL);
    assert_opens(encode_tone("oggenc -Q -s 1 in.wav -o - && oggenc -Q -s 2 in.wav -o -"), 44100, NULL);

    assert_int_equal(check(encode_tone("lame --quiet -t -m m --resample 8 in.wav -")), LT_OK);
    assert_int_equal(info.sample_rate, 8000);
    assert_int_equal(info.channels, 1);
}

TEST(a_wav_that_was_written_to_a_pipe_gets_its_sizes) {
    static const char *const sizes[] = {"\0\0\0\0", "\xFF\xFF\xFF\xFF", "\0\xF0\xFF\x7F"};
    for (size_t i = 0; i < LT_COUNT(sizes); i++) {
        assert_opens(patched(patched(tone_wav(0.1, 8000), 4, sizes[i], 4), 40, sizes[i], 4), 800, NULL);
    }
}

TEST(files_from_other_programs_load_whole) {
    static const struct {
        const char *path;
        uint64_t frames;
        const char *warning;
    } files[] = {
        {"wav-odd/beep.wav", 4000, "all play"},
        {"wav-long/beep.wav", 4000, "all play"},
        {"wav-adpcm-fact/ima.wav", 4410, NULL},
        {"wav-adpcm-fact/ms.wav", 4410, NULL},
        {"wav-adpcm-extensible/ext.wav", 2041, NULL},
        {"mp3-crc/crc.mp3", 11025, NULL},
        {"mp3-cut-frame/song.mp3", 46080, "cut short"},
        {"mp3-free-format/tone.mp3", 44100, NULL},
        {"ogg-no-eos/tone.ogg", 66150, "no end mark"},
        {"ogg-late-start/tone.ogg", 66176, NULL},
        {"ogg-audio-on-setup-page/a.ogg", 96000, NULL},
        {"ogg-cover-stream/a.ogg", 24000, NULL},
        {"ogg-floor-0/a.ogg", 4096, NULL},
        {"ogg-id3/id3.ogg", 4410, NULL},
    };
    if (!test_data("faults")) skip();
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_opens(read_file(test_data(format("faults/%s", files[i].path))), files[i].frames, files[i].warning);
        if (info.coding != LT_CODING_VORBIS) continue;
        const LtBytes end = {decode_all().data + (info.frames - 200) * info.channels * 2, 200};
        if (memcmp(end.data, (char[200]){0}, end.size) == 0) fail_msg("%s ends in silence", files[i].path);
    }
}

/* ---- Flawed files ---- */

TEST(a_file_that_is_cut_anywhere_is_refused_or_says_what_it_lacks) {
    const LtBytes files[] = {
        tone_wav(0.1, 8000),
        encode_tone("sox in.wav -e ms-adpcm a.wav && cat a.wav"),
        encode_tone("sox in.wav -t w64 a.w64 trim 0 0.1 && cat a.w64"),
        encode(noise_wav(30000, 8000, 0, 0), "oggenc -Q in.wav -o -"),
        encode_tone("lame --quiet -V9 --tt Tone --id3v2-only in.wav a.mp3 && cat a.mp3"),
        qoa_of(tone_wav(1, 8000)),
        tone_xm(NULL, 0),
        tone_mod(NULL, 0),
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_int_equal(check(files[i]), LT_OK);
        const uint64_t frames = info.frames;
        for (size_t missing = 1; missing <= files[i].size; missing += missing < 64 ? 1 : 29) {
            const size_t size = files[i].size - missing;
            const bool loads = check((LtBytes){files[i].data, size}) == LT_OK;
            if (loads && (!info.warning[0] || info.frames > frames)) fail_msg("file %zu passes at %zu bytes", i, size);
            if (size > 1084 && missing > 128) assert_contains(loads ? info.warning : error.cause, "cut short");
        }
    }
}

TEST(what_comes_before_a_cut_is_kept_and_the_rest_is_named) {
    const LtBytes wav = noise_wav(40000, 8000, 0, 0);
    assert_opens((LtBytes){wav.data, 44 + 16000}, 8000, "4.000 of its 5.000 seconds are missing");
    assert_opens(patched(tone_wav(0.1, 8000), 40, "\x6C\x06", 2), 800, "states 1644 bytes of samples and holds 1600");

    const LtBytes files[] = {encode(wav, "oggenc -Q in.wav -o -"),
                             encode(wav, "lame --quiet -b 32 in.wav a.mp3 && cat a.mp3"), qoa_of(wav)};
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_opens(files[i], 40000, NULL);
        const LtBytes whole = decode_all();
        assert_int_equal(check((LtBytes){files[i].data, files[i].size * 3 / 4}), LT_OK);
        assert_contains(info.warning, "missing");
        assert_in_range(info.frames, 15000, 30000);
        assert_memory_equal(decode_all().data, whole.data, (size_t)info.frames * 2);
    }
}

TEST(damage_in_the_middle_is_named_and_the_rest_plays) {
    const LtBytes wav = noise_wav(80000, 8000, 0, 0);
    const LtBytes files[] = {encode(wav, "oggenc -Q in.wav -o -"), encode(wav, "lame --quiet -t in.wav -")};
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_int_equal(check_with(files[i], files[i].size / 2, (char[500]){0}, 500), LT_OK);
        assert_contains(info.warning, "is damaged");
        assert_in_range(info.frames, 60000, 80000);
    }
}

TEST(a_wav_that_cannot_be_played_says_why) {
    assert_int_equal(check(tone_wav(0, 8000)), LT_BAD_DATA);
    assert_contains(error.cause, "no samples");
    assert_int_equal(check(encode_tone("sox in.wav -r 8000 -c 1 -e gsm a.wav && cat a.wav")), LT_UNSUPPORTED);
    assert_contains(error.cause, "16-bit PCM");
    assert_int_equal(check_with(tone_wav(0.1, 8000), 24, "\1\0\0\0", 4), LT_UNSUPPORTED);
    assert_contains(error.cause, "sample rate of 1 Hz");
}

/* ---- Loop points ---- */

TEST(loop_points_are_read_as_each_engine_writes_them) {
    static const struct {
        const char *comments;
        LtLoop loop;
    } files[] = {
        {"-c LOOPSTART=1000 -c LOOPLENGTH=5000", {1000, 6000}}, /* RPG Maker */
        {"-c LoopLength=5000 -c loopstart=1000", {1000, 6000}},
        {"-c LOOP_START=1000 -c LOOP_END=6000", {1000, 6000}}, /* ZDoom */
        {"-c LOOP_START=0:00.1 -c LOOP_END=0.25", {4410, 11025}},
        {"-c LOOP-START=00:00:00.2 -c 'LOOPEND= 20000 '", {8820, 20000}}, /* SDL_mixer */
        {"-c LOOPSTART=1000", {1000, 0}},
        {"-c LOOPSTARTS=1000 -c LOOPEND=", {0, 0}},
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_opens(encode_tone(format("oggenc -Q %s in.wav -o -", files[i].comments)), 22050, NULL);
        assert_int_equal(info.loop.start, files[i].loop.start);
        assert_int_equal(info.loop.end, files[i].loop.end);
    }
    assert_opens(encode_tone("oggenc -Q -c LOOPSTART=soon in.wav -o -"), 22050, "LOOPSTART");
    assert_opens(encode_tone("sox in.wav --comment LOOPSTART=7 a.flac && cat a.flac"), 22050, NULL);
    assert_int_equal(info.loop.start, 7);
    assert_opens(noise_wav(100, 8000, 10, 90), 100, NULL);
    assert_true(info.loop.start == 10 && info.loop.end == 90);
}

/* ---- Modules ---- */

TEST(modules_are_measured_through_their_jumps) {
    static const struct {
        ModuleEffect effect;
        unsigned rows;
        bool mod_needs_an_ending;
    } songs[] = {
        {{1, 0, 1, 0}, 192, false},     {{1, 15, 1, 0xD00}, 144, false}, {{1, 15, 1, 0xB00}, 80, true},
        {{0, 31, 3, 0xD00}, 128, true}, {{1, 0, 1, 0xEE3}, 195, false},  {{1, 0, 1, 0xF02}, 256, false},
    };
    for (size_t i = 0; i < LT_COUNT(songs); i++) {
        assert_int_equal(check(tone_xm(&songs[i].effect, 1)), LT_OK);
        assert_int_equal(info.frames, songs[i].rows * MODULE_ROW_FRAMES);
        assert_int_equal(check(tone_mod(&songs[i].effect, 1)), LT_OK);
        assert_int_equal(info.frames, songs[i].rows * MODULE_ROW_FRAMES);
        assert_int_equal(made.size > 0, songs[i].mod_needs_an_ending);
        assert_string_equal(info.warning, "");
    }
    assert_int_equal(check(tone_mod(&(ModuleEffect){1, 63, 0, 0xB01}, 1)), LT_OK);
    assert_contains(info.warning, "from its start");
}

TEST(a_module_that_would_hang_or_overrun_raylib_is_refused) {
    assert_int_equal(check(tone_mod((ModuleEffect[]){{1, 0, 1, 0xE60}, {1, 1, 1, 0xE61}, {1, 2, 1, 0xD70}}, 3)),
                     LT_BAD_DATA);
    assert_contains(error.cause, "row that does not exist");
    assert_int_equal(check(tone_mod((ModuleEffect[]){{1, 1, 1, 0xE61}, {1, 1, 2, 0xE62}, {1, 2, 1, 0xE61}}, 3)),
                     LT_TOO_LARGE);
    assert_contains(error.cause, "never ends");
    assert_int_equal(check_with(tone_mod(NULL, 0), 1080, "OKTA", 4), LT_UNSUPPORTED);

    const LtBytes xm = tone_xm(NULL, 0);
    assert_int_equal(check_with(xm, 68, "\2", 1), LT_BAD_DATA); /* fewer channels than notes */
    assert_int_equal(check_with(xm, 78, "\0", 1), LT_BAD_DATA); /* no tempo */
    assert_int_equal(check_with(xm, 58, "\2", 1), LT_UNSUPPORTED);
}

TEST(a_module_past_a_limit_names_it) {
    static const struct {
        size_t offset;
        const char *bytes, *cause;
    } counts[] = {
        {64, "\0\1", "256 positions, and the limit is 255"},
        {68, "\x81\0", "129 channels, and the limit is 128"},
        {70, "\1\1", "257 patterns, and the limit is 256"},
        {72, "\1\1", "257 instruments, and the limit is 256"},
        {341, "\1\1", "257 rows in a pattern, and the limit is 256"},
        {2941, "\x61\0", "97 samples in an instrument, and the limit is 96"},
    };
    for (size_t i = 0; i < LT_COUNT(counts); i++) {
        assert_int_equal(check_with(tone_xm(NULL, 0), counts[i].offset, counts[i].bytes, 2), LT_TOO_LARGE);
        assert_contains(error.cause, counts[i].cause);
    }
    const LtBytes mod = tone_mod(NULL, 0);
    assert_int_equal(check_with(mod, 1080, "34CH", 4), LT_TOO_LARGE);
    assert_contains(error.cause, "34 channels, and the limit is 32");

    LtBuffer large = {0};
    require(lt_buffer_extend(&large, 32 << 20));
    memcpy(large.data, mod.data, mod.size);
    assert_int_equal(check(lt_buffer_bytes(&large)), LT_TOO_LARGE);
    assert_contains(error.cause, "33554432 bytes, and the limit is 33554431");
    lt_buffer_free(&large);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_samples_are_those_that_raylib_decodes),
        cmocka_unit_test(any_part_decodes_as_it_does_within_the_whole),
        cmocka_unit_test(a_wav_of_more_than_16_bits_reaches_the_device_with_all_of_them),
        cmocka_unit_test(unusual_files_load_whole_with_no_warning),
        cmocka_unit_test(a_wav_that_was_written_to_a_pipe_gets_its_sizes),
        cmocka_unit_test(files_from_other_programs_load_whole),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused_or_says_what_it_lacks),
        cmocka_unit_test(what_comes_before_a_cut_is_kept_and_the_rest_is_named),
        cmocka_unit_test(damage_in_the_middle_is_named_and_the_rest_plays),
        cmocka_unit_test(a_wav_that_cannot_be_played_says_why),
        cmocka_unit_test(loop_points_are_read_as_each_engine_writes_them),
        cmocka_unit_test(modules_are_measured_through_their_jumps),
        cmocka_unit_test(a_module_that_would_hang_or_overrun_raylib_is_refused),
        cmocka_unit_test(a_module_past_a_limit_names_it),
    };
    SetTraceLogLevel(LOG_ERROR);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
