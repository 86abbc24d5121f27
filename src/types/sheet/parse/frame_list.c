#include "types/sheet/parse/frame_list.h"

#include "base/text.h"
#include "formats/name.h"
#include "types/sheet/parse/toml_values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- The table --------------------------------------------------------------------------------------------------- */

static LtStatus read_seconds(const LtTomlValue *value, float *seconds, LtError *error) {
    if (!value) return LT_OK;
    if (!lt_toml_is_number(value) || !(value->number >= 1e-6 && value->number <= LT_LARGEST_MEASURE)) {
        return lt_toml_fail_value(value, value->key, "a number of seconds above 0, such as 0.1", error);
    }
    *seconds = (float)value->number;
    return LT_OK;
}

static LtStatus read_patterns(const LtTomlValue *images, LtArena *arena, LtFrameList *list, LtError *error) {
    static const char wanted[] = "a pattern in quotes, such as \"hero/*.png\", or a list of them";
    const bool is_list = images->kind == LT_TOML_ARRAY && images->count > 0;
    list->pattern_count = is_list ? images->count : 1;
    LtListItem *patterns = lt_arena_allocate(arena, list->pattern_count, sizeof *patterns);
    if (!patterns) return lt_fail_memory(error);
    const LtTomlValue *value = is_list ? images->first : images;
    for (size_t i = 0; i < list->pattern_count; i++, value = value->next) {
        if (value->kind != LT_TOML_STRING || !*value->text)
            return lt_toml_fail_value(value, images->key, wanted, error);
        patterns[i] = (LtListItem){.text = lt_arena_duplicate_string(arena, value->text), .place = value->place};
        if (!patterns[i].text) return lt_fail_memory(error);
    }
    list->patterns = patterns;
    return LT_OK;
}

static LtStatus read_durations(const LtTomlValue *table, LtArena *arena, LtFrameList *list, LtError *error) {
    if (!table) return LT_OK;
    if (table->kind != LT_TOML_TABLE)
        return lt_toml_fail_value(table, table->key, "a table such as { walk = 0.08 }", error);
    LtListItem *durations = lt_arena_allocate(arena, table->count, sizeof *durations);
    if (!durations) return lt_fail_memory(error);
    list->durations = durations;
    for (const LtTomlValue *value = table->first; value; value = value->next) {
        LtListItem *item = &durations[list->duration_count++];
        *item = (LtListItem){.text = lt_arena_duplicate_string(arena, value->key), .place = value->key_place};
        if (!item->text) return lt_fail_memory(error);
        LT_TRY(read_seconds(value, &item->seconds, error));
    }
    return LT_OK;
}

static bool is_coordinate(const LtTomlValue *value) {
    return lt_toml_is_number(value) && fabs(value->number) <= LT_LARGEST_MEASURE;
}

static LtStatus read_pivot(const LtTomlValue *pair, LtFrameList *list, LtError *error) {
    if (!pair) return LT_OK;
    if (pair->kind != LT_TOML_ARRAY || pair->count != 2 || !is_coordinate(pair->first) ||
        !is_coordinate(pair->first->next)) {
        return lt_toml_fail_value(pair, pair->key, "two numbers, such as [0.5, 1]", error);
    }
    list->pivot = (LtPoint){(float)pair->first->number, (float)pair->first->next->number};
    list->has_pivot = true;
    return LT_OK;
}

static LtStatus check_keys(const LtTomlValue *table, LtError *error) {
    static const char *const keys[] = {"images", "duration", "durations", "pivot"};
    for (const LtTomlValue *value = table->first; value; value = value->next) {
        const LtTomlPlace at = value->key_place;
        LtNearest nearest = {.wanted = value->key};
        bool is_known = false;
        for (size_t i = 0; i < LT_COUNT(keys); i++) {
            lt_nearest_offer(&nearest, keys[i]);
            is_known |= lt_text_equal(keys[i], value->key);
        }
        if (is_known) continue;
        if (nearest.best) {
            return lt_fail_at(error, at.line, at.column, "unknown key '%.60s'; did you mean '%s'?", value->key,
                              nearest.best);
        }
        return lt_fail_at(error, at.line, at.column,
                          "unknown key '%.60s'; [frames] takes images, duration, durations and pivot", value->key);
    }
    return LT_OK;
}

static LtStatus read_table(const LtTomlValue *table, LtArena *arena, LtFrameList *list, LtError *error) {
    if (!table) return lt_fail(error, LT_BAD_DATA, "there is no [frames] at the top of the file; add that table");
    if (table->kind != LT_TOML_TABLE)
        return lt_toml_fail_value(table, "frames", "a table that starts with [frames]", error);
    const LtTomlValue *images = lt_toml_get(table, "images");
    if (check_keys(table, &list->slip) != LT_OK && !images) {
        *error = list->slip;
        return error->status;
    }
    if (!images) {
        return lt_fail_at(error, table->key_place.line, table->key_place.column,
                          "[frames] names no images; add a line such as images = \"hero/*.png\"");
    }
    LT_TRY(read_patterns(images, arena, list, error));
    LT_TRY(read_seconds(lt_toml_get(table, "duration"), &list->duration, error));
    LT_TRY(read_durations(lt_toml_get(table, "durations"), arena, list, error));
    return read_pivot(lt_toml_get(table, "pivot"), list, error);
}

LtStatus lt_frame_list_parse(LtBytes text, LtArena *arena, LtFrameList *list, LtError *error) {
    *list = (LtFrameList){.duration = LT_DEFAULT_FRAME_SECONDS};
    LtToml toml;
    LT_TRY(lt_toml_parse(text, arena->allocator, &toml, error));
    const LtStatus status = read_table(lt_toml_get(toml.root, "frames"), arena, list, error);
    lt_toml_free(&toml);
    return status;
}

bool lt_frame_list_is_in(LtBytes text, const LtAllocator *allocator) {
    const char *words = (const char *)text.data;
    if (!lt_toml_opens_table(words, "frames") || !strstr(words, "images")) return false;
    LtToml toml;
    LtError error;
    if (lt_toml_parse(text, allocator, &toml, &error) != LT_OK) return true;
    const LtTomlValue *images = lt_toml_get(lt_toml_get(toml.root, "frames"), "images");
    const bool has_images = images && (images->kind == LT_TOML_STRING || images->kind == LT_TOML_ARRAY);
    lt_toml_free(&toml);
    return has_images;
}

/* ---- The images' names ------------------------------------------------------------------------------------------- */

bool lt_numbered_image_read(const char *path, const char *folder, const char *unnamed, LtArena *arena,
                            LtNumberedImage *image) {
    const char *inside = lt_path_within(path, folder), *start = inside && *inside ? inside : lt_path_file_name(path);
    const char *extension = lt_path_extension(path), *stem_end = *extension ? extension - 1 : path + strlen(path);
    /* Windows numbers files as "walk (2).png". */
    const char *end = stem_end > start && stem_end[-1] == ')' ? stem_end - 1 : stem_end;
    const char *digits = end;
    while (digits > start && lt_ascii_is_digit(digits[-1])) digits--;

    *image = (LtNumberedImage){.path = path};
    if (digits < end) {
        for (stem_end = digits; stem_end > start && strchr(" _-.(/", stem_end[-1]);) stem_end--;
        while (digits < end && *digits == '0') digits++;
        image->number = (LtBytes){(const unsigned char *)digits, (size_t)(end - digits)};
    }
    image->clip = stem_end > start ? lt_arena_duplicate(arena, start, (size_t)(stem_end - start))
                                   : lt_arena_duplicate_string(arena, *folder ? lt_path_file_name(folder) : unnamed);
    return image->clip != NULL;
}

static int compare_numbers(LtBytes a, LtBytes b) {
    if (!a.data || !b.data) return !b.data - !a.data;
    return a.size != b.size ? (a.size > b.size) - (a.size < b.size) : memcmp(a.data, b.data, a.size);
}

static int compare_images(const void *left, const void *right) {
    const LtNumberedImage *a = left, *b = right;
    int order = strcmp(a->clip, b->clip);
    if (order == 0) order = compare_numbers(a->number, b->number);
    return order != 0 ? order : strcmp(a->path, b->path);
}

size_t lt_numbered_images_sort(LtNumberedImage *images, size_t count) {
    if (count == 0) return 0;
    qsort(images, count, sizeof *images, compare_images);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (compare_images(&images[i], &images[kept - 1]) != 0) images[kept++] = images[i];
    }
    return kept;
}
