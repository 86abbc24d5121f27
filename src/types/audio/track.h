/* A track is a checked audio file, and the value of a sound and of music. raylib's players are made from it, and kept
 * with it between uses, because opening one can take long. */
#ifndef LT_TYPES_AUDIO_TRACK_H
#define LT_TYPES_AUDIO_TRACK_H

#include "types/audio/parse/audio.h"

#include <lantern/audio.h>

enum { LT_MOST_IDLE_SOUNDS = 80 };

/* Zero has no audio. */
typedef struct LtTrack {
    LtAudioInfo info;
    LtBytes file;     /* as it was read, unless `made` has replaced it */
    LtBuffer made;    /* a mended copy, the decoded samples, or the list of an MP3's packets */
    bool has_device;  /* when the load began */
    bool is_headless; /* it never plays, even if a device opens */

    Sound sound; /* owns the samples, which its aliases share */
    rAudioBuffer *idle_sounds[LT_MOST_IDLE_SOUNDS];
    size_t idle_sound_count;
    Music idle_music;
} LtTrack;

/* ---- Loading: track.c. A function that fails has already called lt_load_fail. ---- */

/* Reads and checks the asset's file. Free the track even on failure. */
LtStatus lt_track_read(LtLoad *load, LtTrack *track);

/* The same for a track that may loop: also settles its loop, from the options and the file. */
LtStatus lt_track_read_with_loop(LtLoad *load, LtTrack *track);

/* Fails unless all of it can be decoded at once, within the store's limit. */
LtStatus lt_track_check_whole(LtLoad *load, const LtTrack *track);

/* Checks that, and decodes it to 16 bits. The wave is the caller's. */
LtStatus lt_track_decode(LtLoad *load, const LtTrack *track, Wave *wave);

/* Makes the track the value: keeps the file that its players read, and counts its memory. */
void lt_track_keep(LtLoad *load, const LtTrack *track);

/* For a file that passed its check, and that raylib still refused. */
LtStatus lt_track_fail_refused(LtLoad *load, const LtTrack *track);

/* The memory that a track takes now, and that its samples would take as a sound on a usual device. */
size_t lt_track_bytes(const LtTrack *track);
uint64_t lt_sound_bytes(const LtAudioInfo *info);

/* Callbacks for a type whose value is an LtTrack. */
void lt_track_placeholder(LtLoad *load);
void lt_track_prepare(LtLoad *load);
bool lt_track_revive(LtLoad *load, void *value);
void lt_track_discard(LtLoad *load);
void lt_track_unload(LtLoad *load);

static inline LtBytes lt_wave_samples(Wave wave) {
    return (LtBytes){wave.data, (size_t)wave.frameCount * wave.channels * (wave.sampleSize / 8)};
}

/* ---- Players: track_players.c. Main thread, or the load's own. With no audio device, a player has no buffer, and
 * raylib's calls do nothing with it. Give each one back before the track is unloaded. ---- */

/* The track behind a value that a getter gave. Its idle players change; its audio never does. */
LtTrack *lt_track_of(const void *value);

Sound lt_track_take_sound(LtTrack *track);
void lt_track_return_sound(LtTrack *track, Sound player);
Music lt_track_take_music(LtTrack *track);
void lt_track_return_music(LtTrack *track, Music player);

/* `bits` is 16, or lt_device_sample_bits. The wave is the caller's. Zero, and false, if memory ran out. */
Wave lt_track_wave(const LtTrack *track, uint32_t bits);
bool lt_track_make_sound(LtTrack *track);

Music lt_track_open_music(const LtTrack *track); /* without `ctxData` if raylib refused the file */
void lt_track_close_music(const LtTrack *track, Music player);
void lt_track_close_players(LtTrack *track);

/* The players that stand in where there is no track or no device. */
Sound lt_silent_sound(const LtTrack *track);
Music lt_silent_music(const LtTrack *track);

/* Call it when giving out a player that the game is likely to keep. If there is no device, and one opens later, the
 * store warns once that such a copy stays silent. */
void lt_warn_if_device_opens(LtStore *store, const LtAsset *id);

/* Moves a player that raylib's calls drive, wrapping past its end. A module restarts. */
void lt_track_seek(const LtTrack *track, Music player, double seconds);

#endif
