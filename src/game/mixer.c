#include "game/mixer.h"

#include "base/text.h"
#include "store/report.h"
#include "types/audio/device.h"

/* As often as the device asks for samples, so that fades are smooth. A stream holds a quarter of a second or more. */
enum { FEED_INTERVAL_MS = 10 };

/* ---- Feeding ---- */

/* False if no voice will need it again. */
static bool feed(LtMixer *mixer) {
    if (!lt_audio_device_enter()) return false;
    bool busy = false;
    for (LtVoiceState *voice = mixer->voices; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (!voice->serial) continue;
        lt_voice_feed(voice);
        lt_voice_advance(voice);
        busy = busy || !voice->ended;
    }
    lt_audio_device_leave();
    return busy;
}

static void run_feeder(void *argument) {
    LtMixer *mixer = argument;
    lt_mutex_lock(&mixer->mutex);
    while (!mixer->stopping) {
        if (feed(mixer)) {
            lt_condition_wait_ms(&mixer->wake, &mixer->mutex, FEED_INTERVAL_MS);
        } else {
            lt_condition_wait(&mixer->wake, &mixer->mutex);
        }
    }
    lt_mutex_unlock(&mixer->mutex);
}

void lt_mixer_feed_soon(LtMixer *mixer, const LtVoiceState *voice) {
    if (!mixer->feeder.running) lt_voice_feed(voice);
    lt_condition_signal(&mixer->wake);
}

/* ---- Players. They are taken and returned unlocked, so that the other voices are fed meanwhile. ---- */

static void return_player(LtPlayer player) {
    if (!player.track) return;
    lt_track_return_sound(player.track, player.sound);
    lt_track_return_music(player.track, player.music);
}

/* Gives the voice a player for its asset as that is now, from the position that it has reached. */
static void attach(LtMixer *mixer, LtVoiceState *voice) {
    const LtType *type = voice->is_music ? &lt_music_type : &lt_sound_type;
    LtPlayer player = {.track = lt_track_of(lt_asset_value(mixer->scope, type, voice->id)),
                       .had_device = IsAudioDeviceReady()};
    if (!player.track) return;
    if (lt_voice_is_streamed(voice)) {
        player.music = lt_track_take_music(player.track);
    } else {
        player.sound = lt_track_take_sound(player.track);
    }
    if (!mixer->feeder_was_tried && IsAudioDeviceReady()) {
        mixer->feeder_was_tried = true;
        lt_thread_start(&mixer->feeder, run_feeder, mixer);
    }
    const uint32_t revision = lt_asset_revision(mixer->scope, voice->id);

    lt_mutex_lock(&mixer->mutex);
    lt_voice_advance(voice);
    const LtPlayer old = voice->player;
    const bool had_placeholder = old.track && voice->revision == 0;
    PauseMusicStream(old.music);
    voice->player = player;
    voice->revision = revision;
    lt_voice_start(voice, had_placeholder ? 0 : voice->position);
    lt_mixer_feed_soon(mixer, voice);
    lt_mutex_unlock(&mixer->mutex);
    return_player(old);
}

static bool needs_player(const LtMixer *mixer, const LtVoiceState *voice) {
    if (!voice->player.track) return lt_asset_status(mixer->scope, voice->id) != LT_PENDING;
    if (!lt_voice_is_streamed(voice)) return false;
    if (!voice->player.had_device && IsAudioDeviceReady()) return true;
    return lt_asset_revision(mixer->scope, voice->id) != voice->revision;
}

static void retire(LtMixer *mixer, LtVoiceState *voice) {
    lt_mutex_lock(&mixer->mutex);
    const LtVoiceState retired = *voice;
    *voice = (LtVoiceState){0};
    lt_mutex_unlock(&mixer->mutex);

    return_player(retired.player);
    for (size_t i = 0; i < LT_MOST_VOICES; i++) {
        if (mixer->voices[i].id == retired.id) return;
    }
    lt_release(mixer->scope, retired.id);
}

/* Ends the voices whose device has gone. A sound that was only running out is no mistake. */
static void notice_closed_device(LtMixer *mixer) {
    if (IsAudioDeviceReady()) return;
    const LtAsset *cut_off = NULL;
    lt_mutex_lock(&mixer->mutex);
    for (LtVoiceState *voice = mixer->voices; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (!voice->player.had_device || voice->ended) continue;
        if (lt_voice_is_streamed(voice)) cut_off = voice->id;
        voice->ended = true;
    }
    lt_mutex_unlock(&mixer->mutex);
    if (!cut_off) return;
    lt_store_report(mixer->store, LT_REPORT_MISUSE, cut_off,
                    "CloseAudioDevice was called while it played; call lt_store_destroy first, or stop its voice");
}

/* ---- The service ---- */

static void start(LtStore *store, void *state) {
    LtMixer *mixer = state;
    mixer->store = store;
    mixer->arena.allocator = &lt_store_desc(store)->allocator;
    for (size_t i = 0; i < LT_COUNT(mixer->volumes); i++) mixer->volumes[i] = 1;
    lt_mutex_init(&mixer->mutex);
    lt_condition_init(&mixer->wake);
}

static void update(LtStore *store, void *state) {
    (void)store;
    LtMixer *mixer = state;
    notice_closed_device(mixer);
    for (LtVoiceState *voice = mixer->voices; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (!voice->serial) continue;
        lt_mutex_lock(&mixer->mutex);
        if (!mixer->feeder.running) lt_voice_feed(voice);
        lt_voice_advance(voice);
        const bool ended = voice->ended;
        lt_mutex_unlock(&mixer->mutex);

        if (ended) {
            retire(mixer, voice);
        } else if (needs_player(mixer, voice)) {
            attach(mixer, voice);
        }
    }
}

static void stop(LtStore *store, void *state) {
    (void)store;
    LtMixer *mixer = state;
    lt_mutex_lock(&mixer->mutex);
    mixer->stopping = true;
    lt_condition_signal(&mixer->wake);
    lt_mutex_unlock(&mixer->mutex);
    lt_thread_join(&mixer->feeder);

    notice_closed_device(mixer);
    for (size_t i = 0; i < LT_MOST_VOICES; i++) {
        if (mixer->voices[i].serial) retire(mixer, &mixer->voices[i]);
    }
    lt_scope_destroy(mixer->scope);
    mixer->scope = NULL;
}

static void destroy(LtStore *store, void *state) {
    (void)store;
    LtMixer *mixer = state;
    lt_condition_destroy(&mixer->wake);
    lt_mutex_destroy(&mixer->mutex);
    lt_arena_free(&mixer->arena);
}

LtMixer *lt_mixer(LtStore *store) {
    static const LtService service = {sizeof(LtMixer), start, update, stop, .destroy = destroy};
    return store ? lt_store_service(store, &service) : NULL;
}

/* ---- Voices ---- */

/* The lower, the sooner it makes way for a new voice. */
static int importance(const LtVoiceState *voice) {
    if (!voice->serial) return 0;
    if (voice->ended) return 1;
    if (voice->is_music) return voice->fade_speed < 0 ? 5 : 6;
    if (voice->fade_speed < 0) return 2;
    return voice->loops ? 4 : 3;
}

static LtVoiceState *make_room(LtMixer *mixer) {
    lt_mutex_lock(&mixer->mutex);
    LtVoiceState *least = mixer->voices;
    for (LtVoiceState *voice = mixer->voices + 1; voice < mixer->voices + LT_MOST_VOICES; voice++) {
        const int difference = importance(voice) - importance(least);
        if (difference < 0 || (difference == 0 && voice->serial < least->serial)) least = voice;
    }
    lt_mutex_unlock(&mixer->mutex);
    if (least->serial) retire(mixer, least);
    return least;
}

uint64_t lt_mixer_add(LtMixer *mixer, const LtVoiceState *wanted) {
    if (mixer->stopping) return 0;
    if (!mixer->scope) mixer->scope = lt_scope_create(mixer->store, NULL, "voices");
    if (!mixer->scope) return 0;
    LtVoiceState *voice = make_room(mixer);
    lt_acquire(mixer->scope, wanted->id);
    if (lt_asset_status(mixer->scope, wanted->id) == LT_NOT_HELD) return 0;

    lt_mutex_lock(&mixer->mutex);
    *voice = *wanted;
    voice->serial = ++mixer->last_serial;
    lt_mixer_route(mixer, voice);
    lt_mutex_unlock(&mixer->mutex);
    if (needs_player(mixer, voice)) attach(mixer, voice);
    return voice->serial;
}

LtVoiceState *lt_mixer_find(LtMixer *mixer, uint64_t serial) {
    for (LtVoiceState *voice = mixer->voices; serial && voice < mixer->voices + LT_MOST_VOICES; voice++) {
        if (voice->serial != serial) continue;
        lt_voice_advance(voice);
        return voice->ended ? NULL : voice;
    }
    return NULL;
}

LtSoundGroup *lt_mixer_group(LtMixer *mixer, const char *name) {
    for (LtSoundGroup *group = mixer->groups; group; group = group->next) {
        if (lt_text_equal(group->name, name)) return group;
    }
    LtSoundGroup *group = lt_arena_allocate(&mixer->arena, 1, sizeof *group);
    const char *copy = lt_arena_duplicate_string(&mixer->arena, name);
    if (!group || !copy) {
        lt_report_out_of_memory(mixer->store, "a new sound group");
        return NULL;
    }
    *group = (LtSoundGroup){mixer->groups, copy, .volume = 1};
    return mixer->groups = group;
}

void lt_mixer_route(const LtMixer *mixer, LtVoiceState *voice) {
    const float own_kind = mixer->volumes[voice->is_music ? LT_VOLUME_MUSIC : LT_VOLUME_SOUND];
    voice->bus_volume = mixer->volumes[LT_VOLUME_MASTER] * own_kind * (voice->group ? voice->group->volume : 1);
    lt_voice_apply(voice);
    lt_voice_set_paused(voice, voice->paused_itself);
}
