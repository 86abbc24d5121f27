#include "web/left_out.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/characters.h"
#include "formats/language_tag.h"
#include "scan/lexer.h"
#include "types/audio/decoder.h"
#include "types/pixels/parse/cooked_pixels.h"

#include <string.h>

/* With one of these, a game may come to read files that are not in its pack. */
#define CALLS_THAT_MOUNT "lt_mount lt_mount_memory lt_fetch_start"

enum { MOST_FORMATS = 6, MOST_CALLS = 4 };

typedef struct Decoder {
    LtFormat formats[MOST_FORMATS]; /* both lists end with a zero */
    const char *calls[MOST_CALLS];
} Decoder;

static const Decoder decoders[] = {
    {{LT_FORMAT_ASEPRITE}, {"lt_aseprite_decode"}},
    {{LT_FORMAT_BMP}, {"lt_bmp_decode"}},
    {{LT_FORMAT_GIF}, {"lt_gif_decode"}},
    {{LT_FORMAT_PNM}, {"lt_pnm_decode"}},
    {{LT_FORMAT_WEBP}, {"lt_webp_decode", "lt_webp_decode_into"}},
    {{LT_FORMAT_DDS, LT_FORMAT_KTX, LT_FORMAT_PKM, LT_FORMAT_PVR, LT_FORMAT_ASTC}, {"lt_gpu_image_open"}},
    {{LT_FORMAT_JPEG}, {"lt_jpeg_decode"}},
    {{LT_FORMAT_TGA, LT_FORMAT_QOI, LT_FORMAT_PSD, LT_FORMAT_HDR, LT_FORMAT_PIC}, {"lt_pixels_decode_with_raylib"}},
    {{LT_FORMAT_VORBIS}, {"lt_vorbis_check", "lt_vorbis_read", "lt_vorbis_close"}},
    {{LT_FORMAT_MP3}, {"lt_mp3_check", "lt_mp3_read"}},
    {{LT_FORMAT_TTF, LT_FORMAT_OTF, LT_FORMAT_TTC, LT_FORMAT_WOFF}, {"lt_typeface_open", "lt_font_open_outlines"}},
    {{LT_FORMAT_OTF}, {"FT_Add_Default_Modules"}},
    {{LT_FORMAT_WOFF}, {"FT_Gzip_Uncompress"}},
};

typedef struct Needs {
    bool formats[LT_FORMAT_COUNT];
    bool shaping;
} Needs;

/* ---- Files ---- */

/* A file that is not text is for `check` to report. */
static bool needs_shaping(LtBytes file) {
    LtBuffer converted = {0};
    LtBytes text = {0};
    LtError error;
    const bool is_text = lt_utf8_from_file(file, &converted, &text, &error) == LT_OK;
    bool needs = false;
    for (size_t at = 0; is_text && at < text.size && !needs; at++) {
        uint32_t codepoint = 0;
        needs = text.data[at] >= 0xC0 && lt_utf8_decode(text.data + at, text.size - at, &codepoint) > 0 &&
                lt_character_needs_shaping(codepoint);
    }
    lt_buffer_free(&converted);
    return needs;
}

/* A signature does not tell the coding: a WAV may hold MP3, and tags may stand before anything. */
static void note_audio(LtBytes file, Needs *needs) {
    LtBuffer made = {0};
    LtAudioInfo info;
    LtError error;
    if (lt_audio_open(file, &made, &info, &error) == LT_OK) {
        if (info.coding == LT_CODING_VORBIS) needs->formats[LT_FORMAT_VORBIS] = true;
        if (info.coding == LT_CODING_MP3) needs->formats[LT_FORMAT_MP3] = true;
    }
    lt_buffer_free(&made);
}

static void note_cooked_pixels(LtBytes file, const LtLimits *limits, Needs *needs) {
    LtCookedPixels cooked;
    LtError error;
    if (lt_cooked_pixels_open(file, file.size, limits, &cooked, &error) == LT_OK && cooked.coding == LT_STRIPS_WEBP)
        needs->formats[LT_FORMAT_WEBP] = true;
}

/* Any kind of font file may have an OTF's outlines, in a table called "CFF " or "CFF2". */
static void note_font(LtBytes file, Needs *needs) {
    for (size_t at = 0; at + 4 <= file.size && !needs->formats[LT_FORMAT_OTF]; at++) {
        needs->formats[LT_FORMAT_OTF] =
            memcmp(file.data + at, "CFF ", 4) == 0 || memcmp(file.data + at, "CFF2", 4) == 0;
    }
}

static LtStatus look_at_files(WebGame *game, Needs *needs, LtError *error) {
    LtBuffer file = {0};
    LtStatus status = LT_OK;
    for (size_t i = 0; status == LT_OK && i < game->index.list.count; i++) {
        const char *path = lt_zip_index_path(&game->index, &game->index.list.items[i]);
        lt_buffer_truncate(&file, 0);
        status = lt_vfs_read_whole(&game->dry.vfs, path, &file, error);
        const LtBytes bytes = lt_buffer_bytes(&file);
        const LtFormat format = lt_sniff(bytes);
        needs->formats[format] = true;
        if (format == LT_FORMAT_UNKNOWN || lt_sniff_medium(format) == LT_MEDIUM_AUDIO) note_audio(bytes, needs);
        if (lt_sniff_medium(format) == LT_MEDIUM_FONT) note_font(bytes, needs);
        if (format == LT_FORMAT_COOKED_PIXELS) note_cooked_pixels(bytes, &game->dry.vfs.limits, needs);
        LtTag tag;
        if (lt_tag_of_translations(path, &tag) && needs_shaping(bytes)) needs->shaping = true;
    }
    lt_buffer_free(&file);
    return status;
}

/* ---- Types ---- */

static bool has_asset_of(const DryStore *dry, const char *type) {
    for (size_t i = 0; i < dry->inventory.list.count; i++) {
        if (lt_text_equal(dry->inventory.list.items[i].type, type)) return true;
    }
    for (size_t i = 0; i < dry->graph.assets.count; i++) {
        const LtAsset *id = dry->graph.assets.items[i].id;
        if (id && lt_text_equal(id->type, type)) return true;
    }
    return false;
}

/* A file can be loaded as another type than its own. That takes lt_load_image, Image, "image" or the like. */
static bool tokens_speak_of(const Tokens *tokens, const char *type) {
    LtBuffer text = {0};
    bool speaks = false;
    for (size_t at = 0; !speaks && at < tokens->count; at++) {
        Token *token = &tokens->items[at];
        if (token->kind != TOKEN_NAME && token->kind != TOKEN_STRING) continue;
        lt_buffer_truncate(&text, 0);
        if (token->kind == TOKEN_NAME) {
            lt_buffer_append(&text, token->name->text, token->name->size);
        } else {
            at = (size_t)(lt_read_strings(token, &text) - tokens->items) - 1;
        }
        speaks = text.failed || lt_text_contains_caseless(lt_buffer_string(&text), type, strlen(type));
    }
    lt_buffer_free(&text);
    return speaks;
}

static bool uses_type(const WebGame *game, const char *type) {
    const Program *program = &game->catalog.program;
    bool uses = has_asset_of(&game->dry, type);
    for (size_t i = 0; !uses && i < program->sources.count; i++) {
        const Source *source = program->sources.items[i];
        uses = tokens_speak_of(&source->code, type) || tokens_speak_of(&source->macros, type);
    }
    return uses;
}

/* ---- The options ---- */

static void leave_out_decoder(const Decoder *decoder, const Needs *needs, LtBuffer *options) {
    for (const LtFormat *format = decoder->formats; *format; format++) {
        if (needs->formats[*format]) return;
    }
    for (const char *const *call = decoder->calls; *call; call++) lt_buffer_printf(options, "--wrap=%s\n", *call);
}

LtStatus lt_leave_out_unused(WebGame *game, Kept kept, LtBuffer *options, LtError *error) {
    Needs needs = {.shaping = kept.shaping};
    LT_TRY(look_at_files(game, &needs, error));
    if (!needs.shaping) lt_buffer_append_string(options, "--wrap=lt_linked_shaper\n");
    const Program *program = &game->catalog.program;
    if (kept.all_formats || program->sources.count == 0 || lt_program_has_any(program, CALLS_THAT_MOUNT)) return LT_OK;

#define NAME(type) #type,
    static const char *const types[] = {LT_EACH_BUILT_IN_TYPE(NAME)};
    bool may_meet_any_image = false;
    for (size_t i = 0; i < LT_COUNT(types); i++) {
        if (!uses_type(game, types[i])) lt_buffer_printf(options, "--wrap=lt_%s_if_linked\n", types[i]);
        if (lt_dry_store_tool(types[i])->holds_images && has_asset_of(&game->dry, types[i])) may_meet_any_image = true;
    }
    for (int format = 0; may_meet_any_image && format < LT_FORMAT_COUNT; format++) {
        if (lt_sniff_medium((LtFormat)format) == LT_MEDIUM_IMAGE) needs.formats[format] = true;
    }
    for (size_t i = 0; i < LT_COUNT(decoders); i++) leave_out_decoder(&decoders[i], &needs, options);
    return LT_OK;
}
