/* A store's voices, the scope that holds their assets, and the thread that feeds them. Main thread. */
#ifndef LT_GAME_MIXER_H
#define LT_GAME_MIXER_H

#include "base/arena.h"
#include "base/thread.h"
#include "game/voice.h"

enum { LT_MOST_VOICES = 64 };

typedef struct LtMixer {
    LtStore *store;
    LtScope *scope; /* NULL until something plays */
    float volumes[LT_VOLUME_SOUND + 1];
    LtSoundGroup *groups;
    LtArena arena; /* for the groups */
    uint64_t last_serial, music_serial;

    LtThread feeder;
    bool feeder_was_tried;
    LtMutex mutex; /* guards what follows, and the voices' players */
    LtCondition wake;
    bool stopping;
    LtVoiceState voices[LT_MOST_VOICES];
} LtMixer;

/* NULL for a NULL store, on misuse, or if memory ran out. */
LtMixer *lt_mixer(LtStore *store);

/* Plays a copy of `wanted`, holding its asset, whose id must be the store's own. Returns its serial, or 0. Call it
 * unlocked. */
uint64_t lt_mixer_add(LtMixer *mixer, const LtVoiceState *wanted);

/* The voice, brought up to now, or NULL if it has ended. Call it locked. */
LtVoiceState *lt_mixer_find(LtMixer *mixer, uint64_t serial);

/* For a voice whose stream is empty. Call it locked. */
void lt_mixer_feed_soon(LtMixer *mixer, const LtVoiceState *voice);

/* The group of this name, made if there is none. NULL, after a report, if memory ran out. */
LtSoundGroup *lt_mixer_group(LtMixer *mixer, const char *name);

/* Gives the voice the store's volumes and its group's volume and pause, as they are now. Call it locked. */
void lt_mixer_route(const LtMixer *mixer, LtVoiceState *voice);

#endif
