/* Warns of an id that windows.h also declares, where one source file gets both. It is no fault: a game that keeps them
 * apart compiles, and so does one that is never built for Windows. */
#include "gen/warnings.h"

#include "base/text.h"
#include "gen/emit.h"
#include "gen/spelling.h"

#include <string.h>

/* What a source file includes or defines, itself or through its headers. */
typedef struct Unit {
    const Source *source; /* that has `include` */
    const Token *include; /* of a header of Windows, or NULL */
    bool has_id, is_lean, has_extras;
} Unit;

typedef struct Search {
    const char *header; /* that declares the id */
    size_t *seen_in;    /* by source number: the latest walk that got there */
    size_t walk;
    LT_ARRAY(const Source *) waiting;
} Search;

static bool includes_any(const Token *include, const char *headers) {
    char path[LT_NAME_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)LT_MIN(strcspn(include->text + 1, "\">\r\n"), sizeof path),
             include->text + 1);
    return lt_word_index_caseless(headers, lt_path_file_name(path)) >= 0;
}

static void read_source(const Search *search, const Source *source, Unit *unit) {
    for (const Token *token = source->code.items + 1; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_INCLUDE || token->included) continue;
        if (includes_any(token, "assets.h") || includes_any(token, search->header)) unit->has_id = true;
        const bool is_extra = includes_any(token, "mmsystem.h mmeapi.h mmreg.h playsoundapi.h dsound.h wincrypt.h");
        if (is_extra) unit->has_extras = true;
        if (!unit->include &&
            (is_extra || includes_any(token, "windows.h windowsx.h winsock.h winsock2.h ws2tcpip.h shlobj.h "
                                             "objbase.h commctrl.h d3d9.h d3d11.h d3d12.h dxgi.h xinput.h"))) {
            unit->source = source;
            unit->include = token;
        }
    }
    for (size_t i = 1; i < source->macros.count; i++) {
        const Token *token = &source->macros.items[i];
        if (token[-1].kind == TOKEN_END && lt_token_is(token, "WIN32_LEAN_AND_MEAN")) unit->is_lean = true;
    }
}

static Unit read_unit(Search *search, const Source *root) {
    Unit unit = {0};
    search->seen_in[root->number] = ++search->walk;
    search->waiting.items[search->waiting.count++] = root;
    while (search->waiting.count > 0) {
        const Source *source = search->waiting.items[--search->waiting.count];
        read_source(search, source, &unit);
        for (size_t i = 0; i < source->includes.count; i++) {
            const Source *included = source->includes.items[i];
            if (search->seen_in[included->number] == search->walk) continue;
            search->seen_in[included->number] = search->walk;
            search->waiting.items[search->waiting.count++] = included;
        }
    }
    return unit;
}

static void warn_of_id(Program *program, Search *search, const Id *id, WindowsName kind) {
    for (size_t i = 0; i < program->sources.count; i++) {
        if (program->sources.items[i]->is_included) continue;
        const Unit unit = read_unit(search, program->sources.items[i]);
        if (!unit.include || !unit.has_id || (kind == WINDOWS_UNLESS_LEAN && unit.is_lean && !unit.has_extras))
            continue;
        lt_program_warn(program, unit.source, unit.include,
                        "the id %s of %s'%s' is also a name in Windows's headers, so %s will not compile there; %s, or "
                        "include those headers in a file that needs no ids",
                        id->symbol, id->item ? "" : "the group ", id->item ? id->item->file : id->name,
                        lt_path_file_name(program->sources.items[i]->path),
                        id->item ? "give the file another `id` in " LT_CONFIG_FILE : "rename the group");
        return;
    }
}

void lt_warn_of_windows_names(Catalog *catalog) {
    Program *program = &catalog->program;
    Search search = {.seen_in = lt_program_allocate(program, program->sources.count, sizeof *search.seen_in)};
    LtBuffer header = {.allocator = program->allocator};
    program_check(program, LT_RESERVE(program->allocator, &search.waiting, program->sources.count));
    for (size_t i = 0; i < catalog->ids->count && !program->failed; i++) {
        const Id *id = &catalog->ids->items[i];
        const WindowsName kind = lt_windows_name(id->symbol);
        if (kind == WINDOWS_NEVER) continue;
        lt_spell_header_stem(&header, id);
        lt_buffer_append_string(&header, ".h");
        search.header = lt_buffer_string(&header);
        if (program_check(program, !header.failed)) warn_of_id(program, &search, id, kind);
    }
    lt_buffer_free(&header);
    lt_free(program->allocator, search.waiting.items);
}
