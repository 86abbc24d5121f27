#include "vfs/config.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/toml.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_FONT_SIZE = 4096, MOST_SIZES = 256 };

#define BUILT_IN_TYPES "texture image cubemap font sound wave music shader model sheet data"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct Reader {
    LtConfig *config; /* its arena holds the whole document, so keys and texts need no copies */
    LtError *error;
} Reader;

/* A key of [[asset]]. */
typedef struct Key {
    const char *name;
    LtStatus (*read)(const Reader *reader, const struct Key *key, const LtTomlValue *value, LtRule *rule);
    const char *types;   /* those that have the option, or NULL for all */
    const char *choices; /* for read_choice */
} Key;

static LtStatus fail_value(const Reader *reader, const char *key, const LtTomlValue *value, const char *wanted) {
    const LtTomlPlace at = value->place;
    if (value->text_size == 0) {
        const char *found = value->kind == LT_TOML_STRING ? "an empty string" : lt_toml_kind_name(value->kind);
        return lt_fail_at(reader->error, at.line, at.column, "'%s' takes %s, not %s", key, wanted, found);
    }
    const char *quote = value->kind == LT_TOML_STRING ? "\"" : "";
    return lt_fail_at(reader->error, at.line, at.column, "'%s' takes %s, not %s%.200s%s", key, wanted, quote,
                      value->text, quote);
}

static LtStatus fail_key(const Reader *reader, const LtTomlValue *value, const char *nearest, const char *advice) {
    const LtTomlPlace at = value->key_place;
    if (!nearest) return lt_fail_at(reader->error, at.line, at.column, "unknown key '%.200s'; %s", value->key, advice);
    return lt_fail_at(reader->error, at.line, at.column, "unknown key '%.200s'; did you mean '%s'?", value->key,
                      nearest);
}

static bool is_text(const LtTomlValue *value) {
    return value->kind == LT_TOML_STRING && value->text_size > 0 && strlen(value->text) == value->text_size;
}

static bool is_identifier(const LtTomlValue *value) {
    return is_text(value) && strchr(LETTERS, value->text[0]) &&
           strspn(value->text, LETTERS "0123456789_") == value->text_size;
}

/* Where an array is wanted, a lone value counts as an array of one. */
static size_t item_count(const LtTomlValue *value) {
    return value->kind == LT_TOML_ARRAY ? value->count : 1;
}

static const LtTomlValue *first_item(const LtTomlValue *value) {
    return value->kind == LT_TOML_ARRAY ? value->first : value;
}

static LtStatus read_patterns(const Reader *reader, const LtTomlValue *value, LtPatterns *patterns) {
    const size_t count = item_count(value);
    LtPattern *items = lt_arena_allocate(&reader->config->arena, count, sizeof *items);
    if (!items) return lt_fail_memory(reader->error);
    const LtTomlValue *item = first_item(value);
    for (size_t i = 0; i < count; i++, item = item->next) {
        if (!is_text(item)) return fail_value(reader, value->key, item, "a pattern in quotes, or an array of them");
        char path[LT_NAME_SIZE];
        if (lt_path_normalize(item->text, path, reader->error) != LT_OK) {
            return lt_fail_at(reader->error, item->place.line, item->place.column, "%s", reader->error->cause);
        }
        items[i] =
            (LtPattern){lt_arena_duplicate_string(&reader->config->arena, path), item->place.line, item->place.column};
        if (!items[i].text) return lt_fail_memory(reader->error);
    }
    *patterns = (LtPatterns){items, count};
    return LT_OK;
}

static LtStatus read_match(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    (void)key;
    return read_patterns(reader, value, &rule->match);
}

/* A game may have a type of any name, so only a built-in one in capitals or in the plural counts as misspelt. */
static LtStatus check_type_spelling(const Reader *reader, const LtTomlValue *value) {
    char meant[16] = "";
    for (size_t i = 0; i < value->text_size && i + 1 < sizeof meant; i++) meant[i] = lt_ascii_lower(value->text[i]);
    if (lt_text_ends_with(meant, "s")) meant[strlen(meant) - 1] = '\0';
    if (lt_text_equal(meant, value->text) || lt_word_index(BUILT_IN_TYPES, meant) < 0) return LT_OK;
    return lt_fail_at(reader->error, value->place.line, value->place.column, "unknown type '%s'; did you mean '%s'?",
                      value->text, meant);
}

static LtStatus read_type(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    if (!is_identifier(value)) return fail_value(reader, key->name, value, "a type's name, such as \"cubemap\"");
    rule->settings.type = value->text;
    return check_type_spelling(reader, value);
}

static LtStatus read_id(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    if (!is_identifier(value)) return fail_value(reader, key->name, value, "a C identifier, such as \"TEX_HERO\"");
    rule->settings.id = value->text;
    return LT_OK;
}

static LtStatus read_switch(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    if (value->kind != LT_TOML_BOOL) return fail_value(reader, key->name, value, "true or false");
    LtSwitchSetting *setting = lt_text_equal(key->name, "lazy") ? &rule->settings.lazy : &rule->settings.ignore;
    *setting = value->integer ? LT_ON : LT_OFF;
    return LT_OK;
}

static LtStatus check_size(const Reader *reader, const Key *key, const LtTomlValue *value) {
    if (value->kind == LT_TOML_INTEGER && value->integer >= 1 && value->integer <= LARGEST_FONT_SIZE) return LT_OK;
    return fail_value(reader, key->name, value, "whole numbers of pixels from 1 to 4096");
}

static LtStatus read_sizes(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    const size_t count = item_count(value);
    if (count == 0 || count > MOST_SIZES) {
        return lt_fail_at(reader->error, value->place.line, value->place.column, "'sizes' takes from 1 to %d sizes",
                          MOST_SIZES);
    }
    int *sizes = lt_arena_allocate(&reader->config->arena, count, sizeof *sizes);
    if (!sizes) return lt_fail_memory(reader->error);
    const LtTomlValue *item = first_item(value);
    for (size_t i = 0; i < count; i++, item = item->next) {
        LT_TRY(check_size(reader, key, item));
        sizes[i] = (int)item->integer;
        for (size_t j = 0; j < i; j++) {
            if (sizes[j] != sizes[i]) continue;
            return lt_fail_at(reader->error, item->place.line, item->place.column, "the size %d is given twice",
                              sizes[i]);
        }
    }
    rule->settings.sizes = sizes;
    rule->settings.size_count = count;
    return LT_OK;
}

/* False if the settings have no room for another. */
static bool set_option(LtSettings *settings, LtOption option) {
    size_t at = 0;
    while (at < settings->option_count && !lt_text_equal(settings->options[at].key, option.key)) at++;
    if (at == LT_MOST_OPTIONS) return false;
    settings->options[at] = option;
    settings->option_count = LT_MAX(settings->option_count, at + 1);
    return true;
}

/* Adds any option, spelled as a name would spell it. */
static LtStatus add_option(const Reader *reader, const LtTomlValue *value, LtRule *rule) {
    const char *text = value->text;
    if (value->kind == LT_TOML_INTEGER || value->kind == LT_TOML_BOOL) {
        char digits[24];
        snprintf(digits, sizeof digits, "%lld", (long long)value->integer);
        text = lt_arena_duplicate_string(&reader->config->arena, digits);
        if (!text) return lt_fail_memory(reader->error);
    } else if (value->kind != LT_TOML_FLOAT && !is_text(value)) {
        return fail_value(reader, value->key, value, "a string, a number, true or false");
    }
    if (set_option(&rule->settings, (LtOption){value->key, text})) return LT_OK;
    return lt_fail_at(reader->error, value->key_place.line, value->key_place.column, "a rule has at most %d options",
                      LT_MOST_OPTIONS);
}

static LtStatus read_flag(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    const bool valid = value->kind == LT_TOML_BOOL || lt_word_index("0 1", value->text) >= 0;
    return valid ? add_option(reader, value, rule) : fail_value(reader, key->name, value, "true or false");
}

static LtStatus read_choice(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    if (is_text(value) && lt_word_index(key->choices, value->text) >= 0) return add_option(reader, value, rule);
    char wanted[64];
    snprintf(wanted, sizeof wanted, "one of: %s", key->choices);
    return fail_value(reader, key->name, value, wanted);
}

static LtStatus read_size(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    LT_TRY(check_size(reader, key, value));
    return add_option(reader, value, rule);
}

static LtStatus read_face(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    const bool valid = value->kind == LT_TOML_INTEGER && value->integer >= 0 && value->integer <= UINT16_MAX;
    return valid ? add_option(reader, value, rule) : fail_value(reader, key->name, value, "a number from 0 to 65535");
}

static LtStatus read_ranges(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    const bool valid = (is_text(value) || value->kind == LT_TOML_INTEGER) && value->text[0] != '-' &&
                       strspn(value->text, "0123456789abcdefABCDEFxXuU+-, ") == value->text_size &&
                       strpbrk(value->text, "0123456789");
    if (valid) return add_option(reader, value, rule);
    return fail_value(reader, key->name, value, "ranges of code points, such as \"32-126,1024-1279\"");
}

static LtStatus read_path(const Reader *reader, const Key *key, const LtTomlValue *value, LtRule *rule) {
    return is_text(value) ? add_option(reader, value, rule) : fail_value(reader, key->name, value, "a path in quotes");
}

static const Key keys[] = {
    {"match", read_match, NULL, NULL},
    {"type", read_type, NULL, NULL},
    {"id", read_id, NULL, NULL},
    {"ignore", read_switch, NULL, NULL},
    {"lazy", read_switch, NULL, NULL},
    {"mipmaps", read_flag, "texture cubemap", NULL},
    {"filter", read_choice, "texture cubemap font", "point bilinear trilinear"},
    {"wrap", read_choice, "texture cubemap", "repeat clamp mirror"},
    {"srgb", read_flag, "texture cubemap", NULL},
    {"premultiply", read_flag, "texture cubemap", NULL},
    {"sizes", read_sizes, "font", NULL},
    {"size", read_size, "font", NULL},
    {"chars", read_ranges, "font", NULL},
    {"chars_from", read_path, "font", NULL},
    {"face", read_face, "font", NULL},
    {"vertex", read_path, "shader", NULL},
    {"skinning", read_choice, "model", "cpu gpu"},
};

/* `type` is the rule's, or NULL. */
static LtStatus read_key(const Reader *reader, const LtTomlValue *value, const char *type, LtRule *rule) {
    const bool own_type = type && lt_word_index(BUILT_IN_TYPES, type) < 0;
    LtNearest nearest = {.wanted = value->key};
    for (const Key *key = keys; key < keys + LT_COUNT(keys); key++) {
        if (own_type && key->types) continue;
        lt_nearest_offer(&nearest, key->name);
        if (!lt_text_equal(key->name, value->key)) continue;
        if (!type || !key->types || lt_word_index(key->types, type) >= 0) return key->read(reader, key, value, rule);
        return lt_fail_at(reader->error, value->key_place.line, value->key_place.column,
                          "the type '%s' has no option '%s'", type, key->name);
    }
    if (own_type) return add_option(reader, value, rule);
    return fail_key(reader, value, nearest.best, "for an option of the game's own type, give the rule that 'type'");
}

static LtStatus read_rule(const Reader *reader, const LtTomlValue *table, LtRule *rule) {
    const LtTomlValue *type = lt_toml_get(table, "type");
    for (const LtTomlValue *value = table->first; value; value = value->next) {
        LT_TRY(read_key(reader, value, type && is_identifier(type) ? type->text : NULL, rule));
    }
    if (rule->match.count > 0) return LT_OK;
    return lt_fail_at(reader->error, table->place.line, table->place.column,
                      "this [[asset]] needs a 'match', such as match = \"ui/*.png\"");
}

static LtStatus read_rules(const Reader *reader, const LtTomlValue *array) {
    LtRule *rules = lt_arena_allocate(&reader->config->arena, array->count, sizeof *rules);
    if (!rules) return lt_fail_memory(reader->error);
    reader->config->rules = rules;
    for (const LtTomlValue *table = first_item(array); table; table = table->next) {
        if (array->kind != LT_TOML_ARRAY || table->kind != LT_TOML_TABLE) {
            return lt_fail_at(reader->error, table->place.line, table->place.column,
                              "start each rule with [[asset]], in two pairs of brackets");
        }
        LT_TRY(read_rule(reader, table, &rules[reader->config->rule_count++]));
    }
    return LT_OK;
}

static LtStatus read_lists(const Reader *reader, const LtTomlValue *table, const LtNamedPatterns **out, size_t *count) {
    if (table->kind != LT_TOML_TABLE) return fail_value(reader, table->key, table, "a table of names and patterns");
    LtNamedPatterns *lists = lt_arena_allocate(&reader->config->arena, table->count, sizeof *lists);
    if (!lists) return lt_fail_memory(reader->error);
    *out = lists;
    for (const LtTomlValue *value = table->first; value; value = value->next) {
        const LtTomlPlace at = value->key_place;
        if (value->key_size == 0 || strlen(value->key) != value->key_size) {
            return lt_fail_at(reader->error, at.line, at.column, "a name cannot be empty or hold a zero character");
        }
        LtNamedPatterns *list = &lists[(*count)++];
        *list = (LtNamedPatterns){.name = value->key, .line = at.line, .column = at.column};
        LT_TRY(read_patterns(reader, value, &list->patterns));
    }
    return LT_OK;
}

static LtStatus read_section(const Reader *reader, const LtTomlValue *value) {
    static const char *const sections[] = {"asset", "groups", "scenes"};
    LtConfig *config = reader->config;
    if (lt_text_equal(value->key, "asset")) return read_rules(reader, value);
    if (lt_text_equal(value->key, "groups")) return read_lists(reader, value, &config->groups, &config->group_count);
    if (lt_text_equal(value->key, "scenes")) return read_lists(reader, value, &config->scenes, &config->scene_count);
    LtNearest nearest = {.wanted = value->key};
    for (size_t i = 0; i < LT_COUNT(sections); i++) lt_nearest_offer(&nearest, sections[i]);
    return fail_key(reader, value, nearest.best, "the file is made of [[asset]], [groups] and [scenes]");
}

LtStatus lt_config_parse(LtBytes file, const LtAllocator *allocator, LtConfig *config, LtError *error) {
    *config = (LtConfig){0};
    LtBuffer converted = {.allocator = allocator};
    LtBytes text;
    LtToml toml;
    LtStatus status = lt_utf8_from_file(file, &converted, &text, error);
    if (status == LT_OK) status = lt_toml_parse(text, allocator, &toml, error);
    lt_buffer_free(&converted);
    if (status != LT_OK) return status;

    config->arena = toml.arena;
    const Reader reader = {config, error};
    for (const LtTomlValue *value = toml.root->first; value && status == LT_OK; value = value->next) {
        status = read_section(&reader, value);
    }
    if (status != LT_OK) lt_config_free(config);
    return status;
}

void lt_config_free(LtConfig *config) {
    lt_arena_free(&config->arena);
    *config = (LtConfig){0};
}

static bool any_matches(LtPatterns patterns, const char *path) {
    for (size_t i = 0; i < patterns.count; i++) {
        if (lt_glob_match(patterns.items[i].text, path)) return true;
    }
    return false;
}

void lt_config_apply(const LtConfig *config, const char *path, LtSettings *settings) {
    for (size_t i = 0; i < config->rule_count; i++) {
        if (!any_matches(config->rules[i].match, path)) continue;
        const LtSettings *said = &config->rules[i].settings;
        if (said->type) settings->type = said->type;
        if (said->id) settings->id = said->id;
        if (said->ignore != LT_UNSET) settings->ignore = said->ignore;
        if (said->lazy != LT_UNSET) settings->lazy = said->lazy;
        if (said->size_count > 0) {
            settings->sizes = said->sizes;
            settings->size_count = said->size_count;
        }
        for (size_t j = 0; j < said->option_count; j++) set_option(settings, said->options[j]);
    }
}
