#include "types/audio/track.h"

#include "types/audio/decoder.h"
#include "types/audio/device.h"
#include "types/audio/music_stream.h"

#include <math.h>
#include <string.h>

LtTrack *lt_track_of(const void *value) {
    return (LtTrack *)value;
}

static bool can_play(const LtTrack *track) {
    return track->info.frames > 0 && !track->is_headless && IsAudioDeviceReady();
}

/* ---- Sounds ---- */

Sound lt_silent_sound(const LtTrack *track) {
    const bool known = track && track->info.frames > 0;
    return (Sound){.stream = {.sampleRate = known ? track->info.sample_rate : 1, .sampleSize = 32, .channels = 2},
                   .frameCount = known ? (unsigned)track->info.frames : 1};
}

Wave lt_track_wave(const LtTrack *track, uint32_t bits) {
    const LtAudioInfo *info = &track->info;
    const size_t frames = (size_t)info->frames;
    void *samples = MemAlloc((unsigned)(frames * info->channels * (bits / 8)));
    if (!samples) return (Wave){0};
    LtDecoder decoder = {.info = info};
    const bool decoded = bits == 16 ? lt_decoder_read(&decoder, 0, frames, samples)
                                    : lt_decoder_read_for_device(&decoder, 0, frames, samples);
    lt_decoder_close(&decoder);
    if (decoded) return (Wave){(unsigned)frames, info->sample_rate, bits, info->channels, samples};
    MemFree(samples);
    return (Wave){0};
}

bool lt_track_make_sound(LtTrack *track) {
    const Wave wave = lt_track_wave(track, lt_device_sample_bits(&track->info));
    if (!wave.data) return false;
    if (lt_audio_device_enter()) {
        track->sound = LoadSoundFromWave(wave);
        lt_audio_device_leave();
    }
    UnloadWave(wave);
    if (track->sound.stream.buffer) track->idle_sounds[track->idle_sound_count++] = track->sound.stream.buffer;
    return true;
}

Sound lt_track_take_sound(LtTrack *track) {
    /* The placeholder, and a sound that was loaded before the device was opened, have no samples yet. */
    if (!track->sound.stream.buffer && can_play(track)) lt_track_make_sound(track);
    if (!track->sound.stream.buffer) return lt_silent_sound(track);
    if (track->idle_sound_count == 0) return LoadSoundAlias(track->sound);

    Sound player = track->sound;
    player.stream.buffer = track->idle_sounds[--track->idle_sound_count];
    return player;
}

static void unload_if_alias(const LtTrack *track, rAudioBuffer *buffer) {
    if (buffer != track->sound.stream.buffer) UnloadSoundAlias((Sound){.stream.buffer = buffer});
}

static void never_called(void *samples, unsigned frames) {
    (void)samples;
    (void)frames;
}

/* Whether the game left a processor on a player that is stopped. raylib has no call to ask, and a new player each time
 * would leak 64 bytes inside it. Its private struct keeps the processors right after the callback, which can be set
 * and then found. */
static bool has_processor(Sound player) {
    const AudioCallback mark = never_called;
    SetAudioStreamCallback(player.stream, mark);
    const unsigned char *field = (const unsigned char *)player.stream.buffer;
    while (memcmp(field, (const unsigned char *)&mark, sizeof mark) != 0) field += sizeof mark;
    SetAudioStreamCallback(player.stream, NULL);
    uintptr_t processors;
    memcpy(&processors, field + sizeof mark, sizeof processors);
    return processors != 0;
}

void lt_track_return_sound(LtTrack *track, Sound player) {
    if (!player.stream.buffer) return;
    /* raylib does not stop what is paused. */
    SetSoundVolume(player, 0);
    ResumeSound(player);
    StopSound(player);
    SetSoundVolume(player, 1);
    SetSoundPitch(player, 1);
    SetSoundPan(player, 0);
    if (track->idle_sound_count < LT_MOST_IDLE_SOUNDS && !has_processor(player)) {
        track->idle_sounds[track->idle_sound_count++] = player.stream.buffer;
    } else {
        unload_if_alias(track, player.stream.buffer);
    }
}

/* ---- Music ---- */

Music lt_silent_music(const LtTrack *track) {
    /* SeekMusicStream crashes on a stream with no buffer, unless it is a module's; this is raylib's number for MOD. */
    enum { CANNOT_SEEK = 7 };
    const Sound layout = lt_silent_sound(track);
    return (Music){.stream = layout.stream, .frameCount = layout.frameCount, .looping = true, .ctxType = CANNOT_SEEK};
}

static void renew_stream(Music *player, unsigned sample_rate) {
    const AudioStream old = player->stream;
    UnloadAudioStream(old);
    player->stream = LoadAudioStream(sample_rate, old.sampleSize, old.channels);
}

void lt_track_close_music(const LtTrack *track, Music player) {
    if (lt_audio_is_module(&track->info)) {
        UnloadMusicStream(player);
    } else {
        lt_music_stream_close(player);
    }
}

Music lt_track_open_music(const LtTrack *track) {
    const LtAudioInfo *info = &track->info;
    if (!lt_audio_is_module(info)) return lt_music_stream_open(info);
    Music player = LoadMusicStreamFromMemory(lt_sniff_extension(info->format), info->bytes.data, (int)info->bytes.size);
    if (!player.ctxData) return player;
    if (player.frameCount == 0) {
        lt_track_close_music(track, player);
        return (Music){0};
    }
    /* raylib renders a MOD at one fixed rate, and would play it at the device's: flat and slow on many. */
    if (info->format == LT_FORMAT_MOD) renew_stream(&player, LT_MODULE_SAMPLE_RATE);
    return player;
}

Music lt_track_take_music(LtTrack *track) {
    Music player = track->idle_music;
    track->idle_music = (Music){0};
    if (!player.ctxData && can_play(track)) player = lt_track_open_music(track);
    if (player.stream.buffer) return player;
    if (player.ctxData) lt_track_close_music(track, player);
    return lt_silent_music(track);
}

void lt_track_return_music(LtTrack *track, Music player) {
    if (!player.ctxData) return;
    if (track->idle_music.ctxData || !IsAudioDeviceReady()) {
        lt_track_close_music(track, player);
        return;
    }
    /* A new stream has none of the last user's settings; stopping rewinds the decoder. */
    renew_stream(&player, player.stream.sampleRate);
    if (!lt_audio_is_module(&track->info)) lt_music_stream_release(player);
    StopMusicStream(player);
    player.looping = true;
    track->idle_music = player;
}

void lt_track_seek(const LtTrack *track, Music player, double seconds) {
    if (!player.stream.buffer) return;
    if (!lt_audio_is_module(&track->info)) {
        /* Half a frame short of the end is the start again, whichever way the float rounds. */
        const double length = (player.frameCount - 0.5) / player.stream.sampleRate;
        SeekMusicStream(player, (float)fmod(seconds, length));
        return;
    }
    const bool was_playing = IsMusicStreamPlaying(player);
    StopMusicStream(player);
    if (was_playing) PlayMusicStream(player);
}

void lt_track_close_players(LtTrack *track) {
    if (track->idle_music.ctxData) lt_track_close_music(track, track->idle_music);
    while (track->idle_sound_count > 0) unload_if_alias(track, track->idle_sounds[--track->idle_sound_count]);
    if (track->sound.stream.buffer) UnloadSound(track->sound);
}

/* ---- A device that opens late ---- */

typedef struct Early {
    const LtAsset *id; /* of the first player that was given out with no device */
} Early;

static void watch_for_device(LtStore *store, void *state) {
    Early *early = state;
    if (!early->id || !IsAudioDeviceReady()) return;
    lt_store_report(
        store, LT_REPORT_WARNING, early->id,
        "it was loaded before InitAudioDevice, so the copy that the game got is silent; open the device first");
    early->id = NULL;
}

void lt_warn_if_device_opens(LtStore *store, const LtAsset *id) {
    static const LtService service = {.state_size = sizeof(Early), .update = watch_for_device};
    Early *early = IsAudioDeviceReady() || lt_store_desc(store)->headless ? NULL : lt_store_service(store, &service);
    if (early && !early->id) early->id = id;
}
