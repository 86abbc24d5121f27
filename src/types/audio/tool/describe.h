/* What the describers of sounds, waves and music share. */
#ifndef LT_TYPES_AUDIO_TOOL_DESCRIBE_H
#define LT_TYPES_AUDIO_TOOL_DESCRIBE_H

#include "types/audio/track.h"
#include "types/tool.h"

void describe_audio(LtJson *json, const LtAudioInfo *info);

/* A Describer's `write`, for a type whose value is an LtTrack. */
LtStatus write_track(LtLoad *load, LtBuffer *file);

#endif
