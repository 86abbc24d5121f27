#include "types/audio/tool/describe.h"

void lt_audio_describe(LtJson *json, const LtAudioInfo *info) {
    lt_json_integer(json, "sample_rate", info->sample_rate);
    lt_json_integer(json, "channels", info->channels);
    lt_json_integer(json, "frames", (int64_t)info->frames);
    lt_json_number(json, "duration", lt_audio_seconds(info));
    if (info->loop.end == 0 || info->loop.end - info->loop.start == info->frames) return;
    lt_json_number(json, "loop_start", (double)info->loop.start / info->sample_rate);
    lt_json_number(json, "loop_end", (double)info->loop.end / info->sample_rate);
}

LtStatus lt_track_write(LtLoad *load, LtBuffer *file) {
    LtTrack *track = lt_load_value(load);
    if (lt_audio_is_module(&track->info)) {
        return lt_load_fail(load, LT_UNSUPPORTED,
                            "raylib renders a module only to an audio device; export it from a tracker");
    }
    Wave wave;
    LT_TRY(lt_track_decode(load, track, &wave));
    lt_wav_write(file, wave.sampleRate, wave.channels, wave.sampleSize, lt_wave_samples(wave));
    UnloadWave(wave);
    return LT_OK;
}
