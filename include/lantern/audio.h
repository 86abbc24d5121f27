/* Sounds, waves and music, and voices that play them. Main thread.
 * Call InitAudioDevice before loading any; with no device, everything here works in silence. */
#ifndef LANTERN_AUDIO_H
#define LANTERN_AUDIO_H

#include "overrides.h"
#include "scope.h"
#include "type.h"

#include <raylib.h>

/* ---- Assets. Each placeholder is a moment of silence. ------------------------------------------------------------ */

LT_API const LtType lt_sound_type; /* decoded whole: WAV, OGG, MP3, QOA */
LT_API const LtType lt_wave_type;  /* the same, as samples for the game to read */
LT_API const LtType lt_music_type; /* decoded as it plays: the same, and XM and MOD */

/* lt_sound and lt_music give each scope its own raylib player, with its own volume, pitch and position. Drive it with
 * PlaySound, or PlayMusicStream and UpdateMusicStream. Never unload it: it goes when the scope lets go. */

LT_API LtSoundId lt_sound_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API Sound lt_sound(LtScope *scope, LtSoundId id);            /* the getter; never fails */
LT_API Sound lt_load_sound(LtScope *scope, const char *name);   /* ready on return */
#define lt_sound(scope, id) lt_sound(scope, LT_ONLY(LtSoundId, id))

LT_API LtMusicId lt_music_id(LtStore *store, const char *name);
LT_API Music lt_music(LtScope *scope, LtMusicId id);
LT_API Music lt_load_music(LtScope *scope, const char *name);
#define lt_music(scope, id) lt_music(scope, LT_ONLY(LtMusicId, id))

/* A wave's samples are shared: use WaveCopy before changing them. */
LT_API LtWaveId lt_wave_id(LtStore *store, const char *name);
LT_API Wave lt_wave(LtScope *scope, LtWaveId id);
LT_API Wave lt_load_wave(LtScope *scope, const char *name);
#define lt_wave(scope, id) lt_wave(scope, LT_ONLY(LtWaveId, id))

/* In place of LoadWave: a copy that the game may change, and must free with UnloadWave. */
LT_API Wave lt_load_wave_copy(LtScope *scope, const char *name);

/* ---- Voices: Lantern does the playing. --------------------------------------------------------------------------- */

/* One playing of a sound or of music. Zero is no voice. Copy it freely: once the voice has ended, calls with it do
 * nothing. It must not be used after its store is destroyed. */
typedef struct LtVoice {
    LtStore *store;
    uint64_t serial;
} LtVoice;

/* A volume for LtPlayOptions, where 0 is the default. */
#define LT_SILENT (-1.0f)

typedef struct LtPlayOptions {
    float volume;      /* 0: 1; or LT_SILENT */
    float pitch;       /* 0: 1 */
    float pan;         /* from -1, left, to 1 */
    float fade;        /* seconds to fade in, and for the music before it to fade out */
    bool loop;         /* a sound repeats, with no gap, until it is stopped */
    bool once;         /* music ends instead of repeating */
    const char *group; /* the name of a sound group, such as "speech", or NULL. It is copied */
} LtPlayOptions;

/* A voice holds its asset, so it plays on after the scope has gone. One whose asset is still loading starts when that
 * arrives. `options` may be NULL. */

/* Starts a new voice, over any that are playing. Past 64 voices, the oldest sound makes way. */
LT_API LtVoice lt_sound_play(LtScope *scope, LtSoundId id, const LtPlayOptions *options);
#define lt_sound_play(scope, id, ...) lt_sound_play(scope, LT_ONLY(LtSoundId, id), __VA_ARGS__)

/* Replaces the store's music. Asking for the track that is playing continues it, with the new options. It
 * repeats between its loop points, if it has any. Lantern feeds it from a thread of its own, or from lt_store_update
 * where there are no threads. */
LT_API LtVoice lt_music_play(LtScope *scope, LtMusicId id, const LtPlayOptions *options);
#define lt_music_play(scope, id, ...) lt_music_play(scope, LT_ONLY(LtMusicId, id), __VA_ARGS__)

/* The voice of the store's music, or zero. `lt_voice_stop(lt_music_voice(store), 1)` fades the music out. */
LT_API LtVoice lt_music_voice(LtStore *store);

LT_API void lt_voice_stop(LtVoice voice, float fade_seconds);
LT_API void lt_voice_pause(LtVoice voice);
LT_API void lt_voice_resume(LtVoice voice);
LT_API void lt_voice_set_volume(LtVoice voice, float volume); /* here 0 is silence */
LT_API void lt_voice_set_pitch(LtVoice voice, float pitch);
LT_API void lt_voice_set_pan(LtVoice voice, float pan);

/* Moves music or a looping sound to a position. XM and MOD cannot seek, and restart. */
LT_API void lt_voice_seek(LtVoice voice, float seconds);

/* What is being heard, in seconds from the start of the asset. It is 0 once the voice has ended. */
LT_API float lt_voice_position(LtVoice voice);

/* False while it is paused, and once it has ended. */
LT_API bool lt_voice_is_playing(LtVoice voice);

typedef enum LtVolume { LT_VOLUME_MASTER, LT_VOLUME_MUSIC, LT_VOLUME_SOUND } LtVolume;

/* Each starts at 1, and scales the store's voices, playing and future. The players from lt_sound and lt_music follow
 * only raylib's SetMasterVolume. */
LT_API void lt_audio_set_volume(LtStore *store, LtVolume which, float volume);
LT_API float lt_audio_volume(LtStore *store, LtVolume which);

/* A sound group is the voices that were played with one `group`. It exists from the first time that it is named.
 * Its volume starts at 1, and scales the group's voices, playing and future, together with the volumes above. */
LT_API void lt_sound_group_set_volume(LtStore *store, const char *group, float volume);
LT_API float lt_sound_group_volume(LtStore *store, const char *group);

/* While a group is paused, its voices wait, and so do new ones. A voice that lt_voice_pause has paused stays paused
 * after the group resumes. */
LT_API void lt_sound_group_pause(LtStore *store, const char *group);
LT_API void lt_sound_group_resume(LtStore *store, const char *group);

/* Ends each voice that is in the group now, as lt_voice_stop does. */
LT_API void lt_sound_group_stop(LtStore *store, const char *group, float fade_seconds);

#endif
