#include "gen/dead_patterns.h"

#include "gen/faults.h"
#include "gen/nearest_pattern.h"

#include <string.h>

/* The search for a nearer spelling goes through every file, and nobody reads past the first few. */
enum { MOST_HINTS = 10 };

typedef enum PatternUse { FOR_SETTINGS, FOR_IGNORING, FOR_LISTING } PatternUse;

typedef struct Pattern {
    LtPattern written;
    PatternUse use;
    bool matches_a_file, matches_an_asset;
} Pattern;

typedef struct Check {
    const Ids *ids;
    const char *root;
    bool only_warns;
    LT_ARRAY(Pattern) patterns;
    size_t hints;
} Check;

static bool add_patterns(Check *check, LtPatterns patterns, PatternUse use) {
    for (size_t i = 0; i < patterns.count; i++) {
        if (!LT_PUSH(check->ids->allocator, &check->patterns, (Pattern){patterns.items[i], .use = use})) return false;
    }
    return true;
}

static bool gather(Check *check) {
    const LtConfig *config = check->ids->config;
    bool fine = true;
    for (size_t i = 0; fine && i < config->rule_count; i++) {
        const LtRule *rule = &config->rules[i];
        fine = add_patterns(check, rule->match, rule->settings.ignore == LT_ON ? FOR_IGNORING : FOR_SETTINGS);
    }
    for (size_t i = 0; fine && i < config->group_count; i++)
        fine = add_patterns(check, config->groups[i].patterns, FOR_LISTING);
    for (size_t i = 0; fine && i < config->scene_count; i++)
        fine = add_patterns(check, config->scenes[i].patterns, FOR_LISTING);
    return fine;
}

static void mark_with(const Check *check, const LtPatternIndex *index) {
    const Ids *ids = check->ids;
    const LtPaths *files = &ids->inventory->files;
    LtPatternSearch search;
    size_t number;
    for (size_t i = 0; i < files->list.count; i++) {
        lt_pattern_search_start(&search, index, files->list.items[i]);
        while (lt_pattern_search_next(&search, &number)) check->patterns.items[number].matches_a_file = true;
    }
    /* In a name with options, the question mark is matched by the pattern's own. */
    for (const Id *id = ids->items; id < ids->items + ids->asset_count; id++) {
        const char *const spellings[] = {id->item->path, id->name};
        for (size_t i = 0; i < (id->name == id->item->path ? 1U : 2U); i++) {
            lt_pattern_search_start(&search, index, spellings[i]);
            while (lt_pattern_search_next(&search, &number)) {
                Pattern *pattern = &check->patterns.items[number];
                pattern->matches_an_asset = pattern->matches_an_asset || lt_id_matches(id, pattern->written.text);
            }
        }
    }
}

static bool mark(const Check *check) {
    LtArena arena = {.allocator = check->ids->allocator};
    const char **texts = lt_arena_allocate(&arena, check->patterns.count, sizeof *texts);
    for (size_t i = 0; texts && i < check->patterns.count; i++) texts[i] = check->patterns.items[i].written.text;
    LtPatternIndex index;
    const bool fine = texts && lt_pattern_index_make(&index, texts, check->patterns.count, &arena);
    if (fine) mark_with(check, &index);
    lt_arena_free(&arena);
    return fine;
}

/* True if it is a fault. */
static bool print_if_dead(Check *check, const Pattern *pattern) {
    if (pattern->matches_an_asset || (pattern->matches_a_file && pattern->use != FOR_LISTING)) return false;
    const LtPattern written = pattern->written;
    const bool is_fault = !check->only_warns && pattern->use != FOR_IGNORING;
    char nearest[LT_NAME_SIZE];
    LtError what;
    if (pattern->matches_a_file) {
        lt_fail(&what, LT_NOT_FOUND, "only files that are ignored or private, or are part of another asset");
    } else if (check->hints++ < MOST_HINTS &&
               lt_nearest_pattern(written.text, &check->ids->inventory->files, nearest)) {
        lt_fail(&what, LT_NOT_FOUND, "nothing; did you mean '%s'?", nearest);
    } else {
        lt_fail(&what, LT_NOT_FOUND, "nothing; correct or remove it");
    }
    lt_fail_at(&what, written.line, written.column, "%sthe pattern '%s' matches %s",
               is_fault ? "" : "warning: ", written.text, what.cause);
    lt_print_config_error(check->root, &what);
    return is_fault;
}

ExitStatus lt_check_patterns(const Ids *ids, const char *root, bool only_warns) {
    Check check = {ids, root, .only_warns = only_warns};
    const bool is_marked = gather(&check) && (check.patterns.count == 0 || mark(&check));
    ExitStatus status = is_marked ? EXIT_FINE : lt_print_out_of_memory();
    for (size_t i = 0; is_marked && i < check.patterns.count; i++) {
        if (print_if_dead(&check, &check.patterns.items[i])) status = EXIT_FAULTS;
    }
    lt_free(ids->allocator, check.patterns.items);
    return status;
}
