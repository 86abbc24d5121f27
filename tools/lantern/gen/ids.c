#include "gen/ids.h"

#include "base/hash.h"
#include "base/text.h"
#include "gen/spelling.h"

#include <stdlib.h>
#include <string.h>

static size_t length_less_extension(const char *path) {
    const char *dot = strrchr(lt_path_file_name(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

/* Moves the text to the ids' own memory, and empties the buffer. NULL if memory ran out. */
static const char *keep(Ids *ids, LtBuffer *text) {
    const char *kept = text->failed ? NULL : lt_arena_duplicate(&ids->arena, text->data, text->size);
    lt_buffer_truncate(text, 0);
    return kept;
}

/* Finds the files of one type that differ only in extension. */
static bool mark_extensions(Ids *ids, LtBuffer *text) {
    Map stems = lt_map_make(ids->allocator);
    bool fine = true;
    for (size_t i = 0; fine && i < ids->asset_count; i++) {
        Id *id = &ids->items[i];
        lt_buffer_printf(text, "%s %.*s", id->type, (int)length_less_extension(id->item->path), id->item->path);
        const MapEntry *stem = text->failed ? NULL : lt_map_add(&stems, lt_buffer_string(text), i);
        lt_buffer_truncate(text, 0);
        fine = stem != NULL;
        if (!fine || lt_text_equal(ids->items[stem->first].item->path, id->item->path)) continue;
        id->shows_extension = true;
        for (Id *size = &ids->items[stem->first]; !size->shows_extension; size++) {
            size->shows_extension = true;
            if (!lt_text_equal(size->item->path, size[1].item->path)) break;
        }
    }
    lt_map_free(&stems);
    return fine;
}

/* `path` is the end of the id's own. */
static void spell_ending(LtBuffer *out, const Id *id, const char *path, bool with_prefix) {
    if (id->item->id) {
        lt_buffer_append_string(out, id->item->id);
    } else {
        if (with_prefix) lt_spell_prefix(out, id->type);
        lt_spell_path(out, path, length_less_extension(path));
        const char *extension = lt_path_extension(path);
        if (id->shows_extension) lt_spell_path(out, extension, strlen(extension));
    }
    if (id->item->size > 0) lt_buffer_printf(out, "_%d", id->item->size);
    if (id->item->part) lt_spell_path(out, id->item->part, strlen(id->item->part));
}

static bool name_id(Ids *ids, Id *id, LtBuffer *text) {
    if (id->item) {
        spell_ending(text, id, lt_path_below_type_folder(id->item->path, id->type), true);
    } else {
        lt_buffer_append_string(text, "GROUP");
        lt_spell_path(text, id->name, strlen(id->name));
    }
    const MapEntry *entry =
        text->failed ? NULL : lt_map_add(&ids->symbols, lt_buffer_string(text), (size_t)(id - ids->items));
    lt_buffer_truncate(text, 0);
    id->symbol = entry ? entry->key : NULL;
    id->hash = lt_hash_asset(id->type, id->name);
    return entry != NULL;
}

static bool add_group(Ids *ids, const LtNamedPatterns *group) {
    Id *id = &ids->items[ids->count++];
    *id = (Id){.type = "group", .name = group->name, .group = group};
    if (!lt_ids_match_all(ids, group->patterns, &id->members)) return false;
    lt_numbers_settle(&id->members);
    return true;
}

bool lt_ids_make(Ids *ids, const LtInventory *inventory, const LtConfig *config, const LtAllocator *allocator) {
    *ids = (Ids){allocator, inventory, config, .symbols = lt_map_make(allocator), .arena.allocator = allocator};
    ids->items = lt_arena_allocate(&ids->arena, inventory->list.count + config->group_count, sizeof *ids->items);
    if (!ids->items) return false;
    ids->count = ids->asset_count = inventory->list.count;
    for (size_t i = 0; i < ids->asset_count; i++) {
        const LtInventoryItem *item = &inventory->list.items[i];
        ids->items[i] = (Id){.type = item->type, .name = item->name, .item = item};
    }

    LtBuffer text = {.allocator = allocator};
    bool fine = mark_extensions(ids, &text);
    for (size_t i = 0; fine && i < config->group_count; i++) fine = add_group(ids, &config->groups[i]);
    for (size_t i = 0; fine && i < ids->count; i++) fine = name_id(ids, &ids->items[i], &text);
    lt_buffer_free(&text);
    return fine;
}

static bool can_be_declared(const char *word) {
    return !(word[0] >= '0' && word[0] <= '9') && !lt_is_keyword(word) && !lt_is_common_macro(word);
}

static void spell_namespaces(LtBuffer *out, const char *path) {
    lt_buffer_append_string(out, "assets::");
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        const size_t start = out->size;
        lt_spell_path_small(out, path, (size_t)(slash - path));
        const char *word = lt_buffer_string(out) + start;
        if (out->failed) return;
        if (word[0] >= '0' && word[0] <= '9') {
            lt_buffer_truncate(out, start);
            lt_buffer_append_string(out, "in");
            lt_spell_path_small(out, path, (size_t)(slash - path));
        } else if (!can_be_declared(word)) {
            lt_buffer_append_string(out, "_");
        }
        lt_buffer_append_string(out, "::");
    }
}

static const char *spell_alias(Ids *ids, const Id *id, bool with_prefix, LtBuffer *text) {
    spell_namespaces(text, id->item->path);
    spell_ending(text, id, lt_path_file_name(id->item->path), with_prefix);
    return keep(ids, text);
}

bool lt_ids_add_aliases(Ids *ids) {
    if (ids->asset_count > 0 && ids->items[0].alias) return true;
    Map plain = lt_map_make(ids->allocator);
    LtBuffer text = {.allocator = ids->allocator};
    bool fine = true;
    for (size_t at = 0; fine && at < ids->asset_count; at++) {
        Id *id = &ids->items[at];
        id->alias = spell_alias(ids, id, false, &text);
        const MapEntry *entry = id->alias ? lt_map_add(&plain, id->alias, (size_t)(id - ids->items)) : NULL;
        fine = entry != NULL;
        if (!fine || (entry->count == 1 && can_be_declared(strrchr(entry->key, ':') + 1))) continue;
        Id *first = &ids->items[entry->first];
        first->alias = spell_alias(ids, first, true, &text);
        id->alias = spell_alias(ids, id, true, &text);
        fine = first->alias && id->alias;
    }
    lt_buffer_free(&text);
    lt_map_free(&plain);
    return fine;
}

void lt_ids_free(Ids *ids) {
    for (size_t i = ids->asset_count; i < ids->count; i++) lt_free(ids->allocator, ids->items[i].members.items);
    lt_map_free(&ids->symbols);
    lt_arena_free(&ids->arena);
    *ids = (Ids){0};
}

bool lt_id_matches(const Id *id, const char *pattern) {
    return (!id->item->is_private && lt_glob_match(pattern, id->item->path)) || lt_text_equal(pattern, id->name);
}

static void copy_longest_literal(const char *pattern, char literal[LT_NAME_SIZE]) {
    size_t longest = 0;
    literal[0] = '\0';
    for (const char *run = pattern; *run; run += strspn(run, "*?/")) {
        const size_t length = strcspn(run, "*?");
        if (length > longest) snprintf(literal, LT_NAME_SIZE, "%.*s", (int)length, run);
        longest = LT_MAX(longest, length);
        run += length;
    }
}

/* Paths are sorted, so only those that start as the pattern does need to be tried. Most of those are ruled out sooner
 * by a search for its longest plain part. */
bool lt_ids_match(const Ids *ids, const char *pattern, Numbers *numbers) {
    const size_t literal = strcspn(pattern, "*?");
    size_t low = 0;
    for (size_t high = ids->asset_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strncmp(ids->items[middle].item->path, pattern, literal) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    char part[LT_NAME_SIZE];
    copy_longest_literal(pattern, part);
    for (size_t i = low; i < ids->asset_count && strncmp(ids->items[i].item->path, pattern, literal) == 0; i++) {
        if (!strstr(ids->items[i].name, part)) continue;
        if (lt_id_matches(&ids->items[i], pattern) && !LT_PUSH(ids->allocator, numbers, i)) return false;
    }
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    const size_t left = *(const size_t *)a, right = *(const size_t *)b;
    return (left > right) - (left < right);
}

bool lt_numbers_have(const Numbers *settled, size_t number) {
    return settled->count > 0 && bsearch(&number, settled->items, settled->count, sizeof number, compare_numbers);
}

void lt_numbers_settle(Numbers *numbers) {
    if (numbers->count == 0) return;
    qsort(numbers->items, numbers->count, sizeof *numbers->items, compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < numbers->count; i++) {
        if (numbers->items[i] != numbers->items[kept - 1]) numbers->items[kept++] = numbers->items[i];
    }
    numbers->count = kept;
}

bool lt_ids_match_all(const Ids *ids, LtPatterns patterns, Numbers *numbers) {
    for (size_t i = 0; i < patterns.count; i++) {
        if (!lt_ids_match(ids, patterns.items[i].text, numbers)) return false;
    }
    return true;
}
