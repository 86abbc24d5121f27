#include "cook/old_pack.h"

#include "formats/deflate.h"

void lt_old_pack_open(OldPack *old, const char *path, const LtLimits *limits) {
    LtError error;
    *old = (OldPack){.most_file_bytes = limits->file_bytes};
    old->is_open = lt_file_info(path).kind == LT_FILE_REGULAR && lt_file_open(path, &old->file, &error) == LT_OK;
    if (!old->is_open || lt_zip_index_read(&old->index, &old->file, NULL, limits, &error) != LT_OK ||
        lt_old_pack_read(old, LT_RECIPES_FILE, &old->recipes, &error) != LT_OK) {
        lt_old_pack_close(old);
    }
}

void lt_old_pack_close(OldPack *old) {
    if (old->is_open) lt_file_close(&old->file);
    lt_zip_index_free(&old->index, NULL);
    lt_buffer_free(&old->recipes.bytes);
    *old = (OldPack){0};
}

bool lt_old_pack_has_recipe(const OldPack *old, uint64_t recipe) {
    LtCursor recipes = lt_cursor(lt_buffer_bytes(&old->recipes.bytes));
    for (size_t low = 0, high = recipes.bytes.size / 8; low < high;) {
        const size_t middle = low + (high - low) / 2;
        lt_cursor_seek(&recipes, 8 * middle);
        const uint64_t found = lt_cursor_le64(&recipes);
        if (found == recipe) return true;
        if (found < recipe) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

static LtStatus verify(const Payload *payload, LtError *error) {
    LtBytes plain = lt_buffer_bytes(&payload->bytes);
    unsigned char *inflated = NULL;
    LtStatus status = LT_OK;
    if (payload->method == LT_ZIP_DEFLATED) {
        inflated = lt_allocate(NULL, payload->size);
        if (!inflated) return lt_fail_memory(error);
        status = lt_inflate(plain, LT_DEFLATE_RAW, inflated, payload->size, error);
        plain = (LtBytes){inflated, payload->size};
    }
    if (status == LT_OK && lt_crc32(0, plain.data, plain.size) != payload->crc) {
        status = lt_fail(error, LT_BAD_DATA, "its copy in the earlier pack is damaged; run the command again");
    }
    lt_free(NULL, inflated);
    return status;
}

LtStatus lt_old_pack_read(const OldPack *old, const char *path, Payload *payload, LtError *error) {
    const LtZipItem *item = old->is_open ? lt_zip_index_find(&old->index, path) : NULL;
    if (!item) return lt_fail(error, LT_NOT_FOUND, "not in the earlier pack");
    const LtZipEntry *entry = &item->entry;
    LT_TRY(lt_zip_check_entry(entry, error));
    if (entry->size > old->most_file_bytes) return lt_fail(error, LT_TOO_LARGE, "too large");

    uint64_t start = 0;
    LT_TRY(lt_zip_index_find_data(&old->index, &old->file, entry, &start, error));
    *payload = (Payload){.method = (LtZipMethod)entry->method, .size = (size_t)entry->size, .crc = entry->crc};
    unsigned char *room = lt_buffer_extend(&payload->bytes, (size_t)entry->packed_size);
    if (!room) return lt_fail_memory(error);
    LT_TRY(lt_file_read(&old->file, start, room, payload->bytes.size, error));
    return verify(payload, error);
}

bool lt_old_pack_has_whole(const OldPack *old, const char *path) {
    Payload payload = {0};
    LtError error;
    const LtStatus status = lt_old_pack_read(old, path, &payload, &error);
    lt_buffer_free(&payload.bytes);
    return status == LT_OK;
}
