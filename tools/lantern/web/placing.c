/* An entry goes with the first that needs it: the start, then each scene by its distance from the start, then the lazy
 * assets and the languages. The rest comes last. */
#include "web/placing.h"

#include "base/text.h"
#include "formats/language_tag.h"
#include "web/needs.h"

#include <stdlib.h>
#include <string.h>

#define UNPLACED SIZE_MAX

/* A larger part costs more to fetch again, when it has changed or its download has broken. */
#define LARGEST_PART (8 * LT_MIB)

/* Scenes share a part until it has this size, or its share of the pack. So there are few files, and none is tiny. */
#define SMALL_PART (32 * LT_KIB)
enum { MOST_SHARES = 16 };

/* Translations up to this size in all come with the start, since the first scene is sure to need one of them. */
#define SMALL_TRANSLATIONS (64 * LT_KIB)

typedef struct Placer {
    const WebGame *game;
    Placing *placing;
    Finder finder;
    When when;       /* of what is being placed */
    bool has_part;   /* the last one is open to it */
    uint64_t enough; /* a part of this size takes no other scene */
} Placer;

/* ---- Slices and parts ---- */

static int by_offset(const void *one, const void *other) {
    const uint64_t a = ((const Slice *)one)->offset, b = ((const Slice *)other)->offset;
    return (a > b) - (a < b);
}

static bool cut_slices(const WebGame *game, Placing *placing) {
    const LtZipIndex *index = &game->index;
    for (size_t i = 0; i < index->list.count; i++) {
        const LtZipItem *item = &index->list.items[i];
        const Slice slice = {lt_zip_index_path(index, item), item->entry.header_offset, .part = UNPLACED};
        if (!LT_PUSH(NULL, &placing->slices, slice)) return false;
    }
    if (!LT_PUSH(NULL, &placing->slices, (Slice){"", index->directory.offset, .part = UNPLACED})) return false;
    Slice *slices = placing->slices.items;
    const size_t count = placing->slices.count;
    qsort(slices, count, sizeof *slices, by_offset);
    slices[0].offset = 0;
    for (size_t i = 0; i < count; i++)
        slices[i].size = (i + 1 < count ? slices[i + 1].offset : game->pack.info.size) - slices[i].offset;
    return true;
}

static Part *last_part(const Placer *placer) {
    return &placer->placing->parts.items[placer->placing->parts.count - 1];
}

static void begin_part(Placer *placer, When when) {
    placer->when = when;
    placer->has_part = false;
}

static void begin_part_unless_small(Placer *placer) {
    if (placer->has_part && last_part(placer)->size >= placer->enough) placer->has_part = false;
}

static void place(Placer *placer, size_t number) {
    Placing *placing = placer->placing;
    Slice *slice = &placing->slices.items[number];
    if (slice->part != UNPLACED || placer->finder.failed) return;
    const bool is_first_part = placing->parts.count == 1;
    if (!placer->has_part || (!is_first_part && last_part(placer)->size + slice->size > LARGEST_PART)) {
        placer->has_part = LT_PUSH(NULL, &placing->parts, (Part){.when = placer->when});
        placer->finder.failed = !placer->has_part;
        if (!placer->has_part) return;
    }
    slice->part = placing->parts.count - 1;
    last_part(placer)->size += slice->size;
}

static void place_found(Placer *placer) {
    Numbers *found = &placer->finder.found;
    lt_numbers_settle(found);
    for (size_t i = 0; i < found->count; i++) place(placer, found->items[i]);
    lt_finder_restart(&placer->finder);
}

static void place_those(Placer *placer, bool (*is_one)(const char *path)) {
    for (size_t i = 0; i < placer->placing->slices.count; i++) {
        if (!is_one || is_one(placer->placing->slices.items[i].path)) place(placer, i);
    }
}

/* ---- The start ---- */

static bool is_read_to_mount(const char *path) {
    const char *own = lt_path_within(path, LT_COOKED_FOLDER);
    return !*path || lt_text_equal(path, LT_CONFIG_FILE) || (own && !strchr(own, '/'));
}

static bool is_translation(const char *path) {
    LtTag tag;
    return lt_tag_of_translations(path, &tag);
}

static void place_start(Placer *placer) {
    const Catalog *catalog = &placer->game->catalog;
    const Numbers *first_scenes = &catalog->game.next;
    begin_part(placer, WHEN_START);
    /* Without scenes nothing would show a download, and the game's loads would stop the page. */
    if (first_scenes->count == 0) place_those(placer, NULL);

    lt_find_scene(&placer->finder, &catalog->game);
    for (size_t i = 0; i < first_scenes->count; i++)
        lt_find_scene(&placer->finder, &catalog->scenes.items[first_scenes->items[i]]);
    place_found(placer);

    uint64_t size = 0;
    for (size_t i = 0; i < placer->placing->slices.count; i++) {
        const Slice *slice = &placer->placing->slices.items[i];
        if (is_translation(slice->path)) size += slice->size;
    }
    if (size <= SMALL_TRANSLATIONS) place_those(placer, is_translation);
}

/* ---- The rest ---- */

/* The nearest first. Those that the scan finds no way to come last. */
static bool order_scenes(const Catalog *catalog, Numbers *order) {
    const size_t count = catalog->scenes.count;
    if (count == 0) return true;
    bool *is_ordered = lt_allocate_zeroed(NULL, count, sizeof *is_ordered);
    const bool fine = is_ordered && LT_RESERVE(NULL, order, count);
    for (size_t from = 0; fine && from <= order->count; from++) {
        const Numbers *next = from == 0 ? &catalog->game.next : &catalog->scenes.items[order->items[from - 1]].next;
        for (size_t i = 0; i < next->count; i++) {
            if (!is_ordered[next->items[i]]) order->items[order->count++] = next->items[i];
            is_ordered[next->items[i]] = true;
        }
    }
    for (size_t i = 0; fine && i < count; i++) {
        if (!is_ordered[i]) order->items[order->count++] = i;
    }
    lt_free(NULL, is_ordered);
    return fine;
}

static void place_scenes(Placer *placer) {
    const Catalog *catalog = &placer->game->catalog;
    Numbers order = {0};
    if (!order_scenes(catalog, &order)) placer->finder.failed = true;
    begin_part(placer, WHEN_AHEAD);
    for (size_t i = 0; i < order.count; i++) {
        begin_part_unless_small(placer);
        lt_find_scene(&placer->finder, &catalog->scenes.items[order.items[i]]);
        place_found(placer);
    }
    begin_part(placer, WHEN_AHEAD);
    lt_find_guesses(&placer->finder, &catalog->game);
    for (size_t i = 0; i < order.count; i++) {
        lt_find_guesses(&placer->finder, &catalog->scenes.items[order.items[i]]);
        place_found(placer);
        begin_part_unless_small(placer);
    }
    lt_free(NULL, order.items);
}

static void place_lazy_assets(Placer *placer) {
    const LtInventory *inventory = &placer->game->dry.inventory;
    begin_part(placer, WHEN_AHEAD);
    for (size_t i = 0; i < inventory->list.count; i++) {
        if (!inventory->list.items[i].lazy) continue;
        begin_part_unless_small(placer);
        lt_find_item(&placer->finder, i);
        place_found(placer);
    }
}

static bool find_language(const Slice *slice, LtTag *tag) {
    char buffer[LT_NAME_SIZE];
    const char *file = lt_file_of_entry(slice->path, buffer);
    return slice->part == UNPLACED && (lt_tag_of_translations(file, tag) || lt_tag_of_file(file, tag));
}

/* A player needs one language, so the others stay on the server. */
static void place_languages(Placer *placer) {
    const Placing *placing = placer->placing;
    for (size_t first = 0; first < placing->slices.count && !placer->finder.failed; first++) {
        LtTag language, tag;
        if (!find_language(&placing->slices.items[first], &language)) continue;
        begin_part(placer, WHEN_ASKED_FOR);
        for (size_t i = first; i < placing->slices.count; i++) {
            if (find_language(&placing->slices.items[i], &tag) && lt_text_equal(tag.text, language.text))
                place(placer, i);
        }
    }
}

static bool list_parts_of_scenes(Placer *placer) {
    const Catalog *catalog = &placer->game->catalog;
    Placing *placing = placer->placing;
    Finder *finder = &placer->finder;
    for (size_t i = 0; i < catalog->scenes.count && !finder->failed; i++) {
        lt_find_scene(finder, &catalog->scenes.items[i]);
        if (!LT_PUSH(NULL, &placing->scenes_parts, (Numbers){0})) return false;
        Numbers *parts = &placing->scenes_parts.items[i];
        for (size_t at = 0; at < finder->found.count; at++) {
            const size_t part = placing->slices.items[finder->found.items[at]].part;
            if (placing->parts.items[part].when != WHEN_START && !LT_PUSH(NULL, parts, part)) return false;
        }
        lt_numbers_settle(parts);
        lt_finder_restart(finder);
    }
    return !finder->failed;
}

bool lt_place_entries(const WebGame *game, Placing *placing) {
    if (!cut_slices(game, placing)) return false;
    Placer placer = {game, placing, .enough = LT_MAX(SMALL_PART, game->pack.info.size / MOST_SHARES)};
    lt_finder_init(&placer.finder, game, placing->slices.items, placing->slices.count);
    lt_finder_restart(&placer.finder);

    place_those(&placer, is_read_to_mount);
    place_start(&placer);
    place_scenes(&placer);
    place_lazy_assets(&placer);
    place_languages(&placer);
    begin_part(&placer, WHEN_AHEAD);
    place_those(&placer, NULL);

    const bool fine = list_parts_of_scenes(&placer);
    lt_finder_free(&placer.finder);
    return fine;
}

void lt_placing_free(Placing *placing) {
    for (size_t i = 0; i < placing->scenes_parts.count; i++) lt_free(NULL, placing->scenes_parts.items[i].items);
    lt_free(NULL, placing->scenes_parts.items);
    lt_free(NULL, placing->slices.items);
    lt_free(NULL, placing->parts.items);
}
