/* The audit of uses: which assets are mentioned, and by what. */
#include "base/text.h"
#include "formats/language_tag.h"
#include "gen/audit_findings.h"
#include "gen/strings.h"
#include "scan/lexer.h"
#include "vfs/shipping.h"

#include <string.h>

static bool add_strings(Audit *audit, const Tokens *tokens, Map *seen) {
    LtBuffer text = {.allocator = audit->allocator};
    bool fine = true;
    for (size_t at = 0; fine && at < tokens->count; at++) {
        Token *token = &tokens->items[at];
        if (token->kind != TOKEN_STRING) continue;
        lt_buffer_truncate(&text, 0);
        at = (size_t)(lt_read_strings(token, &text) - tokens->items);
        const MapEntry *entry = text.failed ? NULL : lt_map_add(seen, lt_buffer_string(&text), 0);
        fine = entry != NULL;
        if (!fine || entry->count > 1) continue;
        const char *copy = lt_arena_duplicate_string(&audit->arena, entry->key);
        fine = copy && LT_PUSH(audit->allocator, &audit->strings, copy);
    }
    lt_buffer_free(&text);
    return fine;
}

bool lt_gather_strings(Audit *audit) {
    const Program *program = &audit->catalog.program;
    Map seen = lt_map_make(audit->allocator);
    bool fine = true;
    for (size_t i = 0; fine && i < program->sources.count; i++) {
        const Source *source = program->sources.items[i];
        fine = add_strings(audit, &source->code, &seen) && add_strings(audit, &source->macros, &seen);
    }
    lt_map_free(&seen);
    return fine;
}

static bool add_code_mentions(const Audit *audit, Numbers *used) {
    const Program *program = &audit->catalog.program;
    bool fine = true;
    for (size_t i = 0; fine && i < program->definitions.count; i++) {
        const Definition *definition = program->definitions.items[i];
        if (definition->kind == DEFINES_ID && definition->is_mentioned)
            fine = LT_PUSH(audit->allocator, used, definition->id);
    }
    for (size_t i = 0; fine && i < audit->strings.count; i++)
        fine = lt_ids_match_string(&audit->ids, audit->strings.items[i], used);
    return fine;
}

static bool add_listed(const Ids *ids, const LtNamedPatterns *lists, size_t count, Numbers *used) {
    for (size_t i = 0; i < count; i++) {
        if (!lt_ids_match_all(ids, lists[i].patterns, used)) return false;
    }
    return true;
}

static bool add_used_by_assets(const Audit *audit, Numbers *used) {
    const Map *paths = &audit->input->graph->used_paths;
    for (size_t i = 0; i < audit->ids.asset_count; i++) {
        const LtInventoryItem *item = audit->ids.items[i].item;
        if ((lt_map_find(paths, item->path) || lt_map_find(paths, item->file)) && !LT_PUSH(audit->allocator, used, i))
            return false;
    }
    return true;
}

static bool add_listed_by_assets(const Audit *audit, Numbers *used) {
    const Graph *graph = audit->input->graph;
    Map seen = lt_map_make(audit->allocator);
    bool fine = true;
    for (size_t i = 0; fine && i < graph->uses.count; i++) {
        if (graph->uses.items[i].kind != LT_INPUT_LISTING) continue;
        const MapEntry *pattern = lt_map_add(&seen, graph->uses.items[i].path, 0);
        fine = pattern && (pattern->count > 1 || lt_ids_match(&audit->ids, pattern->key, used));
    }
    lt_map_free(&seen);
    return fine;
}

/* The game asks for these by a language's tag, or by the name that they have in the root. */
static bool add_of_languages(const Audit *audit, Numbers *used) {
    return lt_ids_match(&audit->ids, LT_LANGUAGES_FOLDER "/**", used);
}

/* Leaves the numbers settled. */
static bool add_used(const Audit *audit, Numbers *used) {
    const Ids *ids = &audit->ids;
    bool fine = add_code_mentions(audit, used) &&
                add_listed(ids, ids->config->groups, ids->config->group_count, used) &&
                add_listed(ids, ids->config->scenes, ids->config->scene_count, used);
    fine =
        fine && add_used_by_assets(audit, used) && add_listed_by_assets(audit, used) && add_of_languages(audit, used);
    lt_numbers_settle(used);
    return fine;
}

/* A file's parts follow the asset of its own name, and stand for it. */
static bool has_parts(const Ids *ids, size_t number) {
    return !ids->items[number].item->part && number + 1 < ids->asset_count && ids->items[number + 1].item->part;
}

/* With a cause, only the files of no known type count. */
static bool add_unused(const Audit *audit, const char *cause, Findings *findings) {
    Numbers used = {0};
    bool fine = add_used(audit, &used);
    bool is_whole_used = false; /* its code can reach all the parts */
    for (size_t i = 0; fine && i < audit->ids.asset_count; i++) {
        const Id *id = &audit->ids.items[i];
        if (!id->item->part) is_whole_used = lt_numbers_have(&used, i);
        if (lt_numbers_have(&used, i) || id->item->is_private || (cause && !id->item->has_fallback_type)) continue;
        if (has_parts(&audit->ids, i) || (id->item->part && is_whole_used)) continue;
        fine = LT_PUSH(audit->allocator, findings, (Finding){.path = id->name, .cause = cause});
    }
    lt_free(audit->allocator, used.items);
    return fine;
}

bool lt_find_unused(Audit *audit, Findings *findings) {
    return add_unused(audit, NULL, findings);
}

bool lt_find_unmentioned_data(Audit *audit, Findings *findings) {
    return add_unused(audit,
                      "players get this file, though nothing mentions it; in " LT_CONFIG_FILE
                      ", ignore it, or give it a `type` to say that it is meant to ship",
                      findings);
}

static bool add_if_not_shipped(Audit *audit, const char *name, Findings *findings) {
    LtVfs *vfs = audit->input->vfs;
    LtName parsed;
    LtError why;
    if (lt_name_parse(name, &parsed, &why) != LT_OK) return true;
    const LtSettings settings = lt_vfs_settings(vfs, parsed.path);
    if (!lt_is_left_out(vfs, parsed.path, &settings, &why) || lt_vfs_stamp(vfs, parsed.path) == 0 ||
        lt_map_find(&audit->input->graph->used_paths, parsed.path)) {
        return true;
    }
    const Finding finding = {.path = lt_arena_duplicate_string(&audit->arena, parsed.path),
                             .cause = lt_arena_duplicate_string(&audit->arena, why.cause)};
    return finding.path && finding.cause && LT_PUSH(audit->allocator, findings, finding);
}

bool lt_find_not_shipped(Audit *audit, Findings *findings) {
    const Program *program = &audit->catalog.program;
    bool fine = true;
    for (size_t i = 0; fine && i < program->definitions.count; i++) {
        const Definition *definition = program->definitions.items[i];
        const Id *id =
            definition->kind == DEFINES_ID && definition->is_mentioned ? &audit->ids.items[definition->id] : NULL;
        if (id && id->item) fine = add_if_not_shipped(audit, id->name, findings);
    }
    for (size_t i = 0; fine && i < audit->strings.count; i++)
        fine = add_if_not_shipped(audit, audit->strings.items[i], findings);
    return fine;
}
