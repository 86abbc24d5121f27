#include "language/strings.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/table.h"
#include "base/text.h"

#include <lantern/type.h>

#include <string.h>

typedef struct String {
    LtTableEntry link;
    char text[];
} String;

typedef struct Strings {
    LtTable table;
    LtArena arena;
} Strings;

static void start(LtStore *store, void *state) {
    Strings *strings = state;
    strings->table.allocator = strings->arena.allocator = &lt_store_desc(store)->allocator;
}

static void destroy(LtStore *store, void *state) {
    (void)store;
    Strings *strings = state;
    lt_table_free(&strings->table);
    lt_arena_free(&strings->arena);
}

const char *lt_lasting_string(LtStore *store, const char *text) {
    static const LtService service = {sizeof(Strings), .start = start, .destroy = destroy};
    Strings *strings = lt_store_service(store, &service);
    if (!strings) return NULL;
    const uint64_t hash = lt_hash_string(0, text);
    for (LtTableEntry *link = NULL; (link = lt_table_find(&strings->table, hash, link)) != NULL;) {
        if (lt_text_equal(LT_OWNER(link, String, link)->text, text)) return LT_OWNER(link, String, link)->text;
    }
    const size_t size = strlen(text) + 1;
    String *string = lt_arena_allocate(&strings->arena, 1, sizeof *string + size);
    if (!string || !lt_table_insert(&strings->table, &string->link, hash)) return NULL;
    return memcpy(string->text, text, size);
}
