#include "text/font_file.h"

#include "types/font/work.h"
#include "types/loading.h"

static LtStatus open_outlines(LtLoad *load, LtBytes file) {
    LtFontFile *face = lt_load_value(load);
    LtSfnt sfnt = {0};
    int number = 0;
    LT_TRY(lt_load_option_int(load, "face", 0, UINT16_MAX, &number));
    LT_TRY(lt_font_open_typeface(load, file, &face->repaired, &sfnt, &face->typeface));
    lt_load_keep(load, sfnt.bytes);
    if (sfnt.lacks_outlines) lt_load_warn(load, "%s, so some glyphs are lost; copy or download it again", sfnt.flaw);

    LtOutlineBox box;
    face->shows_missing = lt_typeface_load_outline(face->typeface, 0, &box) && box.right > box.left;
    face->info = lt_typeface_info(face->typeface);
    const LtShaper *shaper = lt_linked_shaper();
    if (shaper) face->shaping = shaper->open(face->typeface, number, lt_allocator_of(load));
    if ((shaper && !face->shaping) || lt_typeface_is_spoilt(face->typeface)) return lt_fail_for_memory(load);
    return lt_load_set_bytes(load, sfnt.bytes.size + face->info.memory_bytes);
}

static LtStatus decode(LtLoad *load) {
    LtBytes file;
    LT_TRY(lt_font_read_file(load, &file));
    if (lt_is_outline_format(lt_sniff(file))) return open_outlines(load, file);
    lt_load_need(load, &lt_font_type, lt_load_path(load));
    return LT_OK;
}

static LtStatus finish(LtLoad *load) {
    LtFontFile *face = lt_load_value(load);
    if (!face->typeface) face->bitmap = lt_load_dependency(load, 0);
    return LT_OK;
}

static void unload(LtLoad *load) {
    LtFontFile *face = lt_load_value(load);
    if (face->shaping) lt_linked_shaper()->close(face->shaping);
    lt_typeface_close(face->typeface);
    lt_buffer_free(&face->repaired);
}

static void discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) unload(load);
}

/* The space keeps its name apart from those of a game's own types. */
const LtType lt_font_file_type = {
    .name = "font file",
    .value_size = sizeof(LtFontFile),
    .options = LT_FACE_OPTIONS,
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
};
