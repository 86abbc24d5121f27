/* A level names its tiles, its music and its enemies. A mod's file extends the level beneath it: it adds its enemies,
 * and replaces whatever else it has. */
#include "json.h"
#include "types.h"

#include <stdio.h>
#include <string.h>

typedef struct Work {
    char tiles[128], music[128];
} Work;

static void copy_string(char *copy, size_t size, yyjson_val *object, const char *key) {
    if (string_in(object, key)) snprintf(copy, size, "%s", string_in(object, key));
}

static LtStatus read_ground(LtLoad *load, yyjson_val *rows) {
    Level *level = lt_load_value(load);
    for (size_t y = 0; y < ROWS; y++) {
        const char *row = yyjson_get_str(yyjson_arr_get(rows, y));
        if (!row || strlen(row) != COLUMNS || strspn(row, "012") != COLUMNS) {
            return lt_load_fail(load, LT_BAD_DATA, "row %zu of the ground must be %d digits from 0 to 2", y + 1,
                                COLUMNS);
        }
        for (int x = 0; x < COLUMNS; x++) level->cells[y][x] = row[x] - '0';
    }
    return LT_OK;
}

static LtStatus read_enemies(LtLoad *load, yyjson_val *list) {
    Level *level = lt_load_value(load);
    for (size_t i = 0; i < yyjson_arr_size(list); i++) {
        yyjson_val *entry = yyjson_arr_get(list, i);
        const char *kind = string_in(entry, "kind");
        if (!kind) return lt_load_fail(load, LT_BAD_DATA, "enemy %zu has no kind", i + 1);
        if (level->enemy_count == MOST_ENEMIES) return lt_load_fail(load, LT_TOO_LARGE, "it has too many enemies");
        level->enemies[level->enemy_count++].column = yyjson_get_int(yyjson_obj_get(entry, "column"));
        lt_load_need(load, &enemy_type, kind);
    }
    return LT_OK;
}

static LtStatus read_layer(LtLoad *load, yyjson_val *object) {
    Level *level = lt_load_value(load);
    Work *work = lt_load_work(load);
    copy_string(level->title, sizeof level->title, object, "title");
    copy_string(work->tiles, sizeof work->tiles, object, "tiles");
    copy_string(work->music, sizeof work->music, object, "music");
    yyjson_val *ground = yyjson_obj_get(object, "ground");
    const LtStatus status = ground ? read_ground(load, ground) : LT_OK;
    return status == LT_OK ? read_enemies(load, yyjson_obj_get(object, "enemies")) : status;
}

/* On a worker. The dependencies are numbered as they are asked for: the enemies, the tiles, and then the music. */
static LtStatus decode(LtLoad *load) {
    const Work *work = lt_load_work(load);
    const LtBytes *layers = NULL;
    size_t count = 0;
    LtStatus status = lt_load_read_layers(load, NULL, &layers, &count);
    for (size_t i = 0; i < count && status == LT_OK; i++) status = read_json(load, layers[i], read_layer);
    if (status != LT_OK) return status;
    if (!*work->tiles || !*work->music) return lt_load_fail(load, LT_BAD_DATA, "a level needs tiles and music");
    lt_load_need(load, &lt_texture_type, work->tiles);
    lt_load_need(load, &lt_music_type, work->music);
    return LT_OK;
}

/* On the main thread, once they have all loaded. */
static LtStatus finish(LtLoad *load) {
    Level *level = lt_load_value(load);
    const size_t count = (size_t)level->enemy_count;
    for (size_t i = 0; i < count; i++) level->enemies[i].enemy = lt_load_dependency(load, i);
    level->tiles = *(const Texture2D *)lt_load_dependency(load, count);
    level->music = (LtMusicId)lt_load_dependency_id(load, count + 1);
    return LT_OK;
}

const LtType level_type = {
    .name = "level", .value_size = sizeof(Level), .work_size = sizeof(Work), .decode = decode, .finish = finish};
