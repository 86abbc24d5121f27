#include "game/voice.h"

#include "base/thread.h"
#include "types/audio/music_stream.h"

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

/* Whether the voice plays one of music_stream.h's streams, which knows its loop and what the device has played. */
static bool has_own_stream(const LtVoiceState *voice) {
    return voice->player.music.stream.buffer && !lt_audio_is_module(&voice->player.track->info);
}

static uint64_t frame_at(const LtVoiceState *voice, double seconds) {
    const LtAudioInfo *info = &voice->player.track->info;
    const uint64_t frame = (uint64_t)(seconds * info->sample_rate + 0.5);
    return voice->loops ? lt_loop_frame(info->loop, frame) : frame;
}

void lt_voice_move(LtVoiceState *voice, double position) {
    const LtTrack *track = voice->player.track;
    voice->position = position;
    if (!track) return;
    const uint64_t frame = lt_audio_is_module(&track->info) ? 0 : frame_at(voice, position);
    voice->position = (double)frame / track->info.sample_rate;
    if (frame >= track->info.frames) {
        lt_voice_fade_out(voice, 0);
    } else if (has_own_stream(voice)) {
        if (!lt_music_stream_play(voice->player.music, frame, voice->loops)) lt_voice_fade_out(voice, 0);
    } else if (voice->player.music.stream.buffer) {
        StopMusicStream(voice->player.music);
        PlayMusicStream(voice->player.music);
    }
    lt_voice_set_paused(voice, voice->paused_itself);
}

void lt_voice_start(LtVoiceState *voice, double position) {
    voice->player.music.looping = voice->loops;
    voice->advanced_ms = lt_clock_ms();
    voice->has_begun = false;
    lt_voice_apply(voice);
    lt_voice_move(voice, position);
}

void lt_voice_set_loops(LtVoiceState *voice, bool loops) {
    if (voice->loops == loops) return;
    voice->loops = loops;
    /* raylib cannot end a module that has repeated, so one that stops looping is left to the clock. */
    if (loops) voice->player.music.looping = true;
    if (has_own_stream(voice) && !lt_music_stream_set_loops(voice->player.music, loops)) {
        lt_voice_move(voice, voice->position);
        lt_voice_feed(voice);
    }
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

void lt_voice_leave_within(LtVoiceState *voice, float seconds) {
    if (voice->fade_speed >= 0 || seconds <= 0 || seconds < -1 / voice->fade_speed) lt_voice_fade_out(voice, seconds);
}

void lt_voice_set_paused(LtVoiceState *voice, bool paused_itself) {
    voice->paused_itself = paused_itself;
    voice->paused = paused_itself || (voice->group && voice->group->is_paused);
    if (voice->paused) {
        PauseAudioStream(stream_of(voice));
        return;
    }
    if (!voice->has_begun) PlaySound(voice->player.sound);
    voice->has_begun = true;
    ResumeAudioStream(stream_of(voice));
}

static void advance_position(LtVoiceState *voice, double seconds) {
    const LtAudioInfo *info = &voice->player.track->info;
    if (has_own_stream(voice)) {
        const uint64_t frame = lt_music_stream_position(voice->player.music);
        voice->position = (double)frame / info->sample_rate;
        voice->ended = frame >= info->frames;
        return;
    }

    /* The clock stands in where raylib cannot tell: for a module it may give what is rendered, not what is heard. */
    const AudioStream stream = stream_of(voice);
    const double end = (double)(voice->loops ? info->loop.end : info->frames) / info->sample_rate;
    voice->position += seconds * voice->pitch;
    const bool stops_itself = stream.buffer && !voice->player.music.looping;
    if (!voice->loops) voice->ended = stops_itself ? !IsAudioStreamPlaying(stream) : voice->position >= end;
    if (voice->position < end) return;
    voice->position = voice->loops ? (double)frame_at(voice, voice->position) / info->sample_rate : end;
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
    if (voice->ended || !IsAudioDeviceReady()) return;
    if (has_own_stream(voice)) {
        lt_music_stream_feed(voice->player.music);
    } else {
        UpdateMusicStream(voice->player.music);
    }
}
