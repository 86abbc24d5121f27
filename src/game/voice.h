/* One playing of a track, as a state machine over a raylib player. With no audio device it only keeps time.
 * The mixer's mutex guards every call. */
#ifndef LT_GAME_VOICE_H
#define LT_GAME_VOICE_H

#include "types/audio/track.h"

/* A sound that plays once uses `sound`; whatever loops, and all music, is streamed. */
typedef struct LtPlayer {
    LtTrack *track; /* NULL while the asset is loading */
    Sound sound;
    Music music;
    bool had_device; /* when it was taken */
} LtPlayer;

typedef struct LtSoundGroup {
    struct LtSoundGroup *next;
    const char *name;
    float volume;
    bool is_paused;
} LtSoundGroup;

/* Zero is unused. The feeder changes only `ended`, `presence`, `position` and `advanced_ms`. */
typedef struct LtVoiceState {
    uint64_t serial;
    const LtAsset *id;
    uint32_t revision; /* of the asset, when the player was taken */
    LtPlayer player;
    const LtSoundGroup *group; /* or NULL */
    bool is_music, loops, ended;
    bool paused_itself, paused; /* the second is so by its group too */
    bool has_begun;             /* raylib cannot start a sound paused, so that starts when it first is not */
    float volume, pitch, pan;
    float bus_volume;
    float presence;   /* how far it has faded in, from 0 to 1 */
    float fade_speed; /* presence a second; negative on the way out */
    double position;  /* seconds */
    double advanced_ms;
} LtVoiceState;

static inline bool lt_voice_is_streamed(const LtVoiceState *voice) {
    return voice->is_music || voice->loops;
}

/* Starts the voice's player, which is fresh, from a position. */
void lt_voice_start(LtVoiceState *voice, double position);

/* Passes on a change of volume, pitch or pan. */
void lt_voice_apply(const LtVoiceState *voice);

void lt_voice_fade_in(LtVoiceState *voice, float seconds);
void lt_voice_fade_out(LtVoiceState *voice, float seconds);
void lt_voice_leave_within(LtVoiceState *voice, float seconds); /* fades out, unless it is doing so faster */
void lt_voice_set_loops(LtVoiceState *voice, bool loops);
void lt_voice_set_paused(LtVoiceState *voice, bool paused_itself); /* also passes on its group's pause */
void lt_voice_move(LtVoiceState *voice, double position);

/* Brings the fade, the position and `ended` up to now. */
void lt_voice_advance(LtVoiceState *voice);

/* Decodes what the stream has room for. */
void lt_voice_feed(const LtVoiceState *voice);

#endif
