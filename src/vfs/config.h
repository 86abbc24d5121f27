/* lantern.toml. */
#ifndef LT_VFS_CONFIG_H
#define LT_VFS_CONFIG_H

#include "base/arena.h"
#include "formats/pattern_index.h"
#include "vfs/type_row.h"

#define LT_CONFIG_FILE "lantern.toml"

/* A glob that is normalized, with its place in the file. */
typedef struct LtPattern {
    const char *text;
    int line, column;
} LtPattern;

typedef struct LtPatterns {
    const LtPattern *items;
    size_t count;
} LtPatterns;

typedef enum LtSwitchSetting { LT_UNSET, LT_OFF, LT_ON } LtSwitchSetting;

/* What is said about a path. Zero is nothing. */
typedef struct LtSettings {
    const char *type;
    const char *id;
    LtSwitchSetting ignore, lazy, lossy;
    double min_quality_db;
    const int *sizes;
    size_t size_count;
    LtOption options[LT_MOST_OPTIONS]; /* spelled as in a name: `true` is "1" */
    size_t option_count;
} LtSettings;

/* One [[asset]] table. */
typedef struct LtRule {
    LtPatterns match;
    LtSettings settings;
} LtRule;

/* One key of [groups] or [scenes]. */
typedef struct LtNamedPatterns {
    const char *name;
    int line, column;
    LtPatterns patterns;
} LtNamedPatterns;

/* Zero is an empty file. */
typedef struct LtConfig {
    const LtRule *rules;
    size_t rule_count;
    LtPatternIndex rule_patterns;         /* of all the rules, in order */
    const LtRule *const *rule_of_pattern; /* by those patterns' numbers */
    const LtNamedPatterns *groups;
    size_t group_count;
    const LtNamedPatterns *scenes;
    size_t scene_count;
    LtLimits limits; /* zero where the file is silent */
    LtArena arena;
} LtConfig;

/* Takes the file as it was saved. `types` say which options there are. On failure the config is empty. */
LtStatus lt_config_parse(LtBytes file, const LtTypeTable *types, const LtAllocator *allocator, LtConfig *config,
                         LtError *error);
void lt_config_free(LtConfig *config);

/* Lays each rule that matches the path over `settings`, key by key, so that later rules win. A file in a
 * language's folder also takes the rules of the path that it stands for, but for an id. `translated` is NULL, or such a
 * file that stands for `path`, whose options then count too. */
void lt_config_apply(const LtConfig *config, const char *path, const char *translated, LtSettings *settings);

/* Whether any rule matches the path. */
bool lt_config_covers(const LtConfig *config, const char *path);

#endif
