#include "scan/sources.h"

#include "base/text.h"
#include "base/unicode.h"
#include "base/whole_file.h"
#include "formats/name.h"
#include "scan/languages.h"
#include "scan/scan.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SOURCE = 64 << 20 };

#define ADVICE "list its assets under [scenes] in lantern.toml"

/* A file or folder that has been met, by its identity. */
typedef struct Visit {
    LtTableEntry link;
    Source *source; /* NULL if it is not scanned */
} Visit;

typedef LT_ARRAY(const char *) Strings;

typedef struct Finder {
    Program *program;
    const char *skipped_mark;
    LtTable visits;
    Strings include_folders;
    size_t named_count; /* of the sources that the words name */
    Strings strangers;  /* files that are not C or C++, and may be code */
    bool has_code;      /* C or C++ */
    ExitStatus status;
} Finder;

static void add_path(Finder *finder, const char *path);

/* Returns whether it is new. `*visit` is NULL if memory ran out. */
static bool visit_once(Finder *finder, uint64_t identity, Visit **visit) {
    *visit = LT_OWNER(lt_table_find(&finder->visits, identity, NULL), Visit, link);
    if (*visit) return false;
    *visit = lt_program_allocate(finder->program, 1, sizeof **visit);
    return *visit && program_check(finder->program, lt_table_insert(&finder->visits, &(*visit)->link, identity));
}

static void report(Finder *finder, const char *path, const LtError *error) {
    if (program_check(finder->program, error->status != LT_OUT_OF_MEMORY)) finder->status = lt_print_fault(path, error);
}

typedef struct TextFile {
    LtBuffer bytes, converted;
    LtBytes text; /* a zero byte follows it */
} TextFile;

/* Reports what goes wrong. Free the file even then. */
static bool read_text_file(Finder *finder, const char *path, TextFile *file) {
    const LtBuffer empty = {.allocator = finder->program->allocator};
    *file = (TextFile){empty, empty, lt_buffer_bytes(&empty)};
    LtError error;
    const bool is_read =
        lt_file_read_whole(path, &file->bytes, &error) == LT_OK &&
        lt_utf8_from_file(lt_buffer_bytes(&file->bytes), &file->converted, &file->text, &error) == LT_OK;
    if (!is_read) report(finder, path, &error);
    return is_read;
}

static void free_text_file(TextFile *file) {
    lt_buffer_free(&file->converted);
    lt_buffer_free(&file->bytes);
}

static void refuse_language(Finder *finder, const char *path) {
    const Language *language = lt_other_language_of(path);
    LtError error;
    lt_fail(&error, LT_UNSUPPORTED,
            "the scan reads only C and C++, and this is %s; leave it out of --sources, and " ADVICE,
            language ? language->name : "neither");
    report(finder, path, &error);
}

/* Keeps a file that may be why the scan finds too little. What to say depends on the other files. */
static void note_stranger(Finder *finder, const char *path) {
    const char *kept = lt_arena_duplicate_string(&finder->program->arena, path);
    if (program_check(finder->program, kept != NULL)) PROGRAM_PUSH(finder->program, &finder->strangers, kept);
}

/* Beside C or C++, a script is most likely a tool or an asset, but compiled code is part of the game. */
static void report_strangers(Finder *finder) {
    if (finder->strangers.count > 0 && !finder->has_code) refuse_language(finder, finder->strangers.items[0]);
    for (size_t i = 0; finder->has_code && i < finder->strangers.count; i++) {
        const Language *language = lt_other_language_of(finder->strangers.items[i]);
        if (!language || language->is_script) continue;
        lt_print_safely(stderr,
                        "%s: warning: the scan reads only C and C++, so it misses what %s code uses; " ADVICE "\n",
                        finder->strangers.items[i], language->name);
        return;
    }
}

static Source *add_file(Finder *finder, const char *path, LtFileInfo info) {
    Visit *visit;
    if (!visit_once(finder, info.identity, &visit)) return visit ? visit->source : NULL;
    if (info.size > LARGEST_SOURCE) {
        lt_print_safely(stderr, "%s: warning: this is over %d MiB, so it is not scanned\n", path, LARGEST_SOURCE >> 20);
        return NULL;
    }
    TextFile file;
    if (read_text_file(finder, path, &file) &&
        !lt_text_starts_with((const char *)file.text.data, finder->skipped_mark)) {
        visit->source = lt_scan_add_source(finder->program, path, file.text);
        if (lt_is_code_file(path)) finder->has_code = true;
    }
    free_text_file(&file);
    return visit->source;
}

static bool is_any_code(const char *path) {
    return lt_is_code_file(path) || lt_other_language_of(path);
}

typedef struct Listing {
    Program *program;
    const char *folder;
    Strings paths;
} Listing;

static LtStatus note_child(const char *name, void *context) {
    Listing *listing = context;
    if (lt_path_is_junk(name) || lt_text_equal(name, "CMakeFiles")) return LT_OK;
    char path[LT_SYSTEM_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s%s", listing->folder, lt_text_ends_with(listing->folder, "/") ? "" : "/", name);
    const LtFileKind kind = lt_file_info(path).kind;
    if (kind != LT_FILE_FOLDER && (kind != LT_FILE_REGULAR || !is_any_code(name))) return LT_OK;
    const char *kept = lt_arena_duplicate_string(&listing->program->arena, path);
    if (program_check(listing->program, kept != NULL)) PROGRAM_PUSH(listing->program, &listing->paths, kept);
    return LT_OK;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_folder(Finder *finder, const char *path, LtFileInfo info) {
    Visit *visit;
    if (!visit_once(finder, info.identity, &visit)) return;
    Listing listing = {finder->program, path, {0}};
    LtError error;
    if (lt_folder_list(path, note_child, &listing, &error) != LT_OK) report(finder, path, &error);
    if (listing.paths.count > 0) qsort(listing.paths.items, listing.paths.count, sizeof(char *), compare_strings);
    for (size_t i = 0; i < listing.paths.count; i++) add_path(finder, listing.paths.items[i]);
    lt_free(finder->program->allocator, listing.paths.items);
}

static void add_path(Finder *finder, const char *path) {
    const LtFileInfo info = lt_file_info(path);
    if (info.kind == LT_FILE_FOLDER) {
        add_folder(finder, path, info);
    } else if (info.kind == LT_FILE_REGULAR) {
        if (!lt_is_code_file(path)) note_stranger(finder, path);
        if (!lt_other_language_of(path)) add_file(finder, path, info);
    } else {
        LtError error;
        lt_fail(&error, LT_NOT_FOUND, "there is no such source file or folder");
        report(finder, path, &error);
    }
}

static void add_include_folder(Finder *finder, const char *folder) {
    const char *kept = lt_arena_duplicate_string(&finder->program->arena, folder);
    if (program_check(finder->program, kept != NULL) && *kept) {
        PROGRAM_PUSH(finder->program, &finder->include_folders, kept);
    }
}

/* A build system's list also has objects, resources, and sources that it has yet to generate. Its paths are made
 * absolute, so that an editor finds what a warning names. */
static void add_listed(Finder *finder, const char *word) {
    char folder[LT_SYSTEM_PATH_SIZE], path[2 * LT_SYSTEM_PATH_SIZE];
    const bool is_relative = !lt_path_is_absolute(word) && lt_working_folder(folder);
    snprintf(path, sizeof path, "%s%s%s", is_relative ? folder : "", is_relative ? "/" : "", word);
    const LtFileKind kind = lt_file_info(path).kind;
    if (lt_text_starts_with(word, "-I")) {
        add_include_folder(finder, word + 2);
    } else if (kind == LT_FILE_FOLDER || (kind == LT_FILE_REGULAR && is_any_code(word))) {
        add_path(finder, path);
    }
    if (lt_is_code_file(word)) finder->has_code = true;
}

static void add_list(Finder *finder, const char *path) {
    TextFile file;
    read_text_file(finder, path, &file);
    for (const char *line = (const char *)file.text.data; *line; line += strspn(line, "\r\n")) {
        char word[LT_SYSTEM_PATH_SIZE];
        const size_t length = strcspn(line, "\r\n");
        snprintf(word, sizeof word, "%.*s", (int)LT_MIN(length, sizeof word), line);
        if (length > 0) add_listed(finder, word);
        line += length;
    }
    free_text_file(&file);
}

/* False if there is no such file. */
static bool try_include(Finder *finder, const char *folder, size_t folder_length, const char *name, Source **found) {
    char path[2 * LT_SYSTEM_PATH_SIZE];
    const bool needs_slash = folder_length > 0 && !strchr("/\\", folder[folder_length - 1]);
    snprintf(path, sizeof path, "%.*s%s%s", (int)folder_length, folder, needs_slash ? "/" : "", name);
    const LtFileInfo info = lt_file_info(path);
    if (info.kind == LT_FILE_REGULAR) *found = add_file(finder, path, info);
    return info.kind == LT_FILE_REGULAR;
}

static Source *find_among_named(const Finder *finder, const char *name) {
    const size_t length = strlen(name);
    for (size_t i = 0; i < finder->named_count; i++) {
        Source *source = finder->program->sources.items[i];
        if (!source->is_shared || !lt_text_ends_with(source->path, name)) continue;
        const size_t start = strlen(source->path) - length;
        if (start == 0 || strchr("/\\", source->path[start - 1])) return source;
    }
    return NULL;
}

static Source *find_included(Finder *finder, const Source *from, const Token *include) {
    char name[LT_SYSTEM_PATH_SIZE];
    const bool is_quoted = include->text[0] == '"';
    const size_t length = strcspn(include->text + 1, is_quoted ? "\"\r\n" : ">\r\n");
    snprintf(name, sizeof name, "%.*s", (int)LT_MIN(length, sizeof name), include->text + 1);
    for (char *c = strchr(name, '\\'); c; c = strchr(c, '\\')) *c = '/';
    if (lt_text_starts_with(name, "lantern/")) return NULL;

    size_t beside = lt_path_is_absolute(name) ? 0 : strlen(from->path);
    while (beside > 0 && !strchr("/\\", from->path[beside - 1])) beside--;
    Source *found = NULL;
    if (is_quoted && try_include(finder, from->path, beside, name, &found)) return found;
    for (size_t i = 0; i < finder->include_folders.count; i++) {
        const char *folder = finder->include_folders.items[i];
        if (try_include(finder, folder, strlen(folder), name, &found)) return found;
    }
    return find_among_named(finder, name);
}

static void follow_includes(Finder *finder, Source *source) {
    for (Token *token = source->code.items + 1; token->kind != TOKEN_END; token++) {
        Source *included = token->kind == TOKEN_INCLUDE ? find_included(finder, source, token) : NULL;
        if (!included || included == source) continue;
        token->included = included;
        included->is_shared = included->is_included = true;
        PROGRAM_PUSH(finder->program, &source->includes, included);
    }
}

ExitStatus lt_add_sources(Program *program, Words words, const char *skipped_mark) {
    Finder finder = {.program = program, .skipped_mark = skipped_mark, .visits.allocator = program->allocator};
    for (size_t i = 0; i < words.count && !program->failed; i++) {
        const char *word = words.items[i];
        if (word[0] == '@') {
            add_list(&finder, word + 1);
        } else if (lt_text_starts_with(word, "-I")) {
            add_include_folder(&finder, word + 2);
        } else if (lt_other_language_of(word) && lt_file_info(word).kind == LT_FILE_REGULAR) {
            refuse_language(&finder, word);
        } else {
            add_path(&finder, word);
        }
    }
    if (!program->failed) report_strangers(&finder);
    finder.named_count = program->sources.count;
    for (size_t i = 0; i < program->sources.count && !program->failed; i++) {
        follow_includes(&finder, program->sources.items[i]);
    }
    lt_free(program->allocator, finder.include_folders.items);
    lt_free(program->allocator, finder.strangers.items);
    lt_table_free(&finder.visits);
    return finder.status;
}
