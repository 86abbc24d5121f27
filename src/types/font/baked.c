/* An outline font's glyphs, as a pack has baked them. */
#include "base/hash.h"
#include "types/font/cook.h"
#include "types/font/work.h"
#include "types/loading.h"

#include <inttypes.h>
#include <stdio.h>

static LtStatus unpack(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    LtError error;
    const LtStatus status = lt_baked_font_unpack(&work->baked, LT_FONT_STEP_BYTES, &error);
    if (status == LT_PENDING) return LT_OK;
    LT_TRY(lt_pass_on(load, NULL, status, &error));
    lt_load_free(load, work->baked_bytes);
    work->baked_bytes = NULL;
    return lt_font_go_on_with(work, lt_font_assemble);
}

static LtStatus read_file(LtLoad *load) {
    LtFontWork *work = lt_load_work(load);
    const size_t size = lt_load_file_size(work->baked_file);
    const size_t part = LT_MIN(size - work->progress, LT_FONT_STEP_BYTES);
    LT_TRY(lt_load_file_read(work->baked_file, work->progress, work->baked_bytes + work->progress, part));
    work->progress += part;
    if (work->progress < size) return LT_OK;

    lt_load_file_close(work->baked_file);
    LtError error;
    const LtStatus status =
        lt_baked_font_open((LtBytes){work->baked_bytes, size}, lt_limits_of(load), &work->baked, &error);
    LT_TRY(lt_pass_on(load, NULL, status, &error));
    return lt_font_go_on_with(work, unpack);
}

LtStatus lt_font_open_baked(LtLoad *load, LtLoadFile *file) {
    LtFontWork *work = lt_load_work(load);
    work->baked_file = file;
    work->baked_bytes = lt_load_allocate(load, LT_MAX(lt_load_file_size(file), 1));
    return work->baked_bytes ? lt_font_go_on_with(work, read_file) : LT_OUT_OF_MEMORY;
}

void lt_font_write_key(const LtFontWork *work, char key[LT_FONT_KEY_SIZE]) {
    uint64_t hash = (uint64_t)work->face;
    for (size_t i = 0; i < work->charset.count; i++) {
        hash = lt_hash_mix(hash, (uint64_t)work->charset.codepoints[i] << 32);
    }
    if (work->style) hash = lt_hash_string(hash, work->style);
    snprintf(key, LT_FONT_KEY_SIZE, "font%d-%d-%016" PRIx64, LT_BAKED_FONT_VERSION, work->size, hash);
}

bool lt_font_cook_key(LtLoad *load, char key[LT_FONT_KEY_SIZE]) {
    const LtFontWork *work = lt_load_work(load);
    lt_font_write_key(work, key);
    return work->baked.glyphs.count > 0;
}

LtStatus lt_font_cook(LtLoad *load, LtBuffer *out) {
    const LtFontWork *work = lt_load_work(load);
    LtError error;
    return lt_pass_on(load, NULL, lt_baked_font_write(&work->baked, out, &error), &error);
}
