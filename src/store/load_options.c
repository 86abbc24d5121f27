#include "store/load_options.h"

#include "base/hash.h"
#include "base/text.h"
#include "store/load.h"
#include "vfs/shipping.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *find(const LtOption *options, size_t count, const char *key) {
    for (size_t i = 0; i < count; i++) {
        if (lt_text_equal(options[i].key, key)) return options[i].value;
    }
    return NULL;
}

static LtStatus fail_unknown(const LtType *type, const char *key, LtError *error) {
    if (!type->options || !*type->options) {
        return lt_fail(error, LT_BAD_NAME, "unknown option '%s'; this type has none", key);
    }
    return lt_fail(error, LT_BAD_NAME, "unknown option '%s'; the options are: %s", key, type->options);
}

/* One rule may cover files of several types, so a default that the type does not know is no error. */
static LtStatus gather(const LtLoad *load, LtName *name, LtSettings *settings, LtError *error) {
    LT_TRY(lt_name_parse(load->slot->id->name, name, error));
    const char *known = load->type->options;
    for (size_t i = 0; i < name->option_count; i++) {
        if (lt_word_index(known, name->options[i].key) < 0)
            return fail_unknown(load->type, name->options[i].key, error);
    }
    *settings = lt_vfs_settings(&load->store->vfs, name->path);
    for (size_t i = 0; i < settings->option_count && name->option_count < LT_MOST_OPTIONS; i++) {
        const LtOption option = settings->options[i];
        if (lt_word_index(known, option.key) >= 0 && !find(name->options, name->option_count, option.key)) {
            name->options[name->option_count++] = option;
        }
    }
    return LT_OK;
}

static uint64_t hash_options(const LtName *name) {
    uint64_t sum = 0;
    for (size_t i = 0; i < name->option_count; i++) {
        sum += lt_hash_string(lt_hash_string(0, name->options[i].key), name->options[i].value);
    }
    return sum;
}

/* What another asset reads or needs is packed for that asset's sake. */
static void warn_unless_shipped(LtLoad *load, const char *path, const LtSettings *settings) {
    if (load->depth > 0) return;
    LtError why;
    if (lt_is_left_out(&load->store->vfs, path, settings, &why)) {
        lt_load_warn(load, "%s", why.cause);
    } else {
        load->may_be_private = !settings->type;
    }
}

LtStatus lt_load_take_options(LtLoad *load) {
    LtName name;
    LtSettings settings;
    LtError error;
    if (gather(load, &name, &settings, &error) != LT_OK) return lt_load_fail_with(load, &error);
    warn_unless_shipped(load, name.path, &settings);
    if (name.option_count == 0) return LT_OK;

    const char *path = lt_arena_duplicate_string(&load->arena, name.path);
    LtOption *options = lt_arena_allocate(&load->arena, name.option_count, sizeof *options);
    if (!path || !options) return lt_load_fail_memory(load);
    for (size_t i = 0; i < name.option_count; i++) {
        options[i].key = lt_arena_duplicate_string(&load->arena, name.options[i].key);
        options[i].value = lt_arena_duplicate_string(&load->arena, name.options[i].value);
        if (!options[i].key || !options[i].value) return lt_load_fail_memory(load);
    }
    load->path = path;
    load->options = options;
    load->option_count = name.option_count;
    load->options_hash = hash_options(&name);
    return LT_OK;
}

bool lt_load_options_changed(const LtLoad *load) {
    LtName name;
    LtSettings settings;
    LtError error;
    return gather(load, &name, &settings, &error) == LT_OK && hash_options(&name) != load->options_hash;
}

const char *lt_load_option(const LtLoad *load, const char *key) {
    return find(load->options, load->option_count, key);
}

LtStatus lt_load_option_bool(LtLoad *load, const char *key, bool *value) {
    const char *text = lt_load_option(load, key);
    if (!text) return LT_OK;
    const int index = lt_word_index("0 1 false true", text);
    if (index < 0) return lt_load_fail(load, LT_BAD_NAME, "the option '%s' is '%s', but must be 0 or 1", key, text);
    *value = index % 2 == 1;
    return LT_OK;
}

LtStatus lt_load_option_int(LtLoad *load, const char *key, int lowest, int highest, int *value) {
    const char *text = lt_load_option(load, key);
    if (!text) return LT_OK;
    char *end = NULL;
    errno = 0;
    const long number = strtol(text, &end, 10);
    if (end == text || *end || errno != 0 || number < lowest || number > highest) {
        return lt_load_fail(load, LT_BAD_NAME, "the option '%s' is '%s', but must be a whole number from %d to %d", key,
                            text, lowest, highest);
    }
    *value = (int)number;
    return LT_OK;
}

LtStatus lt_load_option_choice(LtLoad *load, const char *key, const char *choices, int *value) {
    const char *text = lt_load_option(load, key);
    if (!text) return LT_OK;
    const int index = lt_word_index(choices, text);
    if (index < 0) {
        return lt_load_fail(load, LT_BAD_NAME, "the option '%s' is '%s', but must be one of: %s", key, text, choices);
    }
    *value = index;
    return LT_OK;
}
