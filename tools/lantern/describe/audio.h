/* What the describers of sounds, waves and music share. */
#ifndef LANTERN_DESCRIBE_AUDIO_H
#define LANTERN_DESCRIBE_AUDIO_H

#include "describer.h"
#include "types/track.h"

void describe_audio(LtJson *json, const LtAudioInfo *info);

/* A Describer's `write`, for a type whose value is an LtTrack. */
LtStatus write_track(LtLoad *load, LtBuffer *file);

#endif
