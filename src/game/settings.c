#include "game/settings.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "base/web.h"
#include "formats/json_reader.h"
#include "game/mixer.h"
#include "game/state.h"
#include "save/names.h"
#include "store/client.h"

#include <lantern/save.h>
#include <lantern/texture.h>

#include <string.h>

enum { MS_BETWEEN_SAVES = 250, MOST_VALUES = 100000, MOST_ANISOTROPY = 1024 };

static const char *const volume_keys[] = {
    [LT_VOLUME_MASTER] = "master_volume", [LT_VOLUME_MUSIC] = "music_volume", [LT_VOLUME_SOUND] = "sound_volume"};
static const char *const filter_words[] = {[LT_FILTER_DEFAULT] = "default",
                                           [LT_FILTER_POINT] = "point",
                                           [LT_FILTER_BILINEAR] = "bilinear",
                                           [LT_FILTER_TRILINEAR] = "trilinear"};

static uint64_t hash_settings(const LtGame *game, const LtMixer *mixer) {
    const LtFiltering filtering = lt_texture_filtering(game->store);
    uint64_t hash = lt_hash_bytes(lt_game_is_fullscreen(game), mixer->volumes, sizeof mixer->volumes);
    hash = lt_hash_mix(lt_hash_mix(hash, (uint64_t)filtering.filter), (uint64_t)filtering.anisotropy);
    const LtLanguageChoice *language = lt_store_language(game->store);
    if (language->is_named) hash = lt_hash_string(hash + 1, language->tag.text);
    for (const LtSoundGroup *group = mixer->groups; group; group = group->next) {
        /* Playing a sound makes its group, which is no choice of the player's. */
        if (group->volume == 1) continue;
        hash = lt_hash_bytes(lt_hash_string(hash, group->name), &group->volume, sizeof group->volume);
    }
    return hash;
}

static void apply(LtGame *game, LtNode saved) {
    LtStore *store = game->store;
    for (size_t i = 0; i < LT_COUNT(volume_keys); i++) {
        const LtNode volume = lt_node_get(saved, volume_keys[i]);
        if (volume.kind == LT_NODE_NUMBER) lt_audio_set_volume(store, (LtVolume)i, (float)volume.number);
    }
    for (LtMembers each = lt_members(lt_node_get(saved, "group_volumes")); lt_members_next(&each);) {
        if (each.node.kind == LT_NODE_NUMBER) lt_sound_group_set_volume(store, each.node.key, (float)each.node.number);
    }

    LtFiltering filtering = lt_texture_filtering(store);
    for (size_t i = 0; i < LT_COUNT(filter_words); i++) {
        if (lt_text_equal(lt_node_get(saved, "filter").text, filter_words[i])) filtering.filter = (LtFilter)i;
    }
    lt_node_to_int(lt_node_get(saved, "anisotropy"), 1, MOST_ANISOTROPY, &filtering.anisotropy);
    lt_texture_set_filtering(store, filtering.filter, filtering.anisotropy);

    const LtNode language = lt_node_get(saved, "language");
    LtTag tag = {0};
    if (language.kind == LT_NODE_STRING &&
        (!*language.text || lt_tag_parse(language.text, strlen(language.text), &tag)))
        lt_store_set_language(store, (LtLanguageChoice){tag, .is_named = true});

    /* A browser allows fullscreen only in answer to a click or a key. */
    const LtNode fullscreen = lt_node_get(saved, "fullscreen");
    if (fullscreen.kind == LT_NODE_BOOL && !lt_is_web()) lt_game_set_fullscreen(game, fullscreen.number != 0);
}

static void parse_and_apply(LtGame *game, LtData data) {
    LtArena arena = {.allocator = &lt_store_desc(game->store)->allocator};
    LtJsonDocument document = {0};
    LtError error;
    if (lt_json_read((LtBytes){data.bytes, data.size}, MOST_VALUES, &arena, &document, &error) == LT_OK) {
        apply(game, document.root);
    } else {
        lt_report(game->store, (LtReport){LT_REPORT_WARNING, error.status, "save", LT_SETTINGS_SAVE, NULL, NULL, NULL},
                  "%s; the game starts with its own settings", error.cause);
    }
    lt_json_document_free(&document);
    lt_arena_free(&arena);
}

void lt_game_restore_settings(LtGame *game) {
    if (!game->desc.store.save_folder) {
        lt_report_misuse(game->store, "remember_settings needs a folder; set .store.save_folder to the game's name");
        game->desc.remember_settings = false;
        return;
    }
    LtScope *scope = lt_scope_create(game->store, NULL, "settings");
    LtData data;
    if (scope && lt_save_read(scope, LT_SETTINGS_SAVE, &data) == LT_OK) parse_and_apply(game, data);
    lt_scope_destroy(scope);
    const LtMixer *mixer = lt_mixer(game->store);
    if (mixer) game->saved_settings = hash_settings(game, mixer);
}

static void describe(const LtGame *game, const LtMixer *mixer, LtJson *json) {
    const LtFiltering filtering = lt_texture_filtering(game->store);
    lt_json_begin_object(json, NULL);
    for (size_t i = 0; i < LT_COUNT(volume_keys); i++) lt_json_number(json, volume_keys[i], mixer->volumes[i]);
    lt_json_begin_object(json, "group_volumes");
    for (const LtSoundGroup *group = mixer->groups; group; group = group->next) {
        lt_json_number(json, group->name, group->volume);
    }
    lt_json_end(json);
    lt_json_string(json, "filter", filter_words[filtering.filter]);
    lt_json_integer(json, "anisotropy", filtering.anisotropy);
    lt_json_bool(json, "fullscreen", lt_game_is_fullscreen(game));
    const LtLanguageChoice *language = lt_store_language(game->store);
    if (language->is_named) lt_json_string(json, "language", language->tag.text);
    lt_json_end(json);
}

void lt_game_save_settings(LtGame *game, bool is_ending) {
    const double now_ms = lt_clock_ms();
    const LtMixer *mixer = is_ending || now_ms >= game->next_settings_save_ms ? lt_mixer(game->store) : NULL;
    const uint64_t hash = mixer ? hash_settings(game, mixer) : game->saved_settings;
    if (!mixer || hash == game->saved_settings) return;
    game->saved_settings = hash;
    game->next_settings_save_ms = now_ms + MS_BETWEEN_SAVES;

    LtJson json = {.allocator = &lt_store_desc(game->store)->allocator};
    LtBuffer text = {.allocator = json.allocator};
    describe(game, mixer, &json);
    lt_json_finish(&json, LT_JSON_INDENTED, &text);
    if (text.failed) {
        lt_report_out_of_memory(game->store, "saving the settings");
    } else {
        lt_save_write(game->store, LT_SETTINGS_SAVE, text.data, text.size);
    }
    lt_buffer_free(&text);
}
