#include "types/audio/tool/describe.h"

static LtStatus describe(LtLoad *load, LtJson *json) {
    const Wave *wave = lt_load_value(load);
    lt_audio_describe(
        json, &(LtAudioInfo){.sample_rate = wave->sampleRate, .channels = wave->channels, .frames = wave->frameCount});
    return LT_OK;
}

static LtStatus write_wave(LtLoad *load, LtBuffer *file) {
    const Wave *wave = lt_load_value(load);
    lt_wav_write(file, wave->sampleRate, wave->channels, wave->sampleSize, lt_wave_samples(*wave));
    return LT_OK;
}

const LtTypeTool lt_wave_tool = {.type = &lt_wave_type, .describe = describe, .write = write_wave};
