/* What sounds, waves and music share in the tool. */
#ifndef LT_TYPES_AUDIO_TOOL_DESCRIBE_H
#define LT_TYPES_AUDIO_TOOL_DESCRIBE_H

#include "types/audio/track.h"
#include "types/tool.h"

void lt_audio_describe(LtJson *json, const LtAudioInfo *info);

/* A LtTypeTool's `write`, for a type whose value is an LtTrack. */
LtStatus lt_track_write(LtLoad *load, LtBuffer *file);

#endif
