#include "web/parts.h"

#include "web/served_file.h"

static LtStatus read_part(const WebGame *game, const Placing *placing, size_t part, LtBuffer *bytes, LtError *error) {
    for (size_t i = 0; i < placing->slices.count; i++) {
        const Slice *slice = &placing->slices.items[i];
        if (slice->part != part) continue;
        unsigned char *room = lt_buffer_extend(bytes, (size_t)slice->size);
        if (!room) return lt_fail_memory(error);
        LT_TRY(lt_file_read(&game->pack, slice->offset, room, (size_t)slice->size, error));
    }
    return LT_OK;
}

/* Returns their number. */
static size_t append_runs(const Placing *placing, LtBuffer *bytes) {
    const Slice *slices = placing->slices.items;
    size_t count = 0;
    for (size_t i = 0; i < placing->slices.count; count++) {
        const size_t part = slices[i].part;
        uint64_t length = 0;
        for (; i < placing->slices.count && slices[i].part == part; i++) length += slices[i].size;
        lt_buffer_append_le(bytes, length, 4);
        lt_buffer_append_le(bytes, part, 4);
    }
    return count;
}

static void describe_scenes(const Catalog *catalog, const Placing *placing, LtJson *json) {
    lt_json_begin_object(json, "scenes");
    for (size_t i = 0; i < placing->scenes_parts.count; i++) {
        const Numbers *parts = &placing->scenes_parts.items[i];
        lt_json_begin_array(json, catalog->scenes.items[i].name);
        for (size_t at = 0; at < parts->count; at++) lt_json_integer(json, NULL, (int64_t)parts->items[at]);
        lt_json_end(json);
    }
    lt_json_end(json);
}

LtStatus lt_write_parts(const WebGame *game, const Placing *placing, const char *folder, LtJson *json,
                        uint64_t *start_size, LtError *error) {
    static const char *const whens[] = {[WHEN_START] = "start", [WHEN_AHEAD] = "ahead", [WHEN_ASKED_FOR] = "asked"};
    LtBuffer bytes = {0};
    LtStatus status = LT_OK;
    size_t run_count = 0;
    lt_json_begin_array(json, "parts");
    for (size_t part = 0; status == LT_OK && part < placing->parts.count; part++) {
        const When when = placing->parts.items[part].when;
        lt_buffer_truncate(&bytes, 0);
        status = read_part(game, placing, part, &bytes, error);
        if (part == 0) run_count = append_runs(placing, &bytes);
        if (bytes.failed) status = lt_fail_memory(error);

        lt_json_begin_object(json, NULL);
        lt_json_string(json, "when", whens[when]);
        if (status == LT_OK) status = lt_serve_file(folder, "assets.data", lt_buffer_bytes(&bytes), json, error);
        lt_json_end(json);

        uint64_t size = 0;
        if (status == LT_OK && when == WHEN_START) status = lt_gzipped_size(lt_buffer_bytes(&bytes), &size, error);
        *start_size += size;
    }
    lt_json_end(json);
    lt_buffer_free(&bytes);

    lt_json_string(json, "name", lt_path_file_name(game->dry.root));
    lt_json_integer(json, "size", (int64_t)game->pack.info.size);
    lt_json_integer(json, "runs", (int64_t)run_count);
    describe_scenes(&game->catalog, placing, json);
    return status;
}
