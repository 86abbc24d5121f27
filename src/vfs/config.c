#include "vfs/config.h"

#include "base/defaults.h"
#include "base/text.h"
#include "base/unicode.h"
#include "formats/language_tag.h"
#include "formats/toml.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SIZES = 256 };

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct Reader {
    LtConfig *config; /* its arena holds the whole document, so keys and texts need no copies */
    const LtTypeTable *types;
    LtError *error;
} Reader;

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

/* A game may have a type of any name, so only a built-in one in capitals or in the plural counts as misspelt. */
static LtStatus check_type_spelling(const Reader *reader, const LtTomlValue *value) {
    char meant[16] = "";
    for (size_t i = 0; i < value->text_size && i + 1 < sizeof meant; i++) meant[i] = lt_ascii_lower(value->text[i]);
    if (lt_text_ends_with(meant, "s")) meant[strlen(meant) - 1] = '\0';
    if (lt_text_equal(meant, value->text) || !lt_type_row_named(reader->types, meant)) return LT_OK;
    return lt_fail_at(reader->error, value->place.line, value->place.column, "unknown type '%s'; did you mean '%s'?",
                      value->text, meant);
}

static LtStatus read_type(const Reader *reader, const LtTomlValue *value, LtRule *rule) {
    if (!is_identifier(value)) return fail_value(reader, value->key, value, "a type's name, in quotes");
    rule->settings.type = value->text;
    return check_type_spelling(reader, value);
}

static LtStatus read_id(const Reader *reader, const LtTomlValue *value, LtRule *rule) {
    if (!is_identifier(value)) return fail_value(reader, value->key, value, "a C identifier, such as \"TEX_HERO\"");
    rule->settings.id = value->text;
    return LT_OK;
}

static LtStatus read_switch(const Reader *reader, const LtTomlValue *value, LtSwitchSetting *setting) {
    if (value->kind != LT_TOML_BOOL) return fail_value(reader, value->key, value, "true or false");
    *setting = value->integer ? LT_ON : LT_OFF;
    return LT_OK;
}

static LtStatus read_quality(const Reader *reader, const LtTomlValue *value, double *quality_db) {
    const bool is_number = value->kind == LT_TOML_INTEGER || value->kind == LT_TOML_FLOAT;
    if (!is_number || !(value->number >= 1 && value->number <= 99))
        return fail_value(reader, value->key, value, "a number of decibels from 1 to 99, such as 36");
    *quality_db = value->number;
    return LT_OK;
}

static bool is_accepted(const LtOptionRow *option, const LtTomlValue *value) {
    const bool is_integer = value->kind == LT_TOML_INTEGER;
    switch (option->kind) {
    case LT_OPTION_FLAG: return value->kind == LT_TOML_BOOL || lt_word_index("0 1", value->text) >= 0;
    case LT_OPTION_CHOICE: return is_text(value) && lt_word_index(option->choices, value->text) >= 0;
    case LT_OPTION_INTEGER: return is_integer && value->integer >= option->lowest && value->integer <= option->highest;
    case LT_OPTION_PATH: return is_text(value);
    default: return (is_text(value) || is_integer || value->kind == LT_TOML_FLOAT) && option->accepts(value->text);
    }
}

static LtStatus fail_option(const Reader *reader, const char *key, const LtOptionRow *option,
                            const LtTomlValue *value) {
    char choices[LT_CAUSE_SIZE / 2];
    switch (option->kind) {
    case LT_OPTION_FLAG: return fail_value(reader, key, value, "true or false");
    case LT_OPTION_PATH: return fail_value(reader, key, value, "a path in quotes");
    case LT_OPTION_CHOICE:
        snprintf(choices, sizeof choices, "one of: %s", option->choices);
        return fail_value(reader, key, value, choices);
    default: return fail_value(reader, key, value, option->wanted);
    }
}

static LtStatus read_sizes(const Reader *reader, const LtOptionRow *size, const LtTomlValue *value, LtRule *rule) {
    const size_t count = item_count(value);
    if (count == 0 || count > MOST_SIZES) {
        return lt_fail_at(reader->error, value->place.line, value->place.column, "'sizes' takes from 1 to %d sizes",
                          MOST_SIZES);
    }
    int *sizes = lt_arena_allocate(&reader->config->arena, count, sizeof *sizes);
    if (!sizes) return lt_fail_memory(reader->error);
    const LtTomlValue *item = first_item(value);
    for (size_t i = 0; i < count; i++, item = item->next) {
        if (!is_accepted(size, item)) return fail_option(reader, value->key, size, item);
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

/* The option of a type that a key sets, or NULL. */
static const LtOptionRow *option_for(const LtTypeRow *row, const char *key) {
    return lt_type_row_option(row, row->has_sizes && lt_text_equal(key, "sizes") ? "size" : key);
}

static LtStatus fail_unknown_option(const Reader *reader, const LtTomlValue *value) {
    static const char *const common_keys[] = {"match", "type", "id", "ignore", "lazy", "lossy", "min_quality_db"};
    LtNearest nearest = {.wanted = value->key};
    for (size_t i = 0; i < LT_COUNT(common_keys); i++) lt_nearest_offer(&nearest, common_keys[i]);
    for (size_t i = 0; i < reader->types->count; i++) {
        const LtTypeRow *row = reader->types->rows[i];
        if (row->has_sizes) lt_nearest_offer(&nearest, "sizes");
        for (const LtOptionRow *option = row->options; option && option->key; option++) {
            lt_nearest_offer(&nearest, option->key);
        }
    }
    return fail_key(reader, value, nearest.best, "for an option of the game's own type, give the rule that 'type'");
}

/* `only` is the rule's type. A rule without one takes whatever some built-in type takes. */
static LtStatus read_option(const Reader *reader, const LtTomlValue *value, const LtTypeRow *only, LtRule *rule) {
    const LtOptionRow *refusing = NULL;
    bool is_known = false;
    for (size_t i = 0; i < reader->types->count; i++) {
        const LtTypeRow *row = reader->types->rows[i];
        const LtOptionRow *option = option_for(row, value->key);
        is_known = is_known || option;
        if (!option || (only && row != only)) continue;
        if (!lt_text_equal(option->key, value->key)) return read_sizes(reader, option, value, rule);
        if (is_accepted(option, value)) return add_option(reader, value, rule);
        if (!refusing) refusing = option;
    }
    if (refusing) return fail_option(reader, value->key, refusing, value);
    if (!only || !is_known) return fail_unknown_option(reader, value);
    return lt_fail_at(reader->error, value->key_place.line, value->key_place.column, "the type '%s' has no option '%s'",
                      only->name, value->key);
}

/* `type` is the rule's, or NULL. */
static LtStatus read_key(const Reader *reader, const LtTomlValue *value, const char *type, LtRule *rule) {
    if (lt_text_equal(value->key, "match")) return read_patterns(reader, value, &rule->match);
    if (lt_text_equal(value->key, "type")) return read_type(reader, value, rule);
    if (lt_text_equal(value->key, "id")) return read_id(reader, value, rule);
    if (lt_text_equal(value->key, "ignore")) return read_switch(reader, value, &rule->settings.ignore);
    if (lt_text_equal(value->key, "lazy")) return read_switch(reader, value, &rule->settings.lazy);
    const LtTypeRow *row = type ? lt_type_row_named(reader->types, type) : NULL;
    const bool is_games_own = type && !row;
    if (is_games_own) return add_option(reader, value, rule);
    if (lt_text_equal(value->key, "lossy")) return read_switch(reader, value, &rule->settings.lossy);
    if (lt_text_equal(value->key, "min_quality_db")) return read_quality(reader, value, &rule->settings.min_quality_db);
    return read_option(reader, value, row, rule);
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

static LtStatus index_rules(LtConfig *config, LtError *error) {
    size_t count = 0;
    for (size_t i = 0; i < config->rule_count; i++) count += config->rules[i].match.count;
    const char **patterns = lt_arena_allocate(&config->arena, count, sizeof *patterns);
    const LtRule **rules = lt_arena_allocate(&config->arena, count, sizeof(const LtRule *));
    if (!patterns || !rules) return lt_fail_memory(error);
    count = 0;
    for (const LtRule *rule = config->rules; rule < config->rules + config->rule_count; rule++) {
        for (size_t i = 0; i < rule->match.count; i++, count++) {
            patterns[count] = rule->match.items[i].text;
            rules[count] = rule;
        }
    }
    config->rule_of_pattern = rules;
    const bool is_made = lt_pattern_index_make(&config->rule_patterns, patterns, count, &config->arena);
    return is_made ? LT_OK : lt_fail_memory(error);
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
    return index_rules(reader->config, reader->error);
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

static LtStatus read_limit(const Reader *reader, const LtTomlValue *value) {
    LtNearest nearest = {.wanted = value->key};
    for (size_t i = 0; i < LT_LIMIT_COUNT; i++) {
        lt_nearest_offer(&nearest, lt_limit_name(i));
        if (!lt_text_equal(value->key, lt_limit_name(i))) continue;
        if (value->kind != LT_TOML_INTEGER || value->integer < 0) {
            return fail_value(reader, value->key, value, "a whole number, or 0 for the default");
        }
        *lt_limit_in(&reader->config->limits, i) = (size_t)LT_MIN((uint64_t)value->integer, SIZE_MAX);
        return LT_OK;
    }
    return fail_key(reader, value, nearest.best, "[limits] takes the fields of LtLimits");
}

static LtStatus read_limits(const Reader *reader, const LtTomlValue *table) {
    if (table->kind != LT_TOML_TABLE) return fail_value(reader, table->key, table, "a table of numbers");
    for (const LtTomlValue *value = table->first; value; value = value->next) LT_TRY(read_limit(reader, value));
    return LT_OK;
}

static LtStatus read_section(const Reader *reader, const LtTomlValue *value) {
    static const char *const sections[] = {"asset", "groups", "scenes", "limits"};
    LtConfig *config = reader->config;
    if (lt_text_equal(value->key, "asset")) return read_rules(reader, value);
    if (lt_text_equal(value->key, "groups")) return read_lists(reader, value, &config->groups, &config->group_count);
    if (lt_text_equal(value->key, "scenes")) return read_lists(reader, value, &config->scenes, &config->scene_count);
    if (lt_text_equal(value->key, "limits")) return read_limits(reader, value);
    LtNearest nearest = {.wanted = value->key};
    for (size_t i = 0; i < LT_COUNT(sections); i++) lt_nearest_offer(&nearest, sections[i]);
    return fail_key(reader, value, nearest.best, "the file is made of [[asset]], [groups], [scenes] and [limits]");
}

LtStatus lt_config_parse(LtBytes file, const LtTypeTable *types, const LtAllocator *allocator, LtConfig *config,
                         LtError *error) {
    *config = (LtConfig){0};
    LtBuffer converted = {.allocator = allocator};
    LtBytes text;
    LtToml toml;
    LtStatus status = lt_utf8_from_file(file, &converted, &text, error);
    if (status == LT_OK) status = lt_toml_parse(text, allocator, &toml, error);
    lt_buffer_free(&converted);
    if (status != LT_OK) return status;

    config->arena = toml.arena;
    const Reader reader = {config, types, error};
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

static void apply_options(const LtSettings *said, LtSettings *settings) {
    for (size_t i = 0; i < said->option_count; i++) set_option(settings, said->options[i]);
}

static void apply_all_but_id(const LtSettings *said, LtSettings *settings) {
    if (said->type) settings->type = said->type;
    if (said->ignore != LT_UNSET) settings->ignore = said->ignore;
    if (said->lazy != LT_UNSET) settings->lazy = said->lazy;
    if (said->lossy != LT_UNSET) settings->lossy = said->lossy;
    if (said->min_quality_db > 0) settings->min_quality_db = said->min_quality_db;
    if (said->size_count > 0) {
        settings->sizes = said->sizes;
        settings->size_count = said->size_count;
    }
    apply_options(said, settings);
}

/* SIZE_MAX after the last. */
static size_t next_match(LtPatternSearch *search) {
    size_t number = 0;
    return lt_pattern_search_next(search, &number) ? number : SIZE_MAX;
}

void lt_config_apply(const LtConfig *config, const char *path, const char *translated, LtSettings *settings) {
    LtTag tag;
    const char *beneath = lt_tag_of_file(path, &tag), *other = beneath ? beneath : translated;
    LtPatternSearch own_search, other_search;
    lt_pattern_search_start(&own_search, &config->rule_patterns, path);
    if (other) lt_pattern_search_start(&other_search, &config->rule_patterns, other);
    size_t own = next_match(&own_search), others = other ? next_match(&other_search) : SIZE_MAX;
    for (size_t number = 0; (number = LT_MIN(own, others)) != SIZE_MAX;) {
        const LtSettings *said = &config->rule_of_pattern[number]->settings;
        if (number == own && said->id) settings->id = said->id;
        if (number == own || beneath) {
            apply_all_but_id(said, settings);
        } else {
            apply_options(said, settings);
        }
        if (number == own) own = next_match(&own_search);
        if (number == others) others = next_match(&other_search);
    }
}

bool lt_config_covers(const LtConfig *config, const char *path) {
    LtPatternSearch search;
    size_t number;
    lt_pattern_search_start(&search, &config->rule_patterns, path);
    return lt_pattern_search_next(&search, &number);
}
