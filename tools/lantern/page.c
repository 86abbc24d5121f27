/* `lantern page`: the step of a web build after linking. */
#include "base/text.h"
#include "base/unicode.h"
#include "base/whole_file.h"
#include "command.h"
#include "formats/json_reader.h"
#include "web/html.h"
#include "web/served_file.h"

#include <inttypes.h>
#include <string.h>

typedef struct Page {
    const char *program; /* its path, less ".js" or ".wasm" */
    const char *split_folder, *shell_path, *out;
    Words loader_paths, pack_paths;

    char path[LT_SYSTEM_PATH_SIZE]; /* of the file in hand, which a failure is about */
    LtBuffer file, converted, parts, release, loader, html;
    LtJson json;
    LtArena arena;
    LtJsonDocument described_parts;
    uint64_t start_size, wasm_size; /* with gzip */
} Page;

/* Appends the file whose path is the two strings. */
static LtStatus read_into(Page *page, LtBuffer *buffer, const char *start, const char *end, LtError *error) {
    snprintf(page->path, sizeof page->path, "%s%s", start, end);
    return lt_file_read_whole(page->path, buffer, error);
}

/* Describes the file under `key`, or under its own name if that is NULL. Its bytes stay in `file`. */
static LtStatus serve(Page *page, const char *key, const char *start, const char *end, LtError *error) {
    lt_buffer_truncate(&page->file, 0);
    LT_TRY(read_into(page, &page->file, start, end, error));
    const char *name = lt_path_file_name(page->path);
    lt_json_begin_object(&page->json, key ? key : name);
    const LtStatus status = lt_serve_file(page->out, name, lt_buffer_bytes(&page->file), &page->json, error);
    lt_json_end(&page->json);
    return status;
}

static LtStatus count_for_start(Page *page, const LtBuffer *file, uint64_t *size, LtError *error) {
    LT_TRY(lt_gzipped_size(lt_buffer_bytes(file), size, error));
    page->start_size += *size;
    return LT_OK;
}

static LtStatus serve_program(Page *page, LtError *error) {
    uint64_t size = 0;
    LT_TRY(serve(page, "wasm", page->program, ".wasm", error));
    LT_TRY(count_for_start(page, &page->file, &page->wasm_size, error));
    LT_TRY(serve(page, "script", page->program, ".js", error));
    LT_TRY(count_for_start(page, &page->file, &size, error));

    /* A game may have Emscripten preload files of its own. */
    const bool has_own_data = strstr(lt_buffer_string(&page->file), "REMOTE_PACKAGE_BASE") != NULL;
    lt_json_begin_object(&page->json, "files");
    if (has_own_data) LT_TRY(serve(page, NULL, page->program, ".data", error));
    if (has_own_data) LT_TRY(count_for_start(page, &page->file, &size, error));
    for (size_t i = 0; i < page->pack_paths.count; i++) LT_TRY(serve(page, NULL, page->pack_paths.items[i], "", error));
    lt_json_end(&page->json);
    return LT_OK;
}

static LtStatus copy_parts(Page *page, LtError *error) {
    LT_TRY(read_into(page, &page->parts, page->split_folder, "/parts.json", error));
    LT_TRY(lt_json_read(lt_buffer_bytes(&page->parts), SIZE_MAX, &page->arena, &page->described_parts, error));
    const LtNode pack = page->described_parts.root;
    page->start_size += (uint64_t)lt_node_get(pack, "start_size").number;
    for (LtMembers each = lt_members(lt_node_get(pack, "parts")); lt_members_next(&each);) {
        const char *name = lt_node_get(each.node, "url").text;
        snprintf(page->path, sizeof page->path, "%s/parts/%s", page->split_folder, name);
        lt_buffer_truncate(&page->file, 0);
        LT_TRY(lt_file_read_whole(page->path, &page->file, error));
        snprintf(page->path, sizeof page->path, "%s/%s", page->out, name);
        LT_TRY(lt_file_write_whole(page->path, lt_buffer_bytes(&page->file), error));
    }
    return LT_OK;
}

static LtStatus write_files(Page *page, LtError *error) {
    lt_json_begin_object(&page->json, NULL);
    LT_TRY(serve_program(page, error));
    LT_TRY(copy_parts(page, error));
    lt_json_end(&page->json);
    lt_json_finish(&page->json, LT_JSON_ONE_LINE, &page->release);
    if (page->release.failed) return lt_fail_memory(error);

    /* The description of the parts is JSON already, and becomes the last member. */
    const char *text = lt_buffer_string(&page->release);
    lt_buffer_truncate(&page->release, (size_t)(strrchr(text, '}') - text));
    lt_buffer_append_string(&page->release, ",\"pack\":");
    lt_buffer_append(&page->release, page->parts.data, page->parts.size);
    lt_buffer_append_string(&page->release, "}");
    return LT_OK;
}

static LtStatus write_index(Page *page, LtError *error) {
    for (size_t i = 0; i < page->loader_paths.count; i++)
        LT_TRY(read_into(page, &page->loader, page->loader_paths.items[i], "", error));
    LtBytes shell;
    lt_buffer_truncate(&page->file, 0);
    LT_TRY(read_into(page, &page->file, page->shell_path, "", error));
    LT_TRY(lt_utf8_from_file(lt_buffer_bytes(&page->file), &page->converted, &shell, error));
    const char *title = lt_node_get(page->described_parts.root, "title").text;
    const PageContent content = {.shell = shell.size > 0 ? (const char *)shell.data : "",
                                 .title = *title ? title : lt_path_file_name(page->program),
                                 .release = lt_buffer_string(&page->release),
                                 .loader = lt_buffer_string(&page->loader)};
    if (!strstr(content.shell, SCRIPT_MARK))
        return lt_fail(error, LT_BAD_DATA, "the page has no " SCRIPT_MARK "; put that at the end of its body");

    lt_write_html(&content, &page->html);
    if (page->html.failed || page->release.failed) return lt_fail_memory(error);
    uint64_t size = 0;
    LT_TRY(count_for_start(page, &page->html, &size, error));
    snprintf(page->path, sizeof page->path, "%s/index.html", page->out);
    return lt_file_write_whole(page->path, lt_buffer_bytes(&page->html), error);
}

static void free_page(Page *page) {
    LtBuffer *buffers[] = {&page->file, &page->converted, &page->parts, &page->release, &page->loader, &page->html};
    for (size_t i = 0; i < LT_COUNT(buffers); i++) lt_buffer_free(buffers[i]);
    lt_json_free(&page->json);
    lt_json_document_free(&page->described_parts);
    lt_arena_free(&page->arena);
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    (void)own_types;
    Page page = {0};
    const Argument arguments[] = {
        {"PROGRAM", .value = &page.program},
        {"--split", .value = &page.split_folder, .required = true},
        {"--shell", .value = &page.shell_path, .required = true},
        {"--out", .value = &page.out, .required = true},
        {"--loader", .values = &page.loader_paths},
        {"--packs", .values = &page.pack_paths},
    };
    if (!lt_parse_arguments(&lt_page_command, words, arguments, LT_COUNT(arguments))) return EXIT_USAGE;
    LtError error;
    const bool is_written = write_files(&page, &error) == LT_OK && write_index(&page, &error) == LT_OK;
    free_page(&page);
    if (!is_written) return lt_print_fault(page.path, &error);
    lt_print_safely(stdout,
                    "%s: with gzip, a player downloads %" PRIu64 " KB before it starts, and %" PRIu64
                    " KB of that is wasm\n",
                    lt_path_file_name(page.program), (page.start_size + 999) / 1000, (page.wasm_size + 999) / 1000);
    return EXIT_FINE;
}

const Command lt_page_command = {
    .name = "page",
    .usage = "PROGRAM --split DIR --shell FILE --out DIR [--loader FILE...] [--packs FILE...]",
    .summary = "Writes a game's page and its files. A web build runs this after it has linked.",
    .details = "PROGRAM is the path of Emscripten's two files, less .js and .wasm. Each file but index.html is named\n"
               "by its content.\n\n"
               "  --split DIR        what `lantern split` has written\n"
               "  --shell FILE       the page, in which {{{ SCRIPT }}} and {{{ TITLE }}} are filled in\n"
               "  --out DIR          where the files go\n"
               "  --loader FILE...   the scripts that download the game, which go into the page\n"
               "  --packs FILE...    more packs, for lt_fetch_start\n",
    .run = run,
};
