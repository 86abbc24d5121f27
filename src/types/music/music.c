#include "base/list.h"
#include "types/audio/device.h"
#include "types/audio/parse/loop_options.h"
#include "types/audio/track.h"
#include "types/built_in.h"

/* The first player is opened here, because raylib goes through all of a module to measure it. */
static LtStatus decode(LtLoad *load) {
    LtTrack *track = lt_load_value(load);
    LT_TRY(lt_track_read_with_loop(load, track));
    if (track->has_device && lt_audio_device_enter()) {
        track->idle_music = lt_track_open_music(track);
        lt_audio_device_leave();
        if (!track->idle_music.ctxData) return lt_track_fail_refused(load, track);
    }
    lt_track_keep(load, track);
    return LT_OK;
}

const LtType lt_music_type = {
    .name = "music",
    .value_size = sizeof(LtTrack),
    .options = LT_LOOP_OPTION_KEYS,
    .placeholder = lt_track_placeholder,
    .prepare = lt_track_prepare,
    .revive = lt_track_revive,
    .decode = decode,
    .discard = lt_track_discard,
    .unload = lt_track_unload,
};

const LtBuiltIn lt_music_built_in = {.type = &lt_music_type};

typedef struct Player {
    LtTrack *track;
    Music music;
    bool had_device; /* when `music` was taken */
    LtList *latest;  /* the store's list of each scope's latest player for each asset, while this is one */
    LtLink link;
    const LtScope *scope;
    LtMusicId id; /* the store's own */
    uint32_t revision;
} Player;

static void take_music(Player *player) {
    player->had_device = IsAudioDeviceReady();
    player->music = lt_track_take_music(player->track);
}

static void open_player(LtStore *store, void *state, const void *value) {
    (void)store;
    Player *player = state;
    player->track = lt_track_of(value);
    take_music(player);
}

static void unlist(Player *player) {
    if (player->latest) lt_list_remove(player->latest, &player->link);
    player->latest = NULL;
}

static void close_player(LtStore *store, void *state) {
    (void)store;
    Player *player = state;
    unlist(player);
    lt_track_return_music(player->track, player->music);
}

/* Carries on where the player from before a reload is. Taking over its stream also keeps the volume, pitch and pan,
 * which raylib does not tell. Both stay open, so a copy that the game kept of the old one still works. */
static void take_over(Player *player, Player *old) {
    const AudioStream fresh = player->music.stream;
    const AudioStream used = old->music.stream;
    if (!fresh.buffer || !used.buffer) return;

    const float position = old->revision > 0 ? GetMusicTimePlayed(old->music) : 0;
    if (fresh.sampleRate == used.sampleRate && fresh.sampleSize == used.sampleSize && fresh.channels == used.channels) {
        player->music.stream = used;
        old->music.stream = fresh;
    } else if (IsMusicStreamPlaying(old->music)) {
        PauseMusicStream(old->music);
        PlayMusicStream(player->music);
    }
    lt_track_seek(player->track, player->music, position);
}

static void enlist(Player *player, LtScope *scope, LtMusicId id) {
    static const LtService service = {.state_size = sizeof(LtList)};
    player->scope = scope;
    player->id = id ? lt_music_id(lt_scope_store(scope), lt_asset_name(id)) : NULL;
    player->revision = id ? lt_asset_revision(scope, id) : 0;
    player->latest = lt_store_service(lt_scope_store(scope), &service);
    if (!player->latest) return;

    LT_EACH (Player, old, player->latest, link) {
        if (old->scope != scope || old->id != player->id) continue;
        if (old->track != player->track) take_over(player, old);
        unlist(old);
        break;
    }
    lt_list_append(player->latest, &player->link);
}

LtMusicId lt_music_id(LtStore *store, const char *name) {
    return (LtMusicId)lt_asset_id(store, lt_music_type.name, name);
}

Music(lt_music)(LtScope *scope, LtMusicId id) {
    static const LtCompanion companion = {sizeof(Player), open_player, close_player};
    Player *player = lt_asset_companion(scope, &lt_music_type, LT_ASSET(id), &companion);
    if (!player) return lt_silent_music(NULL);
    if (!player->had_device && IsAudioDeviceReady()) take_music(player);
    if (!player->latest) enlist(player, scope, id);
    return player->music;
}

Music lt_load_music(LtScope *scope, const char *name) {
    if (!lt_load_asset(scope, &lt_music_type, name) || !name) return lt_silent_music(NULL);
    const LtMusicId id = lt_music_id(lt_scope_store(scope), name);
    lt_warn_if_device_opens(lt_scope_store(scope), LT_ASSET(id));
    return lt_music(scope, id);
}
