#include "types/sheet/parse/frame_table.h"

#include "base/text.h"
#include "types/sheet/parse/sheet_json.h"
#include "types/sheet/parse/toml_values.h"

#include <math.h>
#include <string.h>

static LtStatus read_measure(const LtTomlValue *table, const char *key, float *measure, LtError *error) {
    const LtTomlValue *value = lt_toml_get(table, key);
    if (!value) return LT_OK;
    if (!lt_toml_is_number(value) || !(value->number >= 0 && value->number <= LT_LARGEST_MEASURE)) {
        return lt_toml_fail_value(value, key, "a number from 0 to 16777216", error);
    }
    *measure = (float)value->number;
    return LT_OK;
}

static LtStatus read_count(const LtTomlValue *table, const char *key, int *count, LtError *error) {
    float measure = 0;
    LT_TRY(read_measure(table, key, &measure, error));
    *count = (int)measure;
    return floorf(measure) == measure ? LT_OK
                                      : lt_toml_fail_value(lt_toml_get(table, key), key, "a whole number", error);
}

/* Engines keep keys of their own in the table, so only one that looks like a slip is remarked on. */
static LtStatus check_spelling(const LtTomlValue *table, LtError *error) {
    static const char *const keys[] = {
        "x",     "y",     "w",       "h",       "columns",         "rows",         "order",
        "first", "count", "spacing", "texture", "frame_durations", "m_OriginAsset"};
    for (const LtTomlValue *value = table->first; value; value = value->next) {
        LtNearest nearest = {.wanted = value->key};
        for (size_t i = 0; i < LT_COUNT(keys); i++) {
            if (strlen(keys[i]) > 1 || lt_text_equal_caseless(keys[i], value->key)) lt_nearest_offer(&nearest, keys[i]);
        }
        if (!nearest.best || lt_toml_get(table, nearest.best)) continue;
        return lt_fail_at(error, value->key_place.line, value->key_place.column, "unknown key '%s'; did you mean '%s'?",
                          value->key, nearest.best);
    }
    return LT_OK;
}

static LtStatus read_grid(const LtTomlValue *table, LtFrameTable *out, LtError *error) {
    LT_TRY(read_measure(table, "x", &out->x, error));
    LT_TRY(read_measure(table, "y", &out->y, error));
    LT_TRY(read_measure(table, "w", &out->w, error));
    LT_TRY(read_measure(table, "h", &out->h, error));
    LT_TRY(read_measure(table, "spacing", &out->spacing, error));
    LT_TRY(read_count(table, "columns", &out->columns, error));
    LT_TRY(read_count(table, "rows", &out->rows, error));
    LT_TRY(read_count(table, "first", &out->first, error));
    LT_TRY(read_count(table, "count", &out->count, error));
    const LtTomlValue *order = lt_toml_get(table, "order");
    const int choice = order ? lt_word_index_caseless("row column", order->text) : 0;
    out->by_column = choice == 1;
    return choice < 0 ? lt_toml_fail_value(order, "order", "\"row\" or \"column\"", error) : LT_OK;
}

static LtStatus check_run(const LtFrameTable *run, LtTomlPlace place, size_t most_frames, LtError *error) {
    if (run->w == 0 || run->h == 0) {
        return lt_fail_at(error, place.line, place.column, "the cells have no size; set 'w' and 'h' above 0");
    }
    if (run->count == 0) return lt_fail_at(error, place.line, place.column, "the run has no frames; set 'count'");
    if ((size_t)run->count > most_frames) {
        return lt_fail(error, LT_TOO_LARGE, "the run has %d frames, and the limit is %zu; raise limits.frames",
                       run->count, most_frames);
    }
    if ((run->by_column ? run->rows : run->columns) == 0) {
        return lt_fail_at(error, place.line, place.column, "the grid has no cells; set '%s'",
                          run->by_column ? "rows" : "columns");
    }
    const int64_t cells = (int64_t)run->columns * run->rows;
    if (cells == 0 || run->first + run->count <= cells) return LT_OK;
    return lt_fail_at(error, place.line, place.column,
                      "cells %d to %d leave the grid of %d columns and %d rows; correct 'first' or 'count'", run->first,
                      run->first + run->count - 1, run->columns, run->rows);
}

static LtStatus read_durations(const LtTomlValue *list, LtArena *arena, LtFrameTable *out, LtError *error) {
    static const char key[] = "frame_durations";
    if (list && list->kind != LT_TOML_ARRAY) return lt_toml_fail_value(list, key, "a list of seconds", error);
    float *durations = lt_arena_allocate(arena, (size_t)out->count, sizeof *durations);
    if (!durations) return lt_fail_memory(error);
    const LtTomlValue *value = list ? list->first : NULL;
    for (int i = 0; i < out->count; i++) {
        durations[i] = LT_DEFAULT_FRAME_SECONDS;
        if (!value) continue;
        if (!lt_toml_is_number(value) || value->number > LT_LARGEST_MEASURE)
            return lt_toml_fail_value(value, key, "a list of seconds", error);
        if (value->number > 0 && (float)value->number > 0) durations[i] = (float)value->number;
        value = value->next;
    }
    out->durations = durations;
    return LT_OK;
}

static LtStatus read_table(const LtTomlValue *table, size_t most_frames, LtArena *arena, LtFrameTable *out,
                           LtError *error) {
    if (!table || table->kind != LT_TOML_TABLE) {
        return lt_fail(error, LT_BAD_DATA,
                       "there is no [FrameTable]; a sheet is TOML with that table or [frames], an Aseprite file, or "
                       "JSON from Aseprite or TexturePacker");
    }
    const LtStatus spelling = check_spelling(table, &out->slip);
    LT_TRY(read_grid(table, out, error));
    const LtStatus run = check_run(out, table->key_place, most_frames, error);
    if (run == LT_BAD_DATA && spelling != LT_OK) *error = out->slip;
    LT_TRY(run);
    LT_TRY(read_durations(lt_toml_get(table, "frame_durations"), arena, out, error));

    const LtTomlValue *texture = lt_toml_get(table, "texture");
    if (!texture) texture = lt_toml_get(table, "m_OriginAsset");
    if (texture && texture->kind != LT_TOML_STRING)
        return lt_toml_fail_value(texture, texture->key, "a path in quotes", error);
    out->texture = lt_arena_duplicate_string(arena, texture ? texture->text : "");
    return out->texture ? LT_OK : lt_fail_memory(error);
}

LtStatus lt_frame_table_parse(LtBytes text, size_t most_frames, LtArena *arena, LtFrameTable *table, LtError *error) {
    *table = (LtFrameTable){0};
    LtToml toml;
    LT_TRY(lt_toml_parse(text, arena->allocator, &toml, error));
    const LtStatus status = read_table(lt_toml_get(toml.root, "FrameTable"), most_frames, arena, table, error);
    lt_toml_free(&toml);
    return status;
}
