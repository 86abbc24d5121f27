#include "language/catalog.h"

#include "base/text.h"
#include "formats/name.h"
#include "language/strings.h"
#include "store/client.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REPORTS_FOR_A_FILE = 10, ENTRIES_BETWEEN_CLOCKS = 256 };

/* One mount's .po file. */
typedef struct File {
    const char *path;
    LtMountMark mount;
    int rank;     /* of its language among the fallbacks */
    size_t order; /* in the listing */
    LtPo po;
} File;

struct LtTranslations {
    LT_ARRAY(File) files; /* the later ones win */
    LT_ARRAY(LtTranslation *) all;
    LtTable by_source;
    LtArena arena;
};

typedef struct Work {
    size_t bytes;
    size_t finished; /* of the translations */
} Work;

const LtTranslation *lt_translations_find(const LtTranslations *translations, const char *context, const char *source) {
    const uint64_t hash = lt_po_hash(context, source);
    for (LtTableEntry *link = NULL; (link = lt_table_find(&translations->by_source, hash, link)) != NULL;) {
        const LtTranslation *translation = LT_OWNER(link, LtTranslation, link);
        if (lt_po_entry_is(translation->entry, context, source)) return translation;
    }
    return NULL;
}

static LtStatus fail_for_memory(LtLoad *load) {
    return lt_load_fail(load, LT_OUT_OF_MEMORY, "out of memory");
}

static LtStatus add_file(LtLoad *load, File file, LtBytes bytes) {
    LtTranslations *translations = lt_load_value(load);
    const LtAllocator *allocator = translations->arena.allocator;
    file.mount = lt_load_mount_of(load, bytes);
    file.order = translations->files.count;
    LtError error;
    if (lt_po_parse(bytes, allocator, &file.po, &error) != LT_OK || !LT_PUSH(allocator, &translations->files, file)) {
        lt_po_free(&file.po);
        return fail_for_memory(load);
    }
    lt_load_drop(load, bytes);
    Work *work = lt_load_work(load);
    work->bytes += bytes.size + file.po.entries.count * (sizeof(LtPoEntry) + sizeof(LtTranslation));
    return lt_load_set_bytes(load, work->bytes);
}

static LtStatus read_files(LtLoad *load) {
    LtTranslations *translations = lt_load_value(load);
    const char *name = lt_path_file_name(lt_load_path(load));
    LtTag tag;
    lt_tag_parse(name, strlen(name), &tag);
    const LtFallbacks fallbacks = lt_tag_fallbacks(&tag);

    const char *const *paths = NULL;
    size_t path_count = 0;
    LT_TRY(lt_load_list(load, LT_LANGUAGES_FOLDER "/*", &paths, &path_count));
    for (size_t i = 0; i < path_count; i++) {
        File file = {.rank = lt_tag_of_translations(paths[i], &tag) ? lt_fallbacks_rank(&fallbacks, &tag) : -1};
        if (file.rank < 0) continue;
        file.path = lt_arena_duplicate_string(&translations->arena, paths[i]);
        if (!file.path) return fail_for_memory(load);
        const LtBytes *layers = NULL;
        size_t layer_count = 0;
        LT_TRY(lt_load_read_layers(load, file.path, &layers, &layer_count));
        for (size_t layer = 0; layer < layer_count; layer++) LT_TRY(add_file(load, file, layers[layer]));
    }
    return LT_OK;
}

static int compare_files(const void *left, const void *right) {
    const File *a = left, *b = right;
    if (a->mount.number != b->mount.number) return a->mount.number < b->mount.number ? -1 : 1;
    return a->rank != b->rank ? a->rank - b->rank : (a->order > b->order) - (a->order < b->order);
}

/* It leaves out the entries that an earlier call has translated. */
static bool index_file(LtTranslations *translations, const LtPo *po) {
    for (const LtPoEntry *entry = po->entries.items; entry < po->entries.items + po->entries.count; entry++) {
        if (!lt_po_entry_is_used(entry) || lt_translations_find(translations, entry->context, entry->source)) continue;
        LtTranslation *translation = lt_arena_allocate(&translations->arena, 1, sizeof *translation);
        const char **forms = lt_arena_allocate(&translations->arena, entry->form_count, sizeof *forms);
        if (!translation || !forms) return false;
        *translation = (LtTranslation){.entry = entry, .plural = &po->plural, .forms = forms};
        if (!lt_table_insert(&translations->by_source, &translation->link, lt_po_hash(entry->context, entry->source)) ||
            !LT_PUSH(translations->arena.allocator, &translations->all, translation)) {
            return false;
        }
    }
    return true;
}

static LtStatus decode(LtLoad *load) {
    LtTranslations *translations = lt_load_value(load);
    translations->arena.allocator = translations->by_source.allocator = &lt_store_desc(lt_load_store(load))->allocator;
    LT_TRY(read_files(load));
    File *files = translations->files.items;
    if (files) qsort(files, translations->files.count, sizeof *files, compare_files);
    for (size_t i = translations->files.count; files && i-- > 0;) {
        if (files[i].po.entries.count > 0 && !index_file(translations, &files[i].po)) return fail_for_memory(load);
    }
    return LT_OK;
}

static void report_faults(const LtStore *store, const File *file) {
    const LtReport about = {.kind = LT_REPORT_WARNING, .status = LT_BAD_DATA, .type = "language", .name = file->path};
    LtError where = {0};
    if (file->mount.label) lt_fail(&where, LT_OK, " (in the mount '%s')", file->mount.label);
    const size_t shown = LT_MIN(file->po.faults.count, (size_t)MOST_REPORTS_FOR_A_FILE);
    for (size_t i = 0; i < shown; i++) {
        const LtPoFault *fault = &file->po.faults.items[i];
        lt_report(store, about, "%s:%d: %s%s", file->path, fault->line, fault->cause, where.cause);
    }
    if (file->po.fault_count == shown) return;
    lt_report(store, about, "it has %zu more faults, which `lantern check` lists%s", file->po.fault_count - shown,
              where.cause);
}

static LtStatus finish(LtLoad *load) {
    const LtTranslations *translations = lt_load_value(load);
    Work *work = lt_load_work(load);
    while (work->finished < translations->all.count) {
        const LtTranslation *translation = translations->all.items[work->finished++];
        for (size_t i = 0; i < translation->entry->form_count; i++) {
            translation->forms[i] = lt_lasting_string(lt_load_store(load), translation->entry->forms[i]);
            if (!translation->forms[i]) return fail_for_memory(load);
        }
        if (work->finished % ENTRIES_BETWEEN_CLOCKS == 0 && lt_load_should_yield(load)) return LT_PENDING;
    }
    for (size_t i = 0; i < translations->files.count; i++) {
        report_faults(lt_load_store(load), &translations->files.items[i]);
    }
    return LT_OK;
}

static void unload(LtLoad *load) {
    LtTranslations *translations = lt_load_value(load);
    for (size_t i = 0; i < translations->files.count; i++) lt_po_free(&translations->files.items[i].po);
    lt_load_free(load, translations->files.items);
    lt_load_free(load, (const void *)translations->all.items);
    lt_table_free(&translations->by_source);
    lt_arena_free(&translations->arena);
}

static void discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) unload(load);
}

/* The space keeps its name apart from those of a game's own types. */
const LtType lt_translations_type = {
    .name = "po files",
    .value_size = sizeof(LtTranslations),
    .work_size = sizeof(Work),
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
};
