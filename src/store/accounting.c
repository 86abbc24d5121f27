#include "store/accounting.h"

#include "base/text.h"
#include "store/report.h"

enum { RESERVE_TEXT_SIZE = 160 };

static const char *describe_reserve(const LtStore *store, char text[RESERVE_TEXT_SIZE]) {
    if (store->desc.capacity == 0) return "no capacity was reserved";
    if (store->stats.reserve_growths == 0) {
        snprintf(text, RESERVE_TEXT_SIZE, "the reserve for %zu assets did not have to grow", store->desc.capacity);
    } else {
        snprintf(text, RESERVE_TEXT_SIZE, "the reserve for %zu assets had to grow (%zu were named); raise `capacity`",
                 store->desc.capacity, store->slots.count);
    }
    return text;
}

static void account_scope(LtStore *store, const LtScope *scope) {
    char size[LT_SIZE_TEXT];
    char reserve[RESERVE_TEXT_SIZE];
    size_t bytes = 0;
    const size_t count = lt_scope_asset_count(scope, &bytes);

    LtBuffer cause = {.allocator = store->allocator};
    lt_buffer_printf(&cause, "still alive at shutdown, holding %zu asset%s (%s)", count, count == 1 ? "" : "s",
                     lt_format_size(size, bytes));
    const char *separator = ":";
    LT_EACH (const LtHold, hold, &scope->holds.list, owner_link) {
        lt_buffer_printf(&cause, "%s %s '%s'", separator, hold->slot->id->type, hold->slot->id->name);
        separator = ",";
    }
    lt_buffer_printf(&cause, "; %s", describe_reserve(store, reserve));
    lt_report_cause(store, (LtReport){.kind = LT_REPORT_LEAK, .scope = scope->name},
                    cause.failed ? "still alive at shutdown" : lt_buffer_string(&cause));
    lt_buffer_free(&cause);
}

void lt_account_living_scopes(LtStore *store) {
    LT_EACH (const LtScope, scope, &store->scopes, link) {
        if (!scope->destroyed) account_scope(store, scope);
    }
    if (!store->scopes.first && store->desc.capacity > 0 && store->stats.reserve_growths > 0) {
        char reserve[RESERVE_TEXT_SIZE];
        lt_report_cause(store, (LtReport){.kind = LT_REPORT_WARNING}, describe_reserve(store, reserve));
    }
}

void lt_account_totals(LtStore *store) {
    const LtStats *stats = &store->stats;
    char size[LT_SIZE_TEXT];
    char reserve[RESERVE_TEXT_SIZE];
    lt_journal_log(&store->journal,
                   "shutdown: %zu loads (%s; %zu repeated, %zu reloads), %zu unloads, %zu failures, %zu misses, "
                   "%zu cancellations, %zu evictions, %zu warm hits; %s",
                   stats->loads, lt_format_size(size, stats->loaded_bytes), stats->repeated_loads, stats->reloads,
                   stats->unloads, stats->failures, stats->misses, stats->cancellations, stats->evictions,
                   stats->warm_hits, describe_reserve(store, reserve));
}
