#include "support/audio_files.h"

#include "types/audio/parse/audio.h"

static LtAudioInfo info;
static LtError error;
static bool was_mended;

static LtStatus check(LtBytes file) {
    LtBuffer mended = {0};
    const LtStatus status = lt_audio_check(file, &mended, &info, &error);
    was_mended = mended.size > 0;
    lt_buffer_free(&mended);
    return status;
}

static LtStatus check_with(LtBytes file, size_t offset, const char *bytes, size_t size) {
    unsigned char *copy = (unsigned char *)lt_duplicate(NULL, file.data, file.size);
    require(copy);
    memcpy(copy + offset, bytes, size);
    const LtStatus status = check((LtBytes){copy, file.size});
    lt_free(NULL, copy);
    return status;
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
    const LtBytes files[] = {
        tone_wav(0.1, 8000),
        encode_tone("sox in.wav -e ms-adpcm a.wav && cat a.wav"),
        encode_tone("sox in.wav -t w64 a.w64 && cat a.w64"),
        encode_tone("oggenc -Q in.wav -o -"),
        encode_tone("lame --quiet -V9 --tt Tone --id3v2-only in.wav a.mp3 && cat a.mp3"),
        tone_xm(NULL, 0),
        tone_mod(NULL, 0),
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_int_equal(check(files[i]), LT_OK);
        for (size_t missing = 1; missing <= files[i].size; missing += missing < 64 ? 1 : 13) {
            const size_t size = files[i].size - missing;
            if (check((LtBytes){files[i].data, size}) == LT_OK) fail_msg("file %zu passes at %zu bytes", i, size);
            if (size > 1084) assert_contains(error.cause, "cut short; copy or export it again");
        }
    }
}

TEST(an_mp3_may_have_tags_at_either_end_and_no_summary) {
    assert_int_equal(check(encode_tone("lame --quiet --tt Tone --add-id3v2 in.wav a.mp3 && cat a.mp3")), LT_OK);
    assert_int_equal(info.frames, 22050);
    assert_int_equal(check(encode_tone("lame --quiet -t -m m --resample 8 in.wav -")), LT_OK);
    assert_int_equal(info.sample_rate, 8000);
    assert_int_equal(info.channels, 1);

    const LtBytes bare = encode_tone("lame --quiet -t in.wav -");
    assert_int_equal(check((LtBytes){bare.data, bare.size - 1}), LT_BAD_DATA);
    assert_int_equal(check((LtBytes){bare.data, 600}), LT_BAD_DATA);
    assert_int_equal(check_with(bare, 2000, (char[500]){0}, 500), LT_BAD_DATA);
    assert_contains(error.cause, "frames are missing");
}

TEST(damage_inside_an_ogg_is_found) {
    const LtBytes ogg = encode_tone("oggenc -Q in.wav -o -");
    assert_int_equal(check_with(ogg, ogg.size - 100, "damage", 6), LT_BAD_DATA);
    assert_contains(error.cause, "checksum");
    assert_int_equal(check(encode_tone("oggenc -Q in.wav -o - && oggenc -Q in.wav -o -")), LT_UNSUPPORTED);
    assert_contains(error.cause, "several streams");
}

TEST(a_wav_that_was_written_to_a_pipe_gets_its_sizes) {
    static const char *const sizes[] = {"\0\0\0\0", "\xFF\xFF\xFF\xFF", "\0\xF0\xFF\x7F"};
    const LtBytes wav = tone_wav(0.1, 8000);
    for (size_t i = 0; i < LT_COUNT(sizes); i++) {
        char header[44];
        memcpy(header, wav.data, sizeof header);
        memcpy(header + 4, sizes[i], 4);
        memcpy(header + 40, sizes[i], 4);
        assert_int_equal(check_with(wav, 0, header, sizeof header), LT_OK);
        assert_true(was_mended);
        assert_int_equal(info.frames, 800);
    }
}

TEST(a_wav_that_raylib_cannot_play_says_why) {
    assert_int_equal(check(tone_wav(0, 8000)), LT_BAD_DATA);
    assert_contains(error.cause, "no samples");
    assert_int_equal(check(encode_tone("sox in.wav -r 8000 -c 1 -e gsm a.wav && cat a.wav")), LT_UNSUPPORTED);
    assert_contains(error.cause, "16-bit PCM");
    assert_int_equal(check_with(tone_wav(0.1, 8000), 24, "\1\0\0\0", 4), LT_UNSUPPORTED);
    assert_contains(error.cause, "sample rate of 1 Hz");
}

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
        assert_int_equal(was_mended, songs[i].mod_needs_an_ending);
        assert_null(info.warning);
    }
    assert_int_equal(check(tone_mod(&(ModuleEffect){1, 63, 0, 0xB01}, 1)), LT_OK);
    assert_contains(info.warning, "from its start");
}

TEST(a_module_that_would_hang_or_overrun_raylib_is_refused) {
    assert_int_equal(check(tone_mod((ModuleEffect[]){{1, 0, 1, 0xE60}, {1, 1, 1, 0xE61}, {1, 2, 1, 0xD70}}, 3)),
                     LT_BAD_DATA);
    assert_contains(error.cause, "row that does not exist");
    assert_int_equal(check(tone_mod((ModuleEffect[]){{1, 1, 1, 0xE61}, {1, 1, 2, 0xE62}, {1, 2, 1, 0xE61}}, 3)),
                     LT_BAD_DATA);
    assert_contains(error.cause, "never ends");
    assert_int_equal(check_with(tone_mod(NULL, 0), 1080, "OKTA", 4), LT_UNSUPPORTED);

    const LtBytes xm = tone_xm(NULL, 0);
    assert_int_equal(check_with(xm, 64, "\0\1", 2), LT_BAD_DATA); /* 256 positions */
    assert_int_equal(check_with(xm, 68, "\2", 1), LT_BAD_DATA);   /* fewer channels than notes */
    assert_int_equal(check_with(xm, 78, "\0", 1), LT_BAD_DATA);   /* no tempo */
    assert_int_equal(check_with(xm, 58, "\2", 1), LT_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(an_mp3_may_have_tags_at_either_end_and_no_summary),
        cmocka_unit_test(damage_inside_an_ogg_is_found),
        cmocka_unit_test(a_wav_that_was_written_to_a_pipe_gets_its_sizes),
        cmocka_unit_test(a_wav_that_raylib_cannot_play_says_why),
        cmocka_unit_test(modules_are_measured_through_their_jumps),
        cmocka_unit_test(a_module_that_would_hang_or_overrun_raylib_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
