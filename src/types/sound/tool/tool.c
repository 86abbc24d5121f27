#include "types/audio/tool/describe.h"

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtTrack *track = lt_load_value(load);
    lt_audio_describe(json, &track->info);
    return LT_OK;
}

const LtTypeTool lt_sound_tool = {.type = &lt_sound_type, .describe = describe, .write = lt_track_write};
