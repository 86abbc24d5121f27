/* Sounds, waves, music and voices: first with no audio device, then with one whose mix is listened to. */
#include "support/audio_files.h"
#include "support/heap.h"
#include "support/window/window.h"

#include "base/file.h"
#include "game/mixer.h"

#include <math.h>

static Reports reports;
static const char *folder;
static LtStore *store;
static LtScope *scope;

static void open_store(LtStoreDesc desc) {
    desc.report = record_report;
    desc.report_user = &reports;
    store = lt_store_open(folder, &desc);
    scope = lt_scope_create(store, NULL, "test");
    require(scope);
}

static void close_store(void) {
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

static int start(void **state) {
    (void)state;
    reports = (Reports){0};
    folder = scratch_folder();
    open_store((LtStoreDesc){.workers = 2, .warm_bytes = LT_NO_WARM_CACHE});
    return 0;
}

static int finish(void **state) {
    (void)state;
    close_store();
    return reports.of_kind[LT_REPORT_LEAK];
}

static const char *put(const char *name, LtBytes file) {
    write_file(folder, name, file.data, file.size);
    return name;
}

static LtSoundId held_sound(const char *name) {
    const LtSoundId id = lt_sound_id(store, name);
    if (lt_asset_wait(scope, id) != LT_OK) fail_msg("%s", reports.last);
    return id;
}

static LtMusicId held_music(const char *name) {
    const LtMusicId id = lt_music_id(store, name);
    if (lt_asset_wait(scope, id) != LT_OK) fail_msg("%s", reports.last);
    return id;
}

static void reload(LtMusicId id, LtBytes file) {
    const uint32_t revision = lt_asset_revision(scope, id);
    put(lt_asset_name(id), file);
    lt_asset_reload(scope, id);
    update_until(store, lt_asset_revision(scope, id) > revision);
    lt_store_update(store);
}

static LtBytes tone_qoa(void) {
    const LtBytes wav = encode_tone("cat in.wav");
    const Wave wave = LoadWaveFromMemory(".wav", wav.data, (int)wav.size);
    const char *path = format("%s/tone.qoa", scratch_folder());
    assert_true(ExportWave(wave, path));
    UnloadWave(wave);
    return read_file(path);
}

/* Half a second of the tone in each format that is a sound as well as music, under names that tell nothing. */
static size_t put_every_format(void) {
    static const char *const wav_options[] = {"-b 16",    "-b 8 -r 22050 -c 1", "-b 24",          "-b 24 -t wavpcm",
                                              "-b 32",    "-b 32 -e float",     "-b 64 -e float", "-e u-law",
                                              "-e a-law", "-e ima-adpcm",       "-e ms-adpcm",    "-B",
                                              "-t w64",   "-r 96000",           "-c 6",           "-r 768000"};
    size_t count = 0;
    for (; count < LT_COUNT(wav_options); count++) {
        put(format("%zu.Ogg", count), encode_tone(format("sox in.wav %s a.wav && cat a.wav", wav_options[count])));
    }
    put(format("%zu.Ogg", count++), encode_tone("sox -V1 -n -r 44100 -b 16 -t wav - synth 0.5 sine 440 vol 0.5 | cat"));
    put(format("%zu.Ogg", count++), encode_tone("oggenc -Q in.wav -o -"));
    put(format("%zu.Ogg", count++), encode_tone("lame --quiet in.wav a.mp3 && cat a.mp3"));
    put(format("%zu.Ogg", count++), tone_qoa());
    return count;
}

/* ---- Listening. This device takes samples as fast as it can, so a stream has silence between its buffers. ---- */

typedef struct Heard {
    size_t frames, crossings; /* of the frames that are not silent */
    double energy[2];
    bool below;
    size_t taped;
} Heard;

static LtMutex ear = LT_MUTEX_INITIALIZER;
static Heard heard;

/* The first samples on the left that are not zero. */
enum { TAPE_FRAMES = 60000 };
static int16_t tape[TAPE_FRAMES];

static void hear(void *buffer, unsigned int frames) {
    lt_mutex_lock(&ear);
    for (const float *frame = buffer; frames > 0; frames--, frame += 2) {
        if (frame[0] != 0 && heard.taped < TAPE_FRAMES) tape[heard.taped++] = (int16_t)lrintf(frame[0] * 32768);
        const float sum = frame[0] + frame[1];
        if (fabsf(sum) < 1e-4F) continue;
        heard.frames++;
        heard.crossings += heard.below && sum > 0.05F;
        if (fabsf(sum) > 0.05F) heard.below = sum < 0;
        for (int side = 0; side < 2; side++) heard.energy[side] += frame[side] * frame[side];
    }
    lt_mutex_unlock(&ear);
}

static Heard heard_so_far(bool forget) {
    lt_mutex_lock(&ear);
    const Heard copy = heard;
    if (forget) heard = (Heard){0};
    lt_mutex_unlock(&ear);
    return copy;
}

static double device_rate(void) {
    return lt_sound(scope, held_sound(put("rate.wav", tone_wav(0.01, 8000)))).stream.sampleRate;
}

/* 1 for the tone at full volume. raylib gives each side 11/16 of a centred sound. */
static double loudness(Heard sound, int side) {
    assert_true(sound.frames > 0);
    return sqrt(2 * sound.energy[side] / (double)sound.frames) / 0.5 / 0.6875;
}

static Heard listen_to_the_end(LtVoice voice) {
    update_until(store, !lt_voice_is_playing(voice));
    lt_store_update(store); /* stops the player, whose resampler may still hold a few frames */
    return heard_so_far(true);
}

#define assert_near(actual, expected, tolerance) assert_float_equal((actual), (expected), (tolerance))

static void assert_tone(Heard sound, double seconds, double hertz) {
    const double heard_seconds = (double)sound.frames / device_rate();
    assert_near(heard_seconds, seconds, seconds * 0.05);
    assert_near((double)sound.crossings / heard_seconds, hertz, hertz * 0.03);
}

static int open_device(void **state) {
    (void)state;
    set_variable("ALSA_CONFIG_PATH", write_text(scratch_folder(), "alsa.conf", "pcm.!default { type null }"));
    InitAudioDevice();
    if (!IsAudioDeviceReady()) return -1;
    AttachAudioMixedProcessor(hear);
    return 0;
}

static int close_device(void **state) {
    (void)state;
    DetachAudioMixedProcessor(hear);
    CloseAudioDevice();
    return 0;
}

/* ---- With no device ---- */

TEST(every_format_gives_its_samples_as_a_wave) {
    for (size_t i = put_every_format(); i-- > 0;) {
        const Wave wave = lt_load_wave(scope, format("%zu.Ogg", i));
        assert_string_equal(reports.all, "");
        assert_near((double)wave.frameCount / wave.sampleRate, 0.5, 0.025);
        float *samples = LoadWaveSamples(wave);
        double energy = 0;
        for (size_t at = 0; at < (size_t)wave.frameCount * wave.channels; at++) energy += samples[at] * samples[at];
        UnloadWaveSamples(samples);
        assert_near(sqrt(energy / wave.frameCount / wave.channels), 0.354, 0.025);
    }
}

TEST(with_no_device_everything_plays_in_silence_and_keeps_time) {
    const LtSoundId sound = held_sound(put("a.wav", tone_wav(0.02, 8000)));
    const Music plain = lt_load_music(scope, put("a.xm", tone_xm(NULL, 0)));
    PlaySound(lt_sound(scope, sound));
    PlayMusicStream(plain);
    UpdateMusicStream(plain);
    SeekMusicStream(plain, 1);
    StopMusicStream(plain);
    assert_near(GetMusicTimeLength(plain), 3.84, 0.001);

    const LtVoice music = lt_music_play(scope, lt_music_id(store, "a.xm"), NULL);
    const LtVoice loop = lt_sound_play(scope, sound, &(LtPlayOptions){.volume = 0.5F, .loop = true});
    const LtVoice once = lt_sound_play(scope, sound, NULL);
    update_until(store, !lt_voice_is_playing(once));
    assert_true(lt_voice_position(music) >= 0.02F);
    assert_true(lt_voice_is_playing(loop));
    assert_string_equal(reports.all, "");
}

TEST(a_broken_file_gives_silence_and_one_report_with_its_cause) {
    const LtBytes wav = tone_wav(1, 8000);
    const LtBytes qoa = tone_qoa();
    const struct {
        LtBytes file;
        const char *cause;
    } files[] = {
        {bytes_of(""), "empty file"},
        {bytes_of("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
        {bytes_of("<!DOCTYPE html>"), "HTML page"},
        {{wav.data, 30}, "cut short"},
        {{qoa.data, 100}, "cut short"},
        {tone_wav(0, 8000), "no samples"},
        {encode_tone("sox in.wav -t aiff -"), "convert it to Ogg Vorbis"},
    };
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        const char *name = put(format("%zu.wav", i), files[i].file);
        reports.count = 0;
        assert_true(lt_load_sound(scope, name).frameCount > 0);
        assert_contains(reports.last, files[i].cause);
        assert_true(GetMusicTimeLength(lt_load_music(scope, name)) > 0);
        assert_contains(reports.last, files[i].cause);
        assert_true(IsWaveValid(lt_load_wave(scope, name)));
        lt_sound_play(scope, lt_sound_id(store, name), NULL);
        assert_int_equal(reports.count, 3);
    }
    lt_load_sound(scope, put("a.mod", tone_mod(NULL, 0)));
    assert_contains(reports.last, "only play as music");
}

TEST(flac_loads_or_says_that_raylib_lacks_it) {
    const LtBytes flac = encode_tone("sox in.wav a.flac && cat a.flac");
    const Wave direct = LoadWaveFromMemory(".flac", flac.data, (int)flac.size);
    const Music music = lt_load_music(scope, put("a.flac", flac));
    if (IsWaveValid(direct)) {
        assert_int_equal(music.frameCount, direct.frameCount);
    } else {
        assert_contains(reports.last, "SUPPORT_FILEFORMAT_FLAC");
    }
    UnloadWave(direct);
}

TEST(a_sound_past_the_limit_is_refused_and_still_plays_as_music) {
    close_store();
    open_store((LtStoreDesc){.limits.sound_bytes = 100000});
    lt_load_sound(scope, put("a.wav", tone_wav(1, 8000)));
    assert_int_equal(reports.last_status, LT_TOO_LARGE);
    assert_contains(reports.last, "limits.sound_bytes");
    assert_int_equal(lt_load_music(scope, "a.wav").frameCount, 8000);
}

TEST(music_cross_fades_and_the_same_track_continues) {
    const LtMusicId first = held_music(put("a.wav", tone_wav(1, 8000)));
    const LtMusicId second = held_music(put("b.wav", tone_wav(1, 8000)));
    const LtVoice a = lt_music_play(scope, first, NULL);
    assert_int_equal(lt_music_play(scope, first, NULL).serial, a.serial);

    const LtVoice b = lt_music_play(scope, second, &(LtPlayOptions){.fade = 1000});
    assert_true(lt_voice_is_playing(a) && lt_voice_is_playing(b));
    assert_int_equal(lt_music_voice(store).serial, b.serial);
    assert_int_equal(lt_music_play(scope, first, &(LtPlayOptions){.fade = 0.02F}).serial, a.serial);
    update_until(store, !lt_voice_is_playing(b));
    assert_true(lt_voice_is_playing(a));

    lt_voice_stop(lt_music_voice(store), 1000);
    assert_int_equal(lt_music_voice(store).serial, 0);
    assert_true(lt_voice_is_playing(a));
}

TEST(a_voice_holds_its_asset_until_it_ends) {
    LtScope *scene = lt_scope_create(store, NULL, "scene");
    const LtMusicId id = lt_music_id(store, put("a.wav", tone_wav(1, 8000)));
    lt_acquire(scene, id);
    const LtVoice voice = lt_music_play(scene, id, NULL);
    lt_scope_destroy(scene);
    update_until(store, lt_voice_position(voice) > 0);
    assert_int_equal(lt_store_stats(store).resident_assets, 1);

    lt_voice_stop(voice, 0);
    assert_false(lt_voice_is_playing(voice));
    update_until(store, lt_store_stats(store).resident_assets == 0);
    assert_string_equal(reports.all, "");
}

TEST(playing_what_the_scope_does_not_hold_is_a_miss) {
    assert_true(lt_sound_play(scope, lt_sound_id(store, put("a.wav", tone_wav(1, 8000))), NULL).serial != 0);
    assert_int_equal(reports.of_kind[LT_REPORT_MISS], 1);
}

TEST(no_voice_and_an_ended_one_ignore_every_call) {
    const LtSoundId id = held_sound(put("a.wav", tone_wav(1, 8000)));
    const LtVoice ended = lt_sound_play(scope, id, NULL);
    lt_voice_stop(ended, 0);
    lt_store_update(store);
    const LtVoice next = lt_sound_play(scope, id, &(LtPlayOptions){.loop = true});
    const LtVoice voices[] = {ended, {0}};
    for (size_t i = 0; i < LT_COUNT(voices); i++) {
        lt_voice_pause(voices[i]);
        lt_voice_set_volume(voices[i], NAN);
        lt_voice_seek(voices[i], 1);
        lt_voice_stop(voices[i], 0);
        lt_voice_resume(voices[i]);
        assert_false(lt_voice_is_playing(voices[i]));
        assert_true(lt_voice_position(voices[i]) == 0);
    }
    assert_true(lt_voice_is_playing(next));
    assert_int_equal(reports.count, 0);

    assert_int_equal(lt_sound_play(scope, (LtSoundId)NULL, NULL).serial, 0);
    lt_audio_set_volume(store, (LtVolume)3, 1);
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 2);
}

TEST(the_oldest_sound_makes_way_and_music_and_loops_stay) {
    const LtSoundId id = held_sound(put("a.wav", tone_wav(1, 8000)));
    const LtVoice music = lt_music_play(scope, held_music("a.wav"), NULL);
    const LtVoice loop = lt_sound_play(scope, id, &(LtPlayOptions){.loop = true});
    LtVoice voices[LT_MOST_VOICES - 1];
    for (size_t i = 0; i < LT_COUNT(voices); i++) lt_voice_pause(voices[i] = lt_sound_play(scope, id, NULL));
    lt_voice_resume(voices[0]);
    lt_voice_resume(voices[1]);
    assert_false(lt_voice_is_playing(voices[0]));
    assert_true(lt_voice_is_playing(voices[1]) && lt_voice_is_playing(music) && lt_voice_is_playing(loop));
}

TEST(a_cross_fade_with_every_voice_busy_stops_a_sound_and_not_the_music) {
    const LtSoundId sound = held_sound(put("a.wav", tone_wav(1, 8000)));
    const LtVoice old = lt_music_play(scope, held_music("a.wav"), NULL);
    const LtPlayOptions loop = {.loop = true};
    const LtVoice oldest_sound = lt_sound_play(scope, sound, &loop);
    for (int i = 2; i < LT_MOST_VOICES; i++) lt_sound_play(scope, sound, &loop);
    const LtVoice next =
        lt_music_play(scope, held_music(put("b.wav", tone_wav(1, 8000))), &(LtPlayOptions){.fade = 1000});
    assert_true(lt_voice_is_playing(old) && lt_voice_is_playing(next));
    assert_false(lt_voice_is_playing(oldest_sound));
}

TEST(pausing_or_stopping_during_a_cross_fade_silences_both_tracks) {
    const LtMusicId first = held_music(put("a.wav", tone_wav(1, 8000)));
    const LtMusicId second = held_music(put("b.wav", tone_wav(1, 8000)));
    for (int way = 0; way < 3; way++) {
        const LtVoice old = lt_music_play(scope, first, NULL);
        const LtVoice next = lt_music_play(scope, second, &(LtPlayOptions){.fade = 1000});
        assert_true(lt_voice_is_playing(old));
        if (way == 0) lt_voice_pause(next);
        if (way > 0) lt_voice_stop(next, way == 1 ? 0 : 0.02F);
        if (way == 2) update_until(store, !lt_voice_is_playing(old) && !lt_voice_is_playing(next));
        assert_false(lt_voice_is_playing(old) || lt_voice_is_playing(next));
    }
}

TEST(a_group_pauses_and_stops_its_own_voices_and_no_others) {
    const LtSoundId sound = held_sound(put("a.wav", tone_wav(1, 8000)));
    const LtPlayOptions ambient = {.loop = true, .group = "ambience"};
    const LtVoice wind = lt_sound_play(scope, sound, &ambient), rain = lt_sound_play(scope, sound, &ambient);
    const LtVoice menu = lt_sound_play(scope, sound, &(LtPlayOptions){.loop = true, .group = "menu"});
    const LtVoice plain = lt_sound_play(scope, sound, &(LtPlayOptions){.loop = true});
    lt_voice_pause(rain);
    lt_sound_group_pause(store, "ambience");
    lt_voice_resume(wind);
    assert_true(!lt_voice_is_playing(wind) && lt_voice_is_playing(menu) && lt_voice_is_playing(plain));
    lt_sound_group_resume(store, "ambience");
    assert_true(lt_voice_is_playing(wind) && !lt_voice_is_playing(rain));

    lt_sound_group_stop(store, "ambience", 0.05F);
    update_until(store, !lt_voice_is_playing(wind));
    lt_voice_resume(rain);
    assert_true(!lt_voice_is_playing(rain) && lt_voice_is_playing(menu) && lt_voice_is_playing(plain));
    assert_true(lt_voice_is_playing(lt_sound_play(scope, sound, &ambient)));
    assert_int_equal(reports.count, 0);
    lt_sound_group_pause(store, NULL);
    assert_contains(reports.last, "lt_sound_group_pause: the group is NULL");
}

TEST(two_ids_of_one_asset_are_one_track_and_share_one_hold) {
    const LtMusicId by_name = held_music(put("a.wav", tone_wav(1, 8000)));
    const LtSoundId sound = held_sound("a.wav");
    const LtMusicAsset generated = {{.hash = by_name->asset.hash, .type = "music", .name = "a.wav", .symbol = "MUS_A"}};
    const LtSoundAsset twin = {{.hash = sound->asset.hash, .type = "sound", .name = "a.wav", .symbol = "SND_A"}};
    const LtVoice music = lt_music_play(scope, by_name, NULL);
    assert_int_equal(lt_music_play(scope, &generated, NULL).serial, music.serial);
    lt_voice_stop(music, 0);

    const LtVoice first = lt_sound_play(scope, sound, &(LtPlayOptions){.loop = true});
    const LtVoice second = lt_sound_play(scope, &twin, &(LtPlayOptions){.loop = true});
    lt_scope_destroy(scope);
    scope = lt_scope_create(store, NULL, "next");
    lt_voice_stop(first, 0);
    for (int i = 0; i < 5; i++) lt_store_update(store);
    assert_int_equal(lt_store_stats(store).resident_assets, 1);
    lt_voice_stop(second, 0);
    update_until(store, lt_store_stats(store).resident_assets == 0);
    assert_string_equal(reports.all, "");
}

TEST(a_voice_outlives_the_store_that_its_id_came_from) {
    LtStore *other = lt_store_create(NULL);
    const LtMusicId id = lt_music_id(other, put("a.wav", tone_wav(1, 8000)));
    assert_int_equal(lt_asset_wait(scope, id), LT_OK);
    const LtVoice voice = lt_music_play(scope, id, NULL);
    lt_store_destroy(other);
    lt_store_update(store);
    assert_int_equal(lt_music_play(scope, lt_music_id(store, "a.wav"), NULL).serial, voice.serial);
    assert_string_equal(reports.all, "");
}

TEST(the_wave_getter_gives_the_placeholder_and_then_the_samples) {
    const LtBytes wav = tone_wav(0.5, 22050);
    const LtWaveId id = lt_wave_id(store, put("a.wav", wav));
    lt_acquire(scope, id);
    assert_true(IsWaveValid(lt_wave(scope, id)));
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    const Wave wave = lt_wave(scope, id);
    assert_true(wave.frameCount == 11025 && wave.sampleRate == 22050 && wave.channels == 1 && wave.sampleSize == 16);
    assert_memory_equal(wave.data, wav.data + 44, wav.size - 44);
    assert_ptr_equal(lt_load_wave(scope, "a.wav").data, wave.data);
    assert_string_equal(reports.all, "");
}

TEST(a_flawed_file_or_loop_loads_with_one_warning) {
    const LtBytes wav = tone_wav(1, 8000);
    put("a.wav", wav);
    put("a.xm", tone_xm(NULL, 0));
    put("half.wav", (LtBytes){wav.data, wav.size / 2});
    static const char *const cases[][2] = {{"half.wav", "seconds are missing"},
                                           {"a.wav?loop_start=2", "all of it repeats"},
                                           {"a.wav?loop_end=2", "the audio ends at 1.000"},
                                           {"a.xm?loop_start=1", "is ignored"}};
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        held_music(cases[i][0]);
        assert_contains(reports.last, cases[i][1]);
        assert_true(reports.count == (int)i + 1 && reports.of_kind[LT_REPORT_WARNING] == reports.count);
    }
    assert_int_equal(lt_asset_wait(scope, lt_music_id(store, "a.wav?loop_start=soon")), LT_BAD_DATA);
    assert_contains(reports.last, "a number of seconds");
}

TEST(a_device_that_opens_late_is_used_and_a_kept_copy_is_reported) {
    lt_load_sound(scope, put("a.wav", tone_wav(0.5, 44100)));
    const LtMusicId music = held_music("a.wav");
    assert_false(IsMusicValid(lt_music(scope, music)));
    const LtVoice voice = lt_music_play(scope, music, NULL);
    assert_int_equal(open_device(NULL), 0);
    heard_so_far(true);
    update_until(store, heard_so_far(false).crossings > 100);
    assert_true(IsSoundValid(lt_sound(scope, lt_sound_id(store, "a.wav"))) && IsMusicValid(lt_music(scope, music)));
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "before InitAudioDevice");

    lt_voice_stop(voice, 0);
    close_device(NULL);
    lt_store_update(store);
    assert_int_equal(reports.count, 1);
}

TEST(closing_the_device_under_music_is_misuse) {
    put("a.ogg", encode_tone("oggenc -Q in.wav -o -"));
    for (int round = 1; round <= 6; round++) {
        assert_int_equal(open_device(NULL), 0);
        heard_so_far(true);
        const LtVoice voice = lt_music_play(scope, held_music("a.ogg"), NULL);
        update_until(store, heard_so_far(false).frames > 0);
        close_device(NULL);
        if (round % 2) update_until(store, !lt_voice_is_playing(voice));
        close_store();
        assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], round);
        assert_contains(reports.last, "CloseAudioDevice");
        open_store((LtStoreDesc){0});
    }
}

TEST(the_tool_describes_audio_and_writes_it_as_wav) {
    put("a.ogg", encode_tone("oggenc -Q in.wav -o -"));
    put("music/b.mp3", encode_tone("lame --quiet in.wav a.mp3 && cat a.mp3"));
    put("c.mod", tone_mod(NULL, 0));
    assert_int_equal(run(TOOL " check '%s'", folder).status, 0);
    assert_contains(run(TOOL " show '%s' c.mod", folder).out, "3.84");
    for (int i = 0; i < 2; i++) {
        const Run show = run(TOOL " show '%s' %s --out '%s/%d.wav'", folder, i ? "a.ogg" : "music/b.mp3", folder, i);
        assert_contains(show.out, i ? "\"sound\"" : "\"music\"");
        assert_contains(show.out, "22050");
        assert_int_equal(lt_load_wave(scope, format("%d.wav", i)).frameCount, 22050);
    }
}

/* ---- With a device ---- */

TEST(every_format_is_heard_as_a_sound_and_as_music) {
    for (size_t i = put_every_format(); i-- > 0;) {
        const char *name = format("%zu.Ogg", i);
        heard_so_far(true);
        const Heard sound = listen_to_the_end(lt_sound_play(scope, held_sound(name), NULL));
        const Heard music = listen_to_the_end(lt_music_play(scope, held_music(name), &(LtPlayOptions){.once = true}));
        assert_tone(sound, 0.5, TONE_HZ);
        assert_tone(music, 0.5, TONE_HZ);
        assert_true(loudness(sound, 0) > 0.9);
        assert_near(loudness(music, 0), loudness(sound, 0), 0.02);
    }
    assert_string_equal(reports.all, "");
}

TEST(modules_are_heard_in_tune_and_end_even_after_a_jump) {
    const LtPlayOptions once = {.once = true};
    const ModuleEffect jump = {1, 15, 1, 0xB00};
    const ModuleEffect shared_break = {0, 15, 3, 0xD00};
    heard_so_far(true);
    assert_tone(listen_to_the_end(lt_music_play(scope, held_music(put("a.xm", tone_xm(&jump, 1))), &once)), 1.6,
                XM_TONE_HZ);
    assert_tone(listen_to_the_end(lt_music_play(scope, held_music(put("a.mod", tone_mod(&jump, 1))), &once)), 1.6,
                MOD_TONE_HZ);
    assert_near(GetMusicTimeLength(lt_load_music(scope, put("b.mod", tone_mod(&shared_break, 1)))), 96 * 0.02, 0.03);
    assert_near(GetMusicTimeLength(lt_load_music(scope, put("c.mod", tone_mod(NULL, 0)))), 192 * 0.02, 0.03);
    assert_string_equal(reports.all, "");
}

TEST(music_and_looping_sounds_repeat_without_any_update) {
    heard_so_far(true);
    lt_music_play(scope, held_music(put("a.qoa", tone_qoa())), &(LtPlayOptions){.pan = -1});
    lt_sound_play(scope, held_sound(put("b.wav", tone_wav(0.1, 8000))), &(LtPlayOptions){.loop = true, .pan = 1});
    const double two_seconds = 2 * device_rate() * 0.125;
    for (int tries = 0; fmin(heard_so_far(false).energy[0], heard_so_far(false).energy[1]) < two_seconds; tries++) {
        require(tries < 20000);
        pause_ms(1);
    }
}

/* The tape must hold the file up to the loop's end, and then the loop again and again. */
static void assert_looped(LtVoice voice, const char *name, size_t loop_start, size_t loop_end) {
    update_until(store, heard_so_far(false).taped == TAPE_FRAMES);
    lt_voice_stop(voice, 0);
    lt_store_update(store);
    Wave wave = WaveCopy(lt_load_wave(scope, name));
    float *samples = LoadWaveSamples(wave);
    for (size_t at = 0, frame = 0; at < TAPE_FRAMES; frame = frame + 1 == loop_end ? loop_start : frame + 1) {
        const long expected = lrintf(samples[frame] * 32768);
        if (expected != 0 && labs(tape[at++] - expected) > 1) fail_msg("%s differs at %zu, frame %zu", name, at, frame);
    }
    UnloadWaveSamples(samples);
    UnloadWave(wave);
    heard_so_far(true);
}

TEST(a_loop_joins_to_the_sample_after_its_intro_from_a_folder_and_from_a_pack) {
    enum { FRAMES = 30000, START = 7001, END = 20012 };
    const uint32_t rate = (uint32_t)device_rate();
    const LtBytes plain = noise_wav(FRAMES, rate, 0, 0);
    const char *const names[] = {
        put("music/a.wav", noise_wav(FRAMES, rate, START, END)),
        put("music/b.ogg", encode(plain, "oggenc -Q -c LOOPSTART=7001 -c LOOPLENGTH=13011 in.wav -o -")),
        put("music/ruled/c.mp3", encode(plain, "lame --quiet -b 128 in.wav a.mp3 && cat a.mp3")),
        put("music/ruled/d.wav", noise_wav(FRAMES, rate, 5, 50)),
    };
    write_text(folder, "lantern.toml",
               format("[[asset]]\nmatch = 'music/ruled/*'\nloop_start = %.6f\nloop_end = %.6f\n", (double)START / rate,
                      (double)END / rate));
    const char *const roots[] = {folder, format("%s/assets.pack", scratch_folder())};
    must(run(TOOL " pack '%s' --out '%s'", folder, roots[1]));
    for (size_t root = 0; root < LT_COUNT(roots); root++) {
        close_store();
        folder = roots[root];
        open_store((LtStoreDesc){0});
        heard_so_far(true);
        const LtPlayOptions left = {.pan = -1, .loop = true};
        for (size_t i = 0; i < LT_COUNT(names); i++) {
            assert_looped(lt_music_play(scope, held_music(names[i]), &left), names[i], START, END);
        }
        assert_looped(lt_sound_play(scope, held_sound(names[1]), &left), names[1], START, END);
    }
    assert_string_equal(reports.all, "");
}

TEST(the_position_starts_where_it_was_put_and_never_runs_backwards) {
    const LtMusicId id = held_music(put("a.wav", tone_wav(12, 44100)));
    const LtVoice voice = lt_music_play(scope, id, &(LtPlayOptions){.once = true});
    lt_voice_pause(voice);
    lt_voice_seek(voice, 10);
    for (int i = 0; i < 30; i++, pause_ms(1)) assert_near(lt_voice_position(voice), 10, 0);
    lt_voice_resume(voice);
    for (float last = 10, now; (now = lt_voice_position(voice)) > 0; last = now) {
        assert_true(now >= last && now <= 12);
        pause_ms(1);
    }
    assert_false(lt_voice_is_playing(voice));
}

TEST(asking_for_the_playing_track_again_changes_whether_it_ends) {
    const LtMusicId ids[] = {held_music(put("a.wav", noise_wav(30000, 44100, 1000, 9000))),
                             held_music(put("a.xm", tone_xm(&(ModuleEffect){0, 7, 1, 0xB00}, 1)))};
    for (size_t i = 0; i < LT_COUNT(ids); i++) {
        heard_so_far(true);
        const LtVoice voice = lt_music_play(scope, ids[i], NULL);
        update_until(store, heard_so_far(false).frames > 100000);
        assert_int_equal(lt_music_play(scope, ids[i], &(LtPlayOptions){.once = true}).serial, voice.serial);
        listen_to_the_end(voice);
    }

    /* With no feeder, it cannot end between the two calls. */
    close_store();
    open_store((LtStoreDesc){0});
    lt_mixer(store)->feeder_was_tried = true;
    const LtMusicId id = held_music(put("b.wav", tone_wav(1, 44100)));
    const LtVoice voice = lt_music_play(scope, id, &(LtPlayOptions){.once = true});
    assert_int_equal(lt_music_play(scope, id, NULL).serial, voice.serial);
    update_until(store, heard_so_far(false).frames > 200000);
}

TEST(pitch_and_pan_change_while_a_voice_plays) {
    const LtMusicId id = held_music(put("a.wav", tone_wav(1, 44100)));
    const LtVoice voice = lt_music_play(scope, id, NULL);
    for (int side = 0; side < 2; side++) {
        const float pitch = side ? 2 : 0.5F;
        lt_voice_set_pitch(voice, pitch);
        lt_voice_set_pan(voice, side ? 1 : -1);
        heard_so_far(true);
        update_until(store, heard_so_far(false).frames > 50000);
        const Heard sound = heard_so_far(true);
        assert_near((double)sound.crossings / (double)sound.frames * device_rate(), TONE_HZ * pitch, 15);
        assert_true(sound.energy[side] > 0 && sound.energy[!side] == 0);
    }
}

TEST(the_centre_of_surround_sound_is_heard_on_both_sides) {
    put("a.ogg", encode_tone("sox in.wav a.wav remix 0 0 1 0 0 0 && oggenc -Q a.wav -o -"));
    heard_so_far(true);
    const Heard sound = listen_to_the_end(lt_sound_play(scope, held_sound("a.ogg"), NULL));
    const Heard music = listen_to_the_end(lt_music_play(scope, held_music("a.ogg"), &(LtPlayOptions){.once = true}));
    assert_true(loudness(sound, 0) > 0.2);
    assert_near(loudness(sound, 1), loudness(sound, 0), 0.01);
    for (int side = 0; side < 2; side++) assert_near(loudness(music, side), loudness(sound, 0), 0.02);
}

TEST(with_no_thread_the_update_feeds_the_music) {
    lt_mixer(store)->feeder_was_tried = true;
    const LtMusicId id = held_music(put("a.wav", tone_wav(2, 44100)));
    heard_so_far(true);
    assert_tone(listen_to_the_end(lt_music_play(scope, id, &(LtPlayOptions){.once = true})), 2, TONE_HZ);
}

TEST(volumes_multiply_and_pitch_and_pan_apply) {
    const LtSoundId sound = held_sound(put("a.wav", tone_wav(0.5, 44100)));
    lt_audio_set_volume(store, LT_VOLUME_MASTER, 0.5F);
    lt_audio_set_volume(store, LT_VOLUME_MUSIC, 0.8F);
    assert_near(lt_audio_volume(store, LT_VOLUME_SOUND), 1, 0);
    heard_so_far(true);
    assert_near(loudness(listen_to_the_end(lt_sound_play(scope, sound, &(LtPlayOptions){.volume = 0.5F})), 0), 0.25,
                0.01);
    assert_near(
        loudness(listen_to_the_end(lt_music_play(scope, held_music("a.wav"), &(LtPlayOptions){.once = true})), 0), 0.4,
        0.01);
    assert_int_equal(listen_to_the_end(lt_sound_play(scope, sound, &(LtPlayOptions){.volume = LT_SILENT})).frames, 0);

    const Heard high = listen_to_the_end(lt_sound_play(scope, sound, &(LtPlayOptions){.pitch = 2, .pan = 1}));
    assert_tone(high, 0.25, 2 * TONE_HZ);
    assert_true(high.energy[0] == 0);

    /* The same player again, with none of that left on it. */
    lt_store_update(store);
    const Sound plain = lt_sound(scope, sound);
    PlaySound(plain);
    update_until(store, !IsSoundPlaying(plain));
    assert_tone(heard_so_far(false), 0.5, TONE_HZ);
    assert_near(loudness(heard_so_far(true), 0), 1, 0.01);
}

TEST(a_group_has_its_own_volume_which_multiplies_the_others) {
    const LtSoundId sound = held_sound(put("a.wav", tone_wav(0.3, 44100)));
    char name[] = "speech";
    assert_near(lt_sound_group_volume(store, name), 1, 0);
    lt_sound_group_set_volume(store, name, 0.5F);
    name[0] = 'x';
    lt_audio_set_volume(store, LT_VOLUME_SOUND, 0.8F);
    heard_so_far(true);
    assert_near(loudness(listen_to_the_end(lt_sound_play(scope, sound, &(LtPlayOptions){.group = "speech"})), 0), 0.4,
                0.01);
    assert_near(loudness(listen_to_the_end(lt_sound_play(scope, sound, &(LtPlayOptions){.group = "menu"})), 0), 0.8,
                0.01);
    const LtPlayOptions spoken_music = {.once = true, .group = "speech"};
    assert_near(loudness(listen_to_the_end(lt_music_play(scope, held_music("a.wav"), &spoken_music)), 0), 0.5, 0.01);

    /* A voice that starts in a paused group loses nothing, and takes the volume that is set meanwhile. */
    lt_sound_group_pause(store, "speech");
    const LtVoice waiting = lt_sound_play(scope, sound, &(LtPlayOptions){.group = "speech"});
    lt_sound_group_set_volume(store, "speech", 0.25F);
    pause_ms(50);
    assert_int_equal(heard_so_far(true).frames, 0);
    lt_sound_group_resume(store, "speech");
    const Heard late = listen_to_the_end(waiting);
    assert_near(loudness(late, 0), 0.2, 0.01);
    assert_tone(late, 0.3, TONE_HZ);
}

static void mute(void *samples, unsigned frames) {
    memset(samples, 0, (size_t)frames * 2 * sizeof(float));
}

TEST(a_processor_that_is_left_attached_reaches_no_later_player) {
    const LtSoundId sound = held_sound(put("a.wav", tone_wav(0.5, 44100)));
    LtScope *child = lt_scope_create(store, scope, "child");
    AttachAudioStreamProcessor(lt_sound(child, sound).stream, mute);
    lt_scope_destroy(child);
    lt_store_update(store);

    heard_so_far(true);
    assert_tone(listen_to_the_end(lt_sound_play(scope, sound, NULL)), 0.5, TONE_HZ);
    const Sound plain = lt_sound(scope, sound);
    PlaySound(plain);
    update_until(store, !IsSoundPlaying(plain));
    assert_tone(heard_so_far(true), 0.5, TONE_HZ);
}

TEST(a_sound_played_twice_is_two_voices_over_one_buffer) {
    const LtSoundId id = held_sound(put("a.wav", tone_wav(0.5, 44100)));
    const size_t bytes = lt_store_stats(store).resident_bytes;
    assert_near((double)bytes, 44144 + lt_sound(scope, id).frameCount * 8.0, 8);

    heard_so_far(true);
    const LtVoice left = lt_sound_play(scope, id, &(LtPlayOptions){.pan = -1});
    const LtVoice right = lt_sound_play(scope, id, &(LtPlayOptions){.pan = 1});
    update_until(store, !lt_voice_is_playing(left));
    const Heard both = listen_to_the_end(right);
    assert_int_equal(lt_store_stats(store).resident_bytes, bytes);
    for (int side = 0; side < 2; side++) assert_near(both.energy[side] / device_rate(), 0.5 * 0.125, 0.002);
}

TEST(each_scope_has_its_own_players) {
    LtScope *child = lt_scope_create(store, scope, "child");
    const LtSoundId sound = held_sound(put("a.wav", tone_wav(1, 8000)));
    const LtMusicId music = held_music("a.wav");
    assert_true(IsSoundValid(lt_sound(scope, sound)) && IsSoundValid(lt_sound(child, sound)));
    assert_ptr_equal(lt_sound(scope, sound).stream.buffer, lt_load_sound(scope, "a.wav").stream.buffer);
    assert_ptr_not_equal(lt_sound(scope, sound).stream.buffer, lt_sound(child, sound).stream.buffer);

    PlayMusicStream(lt_music(child, music));
    SeekMusicStream(lt_music(child, music), 0.5F);
    assert_false(IsMusicStreamPlaying(lt_music(scope, music)));
    lt_scope_destroy(child);
    lt_store_update(store);

    child = lt_scope_create(store, scope, "next");
    assert_false(IsMusicStreamPlaying(lt_music(child, music)));
    assert_near(GetMusicTimePlayed(lt_music(child, music)), 0, 0);
    lt_scope_destroy(child);
    assert_int_equal(lt_store_stats(store).loads, 2);
}

TEST(music_from_a_zip_plays_to_its_end_after_the_zip_is_unmounted) {
    put("a.ogg", encode_tone("oggenc -Q in.wav -o -"));
    assert_int_equal(run("cd '%s' && zip -qm mod.zip a.ogg", folder).status, 0);
    const char *zip = format("%s/mod.zip", folder);
    assert_int_equal(lt_mount(store, zip, NULL), LT_OK);
    const LtMusicId id = held_music("a.ogg");
    assert_int_equal(lt_unmount(store, zip), LT_OK);
    assert_true(lt_file_remove(zip));
    settle(store);
    heard_so_far(true);
    assert_tone(listen_to_the_end(lt_music_play(scope, id, &(LtPlayOptions){.once = true})), 0.5, TONE_HZ);
    assert_string_equal(reports.all, "");
}

TEST(a_voice_goes_on_from_the_same_position_after_a_reload_and_a_module_restarts) {
    const LtMusicId id = held_music(put("a.wav", tone_wav(10, 8000)));
    const LtVoice voice = lt_music_play(scope, id, &(LtPlayOptions){.once = true});
    lt_voice_pause(voice);
    lt_voice_seek(voice, 1.5F);
    reload(id, tone_wav(2, 44100));
    assert_near(lt_voice_position(voice), 1.5, 0.001);
    heard_so_far(true);
    lt_voice_resume(voice);
    assert_tone(listen_to_the_end(voice), 0.5, TONE_HZ);

    const LtVoice again = lt_music_play(scope, id, NULL);
    lt_voice_pause(again);
    lt_voice_seek(again, 1.5F);
    reload(id, tone_xm(NULL, 0));
    assert_near(lt_voice_position(again), 0, 0);
}

TEST(a_plain_player_goes_on_after_a_reload_and_an_old_copy_stays_valid) {
    const LtMusicId id = held_music(put("a.wav", tone_wav(2, 44100)));
    const Music old = lt_music(scope, id);
    SetMusicVolume(old, 0.5F);
    PlayMusicStream(old);
    SeekMusicStream(old, 1);
    reload(id, tone_wav(1.5, 44100));

    Music music = lt_music(scope, id);
    music.looping = false;
    assert_near(GetMusicTimeLength(music), 1.5, 0.001);
    heard_so_far(true);
    update_until(store, (UpdateMusicStream(music), !IsMusicStreamPlaying(music)));
    assert_tone(heard_so_far(false), 0.5, TONE_HZ);
    assert_near(loudness(heard_so_far(true), 0), 0.5, 0.01);
    PlayMusicStream(old);
    update_until(store, (UpdateMusicStream(old), heard_so_far(false).frames > 0));
}

TEST(missing_music_starts_when_its_file_appears) {
    const LtMusicId id = lt_music_id(store, "late.wav");
    assert_true(IsMusicValid(lt_load_music(scope, "late.wav")));
    assert_true(IsSoundValid(lt_load_sound(scope, "late.wav")));
    heard_so_far(true);
    lt_music_play(scope, id, NULL);
    reload(id, tone_wav(1, 8000));
    update_until(store, heard_so_far(false).crossings > 100);
    assert_int_equal(reports.count, 2);
}

static void play_everything(void) {
    const LtSoundId sound = lt_sound_id(store, "a.wav");
    lt_sound(scope, sound);
    lt_voice_stop(lt_sound_play(scope, sound, &(LtPlayOptions){.loop = true}), 0);
    lt_voice_stop(lt_music_play(scope, lt_music_id(store, "a.qoa"), NULL), 0);
    lt_voice_stop(lt_sound_play(scope, sound, NULL), 0);
    lt_store_update(store);
}

TEST(each_allocation_may_fail_and_playing_on_makes_none) {
    static Heap heap;
    put("a.wav", encode_tone("sox in.wav -b 8 -r 8000 a.wav trim 0 0.05 && cat a.wav"));
    put("a.qoa", tone_qoa());
    for (int failing = 1; failing == 1 || heap.calls >= failing - 1; failing++) {
        close_store();
        heap.fail_at = 0;
        open_store((LtStoreDesc){.workers = LT_NO_WORKERS, .allocator = heap_allocator(&heap)});
        heap.calls = reports.count = 0;
        heap.fail_at = failing;
        lt_load_sound(scope, "a.wav");
        lt_load_music(scope, "a.qoa");
        lt_load_wave(scope, "a.qoa");
        play_everything();
        assert_int_equal(reports.count > 0, heap.calls >= failing);
    }
    heap.calls = heap.fail_at = 0;
    for (int i = 0; i < 20; i++) play_everything();
    assert_int_equal(heap.calls, 0);
}

#define STORE(test) cmocka_unit_test_setup_teardown(test, start, finish)

int main(void) {
    const struct CMUnitTest silent[] = {
        STORE(every_format_gives_its_samples_as_a_wave),
        STORE(with_no_device_everything_plays_in_silence_and_keeps_time),
        STORE(a_broken_file_gives_silence_and_one_report_with_its_cause),
        STORE(flac_loads_or_says_that_raylib_lacks_it),
        STORE(a_sound_past_the_limit_is_refused_and_still_plays_as_music),
        STORE(music_cross_fades_and_the_same_track_continues),
        STORE(a_voice_holds_its_asset_until_it_ends),
        STORE(playing_what_the_scope_does_not_hold_is_a_miss),
        STORE(no_voice_and_an_ended_one_ignore_every_call),
        STORE(the_oldest_sound_makes_way_and_music_and_loops_stay),
        STORE(a_cross_fade_with_every_voice_busy_stops_a_sound_and_not_the_music),
        STORE(pausing_or_stopping_during_a_cross_fade_silences_both_tracks),
        STORE(a_group_pauses_and_stops_its_own_voices_and_no_others),
        STORE(two_ids_of_one_asset_are_one_track_and_share_one_hold),
        STORE(a_voice_outlives_the_store_that_its_id_came_from),
        STORE(the_wave_getter_gives_the_placeholder_and_then_the_samples),
        STORE(a_flawed_file_or_loop_loads_with_one_warning),
        STORE(a_device_that_opens_late_is_used_and_a_kept_copy_is_reported),
        STORE(closing_the_device_under_music_is_misuse),
        STORE(the_tool_describes_audio_and_writes_it_as_wav),
    };
    const struct CMUnitTest audible[] = {
        STORE(every_format_is_heard_as_a_sound_and_as_music),
        STORE(modules_are_heard_in_tune_and_end_even_after_a_jump),
        STORE(music_and_looping_sounds_repeat_without_any_update),
        STORE(a_loop_joins_to_the_sample_after_its_intro_from_a_folder_and_from_a_pack),
        STORE(the_position_starts_where_it_was_put_and_never_runs_backwards),
        STORE(asking_for_the_playing_track_again_changes_whether_it_ends),
        STORE(pitch_and_pan_change_while_a_voice_plays),
        STORE(the_centre_of_surround_sound_is_heard_on_both_sides),
        STORE(with_no_thread_the_update_feeds_the_music),
        STORE(volumes_multiply_and_pitch_and_pan_apply),
        STORE(a_group_has_its_own_volume_which_multiplies_the_others),
        STORE(a_processor_that_is_left_attached_reaches_no_later_player),
        STORE(a_sound_played_twice_is_two_voices_over_one_buffer),
        STORE(each_scope_has_its_own_players),
        STORE(music_from_a_zip_plays_to_its_end_after_the_zip_is_unmounted),
        STORE(a_voice_goes_on_from_the_same_position_after_a_reload_and_a_module_restarts),
        STORE(a_plain_player_goes_on_after_a_reload_and_an_old_copy_stays_valid),
        STORE(missing_music_starts_when_its_file_appears),
        STORE(each_allocation_may_fail_and_playing_on_makes_none),
    };
    SetTraceLogLevel(LOG_ERROR);
    const int failures = cmocka_run_group_tests(silent, NULL, NULL);
    return failures + cmocka_run_group_tests(audible, open_device, close_device);
}
