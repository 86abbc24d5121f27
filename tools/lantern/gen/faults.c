#include "gen/faults.h"

#include "base/text.h"
#include "gen/spelling.h"

#include <inttypes.h>
#include <string.h>

static ExitStatus print_below(const char *root, const char *path, const LtError *error) {
    char whole[LT_SYSTEM_PATH_SIZE + LT_NAME_SIZE];
    snprintf(whole, sizeof whole, "%s%s%s", root, lt_text_ends_with(root, "/") ? "" : "/", path);
    return lt_print_fault(whole, error);
}

ExitStatus lt_print_config_error(const char *root, const LtError *error) {
    return print_below(root, LT_CONFIG_FILE, error);
}

ExitStatus lt_print_out_of_memory(void) {
    fputs("lantern: out of memory\n", stderr);
    return EXIT_FAULTS;
}

/* `problem` goes on from "its id X". */
static ExitStatus refuse_id(const char *root, const Id *id, const char *spelling, const char *problem) {
    LtError error;
    if (!id->item) {
        lt_fail_at(&error, id->group->line, id->group->column, "the id %s of the group '%s' %s; rename the group",
                   spelling, id->name, problem);
        return lt_print_config_error(root, &error);
    }
    if (id->item->id) {
        lt_fail(&error, LT_BAD_DATA, "its id %s %s; give it another `id` in " LT_CONFIG_FILE, spelling, problem);
        return print_below(root, id->item->file, &error);
    }
    lt_fail(&error, LT_BAD_DATA, "its id %s %s; rename the file, or give it an `id` in " LT_CONFIG_FILE ":", spelling,
            problem);
    print_below(root, id->item->file, &error);
    fputs("    [[asset]]\n    match = \"", stderr);
    for (const char *c = id->item->file; *c; c++) {
        fprintf(stderr, (unsigned char)*c < ' ' || *c == '"' ? "\\u%04X" : "%c", (unsigned char)*c);
    }
    fprintf(stderr, "\"\n    id = \"%s_OTHER\"\n", id->symbol);
    return EXIT_FAULTS;
}

static ExitStatus refuse_shared(const char *root, const Id *id, const char *spelling, const Id *other) {
    char problem[LT_CAUSE_SIZE];
    snprintf(problem, sizeof problem, "is also that of %s'%s'", other->item ? "" : "the group ",
             other->item ? other->item->file : other->name);
    return refuse_id(root, id, spelling, problem);
}

/* `seen` has the aliases and hashes of the ids before this one. */
static ExitStatus check_id(const Ids *ids, size_t number, Map *seen, const char *root, CollisionOptions options) {
    const Id *id = &ids->items[number];
    const MapEntry *symbol = lt_map_find(&ids->symbols, id->symbol);
    if (symbol->first != number) return refuse_shared(root, id, id->symbol, &ids->items[symbol->first]);
    if (options.with_raylib && lt_is_raylib_constant(id->symbol))
        return refuse_id(root, id, id->symbol, "is a name of raylib's");
    if (id->item && id->item->id &&
        (lt_is_keyword(id->symbol) || lt_is_common_macro(id->symbol) || lt_text_starts_with(id->symbol, "assets_"))) {
        return refuse_id(root, id, id->symbol, "is a reserved word");
    }

    char hash_text[24];
    snprintf(hash_text, sizeof hash_text, "%016" PRIx64, id->hash);
    const MapEntry *hash = lt_map_add(seen, hash_text, number);
    const MapEntry *alias = options.with_aliases && id->alias ? lt_map_add(seen, id->alias, number) : hash;
    if (!hash || !alias) return lt_print_out_of_memory();
    if (hash->first != number) {
        LtError error;
        lt_fail(&error, LT_BAD_DATA, "its hash %s is also that of '%s'; an `id` does not change that, so rename one",
                hash_text, ids->items[hash->first].name);
        return print_below(root, id->name, &error);
    }
    return alias->first == number ? EXIT_FINE : refuse_shared(root, id, id->alias, &ids->items[alias->first]);
}

ExitStatus lt_check_collisions(const Ids *ids, const char *root, CollisionOptions options) {
    Map seen = lt_map_make(ids->allocator);
    ExitStatus status = EXIT_FINE;
    for (size_t i = 0; i < ids->count; i++) {
        if (check_id(ids, i, &seen, root, options) != EXIT_FINE) status = EXIT_FAULTS;
    }
    lt_map_free(&seen);
    return status;
}
