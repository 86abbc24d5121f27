#include "game/voice.h"

#include "base/thread.h"

#include <math.h>

/* Either kind of player is set through its stream. Without a buffer, raylib's setters do nothing. */
static AudioStream stream_of(const LtVoiceState *voice) {
    return lt_voice_is_streamed(voice) ? voice->player.music.stream : voice->player.sound.stream;
}

static void apply_volume(const LtVoiceState *voice) {
    /* Close to a quarter of a sine, so that a cross-fade keeps its loudness. */
    const float fade = voice->presence * (2 - voice->presence);
    SetAudioStreamVolume(stream_of(voice), voice->ended ? 0 : voice->volume * voice->bus_volume * fade);
}

void lt_voice_apply(const LtVoiceState *voice) {
    apply_volume(voice);
    SetAudioStreamPitch(stream_of(voice), voice->pitch);
    SetAudioStreamPan(stream_of(voice), voice->pan);
}

void lt_voice_move(LtVoiceState *voice, double position) {
    const LtTrack *track = voice->player.track;
    voice->position = track && lt_audio_is_module(&track->info) ? 0 : position;
    if (!track) return;
    if (voice->loops || voice->position < lt_audio_seconds(&track->info)) {
        lt_track_seek(track, voice->player.music, position);
    } else {
        lt_voice_fade_out(voice, 0);
    }
}

void lt_voice_start(LtVoiceState *voice, double position) {
    voice->player.music.looping = voice->loops;
    voice->position = 0;
    voice->advanced_ms = lt_clock_ms();
    lt_voice_apply(voice);
    PlayAudioStream(stream_of(voice));
    if (voice->paused) PauseAudioStream(stream_of(voice));
    if (position > 0) lt_voice_move(voice, position);
}

void lt_voice_fade_in(LtVoiceState *voice, float seconds) {
    voice->fade_speed = seconds > 0 ? 1 / fmaxf(seconds, 0.001F) : 0;
    if (voice->fade_speed == 0) voice->presence = 1;
    apply_volume(voice);
}

void lt_voice_fade_out(LtVoiceState *voice, float seconds) {
    voice->fade_speed = seconds > 0 ? -1 / fmaxf(seconds, 0.001F) : 0;
    if (voice->fade_speed == 0 || voice->paused || !voice->player.track) voice->ended = true;
    apply_volume(voice);
}

void lt_voice_set_paused(LtVoiceState *voice, bool paused) {
    voice->paused = paused;
    if (paused) {
        PauseAudioStream(stream_of(voice));
    } else {
        ResumeAudioStream(stream_of(voice));
    }
}

static void advance_position(LtVoiceState *voice, double seconds) {
    const AudioStream stream = stream_of(voice);
    const LtAudioInfo *info = &voice->player.track->info;
    const double length = lt_audio_seconds(info);
    voice->position += seconds * voice->pitch;
    if (!voice->loops && (stream.buffer ? !IsAudioStreamPlaying(stream) : voice->position >= length))
        voice->ended = true;

    /* The clock stands in where raylib cannot tell: for a module it may give what is rendered, not what is heard. */
    if (stream.buffer && lt_voice_is_streamed(voice) && !lt_audio_is_module(info)) {
        voice->position = GetMusicTimePlayed(voice->player.music);
    }
    voice->position = voice->loops && length > 0 ? fmod(voice->position, length) : fmin(voice->position, length);
}

void lt_voice_advance(LtVoiceState *voice) {
    const double now_ms = lt_clock_ms();
    const double seconds = (now_ms - voice->advanced_ms) / 1000;
    voice->advanced_ms = now_ms;
    if (!voice->player.track || voice->paused || voice->ended) return;

    advance_position(voice, seconds);
    if (voice->fade_speed == 0 || (voice->fade_speed > 0 && voice->presence == 1)) return;
    voice->presence = (float)fmin(fmax(voice->presence + voice->fade_speed * seconds, 0), 1);
    if (voice->fade_speed < 0 && voice->presence == 0) voice->ended = true;
    apply_volume(voice);
}

void lt_voice_feed(const LtVoiceState *voice) {
    if (!voice->ended) UpdateMusicStream(voice->player.music);
}
