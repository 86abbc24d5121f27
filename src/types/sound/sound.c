#include "types/audio/track.h"
#include "types/built_in.h"

/* raylib locks its list of buffers, so all of the work, conversion included, stays off the main thread.
 * The file is kept beside the samples, because only a stream can loop. */
static LtStatus decode(LtLoad *load) {
    LtTrack *track = lt_load_value(load);
    Wave wave;
    LT_TRY(lt_track_read(load, track));
    LT_TRY(lt_track_decode(load, track, &wave));
    if (track->has_device) lt_track_make_sound(track, wave);
    const LtStatus status = track->info.streams ? LT_OK : lt_track_replace(load, track, wave);
    UnloadWave(wave);

    lt_track_keep(load, track);
    return status;
}

const LtType lt_sound_type = {
    .name = "sound",
    .value_size = sizeof(LtTrack),
    .placeholder = lt_track_placeholder,
    .prepare = lt_track_prepare,
    .decode = decode,
    .discard = lt_track_discard,
    .unload = lt_track_unload,
};

const LtBuiltIn lt_sound_built_in = {.type = &lt_sound_type};

typedef struct Player {
    LtTrack *track;
    Sound sound;
} Player;

static void open_player(LtStore *store, void *state, const void *value) {
    (void)store;
    Player *player = state;
    player->track = lt_track_of(value);
    player->sound = lt_track_take_sound(player->track);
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
    const Player *player = lt_asset_companion(scope, &lt_sound_type, LT_ASSET(id), &companion);
    return player ? player->sound : lt_silent_sound(NULL);
}

Sound lt_load_sound(LtScope *scope, const char *name) {
    if (!lt_load_asset(scope, &lt_sound_type, name) || !name) return lt_silent_sound(NULL);
    return lt_sound(scope, lt_sound_id(lt_scope_store(scope), name));
}
