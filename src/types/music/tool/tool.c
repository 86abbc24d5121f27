#include "types/audio/tool/describe.h"

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtTrack *track = lt_load_value(load);
    lt_audio_describe(json, &track->info);
    /* With no device, raylib still opens a decoder, but it would render a module at a rate of zero. */
    if (lt_audio_is_module(&track->info)) return LT_OK;
    const Music player = lt_track_open_music(track);
    if (!player.ctxData) return lt_track_fail_refused(load, track);
    lt_track_close_music(track, player);
    return LT_OK;
}

const LtTypeTool lt_music_tool = {.type = &lt_music_type, .describe = describe, .write = lt_track_write};
