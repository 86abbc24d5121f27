/* The audit of uses: which assets are mentioned, and by what. */
#include "base/text.h"
#include "gen/audit_findings.h"
#include "scan/lexer.h"

#include <string.h>

bool link_dependencies(Audit *audit) {
    const AuditInput *input = audit->input;
    audit->dependencies = lt_arena_allocate(&audit->arena, audit->ids.asset_count, sizeof(Dependency *));
    Numbers targets = {0};
    bool fine = audit->dependencies != NULL;
    for (size_t i = 0; fine && i < input->link_count; i++) {
        const size_t item = input->links[i].item;
        targets.count = 0;
        fine = ids_match(&audit->ids, input->links[i].path, &targets);
        for (size_t j = 0; fine && j < targets.count; j++) {
            if (lt_text_equal(audit->ids.items[targets.items[j]].item->path, audit->ids.items[item].item->path))
                continue;
            Dependency *dependency = lt_arena_allocate(&audit->arena, 1, sizeof *dependency);
            fine = dependency != NULL;
            if (!fine) break;
            *dependency = (Dependency){audit->dependencies[item], targets.items[j]};
            audit->dependencies[item] = dependency;
        }
    }
    lt_free(audit->allocator, targets.items);
    return fine;
}

/* A data file that another asset reads, such as a model's buffer, is part of that asset's memory already. */
bool add_dependencies(const Audit *audit, Numbers *assets) {
    numbers_settle(assets);
    for (size_t known = 0; known < assets->count; numbers_settle(assets)) {
        known = assets->count;
        for (size_t i = 0; i < known; i++) {
            for (const Dependency *each = audit->dependencies[assets->items[i]]; each; each = each->next) {
                if (!audit->ids.items[each->asset].item->has_fallback_type &&
                    !LT_PUSH(audit->allocator, assets, each->asset))
                    return false;
            }
        }
    }
    return true;
}

/* Makes a pattern of a string such as "levels/%d.txt" or "title.ttf?size=96". False if it cannot name an asset. */
static bool pattern_of_string(const char *text, char pattern[LT_NAME_SIZE]) {
    char loose[LT_NAME_SIZE];
    size_t used = 0;
    const char *mark = strchr(text, '?');
    const char *end = mark && strchr(mark, '=') ? mark : text + strlen(text);
    bool is_format = false;
    for (const char *c = text; c < end && used + 1 < sizeof loose; c++) {
        const size_t flags = *c == '%' ? strspn(c + 1, "0123456789-.lzh") : 0;
        const bool is_field = *c == '%' && c[1 + flags] && strchr("diusxc", c[1 + flags]);
        if (is_field) c += 1 + flags;
        loose[used++] = (char)(is_field ? '*' : *c);
        is_format = is_format || is_field;
    }
    loose[used] = '\0';
    /* "%d" and "*" are seldom meant for assets, and would match them all. */
    const bool has_words = loose[strspn(loose, "*?/. ")] != '\0';
    const bool is_path =
        !strpbrk(loose, "*?") || (strpbrk(loose, "/.") && has_words) || (!is_format && strstr(loose, "**"));
    LtError error;
    return is_path && lt_path_normalize(loose, pattern, &error) == LT_OK && *pattern;
}

static bool add_string_mentions(const Audit *audit, const Tokens *tokens, Map *tried, Numbers *used) {
    LtBuffer text = {.allocator = audit->allocator};
    bool fine = true;
    for (size_t at = 0; fine && at < tokens->count; at++) {
        Token *token = &tokens->items[at];
        if (token->kind != TOKEN_STRING) continue;
        lt_buffer_truncate(&text, 0);
        at = (size_t)(read_strings(token, &text) - tokens->items);
        const MapEntry *entry = text.failed ? NULL : map_add(tried, lt_buffer_string(&text), 0);
        fine = entry != NULL;
        if (!fine || entry->count > 1) continue;
        char pattern[LT_NAME_SIZE];
        if (pattern_of_string(entry->key, pattern)) fine = ids_match(&audit->ids, pattern, used);
        if (fine && strchr(entry->key, '%')) fine = ids_match(&audit->ids, entry->key, used);
    }
    lt_buffer_free(&text);
    return fine;
}

static bool add_code_mentions(const Audit *audit, Numbers *used) {
    const Program *program = &audit->catalog.program;
    Map tried = map_make(audit->allocator);
    bool fine = true;
    for (size_t i = 0; fine && i < program->definitions.count; i++) {
        const Definition *definition = program->definitions.items[i];
        if (definition->kind == DEFINES_ID && definition->is_mentioned)
            fine = LT_PUSH(audit->allocator, used, definition->id);
    }
    for (size_t i = 0; fine && i < program->sources.count; i++) {
        const Source *source = program->sources.items[i];
        fine = add_string_mentions(audit, &source->code, &tried, used) &&
               add_string_mentions(audit, &source->macros, &tried, used);
    }
    map_free(&tried);
    return fine;
}

static bool add_listed(const Ids *ids, const LtNamedPatterns *lists, size_t count, Numbers *used) {
    for (size_t i = 0; i < count; i++) {
        if (!ids_match_all(ids, lists[i].patterns, used)) return false;
    }
    return true;
}

bool find_unused(Audit *audit, Findings *findings) {
    const Ids *ids = &audit->ids;
    Numbers used = {0};
    bool fine = add_code_mentions(audit, &used) &&
                add_listed(ids, ids->config->groups, ids->config->group_count, &used) &&
                add_listed(ids, ids->config->scenes, ids->config->scene_count, &used);
    for (size_t i = 0; i < ids->asset_count; i++) {
        for (const Dependency *each = audit->dependencies[i]; fine && each; each = each->next) {
            fine = LT_PUSH(audit->allocator, &used, each->asset);
        }
    }
    numbers_settle(&used);
    for (size_t i = 0; fine && i < ids->asset_count; i++) {
        if (!numbers_have(&used, i)) fine = LT_PUSH(audit->allocator, findings, (Finding){.path = ids->items[i].name});
    }
    lt_free(audit->allocator, used.items);
    return fine;
}
