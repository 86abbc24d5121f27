#include "types/audio/track.h"

#include "base/text.h"
#include "types/audio/decoder.h"
#include "types/audio/music_stream.h"
#include "types/audio/parse/checks.h"
#include "types/audio/parse/loop_options.h"
#include "types/loading.h"

/* A sound is stereo floats at the device's rate, which raylib does not tell before it has made one. */
enum { USUAL_DEVICE_RATE = 48000, SOUND_FRAME_BYTES = 2 * sizeof(float) };

static void drop_file(LtLoad *load, LtTrack *track) {
    if (track->file.data) lt_load_drop(load, track->file);
    track->file = (LtBytes){0};
}

LtStatus lt_track_fail_refused(LtLoad *load, const LtTrack *track) {
    /* raylib has no list of its formats, but its FLAC decoder sets the sample size even when it fails. */
    static const unsigned char nothing[1];
    const bool is_flac = track->info.format == LT_FORMAT_FLAC && track->info.coding == LT_CODING_WHOLE;
    LtError error;
    if (is_flac && LoadWaveFromMemory(".flac", nothing, 1).sampleSize != 0) {
        lt_audio_fail_damaged(&track->info, "it does not decode", &error);
    } else if (is_flac || lt_audio_is_module(&track->info)) {
        lt_sniff_refuse_left_out(track->info.format, &error);
    } else {
        lt_fail(&error, LT_UNSUPPORTED,
                "this needs raylib 6.0's WAV decoder; build raylib with SUPPORT_FILEFORMAT_WAV");
    }
    return lt_pass_on(load, NULL, error.status, &error);
}

uint64_t lt_sound_bytes(const LtAudioInfo *info) {
    return info->frames * USUAL_DEVICE_RATE / info->sample_rate * SOUND_FRAME_BYTES;
}

static LtStatus check_decoded_size(LtLoad *load, const LtAudioInfo *info) {
    const bool is_sound = lt_text_equal(lt_load_id(load)->type, "sound");
    const bool has_floats = is_sound ? lt_audio_is_deep(info) : info->format == LT_FORMAT_MP3;
    const uint64_t wave_bytes = info->frames * info->channels * (has_floats ? sizeof(float) : sizeof(int16_t));
    const uint64_t bytes = LT_MAX(wave_bytes, is_sound ? lt_sound_bytes(info) : 0);
    const uint64_t most = LT_MIN(lt_limits_of(load)->sound_bytes, (size_t)INT32_MAX);
    if (bytes <= most) return LT_OK;

    char size[LT_SIZE_TEXT];
    char limit[LT_SIZE_TEXT];
    return lt_load_fail(
        load, LT_TOO_LARGE,
        "its samples take %s, and the limit is %s; play it as Ogg Vorbis music, or raise limits.sound_bytes",
        lt_format_size(size, bytes), lt_format_size(limit, most));
}

/* Makes the track a copy of 16-bit samples, which have the rate and the channels of its `info`. */
static bool hold_samples(LtTrack *track, const void *samples) {
    LtAudioInfo *info = &track->info;
    lt_buffer_free(&track->made);
    lt_buffer_append(&track->made, samples, (size_t)info->frames * info->channels * sizeof(int16_t));
    info->coding = LT_CODING_INTEGER;
    info->sample_bytes = sizeof(int16_t);
    info->is_big_endian = false;
    info->bytes = lt_buffer_bytes(&track->made);
    return !track->made.failed;
}

static LtStatus decode_with_raylib(LtLoad *load, LtTrack *track) {
    LtAudioInfo *info = &track->info;
    LT_TRY(check_decoded_size(load, info));
    const Wave wave = LoadWaveFromMemory(lt_sniff_extension(info->format), info->bytes.data, (int)info->bytes.size);
    LtStatus status;
    if (IsWaveValid(wave) && wave.channels == info->channels && wave.sampleSize == 16) {
        const uint64_t stated_frames = info->frames;
        info->frames = LT_MIN(stated_frames, (uint64_t)wave.frameCount);
        if (info->frames < stated_frames) lt_audio_warn_cut(info, stated_frames);
        status = hold_samples(track, wave.data) ? LT_OK : lt_fail_for_memory(load);
    } else {
        status = lt_track_fail_refused(load, track);
    }
    UnloadWave(wave);
    return status;
}

LtStatus lt_track_read(LtLoad *load, LtTrack *track) {
    LtError error;
    track->made.allocator = lt_allocator_of(load);
    LT_TRY(lt_load_read(load, NULL, &track->file));
    LT_TRY(lt_pass_on(load, NULL, lt_audio_open(track->file, &track->made, &track->info, &error), &error));
    if (track->info.coding == LT_CODING_WHOLE) LT_TRY(decode_with_raylib(load, track));
    if (track->info.bytes.data == track->made.data) drop_file(load, track);
    if (track->info.warning[0]) lt_load_warn(load, "%s", track->info.warning);
    return LT_OK;
}

/* Leaves `frame` alone if the option is absent. */
static LtStatus read_loop_option(LtLoad *load, const char *key, const LtAudioInfo *info, uint64_t *frame) {
    const char *text = lt_load_option(load, key);
    double seconds;
    if (!text) return LT_OK;
    if (!lt_loop_option_read(text, &seconds)) {
        return lt_load_fail(load, LT_BAD_DATA, "the option '%s' takes " LT_LOOP_OPTION_WANTED ", not '%s'", key, text);
    }
    if (lt_audio_is_module(info)) {
        lt_load_warn(load, "'%s' is ignored, because a module loops as its own patterns say", key);
    } else {
        *frame = (uint64_t)(seconds * info->sample_rate + 0.5);
    }
    return LT_OK;
}

LtStatus lt_track_read_with_loop(LtLoad *load, LtTrack *track) {
    LT_TRY(lt_track_read(load, track));
    LtAudioInfo *info = &track->info;
    LtLoop stated = info->loop;
    LT_TRY(read_loop_option(load, "loop_start", info, &stated.start));
    LT_TRY(read_loop_option(load, "loop_end", info, &stated.end));
    if (stated.end == 0) stated.end = info->frames;

    const double rate = info->sample_rate;
    info->loop = (LtLoop){stated.start, LT_MIN(stated.end, info->frames)};
    if (info->loop.start >= info->loop.end) {
        lt_load_warn(load,
                     "its loop starts at %.3f seconds and ends at %.3f, so all of it repeats instead; set "
                     "loop_start and loop_end",
                     (double)stated.start / rate, (double)info->loop.end / rate);
        info->loop = (LtLoop){0, info->frames};
    } else if (stated.end > info->frames + info->sample_rate / 100) {
        /* A little is no mistake: people round the length, and editors count the last frame in two ways. */
        lt_load_warn(load,
                     "its loop ends at %.3f seconds, but the audio ends at %.3f, so it repeats from there; set "
                     "loop_end",
                     (double)stated.end / rate, lt_audio_seconds(info));
    }
    return LT_OK;
}

LtStatus lt_track_check_whole(LtLoad *load, const LtTrack *track) {
    if (lt_audio_is_module(&track->info)) {
        return lt_load_fail(load, LT_UNSUPPORTED, "%s modules are scores, which only play as music; load it as that",
                            lt_sniff_name(track->info.format));
    }
    return check_decoded_size(load, &track->info);
}

LtStatus lt_track_decode(LtLoad *load, const LtTrack *track, Wave *wave) {
    LT_TRY(lt_track_check_whole(load, track));
    *wave = lt_track_wave(track, 16);
    return wave->data ? LT_OK : lt_fail_for_memory(load);
}

size_t lt_track_bytes(const LtTrack *track) {
    /* raylib's default: two halves of 8/30 of a second at the device's rate. */
    const size_t stream_frames = 2 * USUAL_DEVICE_RATE * 8 / 30;
    const AudioStream stream = track->idle_music.stream;
    const size_t decoder_bytes =
        lt_audio_is_module(&track->info) ? track->info.player_bytes : lt_music_stream_bytes(&track->info);
    const size_t player_bytes = decoder_bytes + stream_frames * stream.channels * (stream.sampleSize / 8);
    return track->file.size + track->made.capacity + (size_t)track->sound.frameCount * SOUND_FRAME_BYTES +
           (stream.buffer ? player_bytes : 0);
}

void lt_track_keep(LtLoad *load, const LtTrack *track) {
    if (track->file.data) lt_load_keep(load, track->file);
    lt_load_set_bytes(load, lt_track_bytes(track));
}

void lt_track_placeholder(LtLoad *load) {
    enum { FRAMES = 400 };
    static const int16_t silence[FRAMES];
    LtTrack *track = lt_load_value(load);
    track->is_headless = lt_is_headless(load);
    track->info = (LtAudioInfo){.format = LT_FORMAT_WAV,
                                .bytes = {(const unsigned char *)silence, sizeof silence},
                                .sample_rate = 8000,
                                .channels = 1,
                                .frames = FRAMES,
                                .loop.end = FRAMES,
                                .sample_bytes = sizeof *silence};
}

void lt_track_prepare(LtLoad *load) {
    LtTrack *track = lt_load_value(load);
    track->is_headless = lt_is_headless(load);
    track->has_device = !track->is_headless && IsAudioDeviceReady();
}

bool lt_track_revive(LtLoad *load, void *value) {
    return lt_track_of(value)->has_device == lt_track_of(lt_load_value(load))->has_device;
}

void lt_track_unload(LtLoad *load) {
    LtTrack *track = lt_load_value(load);
    lt_track_close_players(track);
    lt_buffer_free(&track->made);
}

void lt_track_discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) lt_track_unload(load);
}
