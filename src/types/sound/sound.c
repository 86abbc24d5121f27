#include "types/audio/parse/loop_options.h"
#include "types/audio/track.h"
#include "types/built_in.h"
#include "types/loading.h"

/* raylib locks its list of buffers, so all of the work, conversion included, stays off the main thread.
 * The file is kept beside the samples, because only a stream can loop. */
static LtStatus decode(LtLoad *load) {
    LtTrack *track = lt_load_value(load);
    LT_TRY(lt_track_read_with_loop(load, track));
    LT_TRY(lt_track_check_whole(load, track));
    if (track->has_device && !lt_track_make_sound(track)) return lt_fail_for_memory(load);
    lt_track_keep(load, track);
    if (track->is_headless) lt_load_set_bytes(load, lt_track_bytes(track) + (size_t)lt_sound_bytes(&track->info));
    return LT_OK;
}

const LtType lt_sound_type = {
    .name = "sound",
    .value_size = sizeof(LtTrack),
    .options = LT_LOOP_OPTION_KEYS,
    .placeholder = lt_track_placeholder,
    .prepare = lt_track_prepare,
    .revive = lt_track_revive,
    .decode = decode,
    .discard = lt_track_discard,
    .unload = lt_track_unload,
};

const LtBuiltIn lt_sound_built_in = {.type = &lt_sound_type};

typedef struct Player {
    LtTrack *track;
    Sound sound;
    bool had_device; /* when `sound` was taken */
} Player;

static void take_sound(Player *player) {
    player->had_device = IsAudioDeviceReady();
    player->sound = lt_track_take_sound(player->track);
}

static void open_player(LtStore *store, void *state, const void *value) {
    (void)store;
    Player *player = state;
    player->track = lt_track_of(value);
    take_sound(player);
}

static void close_player(LtStore *store, void *state) {
    (void)store;
    const Player *player = state;
    lt_track_return_sound(player->track, player->sound);
}

LtSoundId lt_sound_id(LtStore *store, const char *name) {
    return (LtSoundId)lt_asset_id(store, lt_sound_type.name, name);
}

Sound(lt_sound)(LtScope *scope, LtSoundId id) {
    static const LtCompanion companion = {sizeof(Player), open_player, close_player};
    Player *player = lt_asset_companion(scope, &lt_sound_type, LT_ASSET(id), &companion);
    if (!player) return lt_silent_sound(NULL);
    if (!player->had_device && IsAudioDeviceReady()) take_sound(player);
    return player->sound;
}

Sound lt_load_sound(LtScope *scope, const char *name) {
    if (!lt_load_asset(scope, &lt_sound_type, name) || !name) return lt_silent_sound(NULL);
    const LtSoundId id = lt_sound_id(lt_scope_store(scope), name);
    lt_warn_if_device_opens(lt_scope_store(scope), LT_ASSET(id));
    return lt_sound(scope, id);
}
