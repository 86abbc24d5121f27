#include "types/audio/track.h"

#include "base/text.h"
#include "types/loading.h"

/* A sound is stereo floats at the device's rate, which raylib does not tell before it has made one. */
enum { USUAL_DEVICE_RATE = 48000, SOUND_FRAME_BYTES = 2 * sizeof(float) };

static void drop_file(LtLoad *load, LtTrack *track) {
    if (track->file.data) lt_load_drop(load, track->file);
    track->file = (LtBytes){0};
}

LtStatus lt_track_read(LtLoad *load, LtTrack *track) {
    LtError error;
    track->mended.allocator = lt_allocator_of(load);
    LT_TRY(lt_load_read(load, NULL, &track->file));
    LT_TRY(lt_pass_on(load, NULL, lt_audio_check(track->file, &track->mended, &track->info, &error), &error));
    if (track->mended.size > 0) drop_file(load, track);
    if (track->info.warning) lt_load_warn(load, "%s", track->info.warning);
    return LT_OK;
}

LtStatus lt_track_fail_refused(LtLoad *load, const LtTrack *track) {
    const LtFormat format = track->info.format;
    LtError left_out;
    lt_sniff_refuse_left_out(format, &left_out);

    /* raylib has no list of its formats, but these three decoders set the sample size even when they fail. */
    if (format != LT_FORMAT_MP3 && format != LT_FORMAT_QOA && format != LT_FORMAT_FLAC) {
        return lt_load_fail(load, LT_UNSUPPORTED, "raylib cannot decode it: either it must be exported again, or %s",
                            left_out.cause);
    }
    static const unsigned char nothing[1];
    if (LoadWaveFromMemory(lt_sniff_extension(format), nothing, 1).sampleSize == 0) {
        return lt_pass_on(load, NULL, left_out.status, &left_out);
    }
    return lt_load_fail(load, LT_BAD_DATA, "this %s file is damaged: it does not decode; copy or export it again",
                        lt_sniff_name(format));
}

uint64_t lt_sound_bytes(const LtAudioInfo *info) {
    return info->frames * USUAL_DEVICE_RATE / info->sample_rate * SOUND_FRAME_BYTES;
}

static LtStatus check_decoded_size(LtLoad *load, const LtAudioInfo *info) {
    const uint64_t wave_bytes = info->frames * info->channels * (info->format == LT_FORMAT_MP3 ? 4 : 2);
    const uint64_t sound_bytes = lt_text_equal(lt_load_id(load)->type, "sound") ? lt_sound_bytes(info) : 0;
    const uint64_t bytes = LT_MAX(wave_bytes, sound_bytes);
    const uint64_t most = LT_MIN(lt_limits_of(load)->sound_bytes, (size_t)INT32_MAX);
    if (bytes <= most) return LT_OK;

    char size[LT_SIZE_TEXT];
    char limit[LT_SIZE_TEXT];
    return lt_load_fail(
        load, LT_TOO_LARGE,
        "its samples take %s, and the limit is %s; play it as Ogg Vorbis music, or raise limits.sound_bytes",
        lt_format_size(size, bytes), lt_format_size(limit, most));
}

LtStatus lt_track_decode(LtLoad *load, LtTrack *track, Wave *wave) {
    LtAudioInfo *info = &track->info;
    if (lt_audio_is_module(info)) {
        return lt_load_fail(load, LT_UNSUPPORTED, "%s modules are scores, which only play as music; load it as that",
                            lt_sniff_name(info->format));
    }
    LT_TRY(check_decoded_size(load, info));

    *wave = LoadWaveFromMemory(lt_sniff_extension(info->format), info->bytes.data, (int)info->bytes.size);
    const bool decoded = IsWaveValid(*wave);
    if (decoded && (info->format != LT_FORMAT_FLAC || wave->frameCount >= info->frames)) {
        info->frames = wave->frameCount;
        return LT_OK;
    }
    UnloadWave(*wave);
    *wave = (Wave){0};
    if (!decoded) return lt_track_fail_refused(load, track);
    return lt_load_fail(load, LT_BAD_DATA, "this FLAC file is cut short; copy or export it again");
}

static bool hold_as_wav(LtTrack *track, Wave wave) {
    lt_buffer_free(&track->mended);
    lt_wav_write(&track->mended, wave.sampleRate, wave.channels, wave.sampleSize, lt_wave_samples(wave));
    if (track->mended.failed) return false;
    track->info = (LtAudioInfo){.format = LT_FORMAT_WAV,
                                .bytes = lt_buffer_bytes(&track->mended),
                                .sample_rate = wave.sampleRate,
                                .channels = wave.channels,
                                .frames = wave.frameCount,
                                .streams = true};
    return true;
}

LtStatus lt_track_replace(LtLoad *load, LtTrack *track, Wave wave) {
    drop_file(load, track);
    return hold_as_wav(track, wave) ? LT_OK : lt_fail_for_memory(load);
}

size_t lt_track_bytes(const LtTrack *track) {
    /* raylib's default: two halves of 8/30 of a second at the device's rate. */
    const size_t stream_frames = 2 * USUAL_DEVICE_RATE * 8 / 30;
    const AudioStream stream = track->idle_music.stream;
    const size_t player_bytes = track->info.player_bytes + stream_frames * stream.channels * (stream.sampleSize / 8);
    return track->file.size + track->mended.capacity + (size_t)track->sound.frameCount * SOUND_FRAME_BYTES +
           (stream.buffer ? player_bytes : 0);
}

void lt_track_keep(LtLoad *load, const LtTrack *track) {
    if (track->file.data) lt_load_keep(load, track->file);
    lt_load_set_bytes(load, lt_track_bytes(track));
}

void lt_track_placeholder(LtLoad *load) {
    short silence[400] = {0};
    LtTrack *track = lt_load_value(load);
    track->mended.allocator = lt_allocator_of(load);
    hold_as_wav(track, (Wave){LT_COUNT(silence), 8000, 16, 1, silence});
}

void lt_track_prepare(LtLoad *load) {
    LtTrack *track = lt_load_value(load);
    track->has_device = IsAudioDeviceReady();
}

void lt_track_unload(LtLoad *load) {
    LtTrack *track = lt_load_value(load);
    lt_track_close_players(track);
    lt_buffer_free(&track->mended);
}

void lt_track_discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) lt_track_unload(load);
}
