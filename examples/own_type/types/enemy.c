/* An enemy names its picture, which is its one dependency. */
#include "json.h"
#include "types.h"

static LtStatus read_enemy(LtLoad *load, yyjson_val *object) {
    Enemy *enemy = lt_load_value(load);
    const char *picture = string_in(object, "picture");
    enemy->speed = (float)yyjson_get_num(yyjson_obj_get(object, "speed"));
    if (!picture || enemy->speed <= 0) return lt_load_fail(load, LT_BAD_DATA, "an enemy needs a picture and a speed");
    lt_load_need(load, &lt_texture_type, picture);
    return LT_OK;
}

static LtStatus decode(LtLoad *load) {
    LtBytes file;
    const LtStatus status = lt_load_read(load, NULL, &file);
    return status == LT_OK ? read_json(load, file, read_enemy) : status;
}

static LtStatus finish(LtLoad *load) {
    Enemy *enemy = lt_load_value(load);
    enemy->picture = *(const Texture2D *)lt_load_dependency(load, 0);
    return LT_OK;
}

const LtType enemy_type = {.name = "enemy", .value_size = sizeof(Enemy), .decode = decode, .finish = finish};
