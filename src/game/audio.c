/* The public calls on voices, volumes and groups. */
#include "game/mixer.h"
#include "store/client.h"

#include <math.h>

/* fmaxf gives its other argument for NaN, so nothing that is not a number reaches the device. */
static float clamp(float value, float lowest, float highest) {
    return fminf(fmaxf(value, lowest), highest);
}

static float usable_volume(float volume) {
    return clamp(volume, 0, 100);
}

static float usable_pitch(float pitch) {
    return pitch > 0 ? clamp(pitch, 0.125F, 8) : 1;
}

static float usable_pan(float pan) {
    return clamp(pan, 0, 1) - clamp(-pan, 0, 1);
}

/* Call it unlocked, since it may report. */
static const LtSoundGroup *group_of(LtMixer *mixer, const LtPlayOptions *options) {
    return options->group ? lt_mixer_group(mixer, options->group) : NULL;
}

static void take_options(LtVoiceState *voice, const LtPlayOptions *options) {
    voice->volume = options->volume == 0 ? 1 : usable_volume(options->volume);
    voice->pitch = usable_pitch(options->pitch);
    voice->pan = usable_pan(options->pan);
    lt_voice_fade_in(voice, options->fade);
    lt_voice_apply(voice);
}

/* Returns the store's own id for the asset, or NULL. The caller's may be one of several, or go with another store.
 * Playing is a use like any getter's: an asset that the scope does not hold is loaded, and reported as a miss.
 * But a voice follows its asset, so it never needs to wait for one that is loading. */
static const LtAsset *use_asset(LtScope *scope, const LtType *type, const LtAsset *id) {
    if (!lt_check_scope(scope, "lt_asset_value")) return NULL;
    LtStore *store = lt_scope_store(scope);
    const LtPhase phase = lt_store_set_phase(store, LT_PHASE_FRAME);
    const bool is_usable = lt_asset_value(scope, type, id) && id;
    lt_store_set_phase(store, phase);
    return is_usable ? lt_asset_id(store, id->type, id->name) : NULL;
}

static LtVoice handle(const LtMixer *mixer, uint64_t serial) {
    return serial ? (LtVoice){mixer->store, serial} : (LtVoice){0};
}

LtVoice(lt_sound_play)(LtScope *scope, LtSoundId id, const LtPlayOptions *options) {
    const LtPlayOptions chosen = options ? *options : (LtPlayOptions){0};
    const LtAsset *asset = use_asset(scope, &lt_sound_type, LT_ASSET(id));
    LtMixer *mixer = asset ? lt_mixer(lt_scope_store(scope)) : NULL;
    if (!mixer) return (LtVoice){0};

    LtVoiceState voice = {.id = asset, .group = group_of(mixer, &chosen), .loops = chosen.loop && !chosen.once};
    take_options(&voice, &chosen);
    return handle(mixer, lt_mixer_add(mixer, &voice));
}

/* Fades out all music but this track, which is brought back even if it was on its way out. Returns its serial, or 0. */
static uint64_t keep_only(LtMixer *mixer, const LtAsset *id, const LtPlayOptions *options) {
    const LtSoundGroup *group = group_of(mixer, options);
    uint64_t kept = 0;
    lt_mutex_lock(&mixer->mutex);
    for (LtVoiceState *voice = mixer->voices; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (!voice->is_music || !lt_mixer_find(mixer, voice->serial)) continue;
        if (voice->id == id) {
            take_options(voice, options);
            lt_voice_set_loops(voice, !options->once);
            voice->group = group;
            voice->paused_itself = false;
            lt_mixer_route(mixer, voice);
            kept = voice->serial;
        } else {
            lt_voice_leave_within(voice, options->fade);
        }
    }
    lt_mutex_unlock(&mixer->mutex);
    return kept;
}

LtVoice(lt_music_play)(LtScope *scope, LtMusicId id, const LtPlayOptions *options) {
    const LtPlayOptions chosen = options ? *options : (LtPlayOptions){0};
    const LtAsset *asset = use_asset(scope, &lt_music_type, LT_ASSET(id));
    LtMixer *mixer = asset ? lt_mixer(lt_scope_store(scope)) : NULL;
    if (!mixer) return (LtVoice){0};

    mixer->music_serial = keep_only(mixer, asset, &chosen);
    if (!mixer->music_serial) {
        LtVoiceState voice = {.id = asset, .group = group_of(mixer, &chosen), .is_music = true, .loops = !chosen.once};
        take_options(&voice, &chosen);
        mixer->music_serial = lt_mixer_add(mixer, &voice);
    }
    return handle(mixer, mixer->music_serial);
}

/* A voice with its mixer locked. `state` is NULL if it has ended. */
typedef struct Locked {
    LtMixer *mixer;
    LtVoiceState *state;
} Locked;

static Locked lock(LtVoice voice) {
    LtMixer *mixer = lt_mixer(voice.store);
    if (!mixer) return (Locked){0};
    lt_mutex_lock(&mixer->mutex);
    return (Locked){mixer, lt_mixer_find(mixer, voice.serial)};
}

static void unlock(Locked locked) {
    if (locked.mixer) lt_mutex_unlock(&locked.mixer->mutex);
}

static void apply_and_unlock(Locked locked) {
    if (locked.state) lt_voice_apply(locked.state);
    unlock(locked);
}

LtVoice lt_music_voice(LtStore *store) {
    const LtMixer *mixer = lt_mixer(store);
    if (!mixer) return (LtVoice){0};
    const Locked locked = lock(handle(mixer, mixer->music_serial));
    const bool stays = locked.state && locked.state->fade_speed >= 0;
    unlock(locked);
    return handle(mixer, stays ? mixer->music_serial : 0);
}

/* To a game, a cross-fade is one piece of music: when the new track falls silent, so do those that it replaces. */
static void end_replaced_music(Locked locked, float fade_seconds) {
    LtMixer *mixer = locked.mixer;
    if (!locked.state || locked.state->serial != mixer->music_serial) return;
    for (LtVoiceState *voice = mixer->voices; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (voice->is_music && voice != locked.state) lt_voice_leave_within(voice, fade_seconds);
    }
}

void lt_voice_stop(LtVoice voice, float fade_seconds) {
    const Locked locked = lock(voice);
    if (locked.state) lt_voice_fade_out(locked.state, fade_seconds);
    end_replaced_music(locked, fade_seconds);
    unlock(locked);
}

void lt_voice_pause(LtVoice voice) {
    const Locked locked = lock(voice);
    if (locked.state) lt_voice_set_paused(locked.state, true);
    end_replaced_music(locked, 0);
    unlock(locked);
}

void lt_voice_resume(LtVoice voice) {
    const Locked locked = lock(voice);
    if (locked.state) lt_voice_set_paused(locked.state, false);
    unlock(locked);
}

void lt_voice_set_volume(LtVoice voice, float volume) {
    const Locked locked = lock(voice);
    if (locked.state) locked.state->volume = usable_volume(volume);
    apply_and_unlock(locked);
}

void lt_voice_set_pitch(LtVoice voice, float pitch) {
    const Locked locked = lock(voice);
    if (locked.state) locked.state->pitch = usable_pitch(pitch);
    apply_and_unlock(locked);
}

void lt_voice_set_pan(LtVoice voice, float pan) {
    const Locked locked = lock(voice);
    if (locked.state) locked.state->pan = usable_pan(pan);
    apply_and_unlock(locked);
}

void lt_voice_seek(LtVoice voice, float seconds) {
    const Locked locked = lock(voice);
    const LtAsset *unable = locked.state && !lt_voice_is_streamed(locked.state) ? locked.state->id : NULL;
    if (locked.state && !unable) {
        lt_voice_move(locked.state, clamp(seconds, 0, 1e6F));
        lt_mixer_feed_soon(locked.mixer, locked.state);
    }
    unlock(locked);
    if (unable) lt_store_report(voice.store, LT_REPORT_MISUSE, unable, "only music and looping sounds can seek");
}

float lt_voice_position(LtVoice voice) {
    const Locked locked = lock(voice);
    const double position = locked.state ? locked.state->position : 0;
    unlock(locked);
    return (float)position;
}

bool lt_voice_is_playing(LtVoice voice) {
    const Locked locked = lock(voice);
    const bool playing = locked.state && !locked.state->paused;
    unlock(locked);
    return playing;
}

static LtMixer *mixer_with(LtStore *store, LtVolume which) {
    if ((unsigned)which <= LT_VOLUME_SOUND) return lt_mixer(store);
    if (store) lt_store_report(store, LT_REPORT_MISUSE, NULL, "%d is not an LtVolume", (int)which);
    return NULL;
}

/* The feeder reads the groups, so they change only while the mixer is locked. */
static void route_and_unlock(LtMixer *mixer) {
    for (LtVoiceState *voice = mixer->voices; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (lt_mixer_find(mixer, voice->serial)) lt_mixer_route(mixer, voice);
    }
    lt_mutex_unlock(&mixer->mutex);
}

void lt_audio_set_volume(LtStore *store, LtVolume which, float volume) {
    LtMixer *mixer = mixer_with(store, which);
    if (!mixer) return;
    lt_mutex_lock(&mixer->mutex);
    mixer->volumes[which] = usable_volume(volume);
    route_and_unlock(mixer);
}

float lt_audio_volume(LtStore *store, LtVolume which) {
    const LtMixer *mixer = mixer_with(store, which);
    return mixer ? mixer->volumes[which] : 1;
}

/* ---- Groups ---- */

/* Returns the group with its mixer locked, or NULL. */
static LtSoundGroup *lock_group(LtStore *store, const char *name, const char *function) {
    LtMixer *mixer = lt_mixer(store);
    LtSoundGroup *group =
        mixer && lt_check_argument(store, name, function, "group") ? lt_mixer_group(mixer, name) : NULL;
    if (group) lt_mutex_lock(&mixer->mutex);
    return group;
}

void lt_sound_group_set_volume(LtStore *store, const char *group, float volume) {
    LtSoundGroup *locked = lock_group(store, group, __func__);
    if (!locked) return;
    locked->volume = usable_volume(volume);
    route_and_unlock(lt_mixer(store));
}

float lt_sound_group_volume(LtStore *store, const char *group) {
    const LtSoundGroup *locked = lock_group(store, group, __func__);
    if (!locked) return 1;
    lt_mutex_unlock(&lt_mixer(store)->mutex);
    return locked->volume;
}

static void set_group_paused(LtStore *store, const char *name, bool is_paused, const char *function) {
    LtSoundGroup *locked = lock_group(store, name, function);
    if (!locked) return;
    locked->is_paused = is_paused;
    route_and_unlock(lt_mixer(store));
}

void lt_sound_group_pause(LtStore *store, const char *group) {
    set_group_paused(store, group, true, __func__);
}

void lt_sound_group_resume(LtStore *store, const char *group) {
    set_group_paused(store, group, false, __func__);
}

void lt_sound_group_stop(LtStore *store, const char *group, float fade_seconds) {
    const LtSoundGroup *locked = lock_group(store, group, __func__);
    if (!locked) return;
    LtMixer *mixer = lt_mixer(store);
    for (LtVoiceState *voice = mixer->voices; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (voice->group == locked && lt_mixer_find(mixer, voice->serial)) lt_voice_leave_within(voice, fade_seconds);
    }
    lt_mutex_unlock(&mixer->mutex);
}
