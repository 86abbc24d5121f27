#include "types/audio/track.h"
#include "types/built_in.h"

static void make_placeholder(LtLoad *load) {
    enum { FRAMES = 400, RATE = 8000 };
    Wave *wave = lt_load_value(load);
    void *silence = MemAlloc(FRAMES * sizeof(short));
    if (silence) *wave = (Wave){FRAMES, RATE, 16, 1, silence};
}

static LtStatus decode(LtLoad *load) {
    Wave *wave = lt_load_value(load);
    LtTrack track = {0};
    LtStatus status = lt_track_read(load, &track);
    if (status == LT_OK) status = lt_track_decode(load, &track, wave);
    /* As LoadWave gives an MP3. */
    if (status == LT_OK && track.info.format == LT_FORMAT_MP3) {
        WaveFormat(wave, (int)wave->sampleRate, 32, (int)wave->channels);
    }
    lt_buffer_free(&track.made);
    lt_load_set_bytes(load, lt_wave_samples(*wave).size);
    return status;
}

static void unload(LtLoad *load) {
    UnloadWave(*(const Wave *)lt_load_value(load));
}

static void discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) unload(load);
}

const LtType lt_wave_type = {
    .name = "wave",
    .value_size = sizeof(Wave),
    .placeholder = make_placeholder,
    .decode = decode,
    .discard = discard,
    .unload = unload,
};

const LtBuiltIn lt_wave_built_in = {.type = &lt_wave_type};

static Wave wave_of(const Wave *value) {
    return value ? *value : (Wave){0};
}

LtWaveId lt_wave_id(LtStore *store, const char *name) {
    return (LtWaveId)lt_asset_id(store, lt_wave_type.name, name);
}

Wave(lt_wave)(LtScope *scope, LtWaveId id) {
    return wave_of(lt_asset_value(scope, &lt_wave_type, id));
}

Wave lt_load_wave(LtScope *scope, const char *name) {
    return wave_of(lt_load_asset(scope, &lt_wave_type, name));
}

Wave lt_load_wave_copy(LtScope *scope, const char *name) {
    const Wave shared = lt_load_wave(scope, name);
    return shared.data ? WaveCopy(shared) : shared;
}
